package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/plan"
	"github.com/assay-eval/assay/engine/result"
)

// these words some rows: `orders with status "open" and an order date in 2024`.
func these(noun string, conditions []condition) string {
	for at, c := range conditions {
		rest, isWith := strings.CutPrefix(c.words, "with ")
		switch {
		case at == 0:
			noun += " " + c.words
		case isWith && strings.HasPrefix(conditions[at-1].words, "with "):
			noun += " and " + rest
		default:
			noun += " and " + c.words
		}
	}
	return noun
}

// over words a figure of some rows, after "the": `total quantity of order lines with …`.
func (s *stock) over(f figure, conditions []condition) string {
	rows := these(s.Plural, conditions)
	switch {
	case f.words == "":
		return "number of " + rows
	case s.IsMetricView():
		return these(f.words, conditions)
	case f.Term != nil && len(conditions) == 0:
		return f.words
	case f.Term != nil:
		return f.words + " from " + rows
	case strings.Contains(f.words, " of ") || f.Func == plan.Sum:
		return f.words + " across " + rows
	}
	return f.words + " of " + rows
}

// question asks for a figure of some rows, for each group if there is a grouping.
func (s *stock) question(f figure, g grouping, conditions []condition) string {
	asked := "what is the " + s.over(f, conditions)
	switch n := len(conditions); {
	case f.words == "" && n == 0:
		return fmt.Sprintf("How many %s are there for each %s?%s", s.Plural, g.words, g.naming())
	case f.words == "":
		asked = fmt.Sprintf("how many %s %s", these(s.Plural, conditions[:n-1]), conditions[n-1].asVerb())
	case g.words != "" && n == 0 && s.oneIn(2):
		return fmt.Sprintf("Show the %s by %s.%s", s.over(f, nil), g.words, g.naming())
	}
	if g.words == "" {
		return capital(asked) + "?"
	}
	return fmt.Sprintf("For each %s, %s?%s", g.words, asked, g.naming())
}

// naming says by which columns to show a parent, unless that goes without saying.
func (g grouping) naming() string {
	if g.table == nil {
		return ""
	}
	if words := g.by[0].Column.Words; len(g.by) == 1 && (words == g.table.Noun || strings.HasSuffix(words, "name")) {
		return ""
	}
	return fmt.Sprintf(" Identify each %s by %s.", g.words, series(columnWords(g.by)))
}

// give says which columns an answer has.
func give(by []plan.Dimension, more ...string) string {
	return "Give the " + series(append(columnWords(by), more...))
}

func columnWords(by []plan.Dimension) []string {
	return lists.Map(by, func(d plan.Dimension) string {
		if words := d.Column.Words; len(words) > 4 || !strings.HasSuffix(words, " id") {
			return words
		}
		return "id" // of the likes of pid
	})
}

func series(words []string) string { return english.WordSeries(words, "and") }

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

var startsWithVowel = regexp.MustCompile(`^([aeio]|u[^sn]|un[^i]|hour)`)

func withArticle(noun string) string {
	if startsWithVowel.MatchString(noun) {
		return "an " + noun
	}
	return "a " + noun
}

// pluralOf is that of a parent, which may be called for the part that it plays.
func pluralOf(noun string, t *plan.Table) string {
	if noun == t.Noun {
		return t.Plural
	}
	return naming.Plural(noun)
}

// roundNumber spells a number without needless zeros. It returns "" for one that nobody would choose as a bar.
func roundNumber(text string) string {
	number, _ := strconv.ParseFloat(text, 64)
	text = strconv.FormatFloat(number, 'f', -1, 64)
	if digits := strings.Trim(strings.Replace(text, ".", "", 1), "0"); number <= 0 || len(digits) > 2 {
		return ""
	}
	return text
}

var isMoney = regexp.MustCompile(
	`(sale|earning|fee|tax|expense|payment|refund|tip|discount|profit|revenue)e?s$|^total`).MatchString

var inUnits = regexp.MustCompile(`^(.+) (kg|mg|cm|km|ms|seconds|minutes|hours|days)$`)

// quantity is a number's words, as a noun: num_reviews is the "number of reviews", and open the "open value".
func quantity(c *plan.Column) string {
	words := strings.TrimSuffix(c.Words, " of "+c.Table.Noun)
	if rest := strings.TrimPrefix(words, c.Table.Noun+" "); rest != "number" && rest != "count" {
		words = rest
	}
	counted := strings.TrimPrefix(strings.TrimPrefix(strings.TrimSuffix(words, " number"), "number "), "of ")
	isPlural := naming.Plural(words) == words && (c.Role == plan.Amount || c.Kind() == result.Integer) && !isMoney(words)
	switch {
	case words == "count":
		return c.Table.Noun + " count"
	case counted == words && inUnits.MatchString(words) && !strings.Contains(words, " in "):
		return inUnits.ReplaceAllString(words, "$1 in $2")
	case counted != words && strings.HasSuffix(counted, "ed"):
		return words
	case counted != words || isPlural:
		return "number of " + naming.Plural(counted)
	case slices.Contains([]string{"open", "close", "high", "low", "total", "average"}, words):
		return words + " value"
	}
	return words
}
