package claims

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// measure is a column of numbers.
type measure struct {
	column
	values []float64      // NaN for NULL
	period figures.Period // that its name has
	parts  []column       // of each row, if columns were stacked
	scale  float64        // 1e6 for revenue_millions

	total float64
	sums  map[identity]knownSum
	adds  bool // its sum means something

	isWhole    bool
	isFraction bool // no value is far from 0
	isNegative bool // no value is above 0, as with refunds, which people write without a sign
	isDistinct bool // it counts each value once, so its total may be less than its sum
}

// Keys stand for a word and its like. Those of cues begin with ~, and those of known measures with =.
const (
	meanKey, totalKey, rateKey = "~mean", "~total", "~rate"
	shareKey, changeKey        = "~share", "~change"
	extremeKey                 = "~extreme"
	plainKey, countKey         = "~plain", "~count"
)

var cueKeys = []struct {
	key  string
	cues []language.Cue
}{
	{meanKey, []language.Cue{language.Mean}}, {totalKey, []language.Cue{language.InTotal}},
	{shareKey, []language.Cue{language.Share, language.PerCent}}, {rateKey, []language.Cue{language.Rate}},
	{changeKey, []language.Cue{language.Change, language.Gap, language.Up, language.Down, language.YearAgo}},
	{extremeKey, []language.Cue{language.Most, language.Least}}, {plainKey, []language.Cue{language.Plain}},
	{countKey, []language.Cue{language.Count}},
}

// The known measures that are money, that are counted, that do not add up, and of which less is better.
var (
	money   = strings.Fields("=revenue =price =cost =profit =salary =fee =tax =budget =shipping")
	counted = strings.Fields("=orders =customers =units =staff =products =stores =visits =users =tickets =complaints =invoices " +
		"=bookings =shipments =signups =subscriptions =transactions =rejections")
	levels   = strings.Fields("=price =rating =margin =stock =occupancy media per balanc scor age cumulativ running moving index")
	ofItems  = strings.Fields("=products =category =brand item sku")
	unwanted = strings.Fields("=cost =returns =refunds =delay =complaints =cancellations =churn =discount =rejections " +
		"day tim duratio error")
)

// keysOfWord returns those of a word, or of a compound's parts, given its meaning.
func keysOfWord(word string, meaning language.Meaning) (keys []string) {
	if meaning.Has(language.Measure) {
		keys = append(keys, "="+meaning[language.Measure])
	}
	if meaning.Has(language.Group) {
		keys = append(keys, "="+meaning[language.Group])
	}
	for _, c := range cueKeys {
		if meaning.Has(c.cues...) {
			keys = append(keys, c.key)
		}
	}
	// Schadenquote is not any rate, nor MRR any revenue.
	isOfAKind := meaning.Has(language.Narrowed)
	if !meaning.Has(language.Measure) {
		isOfAKind = isCompound(word)
	}
	if keys == nil || isOfAKind {
		return append(keys, language.Stem(word))
	}
	return keys
}

func keysOf(name string) (keys []string) {
	for _, word := range strings.Fields(string(language.Words(name))) {
		meaning := meaningInAny(word)
		if word == "%" {
			keys = append(keys, shareKey)
		} else if meaning.Has(language.Plain, language.Count) ||
			!meaning.Has(language.Common, language.Currency, language.Magnitude) {
			keys = append(keys, keysOfWord(word, meaning)...)
		}
	}
	return keys
}

// meaningInAny reads a word of unknown language. Of the ways to cut a compound, the one that explains the most wins.
func meaningInAny(word string) (best language.Meaning) {
	for _, l := range language.All() {
		if meaning := l.Meaning(word); meaning != nil {
			return meaning
		}
		if meaning := l.Word(word); len(meaning) > len(best) {
			best = meaning
		}
	}
	return best
}

// measureOf returns nil unless every value of a column is a number, or one written out such as $1,200.
func measureOf(c column, sql string) *measure {
	m := &measure{column: c, scale: figures.ScaleIn(c.name), isWhole: true, isFraction: true, isNegative: true}
	m.sums = map[identity]knownSum{}
	var unit figures.Unit
	for _, text := range c.texts {
		value, err := strconv.ParseFloat(text, 64)
		if text == "" {
			value = math.NaN()
		} else if err != nil {
			found := figures.Reader{Language: language.English()}.Read(text)
			if len(found) != 1 || found[0].Numbers == nil || found[0].Text != text || found[0].InWords {
				return nil
			}
			value, unit = found[0].Value(), found[0].Unit
		}
		m.values = append(m.values, value)
		if text != "" {
			m.total += value
		}
		m.isWhole = m.isWhole && (text == "" || value == math.Trunc(value))
		m.isNegative = m.isNegative && (text == "" || value <= 0)
		m.isFraction = m.isFraction && (text == "" || math.Abs(value) <= 2)
	}
	m.takePeriod()
	if unit == figures.Percent {
		m.keys = append(m.keys, shareKey)
		m.isFraction = false
	}
	m.adds = m.addsUp()
	distinct := regexp.MustCompile(`(?is)\bdistinct\b[^,]*\)\s*(as\s+)?\W?` + regexp.QuoteMeta(strings.ToValidUTF8(c.name, "")))
	m.isDistinct = distinct.MatchString(sql) || c.words().Contains("distinct") || c.words().Contains("unique")
	return m
}

// takePeriod takes the period out of a name such as revenue_2024 or q1.
func (m *measure) takePeriod() {
	name := strings.ReplaceAll(m.name, "_", " ")
	for _, f := range (figures.Reader{Language: language.English()}).Read(strings.ToUpper(name)) {
		switch {
		case f.Periods != nil:
			m.period = f.Periods[0]
		case f.IsYear():
			m.period[figures.Year] = int(f.Value())
		default:
			continue
		}
		m.keys = keysOf(strings.Replace(strings.ToUpper(name), f.Text, " ", 1))
	}
}

func (m *measure) has(keys ...string) bool {
	return slices.ContainsFunc(m.keys, func(key string) bool { return slices.Contains(keys, key) })
}

// isCode reports whether the numbers are names, as ids are.
func (m *measure) isCode() bool {
	words := strings.Fields(string(m.words()))
	isLast := len(words) > 0 && language.Text(words[len(words)-1]).Is(language.AsksID)
	return m.isWhole && isLast && !m.has(plainKey, countKey) || len(words) > 1 && m.words().Is(language.AsksID)
}

func (m *measure) isChange() bool { return m.has(changeKey) }

// isRate reports whether a percentage may be one of the column's cells.
func (m *measure) isRate() bool {
	return m.has(rateKey, shareKey, changeKey, "=margin", "=discount", "=churn", "=occupancy") || m.isFraction && !m.isWhole
}

func (m *measure) isCount() bool {
	return m.isWhole && !m.has(money...) && !m.has(meanKey, plainKey) && (m.has(counted...) || m.has(countKey))
}

// isAlike reports whether two measures may be in one unit.
func (m *measure) isAlike(other *measure) bool {
	if m.has(money...) || other.has(money...) {
		areBoth := m.has(money...) && other.has(money...)
		return areBoth || m.isWhole == other.isWhole && !m.isCount() && !other.isCount()
	}
	return m.isWhole == other.isWhole
}

func (m *measure) addsUp() bool {
	isLevel := m.has(meanKey, rateKey, extremeKey, changeKey) || m.has(levels...) && !m.has(totalKey)
	if m.has(shareKey) { // only the shares of one whole do
		return !isLevel && m.total <= 101 && (!m.isFraction || m.total <= 1.01)
	}
	return !isLevel && (!m.isFraction || m.isWhole)
}

// fits reports whether a figure could be an amount of the measure, by its currency.
func (m *measure) fits(f *figures.Figure) bool {
	return f == nil || f.Currency == "" || !m.isCount() && !m.has(rateKey, shareKey)
}

// ownKeys are those that say what is measured.
func (c column) ownKeys() []string {
	return lists.Filter(c.keys, func(key string) bool { return key[0] != '~' })
}

func (m *measure) isNamedLike(other *measure) bool {
	return slices.Equal(m.ownKeys(), other.ownKeys()) && m.adds == other.adds
}

// title is the name, less the period of a stacked column.
func (m *measure) title() string {
	if m.parts == nil || m.period == (figures.Period{}) {
		return m.name
	}
	words := strings.Fields(string(m.words()))
	kept := lists.Filter(words, func(word string) bool { return len(keysOf(word)) > 0 && m.has(keysOf(word)...) })
	if len(kept) == 0 {
		return "the value"
	}
	return strings.Join(kept, "_")
}

func isCompound(word string) bool {
	all := language.All()
	return lists.All(all, func(l *language.Language) bool { return l.Meaning(word) == nil }) &&
		slices.ContainsFunc(all, func(l *language.Language) bool { return l.Word(word).Has(language.Rate, language.Share) })
}

// isSorted reports whether the rows go by the measure.
func (m *measure) isSorted() bool {
	return slices.IsSorted(m.values) || slices.IsSortedFunc(m.values, func(a, b float64) int { return cmp.Compare(b, a) })
}
