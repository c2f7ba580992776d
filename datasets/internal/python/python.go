// Package python reads values as Python prints them, which is how pandas leaves a list or a dict in a cell.
package python

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

const maxNesting = 100

// ErrOtherSyntax is the error for a text that went wrong before anything that only Python writes. It may well be YAML.
var ErrOtherSyntax = errors.New("it is not Python")

// AsJSON respells a value. Tuples and sets become lists, numbers keep their digits, and a dict keeps its order.
func AsJSON(text string) ([]byte, error) {
	p := parser{rest: text}
	value := p.value()
	if strings.TrimSpace(p.rest) != "" {
		p.fail()
	}
	if p.err != nil {
		return nil, p.err
	}
	return json.Marshal(value)
}

// parser keeps its first error, after which nothing is left to read.
type parser struct {
	rest     string
	depth    int
	isPython bool // it has met something that YAML would misread
	err      error
}

func (p *parser) fail() {
	switch {
	case p.err != nil:
	case p.isPython:
		p.err = fmt.Errorf("not a value of Python before %.20q", p.rest)
	default:
		p.err = ErrOtherSyntax
	}
	p.rest = ""
}

// take passes over a mark, if it comes next.
func (p *parser) take(mark string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, " \t\r\n"), mark)
	return found
}

// match passes over a pattern, if it comes next, and returns its groups.
func (p *parser) match(pattern *regexp.Regexp) []string {
	p.take("")
	groups := pattern.FindStringSubmatch(p.rest)
	if groups != nil {
		p.rest = p.rest[len(groups[0]):]
	}
	return groups
}

var (
	number  = regexp.MustCompile(`^(-?)(?:(0|[1-9]\d*)(?:\.(\d*))?|\.(\d+))([eE][+-]?\d+)?`)
	name    = regexp.MustCompile(`^(-?[A-Za-z_][\w.]*|<NA>)(\(?)`)
	keyword = regexp.MustCompile(`^(\w+)=`)
)

func (p *parser) value() any {
	p.depth++
	defer func() { p.depth-- }()
	switch {
	case p.depth > maxNesting:
		p.fail()
	case p.take("["):
		return p.list("]")
	case p.take("("):
		return p.tuple()
	case p.take("{"):
		return p.dictOrSet()
	}
	if groups := p.match(openingQuote); groups != nil {
		return p.text(strings.ToLower(groups[1]), groups[2])
	}
	if groups := p.match(number); groups != nil {
		return asNumber(groups)
	}
	if groups := p.match(name); groups != nil && groups[2] == "(" {
		return p.call(groups[1])
	} else if groups != nil {
		return p.constant(groups[1])
	}
	p.fail()
	return nil
}

// asNumber mends the two spellings that JSON lacks, 1. and .5.
func asNumber(groups []string) json.Number {
	sign, whole, fraction, exponent := groups[1], groups[2], groups[3]+groups[4], groups[5]
	if whole == "" {
		whole = "0"
	}
	return json.Number(sign + strings.TrimSuffix(whole+"."+fraction, ".") + exponent)
}

// each reads items up to a closing mark. A comma may follow the last.
func (p *parser) each(closing string, readItem func()) {
	for p.err == nil && !p.take(closing) {
		readItem()
		if p.take(closing) {
			return
		}
		if !p.take(",") {
			p.fail()
		}
	}
}

func (p *parser) list(closing string) []any {
	items := []any{}
	p.each(closing, func() { items = append(items, p.value()) })
	return items
}

func (p *parser) tuple() any {
	p.isPython = true
	items := []any{}
	hasComma := false
	p.each(")", func() {
		items = append(items, p.value())
		p.take("")
		hasComma = strings.HasPrefix(p.rest, ",")
	})
	if len(items) == 1 && !hasComma {
		return items[0]
	}
	return items
}

func (p *parser) dictOrSet() any {
	var pairs dict
	var members []any
	p.each("}", func() {
		if first := p.value(); p.take(":") {
			pairs = append(pairs, pair{p.key(first), p.value()})
		} else {
			members = append(members, first)
		}
	})
	if members == nil {
		return pairs
	}
	if pairs != nil {
		p.fail()
	}
	return members
}

// key spells a key that is not text as JSON would its value.
func (p *parser) key(value any) string {
	if text, isText := value.(string); isText {
		return text
	}
	spelled, err := json.Marshal(value)
	// Python cannot hash a dict, and each level of those would double the escapes.
	if err != nil || strings.Contains(string(spelled), `{"`) {
		p.fail()
	}
	return string(spelled)
}

type pair struct {
	key   string
	value any
}

// dict keeps its order, which is that of a record's columns.
type dict []pair

func (d dict) MarshalJSON() ([]byte, error) {
	fields := make([]string, len(d))
	for i, field := range d {
		key, _ := json.Marshal(field.key) // it is text
		value, err := json.Marshal(field.value)
		if err != nil {
			return nil, err
		}
		fields[i] = string(key) + ":" + string(value)
	}
	return []byte("{" + strings.Join(fields, ",") + "}"), nil
}
