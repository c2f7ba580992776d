package benchmarks

import (
	"cmp"

	"github.com/assay-eval/assay/datasets"
)

// asking is a question in a run, with the result of each time that it was asked.
type asking struct {
	question datasets.Question
	identity datasets.Identity
	truth    digest
	results  []judged
}

// judged is a result, and what a verdict on it rests on.
type judged struct {
	Entry
	occasion
}

// isOverruled reports whether a person's verdict differs from the grader's.
func (j judged) isOverruled() bool { return j.Verdict != j.Grade.Verdict }

func (h Header) askingsOf(entries []Entry) (all []*asking) {
	identityOf := h.identitiesOf(entries)
	for _, e := range entries {
		result := judged{e, h.occasionOf(identityOf(e), e)}
		if e.Position%h.repeats() == 0 {
			all = append(all, &asking{question: e.Question, identity: identityOf(e), truth: result.truth})
		}
		last := all[len(all)-1]
		last.results = append(last.results, result)
	}
	return all
}

// pairUp finds, for the questions of a later run, the same ones in an earlier run. An id does not make them the same,
// as a sheet's ids are often its row numbers.
func pairUp(earlier, later []*asking) map[*asking]*asking {
	partners, taken := map[*asking]*asking{}, map[*asking]bool{}
	pairBy := func(keyOf func(*asking) any) {
		waiting := map[any][]*asking{}
		for _, was := range earlier {
			if key := keyOf(was); key != nil && !taken[was] {
				waiting[key] = append(waiting[key], was)
			}
		}
		for _, now := range later {
			if key := keyOf(now); partners[now] == nil && len(waiting[key]) > 0 {
				partners[now], taken[waiting[key][0]] = waiting[key][0], true
				waiting[key] = waiting[key][1:]
			}
		}
	}
	// Of a question that is there twice, each finds its own ground truth and answer first.
	pairBy(func(a *asking) any { return [3]any{a.identity, a.truth, a.results[0].answer} })
	pairBy(func(a *asking) any { return [2]any{a.identity, a.truth} })
	pairBy(func(a *asking) any { return a.identity })
	// One that was reworded keeps its query. A short answer such as "Yes" could be that of any, so it needs its id too.
	pairBy(func(a *asking) any {
		if !a.question.HasTruth() {
			return nil
		}
		id := a.question.ID
		if a.question.ExpectedSQL != "" {
			id = ""
		}
		return [3]any{a.truth, a.identity.Circumstances, id}
	})
	// One that was given a clock or a parameter keeps its words.
	pairBy(func(a *asking) any { return [3]any{a.identity.Words, a.identity.After, a.question.Catalog} })
	return partners
}

// aligned returns an earlier asking with the verdicts that it would have now, wherever the answer is the same one.
// What a review or a corrected benchmark has changed is not the agent's doing. It also says which of them changed any.
func (was *asking) aligned(now *asking) (results []judged, byReview, byEdit bool) {
	isEdited := was.truth != now.truth || was.identity != now.identity
	for i, then := range was.results {
		verdict := then.Verdict
		for shift := range now.results { // with repeats, that of the same number first
			again := now.results[(i+shift)%len(now.results)]
			if again.answer != then.answer || !again.isKnown || !then.isKnown || again.Verdict == "" || then.Verdict == "" {
				continue
			}
			// An edit that breaks the ground truth must not slip through a gate.
			isRegraded := isEdited && !again.Grade.Reason.IsOfTruth()
			if isRegraded || again.isOverruled() || then.isOverruled() && then.covers(again.occasion) {
				then.Verdict = again.Verdict
			} else if !isEdited {
				then.Verdict = cmp.Or(then.Grade.Verdict, then.Verdict) // any review of it has lapsed
			}
			break
		}
		byEdit = byEdit || isEdited && then.Verdict != verdict
		byReview = byReview || !isEdited && then.Verdict != verdict
		results = append(results, then)
	}
	return results, byReview, byEdit
}
