package language

import (
	"maps"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Language is the words in which reports are written in one language.
type Language struct {
	Name         string
	DecimalComma bool     `yaml:"decimal_comma"`
	CapitalNouns bool     `yaml:"capital_nouns"` // so a capital does not mark a name
	Compounds    bool     // nouns are joined into one word
	Periods      []string // once loaded, each is spelled out
	Values       map[Cue]map[string]string
	Cues         map[Cue][]string
	Asking       map[Cue][]string // those of questions and notes
	Topics       map[string][]string

	// Where ones come before tens, as in einundzwanzig: what joins them, and how 1 is written there.
	BeforeTens []string `yaml:"before_tens"`
	One        string

	// Notes is the language with only the words of questions and notes.
	Notes *Language `yaml:"-"`

	phrases map[string]Meaning
}

// Meaning is the cues that a phrase has, each with its value if it takes one.
type Meaning map[Cue]string

// Has reports whether the meaning has one of some cues.
func (m Meaning) Has(cues ...Cue) bool {
	return slices.ContainsFunc(cues, func(cue Cue) bool { _, has := m[cue]; return has })
}

// Number returns the value of a cue, which may be written as 2/3, or 0.
func (m Meaning) Number(cue Cue) float64 {
	above, below, isFraction := strings.Cut(m[cue], "/")
	value, _ := strconv.ParseFloat(above, 64)
	if divisor, _ := strconv.ParseFloat(below, 64); isFraction {
		return value / divisor
	}
	return value
}

// All returns every language, English first.
var All = sync.OnceValue(func() (all []*Language) {
	for i, code := range codes() {
		l := &Language{phrases: map[string]Meaning{}}
		read(code+"/reports.yaml", l)
		l.learn(tables()[i])
		l.Notes = &Language{Cues: l.Asking, Values: map[Cue]map[string]string{Demands: {}}, phrases: map[string]Meaning{}}
		for topic, patterns := range l.Topics {
			l.Notes.Values[Demands][topic] = patterns[0]
		}
		l.Notes.learn(nil)
		all = append(all, l)
	}
	return all
})

// English is also the language of most columns' names.
func English() *Language { return All()[0] }

func (l *Language) learn(questions map[List][]string) {
	add := func(cue Cue, value, pattern string) {
		for _, phrase := range spellOut(pattern) {
			if l.phrases[phrase] == nil {
				l.phrases[phrase] = Meaning{}
			}
			l.phrases[phrase][cue] = value
		}
	}
	for cue, patterns := range l.Cues {
		for _, pattern := range patterns {
			add(cue, "", pattern)
		}
	}
	for cue, patterns := range l.Values {
		for value, pattern := range patterns {
			add(cue, value, pattern)
		}
	}
	for _, join := range l.BeforeTens {
		for n := 21; n < 100; n++ {
			ones, tens := l.Values[Number][strconv.Itoa(n%10)], l.Values[Number][strconv.Itoa(n-n%10)]
			if n%10 == 1 {
				ones = l.One
			}
			if n%10 > 0 {
				add(Number, strconv.Itoa(n), ones+join+tens)
			}
		}
	}
	for _, cue := range []Cue{MonthName, WeekdayName} {
		for i, spellings := range questions[List(cue)] {
			names := strings.Fields(spellings)
			if cue == WeekdayName {
				names = names[:1] // "so" and "sat" are other words too
			}
			add(cue, strconv.Itoa(i+1), strings.Join(names, "|"))
		}
	}
	l.Periods = spellOut(strings.Join(l.Periods, "|"))
}

// spellOut returns every text that a pattern without * and + matches.
func spellOut(pattern string) []string {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		panic(err)
	}
	return textsOf(tree)
}

func textsOf(tree *syntax.Regexp) (texts []string) {
	switch tree.Op {
	case syntax.OpEmptyMatch:
		return []string{""}
	case syntax.OpLiteral:
		return []string{string(tree.Rune)}
	case syntax.OpCharClass:
		for ends := range slices.Chunk(tree.Rune, 2) {
			for r := ends[0]; r <= ends[1]; r++ {
				texts = append(texts, string(r))
			}
		}
	case syntax.OpQuest:
		return append(textsOf(tree.Sub[0]), "")
	case syntax.OpCapture, syntax.OpAlternate:
		for _, choice := range tree.Sub {
			texts = append(texts, textsOf(choice)...)
		}
	case syntax.OpConcat:
		texts = []string{""}
		for _, part := range tree.Sub {
			var longer []string
			for _, ending := range textsOf(part) {
				for _, start := range texts {
					longer = append(longer, start+ending)
				}
			}
			texts = longer
		}
	default:
		panic("a table of reports cannot have " + tree.String())
	}
	return texts
}

// LongestPhrase is how many words a phrase may have.
const LongestPhrase = 5

// Meaning returns that of a word or phrase in lower case, or nil.
func (l *Language) Meaning(phrase string) Meaning { return l.phrases[phrase] }

// Word returns the meaning of a word, which may be a compound of two such as Gesamtumsatz.
func (l *Language) Word(word string) Meaning {
	const shortest = 4
	if meaning := l.phrases[word]; meaning != nil || !l.Compounds {
		return meaning
	}
	for cut := shortest; cut <= len(word)-shortest; cut++ {
		head := l.phrases[word[cut:]]
		if !head.Has(Measure, Rate, Share, Change, Up, Down, Plain, Count, Rows, Group, Duration) {
			continue
		}
		before := l.phrases[word[:cut]]
		if before == nil {
			before = l.phrases[strings.TrimRight(word[:cut], "se")]
		}
		if before == nil && !head.Has(Rows, Group, Duration, Rate, Share) {
			continue
		}
		both := Meaning{}
		maps.Copy(both, before)
		maps.Copy(both, head)
		return both
	}
	return nil
}

// Phrase returns the meaning of the longest phrase with which some words begin, and how many words it has.
func (l *Language) Phrase(words []string) (Meaning, int) {
	for n := min(len(words), LongestPhrase); n > 0; n-- {
		if meaning := l.phrases[strings.Join(words[:n], " ")]; meaning != nil {
			return meaning, n
		}
	}
	return nil, 0
}

// Has reports whether a text has a phrase with one of some cues.
func (l *Language) Has(text string, cues ...Cue) bool {
	for words := lowerWords(text); len(words) > 0; words = words[1:] {
		if meaning, _ := l.Phrase(words); meaning.Has(cues...) {
			return true
		}
	}
	return false
}

var letters = regexp.MustCompile(`[\pL\pM]+`)

func lowerWords(text string) []string { return letters.FindAllString(strings.ToLower(text), -1) }

// OfText returns the language in which a text has the most known words. A tie goes to the language of a hint, such as the
// question, and then to English. known is false for sentences that have too few words of any.
func OfText(text, hint string) (best *Language, known bool) {
	const fewWords, wordsPerCommon = 8, 7
	words, hinted := lowerWords(text[:min(len(text), longest)]), lowerWords(hint[:min(len(hint), longest)])
	most := -1
	for _, l := range All() {
		if score := 1000*l.count(words) + min(999, l.count(hinted)); score > most {
			best, most = l, score
		}
	}
	// Names, and the rows of a table, have no small words in any language.
	running := slices.DeleteFunc(letters.FindAllString(text[:min(len(text), longest)], -1), func(word string) bool {
		return word != strings.ToLower(word)
	})
	different := slices.Compact(slices.Sorted(slices.Values(running)))
	return best, len(different) < fewWords || wordsPerCommon*best.count(different) >= 2*len(different)
}

// Shows reports whether a report has the words of a topic, such as advice.
func (l *Language) Shows(report, topic string) bool {
	words := Text(strings.Join(lowerWords(report), " "))
	isThere := func(phrase string) bool { return words.Contains(Text(phrase)) }
	return slices.ContainsFunc(spellOut(strings.Join(l.Topics[topic][1:], "|")), isThere)
}

// count returns how many of some words the language has.
func (l *Language) count(words []string) (n int) {
	for _, word := range words {
		if len(word) > 1 && l.phrases[word] != nil {
			n++
		}
	}
	return n
}

// Stem cuts the endings by which words of these languages differ in number and tense. It is crude, and the same for all.
func Stem(word string) string {
	const shortest = 3
	if stem, isPlural := strings.CutSuffix(word, "ies"); isPlural && len(stem) >= shortest {
		return stem + "y"
	}
	for _, ending := range []string{"ing", "ed", "s", "n", "e"} {
		if stem, has := strings.CutSuffix(word, ending); has && len(stem) >= shortest {
			return Stem(stem)
		}
	}
	return word
}
