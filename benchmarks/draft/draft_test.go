package draft_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gotest.tools/v3/assert"
	"gotest.tools/v3/assert/cmp"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/benchmarks/draft"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/model/modeltest"
	"github.com/assay-eval/assay/judge"
)

func load(t *testing.T, files map[string]string) *engine.Workspace {
	workspace, folder := enginetest.Workspace(t), t.TempDir()
	for name, rows := range files {
		assert.NilError(t, os.WriteFile(filepath.Join(folder, name), []byte(rows), 0o600))
	}
	_, err := workspace.Load(t.Context(), []string{folder}, engine.LoadOptions{})
	assert.NilError(t, err)
	return workspace
}

// library has members who borrow nothing, loans at no branch, and values that need quoting.
func library(t *testing.T) *engine.Workspace {
	random := rand.New(rand.NewPCG(2, 7))
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	table := func(header string, rows int, row func(id int) string) string {
		return header + "\n" + strings.Join(lists.Times(rows, func(i int) string { return row(i + 1) }), "\n")
	}
	return load(t, map[string]string{
		"branches.csv": "id,name,region\n1,Hill,north\n2,Dock,north\n3,Park,south\n4,Mill,south\n5,Barn,west\n6,Gate,west\n",
		"members.csv": table("memberId,fullName,tier,religion,zipCode,birthYear", 60, func(id int) string {
			return fmt.Sprintf("%d,Member %c%c,%s,%s,%d,%d", id, 'A'+id%26, 'a'+id/26, pick("gold", "=1+1", `O'Neil\`, ""),
				pick("zen", "tao"), 1000+random.IntN(9000), 1950+random.IntN(50))
		}),
		"loans.csv": table("ln_id,ln_memberid,ln_branchid,ln_startdate,ln_status,ln_fee", 400, func(id int) string {
			start := time.Date(2023, 1, 1, random.IntN(24*700), 0, 0, 0, time.UTC).Format(time.DateTime)
			return fmt.Sprintf("%d,%d,%s,%s,%s,%d", id, 1+random.IntN(50), pick("1", "2", "3", "4", "5", ""), start,
				pick("returned", "returned", "lost", "open"), 1+random.IntN(90))
		}),
		"loan_items.csv": table("loan_id,format,quantity,unit_price", 900, func(int) string {
			return fmt.Sprintf("%d,%s,%d,%d.5", 1+random.IntN(390), pick("book", "film", "game"),
				1+random.IntN(4), random.IntN(20))
		}),
	})
}

func mustDraft(t *testing.T, workspace *engine.Workspace, settings draft.Settings) *draft.Proposed {
	t.Helper()
	proposed, err := draft.Make(t.Context(), workspace, settings)
	assert.NilError(t, err)
	return proposed
}

func lintsClean(t *testing.T, workspace *engine.Workspace, p *draft.Proposed, agentName string) {
	t.Helper()
	benchmark, err := datasets.NewBenchmark("draft", p.Questions)
	assert.NilError(t, err)
	settings := benchmarks.Settings{Agent: agentName, Patch: benchmarks.Patch{Options: judge.Options{Dialect: p.Dialect}}}
	report, err := benchmarks.Lint(t.Context(), workspace, benchmark, settings)
	assert.NilError(t, err)
	for _, finding := range report.Findings {
		assert.Equal(t, finding.Code, "unconfirmed", finding)
	}
	assert.Equal(t, len(report.Findings), len(p.Questions))
}

func textOf(p *draft.Proposed) string {
	text, _ := json.Marshal(p)
	return string(text)
}

func TestADraftCoversTheDataAndSetsEveryTrap(t *testing.T) {
	t.Parallel()
	workspace := library(t)
	p := mustDraft(t, workspace, draft.Settings{Count: 50})
	assert.Equal(t, len(p.Questions), 50)
	assert.Equal(t, p.Tables, draft.Reach{Covered: 4, Total: 4})
	assert.Equal(t, p.Joins, draft.Reach{Covered: 3, Total: 3})
	for _, tag := range []string{
		"easy", "medium", "hard", "repeated rows", "nulls", "period edge", "distinct", "empty groups", "ranking", "refusal",
	} {
		isTagged := func(q datasets.Question) bool { return slices.Contains(q.Tags, tag) }
		assert.Assert(t, slices.ContainsFunc(p.Questions, isTagged), tag)
	}
	for _, q := range p.Questions {
		for _, sum := range regexp.MustCompile(`SUM\(.*?\)`).FindAllString(q.ExpectedSQL, -1) {
			assert.Assert(t, cmp.Regexp(`fee|quantity|_count`, sum))
		}
	}
	lintsClean(t, workspace, p, "")
	assert.DeepEqual(t, mustDraft(t, library(t), draft.Settings{Count: 50}), p)
}

func TestEachMistakeIsGradedAsOne(t *testing.T) {
	t.Parallel()
	workspace := library(t)
	p := mustDraft(t, workspace, draft.Settings{Count: 24})
	assert.Equal(t, len(p.Mistakes), 22)
	for at, mistake := range p.Mistakes {
		q, options := p.Questions[at], judge.Options{Variants: new(0), SkipFixes: new(true)}
		pair := judge.Pair{Question: q.Question, Expected: q.ExpectedSQL, Actual: mistake.SQL, Options: options}
		grade, err := judge.Compare(t.Context(), workspace, pair)
		assert.NilError(t, err)
		assert.Assert(t, grade.Verdict != judge.Good, "%s\n%s", q.Question, mistake.SQL)
	}
}

// A query that failed in one dialect would make room for another question.
func TestEveryDialectGetsTheSameQuestions(t *testing.T) {
	t.Parallel()
	workspace := library(t)
	asked := lists.Map(engine.Dialects(), func(dialect engine.Dialect) []string {
		p := mustDraft(t, workspace, draft.Settings{Count: 20, Dialect: dialect.Name})
		return lists.Map(p.Questions, func(q datasets.Question) string { return q.Question })
	})
	for _, other := range asked[1:] {
		assert.DeepEqual(t, other, asked[0])
	}
}

func TestAnAgentsTermsAreAskedAndItsHiddenColumnsAreNot(t *testing.T) {
	t.Parallel()
	workspace := library(t)
	file := filepath.Join(t.TempDir(), "desk.yaml")
	assert.NilError(t, os.WriteFile(file, []byte(`
dialect: tsql
tables: [loans, loan_items, {name: members, columns: [{name: religion, hidden: true}]}]
instructions: Turnover counts only returned loans.
expressions:
  - {name: turnover, sql: sum(loan_items.quantity * loan_items.unit_price)}
  - {name: pricey, sql: loans.ln_fee > 50}
  - {name: devout, sql: members.religion = 'zen'}
`), 0o600))
	definition, _, err := agent.ReadFile(file)
	assert.NilError(t, err)
	_, _, err = agent.Import(t.Context(), workspace, definition)
	assert.NilError(t, err)

	p := mustDraft(t, workspace, draft.Settings{Agent: "desk", Count: 40})
	assert.Assert(t, !regexp.MustCompile(`religion|\bzen|tao|devout|branches`).MatchString(textOf(p)))
	assert.Assert(t, cmp.Contains(textOf(p), "pricey"))
	turnover := lists.Filter(p.Questions, func(q datasets.Question) bool { return strings.Contains(q.Question, "turnover") })
	assert.Assert(t, len(turnover) > 2)
	for _, q := range turnover {
		assert.Assert(t, cmp.Contains(q.Question, `"returned"`))
		assert.Assert(t, cmp.Contains(q.ExpectedSQL, "= 'returned'"))
	}
	lintsClean(t, workspace, p, "desk")

	_, err = draft.Make(t.Context(), workspace, draft.Settings{Agent: "desk", Dialect: "sqlite", Count: 5})
	assert.ErrorContains(t, err, "has its own catalog and dialect")
}

func TestViewsAndMetricViews(t *testing.T) {
	t.Parallel()
	workspace := library(t)
	for _, view := range []engine.NewViews{
		{Text: "CREATE VIEW late_loans AS SELECT ln_status AS status, ln_fee AS fee FROM loans WHERE ln_fee > 40"},
		{Name: "lending", Text: "version: 1.1\nsource: loans\ndimensions:\n  - {name: Status, expr: ln_status}\n" +
			"  - {name: Start Date, expr: ln_startdate}\nmeasures:\n  - {name: Fee Income, expr: SUM(ln_fee)}\n"},
	} {
		_, err := workspace.SaveViews(t.Context(), view)
		assert.NilError(t, err)
	}
	p := mustDraft(t, workspace, draft.Settings{Count: 30})
	assert.Equal(t, p.Tables, draft.Reach{Covered: 6, Total: 6})
	assert.Assert(t, cmp.Contains(textOf(p), "MEASURE("))
	assert.Equal(t, len(p.Mistakes), 28)
	lintsClean(t, workspace, p, "")

	p = mustDraft(t, workspace, draft.Settings{Count: 1, Dialect: "sqlite"})
	assert.Assert(t, cmp.Contains(p.Notes, "Metric view lending is left out, as this dialect has no MEASURE()."))
}

func TestThinDataGivesFewerAndSaysWhy(t *testing.T) {
	t.Parallel()
	p := mustDraft(t, load(t, map[string]string{"t.csv": "x,y\n1,a\n2,b\n"}), draft.Settings{Count: 50})
	assert.Equal(t, len(p.Questions), 2)
	assert.Assert(t, cmp.Contains(p.Notes[0], "48 fewer"))

	_, err := draft.Make(t.Context(), enginetest.Workspace(t), draft.Settings{Count: 50})
	assert.ErrorContains(t, err, "load data")
}

func TestFilesReadBackAsTheyWereDrafted(t *testing.T) {
	t.Parallel()
	workspace := library(t)
	p := mustDraft(t, workspace, draft.Settings{Count: 20})
	for _, name := range []string{"d.csv", "d.xlsx", "d.yaml"} {
		target := export.Target{Path: filepath.Join(t.TempDir(), name)}
		assert.NilError(t, draft.CheckTarget(target))
		_, err := draft.Write(workspace, p.Questions, target)
		assert.NilError(t, err)
		read, err := datasets.ReadBenchmark(target.Path, datasets.Options{})
		assert.NilError(t, err)
		assert.DeepEqual(t, read.Questions, p.Questions)
		assert.ErrorContains(t, draft.CheckTarget(target), "exists")
	}
}

func TestAPhrasingMustAskTheSame(t *testing.T) {
	t.Parallel()
	workspace := library(t)
	for name, c := range map[string]struct {
		reword func(string) string
		kept   int
	}{
		"polite":          {func(q string) string { return "Please tell me: " + q }, 4},
		"another number":  {func(q string) string { return "In 1999, " + q }, 0},
		"a word more":     {func(q string) string { return "Not " + q }, 0},
		"without its end": {func(q string) string { return q[:len(q)/2] }, 0},
		"unchanged":       {strings.ToUpper, 0},
	} {
		ctx, _ := modeltest.Serve(t, func(body string) modeltest.Reply {
			var request struct{ Messages []struct{ Content string } }
			_ = json.Unmarshal([]byte(body), &request)
			reply, _ := json.Marshal(map[string]string{"question": c.reword(request.Messages[len(request.Messages)-1].Content)})
			return modeltest.Reply{Content: string(reply)}
		})
		p, err := draft.Make(ctx, workspace, draft.Settings{Count: 4, Phrasings: 9, Model: "fake"})
		assert.NilError(t, err)
		assert.Equal(t, len(p.Questions), 4+c.kept, name)
		lintsClean(t, workspace, p, "")
	}
}
