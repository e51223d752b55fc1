-- A name has one owner for all its versions and divisions. An imported robot has no row.
CREATE TABLE owners (
    name TEXT PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES accounts
);

-- Each time that an account put an entry on probation.
CREATE TABLE submissions (
    number BIGSERIAL PRIMARY KEY,
    entry BIGINT NOT NULL REFERENCES entries,
    account BIGINT NOT NULL REFERENCES accounts,
    made BIGINT NOT NULL
);
CREATE INDEX submissions_by_entry ON submissions (entry);
CREATE INDEX submissions_by_account ON submissions (account, made);

-- What gave an entry its state, where that can be undone: a volunteer's verdict, a newer version
-- that passed, or a takedown, which found it in the state `taken_from`.
CREATE TABLE entry_causes (
    entry BIGINT PRIMARY KEY REFERENCES entries,
    judge BIGINT,
    successor BIGINT,
    taken_from TEXT
);

CREATE TABLE claims (
    number BIGSERIAL PRIMARY KEY,
    name TEXT NOT NULL,
    account BIGINT NOT NULL REFERENCES accounts,
    note TEXT NOT NULL,
    state TEXT NOT NULL,
    made BIGINT NOT NULL,
    UNIQUE (name, account)
);

CREATE TABLE takedowns (
    jar TEXT PRIMARY KEY REFERENCES jars,
    reason TEXT NOT NULL,
    made BIGINT NOT NULL
);
