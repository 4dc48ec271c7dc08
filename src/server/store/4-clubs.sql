-- The same on both engines. A flag is 0 or 1, and a time is in milliseconds since 1970.

CREATE TABLE clubs (
    id     TEXT   PRIMARY KEY,
    link   TEXT   NOT NULL UNIQUE,
    name   TEXT   NOT NULL,
    rules  TEXT   NOT NULL,
    season BIGINT NOT NULL
);

-- `role` is organiser, member, or removed: someone whom the present link no longer admits.
CREATE TABLE club_members (
    club      TEXT   NOT NULL,
    player    TEXT   NOT NULL,
    role      TEXT   NOT NULL,
    joined_at BIGINT NOT NULL,
    seen_at   BIGINT NOT NULL,
    PRIMARY KEY (club, player)
);
CREATE INDEX clubs_by_player ON club_members (player);

CREATE TABLE club_tables (
    code TEXT PRIMARY KEY,
    club TEXT NOT NULL
);
CREATE INDEX tables_by_club ON club_tables (club);

-- `season` is 0 until the event is finished. A server looks at it from `due_at` on.
-- `summary` and `places` follow from `state`, and save reading it.
CREATE TABLE events (
    id      TEXT   PRIMARY KEY,
    club    TEXT   NOT NULL,
    season  BIGINT NOT NULL,
    at      BIGINT NOT NULL,
    due_at  BIGINT NOT NULL,
    summary TEXT   NOT NULL,
    places  TEXT   NOT NULL,
    state   TEXT   NOT NULL
);
CREATE INDEX events_by_club ON events (club, season, at);
CREATE INDEX due_events ON events (due_at);

-- What each table has told its event, until the event has no more to do with it.
CREATE TABLE table_reports (
    code   TEXT PRIMARY KEY,
    event  TEXT NOT NULL,
    report TEXT NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX reports_by_event ON table_reports (event);
