CREATE TABLE tables (
    code          TEXT    PRIMARY KEY,
    owner         INTEGER,
    retention     TEXT    NOT NULL,
    idle_since    INTEGER NOT NULL,
    opened_at     INTEGER NOT NULL,
    opener        TEXT,
    quick_rules   TEXT,
    quick_clients TEXT    NOT NULL DEFAULT '',
    chat          TEXT    NOT NULL DEFAULT '[]'
) STRICT;

-- Steps from code to code through the index, so that the log itself is not read.
WITH RECURSIVE codes (code) AS (
    SELECT min(code) FROM log
    UNION ALL
    SELECT (SELECT min(code) FROM log WHERE code > codes.code) FROM codes WHERE code IS NOT NULL
)
INSERT INTO tables (code, retention, idle_since, opened_at)
SELECT log.code, iif(log.entry LIKE '{"redraw"%', 'ended', 'game'), log.at, log.at
FROM codes CROSS JOIN log ON log.code = codes.code AND log.step = (SELECT max(step) FROM log WHERE code = codes.code)
WHERE length(codes.code) = 11 AND codes.code NOT GLOB '*[^0-9A-Z-]*';

CREATE INDEX tables_by_owner ON tables (owner) WHERE owner IS NOT NULL;
CREATE INDEX idle_tables ON tables (retention, idle_since) WHERE owner IS NULL;
CREATE INDEX tables_by_opener ON tables (opener);
CREATE INDEX quick_lobbies ON tables (opened_at) WHERE quick_rules IS NOT NULL;

PRAGMA user_version = 2;
