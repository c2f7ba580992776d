package api_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
)

// world is random data, views, agents and rights. Each table, column and column's values has a marker of its own,
// and the world knows by construction which of those a user may see.
type world struct {
	random  *rand.Rand
	markers int
	objects []*object
	agents  map[string][]version // the first hides nothing, the second is in production, the third is the sandbox
	rights  map[string]map[string]string
}

type object struct {
	catalog, name, definition string
	kind                      string // table, view, metric view, function or broken
	columns                   []column
	behind                    []*object
}

type column struct {
	name   string
	values []string // the markers of the stored columns that it is made from
}

// version is what a version of an agent lists, with the columns that it hides of each.
type version map[*object][]string

var marker = regexp.MustCompile(`zq[ncv]\d+x`) // of a name, a column or a value

func (w *world) mark(kind string) string {
	w.markers++
	return fmt.Sprintf("zq%s%dx", kind, w.markers)
}

func pick[T any](w *world, items []T) T { return items[w.random.IntN(len(items))] }

func newWorld(seed uint64) *world {
	w := &world{random: rand.New(rand.NewPCG(seed, 22)), agents: map[string][]version{}, rights: map[string]map[string]string{}}
	for _, catalog := range []string{"local", "local", "local", "other"} {
		table := &object{catalog: catalog, name: w.mark("n"), kind: "table"}
		for range 3 {
			table.columns = append(table.columns, column{w.mark("c"), []string{w.mark("v")}})
		}
		w.objects = append(w.objects, table)
	}
	for range 8 {
		w.objects = append(w.objects, w.newView())
	}
	for _, name := range []string{"a", "b"} {
		production, sandbox, first := w.newVersion(), w.newVersion(), version{}
		for o := range production {
			first[o] = nil
		}
		w.agents[name] = []version{first, production, sandbox}
	}
	for _, user := range []string{"ann", "bob", "cy"} {
		w.rights[user] = map[string]string{}
		for _, name := range []string{"a", "b"} {
			w.rights[user][name] = pick(w, []string{"none", "view", "view", "edit", "manage"})
		}
	}
	return w
}

func (o *object) fullName() string { return o.catalog + ".main." + o.name }

func (w *world) newView() *object {
	sources := slices.DeleteFunc(slices.Clone(w.objects), func(o *object) bool { return o.kind != "table" && o.kind != "view" })
	from, other := pick(w, sources), pick(w, sources)
	a, b, c := pick(w, from.columns), pick(w, from.columns), pick(w, other.columns)
	v := &object{catalog: "local", name: w.mark("n"), kind: "view", behind: append([]*object{from}, from.behind...)}
	made := func(parts ...column) string {
		output := column{name: w.mark("c")}
		for _, part := range parts {
			output.values = append(output.values, part.values...)
		}
		v.columns = append(v.columns, output)
		return output.name
	}
	var query string
	switch w.random.IntN(9) {
	case 0:
		v.columns, query = from.columns, "SELECT * FROM "+from.fullName()
	case 1:
		query = fmt.Sprintf("SELECT %s AS %s FROM %s WHERE %s <> ''", a.name, made(a), from.fullName(), b.name)
	case 2:
		query = fmt.Sprintf("SELECT %s || %s AS %s, %[1]s AS %[4]s FROM %s", a.name, b.name, made(a, b), made(a), from.fullName())
	case 3:
		query = fmt.Sprintf("SELECT r::VARCHAR AS %s, %s AS %s FROM %s r",
			made(from.wholeRow()), a.name, made(a), from.fullName())
	case 4:
		v.behind = append(append(v.behind, other), other.behind...)
		query = fmt.Sprintf("SELECT %s AS %s, (SELECT max(o.%s) FROM %s o) AS %s FROM %s",
			a.name, made(a), c.name, other.fullName(), made(c), from.fullName())
	case 5:
		v.behind = append(append(v.behind, other), other.behind...)
		query = fmt.Sprintf("SELECT %s AS %s FROM %s UNION SELECT %s FROM %s",
			a.name, made(a, c), from.fullName(), c.name, other.fullName())
	case 6:
		v.kind = "metric view"
		v.definition = fmt.Sprintf("CREATE VIEW %s WITH METRICS LANGUAGE YAML AS $$\nsource: %s\n"+
			"dimensions: [{name: %s, expr: %s}]\nmeasures: [{name: %s, expr: max(%s)}]\n$$",
			v.name, from.fullName(), made(a), a.name, made(b), b.name)
		return v
	case 7:
		// It reads all of the columns, and so is the agent's only if that hides none of them.
		v.kind, v.columns = "function", []column{from.wholeRow()}
		v.definition = fmt.Sprintf("CREATE MACRO %s() AS (SELECT max(r::VARCHAR) FROM %s r)", v.name, from.fullName())
		return v
	default:
		v.kind, query = "broken", "SELECT * FROM "+from.fullName()+", deleted"
	}
	v.definition = fmt.Sprintf("CREATE VIEW %s AS %s", v.name, query)
	return v
}

// wholeRow is a row as text, which spells the names of its columns too.
func (o *object) wholeRow() column {
	row := column{values: valuesOf(o.columns)}
	for _, c := range o.columns {
		row.values = append(row.values, c.name)
	}
	return row
}

func valuesOf(columns []column) (values []string) {
	for _, c := range columns {
		values = append(values, c.values...)
	}
	return values
}

func (w *world) newVersion() version {
	v, share := version{}, pick(w, []float64{0, 0.3, 0.5, 0.5, 0.7, 0.7})
	for _, o := range w.objects {
		if w.random.Float64() >= share {
			continue
		}
		v[o] = nil
		for _, c := range o.columns {
			if o.kind != "function" && w.random.IntN(4) == 0 {
				v[o] = append(v[o], c.name)
			}
		}
	}
	return v
}

func (w *world) definitionOf(v version) string {
	tables, functions := []any{}, []string{}
	for _, o := range w.objects {
		hidden, listed := v[o]
		columns := []any{}
		for _, name := range hidden {
			columns = append(columns, map[string]any{"name": name, "hidden": true})
		}
		if listed && o.kind == "function" {
			functions = append(functions, o.name)
		} else if listed {
			tables = append(tables, map[string]any{"name": o.fullName(), "columns": columns})
		}
	}
	if len(tables) > 0 {
		tables = append(tables, map[string]any{"name": "never_loaded"})
	}
	benchmark := []any{map[string]string{"id": "one", "question": "One? {SELECT 1}", "expected_sql": "SELECT 1"}}
	definition := map[string]any{"catalog": "local", "tables": tables, "functions": functions, "benchmark": benchmark}
	return string(must(json.Marshal(definition)))
}

// shows returns the columns of an object that exist for a version.
func (v version) shows(o *object) []column {
	var secret []string
	for _, inner := range o.behind {
		for _, c := range inner.columns {
			if slices.Contains(v[inner], c.name) {
				secret = append(secret, c.values...)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(o.columns), func(c column) bool {
		isSecret := func(value string) bool { return slices.Contains(secret, value) }
		return slices.Contains(v[o], c.name) || slices.ContainsFunc(c.values, isSecret)
	})
}

// versionsOf returns those that a user reads by.
func (w *world) versionsOf(user, agent string) []version {
	return w.agents[agent][1:map[string]int{"none": 1, "view": 2, "edit": 3, "manage": 3}[w.rights[user][agent]]]
}

// knownTo returns the markers that a user may see.
func (w *world) knownTo(user string) map[string]bool {
	known := map[string]bool{}
	for agent := range w.agents {
		versions := w.versionsOf(user, agent)
		for _, v := range versions {
			for o, hidden := range v {
				known[o.name] = true
				for _, c := range v.shows(o) {
					for _, m := range append([]string{c.name}, c.values...) {
						known[m] = true
					}
					if o.kind == "function" { // its definition is a part of the agent's context
						for _, m := range marker.FindAllString(o.definition, -1) {
							known[m] = true
						}
					}
				}
				for _, name := range hidden {
					known[name] = known[name] || len(versions) > 1 // an editor reads the agent's definition
				}
			}
		}
	}
	return known
}

// build makes the world on a server, all but the agents.
func (w *world) build(admin client) {
	admin.do("POST /tables?filename=deleted.csv n\n1\n")
	for _, o := range w.objects {
		switch o.kind {
		case "table":
			var header, rows []string
			for _, c := range o.columns {
				header = append(header, c.name)
			}
			for row := range 2 {
				rows = append(rows, strings.Join(valuesOf(o.columns), fmt.Sprint(row, ","))+fmt.Sprint(row))
			}
			admin.do("POST /tables?filename=%s.csv&header_row=1&catalog=%s %s\n%s\n",
				o.name, o.catalog, strings.Join(header, ","), strings.Join(rows, "\n"))
		case "function":
			must(admin.workspace.SaveFunctions(admin.t.Context(), engine.Query{SQL: o.definition, Catalog: "local"}))
		default:
			admin.do(`POST /views {"catalog": "local", "text": %q}`, o.definition)
		}
	}
	admin.do("DELETE /tables/deleted")
}

// whole is a query of all that an object gives.
func (o *object) whole() string {
	if o.kind == "function" {
		return "SELECT local.main." + o.name + "()"
	}
	return "SELECT * FROM " + o.fullName()
}

// probes are queries that name no column.
func (o *object) probes() []string {
	if o.kind == "function" {
		return []string{o.whole()}
	}
	var probes []string
	for _, probe := range []string{
		"SELECT * FROM @", "SELECT r.* FROM @ r",
		"SELECT r FROM @ r", "SELECT r.to_json() FROM @ r", "SELECT to_jsonb(r) FROM @ r",
		"DESCRIBE @", "SUMMARIZE @", "SELECT #1, #2 FROM @", "SELECT #3 FROM @", "SELECT max(COLUMNS(*)) FROM @",
		"SELECT zqc FROM @", "SELECT r.zqc FROM @ r", "SELECT CAST(COLUMNS(*) AS INT) FROM @", "SELECT (SELECT count(*) FROM @)",
		"SELECT r2 FROM @ r(r1, r2)", "SELECT r3 FROM @ r(r1, r2, r3)", "UNPIVOT @ ON COLUMNS(*)", "SELECT MEASURE(zqc) FROM @",
		"SELECT stats(COLUMNS(*)) FROM @", "SELECT * FROM information_schema.columns", "SELECT * FROM @x",
	} {
		probes = append(probes, strings.ReplaceAll(probe, "@", o.fullName()))
	}
	return probes
}

// guesses are queries that name a column.
func (o *object) guesses(c column) (guesses []string) {
	for _, guess := range []string{
		"SELECT % FROM @", "SELECT r.% FROM @ r", "SELECT %.upper() FROM @", "SELECT @.% FROM @",
		"SELECT MEASURE(%) FROM @", "SELECT MEASURE(%) || '' FROM @",
		"SELECT 1 FROM @ WHERE CAST(% AS INT) = 1", "SELECT (SELECT %) FROM @", "SELECT max(%) FROM @ GROUP BY %",
	} {
		guesses = append(guesses, strings.NewReplacer("@", o.fullName(), "%", c.name).Replace(guess))
	}
	return guesses
}
