// Package phrase puts counts, lists and long texts into a sentence.
package phrase

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"
)

// Count writes "1 row" or "1,200 rows".
func Count[N int | int64](n N, noun string) string { return english.Plural(int(n), noun, "") }

// FirstFew names at most so many items, and counts the rest.
func FirstFew(items []string, most int) string {
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

// Cut keeps so many characters of a text, and marks that there were more.
func Cut(text string, longest int) string {
	if utf8.RuneCountInString(text) > longest {
		return fmt.Sprintf("%.*s…", longest, text)
	}
	return text
}

// OneLine turns each run of white space into one space.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Excerpt is the start of a text, on one line.
func Excerpt(text string, longest int) string { return Cut(OneLine(text), longest) }
