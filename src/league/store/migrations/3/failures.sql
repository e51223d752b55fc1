-- The stored battles in which an entry was sent off, or was out of action for long.
CREATE TABLE failed_battles (
    entry BIGINT NOT NULL REFERENCES entries,
    battle BIGINT NOT NULL,
    cause TEXT NOT NULL,
    evicted BIGINT NOT NULL,
    -- 0 while it is only its sender's word.
    counts BIGINT NOT NULL,
    -- The volunteer that reported it, and the one that confirmed it.
    sender BIGINT,
    witness BIGINT,
    PRIMARY KEY (entry, battle)
);
CREATE INDEX failed_battles_by_battle ON failed_battles (battle);

-- Only an entry's battles after this one speak for or against it. Earlier ones were stored before
-- failures were noted, or before an operator had the entry tried again.
CREATE TABLE record_starts (
    entry BIGINT PRIMARY KEY REFERENCES entries,
    battle BIGINT NOT NULL
);
INSERT INTO record_starts SELECT number, last_battle FROM entries, jarena_league;

-- Each time that an entry killed a worker, with the volunteer that saw it.
CREATE TABLE worker_deaths (
    id BIGINT PRIMARY KEY,
    entry BIGINT NOT NULL REFERENCES entries,
    witness BIGINT
);

-- An entry that is taken down now has a successor too, once a later version has passed.
UPDATE entry_causes SET successor = (
    SELECT MAX(later.number) FROM entries AS own
    JOIN entries AS later ON later.division = own.division AND later.name = own.name
    LEFT JOIN entry_causes AS its ON its.entry = later.number
    WHERE own.number = entry_causes.entry
    AND (later.entered, later.number) > (own.entered, own.number)
    AND (later.state IN ('active', 'retired') OR its.taken_from = 'active')
) WHERE taken_from IS NOT NULL;
