// Package genie turns the export of a Databricks Genie space into an agent.
package genie

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/sqltext"
)

// ErrNotSpace means that a file is something else.
var ErrNotSpace = errors.New("not a Genie space")

// relationshipTag starts the last line of a join's SQL, which ends as in MANY_TO_ONE--.
const relationshipTag = "--rt=FROM_RELATIONSHIP_TYPE_"

type importer struct {
	spec.Definition
	aliases map[string]string // the table that joins and snippets mean by each; "" if several
	notes   []string
}

// Import reads a serialized_space, or an API reply or a bundle that holds one, and says what it left out.
// Name is the space's title.
func Import(text []byte) (spec.Definition, []string, error) {
	im := importer{Definition: spec.Definition{Dialect: "databricks", Tables: []spec.AgentTable{}}, aliases: map[string]string{}}
	text, err := im.unbundle(text)
	if err != nil {
		return spec.Definition{}, nil, err
	}
	space, err := im.unwrap(text)
	if err != nil {
		return spec.Definition{}, nil, err
	}
	if version, _ := space["version"].(float64); version > 2 {
		im.note("The export has version %g, and assay knows 1 and 2: check the result with assay agent export.", version)
	}
	delete(space, "version")
	for _, sample := range space.child("config").children("sample_questions") {
		im.SampleQuestions = append(im.SampleQuestions, sample.text("question"))
	}
	im.readSources(space.child("data_sources"))
	im.readInstructions(space.child("instructions"))
	for _, question := range space.child("benchmarks").children("questions") {
		im.readQuestion(question)
	}
	left := map[string]int{}
	unread(map[string]any(space), "", left)
	for _, path := range slices.Sorted(maps.Keys(left)) {
		im.note("Left out %s (%d), which has no counterpart here.", path, left[path])
	}
	return im.Definition, im.notes, nil
}

func (im *importer) note(format string, args ...any) {
	im.notes = append(im.notes, fmt.Sprintf(format, args...))
}

func (im *importer) unwrap(text []byte) (object, error) {
	var space object
	if json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &space) != nil {
		return nil, ErrNotSpace
	}
	inner := space["serialized_space"]
	switch {
	case inner != nil:
		im.Name, im.Description = space.text("title"), space.text("description")
		if serialized, ok := inner.(string); ok && json.Unmarshal([]byte(serialized), &inner) != nil {
			return nil, errors.New("its serialized_space is not valid JSON: export the space again")
		}
		if space, ok := inner.(map[string]any); ok {
			return space, nil
		}
		return nil, errors.New("its serialized_space is not a JSON object: export the space again")
	case space["space_id"] != nil:
		return nil, errors.New("this Genie space has no serialized_space: get it with include_serialized_space=true")
	case space["data_sources"] == nil && space["version"] == nil:
		return nil, ErrNotSpace
	}
	return space, nil
}

func (im *importer) readSources(sources object) {
	im.Tables = append(im.Tables, lists.Map(sources.children("tables"), im.readTable)...)
	for _, source := range sources.children("metric_views") {
		view := im.readTable(source)
		view.MetricView = true
		im.Tables = append(im.Tables, view)
		im.note("The export has only the name of metric view %s. Copy its YAML from Catalog Explorer into a file, "+
			"load its tables, and run: assay view add FILE.yaml --name %[1]s", view.Name)
	}
}

func (im *importer) readTable(source object) spec.AgentTable {
	table := spec.AgentTable{Name: identifierOf(source), Description: source.text("description")}
	for _, config := range source.children("column_configs") {
		column := spec.AgentColumn{
			Name: config.text("column_name"), Description: config.text("description"), Synonyms: config.texts("synonyms"),
		}
		column.Hidden = config["exclude"] == true || config["exclude"] == "true"
		delete(config, "exclude")
		if column.Description != "" || column.Synonyms != nil || column.Hidden {
			table.Columns = append(table.Columns, column)
		}
	}
	if parts := strings.Split(table.Name, "."); len(parts) == 3 {
		im.Catalog = cmp.Or(im.Catalog, parts[0])
	}
	return table
}

func (im *importer) readInstructions(instructions object) {
	for _, instruction := range instructions.children("text_instructions") {
		im.Instructions = append(im.Instructions, instruction.text("content"))
	}
	for _, example := range instructions.children("example_question_sqls") {
		im.readExample(example)
	}
	for _, function := range instructions.children("sql_functions") {
		name := function.text("identifier")
		im.Functions = append(im.Functions, lastPart(name))
		im.note("Left out the body of function %s, as the export has only its name: "+
			"save it in the catalog for the agent to use it.", name)
	}
	for _, join := range instructions.children("join_specs") {
		im.readJoin(join)
	}
	for _, kind := range []string{"measures", "filters", "expressions"} {
		for _, snippet := range instructions.child("sql_snippets").children(kind) {
			im.Expressions = append(im.Expressions, spec.Expression{
				Name:        cmp.Or(snippet.text("display_name"), snippet.text("alias"), kind),
				SQL:         unalias(snippet.text("sql"), im.aliases),
				Description: joinLines([]string{snippet.text("instruction"), snippet.text("comment")}),
				Synonyms:    snippet.texts("synonyms"),
			})
		}
	}
}

func (im *importer) readJoin(source object) {
	aliases := map[string]string{}
	side := func(key string) string {
		table := identifierOf(source.child(key))
		alias := strings.ToLower(source.child(key).text("alias"))
		aliases[alias] = lastPart(table)
		if earlier, seen := im.aliases[alias]; seen && earlier != aliases[alias] {
			im.aliases[alias] = ""
		} else {
			im.aliases[alias] = aliases[alias]
		}
		return table
	}
	join := spec.Join{Left: side("left"), Right: side("right")}
	condition, relationship, _ := strings.Cut(source.text("sql"), relationshipTag)
	join.Condition = strings.TrimSpace(condition)
	if join.Left != join.Right {
		join.Condition = unalias(join.Condition, aliases)
	}
	relationship = strings.ToLower(strings.ReplaceAll(strings.Trim(relationship, "-"), "_", " "))
	join.Description = joinLines([]string{source.text("comment"), source.text("instruction"), relationship})
	im.Joins = append(im.Joins, join)
}

func (im *importer) readQuestion(source object) {
	question := datasets.Question{
		ID: source.text("id"), Question: source.text("question"), Note: source.text("evaluation_note"),
	}
	for _, answer := range source.children("answer") {
		format, _ := answer["format"].(string)
		if strings.EqualFold(format, "SQL") && question.ExpectedSQL == "" {
			question.ExpectedSQL = answer.text("content")
			delete(answer, "format")
		}
	}
	im.Benchmark = append(im.Benchmark, question)
}

func identifierOf(table object) string { return strings.ReplaceAll(table.text("identifier"), "`", "") }

func lastPart(name string) string { return name[strings.LastIndex(name, ".")+1:] }

// unalias writes tables' names for their aliases, which mean nothing outside the space.
func unalias(sql string, tables map[string]string) string {
	var edits []sqltext.Edit
	syntax, _ := dialect.Syntax("databricks") // there is such a dialect
	tokens := syntax.Lex(sql)
	for i, token := range tokens {
		table := tables[strings.ToLower(token.Name())]
		if token.IsName() && table != "" && i+1 < len(tokens) && tokens[i+1].Is(".") && (i == 0 || !tokens[i-1].Is(".")) {
			edits = append(edits, sqltext.Edit{Start: token.Start, End: token.End(), Text: table})
		}
	}
	return sqltext.Apply(sql, edits)
}
