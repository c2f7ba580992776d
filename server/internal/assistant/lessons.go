package assistant

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/judge/edit"
)

const mostCues = 3

// finding is a lesson, and why it has that form.
type finding struct {
	proposals.Lesson
	why string
}

func instruction(why, format string, args ...any) finding {
	return finding{proposals.Lesson{Instruction: fmt.Sprintf(format, args...)}, why}
}

// lessonFor gives a rule where the benchmark bears one out and the agent lacks it. Otherwise it gives an example.
func (s *study) lessonFor(ctx context.Context, cause benchmarks.Cause) (finding, error) {
	lacked, err := s.lackedTable(ctx, cause)
	if err != nil {
		return finding{}, err
	}
	if lacked != "" {
		s.note("The agent does not have the table %s, which a fix reads: add it to the agent's tables.", lacked)
		return finding{}, nil
	}
	why := "The expected queries show no rule for it, so this is an example."
	if rule := s.ruleFor(cause); rule.why != "" {
		if !s.isKnown(rule.Lesson) {
			return rule, nil
		}
		why = "The agent has been told of this already, so this is an example."
	}
	filter := benchmarks.ResultFilter{Cause: cause.ID}
	cases, err := benchmarks.FindResults(ctx, s.Workspace, s.run.ID, filter, benchmarks.Page{Limit: mostCited})
	if err != nil {
		return finding{}, err
	}
	example, _ := s.exampleFrom(ctx, cases.Results)
	return finding{example, why}, nil
}

// lackedTable returns a table that the fix needs and that no lesson can give the agent.
func (s *study) lackedTable(ctx context.Context, cause benchmarks.Cause) (string, error) {
	if s.version == nil || s.version.Definition.Connection != nil || cause.Edit.After == "" {
		return "", nil
	}
	catalog := s.run.For(s.entries[cause.Results[0]-1].Question).Catalog
	sources, err := s.version.Sources(ctx, s.Workspace, catalog)
	if err != nil {
		return "", err
	}
	return lists.Find(cause.Edit.Tables, func(name string) bool {
		return !slices.ContainsFunc(sources.Tables, func(t engine.Table) bool { return plain(t.Name) == plain(name) })
	}), nil
}

func (s *study) ruleFor(cause benchmarks.Cause) finding {
	const anyQuery = "This holds for any query."
	switch e := cause.Edit; cause.Kind {
	case edit.IntegerDivision:
		return instruction(anyQuery, "Before you divide whole numbers, multiply by 1.0, as in 1.0 * a / b.")
	case edit.ColumnRemoved:
		return instruction(anyQuery,
			"Select only the columns that the question asks for, and none that you only sort or filter by.")
	case edit.Name:
		return instruction("The name is wrong in any query.", "%s does not exist. Write %s in its place.", e.Before, e.After)
	case edit.JoinAdded, edit.JoinKey:
		return joinRule(e)
	case edit.ConditionAdded, edit.ConditionChanged:
		return s.conditionRule(cause)
	case edit.ConditionRemoved:
		return s.removalRule(cause)
	case edit.Aggregate, edit.Column, edit.Expression, edit.ColumnAdded, edit.DistinctAdded, edit.DistinctRemoved:
		return s.termRule(cause)
	default:
		return finding{}
	}
}

func (s *study) questionsOf(cause benchmarks.Cause) map[string]bool {
	ids := map[string]bool{}
	for _, number := range cause.Results {
		ids[s.entries[number-1].Question.ID] = true
	}
	return ids
}

// habitFor looks for a piece that the cause's own expected queries have.
func (s *study) habitFor(cause benchmarks.Cause, piece string) habit {
	own := s.questionsOf(cause)
	return habitOf(s.truths, piece, cause.Edit.Tables, own, own)
}

func byWords(cues []string) string {
	return fmt.Sprintf("The expected queries have it where the question says %s.", strings.Join(cues, " or "))
}

// conditionRule makes a term of a condition that goes with some words. A small model applies an instruction to
// every question, but is shown a term only for a question that has its words.
func (s *study) conditionRule(cause benchmarks.Cause) finding {
	h := s.habitFor(cause, cause.SQL)
	if h.isUniversal() {
		tables := strings.Join(cause.Edit.Tables, " and ")
		why := fmt.Sprintf("All %d expected queries on %s have it.", len(h.with), tables)
		return instruction(why, "Every query that reads %s must have the condition %s.", tables, cause.SQL)
	}
	columns := columnsIn(cause.SQL)
	if len(columns) == 0 {
		return finding{}
	}
	if cues := h.cues(mostCues); cues != nil {
		// A question with half of a name's words calls up its term, so the name has only one word of the column.
		column := strings.TrimSpace(plain(columns[0]))
		name := fmt.Sprintf("the %s filter for %s", column[strings.LastIndexAny(column, "_ ")+1:], cues[0])
		term := &agent.Expression{Name: name, SQL: cause.SQL, Description: "The query must have this condition.", Synonyms: cues}
		return finding{proposals.Lesson{Term: term}, byWords(cues)}
	}
	// The value may be the question's own, while the column that it is compared with is the rule.
	isOtherColumn := len(columns) == 1 && cause.Edit.Before != "" && !slices.Contains(columnsIn(cause.Edit.Before), columns[0])
	if cues := s.habitFor(cause, columns[0]).cues(1); cues != nil && isOtherColumn {
		name := fmt.Sprintf("the column for %s", cues[0])
		term := &agent.Expression{Name: name, SQL: columns[0], Description: "The query must use this column.", Synonyms: cues}
		why := fmt.Sprintf("The expected queries use %s where the question says %s.", columns[0], cues[0])
		return finding{proposals.Lesson{Term: term}, why}
	}
	return finding{}
}

func (s *study) removalRule(cause benchmarks.Cause) finding {
	if cause.Questions < 2 {
		return finding{}
	}
	h := habitOf(s.truths, cause.SQL, cause.Edit.Tables, s.questionsOf(cause), nil)
	if len(h.with) == 0 {
		return instruction("No expected query has it.", "Do not add the condition %s unless the question asks for it.", cause.SQL)
	}
	if cues := h.cues(mostCues); cues != nil {
		const only = "Add the condition %s only if the question asks for it, or says %s."
		return instruction(byWords(cues), only, cause.SQL, strings.Join(cues, " or "))
	}
	return finding{}
}

// termRule takes only the most telling word, as another that goes with the same value need not mean the same.
func (s *study) termRule(cause benchmarks.Cause) finding {
	if columnsIn(cause.Edit.After) == nil {
		return finding{}
	}
	cues := s.habitFor(cause, cause.Edit.After).cues(1)
	if cues == nil {
		return finding{}
	}
	return finding{proposals.Lesson{Term: &agent.Expression{Name: cues[0], SQL: cause.Edit.After}}, byWords(cues)}
}

func joinRule(e edit.General) finding {
	condition := e.After
	if _, key, isWhole := strings.Cut(condition, " ON "); isWhole {
		condition = key
	}
	if len(e.Tables) != 2 || len(columnsIn(condition)) < 2 {
		return finding{}
	}
	join := &agent.Join{Left: e.Tables[0], Right: e.Tables[1], Condition: condition}
	return finding{proposals.Lesson{Join: join}, "This is how the expected queries join these tables."}
}

// isKnown reports whether the agent has the lesson, a term of its name, or its join in another spelling.
func (s *study) isKnown(l proposals.Lesson) bool {
	if s.version == nil {
		return false
	}
	d := s.version.Definition
	spelling := func(j agent.Join) []string {
		return slices.Sorted(slices.Values(strings.Fields(plain(j.Left) + plain(j.Right) + plain(j.Condition))))
	}
	isSame := func(j agent.Join) bool { return slices.Equal(spelling(j), spelling(*l.Join)) }
	return l.Additions().AreIn(d) || l.Term != nil && hasTerm(d, l.Term.Name) ||
		l.Join != nil && slices.ContainsFunc(d.Joins, isSame)
}

// exampleFrom makes an example of the first result that can be one, and returns its number. The lesson is empty if none can.
func (s *study) exampleFrom(ctx context.Context, cases []benchmarks.Result) (proposals.Lesson, int) {
	for _, r := range cases {
		options := s.run.For(r.Question)
		queries, err := s.Workspace.RightQueries(r.ExpectedSQL, options.Dialect)
		if err != nil || len(queries) == 0 || r.Conversation != "" { // a turn means nothing without the earlier ones
			continue
		}
		lesson := proposals.Lesson{Example: &agent.Example{
			Question: r.Question.Question, SQL: strings.TrimSpace(queries[0]), Parameters: options.Parameters,
		}}
		if s.version == nil {
			return lesson, r.Number
		}
		if err = s.check(ctx, s.version, lesson); err == nil {
			return lesson, r.Number
		}
		s.note("The expected query of result %d is not proposed: %s.", r.Number, phrase.Excerpt(err.Error(), 200))
	}
	return proposals.Lesson{}, 0
}
