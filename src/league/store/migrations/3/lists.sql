
-- Lists that were packed into text get tables. The step for each database, which follows this one,
-- unpacks them and drops what is left.

-- An entry's place in its battle, from 0.
ALTER TABLE appearances ADD COLUMN place BIGINT NOT NULL DEFAULT 0;

-- The pairings as they were when the rankings were last published.
CREATE TABLE published_pairings (
    low BIGINT NOT NULL,
    high BIGINT NOT NULL,
    battles BIGINT NOT NULL,
    share BIGINT NOT NULL,
    squares BIGINT NOT NULL,
    low_survival BIGINT NOT NULL,
    high_survival BIGINT NOT NULL,
    PRIMARY KEY (low, high)
);

ALTER TABLE replay_shelf RENAME TO replay_storage;

-- What each division's battles were last queued for: how many active entries it had, the sum of
-- their numbers and of those squared, and the battles that each pairing was to get.
ALTER TABLE plans DROP COLUMN roster;
ALTER TABLE plans ADD COLUMN robots BIGINT NOT NULL DEFAULT 0;
ALTER TABLE plans ADD COLUMN number_sum BIGINT NOT NULL DEFAULT 0;
ALTER TABLE plans ADD COLUMN square_sum BIGINT NOT NULL DEFAULT 0;
ALTER TABLE plans ADD COLUMN target BIGINT NOT NULL DEFAULT 0;

CREATE TABLE old_jobs AS SELECT * FROM jobs;
DROP TABLE jobs;

-- Work that is not done. `QueuedJob` explains the columns.
CREATE TABLE jobs (
    id BIGINT PRIMARY KEY,
    kind BIGINT NOT NULL,
    place BIGINT NOT NULL,
    division TEXT,
    seed BIGINT NOT NULL,
    subject TEXT,
    battle BIGINT,
    first_answer TEXT,
    second_answer TEXT,
    replay_task TEXT,
    party BIGINT,
    checker BIGINT,
    retry BIGINT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('free', 'leased', 'parked')),
    -- A free job names its last lease, which may still answer.
    holder BIGINT,
    lease BIGINT
);
INSERT INTO jobs SELECT id, lane, place, division, seed, subject, battle,
    CASE WHEN lane IN (2, 3, 4) THEN detail END, NULL, CASE WHEN lane IN (1, 7) THEN detail END,
    party, checker, retry, CASE state WHEN 0 THEN 'free' WHEN 1 THEN 'leased' ELSE 'parked' END,
    holder, lease
FROM old_jobs;
CREATE INDEX jobs_free ON jobs (kind, place) WHERE state = 'free';
CREATE INDEX jobs_by_holder ON jobs (holder, lease) WHERE holder IS NOT NULL;
CREATE INDEX jobs_by_battle ON jobs (battle) WHERE battle IS NOT NULL;
CREATE INDEX jobs_by_party ON jobs (party) WHERE party IS NOT NULL;
CREATE UNIQUE INDEX jobs_by_subject ON jobs (subject) WHERE subject IS NOT NULL;

-- The entries that play in each job, with their places from 0.
CREATE TABLE job_entries (
    job BIGINT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    place BIGINT NOT NULL,
    entry BIGINT NOT NULL,
    PRIMARY KEY (job, place)
);

-- The volunteers that could not do a job. They get it again only from the time in its `retry`.
CREATE TABLE job_failures (
    job BIGINT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    account BIGINT NOT NULL,
    PRIMARY KEY (job, account)
);
