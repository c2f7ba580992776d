package planner

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/plan"
	"github.com/assay-eval/assay/engine/result"
)

// entry is a name for something in the data.
type entry struct {
	sense
	spelled string
	isValue bool
	isStart bool // only the first words of a value
}

func (p *Planner) enter(name string, s sense) {
	if key := keyOf(name); key != "" {
		p.names[key] = append(p.names[key], entry{sense: s, spelled: name})
	}
}

// enterPart is for some of a name's words, which say nothing if any question may have them.
func (p *Planner) enterPart(words []string, s sense) {
	if !lists.All(words, isGrammar) {
		s.cost += costOfPart
		p.enter(strings.Join(words, " "), s)
	}
}

func (p *Planner) enterTable(t *plan.Table, about spec.AgentTable) {
	if t.IsCalendar() {
		return
	}
	for _, name := range slices.Concat([]string{t.Noun, t.Plural, t.Source.Name, naming.Words(t.Source.Name)}, about.Synonyms) {
		p.enter(name, sense{table: t})
	}
	if deed, is := strings.CutSuffix(t.Noun, "ment"); is { // who is treated has a treatment
		p.enter(deed+"ed", sense{table: t, cost: costOfPart})
	}
	if words := strings.Fields(t.Plural); len(words) > 1 {
		for i, word := range words {
			if !slices.ContainsFunc(p.model.Tables, func(other *plan.Table) bool { return keyOf(other.Noun) == keyOf(word) }) {
				p.enterPart(words[i:i+1], sense{table: t})
			}
		}
	}
	for _, j := range t.Parents {
		if j.Noun != j.To.Noun && !j.To.IsCalendar() {
			p.enter(j.Noun, sense{table: j.To, via: j})
		}
	}
}

var (
	// isGeneric holds for the last word of a name that people leave off, as with a signup date.
	isGeneric = naming.AnyWord("date time at on amount count number name type status code value flag method cm kg km")
	inUnit    = regexp.MustCompile(` (cm|kg|km|mg|ms)$`)
	isDenial  = naming.AnyWord("no not never")
	// alsoCalled reads the synonyms of a metric view's field, which come in its comment.
	alsoCalled = regexp.MustCompile(`Also called (.+)\.$`)
	// nullMeans reads a description such as "NULL for an online order".
	nullMeans = regexp.MustCompile(`(?i)\b(?:null|empty) (?:for|if|when|means) ([^.;,]+)`)
)

func (p *Planner) enterColumn(c *plan.Column, about spec.AgentColumn) {
	s := sense{column: c}
	words := strings.Fields(c.Words)
	if c.Role == plan.Flag {
		words = slices.DeleteFunc(words, func(word string) bool { return word == "is" || word == "has" })
		p.enter(strings.Join(words, " "), sense{test: testOf(c, plan.Equal, c.Yes())})
		s.cost = costOfPart
	}
	own := strings.TrimSuffix(strings.TrimPrefix(strings.Join(words, " "), c.Table.Noun+" "), " of "+c.Table.Noun)
	comment := c.Table.Source.ColumnComments[c.Name]
	if listed := alsoCalled.FindStringSubmatch(comment); listed != nil {
		about.Synonyms = slices.Concat(about.Synonyms, strings.Split(listed[1], ","))
	}
	for _, name := range slices.Concat([]string{c.Words, c.Name, own, turned(words)}, about.Synonyms) {
		p.enter(name, s)
	}
	if inUnit.MatchString(c.Words) {
		p.enter(inUnit.ReplaceAllString(c.Words, " in $1"), s)
	}
	if len(words) == 1 && c.Kind().IsNumber() { // in a table of prices, close is the closing price
		p.enter(c.Words+" "+c.Table.Noun[strings.LastIndex(c.Table.Noun, " ")+1:], s)
	}
	for i := 1; i < len(words); i++ {
		if words[len(words)-1] != "id" {
			p.enterPart(words[i:], s)
		}
		if lists.All(words[i:], isGeneric) && !c.IsForeign() {
			p.enterPart(words[:i], s)
		}
	}
	if c.IsDate() && c == c.Table.MainDate() {
		p.enter("date", sense{column: c, cost: costOfPart})
	}
	if isMainAmount(c) && !isSale(c.Table.Noun) {
		p.enter("revenue", sense{column: c, cost: 2 * costOfPart})
	} else if isMainAmount(c) {
		p.enter("revenue", sense{column: c, cost: costOfPart})
	}
	p.enterNull(c, about.Description+";"+comment)
}

// enterNull makes a word for the rows that lack a value, if a description has one.
func (p *Planner) enterNull(c *plan.Column, description string) {
	meaning := nullMeans.FindStringSubmatch(description)
	if meaning == nil || isDenial(meaning[1]) {
		return
	}
	isOwn := func(w word) bool { return !isGrammar(w.Text) && keyOf(w.Text) != keyOf(c.Table.Noun) }
	p.enter(textOf(those(wordsIn(meaning[1]), isOwn)), sense{test: testOf(c, plan.IsNull, "")})
}

func testOf(c *plan.Column, op plan.Op, value string) *plan.Filter {
	return &plan.Filter{Field: plan.Field{Column: c}, Op: op, Value: value}
}

// turned makes "birth date" of "date of birth", and the other way round.
func turned(words []string) string {
	if at := slices.Index(words, "of"); at >= 0 {
		return strings.Join(slices.Concat(words[at+1:], words[:at]), " ")
	}
	if len(words) < 2 {
		return ""
	}
	return words[len(words)-1] + " of " + strings.Join(words[:len(words)-1], " ")
}

// enterValues makes one test of the values that differ only in their case or their ending.
func (p *Planner) enterValues(c *plan.Column, values []string) {
	if c.IsDate() || c.Role == plan.Flag || c.Kind() != result.Text {
		return
	}
	tests := map[string]*plan.Filter{}
	for _, value := range values {
		words := wordsIn(value)
		if same := tests[textOf(words)]; same != nil {
			*same = oneOf(*same, value)
			continue
		}
		if !strings.ContainsFunc(value, unicode.IsLetter) {
			continue // digits are read as numbers
		}
		test := testOf(c, plan.Equal, value)
		tests[textOf(words)] = test
		e := entry{sense: sense{test: test}, spelled: value, isValue: true}
		p.names[keyOf(value)] = append(p.names[keyOf(value)], e)
		if isCode(value) && len(value) == 2 && c.Distinct <= mostCodes {
			p.codes = append(p.codes, e)
		}
		// "Apple" stands for Apple Inc.
		isEnding := func(w word) bool { return isLegalForm(w.Text) || w.Text == "," }
		if len(words) > 1 && lists.All(words[1:], isEnding) {
			e.spelled, e.isStart = value[:words[0].End], true
			p.names[keyOf(e.spelled)] = append(p.names[keyOf(e.spelled)], e)
		}
	}
}

const mostCodes = 250

var (
	isCode      = regexp.MustCompile(`^[A-Z]{2,3}$`).MatchString
	isLegalForm = naming.AnyWord("inc corp corporation co company ltd limited llc plc gmbh bv ag sa group holding com")
)

// oneOf lets a test of equality pass some more values.
func oneOf(test plan.Filter, more ...string) plan.Filter {
	values := valuesOf(test)
	for _, value := range more {
		if !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	if len(values) > 1 {
		test.Op, test.Value, test.Values = plan.OneOf, "", values
	}
	return test
}

func valuesOf(test plan.Filter) []string {
	if test.Op == plan.OneOf {
		return slices.Clone(test.Values)
	}
	return []string{test.Value}
}

// enterTerm returns the keys of a term's names.
func (p *Planner) enterTerm(e spec.Expression) (term *plan.Term, keys []string) {
	term = lists.Find(p.model.Terms, func(t *plan.Term) bool { return t.Name == e.Name })
	for _, name := range append([]string{e.Name}, e.Synonyms...) {
		keys = append(keys, keyOf(name))
		// What an agent's author calls by a word comes before what the data does.
		if term != nil && term.IsMeasure {
			p.enter(name, sense{term: term, cost: -costOfPart})
		} else if term != nil {
			p.enter(name, sense{test: &plan.Filter{Term: term}})
		}
	}
	return term, keys
}
