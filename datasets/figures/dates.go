package figures

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/assay-eval/assay/datasets/language"
)

// commonSpellings are those of every language, written as in language/en/reports.yaml. N is a month's number, and
// T the same in two digits. Where two fit, a date has both readings.
var commonSpellings = strings.Split(`Y-N-D|Y-N-D 00:00:00|Y-N-Dt00:00:00|Y/N/D|N/D/Y|D/N/Y|N-D-Y|D-N-Y|D.N.Y|N.D.Y|`+
	`Y-T|Y/T|T/Y|T-Y|D M Y|D M, Y|D-M-Y|D M|M|M Y|M, Y|M-Y|M 'Z|M ’Z|Y M|Y-M|`+
	`qQ|qQ Y|qQ-Y|qQ/Y|qQ 'Z|qQ ’Z|qQ fyZ|Y qQ|Y-qQ|Y/qQ|Qq Y|hH|hH Y|Y hH|Y-hH|fy Y|fyZ|fy Y qQ|fyZ qQ|Y-wW|A`, "|")

// piece is a part of a spelling: a word, a mark, or a capital that stands for a grain.
type piece struct {
	text  string
	glued bool
}

func piecesOf(spelling string) (pieces []piece) {
	for _, a := range Atoms(spelling) {
		written, glued := spelling[a.Start:a.End], a.Glued
		for written != "" {
			end := strings.IndexFunc(written, func(r rune) bool { return 'A' <= r && r <= 'Z' })
			if end < 0 {
				end = len(written)
			}
			pieces = append(pieces, piece{written[:max(1, end)], glued})
			written, glued = written[max(1, end):], true
		}
	}
	return pieces
}

// spellings has those of each language with the English ones, which agents mix in.
var spellings = sync.OnceValue(func() map[*language.Language][][]piece {
	all := map[*language.Language][][]piece{}
	for _, l := range language.All() {
		written := slices.Concat(commonSpellings, l.Periods, language.English().Periods)
		for i, spelling := range written {
			if slices.Index(written, spelling) == i {
				all[l] = append(all[l], piecesOf(spelling))
			}
		}
	}
	return all
})

// placeholders are the capitals of a spelling that digits can fill.
var placeholders = map[string]struct {
	grain               Grain
	least, most, digits int // digits is 0 for one or two
}{
	"Y": {Year, 1000, 2199, 4}, "Z": {Year, 0, 99, 2}, "N": {Month, 1, 12, 0}, "T": {Month, 1, 12, 2},
	"D": {Day, 1, 31, 0}, "Q": {Quarter, 1, 4, 1}, "H": {Half, 1, 2, 1}, "W": {Week, 1, 53, 0},
}

// readPeriod returns the readings of the longest spelling that begins at an atom, and the atom after it.
func (r reading) readPeriod(start int) (periods []Period, end int) {
	a := r.at(start)
	if a.Glued && r.at(start-1).IsWord() || r.goesOnAsNumber(start-2) || !a.IsDigits() && !a.IsWord() {
		return nil, 0
	}
	for _, spelling := range spellings()[r.Language] {
		period, next := r.match(spelling, start)
		if next > end {
			periods, end = nil, next
		}
		if next == end && next > 0 && !slices.Contains(periods, period) {
			periods = append(periods, period)
		}
	}
	return periods, end
}

// match returns 0 for the end if a spelling does not begin at an atom.
func (r reading) match(spelling []piece, start int) (p Period, end int) {
	end = start
	for i, piece := range spelling {
		a := r.at(end)
		if i > 0 && piece.glued && !a.Glued || !r.fill(&p, piece.text, a) {
			return Period{}, 0
		}
		end++
		isShortMonth := piece.text == "M" && len(a.Text) <= len("sept")
		if isShortMonth && r.at(end).Text == "." && r.at(end+1).IsDigits() && i < len(spelling)-1 {
			end++ // the stop of "Mar. 5"
		}
	}
	next := r.at(end)
	runsOn := r.goesOnAsNumber(end-1) || next.Glued && (next.IsWord() || next.IsDigits() || next.Text == "%")
	// Without a year, "in March 12 orders" has no day, "may" is no month, and an old year is a number.
	needsYear := p[Day] != 0 && !r.Days || len(spelling) == 1 && !r.at(start).Capital && r.Language == language.English()
	isOld := p[Year] != 0 && p[Year] < 1900 && p[Day] == 0 && r.at(start).IsDigits()
	if runsOn || needsYear && p[Year] == 0 || isOld {
		return Period{}, 0
	}
	return p, end
}

// fill reports whether an atom can stand for a piece, and notes what it says of the period.
func (r reading) fill(p *Period, piece string, a Atom) bool {
	if piece[0] < 'A' || piece[0] > 'Z' {
		return piece == a.Text
	}
	switch piece {
	case "M":
		p[Month] = int(r.value(a.Text, language.MonthName))
		return p[Month] != 0
	case "A":
		p[Weekday] = int(r.value(a.Text, language.WeekdayName))
		return p[Weekday] != 0
	}
	place := placeholders[piece]
	var value int
	switch {
	case a.IsDigits() && (len(a.Text) == place.digits || place.digits == 0 && len(a.Text) <= 2):
		value, _ = strconv.Atoi(a.Text)
	case a.IsWord() && place.digits == 1:
		value = int(r.value(a.Text, language.Ordinal))
	default:
		return false
	}
	p[place.grain] = value
	if piece == "Z" {
		p[Year] += 2000
	}
	return place.least <= value && value <= place.most
}
