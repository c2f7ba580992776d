package benchmarks

import (
	"context"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state"
)

// Agreement sets the grader's verdicts beside people's labels, so that a team can check a judge before it trusts it.
// A rate is null when there is nothing to divide by.
type Agreement struct {
	Labelled     int `json:"labelled" doc:"Graded questions that have a label"`
	LabelledGood int `json:"labelled_good"`
	LabelledBad  int `json:"labelled_bad"`
	Decided      int `json:"decided" doc:"Those graded good or bad"`
	Agreed       int `json:"agreed"`
	FalseGoods   int `json:"false_goods" doc:"Graded good, labelled bad"`
	FalseBads    int `json:"false_bads" doc:"Graded bad, labelled good"`

	Disagreements []int `json:"disagreements" doc:"The numbers of the false goods and false bads"`

	Rate          *float64 `json:"rate" doc:"agreed / decided"`
	FalseGoodRate *float64 `json:"false_good_rate" doc:"false_goods / labelled_bad"`
	FalseBadRate  *float64 `json:"false_bad_rate" doc:"false_bads / labelled_good"`
	ReviewRate    *float64 `json:"review_rate" doc:"The share of the labelled that is left for review"`
	Kappa         *float64 `json:"kappa" doc:"Cohen's kappa over the decided; null if they and their labels are all of one kind"`
}

// agreementOf returns nil if no graded question has a label. It ignores reviews, as it is the grader that is measured.
func agreementOf(ctx context.Context, workspace *engine.Workspace, id int64) (*Agreement, error) {
	a := &Agreement{}
	var trueGoods, trueBads int
	err := state.Row(ctx, workspace, `
		SELECT count(*) FILTER (WHERE label = 'good'),
			count(*) FILTER (WHERE label = 'bad'),
			count(*) FILTER (WHERE verdict = 'good' AND label = 'good'),
			count(*) FILTER (WHERE verdict = 'bad' AND label = 'bad'),
			count(*) FILTER (WHERE verdict = 'good' AND label = 'bad'),
			count(*) FILTER (WHERE verdict = 'bad' AND label = 'good')
		FROM (SELECT grade ->> 'verdict' AS verdict, question ->> 'label' AS label
			FROM results WHERE run_id = ? AND verdict IS NOT NULL)`, id,
	).Scan(&a.LabelledGood, &a.LabelledBad, &trueGoods, &trueBads, &a.FalseGoods, &a.FalseBads)
	a.Labelled = a.LabelledGood + a.LabelledBad
	if err != nil || a.Labelled == 0 {
		return nil, err
	}
	a.Disagreements, err = state.Values[int](ctx, workspace, `
		SELECT position + 1 FROM results
		WHERE run_id = ? AND (grade ->> 'verdict', question ->> 'label') IN (('good', 'bad'), ('bad', 'good')) ORDER BY 1`, id)
	a.Agreed = trueGoods + trueBads
	a.Decided = a.Agreed + a.FalseGoods + a.FalseBads
	a.Rate = ratio(a.Agreed, a.Decided)
	a.ReviewRate = ratio(a.Labelled-a.Decided, a.Labelled)
	a.FalseGoodRate = ratio(a.FalseGoods, a.LabelledBad)
	a.FalseBadRate = ratio(a.FalseBads, a.LabelledGood)
	// Both shares of the usual formula are multiplied by Decided², which keeps them whole.
	goodByChance := (trueGoods + a.FalseGoods) * (trueGoods + a.FalseBads)
	badByChance := (trueBads + a.FalseBads) * (trueBads + a.FalseGoods)
	byChance := goodByChance + badByChance
	a.Kappa = ratio(a.Agreed*a.Decided-byChance, a.Decided*a.Decided-byChance)
	return a, err
}

func ratio(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}
