package benchmarks

import "github.com/assay-eval/assay/datasets"

// DiffPart is how two runs differ on some of their questions.
type DiffPart struct {
	QuestionIDs []string `json:"question_ids"`
	Before      Summary  `json:"before"`
	After       Summary  `json:"after"`
	Fixed       int      `json:"fixed"`
	Broken      int      `json:"broken"`
	Undecided   int      `json:"undecided"`
}

// Split parts the shared questions into those that are picked, with their phrasings and conversations, and the others.
func (d *RunDiff) Split(picks func(datasets.Question) bool) (picked, others DiffPart) {
	isPicked := map[cluster]bool{}
	for _, pair := range d.pairs {
		if q := pair[1].question; picks(q) {
			isPicked[clusterOf(q)] = true
		}
	}
	picked = d.part(func(q datasets.Question) bool { return isPicked[clusterOf(q)] })
	others = d.part(func(q datasets.Question) bool { return !isPicked[clusterOf(q)] })
	return picked, others
}

func (d *RunDiff) part(has func(datasets.Question) bool) DiffPart {
	var own RunDiff
	ids := []string{}
	for _, pair := range d.pairs {
		if was, now := pair[0], pair[1]; has(now.question) {
			own.add(was, now)
			ids = append(ids, now.question.ID)
		}
	}
	return DiffPart{ids, own.SharedBefore, own.SharedAfter, len(own.Fixed), len(own.Broken), len(own.Undecided)}
}
