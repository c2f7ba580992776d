package questions

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent"
)

// fields are those of a question, by their names in JSON and in a file, with their values as a file has them.
var fields = []struct {
	name, kind string
	value      func(agent.Question) any
}{
	{"id", "VARCHAR", func(q agent.Question) any { return q.ID }},
	{"question", "VARCHAR", func(q agent.Question) any { return q.Question }},
	{"expected_sql", "VARCHAR", func(q agent.Question) any { return q.ExpectedSQL }},
	{"expected_answer", "VARCHAR", func(q agent.Question) any { return q.ExpectedAnswer }},
	{"note", "VARCHAR", func(q agent.Question) any { return q.Note }},
	{"group", "VARCHAR", func(q agent.Question) any { return q.Group }},
	{"catalog", "VARCHAR", func(q agent.Question) any { return q.Catalog }},
	{"tags", "VARCHAR", func(q agent.Question) any { return strings.Join(q.Tags, ", ") }},
	{"ordered", "BOOLEAN", func(q agent.Question) any { return q.Ordered }},
	{"as_of", "VARCHAR", func(q agent.Question) any { return q.AsOf }},
	{"digits", "BIGINT", func(q agent.Question) any { return strings.TrimPrefix(strconv.Itoa(q.Digits), "0") }},
	{"parameters", "VARCHAR", func(q agent.Question) any { return q.Parameters.String() }},
	{"expected_result", "VARCHAR", func(q agent.Question) any { return q.ExpectedResult.String() }},
	{"extra_columns", "VARCHAR", func(q agent.Question) any { return q.ExtraColumns }},
	{"expect", "VARCHAR", func(q agent.Question) any { return q.Expect }},
	{"conversation", "VARCHAR", func(q agent.Question) any { return q.Conversation }},
	{"unconfirmed", "BOOLEAN", func(q agent.Question) any { return q.Unconfirmed }},
}

// sharedFields are those in which the phrasings of a question follow it.
var sharedFields = []string{
	"expected_sql", "expected_answer", "expected_result", "note", "ordered", "catalog",
	"as_of", "digits", "parameters", "extra_columns", "expect", "unconfirmed",
}

// circumstances are the fields that tell apart questions with the same words.
var circumstances = []string{"catalog", "as_of", "parameters", "conversation"}

func stored(q datasets.Question) agent.Question {
	return agent.Question{
		ID: q.ID, Question: q.Question, ExpectedSQL: q.ExpectedSQL, ExpectedAnswer: q.ExpectedAnswer,
		Note: q.Note, Ordered: q.Ordered, Group: q.Group, Catalog: q.Catalog, Tags: q.Tags,
		AsOf: q.AsOf, Digits: q.Digits, Parameters: q.Parameters, ExpectedResult: q.ExpectedResult, ExtraColumns: q.ExtraColumns,
		Expect: q.Expect, Conversation: q.Conversation, Unconfirmed: q.Unconfirmed,
	}
}

// differences names the fields in which two questions differ.
func differences(a, b agent.Question) (names []string) {
	for _, field := range fields {
		if field.value(a) != field.value(b) {
			names = append(names, field.name)
		}
	}
	return names
}

// withFields returns q with the named fields of another question.
func withFields(q, from agent.Question, names []string) agent.Question {
	target, source := reflect.ValueOf(&q).Elem(), reflect.ValueOf(from)
	for i := range target.NumField() {
		name, _, _ := strings.Cut(target.Type().Field(i).Tag.Get("json"), ",")
		if slices.Contains(names, name) {
			target.Field(i).Set(source.Field(i))
		}
	}
	return q
}

// following returns a phrasing with what has changed in the ground truth of its question.
func following(phrasing, was, now agent.Question) agent.Question {
	if now.Group == "" || now.Group != was.Group || phrasing.Group != now.Group {
		return phrasing
	}
	return withFields(phrasing, now, inBoth(differences(was, now), sharedFields))
}

func inBoth(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(name string) bool { return !slices.Contains(b, name) })
}

// wording is a question's text without the differences that retyping it brings.
func wording(q agent.Question) string {
	return strings.ToLower(strings.Join(strings.Fields(q.Question), " "))
}
