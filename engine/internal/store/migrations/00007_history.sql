-- +goose Up
-- Who made a version. NULL for the command line, a server with no users, and the versions made until now.
ALTER TABLE agent_versions ADD COLUMN user_id INTEGER REFERENCES users;

-- The default catalog and its tables as they were when the agent was first shared. NULL until then.
ALTER TABLE agents ADD COLUMN anchor TEXT; -- JSON

-- 1 while the asker's last comment has not been seen by a manager.
ALTER TABLE messages ADD COLUMN replied INTEGER NOT NULL DEFAULT 0;
CREATE INDEX messages_with_reply ON messages (agent_id) WHERE replied;
