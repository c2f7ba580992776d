package figures

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Atom is a run of letters, a run of digits, or one other character that is no space.
type Atom struct {
	Text       string // in lower case
	Start, End int    // in bytes
	Glued      bool   // no space comes before it
	Capital    bool
}

// IsWord reports whether the atom is of letters.
func (a Atom) IsWord() bool { return classOf(first(a.Text)) == letter }

// IsDigits reports whether the atom is of digits.
func (a Atom) IsDigits() bool { return classOf(first(a.Text)) == digit }

func first(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

const other, letter, digit, space = 0, 1, 2, 3

func classOf(r rune) int {
	switch {
	case '0' <= r && r <= '9':
		return digit
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return letter
	case unicode.IsSpace(r) && r != '\n':
		return space
	}
	return other
}

// Atoms takes a text apart.
func Atoms(text string) (atoms []Atom) {
	before := space
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch class := classOf(r); {
		case class == space:
		case class == before && class != other:
			atoms[len(atoms)-1].End = at + size
		default:
			atoms = append(atoms, Atom{Start: at, End: at + size, Glued: before != space, Capital: unicode.IsUpper(r)})
		}
		before = classOf(r)
		at += size
	}
	for i, a := range atoms {
		atoms[i].Text = strings.ToLower(text[a.Start:a.End])
	}
	return atoms
}

// atoms is a text being read. Past its ends it has empty atoms.
type atoms []Atom

func (all atoms) at(i int) Atom {
	if i < 0 || i >= len(all) {
		return Atom{}
	}
	return all[i]
}

// wordsFrom returns the words that begin at an atom, up to a number of them.
func (all atoms) wordsFrom(i, most int) (words []string) {
	for ; len(words) < most && all.at(i).IsWord(); i++ {
		words = append(words, all[i].Text)
	}
	return words
}

// goesOnAsNumber reports whether the digits at i are followed by a separator and more digits, as the 5 of 5,000 is.
func (all atoms) goesOnAsNumber(i int) bool {
	mark, next := all.at(i+1), all.at(i+2)
	return all.at(i).IsDigits() && mark.Glued && (mark.Text == "." || mark.Text == ",") && next.Glued && next.IsDigits()
}
