// Package view reads views and metric views, and puts them into the queries that name them.
//
// A view is kept as it was written and compiled against the tables as they are now. A query then gets it as a
// subquery, so the judge sees the tables behind it as it does those of any other query.
package view

import (
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Definition is a view as it was written.
type Definition struct {
	Path     []string // its name, with the schema and catalog if they are given; nil for bare YAML
	Columns  []Column // the names that it gives to its first columns
	Comment  string
	Body     string // a query, or the YAML of a metric view
	IsMetric bool
	Text     string // the whole statement
}

// Column is an item of the list after a view's name.
type Column struct{ Name, Comment string }

var (
	sourceKey = regexp.MustCompile(`(?m)^[ \t]*["']?source["']?[ \t]*:`)
	// Tools write these around the views that they script. None changes what a view means.
	framing = []string{"SET", "USE", "GRANT", "REVOKE", "DROP", "COMMENT"}
)

// Parse reads CREATE VIEW statements, or the YAML of one metric view.
func Parse(syntax sqltext.Syntax, text string) ([]Definition, error) {
	syntax.DollarStrings = true
	tokens := syntax.Lex(text)
	if sourceKey.MatchString(text) && !startsScript(tokens) {
		return []Definition{{Body: text, IsMetric: true, Text: text}}, nil
	}
	var definitions []Definition
	for _, statement := range statements(text, tokens) {
		if statement.Rest[0].Is(framing...) || statement.Rest[0].Is("ALTER") && sqltext.Has(statement.Rest, "OWNER") {
			continue
		}
		definition, err := read(statement)
		if err != nil {
			return nil, err
		}
		definitions = append(definitions, definition)
	}
	if definitions == nil {
		return nil, malformed("there is no view here")
	}
	return definitions, nil
}

// startsScript tells SQL from YAML, whose first key may be "comment".
func startsScript(tokens []sqltext.Token) bool {
	return len(tokens) > 1 && (tokens[0].Is("CREATE") || tokens[0].Is(framing...)) && !tokens[1].Is(":")
}

func malformed(what string) error {
	return fault.Errorf(fault.Invalid, "%s: write CREATE VIEW name AS query, or give the YAML of a metric view", what)
}

// statements splits a script at each semicolon, each GO on a line of its own, and before each CREATE.
func statements(text string, tokens []sqltext.Token) (all []*sqltext.Reader) {
	current := &sqltext.Reader{SQL: text}
	all = append(all, current)
	for _, token := range tokens {
		ends := token.Is(";") || token.Is("GO") && isAloneOnItsLine(text, token)
		if ends || token.Is("CREATE") {
			current = &sqltext.Reader{SQL: text}
			all = append(all, current)
		}
		if !ends {
			current.Rest = append(current.Rest, token)
		}
	}
	return slices.DeleteFunc(all, func(r *sqltext.Reader) bool { return r.Rest == nil })
}

func isAloneOnItsLine(text string, token sqltext.Token) bool {
	before := text[strings.LastIndexByte(text[:token.Start], '\n')+1 : token.Start]
	after, _, _ := strings.Cut(text[token.End():], "\n")
	return strings.TrimSpace(before+after) == ""
}

func read(r *sqltext.Reader) (Definition, error) {
	d := Definition{Text: r.Text()}
	start, _, _ := strings.Cut(d.Text, "\n")
	creates := r.Take("CREATE")
	for r.Take("OR", "REPLACE", "ALTER", "REFRESH", "GLOBAL", "TEMP", "TEMPORARY", "MATERIALIZED", "SECURE") {
	}
	if !creates || !r.Take("VIEW") {
		return d, malformed("this is not a view (" + start[:min(len(start), 40)] + ")")
	}
	if len(r.Rest) > 2 && r.Rest[1].Is("NOT") {
		r.Rest = r.Rest[3:] // IF NOT EXISTS
	}
	d.Path = sqltext.DottedName(r.Rest)
	if d.Path == nil || len(d.Path) > 3 {
		return d, malformed("expected the view's name")
	}
	r.Rest = r.Rest[2*len(d.Path)-1:]
	for _, item := range r.List() {
		if len(item.Rest) == 0 || !item.Rest[0].IsName() {
			return d, malformed("expected the name of a column of view " + d.Name())
		}
		name := item.Rest[0].Name()
		d.Columns = append(d.Columns, Column{name, commentIn(item.Rest[1:])})
	}
	header := r.Until("AS").Rest
	d.Comment = commentIn(header)
	d.IsMetric = sqltext.Has(header, "METRICS")
	r.Take("AS")
	r.Rest = withoutOptions(r.Rest)
	d.Body = r.Text()
	if d.IsMetric {
		if len(r.Rest) != 1 || !strings.HasPrefix(d.Body, "$$") || !strings.HasSuffix(d.Body[2:], "$$") {
			return d, malformed("the YAML of metric view " + d.Name() + " must stand between $$ and $$")
		}
		d.Body = d.Body[2 : len(d.Body)-2]
	}
	if d.Body == "" {
		return d, malformed("view " + d.Name() + " has no query")
	}
	return d, nil
}

// Name is the last part of the view's path.
func (d Definition) Name() string { return d.Path[len(d.Path)-1] }

var quoteEscapes = strings.NewReplacer(`\'`, `'`, `\"`, `"`, `''`, `'`)

func commentIn(tokens []sqltext.Token) string {
	for i := 1; i < len(tokens); i++ {
		if text := tokens[i].Text; tokens[i-1].Is("COMMENT") && len(text) >= 2 {
			return quoteEscapes.Replace(text[1 : len(text)-1])
		}
	}
	return ""
}

// withoutOptions drops WITH CHECK OPTION, WITH NO DATA and their kin, which are about writing.
func withoutOptions(query []sqltext.Token) []sqltext.Token {
	end := len(query)
	for end > 0 && query[end-1].Is("CASCADED", "LOCAL", "CHECK", "OPTION", "NO", "DATA") {
		end--
	}
	if end > 0 && end < len(query) && query[end-1].Is("WITH") {
		return query[:end-1]
	}
	return query
}
