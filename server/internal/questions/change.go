// Package questions edits an agent's own benchmark. Each edit is a new version of its sandbox.
//
// Every edit goes through change, which refuses to undo what its editor has not seen, and lists what it does.
package questions

import (
	"cmp"
	"context"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
)

// Guard keeps a change from being made unseen.
type Guard struct {
	BaseVersion int  `query:"base_version" minimum:"0" doc:"The version that you saw. A change to what differs since fails"`
	Preview     bool `query:"preview" doc:"Only say what would change. The reply's version is the base_version to send next"`
}

// editor holds a benchmark while it is changed.
type editor struct {
	agent.Definition                     // the latest, with a Benchmark to change in place
	seen             []datasets.Question // the benchmark in the version that the change was made on
	outcome          Outcome

	about    int               // the position of the question that the change is about, or -1
	formerID map[string]string // of the questions that get another id; "" for a new one that takes an old one's
	ids      map[string]bool
	asked    map[datasets.Identity]string // the id of each question that is no turn
}

// change stores what edit does to an agent's latest benchmark.
func change(
	ctx context.Context, workspace *engine.Workspace, name string, guard Guard, edit func(*editor) error,
) (outcome *Outcome, err error) {
	err = state.Atomically(ctx, workspace, func(ctx context.Context) error {
		latest, err := agent.Get(ctx, workspace, name, agent.Sandbox, 0)
		base := latest
		if err == nil && guard.BaseVersion != 0 && guard.BaseVersion != latest.Number {
			base, err = agent.Get(ctx, workspace, name, agent.Sandbox, guard.BaseVersion)
		}
		if err != nil {
			return err
		}
		e := newEditor(latest.Definition, base.Definition.Benchmark)
		if err := edit(e); err != nil {
			return err
		}
		if err := e.finish(latest.Definition.Benchmark, workspace.Options().MaxQuestions); err != nil {
			return err
		}
		if !guard.Preview {
			latest, err = agent.Update(ctx, workspace, name, func(d *agent.Definition) error {
				d.Benchmark = e.Benchmark
				return nil
			})
		}
		if err == nil {
			outcome, e.outcome.Version = &e.outcome, latest.Number
		}
		return err
	})
	return outcome, err
}

func newEditor(latest agent.Definition, seen []datasets.Question) *editor {
	e := &editor{Definition: latest, seen: seen, about: -1, ids: map[string]bool{}, asked: map[datasets.Identity]string{}}
	e.Benchmark = slices.Clone(e.Benchmark)
	for at, identity := range datasets.Identities(e.Benchmark) {
		q := e.Benchmark[at]
		e.ids[q.ID] = true
		if q.Conversation == "" {
			e.asked[identity] = q.ID
		}
	}
	return e
}

// check gives new questions their ids, and spells all as they will be stored.
func (e *editor) check() error {
	if len(e.Benchmark) == 0 {
		return nil
	}
	for i, q := range e.Benchmark {
		e.Benchmark[i].ExpectedSQL = engine.QueryIn(q.ExpectedSQL)
		e.Benchmark[i].ClearAnswer()
	}
	benchmark, err := datasets.NewBenchmark(e.Name, e.Benchmark)
	if err != nil {
		return fault.Errorf(fault.Invalid, "%w", err)
	}
	e.Benchmark = benchmark.Questions
	return nil
}

// finish lists how the benchmark differs from what it was, and refuses a difference that its editor cannot have meant.
func (e *editor) finish(before []datasets.Question, limit int) error {
	if len(e.Benchmark) > limit {
		return fault.Errorf(fault.Limit,
			"more than the limit of %d questions: delete some or raise %s", limit, fault.Option("max-questions"))
	}
	if err := e.check(); err != nil {
		return err
	}
	places, stays := datasets.Places(before), map[int]bool{}
	sight := sightOf(e.seen, before)
	var collision error
	for i, identity := range datasets.Identities(e.Benchmark) {
		now := e.Benchmark[i]
		id, isRenamed := e.formerID[now.ID]
		if !isRenamed {
			id = now.ID
		}
		at, existed := places[id]
		if !existed {
			e.outcome.note(added, now, nil)
			collision = cmp.Or(collision, sight.checkAddition(now, identity))
			continue
		}
		stays[at] = true
		if fields := datasets.Differences(before[at], now, datasets.Fields); fields != nil {
			e.outcome.note(changed, before[at], changesOf(before[at], now, fields))
			collision = cmp.Or(collision, sight.checkChange(before[at], fields))
		}
	}
	for at, was := range before {
		if !stays[at] {
			e.outcome.note(deleted, was, nil)
			collision = cmp.Or(collision, sight.checkChange(was, datasets.Fields))
		}
	}
	e.outcome.Total = len(e.Benchmark)
	if e.about >= 0 {
		e.outcome.Questions = withPhrasings(e.Benchmark, e.about)
	}
	return collision
}
