package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/benchmarks/internal/stats"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

// RunDiff is how a run differs from an earlier one, question by question.
type RunDiff struct {
	Before     Header      `json:"before"`
	After      Header      `json:"after"`
	Fixed      []string    `json:"fixed" doc:"Ids of questions that went from bad to good, or with repeats are good more often"`
	Broken     []string    `json:"broken"`
	Undecided  []string    `json:"undecided" doc:"Those that need review or are not graded, in either run"`
	Unchanged  int         `json:"unchanged"`
	OnlyBefore int         `json:"only_before" doc:"Questions that only the earlier run has"`
	OnlyAfter  int         `json:"only_after"`
	PValue     float64     `json:"p_value" doc:"McNemar's exact test, two-sided, with the phrasings of a question as one"`
	Conclusion string      `json:"conclusion"`
	Changes    []RunChange `json:"changes" doc:"What else differs between the runs"`
	Questions  []Shift     `json:"questions" doc:"Each that is fixed, broken or undecided, in the later run's order"`

	SharedBefore Summary `json:"shared_before" doc:"The earlier run's verdicts on the questions that both have"`
	SharedAfter  Summary `json:"shared_after"`

	BeforeFile string      `json:"before_file,omitempty" doc:"The file that the earlier run was read from"`
	Timing     *TimingDiff `json:"timing,omitempty" doc:"Present if both runs asked an agent"`

	pairs [][2]*Side // each shared question, before and after
}

// Shift is one question in two runs.
type Shift struct {
	ID       string `json:"id" doc:"In the later run"`
	Question string `json:"question"`
	Outcome  string `json:"outcome" enum:"fixed,broken,undecided"`
	Before   Side   `json:"before"`
	After    Side   `json:"after"`
}

// Side is a question's result in one run: with repeats, the first that is not good.
type Side struct {
	Number      int           `json:"number"`
	Verdict     judge.Verdict `json:"verdict,omitempty" enum:"good,bad,needs_review" doc:"Absent until it is graded"`
	Explanation string        `json:"explanation,omitempty"`
	Fix         string        `json:"fix,omitempty" doc:"The summary of its fix. A run that is read from a file has none"`
	Note        string        `json:"note,omitempty" doc:"Present if the verdict is not the one that the grader gave then"`

	question datasets.Question
	summary  Summary
}

// sideOf puts the repeats of a question together.
func sideOf(question datasets.Question, results []judged) *Side {
	side := &Side{question: question, Verdict: judge.Good}
	for _, r := range results {
		side.summary.add(r.Verdict, 1)
		if side.Verdict == judge.Good {
			side.Number, side.Verdict, side.Explanation, side.Fix = r.Position+1, r.Verdict, r.Grade.Explanation, r.Fix
			if side.Note = ""; r.isOverruled() {
				const overruled = "It was graded %s. A review or a later ground truth makes it %s."
				side.Note = strings.ReplaceAll(fmt.Sprintf(overruled, r.Grade.Verdict, r.Verdict), "_", " ")
			}
		}
	}
	return side
}

// Diff compares two runs on the questions that they share.
func Diff(ctx context.Context, workspace *engine.Workspace, before, after int64) (*RunDiff, error) {
	baseline, err := GetBaseline(ctx, workspace, before)
	if err != nil {
		return nil, err
	}
	return baseline.Diff(ctx, workspace, after)
}

// Diff compares a stored run with the baseline, on the questions that they share.
func (b *Baseline) Diff(ctx context.Context, workspace *engine.Workspace, id int64) (*RunDiff, error) {
	run, err := GetBaseline(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	return b.diffWith(ctx, workspace, run)
}

// diffWith is Diff for a run that has been read.
func (b *Baseline) diffWith(ctx context.Context, workspace *engine.Workspace, run *Baseline) (_ *RunDiff, err error) {
	d := &RunDiff{
		Before: b.Header, After: run.Header, BeforeFile: b.file,
		Fixed: []string{}, Broken: []string{}, Undecided: []string{}, Questions: []Shift{},
	}
	if b.timing != nil && run.timing != nil {
		d.Timing = &TimingDiff{Before: *b.timing, After: *run.timing}
	}
	partners := pairUp(b.askings, run.askings)
	gains := map[cluster]int{}
	var edited edits
	for _, now := range run.askings {
		was := partners[now]
		if was == nil {
			continue
		}
		results, byReview, byEdit := was.aligned(now)
		pair := [2]*Side{sideOf(was.question, results), sideOf(now.question, now.results)}
		gains[clusterOf(now.question)] += d.add(pair[0], pair[1])
		edited.add(was, now, byReview, byEdit)
		d.pairs = append(d.pairs, pair)
	}
	d.OnlyBefore, d.OnlyAfter = len(b.askings)-len(partners), len(run.askings)-len(partners)
	if len(gains) == 0 {
		both := fmt.Sprintf("runs %d and %d", b.ID, run.ID)
		if b.file != "" {
			both = fmt.Sprintf("%s and run %d", b.file, run.ID)
		}
		return nil, fault.Errorf(fault.Conflict,
			"%s have no question in common: a question is the same if it has the same words, or the same expected query", both)
	}
	d.conclude(gains)
	d.Changes, err = d.changes(ctx, workspace, edited)
	return d, err
}

// BeforeName is what people call the earlier run. The number in a file means nothing in this workspace.
func (d *RunDiff) BeforeName() string { return cmp.Or(d.BeforeFile, fmt.Sprint("run ", d.Before.ID)) }

// add returns 1 for a question that is fixed, and -1 for one that is broken.
func (d *RunDiff) add(was, now *Side) (gain int) {
	shift := Shift{ID: now.question.ID, Question: now.question.Question, Before: *was, After: *now}
	d.SharedBefore.include(was.summary)
	d.SharedAfter.include(now.summary)
	decided := was.summary.Accuracy != nil && now.summary.Accuracy != nil
	if decided {
		gain = cmp.Compare(*now.summary.Accuracy, *was.summary.Accuracy)
	}
	switch {
	case !decided:
		shift.Outcome = "undecided"
		d.Undecided = append(d.Undecided, shift.ID)
	case gain > 0:
		shift.Outcome = "fixed"
		d.Fixed = append(d.Fixed, shift.ID)
	case gain < 0:
		shift.Outcome = "broken"
		d.Broken = append(d.Broken, shift.ID)
	default:
		d.Unchanged++
		return 0
	}
	d.Questions = append(d.Questions, shift)
	return gain
}

func (d *RunDiff) conclude(gains map[cluster]int) {
	all := slices.Collect(maps.Values(gains))
	up := lists.Count(all, func(gain int) bool { return gain > 0 })
	down := lists.Count(all, func(gain int) bool { return gain < 0 })
	d.PValue = stats.McNemar(up, down)
	odds := fmt.Sprintf("%.2g%% of the time (p = %.2g)", 100*d.PValue, d.PValue)
	if d.PValue < 0.001 {
		odds = "less than once in 1,000 times (p < 0.001)"
	} else if d.PValue > 0.99 {
		odds = "every time (p = 1)"
	}
	split := fmt.Sprintf("chance alone would give a split as uneven as %d fixed to %d broken %s.", up, down, odds)
	switch {
	case len(d.Fixed)+len(d.Broken) == 0:
		d.Conclusion = "No question went from bad to good, or from good to bad."
	case d.PValue >= 0.05:
		d.Conclusion = "The difference may well be noise: " + split
	case up > down:
		d.Conclusion = fmt.Sprintf("Run %d is very likely better: %s", d.After.ID, split)
	default:
		d.Conclusion = fmt.Sprintf("Run %d is very likely worse: %s", d.After.ID, split)
	}
	if up+down < len(d.Fixed)+len(d.Broken) {
		d.Conclusion += " The phrasings of a question count as one, and so do the turns of a conversation."
	}
}

// Regressions returns the questions that are broken, and those that were good and now have no verdict to rely on.
func (d *RunDiff) Regressions() []Shift {
	return lists.Filter(d.Questions, func(s Shift) bool {
		return s.Outcome == "broken" || s.Outcome == "undecided" && s.Before.Verdict == judge.Good
	})
}
