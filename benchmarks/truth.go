package benchmarks

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
)

// There is one rule for the ground truth of a new run: a question that an agent's benchmark
// holds is graded as the benchmark has it now. Any other question stays as its file had it.

// heldBy returns the ids of those questions that are a version's own. A file's may have only the id, or the words, of one.
func heldBy(version *agent.Version, questions []datasets.Question) map[string]bool {
	own := version.Definition.Benchmark
	ownIdentities, places := datasets.Identities(own), datasets.Places(own)
	held := map[string]bool{}
	for i, identity := range datasets.Identities(questions) {
		q := questions[i]
		if at, found := places[q.ID]; found && ownIdentities[at] == identity && datasets.SameTruth(own[at], q) {
			held[q.ID] = true
		}
	}
	return held
}

// Past is the questions of an earlier run.
type Past struct {
	Questions []datasets.Question // each once, however often it was asked
	Homes     map[string]Kept     // by id, where an agent's benchmark has or had it

	entries []Entry
	isOwn   bool // all were of its agent's benchmark
	isWhole bool // and that had no others
}

// PastOf reads a run's questions.
func PastOf(ctx context.Context, workspace *engine.Workspace, run Header) (*Past, error) {
	entries, err := Entries(ctx, workspace, run.ID)
	if err != nil {
		return nil, err
	}
	p := &Past{entries: entries, Homes: map[string]Kept{}}
	for repeats := range slices.Chunk(entries, run.repeats()) {
		p.Questions = append(p.Questions, repeats[0].Question)
	}
	if run.Agent != "" {
		// An earlier release took the questions from the version that it asked.
		then, err := agent.Get(ctx, workspace, run.Agent, agent.Sandbox, cmp.Or(run.BenchmarkVersion, run.AgentVersion))
		if err != nil {
			return nil, err
		}
		for id := range heldBy(then, p.Questions) {
			p.Homes[id] = Kept{run.Agent, id, then.Number}
		}
		p.isOwn = len(p.Homes) == len(p.Questions)
		p.isWhole = p.isOwn && len(p.Questions) == len(then.Definition.Benchmark)
	}
	maps.Copy(p.Homes, run.KeptIn)
	return p, nil
}

// present is an earlier run's questions under the rule.
type present struct {
	entries []Entry             // with their answers and verdicts; without those that were deleted, unless all were
	whole   []datasets.Question // the agent's benchmark, if the run had all of it and nothing else
	version int                 // of the run's agent, if some of the questions are as it has them
	keptIn  map[string]Kept
	notes   Notes
	isPart  bool // only some of them are wanted
}

func presentOf(ctx context.Context, workspace *engine.Workspace, run Header) (*present, error) {
	past, err := PastOf(ctx, workspace, run)
	if err != nil {
		return nil, err
	}
	p := &present{keptIn: maps.Clone(run.KeptIn)}
	benchmarks := map[string]map[string]datasets.Question{} // by agent and id
	for _, name := range run.Agents() {
		latest, err := agent.Get(ctx, workspace, name, agent.Sandbox, 0)
		if fault.CodeOf(err) == fault.NotFound {
			continue // it was deleted, so the run's own ground truth holds
		} else if err != nil {
			return nil, err
		}
		benchmarks[name] = map[string]datasets.Question{}
		for _, q := range latest.Definition.Benchmark {
			benchmarks[name][q.ID] = q
		}
		for id, home := range p.keptIn {
			if home.Agent == name {
				p.keptIn[id] = Kept{name, home.ID, latest.Number}
			}
		}
		if name == run.Agent && len(past.Homes) > 0 {
			p.version = latest.Number
		}
		if name == run.Agent && past.isWhole {
			p.whole = latest.Definition.Benchmark
		}
	}
	for _, e := range past.entries {
		home := past.Homes[e.Question.ID]
		if benchmark := benchmarks[home.Agent]; benchmark != nil {
			now, exists := benchmark[home.ID]
			if !exists {
				continue
			}
			e.Question = past.inPlaceOf(e.Question, now, home.Agent == run.Agent)
		}
		e.Position = len(p.entries)
		p.entries = append(p.entries, e)
	}
	if deleted := (len(past.entries) - len(p.entries)) / run.repeats(); len(p.entries) == 0 {
		p.entries = past.entries // as when an agent is imported again without its benchmark
		p.notes.add(OfBenchmark, "The benchmark no longer has any question of run %d.", run.ID)
	} else if deleted > 0 {
		p.notes.add(OfBenchmark, "The benchmark no longer has %s of run %d.", questions(deleted), run.ID)
	}
	return p, nil
}

// inPlaceOf returns a benchmark's question with the id and the answer of one that was asked.
func (p *Past) inPlaceOf(asked, now datasets.Question, isOfRunsAgent bool) datasets.Question {
	now = now.With(asked, datasets.FieldsIn(datasets.Answer))
	now.ID = asked.ID
	if !p.isOwn { // the benchmark's names would mean something else among the file's
		now.Group, now.Conversation = asked.Group, asked.Conversation
	}
	if !isOfRunsAgent { // there, no catalog means that agent's
		now.Catalog = cmp.Or(now.Catalog, asked.Catalog)
	}
	return now
}

// Agents returns those whose benchmarks a new run of these questions would read.
func (h Header) Agents() (names []string) {
	if h.Agent != "" {
		names = append(names, h.Agent)
	}
	for _, place := range h.KeptIn {
		names = append(names, place.Agent)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// NoteKept records with a run where the ground truth of one of its questions is kept now.
func NoteKept(ctx context.Context, workspace *engine.Workspace, id int64, question string, home Kept) error {
	const statement = `UPDATE runs SET produced_by = json_patch(produced_by, json_object('kept_in', json_object(?, json(?))))
		WHERE id = ?`
	return state.Exec(ctx, workspace, statement, question, state.JSON(home), id)
}
