-- +goose Up
-- Columns are added and renamed, as dropping a table to make it anew would delete the rows that refer to it.

-- NULL for a run of recorded answers.
ALTER TABLE runs ADD COLUMN agent_id INTEGER REFERENCES agents ON DELETE CASCADE;
UPDATE runs SET agent_id = (SELECT id FROM agents WHERE agents.name = runs.settings ->> 'agent');
CREATE INDEX runs_by_agent ON runs (agent_id);

-- A Go program may ask an agent under a run's number of its own, which no stored run has. That goes into outside_run.
-- Either way the conversation has a position, and a person's has none.
DROP INDEX conversations_by_run;
DROP INDEX conversations_by_user;
ALTER TABLE conversations RENAME COLUMN run_id TO outside_run;
ALTER TABLE conversations ADD COLUMN run_id INTEGER REFERENCES runs ON DELETE CASCADE;
UPDATE conversations SET run_id = outside_run, outside_run = NULL WHERE outside_run IN (SELECT id FROM runs);
CREATE INDEX conversations_by_run ON conversations (run_id, position) WHERE run_id IS NOT NULL;
CREATE INDEX conversations_by_outside_run ON conversations (outside_run, position) WHERE outside_run IS NOT NULL;
CREATE INDEX conversations_by_user ON conversations (agent_id, user_id) WHERE position IS NULL;

-- 1 if someone said that the cited answer is wrong.
ALTER TABLE proposals ADD COLUMN from_remark INTEGER NOT NULL DEFAULT 0;
UPDATE proposals SET from_remark = 1 WHERE instr(reason, 'From the remark: ') = 1;
