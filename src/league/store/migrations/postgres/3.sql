
-- Unpacks the lists of schema 2, by reading them as arrays.

INSERT INTO job_entries SELECT id, item.number - 1, item.entry
FROM old_jobs, unnest(string_to_array(lineup, ' ')::BIGINT[]) WITH ORDINALITY AS item (entry, number);
INSERT INTO job_failures SELECT DISTINCT id, account
FROM old_jobs, unnest(string_to_array(trim(failed), '  ')::BIGINT[]) AS account;
UPDATE jobs SET first_answer = split_part(first_answer, ' ', 1),
    second_answer = split_part(first_answer, ' ', 2)
WHERE first_answer LIKE '% %';

INSERT INTO published_pairings SELECT entry, item[1], item[2], item[3], item[4], item[5], item[6]
FROM (
    SELECT entry, string_to_array(pairing, ' ')::BIGINT[] AS item
    FROM published_entries, unnest(string_to_array(pairings, ',')) AS pairing
) AS unpacked;

UPDATE appearances SET place = array_position(string_to_array(lineup, ' ')::BIGINT[], entry) - 1
FROM battles WHERE number = battle;
ALTER TABLE battles DROP COLUMN lineup;

DROP TABLE old_jobs;
ALTER TABLE published_entries DROP COLUMN pairings;
CREATE UNIQUE INDEX appearances_by_battle ON appearances (battle, place);
CREATE INDEX battles_by_seed ON battles (seed);
