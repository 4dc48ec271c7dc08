CREATE TABLE leases (
    id         BIGINT      PRIMARY KEY,
    address    TEXT        NOT NULL,
    secret     TEXT        NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL,
    commits    BIGINT      NOT NULL DEFAULT 0
);

CREATE TABLE tables (
    code          TEXT COLLATE "C" PRIMARY KEY,
    owner         BIGINT REFERENCES leases,
    retention     TEXT   NOT NULL,
    idle_since    BIGINT NOT NULL,
    opened_at     BIGINT NOT NULL,
    opener        TEXT,
    quick_rules   TEXT,
    quick_clients TEXT   NOT NULL DEFAULT '',
    chat          TEXT   NOT NULL DEFAULT '[]'
);
CREATE INDEX tables_by_owner ON tables (owner) WHERE owner IS NOT NULL;
CREATE INDEX idle_tables ON tables (retention, idle_since) WHERE owner IS NULL;
CREATE INDEX tables_by_opener ON tables (opener);
CREATE INDEX quick_lobbies ON tables (opened_at) WHERE quick_rules IS NOT NULL;

CREATE TABLE log (
    code  TEXT COLLATE "C" NOT NULL,
    step  BIGINT NOT NULL,
    at    BIGINT NOT NULL,
    entry TEXT   NOT NULL,
    PRIMARY KEY (code, step)
);
