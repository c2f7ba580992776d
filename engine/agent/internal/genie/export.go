package genie

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

// Export writes the part of an agent that Import reads as a serialized_space of version 2.
func Export(d spec.Definition) ([]byte, error) {
	d = accepted(d)
	samples := each(d.SampleQuestions, func(question string) object { return object{"question": lines(question)} })
	return json.Marshal(object{
		"version":      2,
		"config":       object{"sample_questions": samples},
		"data_sources": sourcesSpec(d.Tables),
		"instructions": object{
			"text_instructions":     each(d.Instructions, func(text string) object { return object{"content": lines(text)} }),
			"example_question_sqls": each(d.Examples, exampleSpec),
			"sql_functions":         each(d.Functions, func(name string) object { return object{"identifier": name} }),
			"join_specs":            each(d.Joins, joinSpec),
			"sql_snippets":          object{"expressions": each(d.Expressions, expressionSpec)},
		},
		"benchmarks": object{"questions": each(d.Benchmark, questionSpec)},
	})
}

func sourcesSpec(all []spec.AgentTable) object {
	tables := slices.DeleteFunc(slices.Clone(all), func(t spec.AgentTable) bool { return t.MetricView })
	views := slices.DeleteFunc(slices.Clone(all), func(t spec.AgentTable) bool { return !t.MetricView })
	sources := object{"tables": each(tables, tableSpec)}
	if len(views) > 0 {
		sources["metric_views"] = each(views, tableSpec)
	}
	return sources
}

func tableSpec(t spec.AgentTable) object {
	columns := each(t.Columns, func(c spec.AgentColumn) object {
		column := object{"id": nil, "column_name": c.Name, "description": lines(c.Description), "synonyms": c.Synonyms}
		if c.Hidden {
			column["exclude"] = true
		}
		return column
	})
	return object{"id": nil, "identifier": t.Name, "description": lines(t.Description), "column_configs": columns}
}

func exampleSpec(e spec.Example) object {
	return object{
		"question": lines(e.Question), "sql": lines(e.SQL),
		"usage_guidance": lines(e.Guidance), "parameters": parameterSpecs(e.Parameters),
	}
}

var notInAlias = regexp.MustCompile(`[^\pL\pN]+`)

func expressionSpec(e spec.Expression) object {
	alias := strings.Trim(notInAlias.ReplaceAllString(strings.ToLower(e.Name), "_"), "_")
	return object{
		"alias": cmp.Or(alias, "expression"), "display_name": e.Name,
		"sql": lines(e.SQL), "instruction": lines(e.Meaning()), "synonyms": e.Synonyms,
	}
}

func questionSpec(q datasets.Question) object {
	// Genie wants exactly one answer, even of a question that has only a note.
	answers := []object{{"format": "SQL", "content": append([]string{}, lines(q.ExpectedSQL)...)}}
	return object{"id": q.ID, "question": lines(q.Question), "answer": answers, "evaluation_note": lines(q.Note)}
}

// relationshipLine is how Import ends a join's description.
var relationshipLine = regexp.MustCompile(`(^|\n)(one|many) to (one|many)$`)

func joinSpec(j spec.Join) object {
	side := func(table string) object { return object{"identifier": table, "alias": lastPart(table)} }
	line := relationshipLine.FindString(j.Description)
	sql := []string{j.Condition, relationshipTag + strings.ToUpper(strings.Join(strings.Fields(line), "_")) + "--"}
	comment := strings.TrimSpace(strings.TrimSuffix(j.Description, line))
	return object{"left": side(j.Left), "right": side(j.Right), "sql": sql, "comment": lines(comment)}
}

// each writes items as objects, without their empty fields.
// An object that sets no id gets one as Genie wants them: 32 hex digits, in rising order.
func each[T any](items []T, write func(T) object) []object {
	objects := make([]object, len(items))
	for i, item := range items {
		o := write(item)
		if _, set := o["id"]; !set {
			content, _ := json.Marshal(o) // only texts, lists and objects
			o["id"] = fmt.Sprintf("%08x%.12x", i, sha256.Sum256(content))
		}
		for key, value := range o {
			text, _ := json.Marshal(value)
			if string(text) == "null" || string(text) == "[]" {
				delete(o, key)
			}
		}
		objects[i] = o
	}
	return objects
}

// lines is a text as Genie's list of pieces. One that is too long for a piece is cut, at the end of a line if it can be.
func lines(text string) (pieces []string) {
	const longest = 25_000
	for len(text) > longest {
		cut := strings.LastIndex(text[:longest], "\n") + 1
		cut = cmp.Or(cut, len(strings.ToValidUTF8(text[:longest], "")), longest)
		pieces = append(pieces, text[:cut])
		text = text[cut:]
	}
	if text == "" {
		return pieces
	}
	return append(pieces, text)
}
