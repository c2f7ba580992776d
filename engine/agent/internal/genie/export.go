package genie

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

// Export writes the part of an agent that Import reads as a serialized_space of version 2.
func Export(d spec.Definition) ([]byte, error) {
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
		return object{"id": nil, "column_name": c.Name, "description": lines(c.Description), "synonyms": c.Synonyms}
	})
	return object{"id": nil, "identifier": t.Name, "description": lines(t.Description), "column_configs": columns}
}

func exampleSpec(e spec.Example) object {
	return object{
		"question": lines(e.Question), "sql": lines(e.SQL),
		"usage_guidance": lines(e.Guidance), "parameters": parameterSpecs(e.Parameters),
	}
}

func expressionSpec(e spec.Expression) object {
	return object{"display_name": e.Name, "sql": lines(e.SQL), "instruction": lines(e.Description), "synonyms": e.Synonyms}
}

func questionSpec(q spec.BenchmarkQuestion) object {
	answers := each(lines(q.ExpectedSQL), func(sql string) object {
		return object{"id": nil, "format": "SQL", "content": lines(sql)}
	})
	return object{"id": q.ID, "question": lines(q.Question), "answer": answers, "evaluation_note": lines(q.Note)}
}

// relationshipLine is how Import ends a join's description.
var relationshipLine = regexp.MustCompile(`(^|\n)(one|many) to (one|many)$`)

func joinSpec(j spec.Join) object {
	side := func(table string) object { return object{"identifier": table, "alias": lastPart(table)} }
	sql := lines(j.Condition)
	line := relationshipLine.FindString(j.Description)
	if line != "" {
		sql = append(sql, relationshipTag+strings.ToUpper(strings.Join(strings.Fields(line), "_"))+"--")
	}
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
			o["id"] = fmt.Sprintf("%08x%.12x", i, sha256.Sum256(fmt.Append(nil, item)))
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

func lines(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}
