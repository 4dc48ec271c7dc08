-- The same on both engines. A flag is 0 or 1, and a time is in milliseconds since 1970.

ALTER TABLE tables ADD COLUMN summary TEXT;
ALTER TABLE tables ADD COLUMN open_rules TEXT;
CREATE INDEX public_tables ON tables (opened_at) WHERE summary IS NOT NULL;
CREATE INDEX open_tables ON tables (open_rules, opened_at) WHERE open_rules IS NOT NULL;

CREATE TABLE players (
    id         TEXT   PRIMARY KEY,
    key_hash   TEXT   NOT NULL UNIQUE,
    name       TEXT   NOT NULL,
    picture    BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    free_chat  BIGINT NOT NULL DEFAULT 0,
    banned     BIGINT NOT NULL DEFAULT 0,
    games      BIGINT NOT NULL DEFAULT 0,
    wins       BIGINT NOT NULL DEFAULT 0,
    bids       BIGINT NOT NULL DEFAULT 0,
    bids_made  BIGINT NOT NULL DEFAULT 0,
    met        BIGINT NOT NULL DEFAULT 0
);

-- `rated_preset` is set while the player has a rated game to finish there.
CREATE TABLE seats (
    code         TEXT NOT NULL,
    player       TEXT NOT NULL,
    rated_preset TEXT,
    PRIMARY KEY (code, player)
);
CREATE INDEX seats_by_player ON seats (player);

-- `skill` and `uncertainty` are in thousandths of a point. `gain` is the skill won in `month`.
CREATE TABLE ratings (
    player      TEXT   NOT NULL,
    preset      TEXT   NOT NULL,
    skill       BIGINT NOT NULL,
    uncertainty BIGINT NOT NULL,
    games       BIGINT NOT NULL,
    month       BIGINT NOT NULL,
    gain        BIGINT NOT NULL,
    listed      BIGINT NOT NULL,
    PRIMARY KEY (player, preset)
);
CREATE INDEX leaders ON ratings (preset, skill) WHERE listed = 1;
CREATE INDEX leaders_of_month ON ratings (preset, month, gain) WHERE listed = 1;

CREATE TABLE rating_history (
    player TEXT   NOT NULL,
    preset TEXT   NOT NULL,
    number BIGINT NOT NULL,
    at     BIGINT NOT NULL,
    rating BIGINT NOT NULL,
    PRIMARY KEY (player, preset, number)
);

CREATE TABLE games (
    id      TEXT PRIMARY KEY,
    summary TEXT NOT NULL,
    record  TEXT NOT NULL
);

CREATE TABLE game_players (
    player    TEXT   NOT NULL,
    played_at BIGINT NOT NULL,
    game      TEXT   NOT NULL,
    public    BIGINT NOT NULL,
    best_meld BIGINT NOT NULL,
    PRIMARY KEY (player, played_at, game)
);
CREATE INDEX best_melds ON game_players (player, best_meld);

CREATE TABLE acquaintances (
    player           TEXT   NOT NULL,
    other            TEXT   NOT NULL,
    partnered        BIGINT NOT NULL,
    public_partnered BIGINT NOT NULL,
    last_at          BIGINT NOT NULL,
    PRIMARY KEY (player, other)
);

CREATE TABLE relations (
    player TEXT NOT NULL,
    kind   TEXT NOT NULL,
    other  TEXT NOT NULL,
    PRIMARY KEY (player, kind, other)
);
CREATE INDEX relations_by_other ON relations (other, kind);

CREATE TABLE invitations (
    player TEXT   NOT NULL,
    sender TEXT   NOT NULL,
    code   TEXT   NOT NULL,
    at     BIGINT NOT NULL,
    PRIMARY KEY (player, sender)
);
CREATE INDEX invitations_by_sender ON invitations (sender);
CREATE INDEX invitations_by_time ON invitations (at);

-- `player` is empty for a guest, and `line` for the report of a name.
CREATE TABLE reports (
    reporter TEXT   NOT NULL,
    player   TEXT   NOT NULL,
    name     TEXT   NOT NULL,
    line     TEXT   NOT NULL,
    at       BIGINT NOT NULL,
    PRIMARY KEY (reporter, player, name, line)
);
CREATE INDEX reports_by_player ON reports (player);
CREATE INDEX reports_by_time ON reports (at);

CREATE TABLE daily (
    player TEXT   NOT NULL,
    day    BIGINT NOT NULL,
    lead   BIGINT NOT NULL,
    PRIMARY KEY (player, day)
);
CREATE INDEX daily_by_day ON daily (day, lead);
