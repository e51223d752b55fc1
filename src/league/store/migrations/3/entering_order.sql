
-- Of two versions of a robot, the newer has the higher figure. `entered` has only whole seconds.
ALTER TABLE entries ADD COLUMN entering_order BIGINT NOT NULL DEFAULT 0;
UPDATE entries SET entering_order = ordered.place FROM (
    SELECT own.number AS entry, ROW_NUMBER() OVER (ORDER BY own.entered, COALESCE(sent.latest, 0), own.number) AS place
    FROM entries AS own
    LEFT JOIN (SELECT entry, MAX(number) AS latest FROM submissions GROUP BY entry) AS sent
    ON sent.entry = own.number
) AS ordered WHERE ordered.entry = entries.number;
