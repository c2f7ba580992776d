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
	nothing   = "nothing"
	otherwise = "something else"
)

// choiceExamples are the same for every agent and question, so that the server reads them once.
var choiceExamples = []model.Turn{{
	User: "Question: How much did the wards bill for surgery?\nshow: number of bills | total billed amount\n" +
		"where: ward name is Surgery | treatment type is surgery",
	Reply: `{"show":"total billed amount","where":"treatment type is surgery"}`,
}, {
	User:  "Question: How many patients live in Nevada?\nNevada is written as: NV | " + otherwise,
	Reply: `{"Nevada":"NV"}`,
}, {
	User:  "Question: How many patients live in Norway?\nNorway is written as: NY | " + otherwise,
	Reply: `{"Norway":"` + otherwise + `"}`,
}}

// Choice is the parts of a plan on which some readings differ, for a model to fill in.
type Choice struct {
	readings []Reading
	slots    []slot
}

// slot is a part of a plan, with what each reading has there.
type slot struct {
	name, label string
	values      []string
	options     []string
}

// ChoiceOf returns nil if there is nothing to choose.
func ChoiceOf(readings []Reading) *Choice {
	c := &Choice{readings: readings}
	add := func(name, label string, of func(Reading) string, more ...string) {
		s := slot{name: name, label: label, values: lists.Map(readings, of)}
		for _, value := range slices.Concat(s.values, more) {
			if !slices.Contains(s.options, value) {
				s.options = append(s.options, value)
			}
		}
		if len(s.options) > 1 {
			c.slots = append(c.slots, s)
		}
	}
	if guess := readings[0].guess; guess.guess != "" {
		add(guess.guess, guess.guess+" is written as", func(r Reading) string { return r.guess.test.Value }, otherwise)
	}
	for i, name := range []string{"show", "by", "where", "when", "keep"} {
		add(name, name, func(r Reading) string { return partsOfWording(r.Plan.Wording())[i] })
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
		lines = append(lines, s.label+": "+strings.Join(s.options, " | "))
		names = append(names, grid.JSONText(s.name))
		options := strings.Join(lists.Map(s.options, func(option string) string { return grid.JSONText(option) }), ",")
		properties = append(properties, fmt.Sprintf(`%s:{"enum":[%s]}`, grid.JSONText(s.name), options))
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

// Chosen returns the reading that has most of what a reply says. It is false if a part of the reply is in none.
func (c *Choice) Chosen(reply map[string]string) (Reading, bool) {
	agrees := make([]int, len(c.readings))
	for _, s := range c.slots {
		if !slices.Contains(s.values, reply[s.name]) {
			return Reading{}, false
		}
		for _, i := range lists.Places(s.values, reply[s.name]) {
			agrees[i]++
		}
	}
	return c.readings[slices.Index(agrees, slices.Max(agrees))], true
}
