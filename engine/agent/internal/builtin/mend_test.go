package builtin

import (
	"cmp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/result"
)

// schemaOf makes tables that are given as "name: column column…", and joins them by names such as ship_id.
func schemaOf(tables ...string) *Schema {
	s := &Schema{Sources: &spec.Sources{}}
	for _, text := range tables {
		name, columns, _ := strings.Cut(text, ":")
		loaded := engine.Table{Name: name}
		for _, column := range strings.Fields(columns) {
			loaded.Columns = append(loaded.Columns, result.Column{Name: column})
		}
		s.add(loaded, spec.AgentTable{})
	}
	for _, from := range s.tables {
		for _, to := range s.tables {
			if c := from.column(strings.TrimSuffix(to.Name, "s") + "_id"); c != nil && from != to {
				key := cmp.Or(to.column(c.name), to.column("id"))
				s.joins = append(s.joins, join{left: from, right: to, condition: from.spell(c) + " = " + to.spell(key)})
			}
		}
	}
	return s
}

func (s *Schema) setValues(table, column string, values ...string) {
	c := s.table(table).column(column)
	c.values = values
	for _, value := range values {
		c.phrases = append(c.phrases, strings.Join(stems(value), " "))
	}
}

func harbour() *Schema {
	s := schemaOf("ships: id name port", "trips: id ship_id pax fees")
	s.setValues("ships", "name", "Tern")
	s.setValues("ships", "port", "Oban")
	return s
}

// expectMends takes pairs of a query and what it must become, which is "" if it must stay as it is.
func expectMends(t *testing.T, mend func(sql, dialect string) string, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		got := mend(c[0], "")
		want := cmp.Or(c[1], c[0])
		if got != want {
			t.Errorf("%s\ngave %s\nwant %s", c[0], got, want)
		}
	}
}

func TestNamesAreMended(t *testing.T) {
	t.Parallel()
	const joined = " FROM trips t JOIN ships s ON t.ship_id = s.id"
	expectMends(t, harbour().mend, [][2]string{
		{"SELECT port FROM ship", "SELECT port FROM ships"},
		{"SELECT fee, shipid FROM trips", "SELECT trips.fees, trips.ship_id FROM trips"},
		{"SELECT ship_name FROM ships", "SELECT ships.name FROM ships"},
		{"SELECT t.port, s.pax" + joined, "SELECT s.port, t.pax" + joined},
		{"SELECT id, port FROM trips", ""},
		{"SELECT f FROM trips", ""},
		{"SELECT id" + joined, ""},
		{"SELECT pax AS heads FROM trips ORDER BY heads", ""},
		{"SELECT port FROM (SELECT 1)", ""},
	})
}

func TestValuesGetTheSpellingOfTheData(t *testing.T) {
	t.Parallel()
	expectMends(t, harbour().respell, [][2]string{
		{"SELECT id FROM ships WHERE port = 'oban '", "SELECT id FROM ships WHERE port = 'Oban'"},
		{`SELECT id FROM ships WHERE port <> "OBAN"`, "SELECT id FROM ships WHERE port <> 'Oban'"},
		{"SELECT id FROM ships WHERE name = 'tern'", "SELECT id FROM ships WHERE name = 'Tern'"},
		{"SELECT id FROM ships WHERE port = 'leith'", ""},
		{"SELECT id FROM ships WHERE name = 'oban'", ""},
	})
}

func TestAdviceNamesTheTableAndJoinOfAColumn(t *testing.T) {
	t.Parallel()
	got := strings.Join(harbour().advise("SELECT port FROM trips", ""), " ")
	want := "port is a column of ships. Join on trips.ship_id = ships.id."
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMendingAnyTextKeepsItsBrackets(t *testing.T) {
	t.Parallel()
	s := harbour()
	pieces := rapid.SampledFrom([]string{
		"SELECT", "SELECT id, pax FROM ships", "SELECT port FROM trips t", "FROM", "JOIN", "ON", "AS", "WHERE",
		"(", ")", ",", ".", "*", "ship", "trips", "t.port", "id", "shipid", "port = 'oban'", "'", "--",
		"SELECT port, count(*)", "SELECT DISTINCT", "GROUP BY", "HAVING", "ORDER BY 2 LIMIT 1",
	})
	brackets := func(sql string) [2]int { return [2]int{strings.Count(sql, "("), strings.Count(sql, ")")} }
	rapid.Check(t, func(t *rapid.T) {
		sql := strings.Join(rapid.SliceOfN(pieces, 0, 14).Draw(t, "sql"), " ")
		mended := s.respell(s.mend(sql, ""), "")
		if brackets(mended) != brackets(sql) {
			t.Fatalf("%s became %s", sql, mended)
		}
		if advice := s.advise(sql, ""); len(advice) > 4 {
			t.Fatalf("%s gets too much advice: %q", sql, advice)
		}
	})
}
