package planner

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/engine/plan"
)

// Each phrase of a question costs 1, so that a long name beats its words, and more if its sense is far-fetched.
const (
	costOfEnding     = 1 // "closing" for close
	costOfPart       = 2 // "price" for list price
	costOfParaphrase = 2
	costOfVerb       = 6 // to pass over one
	costOfGuess      = 4 // "Texas" for TX
	costOfUnknown    = 8
	costOfJoin       = 2 // to a table that the question does not name
)

var cueCosts = map[cue]int{"sold": 4, "earned": 4, "report": 2, "name": 1, "kind": 5}

// The search keeps so many ways to read the words up to each one.
const (
	mostWords, longestName = 60, 8
	mostWays               = 150
)

// sense is one thing that some words can mean.
type sense struct {
	cue    cue
	table  *plan.Table
	via    *plan.Join // by which the table is reached, if the words say so
	column *plan.Column
	part   plan.Part
	term   *plan.Term   // a measure
	test   *plan.Filter // with no path yet
	number string
	period *period
	guess  string // the words that may stand for the test's code
	cost   int
}

// way is one way to read the first words of a text.
type way struct {
	items []item
	gap   string
	cost  int
}

// stretch is a way to read the words from one up to another.
type stretch struct {
	senses []sense
	end    int
}

// waysToRead returns the ways to give every word of a text a sense, the likeliest first. It returns none if a word
// is unknown, unless such words may be passed over.
func (p *Planner) waysToRead(text string, mayPassOver bool) []way {
	words := wordsIn(text)
	if len(words) > mostWords && !mayPassOver {
		return nil
	}
	read := figures.Reader{Language: language.English(), Days: true}.Read(text)
	upTo := make([][]way, len(words)+1)
	upTo[0] = []way{{}}
	for at := range words {
		phrases := slices.Concat(p.phrasesAt(text, words, at), figuresAt(read, words, at), relativeAt(words, at))
		if mayPassOver {
			phrases = append(phrases, stretch{[]sense{{cue: unknown, cost: costOfUnknown}}, at + 1})
		}
		for _, before := range best(upTo[at]) {
			for _, next := range phrases {
				upTo[next.end] = append(upTo[next.end], before.then(next.senses, words[at:next.end]))
			}
		}
	}
	return best(upTo[len(words)])
}

func best(ways []way) []way {
	slices.SortStableFunc(ways, func(a, b way) int { return cmp.Compare(a.cost, b.cost) })
	return ways[:min(len(ways), mostWays)]
}

func (w way) then(senses []sense, words []word) way {
	w.cost++
	w.items = slices.Clip(w.items)
	if words[0].opens && len(w.items) > 0 { // a new sentence adds to the one before
		w.items = append(w.items, item{sense: sense{cue: "and"}, text: "."})
	}
	for _, s := range senses {
		w.cost += s.cost
		if s.cue == light {
			w.gap = strings.TrimSpace(w.gap + " " + textOf(words))
			continue
		}
		w.items = append(w.items, item{sense: s, text: textOf(words), gap: w.gap})
		w.gap = ""
	}
	return w
}

// phrasesAt returns what the lexicon and the data make of the words from one on.
func (p *Planner) phrasesAt(text string, words []word, at int) (found []stretch) {
	first := words[at]
	if first.opens && english().openers[first.Text] {
		return []stretch{{[]sense{{cue: "which"}}, at + 1}}
	}
	for end := at + 1; end <= min(len(words), at+longestName); end++ {
		written := text[first.Start:words[end-1].End]
		all := lists.Map(p.sensesOf(written, first.opens), func(s sense) []sense { return []sense{s} })
		if len(all) == 0 && !first.opens && lists.All(words[at:end], p.isStrangeName) {
			all = lists.Map(p.codesFor(written), func(s sense) []sense { return []sense{s} })
		}
		if len(all) == 0 && end > at+1 {
			all = p.shortened(words[at:end])
		}
		if first.Text != "who" || first.opens { // elsewhere it only begins a clause
			all = append(all, p.paraphrasesOf(written)...)
		}
		isName := first.Capital && !first.opens && first.Text != "i" && !words[at-1].Capital
		for _, senses := range withoutIdle(all, isName) {
			found = append(found, stretch{senses, end})
		}
	}
	// "At least" is never "at" and "least".
	isBound := func(s stretch) bool { return s.senses[0].cue == "at least" || s.senses[0].cue == "at most" }
	if slices.ContainsFunc(found, isBound) {
		return those(found, isBound)
	}
	return found
}

// shortened returns the columns whose name has one of some words cut short, as ins_type has "insurance type".
func (p *Planner) shortened(words []word) (all [][]sense) {
	for i, w := range words {
		for length := 3; length <= 5 && length < len(w.Text)-1; length++ {
			short := slices.Clone(words)
			short[i].Text = w.Text[:length]
			for _, e := range p.names[keyOf(textOf(short))] {
				if e.column != nil && e.cost == 0 && slices.Contains(strings.Fields(e.column.Words), short[i].Text) {
					all = append(all, []sense{{column: e.column, cost: costOfPart}})
				}
			}
		}
	}
	return all
}

// withoutIdle keeps some words from being passed over where they may well mean something: they are written as a name,
// or the data has them, as with a column "result" or a value "buy".
func withoutIdle(all [][]sense, isName bool) [][]sense {
	names := func(test func(sense) bool) bool {
		return slices.ContainsFunc(all, func(senses []sense) bool { return test(senses[0]) })
	}
	isKind := func(s sense) bool { return s.test != nil && s.test.Term == nil && s.test.Column.Role == plan.Category }
	return those(all, func(senses []sense) bool {
		switch senses[0].cue {
		case light:
			if names(func(s sense) bool { return s.cue == "" && s.cost <= 0 }) {
				senses[0].cost = costOfVerb
			}
			return !isName
		case "sold":
			return !names(isKind)
		case verb, verbOfAmount:
			return !names(func(s sense) bool { return isKind(s) && s.cost <= 0 || s.column != nil && s.cost <= costOfEnding })
		}
		return true
	})
}

// paraphrasesOf returns the senses of what else some words can be put as.
func (p *Planner) paraphrasesOf(written string) (all [][]sense) {
	for _, others := range english().paraphrases[keyOf(written)] {
		for i, meant := range those(lists.Map(others, p.paraphrased), func(meant [][]sense) bool { return meant != nil }) {
			for _, senses := range meant {
				senses[0].cost += i * costOfParaphrase
			}
			all = append(all, meant...)
		}
	}
	return all
}

// sensesOf returns what some words mean as they stand.
func (p *Planner) sensesOf(written string, opens bool) []sense {
	plain, key := textOf(wordsIn(written)), keyOf(written)
	senses := slices.Concat(english().exact[plain], english().stemmed[key])
	for _, e := range p.names[key] {
		spelled := textOf(wordsIn(e.spelled))
		if naming.Plural(spelled) != naming.Plural(plain) {
			if e.cost += costOfEnding; e.table != nil && e.cost > costOfPart && !isParticiple(spelled) {
				continue // "listed" is not the table of price lists
			} else if e.isValue && strings.HasSuffix(plain, "ing") {
				continue // nor is a closing price closed
			}
		}
		// A value such as US or Top is meant only as it is written, and not just because a sentence begins with it.
		isCommon := lists.All(strings.Fields(plain), isGrammar) || len(spelled) < 3 || e.isStart
		if !e.isValue && isCommon && strings.Count(plain, " ") > strings.Count(spelled, " ") {
			continue // "I'd" is no id
		} else if e.isValue && isCommon {
			if written != e.spelled || written == plain && len(plain) < 3 || opens && !isCode(written) && !e.isStart {
				continue
			}
			e.cost -= costOfPart
		}
		isSame := func(s sense) bool { s.cost = e.cost; return s == e.sense }
		if at := slices.IndexFunc(senses, isSame); at >= 0 {
			senses[at].cost = min(senses[at].cost, e.cost)
		} else {
			senses = append(senses, e.sense)
		}
	}
	return senses
}

// paraphrased returns the senses of some words of the lexicon: as one name, or each by itself.
func (p *Planner) paraphrased(words []string) (all [][]sense) {
	meant := func(text string) []sense {
		senses := slices.Concat(p.sensesOf(text, false), p.sensesOf(strings.ToUpper(text), false))
		senses = those(senses[:len(senses):len(senses)], func(s sense) bool {
			isRare := s.test != nil && (s.test.Term != nil || s.test.Column.Role == plan.Text)
			return s.cost <= costOfGuess && s.cue != light && (!isRare || isCode(s.test.Value))
		})
		var once []sense
		for _, s := range senses {
			if !slices.Contains(once, s) && (len(words) > 1 || s.cue == "") {
				once = append(once, s)
			}
		}
		return once
	}
	for _, s := range meant(strings.Join(words, " ")) {
		all = append(all, []sense{s})
	}
	if len(words) > 1 && all == nil {
		all = [][]sense{nil}
		for _, word := range words {
			var longer [][]sense
			for _, s := range meant(word) {
				for _, before := range all {
					longer = append(longer, append(slices.Clone(before), s))
				}
			}
			all = longer
		}
	}
	for _, senses := range all {
		senses[0].cost = max(senses[0].cost, 0) + costOfParaphrase
	}
	return all
}

func (p *Planner) isStrangeName(w word) bool { return w.Capital && p.sensesOf(w.Text, false) == nil }

// codesFor returns the stored codes that a name could be written as: its first letter, and more of them in order.
func (p *Planner) codesFor(name string) (senses []sense) {
	for _, code := range p.codes {
		rest, fits := strings.ToUpper(name), name[0] == code.spelled[0] && len(name) > 3
		for _, letter := range code.spelled {
			_, after, has := strings.Cut(rest, string(letter))
			rest, fits = after, fits && has
		}
		if fits {
			senses = append(senses, sense{test: code.test, guess: name, cost: costOfGuess})
		}
	}
	return senses
}

// figuresAt returns the number or the date that begins at a word.
func figuresAt(read []figures.Figure, words []word, at int) (phrases []stretch) {
	for _, f := range read {
		if words[at].Start < f.Start || words[at].Start >= f.End || at > 0 && words[at-1].Start >= f.Start {
			continue
		}
		end := at + lists.Count(words[at:], func(w word) bool { return w.End <= f.End })
		add := func(s sense) { phrases = append(phrases, stretch{[]sense{s}, end}) }
		switch {
		case len(f.Periods) == 1 && f.Periods[0][figures.Weekday] == 0 && f.Periods[0][figures.Week] == 0:
			add(sense{period: &period{at: f.Periods[0], isFiscal: strings.Contains(strings.ToLower(f.Text), "fy")}})
		case f.IsYear():
			add(sense{period: &period{at: figures.Period{figures.Year: int(f.Numbers[0].Value)}}})
			add(sense{number: f.Text, cost: costOfPart})
		case f.Periods == nil && f.Unit == figures.None:
			add(sense{number: strconv.FormatFloat(f.Numbers[0].Value*f.Scale, 'f', -1, 64)})
		}
	}
	return phrases
}
