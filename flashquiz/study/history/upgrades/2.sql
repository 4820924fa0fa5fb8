-- JSON, where working was asked for: a list of {label, marks, outcome, reply}, with one for every checkpoint.
ALTER TABLE log ADD COLUMN checkpoints TEXT;
CREATE INDEX log_with_working ON log (id) WHERE checkpoints IS NOT NULL;
