package grammar

import (
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
)

// Result is what a grammar makes of some tokens.
type Result struct {
	Fits    bool
	TooDeep bool     // it gave up, so that not fitting proves nothing
	Stuck   int      // if they do not fit: the token past which no rule got, or their count
	Names   []int    // the tokens that are names, whatever they spell
	Notes   []string // the constructs that cannot run
}

// Read matches all the tokens against the rule "statement".
func (g Grammar) Read(tokens []sqltext.Token) Result {
	m := &matcher{rules: g, tokens: tokens, known: map[attempt]outcome{}}
	found := m.rule("statement", 0)
	m.Fits = found.end == len(tokens) && !m.TooDeep
	m.Stuck = max(m.Stuck, found.end)
	m.collect(found.findings)
	return m.Result
}

const (
	// mostDepth is rules within rules. A bracket takes under ten of them.
	mostDepth = 20_000
	// A rule's outcome is remembered if it took this many steps, so that no part is read over and over.
	worthRemembering = 200
)

type matcher struct {
	Result
	rules        Grammar
	tokens       []sqltext.Token
	known        map[attempt]outcome
	depth, steps int
}

type attempt struct {
	rule string
	at   int
}

// outcome is where a match ends, and what it found on its way.
type outcome struct {
	end      int
	findings *findings
}

var failed = outcome{end: -1}

// findings is a tree, so that joining two copies nothing. A leaf is a note or the place of a name.
type findings struct {
	left, right *findings
	note        string
	name        int
}

func (o outcome) then(next outcome) outcome {
	switch {
	case next.findings == nil:
		next.findings = o.findings
	case o.findings != nil:
		next.findings = &findings{left: o.findings, right: next.findings}
	}
	return next
}

func (m *matcher) collect(f *findings) {
	switch {
	case f == nil:
	case f.left != nil:
		m.collect(f.left)
		m.collect(f.right)
	case f.note != "":
		m.Notes = append(m.Notes, f.note)
	default:
		m.Names = append(m.Names, f.name)
	}
}

func (m *matcher) rule(name string, at int) outcome {
	if test := builtIn[name]; test != nil {
		found := m.token(at, at < len(m.tokens) && test(m.tokens[at]))
		if name == "identifier" && found != failed {
			found.findings = &findings{name: at}
		}
		return found
	}
	if found, ok := m.known[attempt{name, at}]; ok {
		return found
	}
	m.TooDeep = m.TooDeep || m.depth > mostDepth
	if m.TooDeep {
		return failed
	}
	before := m.steps
	m.depth++
	found := m.match(m.rules[name], at)
	m.depth--
	if m.steps-before > worthRemembering {
		m.known[attempt{name, at}] = found
		m.steps = before // the rules around it need not be remembered for its sake
	}
	return found
}

func (m *matcher) token(at int, fits bool) outcome {
	m.steps++
	if fits {
		return outcome{end: at + 1}
	}
	m.Stuck = max(m.Stuck, at)
	return failed
}

func (m *matcher) match(p *pattern, at int) outcome {
	switch p.operation {
	case literal:
		return m.token(at, at < len(m.tokens) && m.tokens[at].Is(p.text))
	case reference:
		return m.rule(p.text, at)
	case note:
		return outcome{at, &findings{note: p.text}}
	case sequence:
		return m.all(p.parts, at)
	case choice:
		return m.first(p.parts, at)
	case repeated:
		return m.repeat(p.parts[0], at)
	}
	stuck := m.Stuck
	follows := m.match(p.parts[0], at) != failed
	m.Stuck = stuck // looking ahead is no progress
	if follows {
		return failed
	}
	return outcome{end: at}
}

func (m *matcher) all(parts []*pattern, at int) outcome {
	found := outcome{end: at}
	for _, part := range parts {
		next := m.match(part, found.end)
		if next == failed {
			return failed
		}
		found = found.then(next)
	}
	return found
}

func (m *matcher) first(parts []*pattern, at int) outcome {
	for _, part := range parts {
		if found := m.match(part, at); found != failed {
			return found
		}
	}
	return failed
}

func (m *matcher) repeat(part *pattern, at int) outcome {
	found := outcome{end: at}
	for {
		next := m.match(part, found.end)
		if next.end <= found.end {
			return found
		}
		found = found.then(next)
	}
}

// builtIn are the rules that take one token. An identifier is a word that is reported as a name.
// A lettered number, such as 2024_sales, is a name in some dialects.
var builtIn = map[string]func(sqltext.Token) bool{
	"word":       sqltext.Token.IsName,
	"identifier": sqltext.Token.IsName,
	"string":     func(t sqltext.Token) bool { return t.Kind == sqltext.String },
	"number":     func(t sqltext.Token) bool { return t.Kind == sqltext.Number },
	"lettered": func(t sqltext.Token) bool {
		return t.Kind == sqltext.Number && strings.Trim(t.Text, "0123456789.") != ""
	},
	"token": func(sqltext.Token) bool { return true },
}
