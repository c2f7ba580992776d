package benchmarks

import (
	"cmp"
	"context"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

// Ungraded, among the verdicts to run again, picks the questions that a stopped run did not reach.
const Ungraded judge.Verdict = "ungraded"

// Rerun stores a new run of the questions that Again gives, or of those among them that have the ids.
// Of changes it takes the Stage and AsOf that are set, the User, and the Model if the run had none. The caller must call Finish.
func Rerun(
	ctx context.Context, workspace *engine.Workspace, id int64, ids []string, verdicts []judge.Verdict, changes Settings,
) (*Grading, error) {
	earlier, benchmark, err := again(ctx, workspace, id, verdicts)
	if err != nil {
		return nil, err
	}
	if len(ids) > 0 {
		if benchmark, err = Subset(benchmark, ids); err != nil {
			return nil, err
		}
	}
	settings := earlier.Settings
	settings.Stage = cmp.Or(changes.Stage, earlier.Stage)
	settings.AsOf = cmp.Or(changes.AsOf, earlier.GivenAsOf())
	settings.Model = cmp.Or(earlier.Model, changes.Model)
	settings.User = changes.User
	return start(ctx, workspace, benchmark, settings, earlier.KeptIn)
}

// Again returns the questions of an earlier run, for a new one: with verdicts, only those that had one of them,
// and the rest of their conversations. Those that an agent's benchmark holds come as it has them now,
// and a run of a whole benchmark gives the whole of it.
func Again(ctx context.Context, workspace *engine.Workspace, id int64, verdicts []judge.Verdict) ([]datasets.Question, error) {
	_, benchmark, err := again(ctx, workspace, id, verdicts)
	if err != nil {
		return nil, err
	}
	return benchmark.Questions, nil
}

func again(
	ctx context.Context, workspace *engine.Workspace, id int64, verdicts []judge.Verdict,
) (Header, *datasets.Benchmark, error) {
	earlier, err := GetHeader(ctx, workspace, id)
	if err != nil {
		return earlier, nil, err
	}
	now, err := presentOf(ctx, workspace, earlier)
	if err != nil {
		return earlier, nil, err
	}
	picked := now.pick(verdicts)
	if len(picked) == 0 {
		return earlier, nil, fault.Errorf(fault.Invalid, "no result of run %d has one of the chosen verdicts", id)
	}
	if earlier.Agent != "" {
		for i := range picked {
			picked[i].ClearAnswer()
		}
	}
	benchmark, err := datasets.NewBenchmark(earlier.Name, picked)
	if err != nil {
		return earlier, nil, fault.Errorf(fault.Invalid, "%w", err)
	}
	benchmark.Notes = now.notes
	return earlier, benchmark, nil
}

// pick returns each question once, however often it was asked.
func (p *present) pick(verdicts []judge.Verdict) []datasets.Question {
	if p.isWhole && len(verdicts) == 0 && len(p.own.questions) > 0 {
		return p.own.questions
	}
	var all []datasets.Question
	wanted := map[string]bool{}
	for _, q := range p.asked {
		if isRepeat := len(all) > 0 && all[len(all)-1].ID == q.Question.ID; !isRepeat {
			all = append(all, q.Question)
		}
		if len(verdicts) == 0 || slices.Contains(verdicts, cmp.Or(judge.Verdict(q.Verdict), Ungraded)) {
			wanted[q.Question.ID] = true
		}
	}
	return withWholeConversations(all, wanted)
}
