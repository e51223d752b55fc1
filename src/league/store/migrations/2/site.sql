
-- The rankings that every server shows. Its one row is at number 0 until they are first made.
CREATE TABLE publication (
    number BIGINT NOT NULL,
    made BIGINT NOT NULL,
    battles BIGINT NOT NULL,
    last_battle BIGINT NOT NULL
);
INSERT INTO publication VALUES (0, 0, 0, 0);

-- Each entry as it was then. Its pairings are those in which it has the lower number, with commas
-- between them, each as the other columns of `pairings` with spaces between them.
CREATE TABLE published_entries (
    entry BIGINT PRIMARY KEY,
    ranked BIGINT NOT NULL,
    codesize BIGINT,
    pairings TEXT NOT NULL
);

-- Single rounds, counted from 0. A spare one is kept only while there is room.
CREATE TABLE replays (
    number BIGSERIAL PRIMARY KEY,
    battle BIGINT NOT NULL,
    round BIGINT NOT NULL,
    winner BIGINT,
    rules_version BIGINT NOT NULL,
    spare BIGINT NOT NULL,
    size BIGINT NOT NULL,
    recording BYTEA NOT NULL,
    UNIQUE (battle, round)
);
CREATE INDEX replays_by_winner ON replays (winner, battle);
CREATE INDEX replays_by_age ON replays (spare, number);

-- One row: the size of all replays, and the publication for which they are being collected.
CREATE TABLE replay_shelf (
    bytes BIGINT NOT NULL,
    publication BIGINT NOT NULL
);
INSERT INTO replay_shelf VALUES (0, 0);

-- The entries whose pairings get replays, each with the last of its battles that was looked at.
CREATE TABLE replay_leaders (
    entry BIGINT PRIMARY KEY,
    seen BIGINT NOT NULL,
    finished BIGINT NOT NULL
);

-- How often a battle's won rounds were asked for, for the sake of a leader.
CREATE TABLE replay_attempts (
    battle BIGINT NOT NULL,
    leader BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    PRIMARY KEY (battle, leader)
);

-- The rounds that visitors wait for.
CREATE TABLE replay_requests (
    battle BIGINT NOT NULL,
    round BIGINT NOT NULL,
    account BIGINT NOT NULL,
    PRIMARY KEY (battle, round)
);
