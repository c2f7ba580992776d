package tables

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/option"
)

// numberProfile follows a column's numbers under both decimal marks at once.
type numberProfile struct {
	seen      tally
	plain     extent // of those that read alike under both
	marks     [2]markProfile
	ambiguous tally // valid under both, with different values
	currency  rune

	shortest, longest int // spellings
}

// markProfile is what a column's numbers come to under one decimal mark.
type markProfile struct {
	extent
	misfits, respelled tally
	oddlyGrouped       int64 // by spaces or points, as codes also are
}

func (p *numberProfile) add(cell grid.Cell, line int) bool {
	text := cell.Text
	byPoint, pointOK := parseNumber(text, point)
	if pointOK && (cell.Kind == grid.Number || byPoint.integer && !byPoint.respelled) {
		p.plain.add(&byPoint)
	} else if !p.addSpelled(text, line, &byPoint, pointOK) {
		return false
	}
	p.seen.add(line, text)
	if p.seen.count == 1 {
		p.shortest = len(text)
	}
	p.shortest = min(p.shortest, len(text))
	p.longest = max(p.longest, len(text))
	return true
}

func (p *numberProfile) addSpelled(text string, line int, byPoint *number, pointOK bool) bool {
	var byComma number
	commaOK := false
	if !pointOK || byPoint.respelled || len(byPoint.fraction) == 3 || byPoint.fraction == "" {
		byComma, commaOK = parseNumber(text, comma)
	}
	currency := max(byPoint.currency, byComma.currency)
	if !pointOK && !commaOK || currency != 0 && p.currency != 0 && currency != p.currency {
		return false
	}
	p.currency = max(p.currency, currency)
	p.marks[point].add(byPoint, pointOK, text, line)
	p.marks[comma].add(&byComma, commaOK, text, line)
	if pointOK && commaOK && byPoint.whole != byComma.whole {
		p.ambiguous.add(line, text)
	}
	return true
}

func (r *markProfile) add(n *number, ok bool, text string, line int) {
	if !ok {
		r.misfits.add(line, text)
		return
	}
	r.extent.add(n)
	if n.respelled {
		r.respelled.add(line, text)
	}
	if n.integer && n.currency == 0 && (n.grouping == ' ' || n.grouping == '.') {
		r.oddlyGrouped++
	}
}

func (p *planner) planNumbers(column *plan, n *numberProfile) error {
	mark, err := p.decimalMark(n)
	if err != nil {
		return err
	}
	underMark := n.marks[mark]
	all := n.plain.with(underMark.extent)
	sqlType := all.sqlType()
	switch {
	case underMark.misfits.count > 0:
		p.note(underMark.misfits, "kept as text because not every value is a number with a decimal %s", markNames[mark])
		return nil
	case underMark.oddlyGrouped == n.seen.count && n.shortest == n.longest && n.shortest > len("123 456"):
		p.note(n.seen, "kept as text because its groups of digits look like codes")
		return nil
	case sqlType == "":
		p.note(n.seen, "kept as text because no number type holds all its digits")
		return nil
	case sqlType == "DOUBLE" && !all.betweenIntegers && all.whole <= 18 && keyName.MatchString(p.column):
		p.planKeys(column, n, mark)
		return nil
	case sqlType != "BIGINT" && sqlType != "DOUBLE":
		p.notes = append(p.notes, fmt.Sprintf("%s: loaded as %s to keep every digit.", p.column, sqlType))
	case sqlType == "BIGINT" && n.shortest == 5 && n.longest == 5 && dateName.MatchString(p.column):
		p.note(n.seen, "kept as numbers, though they may be a spreadsheet's serial numbers for dates")
	}
	column.Type = sqlType
	if underMark.respelled.count > 0 {
		example, _ := parseNumber(underMark.respelled.text, mark)
		p.note(underMark.respelled, "read as numbers with a decimal %s, the first as %s", markNames[mark], example)
		column.respell = func(cell grid.Cell) grid.Cell {
			parsed, ok := parseNumber(cell.Text, mark)
			if ok && cell.Kind != grid.Number {
				cell.Text = parsed.String()
			}
			return cell
		}
	}
	return nil
}

// planKeys undoes the 100001.0 that pandas writes for ids once one is missing.
// Doubles are graded to 4 digits, at which that id would match 100002.0.
func (p *planner) planKeys(column *plan, n *numberProfile, mark int) {
	p.note(n.seen, "ids written with a zero fraction are whole numbers")
	column.Type = "BIGINT"
	column.respell = func(cell grid.Cell) grid.Cell {
		parsed, ok := parseNumber(cell.Text, mark)
		if cell.Kind == grid.Number {
			parsed, ok = parseNumber(cell.Text, point)
		}
		if ok {
			cell.Text = number{negative: parsed.negative, whole: cmp.Or(parsed.whole, "0")}.String()
		}
		return cell
	}
}

var (
	keyName   = regexp.MustCompile(`(?i:(^|[ _])(id|key|code|no|nr|number|year))$|[a-z](Id|ID|Key)$`)
	markNames = []string{point: "point", comma: "comma"}
	dateName  = regexp.MustCompile(`(?i)(^|[ _])(date|datum|day)($|[ _])`)
)

func (p *planner) decimalMark(n *numberProfile) (int, error) {
	notPoint := n.marks[point].misfits.count
	notComma := n.marks[comma].misfits.count
	switch {
	case p.Decimal != "":
		return slices.Index(markNames, p.Decimal), nil
	case p.separator == ',' && p.marks[point]: // then "1,2" is a list
		return point, nil
	case notPoint > notComma:
		return comma, nil
	case notComma > 0 || n.ambiguous.count == 0:
		return point, nil
	case p.marks[point] && !p.marks[comma]:
		return point, nil
	case p.marks[comma] && !p.marks[point]:
		return comma, nil
	case len(p.marks) == 0 && (p.separator == ',' || p.separator != ';' && n.marks[point].respelled.count == 0):
		return point, nil
	}
	byPoint, _ := parseNumber(n.ambiguous.text, point)
	byComma, _ := parseNumber(n.ambiguous.text, comma)
	return 0, option.Errorf("%s, column %s: %s is %s with %s point and %s with %s comma: choose one of them",
		p.place(n.ambiguous.line), p.column, grid.Excerpt(n.ambiguous.text),
		byPoint, option.Flag("decimal"), byComma, option.Flag("decimal"))
}
