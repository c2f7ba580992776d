// Package grammar tells whether SQL fits a dialect's grammar, and which of its words are names.
//
// A grammar is a list of rules such as
//
//	order = ORDER BY {expr (ASC | DESC)?}
//
// An upper-case word or a 'symbol' stands for itself, and a lower-case word for a rule. The first
// choice that fits is taken. x? is optional, x* and x+ repeat, and {x} is a list with commas.
// !x and &x look ahead, for what must not or must follow. "Words in quotes" take no token, and
// note a construct that is valid but cannot run. The built-in rules are in tokens.go.
package grammar

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Grammar is a set of rules, of which "statement" is the whole text.
type Grammar map[string]*pattern

type operation int

const (
	literal operation = iota
	reference
	note
	sequence
	choice
	repeated
	absent
)

// pattern is a part of a rule.
type pattern struct {
	operation operation
	text      string
	parts     []*pattern
}

var notation = regexp.MustCompile(`'[^']+'|"[^"]+"|\w+|\S`)

// New reads rules, by their names. It panics on a fault, as they are part of the program.
func New(rules map[string]string) Grammar {
	g := Grammar{}
	for name, text := range rules {
		r := &reader{words: notation.FindAllString(text, -1), rules: rules}
		g[name] = r.choice()
		if len(r.words) > 0 {
			panic(fmt.Sprintf("the rule %s has a stray %s", name, r.words[0]))
		}
	}
	return g
}

// reader reads the notation of one rule.
type reader struct {
	words []string
	rules map[string]string
}

func (r *reader) skip(word string) bool {
	found := len(r.words) > 0 && r.words[0] == word
	if found {
		r.words = r.words[1:]
	}
	return found
}

func combined(operation operation, parts ...*pattern) *pattern {
	return &pattern{operation: operation, parts: parts}
}

func (r *reader) choice() *pattern {
	p := combined(choice, r.sequence())
	for r.skip("|") {
		p.parts = append(p.parts, r.sequence())
	}
	return p
}

func (r *reader) sequence() *pattern {
	p := combined(sequence)
	for len(r.words) > 0 && !slices.Contains([]string{"|", ")", "}"}, r.words[0]) {
		p.parts = append(p.parts, r.element())
	}
	return p
}

func (r *reader) element() *pattern {
	if r.skip("!") {
		return combined(absent, r.element())
	}
	if r.skip("&") {
		return combined(absent, combined(absent, r.element()))
	}
	p := r.atom()
	switch {
	case r.skip("?"):
		return combined(choice, p, combined(sequence)) // or else nothing
	case r.skip("*"):
		return combined(repeated, p)
	case r.skip("+"):
		return combined(sequence, p, combined(repeated, p))
	}
	return p
}

func (r *reader) atom() *pattern {
	word := r.words[0]
	r.words = r.words[1:]
	switch {
	case word == "(":
		return r.closedBy(")")
	case word == "{":
		item := r.closedBy("}")
		return combined(sequence, item, combined(repeated, combined(sequence, &pattern{text: ","}, item)))
	case word[0] == '"':
		return &pattern{operation: note, text: strings.Trim(word, `"`)}
	case word == strings.ToUpper(word):
		return &pattern{operation: literal, text: strings.Trim(word, "'")}
	case r.rules[word] == "" && builtIn[word] == nil:
		panic("there is no rule " + word)
	}
	return &pattern{operation: reference, text: word}
}

func (r *reader) closedBy(closer string) *pattern {
	p := r.choice()
	if !r.skip(closer) {
		panic("a rule lacks a " + closer)
	}
	return p
}
