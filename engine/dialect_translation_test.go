package engine_test

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/sqltext"
)

func TestTranslationKeepsColumnNamesSortAndLimit(t *testing.T) {
	t.Parallel()
	session := openSession(t, sharedWorkspace(t))
	for name, sql := range map[string]string{
		"databricks": "SELECT s.hired, sum(id) / 2, 1 AS one FROM staff s GROUP BY 1 ORDER BY one LIMIT 2",
		"sqlite":     "SELECT s.hired, sum(id) / 2, 1 AS one FROM staff s ORDER BY one LIMIT 1, 2",
		"tsql":       "SELECT TOP 2 s.hired, sum(id) / 2, one = 1 FROM staff s GROUP BY hired ORDER BY one",
	} {
		statement, err := session.Prepare(t.Context(), sql, name)
		if err != nil {
			t.Fatal(name, err)
		}
		var names []string
		for _, column := range statement.Columns {
			names = append(names, column.Name)
		}
		isRanked := statement.Tree.IsSorted() && statement.Tree.IsLimited()
		if !isRanked || !slices.Equal(names, []string{"hired", "sum(id) / 2", "one"}) {
			t.Errorf("%s: columns %q, ranked %v", name, names, isRanked)
		}
	}
}

func TestDialectsCallSavedFunctionsAndUseTheirTypes(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{})
	_, err := workspace.Load(t.Context(), []string{"testdata/dialects/tables"}, engine.LoadOptions{})
	mustSucceed(t, err)
	_, err = workspace.SaveFunctions(t.Context(), engine.Query{SQL: `
		CREATE FUNCTION twice(n BIGINT) AS n * 2;
		CREATE FUNCTION trips_of(who BIGINT) AS TABLE SELECT km FROM trips WHERE staff_id = who`})
	if err != nil {
		t.Fatal(err)
	}
	expectRows(t, workspace, engine.QuerySettings{}, []rowsCase{
		{"sqlite: SELECT twice(km) / 4 FROM trips_of(2)", "[[17]]"},
		{"databricks: SELECT twice(km) / 4 FROM trips_of(2)", "[[17.5]]"},
		{"tsql: SELECT dbo.twice(t.km) / 4 FROM staff s CROSS APPLY dbo.trips_of(s.id) t WHERE id = 2", "[[17]]"},
	})
}

func TestNestedTemplatesDoNotMultiply(t *testing.T) {
	t.Parallel()
	workspace := sharedWorkspace(t)
	const tooLarge = "the query is too long or too deeply nested to translate to DuckDB"
	nest := func(template string) string {
		sql := "id"
		for range 40 {
			sql = strings.Replace(template, "?", sql, 1)
		}
		return "SELECT " + sql + " FROM staff WHERE id = 4"
	}
	for query, want := range map[struct{ Dialect, SQL string }]string{
		{Dialect: "databricks", SQL: nest("round(? / id * id, 1)")}:                           "[[4.0]]",
		{Dialect: "tsql", SQL: nest("SUBSTRING(?, id - 3, id)")}:                              `[["4"]]`,
		{Dialect: "sqlite", SQL: nest("upper(?)")}:                                            `[["4"]]`,
		{Dialect: "sqlite", SQL: nest("(? + name) / 1")}:                                      tooLarge,
		{Dialect: "databricks", SQL: "SELECT concat(" + strings.Repeat("'a', ", 5000) + "1)"}: tooLarge,
		{Dialect: "tsql", SQL: nest("(SELECT AVG(?) FROM staff)")}:                            tooLarge,
	} {
		if got := rowsOf(t, workspace, engine.Query{Dialect: query.Dialect, SQL: query.SQL}); got != want {
			t.Errorf("%s %.60s gave %.200s, want %s", query.Dialect, query.SQL, got, want)
		}
	}
}

func TestDamagedQueriesFailCleanly(t *testing.T) {
	t.Parallel()
	workspace := sharedWorkspace(t)
	for _, name := range []string{"databricks", "sqlite", "tsql", "postgres"} {
		syntax, _ := dialect.Syntax(name)
		eachDialectCase(t, name, func(t *testing.T, c dialectCase) {
			random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(c.sql))), 2))
			sql := damaged(random, syntax.Lex(c.sql))
			_, err := workspace.Translate(t.Context(), engine.Query{SQL: sql, Dialect: name})
			if fault.CodeOf(err) == fault.Internal {
				t.Errorf("%s: %s: %v", name, sql, err)
			}
		})
	}
}

// damaged drops a few tokens, and may put another from the query in their place.
func damaged(random *rand.Rand, tokens []sqltext.Token) string {
	var words []string
	for _, token := range tokens {
		words = append(words, token.Text)
	}
	from, other := random.IntN(len(words)), random.IntN(len(words))
	stray := slices.Clone(words[other : other+random.IntN(2)])
	return strings.Join(slices.Replace(words, from, min(from+random.IntN(4), len(words)), stray...), " ")
}
