package page_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// compute returns what a script makes of one of the page's modules, which it has as m.
func (b *tab) compute(module, script string) string {
	b.t.Helper()
	marked := "'=' + (" + strings.ReplaceAll(script, "%", "%%") + ")" // an empty text would be waited on
	return until[string](b, "import(%s).then((m) => "+marked+")", "/static/app/"+module)[1:]
}

func (b *tab) gives(module, script, want string) {
	b.t.Helper()
	if got := b.compute(module, script); got != want {
		b.t.Errorf("%s\ngave %s\nwant %s", script, got, want)
	}
}

func TestCellsAreWrittenForTheEye(t *testing.T) {
	t.Parallel()
	b := newSite(t).open("/")
	for _, c := range []struct{ kind, cells, want string }{
		{"DOUBLE", "38609672.590001784, 4.5, null", "38,609,672.59|4.50|NULL"},
		{"DOUBLE", "2023, 2024", "2023|2024"},
		{"DOUBLE", "1 / 3, 0.00001234, 1e-9, 'inf'", "0.3333|0.00001234|1.000e-9|inf"},
		{"BIGINT", "1234567", "1234567"},
		{"DECIMAL(38,2)", "'-12345678901234567890.10'", "-12,345,678,901,234,567,890.10"},
		{"TIMESTAMP", "'2026-01-01T00:00:00', '2026-02-01T00:00:00'", "2026-01|2026-02"},
		{"TIMESTAMP", "'2026-01-01T00:00:00'", "2026-01-01"},
		{"TIMESTAMP", "'2026-01-01T00:00:00', '2026-01-01T09:30:00'", "2026-01-01 00:00:00|2026-01-01 09:30:00"},
	} {
		table := "{columns: [{name: 'x', type: '" + c.kind + "'}], rows: [" + c.cells + "].map((cell) => [cell])}"
		b.gives("ui/readable.js", "["+c.cells+"].map((cell) => m.writersOf("+table+")[0](cell)).join('|')", c.want)
	}
	b.gives("ui/readable.js", "m.contrasted('x'.repeat(70) + 'north', 'x'.repeat(70) + 'south', String)", "…xxxxxxxxxxxxnorth")
	b.gives("ui/readable.js", "m.contrasted(1.000001, 1.000002, (n) => n.toFixed(2))", "1.000001")
}

func TestThePartsInWhichTwoQueriesDiffer(t *testing.T) {
	t.Parallel()
	b := newSite(t).open("/")
	for _, c := range []struct{ first, second, want string }{
		{"SELECT sum(total) AS t FROM orders;", "select SUM(o.total) as revenue -- all\nfrom orders o", " / "},
		{
			"SELECT sum(o.total) FROM orders o JOIN stores s ON s.id = o.store WHERE s.open",
			"SELECT sum(a.total) FROM orders a JOIN stores b ON b.id = a.store JOIN lines l ON l.of = a.id WHERE b.open",
			" / JOIN lines l ON l.of = a.id",
		},
		{"SELECT o.id FROM orders o JOIN stores s ON true", "SELECT s.id FROM orders o JOIN stores s ON true", "o.id / s.id"},
		{`SELECT "n" FROM t WHERE s = 'A' AND n >= 1`, "SELECT [n] FROM t WHERE s = 'a' AND n > 1", "'A'|>= / 'a'|>"},
	} {
		queries := "[" + strconv.Quote(c.first) + ", " + strconv.Quote(c.second) + "]"
		const marked = ".map((spans, i) => spans.map((span) => q[i].slice(...span)).join('|')).join(' / '))"
		b.gives("runs/queryDiff.js", "((q) => m.queryDiff(...q)"+marked+"("+queries+")", c.want)
	}
}

func TestTheChartOfRunsJoinsOnlyLikeRuns(t *testing.T) {
	t.Parallel()
	const runs = `['all', 'two', 'other two', 'all', 'two'].map((question_set, i) => (
		{id: 5 - i, name: 'shop', question_set, summary: {total: question_set === 'all' ? 9 : 2}}))`
	newSite(t).open("/").gives("runs/Trend.js", "m.linesOf("+runs+").map((line) => line.map(({id}) => id)).join(' ')", "1,4 2,5")
}

var (
	flagOrCommand = regexp.MustCompile(`(^|[ (])--[a-z]+[a-z-]*([^=a-z-]|$)|` +
		`\bassay (load|tables|view|runs?|show|resume|cancel|regrade|diff|calibrate|agent|user|delete|ask|export)\b`)
	formatVerb = regexp.MustCompile(`%(\[\d\])?[.\d]*[a-z]`)
	// No request of the page leads to these.
	onlyForCommands = regexp.MustCompile(`/(cli|resample|genie)/|_test\.go$|baseline\.go$|` +
		`--data-binary|only assay agent import|postgres://|^json:|^query:`)
)

// messagesWithFlags returns the texts in the source that name a flag or a command, with 1 for each value.
func messagesWithFlags(folder string) (messages []string) {
	must(0, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || onlyForCommands.MatchString(path) {
			return err
		}
		ast.Inspect(must(parser.ParseFile(token.NewFileSet(), path, nil, 0)), func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				text := must(strconv.Unquote(literal.Value))
				if flagOrCommand.MatchString(text) && !onlyForCommands.MatchString(text) {
					messages = append(messages, formatVerb.ReplaceAllString(text, "1"))
				}
			}
			return true
		})
		return nil
	}))
	return messages
}

func TestThePageHasItsOwnWordsForEveryFlagAndCommand(t *testing.T) {
	t.Parallel()
	b := newSite(t).open("/")
	for message, want := range map[string]string{
		"give --as-of 2025-01-04.":             "set “As of: 2025-01-04”.",
		"nothing is loaded: use assay load":    "nothing is loaded: use the Data page",
		"body.digits: expected number <= 15":   "“Digits” must be at most 15",
		`it is "a --table" and n--text, --odd`: `it is "a --table" and n--text, --odd`,
	} {
		b.gives("options.js", "m.worded("+strconv.Quote(message)+")", want)
	}
	for _, folder := range []string{"datasets", "engine", "judge", "benchmarks", "server"} {
		for _, message := range messagesWithFlags("../../../" + folder) {
			if worded := b.compute("options.js", "m.worded("+strconv.Quote(message)+")"); flagOrCommand.MatchString(worded) {
				t.Errorf("options.js has no words for a part of: %s", worded)
			}
		}
	}
}
