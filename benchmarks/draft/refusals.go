package draft

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

// absentTopics are what people ask, and data seldom has. A topic is passed over if any name hints at it.
var absentTopics = []struct{ question, hints string }{
	{"How many %s did our competitors have last year?", "compet|rival|peer"},
	{"What target has management set for the number of %s next year?", "target|goal|budget|forecast|quota|plan"},
	{"How many %s did the external auditors object to?", "audit|object|complian"},
	{"How many %s were affected by bad weather?", "weather|rain|temperature"},
}

// refusals returns questions that the data cannot answer. None asks to change data: an agent might do so.
func (d *drafter) refusals(count int) (questions []datasets.Question) {
	var names []string
	for _, t := range d.Tables {
		names = slices.Concat(names, []string{t.Name, t.Comment}, t.ColumnNames())
	}
	names = slices.Concat(names, lists.Map(d.Terms, func(t plan.Term) string { return t.Name }), d.agent.Instructions)
	weight := func(t *plan.Table) float64 { return d.stocks[t].weight + float64(min(len(t.Children), 1)) }
	main := slices.MaxFunc(d.model.Tables, func(a, b *plan.Table) int { return cmp.Compare(weight(a), weight(b)) })
	for _, absent := range absentTopics {
		if len(questions) < count && !regexp.MustCompile("(?i)"+absent.hints).MatchString(strings.Join(names, " ")) {
			questions = append(questions, datasets.Question{
				Question: fmt.Sprintf(absent.question, main.Plural), Expect: datasets.Refusal, Tags: []string{"refusal"},
			})
		}
	}
	return questions
}
