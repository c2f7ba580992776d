// Package language knows the words of questions, column names, labels and reports. Each language is a folder of tables.
package language

import (
	"embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed */*.yaml
var files embed.FS

// List names a list that each language's table may have. en/questions.yaml says what each is for.
type List string

// The lists of patterns.
const (
	order, notOrder, orderBy List = "order", "not_order", "order_by"
	ThenBy, pickedBy         List = "then_by", "picked_by"

	AsksFigure, AsksTotal, AsksZeros      List = "asks_figure", "asks_total", "asks_zeros"
	AsksRounding, AsksFormat, AsksColumns List = "asks_rounding", "asks_format", "asks_columns"
	AsksPlain, AsksID, AsksName           List = "asks_plain", "asks_id", "asks_name"

	Percent, Thousands, Millions, Billions List = "percent", "thousands", "millions", "billions"
	Year, Quarter, Month, Week, Day        List = "year", "quarter", "month", "week", "day"
	Name, Total, Placeholder               List = "name", "total", "placeholder"
)

// The lists of plain words.
const (
	Yes, No, Months, Weekdays List = "yes", "no", "months", "weekdays"
)

// The lists of an answer that declines. en/refusals.yaml says what each is for.
const (
	Declines, Hints, Guesses, Apology, Turn, Advice List = "declines", "hints", "guesses", "apology", "turn", "advice"
	Nothing, FoundNone, Unknown, Agrees, Denies     List = "nothing", "found_none", "unknown", "agrees", "denies"
)

var tables = sync.OnceValue(func() (all []map[List][]string) {
	for _, code := range codes() {
		var table map[List][]string
		read(code+"/questions.yaml", &table)
		read(code+"/refusals.yaml", &table)
		all = append(all, table)
	}
	return all
})

// codes returns the folder of each language, English first.
func codes() []string {
	folders, _ := files.ReadDir(".")
	all := []string{"en"}
	for _, folder := range folders {
		if folder.Name() != "en" {
			all = append(all, folder.Name())
		}
	}
	return all
}

// read panics, as the tables are part of the program and a test reads them all.
func read(name string, into any) {
	text, _ := files.ReadFile(name)
	if err := yaml.Unmarshal(text, into); err != nil {
		panic(name + ": " + err.Error())
	}
}

// Entries returns those of all languages.
func (l List) Entries() (entries []string) {
	for _, table := range tables() {
		entries = append(entries, table[l]...)
	}
	return entries
}

// Any returns a pattern that matches any entry.
func (l List) Any() string { return "(?:" + strings.Join(l.Entries(), "|") + ")" }

// Numbered returns each spelling of a month or weekday with its number, from 1.
func (l List) Numbered() map[string]int { return numbered()[l] }

var numbered = sync.OnceValue(func() map[List]map[string]int {
	all := map[List]map[string]int{Months: {}, Weekdays: {}}
	for l, numbers := range all {
		for _, table := range tables() {
			for i, spellings := range table[l] {
				for _, spelling := range strings.Fields(spellings) {
					numbers[spelling] = i + 1
				}
			}
		}
	}
	return all
})

var patterns sync.Map

// pattern finds an entry as whole words. Its first group is those words.
func (l List) pattern() *regexp.Regexp {
	known, found := patterns.Load(l)
	if !found {
		pattern := regexp.MustCompile(`(?:^| )(` + strings.Join(l.Entries(), "|") + `)(?: |$)`)
		pattern.Longest()
		known, _ = patterns.LoadOrStore(l, pattern)
	}
	return known.(*regexp.Regexp)
}

// Text is words in lower case with one space between them.
type Text string

var word = regexp.MustCompile(`\p{Lu}*\p{Ll}+|\p{Lu}+|\pL+|\d+|%`)

// longest bounds the work on a question that is a whole document.
const longest = 4000

// Words splits a question, a label or a name such as revenueQ1 or rate_pct.
func Words(text string) Text {
	return Text(strings.ToLower(strings.Join(word.FindAllString(text[:min(len(text), longest)], -1), " ")))
}

// Find returns the first words that are in a list, or "".
func (t Text) Find(l List) string {
	if t == "" {
		return ""
	}
	if found := l.pattern().FindStringSubmatch(string(t)); found != nil {
		return found[1]
	}
	return ""
}

// Has reports whether some of the words are in a list.
func (t Text) Has(l List) bool { return t.Find(l) != "" }

// Is reports whether the words as a whole are in a list.
func (t Text) Is(l List) bool { return t != "" && t.Find(l) == string(t) }

// Contains reports whether the text has other words, in their order.
func (t Text) Contains(words Text) bool {
	return words != "" && strings.Contains(" "+string(t)+" ", " "+string(words)+" ")
}

// Shares reports whether the texts have a word in common, give or take its ending.
func (t Text) Shares(other Text) bool {
	const shortest = 3
	others := strings.Fields(string(other))
	return slices.ContainsFunc(strings.Fields(string(t)), func(a string) bool {
		return slices.ContainsFunc(others, func(b string) bool {
			return min(len(a), len(b)) >= shortest && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
		})
	})
}
