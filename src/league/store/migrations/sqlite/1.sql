-- A released migration never changes: every league holds its checksum.

CREATE TABLE jarena_league (
    settings TEXT NOT NULL,
    revision BIGINT NOT NULL,
    battles BIGINT NOT NULL,
    last_battle BIGINT NOT NULL
);

CREATE TABLE jars (
    hash TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
);

CREATE TABLE entries (
    number INTEGER PRIMARY KEY,
    division TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    jar TEXT NOT NULL REFERENCES jars,
    author TEXT,
    codesize BIGINT,
    state TEXT NOT NULL,
    message TEXT,
    entered BIGINT NOT NULL,
    UNIQUE (division, id)
);

-- What many battles share: rules, work limit, rules version and Java version, as JSON.
CREATE TABLE setups (
    number INTEGER PRIMARY KEY,
    setup TEXT NOT NULL UNIQUE
);

-- A lineup is entry numbers with spaces between them. The entries give the division and the jars.
CREATE TABLE battles (
    number INTEGER PRIMARY KEY,
    lineup TEXT NOT NULL,
    seed BIGINT NOT NULL,
    setup BIGINT NOT NULL REFERENCES setups,
    played BIGINT NOT NULL,
    outcome BLOB NOT NULL,
    UNIQUE (lineup, seed)
);

-- The battles of each entry.
CREATE TABLE appearances (
    entry BIGINT NOT NULL,
    battle BIGINT NOT NULL,
    PRIMARY KEY (entry, battle)
) WITHOUT ROWID;

-- Sums over the battles of two entries, seen from the one with the lower number.
CREATE TABLE pairings (
    low BIGINT NOT NULL,
    high BIGINT NOT NULL,
    battles BIGINT NOT NULL,
    share BIGINT NOT NULL,
    squares BIGINT NOT NULL,
    low_survival BIGINT NOT NULL,
    high_survival BIGINT NOT NULL,
    PRIMARY KEY (low, high)
) WITHOUT ROWID;
