package benchmarks

import (
	"context"
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

// History is how a series of runs has done over time.
type History struct {
	Name      string    `json:"name"`
	Shared    int       `json:"shared" doc:"How many questions all its steps have"`
	Steps     []Stage   `json:"steps" doc:"The oldest first"`
	Questions []Track   `json:"questions" doc:"Those of the last step, in its order"`
	LeftOut   []LeftOut `json:"left_out" doc:"The newest first"`
	Earlier   int       `json:"earlier" doc:"How many older runs there are"`
}

// Stage is one step of a history: a run, and what changed before it.
type Stage struct {
	Run     Header      `json:"run"`
	Shared  Summary     `json:"shared" doc:"On the questions that all steps have, with the latest review of each answer"`
	Fixed   int         `json:"fixed" doc:"Since the step before"`
	Broken  int         `json:"broken"`
	Changes []RunChange `json:"changes"`
}

// Track is one question through a history.
type Track struct {
	ID       string  `json:"id"`
	Question string  `json:"question"`
	Verdicts []*Side `json:"verdicts" doc:"One for each step; null where it was not asked"`
	Flips    int     `json:"flips" doc:"How often it went from good to bad, or back"`

	askings []*asking // the newest first, each brought in line with the later ones
}

// UsualSteps is how many runs a history goes back unless it is told otherwise.
const UsualSteps = 20

// HistoryOf follows the questions of a series through at most so many of its runs, which are given newest first.
func HistoryOf(ctx context.Context, workspace *engine.Workspace, series []Header, most int) (*History, error) {
	h := &History{Name: series[0].Series, Steps: []Stage{}, Questions: []Track{}, LeftOut: []LeftOut{}}
	var later *Baseline
	for i, header := range series {
		if len(h.Steps) == most {
			h.Earlier = len(series) - i
			break
		}
		if why := header.whyLeftOut(series); why != "" {
			h.LeftOut = append(h.LeftOut, LeftOut{header.ID, why})
			continue
		}
		entries, err := Entries(ctx, workspace, header.ID)
		if err != nil {
			return nil, err
		}
		run := &Baseline{Header: header, askings: header.askingsOf(entries)}
		if !h.add(run) {
			h.LeftOut = append(h.LeftOut, LeftOut{header.ID, "it has too few questions in common with the later runs"})
			continue
		}
		if later != nil {
			diff, err := run.diffWith(ctx, workspace, later)
			if err != nil && fault.CodeOf(err) != fault.Conflict {
				return nil, err
			} else if step := &h.Steps[1]; err == nil {
				step.Fixed, step.Broken, step.Changes = len(diff.Fixed), len(diff.Broken), diff.Changes
			}
		}
		later = run
	}
	h.sumUp()
	return h, nil
}

// add puts a run before the others, unless fewer than half of the newest one's questions would then be shared.
func (h *History) add(run *Baseline) bool {
	partners := map[*asking]*asking{}
	if len(h.Steps) == 0 {
		for _, a := range run.askings {
			h.Questions = append(h.Questions, Track{ID: a.question.ID, Question: a.question.Question})
		}
	} else {
		partners = pairUp(run.askings, lists.Map(h.Questions, Track.earliest))
		shared := lists.Count(h.Questions, func(t Track) bool { return t.isShared() && partners[t.earliest()] != nil })
		if 2*shared < len(h.Questions) {
			return false
		}
	}
	for i := range h.Questions {
		if t := &h.Questions[i]; len(h.Steps) == 0 {
			t.add(run.askings[i])
		} else {
			t.add(partners[t.earliest()])
		}
	}
	h.Steps = slices.Insert(h.Steps, 0, Stage{Run: run.Header, Changes: []RunChange{}})
	return true
}

func (t Track) earliest() *asking { return t.askings[len(t.askings)-1] }

func (t Track) isShared() bool { return !slices.Contains(t.Verdicts, nil) }

// add takes nil for a run that did not ask the question.
func (t *Track) add(was *asking) {
	var side *Side
	if was != nil {
		inLine := *was
		for _, later := range slices.Backward(t.askings) {
			inLine.results, _, _ = inLine.aligned(later)
		}
		side, t.askings = sideOf(was.question, inLine.results), append(t.askings, &inLine)
	}
	t.Verdicts = slices.Insert(t.Verdicts, 0, side)
}

func (h *History) sumUp() {
	for i := range h.Questions {
		t := &h.Questions[i]
		var decided []judge.Verdict
		for step, side := range t.Verdicts {
			if t.isShared() {
				h.Steps[step].Shared.include(side.summary)
			}
			if side != nil && side.Verdict != judge.NeedsReview {
				decided = append(decided, side.Verdict)
			}
		}
		t.Flips = max(len(slices.Compact(decided))-1, 0)
	}
	h.Shared = lists.Count(h.Questions, Track.isShared)
}

// Flipping returns the questions that have been both good and bad, the least steady first.
func (h *History) Flipping() []Track {
	flipping := lists.Filter(h.Questions, func(t Track) bool { return t.Flips > 0 })
	slices.SortStableFunc(flipping, func(a, b Track) int { return b.Flips - a.Flips })
	return flipping
}

// Keep leaves only one question, by its id in the last step. Only then do the verdicts keep their explanations.
func (h *History) Keep(id string) error {
	if id != "" {
		h.Questions = lists.Filter(h.Questions, func(t Track) bool { return t.ID == id })
		if len(h.Questions) == 0 {
			return fault.Errorf(fault.NotFound, "the last run of %s has no question with the id %q", h.Name, id)
		}
		return nil
	}
	for _, t := range h.Questions {
		for _, side := range lists.Filter(t.Verdicts, func(s *Side) bool { return s != nil }) {
			side.Explanation, side.Fix, side.Note = "", "", ""
		}
	}
	return nil
}
