// Package words tells whether two questions are worded alike.
package words

import (
	"strings"
	"unicode"
)

// Plain is the same for questions that differ only in case, spacing and the marks around their words.
func Plain(question string) string {
	var words []string
	isMark := func(r rune) bool { return unicode.IsPunct(r) && !strings.ContainsRune("%-#", r) }
	for word := range strings.FieldsSeq(strings.ToLower(question)) {
		word = strings.TrimFunc(word, isMark)
		if word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
