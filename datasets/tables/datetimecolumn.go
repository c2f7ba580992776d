package tables

import (
	"slices"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/option"
)

// momentProfile follows a column's dates under every order at once.
type momentProfile struct {
	seen, respelled, shortYears tally
	misfits                     [len(dateOrders)]tally
	differ                      [len(dateOrders)][len(dateOrders)]tally // valid under both orders, as different days

	dated, timed, zoned        int64
	nanoseconds, pastNanoRange bool
}

func (p *momentProfile) add(text string, line int) bool {
	m, ok := parseMoment(text)
	if !ok {
		return false
	}
	p.seen.add(line, text)
	if m.respelled {
		p.respelled.add(line, text)
	}
	if m.clock != "" {
		p.timed++
		p.nanoseconds = p.nanoseconds || m.hasNanoseconds()
	}
	if m.zone != "" {
		p.zoned++
	}
	if m.hasDate {
		p.addDate(m, text, line)
	}
	return true
}

func (p *momentProfile) addDate(m moment, text string, line int) {
	p.dated++
	if m.shortYear {
		p.shortYears.add(line, text)
	}
	for order, d := range m.dates {
		if d == (date{}) {
			p.misfits[order].add(line, text)
			continue
		}
		p.pastNanoRange = p.pastNanoRange || d.year < 1678 || d.year > 2261
		for other, e := range m.dates[:order] {
			if e != d && e != (date{}) {
				p.differ[other][order].add(line, text)
			}
		}
	}
}

// plainTimes counts the values if all are times such as 08:30:00, which among durations are durations too.
func (p *momentProfile) plainTimes() int64 {
	if p.dated+p.zoned+p.respelled.count > 0 {
		return 0
	}
	return p.seen.count
}

// orders returns those under which every date is valid.
func (p *momentProfile) orders() []int {
	var orders []int
	for order, misfits := range p.misfits {
		if misfits.count == 0 {
			orders = append(orders, order)
		}
	}
	return orders
}

func (p *planner) planMoments(column *plan, m *momentProfile) error {
	order, err := p.dateOrder(m)
	if err != nil {
		return err
	}
	if m.misfits[order].count > 0 {
		p.note(m.misfits[order], "kept as text because not every value is a date in the order %s", dateOrders[order])
		return nil
	}
	column.Type = m.sqlType()
	if column.Type == "" {
		p.note(m.seen, "kept as text because no one type holds its mix of dates, times, zones and fractions")
		return nil
	}
	if m.zoned > 0 {
		p.note(m.seen, "each time keeps its instant, but not its own offset from UTC")
	}
	p.note(m.shortYears, "two-digit years are taken to be from %d to %d", firstShortYear, firstShortYear+99)
	if m.respelled.count > 0 {
		example, _ := parseMoment(m.respelled.text)
		p.note(m.respelled, "read as %s, the first as %s", column.Type, example.spell(order))
		column.respell = func(cell grid.Cell) grid.Cell {
			if parsed, ok := parseMoment(cell.Text); ok {
				cell.Text = parsed.spell(order)
			}
			return cell
		}
	}
	return nil
}

func (p *planner) dateOrder(m *momentProfile) (int, error) {
	orders := m.orders()
	if len(orders) == 0 {
		return dmy, nil
	}
	if given := slices.Index(dateOrders[:], p.DateOrder); given >= 0 {
		return given, nil
	}
	usual := slices.DeleteFunc(slices.Clone(orders), func(order int) bool { return !p.orders[order] })
	if len(usual) == 1 {
		return usual[0], nil
	}
	for _, other := range orders[1:] {
		if cell := m.differ[orders[0]][other]; cell.count > 0 {
			example, _ := parseMoment(cell.text)
			return 0, option.Errorf("%s, column %s: %s is %s with %s %s and %s with %s %s: choose one of them, or set %s %[2]q",
				p.place(cell.line), p.column, grid.Excerpt(cell.text),
				example.spell(orders[0]), option.Flag("date-order"), dateOrders[orders[0]],
				example.spell(other), option.Flag("date-order"), dateOrders[other], option.Flag("text"))
		}
	}
	return orders[0], nil
}

// sqlType returns the type that holds every moment exactly, or "" if none does.
func (m *momentProfile) sqlType() string {
	all := m.seen.count
	switch {
	case m.dated == 0 && !m.nanoseconds:
		return "TIME"
	case m.dated != all:
		return ""
	case m.timed == 0:
		return "DATE"
	case m.zoned == all && !m.nanoseconds:
		return "TIMESTAMPTZ"
	case m.zoned > 0:
		return ""
	case !m.nanoseconds:
		return "TIMESTAMP"
	case !m.pastNanoRange:
		return "TIMESTAMP_NS"
	}
	return ""
}
