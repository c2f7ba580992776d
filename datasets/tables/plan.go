package tables

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
)

// plan says how a column of the source is loaded.
type plan struct {
	Column
	index   int
	respell func(grid.Cell) grid.Cell // nil if SQL can read the cells as they are
}

// planner chooses the types of a table's columns.
type planner struct {
	*source
	Options
	marks  map[int]bool // decimal marks that some column can only be read with
	orders map[int]bool // likewise, date orders

	column string // the one being planned
	notes  []string
}

func planColumns(src *source, profiles []*profile, opts Options) ([]plan, []string, error) {
	plans, notes := nameColumns(src.names, profiles)
	if len(plans) == 0 {
		return nil, nil, errEmpty
	}
	p := planner{source: src, Options: opts, notes: notes, marks: map[int]bool{}, orders: map[int]bool{}}
	for _, column := range plans {
		if !p.keptAsText(column.Name) {
			p.noteConventions(profiles[column.index])
		}
	}
	for i := range plans {
		p.column = plans[i].Name
		if err := p.plan(&plans[i], profiles[plans[i].index]); err != nil {
			return nil, nil, err
		}
	}
	return plans, p.notes, nil
}

func (p *planner) keptAsText(column string) bool {
	return slices.ContainsFunc(p.Text, func(name string) bool { return strings.EqualFold(name, column) })
}

// noteConventions notes the decimal mark and date order that a column must have, for the columns that could have either.
func (p *planner) noteConventions(c *profile) {
	if n := &c.numbers; n.seen.count == c.values() {
		for mark, underMark := range n.marks {
			if underMark.misfits.count == 0 && underMark.fractional && n.marks[1-mark].misfits.count > 0 {
				p.marks[mark] = true
			}
		}
	}
	orders := c.moments.orders()
	if c.moments.seen.count == c.values() && len(orders) == 1 {
		p.orders[orders[0]] = true
	}
}

// note says something about the column, if there are cells that it is true of.
func (p *planner) note(cells tally, format string, args ...any) {
	if cells.count > 0 {
		p.notes = append(p.notes, fmt.Sprintf("%s: %s (%s).", p.column, fmt.Sprintf(format, args...), cells.where(p.place)))
	}
}

func (p *planner) plan(column *plan, c *profile) (err error) {
	values := c.values()
	markedText := c.typedText == values
	switch {
	case values == 0 || p.keptAsText(column.Name):
	case c.nested.count == values:
		column.Type = "JSON"
	case c.durations.count > 0 && c.durations.count+c.moments.plainTimes() == values:
		column.Type = "INTERVAL"
	case c.booleans.count == values && !markedText:
		column.Type = "BOOLEAN"
	case c.numbers.seen.count == values && !markedText:
		err = p.planNumbers(column, &c.numbers)
	case c.moments.seen.count == values && (!markedText || p.textDates):
		err = p.planMoments(column, &c.moments)
	default:
		p.explainText(c)
	}
	p.note(c.failed, "spreadsheet errors are NULL")
	if column.Type == "" {
		column.Type = "VARCHAR"
		p.note(c.padded, "spaces around values are removed")
		p.note(c.decomposed, "accents stored apart from their letters are joined to them")
		p.note(c.noBreak, "no-break spaces are kept, and do not equal plain spaces")
		if strings.EqualFold(c.missing.text, "null") || c.missing.text == `\N` {
			p.note(c.missing, "marks for a missing value are kept as text in a text column")
		}
		return err
	}
	if c.typedText > 0 && !markedText {
		note := fmt.Sprintf("%s: values stored as text among the others are read as %s too.", p.column, column.Type)
		p.notes = append(p.notes, note)
	}
	p.note(c.missing, "marks for a missing value are NULL")
	if c.missing.count > 0 {
		column.respell = missingAsNull(column.respell)
	}
	return err
}

func missingAsNull(respell func(grid.Cell) grid.Cell) func(grid.Cell) grid.Cell {
	return func(cell grid.Cell) grid.Cell {
		if isMissing(cell) {
			return grid.Cell{}
		} else if respell != nil {
			return respell(cell)
		}
		return cell
	}
}

var withUnit = regexp.MustCompile(`^[-+]?\d[\d.,]*(\s?%|\s[^\d\s]{1,4})$`)

// explainText says why a column that one might take for numbers or dates is text.
func (p *planner) explainText(c *profile) {
	numbers, moments := c.numbers.seen, c.moments.seen
	values := c.values()
	switch {
	case c.zeros.count > 0 && c.zeros.count+numbers.count == values:
		p.note(c.zeros, "kept as text for its leading zeros")
	case numbers.count == values:
		p.note(numbers, "the file stores these numbers as text, so they stay text")
	case moments.count == values:
		p.note(moments, "the file stores these dates as text, so they stay text")
	case 2*numbers.count >= values:
		p.note(cmp.Or(c.words, moments, c.booleans, c.nested), "kept as text because not every value is a number")
	case 2*moments.count >= values:
		p.note(cmp.Or(c.words, numbers, c.booleans, c.nested), "kept as text because not every value is a date")
	case 2*c.durations.count >= values:
		p.note(cmp.Or(c.words, numbers, moments, c.booleans), "kept as text because not every value is a duration")
	case withUnit.MatchString(c.words.text):
		p.note(c.words, "kept as text because a unit follows the number")
	}
}
