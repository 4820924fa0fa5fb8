-- Events now include mock (an answer in a mock exam), flag and unflag.
-- 1 where the steps were asked for from the start.
ALTER TABLE log ADD COLUMN guided INTEGER;
-- The chance of a right answer that FSRS gave, for a card last reviewed on an earlier day.
ALTER TABLE log ADD COLUMN predicted REAL;
CREATE INDEX log_of_problems ON log (id) WHERE level IS NOT NULL;
CREATE INDEX log_of_mocks ON log (id) WHERE event = 'mock';
CREATE INDEX log_of_flags ON log (id) WHERE event IN ('flag', 'unflag');

-- A mock that is being sat. Once it is marked, its answers move to the log and its row goes.
CREATE TABLE mocks (
    subject TEXT PRIMARY KEY,  -- its courses' namespaces, or its paper's path
    script TEXT NOT NULL  -- JSON
);
