package engine_test

import (
	"testing"

	"github.com/assay-eval/assay/engine/fault"
)

func TestAQueryIsWrongOnEvidence(t *testing.T) {
	t.Parallel()
	expectCode(t, sharedWorkspace(t), fault.Query,
		// The grammar.
		"databricks: SELECT id, FROM staff",
		"databricks: SELECT id FORM staff",
		"databricks: SELECT DISTINCT ON (dept) id FROM staff",
		"databricks: SELECT id FROM staff ORDER BY id FETCH FIRST 1 ROWS ONLY",
		"tsql: SELECT id FROM staff WHERE name ILIKE 'a%'",
		// Names.
		"databricks: SELECT total_of(id) FROM staff",
		"databricks: SELECT upper(name, 2) FROM staff",
		"databricks: SELECT soundex(nickname) FROM staff",
		"databricks: SELECT id FROM staff JOIN trips ON true",
		// Rules.
		"databricks: SELECT hired FROM staff GROUP BY year(hired)",
		"databricks: SELECT t.id, count(*) FROM staff s JOIN trips t ON true GROUP BY s.id",
		"tsql: SELECT dept FROM staff GROUP BY dept ORDER BY salary",
		"databricks: SELECT id FROM staff WHERE count(*) > 1",
		"databricks: SELECT hired + hired FROM staff",
		// Errors as it runs.
		"databricks: SELECT cost / km FROM trips",
		"databricks: SELECT CAST(code AS INT) FROM trips",
		"tsql: SELECT (SELECT id FROM staff)",
		// What SQLite itself refuses, though it would run here.
		"sqlite: SELECT id, FROM staff",
		"sqlite: SELECT * FROM staff s, (SELECT s.id)",
		"sqlite: SELECT id FROM staff WHERE name REGEXP 'a'",
	)
}

func TestAnyOtherFailureNeedsReview(t *testing.T) {
	t.Parallel()
	expectCode(t, sharedWorkspace(t), fault.Unsupported,
		// Real functions, and real forms of them, that have no template.
		"databricks: SELECT soundex(name) FROM staff",
		"databricks: SELECT h3_distance(1, 2)",
		"databricks: SELECT from_json(details, 'mode STRING', map('mode', 'FAILFAST')) FROM trips",
		"databricks: SELECT coalesce(*) FROM depts",
		// What DuckDB refuses and the engine does not.
		"databricks: SELECT 1 + floor FROM depts GROUP BY floor + 1",
		"databricks: SELECT dept, count(*) FROM staff GROUP BY dept ORDER BY `max(id)`",
		"databricks: SELECT shiftleft(-1, 31)",
		"sqlite: SELECT 9223372036854775807 + id FROM staff",
		// Objects that a copy of the data does not have.
		"databricks: SELECT MEASURE(`Head count`) FROM staff_metrics",
		"databricks: SELECT * FROM system.billing.usage",
		"databricks: SHOW TABLES",
		"sqlite: PRAGMA table_info(staff)",
		"duckdb: FROM information_schema.views",
	)
}
