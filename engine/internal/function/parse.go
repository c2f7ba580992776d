// Package function reads the CREATE FUNCTION statements that users save, in the
// forms of Databricks, T-SQL and DuckDB's CREATE MACRO.
package function

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/sqltext"
)

// Definition is a function that is one expression or one query.
type Definition struct {
	Name       string
	Parameters []Parameter
	Returns    string   // the type of a scalar function, if it is given
	IsTable    bool     // it is called in FROM
	Columns    []string // the names that RETURNS TABLE gives, if any
	Body       string
	Text       string // the whole statement
}

// Parameter is a parameter as written. Its type and default may be empty.
type Parameter struct{ Name, Type, Default string }

// traits start what may stand between a function's signature and its body.
var traits = []string{"AS", "RETURN", "COMMENT", "LANGUAGE", "DETERMINISTIC", "NOT", "CONTAINS", "READS", "SQL", "BEGIN"}

// Parse reads one or more statements.
func Parse(syntax sqltext.Syntax, sql string) ([]Definition, error) {
	var definitions []Definition
	for r := (reader{sql, syntax.Lex(sql)}); len(r.rest) > 0 || definitions == nil; {
		start := r.rest
		if !r.take("CREATE") {
			return nil, malformed("expected CREATE FUNCTION")
		}
		statement := trimEnd(start[:1+len(r.until("CREATE").rest)])
		definition, err := (&reader{sql, statement[1:]}).definition()
		if err != nil {
			return nil, err
		}
		definition.Text = reader{sql, statement}.text()
		definitions = append(definitions, definition)
	}
	return definitions, nil
}

func malformed(what string) error {
	return fault.Errorf(fault.Invalid, "%s: write CREATE FUNCTION name(parameter TYPE, …) RETURNS TYPE RETURN expression, "+
		"or RETURNS TABLE RETURN query", what)
}

func trimEnd(tokens []sqltext.Token) []sqltext.Token {
	for len(tokens) > 0 && tokens[len(tokens)-1].Is(";", "GO") {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}

type reader struct {
	sql  string
	rest []sqltext.Token
}

func (r *reader) definition() (d Definition, err error) {
	r.until("FUNCTION", "MACRO")
	if !r.take("FUNCTION", "MACRO") {
		return d, malformed("expected CREATE FUNCTION")
	}
	name := r.until("(").rest // its last part: the catalog is given apart
	if len(name) == 0 || !name[len(name)-1].IsName() || len(r.rest) == 0 {
		return d, malformed("expected the function's name and parameters")
	}
	d.Name = name[len(name)-1].Name()
	for _, item := range r.list() {
		d.Parameters = append(d.Parameters, item.parameter())
	}
	if r.take("RETURNS") {
		d.IsTable = r.take("TABLE")
		if !d.IsTable {
			d.Returns = r.until(append(traits, "WITH")...).text()
		}
		for _, item := range r.list() {
			d.Columns = append(d.Columns, item.parameter().Name)
		}
	}
	header := r.until("AS", "RETURN", "BEGIN").rest
	if slices.ContainsFunc(header, func(t sqltext.Token) bool { return t.Is("PYTHON", "SCALA", "JAVA") }) {
		return d, malformed("function " + d.Name + " is not in SQL")
	}
	if r.take("AS") && r.take("TABLE") {
		d.IsTable = true
	}
	block := r.take("BEGIN")
	returns := r.take("RETURN")
	if block && returns && len(r.rest) > 0 {
		r.rest = trimEnd(r.rest[:len(r.rest)-1]) // its END
	} else if block {
		r.rest = nil
	}
	d.Body = r.until(";").text()
	if d.Body == "" || len(r.rest) > 0 {
		return d, malformed("the body of function " + d.Name + " must be one expression or query")
	}
	return d, nil
}

func (r *reader) parameter() (p Parameter) {
	if r.take("@") {
		p.Name = "@"
	}
	if len(r.rest) > 0 {
		p.Name += r.rest[0].Name()
		r.rest = r.rest[1:]
	}
	r.take("AS")
	p.Type = r.until("DEFAULT", ":=", "=", "COMMENT").text()
	if r.take("DEFAULT", ":=", "=") {
		p.Default = r.until("COMMENT").text()
	}
	return p
}

func (r *reader) take(words ...string) bool {
	found := len(r.rest) > 0 && r.rest[0].Is(words...)
	if found {
		r.rest = r.rest[1:]
	}
	return found
}

// until takes the tokens before the first of words that is outside brackets.
func (r *reader) until(words ...string) *reader {
	n := 0
	for depth := 0; n < len(r.rest) && (depth > 0 || !r.rest[n].Is(words...)); n++ {
		depth += r.rest[n].Nesting()
	}
	taken := &reader{r.sql, r.rest[:n]}
	r.rest = r.rest[n:]
	return taken
}

// list takes a bracketed list, if one comes next.
func (r *reader) list() (items []*reader) {
	if !r.take("(") {
		return nil
	}
	for len(r.rest) > 0 && !r.take(")") {
		items = append(items, r.until(",", ")"))
		r.take(",")
	}
	return items
}

func (r reader) text() string {
	if len(r.rest) == 0 {
		return ""
	}
	return strings.TrimSpace(r.sql[r.rest[0].Start:r.rest[len(r.rest)-1].End()])
}
