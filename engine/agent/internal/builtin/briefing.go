package builtin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// briefing is what the model is told for one question. The system text is the
// same for every question where the tables fit, so Ollama reads it only once.
type briefing struct {
	system   string
	examples []model.Turn
	hints    []string
	defaults datasets.Parameters // of the examples that are shown
	summary  string              // for the record
}

// brief spends at most about budget bytes on tables, and a third as much on examples.
func (t *task) brief(question string, budget int) briefing {
	topic := question
	for _, turn := range t.history() {
		topic += " " + turn.Question + " " + turn.SQL
	}
	b := briefing{defaults: datasets.Parameters{}}
	namesOf := func(e spec.Expression) []string { return append([]string{e.Name}, e.Synonyms...) }
	for _, e := range mostAlike(t.schema.expressions, wordsOf(question), 3, 0.5, namesOf) {
		b.hints = append(b.hints, strings.TrimSpace(fmt.Sprintf("%s is %s. %s", e.Name, e.SQL, e.Meaning())))
		topic += " " + e.SQL + " " + e.Filter
	}
	mentions := t.schema.mentions(question)
	for _, m := range mentions {
		b.hints = append(b.hints, fmt.Sprintf("%s is a value of %s.", sqltext.QuoteValue(m.value), m.table.spell(m.column)))
	}
	asked := wordsOf(topic)
	tables, described := t.schema.choose(asked, mentions, budget)
	b.system = t.systemText(tables, described)
	b.examples = workedExamples(tables, question, t.Dialect)
	if example, found := t.schema.absenceExample(question); found {
		b.examples = append(b.examples, example) // and no hint to join, which would lose the rows that are wanted
	} else {
		b.hints = append(b.hints, t.schema.tableHints(tables, asked, mentions)...)
	}
	names := lists.Map(tables, func(chosen *table) string { return chosen.written })
	b.summary = "Tables: " + strings.Join(names, ", ")
	b.addExamples(t.schema.examples, question, budget/3)
	b.summary = strings.Join(append([]string{b.summary}, b.hints...), "\n")
	return b
}

// addExamples adds the agent's two examples that are most like the question, the best last, if they fit in room bytes.
func (b *briefing) addExamples(examples []spec.Example, question string, room int) {
	questionOf := func(e spec.Example) []string { return []string{e.Question} }
	for _, e := range slices.Backward(mostAlike(examples, wordsOf(question), 2, 0.2, questionOf)) {
		if len(e.Parameters) > 0 {
			e.Guidance += "\nUnless the question gives other values: " + e.Parameters.String()
			maps.Copy(b.defaults, e.Parameters)
		}
		size := len(e.Question) + len(e.SQL) + len(e.Guidance)
		if size > room {
			continue
		}
		room -= size
		b.examples = append(b.examples, sqlTurn(strings.TrimSpace(e.Guidance+"\n"+asQuestion(e.Question)), e.SQL))
		b.summary += "\nExample: " + e.Question
	}
}

func asQuestion(text string) string { return "Question: " + text }

func dialectTitle(name string) string {
	return cmp.Or(lists.Find(engine.Dialects(), func(d engine.Dialect) bool { return d.Name == name }).Title, name)
}

// today leaves out the time, so that the system text stays the same all day.
func (t *task) today() string { return t.Now.Format("Today is Monday, 2006-01-02.") }

func (t *task) systemText(tables []*table, described string) string {
	const role = "You answer each question with one %s query, in JSON. Use only these tables and columns."
	lines := []string{fmt.Sprintf(role, dialectTitle(t.Dialect)), "", described}
	for _, j := range t.schema.joins {
		if slices.Contains(tables, j.left) && slices.Contains(tables, j.right) {
			lines = append(lines, strings.TrimSpace("-- Join on "+j.condition+" "+phrase.Excerpt(j.description, 100)))
		}
	}
	for _, f := range t.schema.Functions {
		lines = append(lines, "-- You may call: "+phrase.Excerpt(f.Definition, 300))
	}
	lines = append(lines, "", "Select only what is asked for. Join only if one table is not enough.", t.today())
	return strings.Join(append(lines, t.definition.Instructions...), "\n")
}

// mostAlike returns the few items whose words the question shares most, the best first.
func mostAlike[T any](items []T, asked words, most int, least float64, texts func(T) []string) (best []T) {
	scores, order := make([]float64, len(items)), make([]int, len(items))
	for i, item := range items {
		order[i] = i
		for _, text := range texts(item) {
			scores[i] = max(scores[i], wordsOf(text).share(asked))
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	for _, i := range order[:min(len(order), most)] {
		if scores[i] >= least {
			best = append(best, items[i])
		}
	}
	return best
}

// choose takes tables in order of relevance, each with those that join it to the rest, while they fit.
func (s *Schema) choose(asked words, mentions []mention, budget int) (chosen []*table, described string) {
	scores := map[*table]float64{}
	for _, t := range s.tables {
		scores[t] = t.relevance(asked)
	}
	for _, m := range mentions {
		scores[m.table] += 2
	}
	texts := map[*table]string{}
	room := budget
	bestFirst := func(a, b *table) int { return cmp.Compare(scores[b], scores[a]) }
	for _, t := range slices.SortedStableFunc(slices.Values(s.tables), bestFirst) {
		wanted := []*table{t}
		for _, j := range s.path(chosen, t) {
			wanted = append(wanted, j.right)
		}
		for _, w := range wanted {
			text := w.describe(asked, budget/2)
			if texts[w] == "" && (len(text) <= room || chosen == nil) {
				chosen = append(chosen, w)
				texts[w] = text
				room -= len(text)
			}
		}
	}
	chosen = slices.DeleteFunc(slices.Clone(s.tables), func(t *table) bool { return texts[t] == "" })
	for _, t := range chosen {
		described += texts[t]
	}
	return chosen, strings.TrimSpace(described)
}

func (t *table) relevance(asked words) float64 {
	score := 3*t.words.share(asked) + wordsOf(t.about.Description).share(asked)
	for _, c := range t.columns {
		score += c.words.share(asked) * c.words.share(asked)
	}
	return score
}

// describe writes a table as models have mostly seen one. A table too wide for the budget keeps its relevant columns.
func (t *table) describe(asked words, budget int) string {
	lines := map[*column]string{}
	rank := func(c *column) float64 { return c.words.share(asked) + float64(c.words.shared(words{"id": true}))/2 }
	bestFirst := func(a, b *column) int { return cmp.Compare(rank(b), rank(a)) }
	for _, c := range slices.SortedStableFunc(slices.Values(t.columns), bestFirst) {
		line := written(c.name) + " " + c.plainType()
		if remark := remark(c.about.Description, c.about.Synonyms, c.fewValues()); remark != "" {
			line += " /* " + remark + " */"
		}
		budget -= len(line)
		if budget < 0 && len(lines) > 0 {
			break
		}
		lines[c] = line
	}
	var columns []string
	for _, c := range t.columns {
		if lines[c] != "" {
			columns = append(columns, lines[c])
		}
	}
	text := fmt.Sprintf("CREATE TABLE %s (%s);", t.written, strings.Join(columns, ", "))
	if about := remark(t.about.Description, t.about.Synonyms, ""); about != "" {
		text += " -- " + about
	}
	if t.isMetricView() {
		text = metricRule + text
	}
	return text + "\n"
}

func remark(description string, synonyms []string, values string) string {
	parts := []string{phrase.Excerpt(description, 300), values}
	if len(synonyms) > 0 {
		parts = append(parts, "also called "+strings.Join(synonyms, ", "))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; ")
}

func (c *column) plainType() string {
	if c.isMeasure {
		return "measure"
	}
	switch c.resultKind() {
	case result.Text:
		return "text"
	case result.Integer:
		return "int"
	case result.Decimal, result.Float:
		return "number"
	}
	return phrase.Excerpt(strings.ToLower(c.kind), 100)
}

// fewValues lists the values of a column that has only a few. They are often codes, which a question spells otherwise.
func (c *column) fewValues() string {
	const most, longest = 4, 45
	quoted := lists.Map(c.values[:min(len(c.values), most+1)], sqltext.QuoteValue)
	text := strings.Join(quoted, ", ")
	if len(quoted) <= most && len(text) <= longest {
		return text
	}
	return ""
}
