package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/runs"
)

// There is one rule for the ground truth of a new run: a question that an agent's benchmark
// holds is graded as the benchmark has it now. Any other question stays as its file had it.

// shelf is one version of an agent's benchmark.
type shelf struct {
	version   int
	questions []datasets.Question
	byID      map[string]datasets.Question
}

// readShelf reads the latest version for the number 0.
func readShelf(ctx context.Context, workspace *engine.Workspace, name string, number int) (*shelf, error) {
	version, err := agent.Get(ctx, workspace, name, agent.Sandbox, number)
	if err != nil {
		return nil, err
	}
	s := &shelf{version: version.Number, byID: map[string]datasets.Question{}}
	if len(version.Definition.Benchmark) == 0 {
		return s, nil
	}
	benchmark, err := version.Definition.Questions()
	if err != nil {
		return nil, err
	}
	s.questions = benchmark.Questions
	for _, q := range s.questions {
		s.byID[q.ID] = q
	}
	return s, nil
}

// holds tells the benchmark's own question from a file's that only has the same id.
func (s *shelf) holds(q datasets.Question) bool {
	own, found := s.byID[q.ID]
	return found && own.Question == q.Question && own.ExpectedSQL == q.ExpectedSQL && own.ExpectedAnswer == q.ExpectedAnswer
}

// present is an earlier run's questions under the rule.
type present struct {
	asked   []runs.Question // with their answers and verdicts; without those that were deleted, unless all were
	own     *shelf          // the benchmark of the run's agent, now
	isWhole bool            // the run had all of that benchmark, and nothing else
	notes   []string
}

func presentOf(ctx context.Context, workspace *engine.Workspace, run Header) (*present, error) {
	asked, err := runs.Questions(ctx, workspace, run.ID)
	if err != nil {
		return nil, err
	}
	shelves, err := shelvesOf(ctx, workspace, run)
	if err != nil {
		return nil, err
	}
	p := &present{own: cmp.Or(shelves[run.Agent], &shelf{})}
	then := &shelf{}
	if run.Agent != "" {
		// An earlier release took the questions from the version that it asked.
		if then, err = readShelf(ctx, workspace, run.Agent, cmp.Or(run.BenchmarkVersion, run.AgentVersion)); err != nil {
			return nil, err
		}
	}
	isForeign := func(q runs.Question) bool { return !then.holds(q.Question) }
	p.isWhole = len(asked) == len(then.questions)*run.repeats() && !slices.ContainsFunc(asked, isForeign)
	for _, q := range asked {
		place, kept := run.KeptIn[q.Question.ID]
		if !kept && then.holds(q.Question) {
			place = Kept{run.Agent, q.Question.ID}
		}
		if home := shelves[place.Agent]; home != nil {
			now, exists := home.byID[place.ID]
			if !exists {
				continue
			}
			if place.Agent != run.Agent { // there, no catalog means that agent's
				now.Catalog = cmp.Or(now.Catalog, q.Question.Catalog)
			}
			q.Question = withAnswerOf(q.Question, now)
		}
		q.Position = len(p.asked)
		p.asked = append(p.asked, q)
	}
	if deleted := (len(asked) - len(p.asked)) / run.repeats(); deleted > 0 {
		p.notes = []string{fmt.Sprintf("The benchmark no longer has %s of run %d.", questions(deleted), run.ID)}
	}
	if len(p.asked) == 0 { // as when an agent is imported again without its benchmark
		p.asked = asked
		p.notes = []string{fmt.Sprintf("The benchmark no longer has any question of run %d.", run.ID)}
	}
	return p, nil
}

// shelvesOf returns, by agent, the present benchmarks that hold questions of a run. An agent that is deleted has none.
func shelvesOf(ctx context.Context, workspace *engine.Workspace, run Header) (map[string]*shelf, error) {
	shelves := map[string]*shelf{}
	for _, name := range run.Keepers() {
		found, err := readShelf(ctx, workspace, name, 0)
		if err != nil && fault.CodeOf(err) != fault.NotFound {
			return nil, err
		}
		shelves[name] = found
	}
	return shelves, nil
}

// Keepers returns the agents whose benchmarks a new run of these questions would read.
func (h Header) Keepers() (names []string) {
	if h.Agent != "" {
		names = append(names, h.Agent)
	}
	for _, place := range h.KeptIn {
		names = append(names, place.Agent)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// withAnswerOf returns a benchmark's question in the place of one that was asked.
func withAnswerOf(asked, now datasets.Question) datasets.Question {
	now.ID = asked.ID
	now.Label = asked.Label
	now.ActualSQL = asked.ActualSQL
	now.ActualAnswer = asked.ActualAnswer
	now.ActualResult = asked.ActualResult
	return now
}
