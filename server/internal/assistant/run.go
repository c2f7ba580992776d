package assistant

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/proposals"
)

const mostCauses = 5

// Run proposes a lesson for each of a run's largest causes, and then turns to the bad answers that have no fix.
func (a Assistant) Run(ctx context.Context, id int64) (*Advice, error) {
	run, err := benchmarks.Get(ctx, a.Workspace, id, benchmarks.Page{Limit: 1})
	if err != nil {
		return nil, err
	}
	if run.Status == benchmarks.Running {
		if err := run.FindCauses(ctx, a.Workspace); err != nil {
			return nil, err
		}
	}
	j, err := a.newJob(ctx, run.Agent)
	if err != nil {
		return nil, err
	}
	s, err := j.studyOf(ctx, run)
	if err != nil {
		return nil, err
	}
	for _, cause := range run.Causes[:min(len(run.Causes), mostCauses)] {
		if err := s.addCause(ctx, cause); err != nil {
			return nil, err
		}
	}
	if err := s.addUnfixed(ctx); err != nil {
		return nil, err
	}
	for _, d := range s.drafts {
		if err := j.propose(ctx, d.Lesson, d); err != nil {
			return nil, err
		}
	}
	s.conclude()
	return &j.Advice, nil
}

// study is the work on a run.
type study struct {
	*job
	run     *benchmarks.Run
	entries []benchmarks.Entry
	truths  []truth
	drafts  []proposals.New
}

func (j *job) studyOf(ctx context.Context, run *benchmarks.Run) (*study, error) {
	entries, err := benchmarks.Entries(ctx, j.Workspace, run.ID)
	return &study{job: j, run: run, entries: entries, truths: truthsOf(entries)}, err
}

func (s *study) addCause(ctx context.Context, cause benchmarks.Cause) error {
	citations := s.citations(cause.Results)
	insight := Insight{Kind: "cause", Title: cause.Summary, Count: len(cause.Results), Citations: firstFew(citations)}
	found, err := s.lessonFor(ctx, cause)
	if err != nil {
		return err
	}
	reason := fmt.Sprintf("%s. %s", phrase.Excerpt(cause.Summary, 300), found.why)
	s.teach(&insight, proposals.New{Lesson: found.Lesson, Reason: reason, Citations: citations})
	s.Insights = append(s.Insights, insight)
	return nil
}

// teach drafts a proposal if the run has an agent, and gives the text to paste if assay cannot change that agent.
// Causes that lead to the same lesson share its proposal.
func (s *study) teach(insight *Insight, draft proposals.New) {
	if draft.Lesson == (proposals.Lesson{}) {
		return
	}
	if s.version == nil || s.version.Definition.Connection != nil {
		insight.Paste = strings.TrimSpace(insight.Paste + "\n" + draft.Lesson.Text())
	}
	if s.version == nil {
		return
	}
	at := slices.IndexFunc(s.drafts, func(d proposals.New) bool { return reflect.DeepEqual(d.Lesson, draft.Lesson) })
	if at < 0 {
		s.drafts = append(s.drafts, draft)
		return
	}
	s.drafts[at].Citations = onceEach(slices.Concat(s.drafts[at].Citations, draft.Citations))
}

func (s *study) citations(numbers []int) (all []proposals.Citation) {
	for _, number := range numbers {
		question := asCited(s.entries[number-1].Question.Question)
		all = append(all, proposals.Citation{Run: s.run.ID, Number: number, Question: question})
	}
	return onceEach(all)
}

// onceEach leaves out the repeats of a question.
func onceEach(citations []proposals.Citation) []proposals.Citation {
	seen := map[string]bool{}
	return slices.DeleteFunc(citations, func(c proposals.Citation) bool {
		isRepeat := seen[c.Question]
		seen[c.Question] = true
		return isRepeat
	})
}

func firstFew(citations []proposals.Citation) []proposals.Citation {
	return citations[:min(len(citations), mostCited)]
}

func (s *study) conclude() {
	run := s.run
	s.Summary = fmt.Sprintf("Run %d has %s", run.ID, phrase.Count(run.Summary.Bad, "bad answer"))
	if len(run.Causes) > 0 {
		fixed := humanize.Comma(int64(run.Summary.Bad - run.WithoutFix))
		s.Summary += fmt.Sprintf(": %s with a fix, from %s", fixed, phrase.Count(len(run.Causes), "cause"))
	}
	s.Summary += "."
	if len(run.Causes) > mostCauses {
		s.note("These are the %d largest causes.", mostCauses)
	}
	if run.Mode == benchmarks.ChatMode && len(run.Causes) == 0 && run.WithoutFix > 0 {
		s.note("None has a fix, so no cause is known. If the run skipped fixes or is of an earlier release, "+
			"look for them with assay regrade %d and %s set to false.", run.ID, fault.Option("skip-fixes"))
	}
	if len(s.Proposals) > 0 {
		s.note("These proposals come from the benchmark's own answers, so a gain on those overstates the gain on new questions.")
	}
}
