package benchmarks_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/model/modeltest"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/warning"
)

const (
	allRevenue  = "SELECT sum(total) FROM orders"
	onlyShipped = allRevenue + " WHERE status = 'shipped'"
	notOpen     = allRevenue + " WHERE status <> 'open'"
)

// store has one worker, so that a check which wants a second one hangs.
type store struct {
	*testing.T
	workspace *engine.Workspace
}

func openStore(t *testing.T) store {
	s := store{t, newWorkspace(t, engine.Options{Workers: 1})}
	s.load("orders", "id,status,total\n1,shipped,10\n2,shipped,20\n3,open,40\n")
	s.load("items", "order_id\n1\n1\n2\n")
	return s
}

func (s store) load(table, rows string) {
	file := filepath.Join(s.TempDir(), table+".csv")
	check(os.WriteFile(file, []byte(rows), 0o600))
	must(s.workspace.Load(s.Context(), []string{file}, engine.LoadOptions{}))
}

func (s store) finish(grading *benchmarks.Grading) *benchmarks.Run {
	check(grading.Finish(s.Context()))
	return storedRun(s.T, s.workspace, grading.ID)
}

func revenueQuestion(answer string) *datasets.Benchmark {
	question := datasets.Question{Question: "What is the revenue, roughly?", ExpectedSQL: allRevenue, ActualSQL: answer}
	return must(datasets.NewBenchmark("revenue", []datasets.Question{question}))
}

func (s store) recorded(answer string) *benchmarks.Run {
	return s.finish(must(benchmarks.Start(s.Context(), s.workspace, revenueQuestion(answer), benchmarks.Settings{})))
}

// asked runs an agent whose model counts only shipped orders.
func (s store) asked(definition agent.Definition, user int64) *benchmarks.Run {
	_, _, err := agent.Import(s.Context(), s.workspace, definition)
	check(err)
	reply := modeltest.Reply{Content: fmt.Sprintf(`{"sql": %q}`, onlyShipped)}
	ctx, _ := modeltest.Serve(s.T, func(string) modeltest.Reply { return reply })
	settings := benchmarks.Settings{Agent: definition.Name, User: user}
	grading := must(benchmarks.Start(ctx, s.workspace, revenueQuestion(""), settings))
	check(grading.Finish(ctx))
	return storedRun(s.T, s.workspace, grading.ID)
}

func (s store) addUser(name string) int64 {
	must(accounts.Add(s.Context(), s.workspace, name, true))
	return must(accounts.Find(s.Context(), s.workspace, name)).ID
}

func (s store) wantAgreement(run *benchmarks.Run, says string) {
	s.Helper()
	result := run.Results[0]
	said := lists.Find(result.Warnings, func(w judge.Warning) bool { return w.Code == warning.AnswersAgree }).Message
	if result.Verdict != judge.Bad || !strings.Contains(said, says) || says == "" && said != "" {
		s.Errorf("run %d is %s and says %q, want %q", run.ID, result.Verdict, said, says)
	}
}

func TestLintAndARunDoubtTheGroundTruth(t *testing.T) {
	t.Parallel()
	s := openStore(t)
	var questions []datasets.Question
	for i, sql := range []string{
		allRevenue,
		"SELECT sum(total) FROM orders JOIN items ON order_id = id WHERE status = 'shipped'",
		"SELECT max(total) FROM orders WHERE status = 'shipped'",
		"SELECT min(total) FROM orders WHERE status = 'shipped'",
		"SELECT count(*) + 1 FROM orders WHERE status = 'Open'",
	} {
		questions = append(questions, datasets.Question{
			ID: fmt.Sprint(i), Question: fmt.Sprint("Question ", i), ExpectedSQL: sql,
			ActualSQL: "SELECT 5", ActualAnswer: "It is 5.",
		})
	}
	benchmark := must(datasets.NewBenchmark("doubts", questions))
	const want = "[0 expected_lacks_condition 1 expected_fan_out 4 expected_value_absent]"

	findings := must(benchmarks.Lint(t.Context(), s.workspace, benchmark, benchmarks.Settings{})).Findings
	if got := fmt.Sprint(lists.Map(findings, func(f benchmarks.Finding) string { return f.ID + " " + f.Code })); got != want {
		t.Errorf("lint finds %s", got)
	}
	for _, patch := range []benchmarks.Patch{{Mode: benchmarks.ChatMode}, {Mode: benchmarks.AgentMode, Model: "none"}} {
		var warned []string
		run := s.finish(must(benchmarks.Start(t.Context(), s.workspace, benchmark, benchmarks.Settings{Patch: patch})))
		for _, r := range run.Results {
			warned = append(warned, lists.Map(r.Warnings, func(w judge.Warning) string { return r.ID + " " + string(w.Code) })...)
		}
		if fmt.Sprint(warned) != want {
			t.Errorf("a run in %s mode warns of %s", patch.Mode, warned)
		}
	}
}

func TestRecordedAnswersAgreeOnlyIfTheyAreOthers(t *testing.T) {
	t.Parallel()
	s := openStore(t)
	first := s.recorded(onlyShipped)
	s.wantAgreement(first, "")
	s.wantAgreement(s.recorded(onlyShipped), "")
	regrade := must(benchmarks.Regrade(t.Context(), s.workspace, first.Header, benchmarks.Patch{}, benchmarks.Starter{}))
	s.wantAgreement(s.finish(regrade), "")
	s.wantAgreement(s.recorded("SELECT max(total) FROM orders"), "")
	s.wantAgreement(s.recorded(notOpen), "1 other answer gave the same rows as this answer, and none gave the expected")

	s.recorded(allRevenue)
	s.wantAgreement(s.recorded(notOpen), "")
}

func TestAnswersOnOtherDataOrWithNoRowsDoNotAgree(t *testing.T) {
	t.Parallel()
	s := openStore(t)
	s.recorded(onlyShipped)
	s.load("items", "order_id\n3\n")
	s.wantAgreement(s.recorded(notOpen), "")
	s.recorded(allRevenue + " WHERE id = 8")
	s.wantAgreement(s.recorded(allRevenue+" WHERE id = 9"), "")
}

func TestAnswersThatBothLackADistinctDoNotAgree(t *testing.T) {
	t.Parallel()
	s := openStore(t)
	for _, answer := range []string{"SELECT status FROM orders", "SELECT o.status FROM orders o"} {
		benchmark := revenueQuestion(answer)
		benchmark.Questions[0].ExpectedSQL = "SELECT DISTINCT status FROM orders"
		s.wantAgreement(s.finish(must(benchmarks.Start(t.Context(), s.workspace, benchmark, benchmarks.Settings{}))), "")
	}
}

func TestVersionsAgreeButRepeatsDoNot(t *testing.T) {
	t.Parallel()
	s := openStore(t)
	for _, description := range []string{"first", "first", "first", "second"} {
		s.wantAgreement(s.asked(agent.Definition{Name: "bot", Description: description}, 0), "")
	}
	s.wantAgreement(s.asked(agent.Definition{Name: "bot", Description: "third"}, 0), "versions 1 and 2 of this agent")
}

func TestAnotherUsersAgentIsNoWitness(t *testing.T) {
	t.Parallel()
	s := openStore(t)
	ann, bob := s.addUser("ann"), s.addUser("bob")
	s.asked(agent.Definition{Name: "hers"}, ann)
	s.wantAgreement(s.asked(agent.Definition{Name: "his"}, bob), "")
	s.wantAgreement(s.asked(agent.Definition{Name: "his-too"}, bob), "1 other answer gave")
	s.wantAgreement(s.asked(agent.Definition{Name: "owners"}, 0), "3 other answers gave")
}

func TestAWitnessDoesNotTakeARunBeyondItsAgent(t *testing.T) {
	t.Parallel()
	s := openStore(t)
	s.recorded(allRevenue + " WHERE id IN (SELECT order_id FROM items)")
	run := s.asked(agent.Definition{Name: "bot", Tables: []agent.Table{{Name: "orders"}}}, 0)
	if s.wantAgreement(run, ""); run.BeyondAgent {
		t.Error("only admins can open the run")
	}
}
