package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/assay-eval/assay/benchmarks/internal/words"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

// LintReport is what is wrong with a benchmark itself.
type LintReport struct {
	Questions int       `json:"questions"`
	Findings  []Finding `json:"findings" doc:"In file order"`
}

// Finding is a fault of a question. TRUST.md lists the codes.
type Finding struct {
	ID       string `json:"id" doc:"The question's; for uncovered_table, the table's name"`
	Question string `json:"question,omitempty"`
	Code     string `json:"code"`
	Message  string `json:"message"`
}

// Lint checks a benchmark, and asks no agent. Of the settings it takes Catalog, Dialect, AsOf and IgnoreCase,
// and Agent with its Stage, whose own benchmark a nil one stands for.
func Lint(
	ctx context.Context, workspace *engine.Workspace, benchmark *datasets.Benchmark, settings Settings,
) (_ *LintReport, err error) {
	g := &Grading{workspace: workspace, settings: settings}
	coverage := &Coverage{}
	if settings.Agent != "" {
		if benchmark, err = g.forAgent(ctx, benchmark); err != nil {
			return nil, err
		}
		if coverage, err = g.coverageOf(ctx, benchmark.Questions); err != nil {
			return nil, err
		}
	}
	if benchmark == nil {
		return nil, fault.Errorf(fault.Invalid, "give a file of questions, or an agent that has a benchmark (--agent)")
	}
	err = cmp.Or(engine.CheckDialect(g.settings.Dialect), g.settings.fixClock(workspace))
	if err != nil {
		return nil, err
	}
	if ctx, err = g.withinAgent(ctx, []string{g.settings.Catalog}); err != nil {
		return nil, err
	}
	found, err := linter{workspace, g.settings}.each(ctx, benchmark.Questions, coverage.CopiedQuestions)
	if err != nil {
		return nil, err
	}
	report := &LintReport{len(benchmark.Questions), append([]Finding{}, slices.Concat(found...)...)}
	for _, table := range coverage.UncoveredTables {
		message := fmt.Sprintf("No expected query reads the agent's table %s.", table)
		report.Findings = append(report.Findings, Finding{ID: table, Code: "uncovered_table", Message: message})
	}
	return report, nil
}

type linter struct {
	workspace *engine.Workspace
	Settings
}

func (l linter) each(ctx context.Context, all []datasets.Question, copied []string) ([][]Finding, error) {
	found := make([][]Finding, len(all))
	firstWorded := map[[2]string]string{}
	firstOfGroup := map[[2]string]datasets.Question{}
	copied = slices.Sorted(slices.Values(copied))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(l.workspace.Options().Workers)
	for i, q := range all {
		report := func(code, format string, args ...any) {
			found[i] = append(found[i], Finding{q.ID, q.Question, code, fmt.Sprintf(format, args...)})
		}
		q.Catalog = cmp.Or(q.Catalog, l.Catalog)
		if key := [2]string{circumstances(q), words.Plain(q.Question)}; firstWorded[key] != "" {
			report("duplicate_question", "It repeats question %s.", firstWorded[key])
		} else {
			firstWorded[key] = q.ID
		}
		if _, is := slices.BinarySearch(copied, q.ID); is {
			report("copied_in_examples",
				"The agent has this question or its query as an example, so a good answer proves little.")
		}
		// SQL is set against SQL, and words against words.
		sqlKey, wordsKey := [2]string{q.Group, "sql"}, [2]string{q.Group, "words"}
		sqlPeer, wordsPeer := firstOfGroup[sqlKey], firstOfGroup[wordsKey]
		if q.Group != "" && sqlPeer.ExpectedSQL == "" {
			firstOfGroup[sqlKey] = q
		}
		if q.Group != "" && wordsPeer.ExpectedAnswer == "" {
			firstOfGroup[wordsKey] = q
		}
		if judge.Contradict(wordsPeer.ExpectedAnswer, q.ExpectedAnswer) {
			report("phrasings_disagree", "It is a phrasing of question %s, but expects %.80q instead of %.80q.",
				wordsPeer.ID, q.ExpectedAnswer, wordsPeer.ExpectedAnswer)
		}
		group.Go(func() error { return l.checkTruth(ctx, q, sqlPeer, report) })
	}
	return found, group.Wait()
}

// reporter notes a finding on one question.
type reporter func(code, format string, args ...any)

// checkTruth checks each right answer by itself, and then sets the first against those of the first phrasing.
func (l linter) checkTruth(ctx context.Context, q, peer datasets.Question, report reporter) error {
	if q.Unconfirmed {
		report("unconfirmed", "Nobody has confirmed its ground truth, so its answers are left for review.")
	}
	if slices.ContainsFunc(q.ExpectedResult, func(rows datasets.Rows) bool { return rows.Truncated }) {
		report("cut_short", "Its expected rows were cut short, so no answer can be compared with them.")
	}
	queries, err := l.workspace.RightQueries(q.ExpectedSQL, l.Dialect)
	if err != nil {
		queries = []string{q.ExpectedSQL} // and grading it says what is wrong
	}
	pair := judge.Pair{Catalog: q.Catalog, Dialect: l.Dialect, Digits: q.Digits, QuerySettings: l.querySettings(q)}
	sound := true
	for i, query := range queries {
		pair.Expected, pair.Actual = query, query
		reportOne := report
		if len(queries) > 1 {
			reportOne = func(code, format string, args ...any) {
				report(code, "Right answer %d: %s", i+1, fmt.Sprintf(format, args...))
			}
		}
		runs, err := l.checkQuery(ctx, q, pair, reportOne)
		if err != nil {
			return err
		}
		sound = sound && runs
	}
	rival := peer.ExpectedSQL != "" && peer.ExpectedSQL != q.ExpectedSQL && circumstances(peer) == circumstances(q)
	if !sound || !rival {
		return nil
	}
	pair.Expected, pair.Actual = peer.ExpectedSQL, queries[0]
	against, err := judge.Compare(ctx, l.workspace, pair)
	if against.Verdict == judge.Bad {
		report("phrasings_disagree", "It is a phrasing of question %s, but its query would be a bad answer to that. %s",
			peer.ID, against.Explanation)
	}
	return err
}

// checkQuery grades an expected query against itself, and reports whether it runs.
func (l linter) checkQuery(ctx context.Context, q datasets.Question, pair judge.Pair, report reporter) (runs bool, err error) {
	own := judge.Grade{Reason: "no_expected"}
	if pair.Expected != "" {
		if own, err = judge.Compare(ctx, l.workspace, pair); err != nil {
			return false, err
		}
	}
	switch {
	case own.Reason == "no_expected" && strings.TrimSpace(q.ExpectedAnswer+q.Note+q.Expect) == "" && q.ExpectedResult == nil:
		report("no_expected", "It has no expected SQL, expected answer or note, so it can only be left for review.")
	case own.Reason != "no_expected" && own.Verdict != judge.Good:
		report("expected_error", "%s", own.Explanation)
	}
	for _, warning := range own.Warnings {
		report(warning.Code, "%s", warning.Message)
	}
	return own.Verdict == judge.Good, nil
}
