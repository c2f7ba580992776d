package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/prose"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

// LintReport is what is wrong with a benchmark itself.
type LintReport struct {
	Questions int       `json:"questions"`
	Findings  []Finding `json:"findings" doc:"In file order"`
	Notes     []Finding `json:"notes" doc:"What is no fault, but good to know: where an order was inferred"`
}

// orderInferred is the code of a note.
const orderInferred = "order_inferred"

// Finding is a fault of a question, or a note on one. TRUST.md lists the codes.
type Finding struct {
	ID       string `json:"id" doc:"The question's; for uncovered_table, the table's name"`
	Question string `json:"question,omitempty"`
	Code     string `json:"code"`
	Message  string `json:"message"`
}

// Lint checks a benchmark, and asks no agent. Of the settings it takes the options,
// and Agent with its Stage, whose own benchmark a nil one stands for.
func Lint(
	ctx context.Context, workspace *engine.Workspace, benchmark *datasets.Benchmark, settings Settings,
) (_ *LintReport, err error) {
	settings.Mode = ChatMode
	settings.Variants = new(0) // ground truths need only agree on the data
	settings.SkipFixes = new(true)
	g := &Grading{workspace: workspace, settings: settings}
	if settings.Agent != "" {
		benchmark, err = g.forAgent(ctx, benchmark)
	} else if benchmark == nil {
		err = fault.Errorf(fault.Invalid, "give a file of questions, or an agent with a benchmark (%s)", fault.Option("agent"))
	}
	if err == nil {
		err = g.resolve(judge.Options{})
	}
	coverage := &Coverage{}
	if err == nil && g.version != nil {
		coverage, err = g.coverageOf(ctx, benchmark.Questions)
	}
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
	report := &LintReport{len(benchmark.Questions), []Finding{}, []Finding{}}
	for _, finding := range slices.Concat(found...) {
		if finding.Code == orderInferred {
			report.Notes = append(report.Notes, finding)
		} else {
			report.Findings = append(report.Findings, finding)
		}
	}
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
	all = slices.Clone(all)
	for i, q := range all {
		all[i].Catalog = cmp.Or(q.Catalog, l.Catalog)
	}
	lacking, err := judge.LackingConditions(ctx, l.workspace, all, l.Options)
	if err != nil {
		return nil, err
	}
	found := make([][]Finding, len(all))
	firstAsked := map[datasets.Identity]string{}
	firstOfGroup := map[[2]string]datasets.Question{}
	copied = slices.Sorted(slices.Values(copied))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(l.workspace.Options().Workers)
	for i, identity := range datasets.Identities(all) {
		q := all[i]
		report := func(code, format string, args ...any) {
			found[i] = append(found[i], Finding{q.ID, q.Question, code, fmt.Sprintf(format, args...)})
		}
		if first := firstAsked[identity]; first == "" && q.Conversation == "" { // conversations may well begin alike
			firstAsked[identity] = q.ID
		} else if q.Conversation == "" {
			report("duplicate_question", "It repeats question %s.", first)
		}
		if _, is := slices.BinarySearch(copied, q.ID); is {
			report("copied_in_examples",
				"The agent has this question or its query as an example, so a good answer proves little.")
		}
		if message := lacking[q.ID]; message != "" {
			report(string(warning.LacksCondition), "%s", message)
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
		if prose.Contradict(wordsPeer.ExpectedAnswer, q.ExpectedAnswer) {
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
	pair := judge.Pair{Question: q.Question, Ordered: q.Ordered, Options: l.For(q)}
	sound := true
	for i, query := range queries {
		pair.Expected, pair.Actual = query, query
		reportOne := report
		if len(queries) > 1 {
			reportOne = func(code, format string, args ...any) {
				report(code, "Right answer %d: %s", i+1, fmt.Sprintf(format, args...))
			}
		}
		isSound, err := l.checkQuery(ctx, q, pair, reportOne)
		if err != nil {
			return err
		}
		sound = sound && isSound
	}
	rival := peer.ExpectedSQL != "" && peer.ExpectedSQL != q.ExpectedSQL && peer.Circumstances() == q.Circumstances()
	if !sound || !rival {
		return nil
	}
	pair.Expected, pair.Actual = peer.ExpectedSQL, queries[0]
	pair.Question, pair.Ordered = peer.Question, peer.Ordered
	against, err := judge.Compare(ctx, l.workspace, pair)
	const disagree = "It is a phrasing of question %s, but its query would %s to that. %s"
	switch {
	case against.Verdict == judge.Bad:
		report("phrasings_disagree", disagree, peer.ID, "be a bad answer", against.Explanation)
	case against.Reason == reason.OtherForm, against.Reason == reason.CloseValues:
		report("phrasings_disagree", disagree, peer.ID, "need review as an answer", against.Explanation)
	}
	return err
}

// checkQuery grades an expected query against itself, and reports whether its rows can be relied on.
func (l linter) checkQuery(ctx context.Context, q datasets.Question, pair judge.Pair, report reporter) (sound bool, err error) {
	own := judge.Grade{Reason: reason.NoExpected}
	if pair.Expected != "" {
		if own, err = l.gradeOwn(ctx, pair); err != nil {
			return false, err
		}
	}
	withoutSQL := q
	withoutSQL.ExpectedSQL = "" // it may be only a comment
	switch {
	case own.Reason == reason.NoExpected && !withoutSQL.HasTruth():
		report("no_expected", "It has no expected SQL, expected answer or note, so it can only be left for review.")
	case own.Reason == reason.Random:
		own.Warn(warning.UnstableExpected, own.Explanation)
	case own.Reason != reason.NoExpected && own.Verdict != judge.Good:
		report("expected_error", "%s", own.Explanation)
	}
	for _, w := range own.Warnings {
		report(string(w.Code), "%s", w.Message)
	}
	if own.OrderAsked != "" {
		report(orderInferred, "Row order counts, as the question says %q. If it should not, set ordered: false.", own.OrderAsked)
	}
	return own.Verdict == judge.Good, nil
}

// gradeOwn grades an expected query against itself, and adds what the data says against it.
func (l linter) gradeOwn(ctx context.Context, pair judge.Pair) (judge.Grade, error) {
	comparer := &judge.Comparer{Workspace: l.workspace}
	defer comparer.Close()
	own, err := comparer.Compare(ctx, pair)
	if err != nil || own.Verdict != judge.Good {
		return own, err
	}
	doubts, err := comparer.DoubtsOf(ctx, pair)
	own.Warnings = append(own.Warnings, doubts...)
	return own, err
}
