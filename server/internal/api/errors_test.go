package api_test

import "testing"

func TestAnErrorNamesItsOptions(t *testing.T) {
	t.Parallel()
	serve(t).play([]scenario{
		{"POST /tables?filename=d.csv day\n01/02/2025\n", 400, `"options":["date_order","text"]`},
		{"POST /tables?filename=d.csv&skip_rows=x n\n1\n", 400, `"options":["skip_rows"]`},
		{`POST /runs {"digits": 99}`, 400, `"options":["digits"]`},
		{`POST /sql {"sql": "FROM nowhere"}`, 422, "!options"},
		{`POST /sql {"sql": "SELECT 'x --total'::INT"}`, 422, "!options"},
	})
}

func TestASyntaxErrorGivesItsLine(t *testing.T) {
	t.Parallel()
	const broken = `"sql": "-- sizes\n\nSELECT 'ééééééééééééééé', n\nFROM t\nWHERE n > 1 1\nORDER BY n"`
	serve(t).play([]scenario{
		{`POST /sql {` + broken + `}`, 422, "(line 5)"},
		{`POST /sql {"dialect": "tsql", ` + broken + `}`, 422, "(line 5)"},
		{`POST /sql {"dialect": "postgres", ` + broken + `}`, 422, "(line 5)"},
		{`POST /sql {"dialect": "databricks", ` + broken + `}`, 422, "(line 5)"},
		{`POST /sql {"dialect": "sqlite", ` + broken + `}`, 422, "(line 5)"},
		{`POST /sql {"sql": "SELECT 'ééééééééééééééé'\nFROM t t\nt"}`, 422, "(line 3)"},
		{`POST /sql {"sql": "SELECT n\nFROM t\nWHERE"}`, 422, "(line 3)"},
		{`POST /sql {"dialect": "tsql", "sql": "SELECT n\nFROM (t\nWHERE n > 1"}`, 422, "never closed (line 2)"},
		{`POST /sql {"sql": "SELECT 1 1"}`, 422, "!(line"},
	})
}
