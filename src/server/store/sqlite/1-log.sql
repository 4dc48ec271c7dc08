-- A store of version 1 has this table already.
CREATE TABLE IF NOT EXISTS log (
    code  TEXT    NOT NULL,
    step  INTEGER NOT NULL,
    at    INTEGER NOT NULL,
    entry TEXT    NOT NULL,
    PRIMARY KEY (code, step)
) STRICT, WITHOUT ROWID;
