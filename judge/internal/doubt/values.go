package doubt

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/internal/outline"
)

const mostValues = 50 // of one list

// filter is a test of a stored column against constants.
type filter struct {
	source  *outline.Source
	subject string // the column, perhaps in a function, in the normal spelling
	op      string // IN, LIKE or ILIKE
	values  []*outline.Expr
	selects bool // rows count only if they have one of the values
}

// AbsentValues says which values that the query filters on are in no row, or returns "".
func (p *Prober) AbsentValues(ctx context.Context) (string, error) {
	var findings []string
	for _, e := range p.query.Exprs() {
		f := p.filterAt(e)
		if f == nil {
			continue
		}
		absent, err := p.absentOf(ctx, f)
		if err != nil {
			return "", err
		}
		for _, value := range absent {
			finding, err := p.describeAbsent(ctx, f, value)
			if err != nil {
				return "", err
			}
			findings = append(findings, finding)
		}
	}
	return sentences("The expected query filters on a value that is not in the data.", findings), nil
}

// filterAt returns nil for any other expression.
func (p *Prober) filterAt(e *outline.Expr) *filter {
	subject, values := operandsOf(e)
	if subject == nil {
		return nil
	}
	column := columnIn(subject)
	if column == nil || column.Block != e.Block && p.readsUnion() {
		return nil
	}
	f := &filter{source: column.Source, subject: subject.Key(), op: "IN", selects: selectsRows(e)}
	if strings.HasSuffix(e.Op, "LIKE") {
		f.op = strings.TrimPrefix(e.Op, "NOT ")
	}
	f.values = lists.Filter(lists.Map(values, (*outline.Expr).Meant), f.isWorthTesting)
	if len(f.values) == 0 || len(f.values) > mostValues {
		return nil
	}
	return f
}

// operandsOf reads a test for some values or against them. x = 1 OR x = 2 is one test.
func operandsOf(e *outline.Expr) (subject *outline.Expr, values []*outline.Expr) {
	if e.Kind != outline.Operator {
		return nil, nil
	}
	if e.Parent != nil && e.Parent.Is("OR") {
		if whole, _ := e.Parent.OneOf(); whole != nil {
			return nil, nil
		}
	}
	switch left, op, right := e.Sides(); {
	case op == "<>":
		return left, []*outline.Expr{right}
	case e.Is("NOT IN"):
		return e.Args[0], e.Args[1].Args
	case e.Is("LIKE", "ILIKE", "NOT LIKE", "NOT ILIKE"):
		return e.Args[0], e.Args[1:]
	}
	return e.OneOf()
}

// keepingNull are functions of a column that give no value for the NULL of an outer join, as coalesce would.
var keepingNull = strings.Fields("lower upper trim ltrim rtrim year extract date_part datepart strftime")

// columnIn returns the stored column that an expression is, or is a plain function of.
func columnIn(e *outline.Expr) *outline.Expr {
	e = e.Meant()
	if e.Stored != "" {
		return e
	}
	args := lists.Filter(e.Args, func(arg *outline.Expr) bool { return arg.Kind != outline.Literal })
	if !e.Is(keepingNull...) || len(args) != 1 {
		return nil
	}
	return columnIn(args[0])
}

// readsUnion reports whether a column may come from more tables than the one that the outline leads to.
func (p *Prober) readsUnion() bool {
	return slices.ContainsFunc(p.query.Blocks, func(b *outline.Block) bool {
		return slices.ContainsFunc(b.Sources, func(s *outline.Source) bool { return s.Query != nil && len(s.Query.Arms) > 1 })
	})
}

// selectsRows is false for a test that leaves rows out, is one of several ways in, or only gives a label.
// Those are often written for values that the data might have one day.
func selectsRows(test *outline.Expr) bool {
	if test.Is("<>") || strings.HasPrefix(test.Op, "NOT") {
		return false
	}
	isInCase := false
	for e := test.Parent; e != nil; e = e.Parent {
		switch {
		case e.Is("NOT", "OR"):
			return false
		case e.IsAggregate():
			return true
		}
		isInCase = isInCase || !e.Is("AND") && e.Kind != outline.Brackets
	}
	return !isInCase && test.Item != nil && test.Item.List.Separator == "AND"
}

// isWorthTesting leaves out the constants of flags and guards.
func (f *filter) isWorthTesting(value *outline.Expr) bool {
	if value.Kind != outline.Literal || slices.Contains([]string{"0", "1", "TRUE", "FALSE", "NULL", "''"}, value.Key()) {
		return false
	}
	return f.selects || value.Block.Outline.TokensIn(value.Span)[0].Kind != sqltext.Number
}

func (f *filter) from() string {
	query := f.source.Block.Outline
	return " FROM " + query.Text(f.source.Name) + " AS " + query.Quoted(f.source.Label)
}

// absentOf returns the values that no row has. An empty table says nothing about any.
func (p *Prober) absentOf(ctx context.Context, f *filter) (absent []*outline.Expr, _ error) {
	counts := lists.Map(f.values, func(value *outline.Expr) string {
		return fmt.Sprintf("max(CASE WHEN %s %s (%s) THEN 1 ELSE 0 END)", f.subject, f.op, value.Text())
	})
	rows, err := p.probe(ctx, "SELECT "+strings.Join(counts, ", ")+f.from(), "SELECT COLUMNS(*)::INTEGER FROM $rows")
	for i, value := range f.values {
		if rows != nil && rows[0][i].Text == "0" {
			absent = append(absent, value)
		}
	}
	return absent, err
}

// nearestSQL finds the value in another case or padding, or with a slip of the pen.
// Among codes and dates, a neighbour is no slip.
const nearestSQL = `
	SELECT stored FROM (
		SELECT DISTINCT c0::VARCHAR AS stored, strip_accents(lower(trim(stored))) AS has,
			strip_accents(lower(trim(c1::VARCHAR, ' %'))) AS wants FROM $rows
		WHERE abs(length(has) - length(wants)) <= 2 AND length(wants) <= 100)
	WHERE damerau_levenshtein(has, wants) <= if(regexp_matches(wants, '\d'), 0, least(length(wants) // 5, 2))
	ORDER BY damerau_levenshtein(has, wants), stored LIMIT 1`

// describeAbsent returns "" if the value's absence is no cause for doubt.
func (p *Prober) describeAbsent(ctx context.Context, f *filter, value *outline.Expr) (string, error) {
	rows, err := p.probe(ctx, "SELECT "+f.subject+", "+value.Text()+f.from(), nearestSQL)
	if err != nil || len(rows) == 0 && !f.selects {
		return "", err
	}
	op := strings.Replace(f.op, "IN", "=", 1)
	finding := fmt.Sprintf("No row has %s %s %s.", unnumbered(f.subject, f.source), op, phrase.Excerpt(value.Key(), longest))
	if len(rows) == 0 {
		return finding, nil
	}
	nearest := rows[0][0].Text
	isNearest := func(other *outline.Expr) bool {
		text, _ := other.StringValue()
		return other != value && text == nearest
	}
	if slices.ContainsFunc(f.values, isNearest) { // the list has both spellings, to be safe
		return "", nil
	}
	return finding + " The nearest is " + sqltext.QuoteValue(phrase.Cut(nearest, longest)) + ".", nil
}
