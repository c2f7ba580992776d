package benchmarks

import (
	"context"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state/runs"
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

	Rate          *float64 `json:"rate" doc:"agreed / decided"`
	FalseGoodRate *float64 `json:"false_good_rate" doc:"false_goods / labelled_bad"`
	FalseBadRate  *float64 `json:"false_bad_rate" doc:"false_bads / labelled_good"`
	ReviewRate    *float64 `json:"review_rate" doc:"The share of the labelled that is left for review"`
	Kappa         *float64 `json:"kappa" doc:"Cohen's kappa over the decided; null if they and their labels are all of one kind"`
}

// agreementOf returns nil if no graded question has a label.
func agreementOf(ctx context.Context, workspace *engine.Workspace, id int64) (*Agreement, error) {
	l, err := runs.CountLabels(ctx, workspace, id)
	if err != nil || l.Good+l.Bad == 0 {
		return nil, err
	}
	a := &Agreement{
		Labelled: l.Good + l.Bad, LabelledGood: l.Good, LabelledBad: l.Bad,
		Agreed: l.TrueGoods + l.TrueBads, FalseGoods: l.FalseGoods, FalseBads: l.FalseBads,
	}
	a.Decided = a.Agreed + a.FalseGoods + a.FalseBads
	a.Rate = ratio(a.Agreed, a.Decided)
	a.ReviewRate = ratio(a.Labelled-a.Decided, a.Labelled)
	a.FalseGoodRate = ratio(a.FalseGoods, a.LabelledBad)
	a.FalseBadRate = ratio(a.FalseBads, a.LabelledGood)
	// Both shares of the usual formula are multiplied by Decided², which keeps them whole.
	goodByChance := (l.TrueGoods + l.FalseGoods) * (l.TrueGoods + l.FalseBads)
	badByChance := (l.TrueBads + l.FalseBads) * (l.TrueBads + l.FalseGoods)
	byChance := goodByChance + badByChance
	a.Kappa = ratio(a.Agreed*a.Decided-byChance, a.Decided*a.Decided-byChance)
	return a, nil
}

func ratio(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}
