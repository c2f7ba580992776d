-- +goose Up
-- A run keeps the options that someone chose apart from those that it inherited, so that a rerun inherits anew.
-- Of an earlier run, an option counts as chosen if it differs from what its agent or the default gave.
CREATE TEMP TABLE inherited AS
SELECT runs.id, coalesce(nullif(definition ->> 'dialect', ''), 'duckdb') AS dialect,
    coalesce(definition ->> 'ignore_case', false) AS ignore_case,
    coalesce(definition ->> 'catalog', '') AS catalog
FROM runs LEFT JOIN agent_versions v ON v.agent_id = runs.agent_id AND v.version = produced_by ->> 'agent_version';

-- json_patch leaves out each key whose value is NULL.
UPDATE runs SET produced_by = json_patch(produced_by, json_object('chosen', json_object(
    'catalog', nullif(settings ->> 'catalog', inherited.catalog),
    'dialect', nullif(settings ->> 'dialect', inherited.dialect),
    'as_of', CASE WHEN produced_by ->> 'as_of_given' THEN settings ->> 'as_of' END,
    'ignore_case', json(CASE WHEN settings ->> 'ignore_case' AND NOT inherited.ignore_case THEN 'true' END),
    'rules', nullif(settings ->> 'rules', 'standard'),
    'digits', settings ->> 'digits',
    'extra_columns', CASE WHEN settings ->> 'mode' = 'chat' THEN settings ->> 'extra_columns' END,
    'variants', settings ->> 'variants')))
FROM inherited WHERE inherited.id = runs.id;

DROP TABLE inherited;

-- Its settings spell out every option, so that they stay as they were if a default changes.
UPDATE runs SET settings = json_insert(settings,
    '$.as_of', strftime('%Y-%m-%dT%H:%M:%fZ', created_at / 1000.0, 'unixepoch'),
    '$.ignore_case', json('false'),
    '$.digits', 4,
    '$.extra_columns', CASE settings ->> 'mode' WHEN 'agent' THEN 'allow' ELSE 'bad' END,
    '$.variants', 0);

-- A note has a kind. Only one was ever told by its words.
UPDATE runs SET notes = (
    SELECT json_group_array(json_object(
        'kind', CASE WHEN value LIKE 'The model''s digest%' OR value LIKE 'The digest of the judge''s prompt%'
            THEN 'judge_changed' ELSE '' END,
        'text', value) ORDER BY key)
    FROM json_each(notes) WHERE type = 'text');
