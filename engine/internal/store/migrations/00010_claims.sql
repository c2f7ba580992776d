-- +goose Up
-- The claims of a result with their cells, which are users' data and so expire.
ALTER TABLE previews ADD COLUMN claims TEXT; -- JSON

ALTER TABLE messages ADD COLUMN contradicts INTEGER NOT NULL DEFAULT 0; -- the words say otherwise than the answer's rows
CREATE INDEX messages_contradicting ON messages (agent_id) WHERE contradicts;
