package figures

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/assay-eval/assay/datasets/language"
)

var digitsPattern = regexp.MustCompile(`^(?:\d{1,3}(?:\.\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2,}|` + // 46.117,30 and 1.234.567
	`\d{1,3}(?:[ \x{a0}\x{202f}'’]\d{3})+\b(?:[.,]\d+)?|` + // 46'117.30
	`\d{1,3}(?:,\d{2,3})*,\d{3}\b(?:\.\d+)?|` + // 46,117.30 and 12,34,567
	`\d+,(?:\d{1,2}|\d{4,})\b|\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)`) // 12,5 and 4.6e4

// eitherWay has one mark, which may part thousands or decimals.
var eitherWay = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)

// readDigits reads the digits that begin at an atom.
func (r reading) readDigits(i int) (f Figure, end int) {
	const longest = 400
	start := r.at(i).Start
	ahead := r.text[start:min(len(r.text), start+longest)]
	if unit := strings.IndexFunc(ahead, func(c rune) bool { return unicode.IsLetter(c) && c != 'e' && c != 'E' }); unit > 0 {
		ahead = ahead[:unit] // the k of 4,346k
	}
	digits := digitsPattern.FindString(ahead)
	// In English a plain space parts two numbers, as in "Store 12 300 units".
	before, _, spaced := strings.Cut(digits, " ")
	if spaced && !r.Language.DecimalComma && !r.Unsure && !r.endsAmount(start+len(digits)) {
		digits = before
	}
	for end = i + 1; end < len(r.atoms) && r.atoms[end].Start < start+len(digits); {
		end++
	}
	plain := plainDigits(digits)
	if point := r.at(i - 1); point.Text == "." && r.at(i).Glued && (!point.Glued || r.at(i-2).Text == "$") {
		plain = "0." + plain // .308
	}
	f.Numbers = []Number{numberOf(plain)}
	if eitherWay.MatchString(digits) && (r.Language.DecimalComma || r.Unsure) {
		whole, decimal := strings.NewReplacer(".", "", ",", "").Replace(digits), strings.ReplaceAll(digits, ",", ".")
		f.Numbers = []Number{numberOf(whole), numberOf(decimal)}
		if strings.Contains(digits, ",") {
			f.Numbers = []Number{numberOf(decimal), numberOf(whole)}
		}
	}
	return f, end
}

// endsAmount reports whether a sign of currency, or the end of the text, comes next.
func (r reading) endsAmount(at int) bool {
	rest := strings.TrimSpace(r.text[at:min(len(r.text), at+8)])
	return rest == "" || strings.ContainsRune(currencySigns, first(rest))
}

// plainDigits drops thousands separators and makes a decimal comma a point.
func plainDigits(digits string) string {
	comma, point := strings.LastIndex(digits, ","), strings.LastIndex(digits, ".")
	decimalComma := comma > point && (point >= 0 || len(digits)-comma != len(",000") || strings.HasPrefix(digits, "0,"))
	if decimalComma || strings.Count(digits, ".") > 1 {
		digits = strings.ReplaceAll(strings.ReplaceAll(digits, ".", ""), ",", ".")
	}
	return separators.Replace(digits)
}

var separators = strings.NewReplacer(",", "", " ", "", "\u00a0", "", "\u202f", "", "'", "", "’", "", "E", "e")

func numberOf(plain string) Number {
	value, _ := strconv.ParseFloat(plain, 64) // out of range is infinity, which matches nothing
	mantissa, exponent, _ := strings.Cut(plain, "e")
	places, _ := strconv.Atoi(exponent)
	if _, fraction, ok := strings.Cut(mantissa, "."); ok {
		place := math.Pow10(places - len(fraction))
		return Number{value, place, place}
	}
	zeros := len(mantissa) - max(1, len(strings.TrimRight(mantissa, "0")))
	return Number{value, math.Pow10(places), math.Pow10(places + zeros)}
}

const currencySigns = "$€£¥₹"

// dress adds what stands around a number: signs, brackets, a magnitude, a unit and a hedge. No atom before free is its own.
func (r reading) dress(f Figure, start, end, free int) (Figure, int) {
	f.Scale = 1
	if f.Unit == None {
		end = r.readAfter(&f, end)
	}
	if !f.InWords {
		start = r.readBefore(&f, start, free)
	}
	isBracketed := start > free && r.at(start-1).Text == "(" && r.at(end).Text == ")"
	if isBracketed && !f.InWords && !f.Signed {
		start--
		end++
		f.negate()
		f.EitherSign = true
		start = r.readBefore(&f, start, free)
		end = r.readAfter(&f, end)
	}
	f.Start, f.End = r.at(start).Start, r.at(end-1).End
	r.readHedge(&f, start)
	const before, after = 40, 20
	near := r.text[max(0, f.Start-before):f.Start]
	if !f.Signed {
		near += " " + r.text[f.End:min(len(r.text), f.End+after)]
	}
	f.EitherSign = f.EitherSign || r.Language.Has(near, language.Negative, language.Down, language.DownBy, language.Less)
	return f, end
}

func (f *Figure) negate() {
	for i := range f.Numbers {
		f.Numbers[i].Value = -f.Numbers[i].Value
	}
}

// readBefore takes in a currency and a sign, in either order, and returns the first atom.
func (r reading) readBefore(f *Figure, start, free int) int {
	for ; start > free; start-- {
		a, isGlued := r.at(start-1), r.at(start).Glued
		// The hyphen of Trail-300 or 10-20 is no sign.
		joins := a.Glued && (r.at(start-2).IsWord() || r.at(start-2).IsDigits() || r.at(start-2).Text == "%")
		switch {
		case a.Text == "." && isGlued && !a.Glued:
		case f.Currency == "" && strings.Contains(currencySigns, a.Text):
			f.Currency = a.Text
		case f.Currency == "" && len(a.Text) == len("usd") && r.meaning(a.Text, language.Currency) != nil:
			f.Currency = r.meaning(a.Text, language.Currency)[language.Currency]
		case !f.Signed && isGlued && !joins && slices.Contains([]string{"-", "−", "–", "+"}, a.Text):
			f.Signed = true
			if a.Text != "+" {
				f.negate()
			}
		default:
			return start
		}
	}
	return start
}

// readAfter takes in a magnitude and then a unit or a currency, and returns the atom after them.
func (r reading) readAfter(f *Figure, end int) int {
	next := end
	if r.at(next).Text == "-" && r.at(next).Glued && r.at(next+1).Glued {
		next++
	}
	isApart := !r.at(next+1).Glued || !r.at(next+1).IsDigits() && r.at(next+1).Text != "&"
	if scale := r.value(r.at(next).Text, language.Magnitude); scale > 0 && isApart && f.Scale == 1 {
		f.Scale = scale
		end = next + 1
		if r.at(end).Text == "." && r.currencyAt(end+1) != "" { // 41,1 Tsd. €
			end++
		}
		next = end
	}
	meaning, n := r.Language.Phrase(r.wordsFrom(next, 2))
	switch sign := r.at(next).Text; {
	case meaning.Has(language.Points):
		f.Unit = Points
	case sign == "%" || meaning.Has(language.PerCent):
		f.Unit = Percent
	case sign == "×" || meaning.Has(language.Times):
		f.Unit = Times
	case r.currencyAt(end) != "" && !r.startsAmount(end):
		f.Currency = r.currencyAt(end)
		return end + 1
	default:
		return end
	}
	return next + max(1, n)
}

func (r reading) currencyAt(i int) string {
	if sign := r.at(i).Text; sign != "" && strings.Contains(currencySigns, sign) {
		return sign
	}
	return r.meaning(r.at(i).Text, language.Currency)[language.Currency]
}

// startsAmount reports whether a currency belongs to the number after it, as in "2024 $5".
func (r reading) startsAmount(i int) bool {
	return r.at(i+1).IsDigits() && !r.at(i).Glued
}

// readHedge reads the longest phrase that ends before a figure.
func (r reading) readHedge(f *Figure, start int) {
	for slices.Contains([]string{"*", "_", "."}, r.at(start-1).Text) {
		start--
	}
	switch r.at(start - 1).Text {
	case "~", "≈":
		f.Hedged = true
	case ">", "≥":
		f.Bound = 1
	case "<", "≤":
		f.Bound = -1
	}
	var words []string
	var meaning language.Meaning
	for i := start - 1; len(words) < language.LongestPhrase && r.at(i).IsWord(); i-- {
		words = append([]string{r.at(i).Text}, words...)
		if longer := r.Language.Meaning(strings.Join(words, " ")); longer != nil { // "adds up to" hides "up to"
			meaning = longer
		}
		if mark := r.at(i - 1); r.at(i).Glued && (mark.Text == "'" || mark.Text == "’") { // zo'n
			i--
		}
	}
	f.Hedged = f.Hedged || meaning.Has(language.Hedge, language.AtLeast, language.AtMost)
	if meaning.Has(language.AtLeast) {
		f.Bound = 1
	} else if meaning.Has(language.AtMost) {
		f.Bound = -1
	}
}
