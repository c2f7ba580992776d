// Package function reads the CREATE FUNCTION statements that users save, in the
// forms of Databricks, T-SQL, PostgreSQL and DuckDB's CREATE MACRO.
package function

import (
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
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
	for r := (sqltext.Reader{SQL: sql, Rest: syntax.Lex(sql)}); len(r.Rest) > 0 || definitions == nil; {
		start := r.Rest
		if !r.Take("CREATE") {
			return nil, malformed("expected CREATE FUNCTION")
		}
		statement := trimEnd(start[:1+len(r.Until("CREATE").Rest)])
		definition, err := readDefinition(syntax, &sqltext.Reader{SQL: sql, Rest: statement[1:]})
		if err != nil {
			return nil, err
		}
		definition.Text = sqltext.Reader{SQL: sql, Rest: statement}.Text()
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

func readDefinition(syntax sqltext.Syntax, r *sqltext.Reader) (d Definition, err error) {
	r.Until("FUNCTION", "MACRO")
	if !r.Take("FUNCTION", "MACRO") {
		return d, malformed("expected CREATE FUNCTION")
	}
	name := r.Until("(").Rest // its last part: the catalog is given apart
	if len(name) == 0 || !name[len(name)-1].IsName() || len(r.Rest) == 0 {
		return d, malformed("expected the function's name and parameters")
	}
	d.Name = name[len(name)-1].Name()
	if syntax.QuotedBodies {
		return readPostgres(syntax, d, r)
	}
	d.Parameters = lists.Map(r.List(), readParameter)
	if r.Take("RETURNS") {
		d.IsTable = r.Take("TABLE")
		if !d.IsTable {
			d.Returns = r.Until(append(traits, "WITH")...).Text()
		}
		d.Columns = readColumns(r)
	}
	header := r.Until("AS", "RETURN", "BEGIN").Rest
	if sqltext.Has(header, "PYTHON", "SCALA", "JAVA") {
		return d, malformed("function " + d.Name + " is not in SQL")
	}
	if r.Take("AS") && r.Take("TABLE") {
		d.IsTable = true
	}
	block := r.Take("BEGIN")
	returns := r.Take("RETURN")
	if block && returns && len(r.Rest) > 0 {
		r.Rest = trimEnd(r.Rest[:len(r.Rest)-1]) // its END
	} else if block {
		r.Rest = nil
	}
	d.Body = r.Until(";").Text()
	if d.Body == "" || len(r.Rest) > 0 {
		return d, malformed("the body of function " + d.Name + " must be one expression or query")
	}
	return d, nil
}

func readColumns(r *sqltext.Reader) []string {
	return lists.Map(r.List(), func(item *sqltext.Reader) string { return readParameter(item).Name })
}

func readParameter(r *sqltext.Reader) (p Parameter) {
	if r.Take("@") {
		p.Name = "@"
	}
	if len(r.Rest) > 0 {
		p.Name += r.Rest[0].Name()
		r.Rest = r.Rest[1:]
	}
	r.Take("AS")
	p.Type = r.Until("DEFAULT", ":=", "=", "COMMENT").Text()
	if r.Take("DEFAULT", ":=", "=") {
		p.Default = r.Until("COMMENT").Text()
	}
	return p
}
