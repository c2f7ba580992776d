package questions

import (
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/option"
	"github.com/assay-eval/assay/engine/fault"
)

// withPhrasings returns a question and the others of its group, in their order.
func withPhrasings(all []datasets.Question, at int) (group []datasets.Question) {
	for i, q := range all {
		if i == at || q.Group != "" && q.Group == all[at].Group {
			group = append(group, q)
		}
	}
	return group
}

// addPhrasings adds other wordings of the question that the change is about.
// That of a conversation's first turn is asked by itself.
func (e *editor) addPhrasings(phrasings []string) error {
	if len(phrasings) == 0 {
		return nil
	}
	if err := e.check(); err != nil {
		return err
	}
	if datasets.Identities(e.Benchmark)[e.about].IsFollowUp() {
		return option.About(fault.Errorf(fault.Invalid,
			"a follow-up means nothing without the turns before it, so it cannot take "+
				"a phrasing: add those turns and the other wording as another conversation"), "phrasings")
	}
	q := e.Benchmark[e.about]
	if q.Group == "" {
		q.Group = namesIn(e.Benchmark, groupOf).own(q.ID)
		e.Benchmark[e.about] = q
	}
	for _, phrasing := range phrasings {
		q.ID, q.Question, q.Conversation = "", phrasing, ""
		if err := e.add(q); err != nil {
			return err
		}
	}
	return nil
}

// replace carries what changes in a question's ground truth over to its phrasings.
func (e *editor) replace(at int, now datasets.Question) {
	was := e.Benchmark[at]
	for i, q := range e.Benchmark {
		e.Benchmark[i] = following(q, was, now)
	}
	e.Benchmark[at] = now
}

// following returns a phrasing with what has changed in the ground truth of its question.
func following(phrasing, was, now datasets.Question) datasets.Question {
	if now.Group == "" || now.Group != was.Group || phrasing.Group != now.Group {
		return phrasing
	}
	return phrasing.With(now, datasets.Differences(was, now, datasets.TruthFields))
}
