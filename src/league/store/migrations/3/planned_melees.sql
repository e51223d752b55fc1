
-- The melees that a league's own run has planned and not yet played, with a row for each entry.
CREATE TABLE planned_melees (
    seed BIGINT NOT NULL,
    entry BIGINT NOT NULL REFERENCES entries,
    meeting BIGINT NOT NULL,
    PRIMARY KEY (seed, entry)
);
