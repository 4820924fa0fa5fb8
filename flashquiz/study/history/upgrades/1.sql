-- The log is the truth. The other tables hold where it has led, so that a quiz starts at once.
CREATE TABLE log (
    id INTEGER PRIMARY KEY,  -- the order of events, whatever the clock said
    event TEXT NOT NULL,  -- review, practice, undo, suspend, unsuspend or exam
    time TEXT NOT NULL,  -- ISO 8601, with the local offset
    day TEXT NOT NULL,  -- the study day
    namespace TEXT NOT NULL,
    card TEXT NOT NULL,
    side TEXT NOT NULL,
    grade INTEGER,  -- 1 to 4
    seconds REAL,
    hints INTEGER,
    reply TEXT,
    slip TEXT,
    advice TEXT,
    kind TEXT,
    level INTEGER,
    code TEXT,
    given TEXT,  -- JSON
    undoes INTEGER REFERENCES log
);
CREATE INDEX log_by_card ON log (namespace, card, side);
CREATE INDEX log_practice ON log (id) WHERE event = 'practice';
CREATE UNIQUE INDEX log_undone ON log (undoes) WHERE undoes IS NOT NULL;
CREATE TRIGGER log_is_not_changed BEFORE UPDATE ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER log_is_not_cut BEFORE DELETE ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;

CREATE VIEW answers AS
SELECT * FROM log
WHERE grade IS NOT NULL AND id NOT IN (SELECT undoes FROM log WHERE undoes IS NOT NULL);

-- Days below are numbered from 0001-01-01, which is day 1.
CREATE TABLE memories (
    namespace TEXT NOT NULL,
    card TEXT NOT NULL,
    side TEXT NOT NULL,
    stability REAL NOT NULL,
    difficulty REAL NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL,
    due INTEGER NOT NULL,
    reviews INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    PRIMARY KEY (namespace, card, side)
) WITHOUT ROWID;

CREATE TABLE suspended (
    namespace TEXT NOT NULL,
    card TEXT NOT NULL,
    side TEXT NOT NULL,
    PRIMARY KEY (namespace, card, side)
) WITHOUT ROWID;

CREATE TABLE exams (
    namespace TEXT PRIMARY KEY,
    day INTEGER NOT NULL,
    announced INTEGER NOT NULL
) WITHOUT ROWID;
