package questions

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/runs"
	"github.com/assay-eval/assay/judge"
)

// Truth is a question's new ground truth.
// With neither field it is the result's own answer: its SQL in chat mode, its words in agent mode.
type Truth struct {
	SQL    string `json:"expected_sql,omitempty"`
	Answer string `json:"expected_answer,omitempty"`
	Also   bool   `json:"also,omitempty" doc:"Keep it as one more right answer, beside those that the question has"`
}

// SetTruth updates the question of a result in its agent's benchmark, or adds it there.
// The run keeps its verdicts, and notes where the question is kept, for the runs that are made from it.
func SetTruth(
	ctx context.Context, workspace *engine.Workspace, run benchmarks.Header, result *benchmarks.Result, truth Truth,
) (*Saved, error) {
	var rows *datasets.Rows
	switch {
	case truth.SQL != "" || truth.Answer != "":
	case run.Mode != benchmarks.ChatMode:
		truth.Answer = result.ActualAnswer
	case result.ActualResult != nil && (result.ActualSQL == "" || slices.ContainsFunc(result.Warnings, isOfOwnRows)):
		rows = result.ActualResult
	default:
		truth.SQL = result.ActualSQL
	}
	truth.SQL = engine.QueryIn(truth.SQL)
	switch {
	case run.Agent == "":
		return nil, fault.Errorf(fault.Conflict, "run %d graded recorded answers, so its ground truth is in your file: "+
			"correct it there, or name an agent whose benchmark is to keep it", run.ID)
	case rows != nil && rows.Truncated:
		return nil, fault.Errorf(fault.Conflict, "the answer's rows were cut short, so they cannot be a right answer")
	case truth.Also && truth.Answer != "":
		return nil, fault.Errorf(fault.Invalid, "a question has one expected answer in words: edit it to allow for this one")
	case strings.TrimSpace(truth.SQL+truth.Answer) == "" && rows == nil:
		return nil, fault.Errorf(fault.Conflict, "the result has no answer to keep: give expected_sql or expected_answer")
	case truth.SQL != "":
		if err := tryQueries(ctx, workspace, run, result, truth.SQL); err != nil {
			return nil, err
		}
	}
	usual, err := usualCatalog(ctx, workspace, run.Agent)
	if err != nil {
		return nil, err
	}
	var kept benchmarks.Kept
	saved, err := editOne(ctx, workspace, run.Agent, func(d *agent.Definition) (int, error) {
		if own := cmp.Or(d.Dialect, "duckdb"); truth.SQL != "" && !strings.EqualFold(own, run.Dialect) {
			return 0, fault.Errorf(fault.Conflict,
				"run %d is in the dialect %s and the benchmark in %s: edit the question there", run.ID, run.Dialect, own)
		}
		asked := stored(result.Question)
		if asked.Catalog == "" && !strings.EqualFold(run.Catalog, usual) {
			asked.Catalog = run.Catalog
		}
		at, err := placeFor(d, asked, run.KeptIn[result.ID], result.Message != 0)
		if err != nil {
			return 0, err
		}
		corrected := truth.applyTo(d.Benchmark[at], rows)
		corrected.Catalog = cmp.Or(asked.Catalog, corrected.Catalog)
		replace(d, at, corrected)
		kept = benchmarks.Kept{Agent: d.Name, ID: corrected.ID}
		return at, nil
	})
	if err != nil {
		return nil, err
	}
	return saved, runs.NoteKept(ctx, workspace, run.ID, result.ID, kept)
}

// usualCatalog is where an agent's questions run if they name no catalog.
func usualCatalog(ctx context.Context, workspace *engine.Workspace, name string) (string, error) {
	version, err := agent.Get(ctx, workspace, name, agent.Sandbox, 0)
	if err != nil {
		return "", err
	}
	byDefault, _, _ := workspace.DataVersion(ctx, "") // with several catalogs there may be none
	return cmp.Or(version.Catalog(), byDefault), nil
}

// placeFor returns the position of a run's question in a benchmark, to which it adds the question if need be.
func placeFor(d *agent.Definition, asked agent.Question, earlier benchmarks.Kept, byAgent bool) (int, error) {
	if d.Connection == nil && d.Catalog != "" && asked.Catalog != "" && !strings.EqualFold(d.Catalog, asked.Catalog) {
		return 0, fault.Errorf(fault.Conflict,
			"the question is about catalog %s, and agent %s reads %s: keep it with an agent that reads %[1]s",
			asked.Catalog, d.Name, d.Catalog)
	}
	if strings.EqualFold(earlier.Agent, d.Name) {
		asked.ID = earlier.ID
	}
	at, err := find(d, asked.ID)
	idIsTaken := err == nil
	if idIsTaken && wording(d.Benchmark[at]) == wording(asked) {
		return at, nil
	}
	if at := slices.IndexFunc(d.Benchmark, func(q agent.Question) bool { return isSame(q, asked) }); at >= 0 {
		return at, nil
	}
	if idIsTaken && byAgent {
		return 0, fault.Errorf(fault.Conflict,
			"question %s of the benchmark has other words than this result's: edit it there", asked.ID)
	}
	if idIsTaken { // a file numbers its questions in its own way
		asked.ID = ""
	}
	d.Benchmark = append(d.Benchmark, asked)
	return len(d.Benchmark) - 1, d.FillIDs()
}

func isOfOwnRows(warning judge.Warning) bool { return warning.Code == judge.OwnRows().Code }

func tryQueries(
	ctx context.Context, workspace *engine.Workspace, run benchmarks.Header, of *benchmarks.Result, sql string,
) error {
	query := engine.Query{Catalog: cmp.Or(of.Catalog, run.Catalog), Dialect: run.Dialect}
	query.AsOf = cmp.Or(of.AsOf, run.AsOf)
	query.IgnoreCase = run.IgnoreCase
	query.Parameters = (*engine.Parameters)(&of.Parameters)
	queries, err := workspace.RightQueries(sql, run.Dialect)
	for _, query.SQL = range queries {
		if _, err := workspace.Query(ctx, query); err != nil {
			return err
		}
	}
	return err
}

// applyTo returns a question with its new ground truth, which a person has thereby confirmed.
func (truth Truth) applyTo(q agent.Question, rows *datasets.Rows) agent.Question {
	q.Unconfirmed = false
	q.Expect = ""
	q.ExpectedAnswer = cmp.Or(truth.Answer, q.ExpectedAnswer)
	if truth.SQL == "" && rows == nil {
		return q
	}
	if q.ExpectedSQL == "" && q.ExpectedResult == nil {
		q.ExpectedResult = datasets.NumberAsRows(q.ExpectedAnswer) // it counts only while there is no other
	}
	if !truth.Also {
		q.ExpectedSQL, q.ExpectedResult = "", nil
	}
	bare := func(sql string) string { return strings.TrimRight(strings.TrimSpace(engine.QueryIn(sql)), "; \n") }
	const between = "\n;\n"
	switch {
	case rows != nil:
		q.ExpectedResult = append(slices.Clip(q.ExpectedResult), *rows)
	case q.ExpectedSQL == "":
		q.ExpectedSQL = truth.SQL
	case !slices.Contains(strings.Split(bare(q.ExpectedSQL), between), bare(truth.SQL)):
		q.ExpectedSQL = bare(q.ExpectedSQL) + between + bare(truth.SQL)
	}
	return q
}
