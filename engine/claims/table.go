package claims

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
)

// table is a result as measures, and the labels and periods that tell whose they are.
type table struct {
	Source
	rows         []row
	dimensions   []*dimension
	measures     []*measure
	timeColumns  []column
	grains       [figures.Grains]bool // that its periods have
	grain        figures.Grain        // by which its rows go
	partial      bool                 // the data has rows that it lacks
	labels       map[string][]label   // by their words
	longestLabel int
	null         *label // of the rows that have none
	selections   map[string]selection
	splits       map[splitKey][]selection
	counts       map[splitKey]int
	rankings     map[rankingKey][]selection
}

// row is one of the source's, or a part of it where columns such as revenue_2024 and revenue_2025 were stacked.
type row struct {
	source int
	period figures.Period
}

// dimension is a column of labels.
type dimension struct {
	column
	axis    int
	values  []string // each once
	ofRow   []int    // the value of each row of the source
	numeric bool     // its labels are numbers, such as ids
}

// column is one of the source's.
type column struct {
	name  string
	keys  []string // of its name's words
	texts []string // "" for NULL
}

func (c column) words() language.Text { return language.Words(c.name) }

func (t *table) isTimed() bool { return t.grains != [figures.Grains]bool{} }

func tableOf(source Source) *table {
	t := &table{Source: source, selections: map[string]selection{}, splits: map[splitKey][]selection{}}
	t.counts, t.rankings = map[splitKey]int{}, map[rankingKey][]selection{}
	t.partial = source.Rows.Truncated || keepsSomeRows(source.SQL, len(source.Rows.Rows))
	periods := make([]figures.Period, len(source.Rows.Rows))
	var numbers []*measure
	for _, c := range columnsOf(source) {
		m := measureOf(c, source.SQL)
		switch {
		case t.takePeriods(c, periods):
		case m == nil || m.isCode():
			t.addDimension(c, m != nil)
		default:
			numbers = append(numbers, m)
		}
	}
	// With nothing else to tell the rows apart, the first column does, as a rating before a count.
	if len(t.dimensions) == 0 && !t.isTimed() && len(numbers) > 1 && len(periods) > 1 && numbers[0].isWhole {
		t.addDimension(numbers[0].column, true)
	}
	for i, period := range periods {
		if !t.isTotal(i, numbers) {
			t.rows = append(t.rows, row{i, period.Filled()})
		}
	}
	t.stack(numbers)
	t.indexLabels()
	return t
}

func columnsOf(source Source) []column {
	names := source.Rows.Columns
	if len(names) == 0 && len(source.Rows.Rows) > 0 {
		names = lists.Times(len(source.Rows.Rows[0]), func(i int) string { return fmt.Sprint("column ", i+1) })
	}
	return lists.Times(len(names), func(i int) column {
		name := names[i]
		return column{name, keysOf(name), lists.Map(source.Rows.Rows, func(row []any) string {
			if i >= len(row) || row[i] == nil {
				return ""
			}
			return strings.TrimSpace(result.CellOf(row[i]).Text)
		})}
	})
}

var (
	limit       = regexp.MustCompile(`(?i)\b(?:limit|top|first|next)\s*\(?\s*(\d+)`)
	dropsGroups = regexp.MustCompile(`(?i)\b(having|qualify)\b|\b(rn|rnk|rank|row_?num\w*)\s*(<|=)`)
)

// keepsSomeRows reports whether a query cuts its groups down to the first or the largest.
func keepsSomeRows(sql string, rows int) bool {
	isReached := func(found []string) bool { return found[1] == strconv.Itoa(rows) }
	return dropsGroups.MatchString(sql) || slices.ContainsFunc(limit.FindAllStringSubmatch(sql, -1), isReached)
}

func (t *table) addDimension(c column, numeric bool) {
	d := &dimension{column: c, axis: len(t.dimensions), numeric: numeric}
	places := map[string]int{}
	for _, text := range c.texts {
		place, known := places[text]
		if !known {
			place = len(d.values)
			places[text] = place
			d.values = append(d.values, text)
		}
		d.ofRow = append(d.ofRow, place)
	}
	t.dimensions = append(t.dimensions, d)
}

var rollsUp = regexp.MustCompile(`(?i)\b(rollup|cube|grouping sets)\b`)

// isTotal reports whether a row sums others, and so must not be summed with them.
func (t *table) isTotal(source int, numbers []*measure) bool {
	if len(t.Rows.Rows) < 3 || len(numbers) == 0 {
		return false
	}
	isSum := func(c column) bool {
		const longest = 20
		text := c.texts[source]
		return text == "" && rollsUp.MatchString(t.SQL) || len(text) <= longest && totalLabel(text)
	}
	return slices.ContainsFunc(t.timeColumns, isSum) ||
		slices.ContainsFunc(t.dimensions, func(d *dimension) bool { return isSum(d.column) })
}

func totalLabel(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(language.All(), func(l *language.Language) bool { return l.Meaning(text).Has(language.InTotal) })
}

// stack makes rows of columns whose names differ only by a period, so that a wide result reads like a long one.
// Any other column, such as the growth, goes with the last period.
func (t *table) stack(numbers []*measure) {
	var periods []figures.Period
	for _, m := range numbers {
		if m.period != (figures.Period{}) && !slices.Contains(periods, m.period) {
			periods = append(periods, m.period)
		}
	}
	if len(periods) < 2 {
		for _, m := range numbers {
			m.values = lists.Map(t.rows, func(r row) float64 { return m.values[r.source] })
		}
		t.measures = numbers
		return
	}
	slices.SortFunc(periods, comparePeriods)
	short := t.rows
	t.rows = nil
	for _, period := range periods {
		t.noteGrains(period)
		for _, r := range short {
			t.rows = append(t.rows, row{r.source, r.period.With(period).Filled()})
		}
	}
	for _, m := range numbers {
		long := lists.Find(t.measures, func(other *measure) bool {
			return other.parts != nil && slices.Equal(other.keys, m.keys)
		})
		if long == nil {
			copied := *m
			long = &copied
			long.values = slices.Repeat([]float64{math.NaN()}, len(t.rows))
			long.parts = make([]column, len(t.rows))
			t.measures = append(t.measures, long)
		}
		place := slices.Index(periods, m.period)
		if place < 0 {
			place = len(periods) - 1
		}
		for i, r := range short {
			long.values[place*len(short)+i] = m.values[r.source]
			long.parts[place*len(short)+i] = m.column
		}
	}
}

// sharesValues reports whether one of the table's measures has the same values as another table's.
func (t *table) sharesValues(other *measure) bool {
	isSame := func(a, b float64) bool { return math.Abs(a-b) <= 1e-3*math.Abs(a) }
	sorted := slices.Sorted(slices.Values(other.values))
	return slices.ContainsFunc(t.measures, func(m *measure) bool {
		return slices.EqualFunc(slices.Sorted(slices.Values(m.values)), sorted, isSame)
	})
}

// titleOf names a row by its labels.
func (t *table) titleOf(i int) string {
	r := t.rows[i]
	parts := lists.Map(t.dimensions, func(d *dimension) string { return d.texts[r.source] })
	if t.isTimed() {
		parts = append(parts, r.period.At(t.grain).String())
	}
	return strings.Join(lists.Filter(parts, func(part string) bool { return part != "" }), ", ")
}

func (t *table) cellsOf(r reading) (cells []ClaimCell) {
	const most = 12
	rows := slices.Concat(r.at.rows[:min(len(r.at.rows), most)], r.base.rows[:min(len(r.base.rows), most)])
	for n, i := range rows {
		for _, m := range []*measure{r.of, r.by} {
			if m == nil || math.IsNaN(m.values[i]) || slices.Index(rows, i) < n || len(cells) == most {
				continue
			}
			c, source := t.columnOf(m, i), t.rows[i].source
			cells = append(cells, ClaimCell{t.Name, source + 1, t.titleOf(i), c.name, c.texts[source]})
		}
	}
	return cells
}

// columnOf returns the source's column that has a row's value of a measure.
func (t *table) columnOf(m *measure, row int) column {
	if m.parts != nil {
		return m.parts[row]
	}
	return m.column
}
