package planner

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/plan"
)

const (
	choiceRole = "You fill in the plan of a query for a question about a company's data, in JSON. " +
		"For each part, take the choice that is closest to the question's own words."
	nothing = "nothing"
)

// choiceExamples are the same for every agent and question, so that the server reads them once.
var choiceExamples = []model.Turn{{
	User: "Question: How much did the wards bill for surgery?\nshow: number of bills | total billed amount\n" +
		"where: ward name is Surgery | treatment type is surgery",
	Reply: `{"show":"total billed amount","where":"treatment type is surgery"}`,
}, {
	User:  "Question: How many patients live in Norway?\ncode: the country code of Norway, in 2 letters",
	Reply: `{"code":"NO"}`,
}}

// Choice is the parts of a plan on which some readings differ, for a model to fill in.
type Choice struct {
	readings []Reading
	slots    []slot
}

// slot is a part of a plan, with what each reading has there.
type slot struct {
	name, asks string
	schema     string
	values     []string
}

// ChoiceOf returns nil if there is nothing to choose.
func ChoiceOf(readings []Reading) *Choice {
	c := &Choice{readings: readings}
	// Shown the stored codes, a small model takes CA for China. So it must come up with the code itself.
	if guess := readings[0].guess; guess.guess != "" {
		c.slots = append(c.slots, slot{
			name:   "code",
			asks:   fmt.Sprintf("the %s code of %s, in 2 letters", guess.test.Column.Words, guess.guess),
			schema: `{"type":"string","maxLength":2}`,
			values: lists.Map(readings, func(r Reading) string { return valuesOf(*r.guess.test)[0] }),
		})
	}
	for i, name := range []string{"show", "by", "where", "when", "keep"} {
		values := lists.Map(readings, func(r Reading) string { return partsOfWording(r.Plan.Wording())[i] })
		var options []string
		for _, value := range values {
			if !slices.Contains(options, value) {
				options = append(options, value)
			}
		}
		if len(options) > 1 {
			schema := `{"enum":` + grid.JSONText(options) + "}"
			c.slots = append(c.slots, slot{name, strings.Join(options, " | "), schema, values})
		}
	}
	if c.slots == nil {
		return nil
	}
	return c
}

func partsOfWording(w plan.Wording) []string {
	return lists.Map([]string{w.Show, w.By, w.Where, w.When, w.Keep}, func(part string) string {
		if part == "" {
			return nothing
		}
		return part
	})
}

// Request asks for the open parts, under a schema that has only their choices.
func (c *Choice) Request(question string, instructions []string) model.Request {
	lines := []string{"Question: " + question}
	var names, properties []string
	for _, s := range c.slots {
		lines = append(lines, s.name+": "+s.asks)
		names = append(names, `"`+s.name+`"`)
		properties = append(properties, `"`+s.name+`":`+s.schema)
	}
	const schema = `{"type":"object","properties":{%s},"required":[%s],"additionalProperties":false}`
	return model.Request{
		System:    strings.Join(append([]string{choiceRole}, instructions...), "\n"),
		Earlier:   choiceExamples,
		User:      strings.Join(lines, "\n"),
		Schema:    json.RawMessage(fmt.Sprintf(schema, strings.Join(properties, ","), strings.Join(names, ","))),
		MaxTokens: 200,
	}
}

// Chosen returns the reading that has most of what a reply says, and its code. It is false if a part is in none.
func (c *Choice) Chosen(reply map[string]string) (Reading, bool) {
	agrees := make([]int, len(c.readings))
	for _, s := range c.slots {
		if !slices.Contains(s.values, reply[s.name]) {
			return Reading{}, false
		}
		for _, i := range lists.Places(s.values, reply[s.name]) {
			if agrees[i]++; s.name == "code" {
				agrees[i] += len(c.slots)
			}
		}
	}
	return c.readings[slices.Index(agrees, slices.Max(agrees))], true
}
