-- +goose Up
-- A run keeps its own copy of each review that it remembers, so that the review outlives the run in which it was given.
ALTER TABLE reviews ADD COLUMN copy_of INTEGER; -- the first review, which may be gone
ALTER TABLE reviews ADD COLUMN reviewed_in INTEGER; -- the run of that one
ALTER TABLE reviews ADD COLUMN file TEXT; -- the baseline that brought it from another workspace,
ALTER TABLE reviews ADD COLUMN author TEXT; -- and its user there
