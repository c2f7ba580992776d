-- +goose Up
-- A reply can quote the answer that it judges, so each run that uses one keeps a copy, which goes with it.
ALTER TABLE judge_replies RENAME TO ownerless_replies;

CREATE TABLE judge_replies (
    key        TEXT NOT NULL, -- a hash of the model's digest and the whole request
    run_id     INTEGER REFERENCES runs ON DELETE CASCADE, -- NULL outside a run
    reply      TEXT NOT NULL,
    confidence REAL NOT NULL
) STRICT;

CREATE UNIQUE INDEX judge_replies_by_key ON judge_replies (key, coalesce(run_id, 0));
CREATE INDEX judge_replies_by_run ON judge_replies (run_id);

-- An earlier reply may quote a run that was deleted long ago. A bare verdict quotes nothing; the rest are asked for again.
INSERT INTO judge_replies (key, reply, confidence)
SELECT key, reply, confidence FROM ownerless_replies
WHERE lower(trim(reply, ' ."''' || char(10))) IN ('yes', 'no', 'unsure', 'unclear');

DROP TABLE ownerless_replies;

-- The files that commands have read, which no command may write over.
CREATE TABLE input_files (
    path  TEXT PRIMARY KEY, -- absolute, and free of links
    stamp TEXT NOT NULL -- finds the file once it is moved
) STRICT, WITHOUT ROWID;

-- Of the file that an earlier run read, all that is known is its name without the ending, and that it was there by now.
CREATE TABLE earlier_inputs (
    run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    stem   TEXT NOT NULL,
    before INTEGER NOT NULL -- Unix milliseconds
) STRICT;

INSERT INTO earlier_inputs SELECT id, name, CAST(unixepoch('subsec') * 1000 AS INTEGER) FROM runs;
