package forms

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/judge/internal/match"
)

// layouts are the ways to write each period. A capital is a field, and _ any gap or none.
// Those in digits alone need a name, query or question that declares them.
var layouts = map[period][]string{
	monthOfYear:   {"N", "M", "m_M"},
	quarterOfYear: {"Q", "K_Q", "Q_K"},
	weekday:       {"A"},
	week:          {"Y_k?w_W", "(?:k?w|week)_W_Y"},
	month:         {"Y-M", "M-Y", "N_Y", "Y_N", "Y_m_M", "N_Z", "YM"},
	quarter:       {"Y_K_Q", "K_Q_Y", "Q_K_Y", "K_Q_Z", "Y-Q"},
	year:          {"Y", "(?:fy|gj|bj)_Y", "(?:fy|gj|bj)_Z"},
	day:           {"Y-M-D", "D-M-Y", "M-D-Y", "N_D_Y", "D_N_Y", "YMD"},
}

var fields = map[rune]string{
	'Y': `([12]\d{3})`, 'Z': `'?(\d\d)`, 'Q': `([1-4])(?:st|nd|rd|th|e)?`, 'M': `(1[0-2]|0?[1-9])`,
	'W': `(5[0-3]|[1-4]\d|0?[1-9])`, 'D': `(3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?`,
	'K': `(?:q|k|qtr|quarter|kwartaal|quartal)`, '-': `[-/. ]`, '_': `[-/.,_ ]*`,
}

// spelling is a layout as a pattern that Go and DuckDB both read, on text in lower case.
type spelling struct {
	*regexp.Regexp
	layout string
}

var namedFields = map[rune]language.List{'N': language.Months, 'A': language.Weekdays}

var spellings = sync.OnceValue(func() map[period][]spelling {
	all := map[period][]spelling{}
	for p, ways := range layouts {
		for _, layout := range ways {
			pattern := ""
			for _, r := range layout {
				if list, isNamed := namedFields[r]; isNamed {
					pattern += "(" + strings.Join(slices.Sorted(maps.Keys(list.Numbered())), "|") + `)\.?`
				} else if field, isField := fields[r]; isField {
					pattern += field
				} else {
					pattern += string(r)
				}
			}
			all[p] = append(all[p], spelling{regexp.MustCompile(`^\s*` + pattern + `\s*$`), layout})
		}
	}
	return all
})

// group returns the number of a field's group in the pattern, or 0.
func (sp spelling) group(field rune) int {
	captured := lists.Filter([]rune(sp.layout), func(r rune) bool { return strings.ContainsRune("YZQMWDNA", r) })
	return slices.Index(captured, field) + 1
}

// readSpelled reads a column in the first spelling that all its values have.
func (s *search) readSpelled(p period, c, other *column) *reading {
	fitting := lists.Filter(spellings()[p], func(sp spelling) bool {
		isDigits := strings.Trim(sp.layout, "YMDQ") == "" || sp.layout == "Y-Q"
		if isNumber(c) && strings.Trim(sp.layout, "YMDQ") != "" {
			return false // 2025.3 is no month
		}
		isTooShort := len(c.values[0]) < map[string]int{"YM": len("202503"), "YMD": len("20250301")}[sp.layout]
		return lists.All(c.values, func(v string) bool { return sp.MatchString(strings.ToLower(v)) }) &&
			!isTooShort && (!isDigits || s.declares(c, period(strings.TrimSuffix(string(p), " of year"))))
	})
	if len(fitting) == 0 {
		return nil
	}
	sp := fitting[0]
	if len(fitting) > 1 && fitting[1].layout == "M-D-Y" && isMonthFirst(c, other) {
		sp = fitting[1]
	}
	r := &reading{period: p, sql: sp.sql(p, c)}
	if !slices.Contains(parts, p) || !isNumber(c) {
		r.words = fmt.Sprintf("%s written as %s", c.title(), quoted(c.values[0]))
	}
	return r
}

// isMonthFirst settles 03/05/2024 by the query's format, or else by the days of the other side.
func isMonthFirst(c, other *column) bool {
	format := strings.NewReplacer("%-", "%").Replace(strings.Join(c.origin.Texts, ""))
	if m, d := strings.Index(format, "%m"), strings.Index(format, "%d"); m >= 0 && d >= 0 {
		return m < d
	}
	days := other.set(plain)
	return lists.All(c.values, func(value string) bool {
		date, err := time.Parse("1 2 2006", string(language.Words(value)))
		return err == nil && days[date.Format(time.DateOnly)]
	})
}

func (sp spelling) sql(p period, c *column) string {
	field := func(r rune) string {
		text := fmt.Sprintf("regexp_extract(lower(%s), %s, %d)", c.text(), sqltext.QuoteValue(sp.String()), sp.group(r))
		list, isNamed := namedFields[r]
		if !isNamed {
			return "TRY_CAST(" + text + " AS INTEGER)"
		}
		numbers := list.Numbered()
		names := slices.Sorted(maps.Keys(numbers))
		values := match.Each(len(names), ", ", func(i int) string { return strconv.Itoa(numbers[names[i]]) })
		return fmt.Sprintf("[%s][list_position([%s], %s)]", values, sqltext.QuoteValues(names), text)
	}
	value := map[rune]string{'M': "1", 'D': "1"}
	for _, r := range "YZQMWDNA" {
		if sp.group(r) > 0 {
			value[r] = field(r)
		}
	}
	if value['N'] != "" {
		value['M'] = value['N']
	}
	if value['Z'] != "" {
		value['Y'] = "2000 + " + value['Z']
	}
	switch p {
	case monthOfYear:
		return value['M']
	case quarterOfYear:
		return value['Q']
	case weekday:
		return value['A']
	case week: // of ISO 8601, whose first week has 4 January
		return fmt.Sprintf("date_trunc('week', make_date(%s, 1, 4))::DATE + 7 * (%s - 1)", value['Y'], value['W'])
	case quarter:
		value['M'] = "3 * " + value['Q'] + " - 2"
	}
	return fmt.Sprintf("TRY(make_date(%s, %s, %s))", value['Y'], value['M'], value['D'])
}

// edge says which day of a period some dates all are.
type edge int

const (
	noEdge edge = iota
	firstDay
	lastDay
)

func edgeOf(p period, dates []string) edge {
	starts := func(daysLater int) bool {
		return lists.All(dates, func(text string) bool {
			date, err := time.Parse(time.DateOnly, plain(text))
			date = date.AddDate(0, 0, daysLater)
			if p == week {
				return err == nil && date.Weekday() == time.Monday
			}
			months := map[period]time.Month{month: 1, quarter: 3, year: 12}[p]
			return err == nil && date.Day() == 1 && (date.Month()-1)%months == 0
		})
	}
	switch {
	case starts(0):
		return firstDay
	case starts(1):
		return lastDay
	}
	return noEdge
}
