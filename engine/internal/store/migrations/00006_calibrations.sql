-- +goose Up
-- The thresholds that people's labels gave a judge of words, which is a model with a prompt.
CREATE TABLE calibrations (
    model_digest  TEXT NOT NULL,
    prompt_digest TEXT NOT NULL,
    calibration   TEXT NOT NULL, -- JSON
    PRIMARY KEY (model_digest, prompt_digest)
) STRICT, WITHOUT ROWID;

-- Until now, odds that the server did not give were stored as 1. Those replies are asked for again.
DELETE FROM judge_replies WHERE confidence = 1;
