package script

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
)

// MostAlternatives is how many right queries a question may have. It allows a choice among eight columns.
const MostAlternatives = 255

var (
	queryWords        = []string{"SELECT", "WITH", "FROM", "VALUES", "(", "TABLE", "PIVOT", "UNPIVOT"}
	errTooManyQueries = fault.Errorf(fault.Query, "it stands for more than the limit of %d queries", MostAlternatives)
)

// Alternatives returns each query that a ground truth stands for: those parted by semicolons,
// and for {a, b} one with each choice of those columns. Text that is no such list comes back whole.
func Alternatives(syntax sqltext.Syntax, sql string) (all []string, err error) {
	for _, query := range splitQueries(syntax, sql) {
		if all, err = appendChoices(all, syntax, query); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// splitQueries gives each query the DECLARE and SET statements before it, or else those of the query before.
func splitQueries(syntax sqltext.Syntax, sql string) (queries []string) {
	var preamble string
	ownPreamble := false
	for r := (&sqltext.Reader{SQL: sql, Rest: syntax.Lex(sql)}); len(r.Rest) > 0; r.Take(";") {
		statement := r.Until(";")
		switch {
		case len(statement.Rest) == 0, len(statement.Rest) == 1 && statement.Rest[0].Is("GO"):
		case statement.Rest[0].Is(queryWords...):
			queries = append(queries, preamble+statement.Text())
			ownPreamble = false
		case !statement.Rest[0].Is(preambleWords...):
			return []string{sql}
		case ownPreamble:
			preamble += statement.Text() + ";\n"
		default:
			preamble = statement.Text() + ";\n"
			ownPreamble = true
		}
	}
	if len(queries) < 2 || ownPreamble {
		return []string{sql}
	}
	return queries
}

// appendChoices spells out a query's first {a, b}, the choice of all its columns last. Each {} after it repeats the choice.
func appendChoices(all []string, syntax sqltext.Syntax, sql string) (_ []string, err error) {
	tokens := syntax.Lex(sql)
	open, end, columns := findChoice(sql, tokens)
	if len(all) >= MostAlternatives || len(columns) > 8 {
		return nil, errTooManyQueries
	}
	if columns == nil {
		return append(all, sql), nil
	}
	for set := 1; set < 1<<len(columns); set++ {
		var chosen []string
		for i, column := range columns {
			if set&(1<<i) != 0 {
				chosen = append(chosen, column)
			}
		}
		text := strings.Join(chosen, ", ")
		edits := []sqltext.Edit{sqltext.Replace(tokens[open], tokens[end], text)}
		for at := end + 1; at+1 < len(tokens); at++ {
			if tokens[at].Is("{") && tokens[at+1].Is("}") && tokens[at-1].Is("BY", ",") {
				edits = append(edits, sqltext.Replace(tokens[at], tokens[at+1], text))
			}
		}
		if all, err = appendChoices(all, syntax, sqltext.Apply(sql, edits)); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// findChoice tells a choice of columns from a struct, which has colons, and from ODBC's {fn …}, which has no commas.
func findChoice(sql string, tokens []sqltext.Token) (open, end int, columns []string) {
	for open = 1; open < len(tokens); open++ {
		if !tokens[open].Is("{") || !tokens[open-1].Is("SELECT", "DISTINCT", ",") && tokens[open-1].Kind != sqltext.Number {
			continue
		}
		r := &sqltext.Reader{SQL: sql, Rest: tokens[open+1:]}
		inside := r.Until("}", ":")
		if len(r.Rest) == 0 || !r.Rest[0].Is("}") {
			open = len(tokens) - len(r.Rest)
			continue
		}
		columns = nil
		for ; len(inside.Rest) > 0; inside.Take(",") {
			columns = append(columns, inside.Until(",").Text())
		}
		if len(columns) > 1 && !slices.Contains(columns, "") {
			return open, len(tokens) - len(r.Rest), columns
		}
	}
	return 0, 0, nil
}
