package calibration

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
)

// ResultID names a result.
type ResultID struct {
	Run    int64 `json:"run"`
	Number int   `json:"number"`
}

// Sample returns the next results of a run to review for its judge's calibration. They are drawn at random
// from all that the model judged and nobody has labelled, however sure it was of them.
func Sample(ctx context.Context, workspace *engine.Workspace, id int64, size int) ([]ResultID, error) {
	if _, err := benchmarks.GetHeader(ctx, workspace, id); err != nil {
		return nil, err
	}
	answers, err := shuffledAnswers(ctx, workspace, []int64{id})
	return firstUnlabelled(answers, size), err
}

type judgedAnswer struct {
	Answer
	id ResultID
}

// givenReview is equal for a review and for its copies in later runs.
type givenReview struct {
	question string
	at       time.Time
}

// shuffledAnswers returns the answers that a model judged in some runs, each once. They are in the order of their
// hashes, which is as good as random, owes nothing to the judge, and is the same for the sample and for Calibrate.
func shuffledAnswers(ctx context.Context, workspace *engine.Workspace, ids []int64) ([]judgedAnswer, error) {
	byHash := map[string]judgedAnswer{}
	counted := map[givenReview]string{} // the hash under which each is
	for _, id := range slices.Sorted(slices.Values(ids)) {
		for result, err := range benchmarks.Results(ctx, workspace, id, benchmarks.Selection{}) {
			if err != nil {
				return nil, err
			}
			answer, judged := AnswerOf(result.Grade, result.Graded, result.Label)
			if !judged {
				continue
			}
			hash, err := hashOfAnswer(result)
			if err != nil {
				return nil, err
			}
			if result.Graded != "" { // a remembered review may come with the same answer in another layout
				review := givenReview{datasets.Wording(result.Question.Question), result.Reviews[len(result.Reviews)-1].CreatedAt}
				hash = cmp.Or(counted[review], hash)
				counted[review] = hash
			}
			// Of the same answer given twice, a review counts before a file's label.
			if byHash[hash].Label == "" || result.Graded != "" {
				byHash[hash] = judgedAnswer{answer, ResultID{id, result.Number}}
			}
		}
	}
	answers := lists.Map(slices.Sorted(maps.Keys(byHash)), func(hash string) judgedAnswer { return byHash[hash] })
	return answers, nil
}

// hashOfAnswer takes in the figures, as the same query may have given others in another run.
func hashOfAnswer(r benchmarks.Result) (string, error) {
	text, err := json.Marshal([]any{
		r.Question.Question, r.ActualAnswer, r.ExpectedAnswer, r.ExpectedSQL, r.ExpectedResult, r.Note, r.Figures,
	})
	hash := sha256.Sum256(text)
	return string(hash[:]), err
}

// fairSample returns the shuffled answers up to the first that has no label. A later one may
// have its label only because the judge was in doubt, and such labels hide its confident errors.
func fairSample(answers []judgedAnswer) (sample []Answer, leftOut int) {
	gap := false
	for _, answer := range answers {
		switch {
		case answer.Label == "":
			gap = true
		case gap:
			leftOut++
		default:
			sample = append(sample, answer.Answer)
		}
	}
	return sample, leftOut
}

func firstUnlabelled(answers []judgedAnswer, most int) []ResultID {
	open := lists.Filter(answers, func(a judgedAnswer) bool { return a.Label == "" })
	return lists.Map(open[:min(len(open), most)], func(a judgedAnswer) ResultID { return a.id })
}
