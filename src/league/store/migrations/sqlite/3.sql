
-- Unpacks the lists of schema 2, by reading them as JSON.

INSERT INTO job_entries SELECT old_jobs.id, item.key, item.value
FROM old_jobs, json_each('[' || replace(lineup, ' ', ',') || ']') AS item;
INSERT INTO job_failures SELECT DISTINCT old_jobs.id, item.value
FROM old_jobs, json_each('[' || replace(trim(failed), '  ', ',') || ']') AS item;
UPDATE jobs SET first_answer = substr(first_answer, 1, instr(first_answer, ' ') - 1),
    second_answer = substr(first_answer, instr(first_answer, ' ') + 1)
WHERE first_answer LIKE '% %';

INSERT INTO published_pairings
SELECT entry, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5
FROM published_entries, json_each('[[' || replace(replace(pairings, ',', '],['), ' ', ',') || ']]')
WHERE pairings <> '';

UPDATE appearances SET place = (
    SELECT item.key FROM battles, json_each('[' || replace(lineup, ' ', ',') || ']') AS item
    WHERE battles.number = appearances.battle AND item.value = appearances.entry
);
-- SQLite cannot drop a column that is part of a constraint.
ALTER TABLE battles RENAME TO old_battles;
CREATE TABLE battles (
    number INTEGER PRIMARY KEY,
    seed BIGINT NOT NULL,
    setup BIGINT NOT NULL REFERENCES setups,
    played BIGINT NOT NULL,
    outcome BLOB NOT NULL
);
INSERT INTO battles SELECT number, seed, setup, played, outcome FROM old_battles;
DROP TABLE old_battles;

DROP TABLE old_jobs;
ALTER TABLE published_entries DROP COLUMN pairings;
CREATE UNIQUE INDEX appearances_by_battle ON appearances (battle, place);
CREATE INDEX battles_by_seed ON battles (seed);
