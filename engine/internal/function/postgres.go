package function

import (
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
)

// postgresTraits start the parts that follow a function's parameters. They may come in any order.
var postgresTraits = strings.Fields(`RETURNS AS RETURN BEGIN LANGUAGE IMMUTABLE STABLE VOLATILE STRICT CALLED
	LEAKPROOF NOT SECURITY PARALLEL COST ROWS SET`)

// readPostgres reads what follows the name in PostgreSQL's CREATE FUNCTION.
func readPostgres(syntax sqltext.Syntax, d Definition, r *sqltext.Reader) (Definition, error) {
	for i, item := range r.List() {
		if item.Take("OUT", "INOUT", "VARIADIC") {
			return d, malformed("function " + d.Name + " has an OUT or VARIADIC parameter")
		}
		item.Take("IN")
		d.Parameters = append(d.Parameters, readPostgresParameter(item, i))
	}
	strict := false
	for len(r.Rest) > 0 {
		switch {
		case r.Take("STRICT"):
			strict = true
		case r.Take("RETURNS"):
			strict = d.readReturns(r) || strict
		case r.Take("LANGUAGE"):
			if language := r.Until(postgresTraits...).Text(); !strings.EqualFold(strings.Trim(language, `'"`), "sql") {
				return d, malformed("function " + d.Name + " is not in SQL")
			}
		case r.Take("RETURN"):
			d.Body = "SELECT " + r.Until(";").Text()
		case r.Take("AS") && len(r.Rest) > 0 && r.Rest[0].Kind == sqltext.String:
			d.Body = unquoted(r.Rest[0].Text)
			r.Rest = r.Rest[1:]
		case r.Take("BEGIN", "SET", ";") || len(r.Rest) == 0:
			return d, malformed("function " + d.Name + " must be one query, with no BEGIN or SET")
		default:
			r.Rest = r.Rest[1:] // a trait that changes no rows
		}
	}
	return d.withPostgresBody(syntax, strict)
}

// readPostgresParameter names a parameter that is only a type, as the body calls it by its number.
func readPostgresParameter(r *sqltext.Reader, position int) Parameter {
	if len(r.Rest) > 1 && r.Rest[1].IsName() && !r.Rest[1].Is("PRECISION", "VARYING", "WITH", "WITHOUT", "DEFAULT") {
		return readParameter(r)
	}
	p := Parameter{Name: "parameter_" + strconv.Itoa(position+1), Type: r.Until("DEFAULT", "=").Text()}
	if r.Take("DEFAULT", "=") {
		p.Default = r.Text()
	}
	return p
}

// readReturns reads what follows RETURNS, and reports whether it is NULL ON NULL INPUT.
func (d *Definition) readReturns(r *sqltext.Reader) (strict bool) {
	switch {
	case r.Take("NULL"):
		return true
	case r.Take("TABLE", "SETOF"):
		d.IsTable = true
		d.Columns = readColumns(r)
	default:
		d.Returns = r.Until(postgresTraits...).Text()
	}
	return false
}

func unquoted(text string) string {
	if text[0] == '$' {
		tag := text[:strings.Index(text[1:], "$")+2]
		return strings.TrimSuffix(text[len(tag):], tag)
	}
	return strings.ReplaceAll(strings.TrimSuffix(text[1:], "'"), "''", "'")
}

// withPostgresBody puts names in the place of $1 and $2, and spells out what PostgreSQL does around the query.
func (d Definition) withPostgresBody(syntax sqltext.Syntax, strict bool) (Definition, error) {
	tokens := sqltext.TrimSemicolons(syntax.Lex(d.Body))
	if len(tokens) == 0 || sqltext.Has(tokens, ";") {
		return d, malformed("the body of function " + d.Name + " must be one expression or query")
	}
	var edits []sqltext.Edit
	for i := 1; i < len(tokens); i++ {
		if n, err := strconv.Atoi(tokens[i].Text); err == nil && tokens[i-1].Is("$") && n >= 1 && n <= len(d.Parameters) {
			name := sqltext.QuoteName(d.Name, d.Parameters[n-1].Name)
			edits = append(edits, sqltext.Replace(tokens[i-1], tokens[i], name))
		}
	}
	d.Body = sqltext.Apply(d.Body[:tokens[len(tokens)-1].End()], edits)
	conditions := []string{"true"}
	for _, p := range d.Parameters {
		if strict {
			conditions = append(conditions, sqltext.QuoteName(d.Name, p.Name)+" IS NOT NULL")
		}
	}
	given := strings.Join(conditions, " AND ")
	hasTable := sqltext.Has(tokens, "FROM", "UNION")
	switch {
	case d.IsTable && strict:
		d.Body = "SELECT * FROM (" + d.Body + ") result WHERE " + given
	case !d.IsTable && hasTable: // its value is that of the first row
		d.Body = "SELECT * FROM (" + d.Body + ") result WHERE " + given + " LIMIT 1"
	case strict:
		d.Body = "CASE WHEN " + given + " THEN (" + d.Body + ") END"
	}
	return d, nil
}
