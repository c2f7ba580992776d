package benchmarks_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
)

func TestAgreementWithLabels(t *testing.T) {
	t.Parallel()
	workspace := newWorkspace(t, engine.Options{})
	labelled := func(n int, expected, label string) []datasets.Question {
		question := datasets.Question{Question: "One?", ExpectedSQL: expected, ActualSQL: "SELECT 1", Label: label}
		return slices.Repeat([]datasets.Question{question}, n)
	}
	const passes, fails, open = "SELECT 1", "SELECT 2", ""
	for _, test := range []struct {
		questions []datasets.Question
		want      string
	}{
		{
			// They agree on 0.7, and would on 0.5 by chance.
			slices.Concat(
				labelled(4, passes, "good"), labelled(3, fails, "bad"), labelled(1, passes, "bad"), labelled(2, fails, "good"),
				labelled(2, open, "good"), labelled(1, passes, "")),
			`{"labelled":12,"labelled_good":8,"labelled_bad":4,"decided":10,"agreed":7,"false_goods":1,"false_bads":2,` +
				`"disagreements":[8,9,10],"rate":0.7,"false_good_rate":0.25,` +
				`"false_bad_rate":0.25,"review_rate":0.16666666666666666,"kappa":0.4}`,
		},
		{
			labelled(2, passes, "good"),
			`{"labelled":2,"labelled_good":2,"labelled_bad":0,"decided":2,"agreed":2,"false_goods":0,"false_bads":0,` +
				`"disagreements":[],"rate":1,"false_good_rate":null,"false_bad_rate":0,"review_rate":0,"kappa":null}`,
		},
		{labelled(1, passes, ""), "null"},
	} {
		id := finishedRun(t, workspace, must(datasets.NewBenchmark("labels", test.questions))).ID
		// The agreement is over the whole run, however few of its results are asked for.
		run := must(benchmarks.Get(t.Context(), workspace, id, benchmarks.Page{Limit: 1}))
		if got := string(must(json.Marshal(run.Agreement))); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}
