-- The collation covers comparisons, joins, groups, DISTINCT, set operators, windows and sorting.
SET SESSION default_collation = 'nocase';

-- It does not reach LIKE or the functions that search text, so these hide them.
CREATE TEMP MACRO "~~"(s, pattern) AS s ILIKE pattern;
CREATE TEMP MACRO "!~~"(s, pattern) AS s NOT ILIKE pattern;
CREATE TEMP MACRO like_escape(s, pattern, sign) AS ilike_escape(s, pattern, sign);
CREATE TEMP MACRO not_like_escape(s, pattern, sign) AS not_ilike_escape(s, pattern, sign);

CREATE TEMP MACRO instr(s, part) AS system.main.instr(lower(s), lower(part));
CREATE TEMP MACRO strpos(s, part) AS instr(s, part);
CREATE TEMP MACRO "position"(s, part) AS instr(s, part);
CREATE TEMP MACRO starts_with(s, part) AS system.main.starts_with(lower(s), lower(part));
CREATE TEMP MACRO prefix(s, part) AS starts_with(s, part);
CREATE TEMP MACRO "^@"(s, part) AS starts_with(s, part);
CREATE TEMP MACRO ends_with(s, part) AS system.main.ends_with(lower(s), lower(part));
CREATE TEMP MACRO suffix(s, part) AS ends_with(s, part);

CREATE TEMP MACRO list_position
    (items VARCHAR[], item VARCHAR) AS system.main.list_position(list_transform(items, lambda s: lower(s)), lower(item)),
    (items, item) AS system.main.list_position(items, item);
CREATE TEMP MACRO list_contains
    (items VARCHAR[], item VARCHAR) AS system.main.list_contains(list_transform(items, lambda s: lower(s)), lower(item)),
    (items, item) AS system.main.list_contains(items, item);
CREATE TEMP MACRO array_contains(items, item) AS list_contains(items, item);
CREATE TEMP MACRO contains
    (s VARCHAR, part VARCHAR) AS instr(s, part) > 0,
    (items VARCHAR[], item VARCHAR) AS list_contains(items, item),
    (whole, part) AS system.main.contains(whole, part);

CREATE TEMP MACRO "replace"(s, part, other) AS CASE WHEN part = '' THEN system.main.replace(s, part, other)
    ELSE regexp_replace(s, regexp_escape(part), system.main.replace(other, '\', '\\'), 'gi') END;
CREATE TEMP MACRO string_split(s, sign) AS CASE WHEN lower(sign) COLLATE "binary" <> upper(sign)
    THEN string_split_regex(s, '(?i)' || regexp_escape(sign)) ELSE system.main.string_split(s, sign) END;
CREATE TEMP MACRO str_split(s, sign) AS string_split(s, sign);
CREATE TEMP MACRO split(s, sign) AS string_split(s, sign);
CREATE TEMP MACRO "trim"(s) AS system.main.trim(s), (s, letters) AS system.main.trim(s, lower(letters) || upper(letters));
CREATE TEMP MACRO ltrim(s) AS system.main.ltrim(s), (s, letters) AS system.main.ltrim(s, lower(letters) || upper(letters));
CREATE TEMP MACRO rtrim(s) AS system.main.rtrim(s), (s, letters) AS system.main.rtrim(s, lower(letters) || upper(letters));
