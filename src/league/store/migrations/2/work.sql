
-- The accounts that have asked for work, or that an operator has named or banned.
CREATE TABLE volunteers (
    account BIGINT PRIMARY KEY REFERENCES accounts,
    named BIGINT NOT NULL DEFAULT 0,
    matches BIGINT NOT NULL DEFAULT 0,
    battles BIGINT NOT NULL DEFAULT 0,
    banned BIGINT NOT NULL DEFAULT 0,
    seen BIGINT,
    -- After a ban: what it said of battles up to this one is still to be withdrawn.
    withdrawing BIGINT
);

-- A row for each time that a volunteer was outvoted, and by which two.
CREATE TABLE strikes (
    account BIGINT NOT NULL,
    voter BIGINT NOT NULL,
    decider BIGINT NOT NULL
);

-- Who sent each battle, and who confirmed it.
CREATE TABLE reports (
    battle BIGINT PRIMARY KEY,
    sender BIGINT NOT NULL,
    checker BIGINT
);
CREATE INDEX reports_by_sender ON reports (sender, battle);
CREATE INDEX reports_by_checker ON reports (checker, battle) WHERE checker IS NOT NULL;

-- Work that is not done. It is handed out by lane, and then by place.
CREATE TABLE jobs (
    id BIGINT PRIMARY KEY,
    lane BIGINT NOT NULL,
    place BIGINT NOT NULL,
    -- Of a battle that is yet to be played.
    division TEXT,
    lineup TEXT NOT NULL,
    seed BIGINT NOT NULL,
    -- Keeps the same job from being queued twice.
    subject TEXT,
    -- The stored battle to check or record.
    battle BIGINT,
    -- The fingerprints of a check's earlier answers, or a replay's task as JSON.
    detail TEXT NOT NULL,
    -- Neither of these two gets the job: the sender or the robot's owner, and the first checker.
    party BIGINT,
    checker BIGINT,
    -- Accounts with spaces around each. They get the job again only from the time in `retry`.
    failed TEXT NOT NULL,
    retry BIGINT NOT NULL,
    -- 0 is free, 1 leased and 2 parked. A free job names its last lease, which may still answer.
    state BIGINT NOT NULL,
    holder BIGINT,
    lease BIGINT
);
CREATE INDEX jobs_free ON jobs (lane, place) WHERE state = 0;
CREATE INDEX jobs_by_holder ON jobs (holder, lease) WHERE holder IS NOT NULL;
CREATE INDEX jobs_by_battle ON jobs (battle) WHERE battle IS NOT NULL;
CREATE INDEX jobs_by_party ON jobs (party) WHERE party IS NOT NULL;
CREATE UNIQUE INDEX jobs_by_subject ON jobs (subject) WHERE subject IS NOT NULL;

CREATE TABLE leases (
    number BIGINT PRIMARY KEY,
    account BIGINT NOT NULL,
    expires BIGINT NOT NULL,
    -- No renewal reaches beyond this.
    deadline BIGINT NOT NULL
);

-- For which robots each division's battles were last queued, and whether those were the last.
CREATE TABLE plans (
    division TEXT PRIMARY KEY,
    roster TEXT NOT NULL,
    complete BIGINT NOT NULL
);
INSERT INTO plans VALUES ('1v1', '', 0), ('melee', '', 0), ('team', '', 0), ('twin', '', 0);

CREATE TABLE alerts (
    number BIGSERIAL PRIMARY KEY,
    subject TEXT NOT NULL UNIQUE,
    message TEXT NOT NULL,
    raised BIGINT NOT NULL
);
