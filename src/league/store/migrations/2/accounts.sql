CREATE TABLE accounts (
    number BIGSERIAL PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    operator BIGINT NOT NULL DEFAULT 0,
    -- GitHub's id of the user, which outlasts a change of login.
    github BIGINT UNIQUE
);
CREATE UNIQUE INDEX accounts_by_name ON accounts (LOWER(name));

CREATE TABLE tokens (
    number BIGSERIAL PRIMARY KEY,
    -- The token's SHA-256.
    hash TEXT NOT NULL UNIQUE,
    account BIGINT NOT NULL REFERENCES accounts (number),
    label TEXT NOT NULL,
    created BIGINT NOT NULL,
    -- Only a browser's session expires.
    expires BIGINT,
    -- The token that a session was begun with.
    parent BIGINT REFERENCES tokens (number) ON DELETE CASCADE
);
CREATE INDEX tokens_by_account ON tokens (account);
CREATE INDEX tokens_by_parent ON tokens (parent);
