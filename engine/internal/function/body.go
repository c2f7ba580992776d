package function

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Query returns the body as a query, with use(i) wherever it uses parameter i.
// isColumn says whether a table that the body names has a column of that name.
func (d Definition) Query(syntax sqltext.Syntax, use func(i int) string, isColumn func(name string) bool) (string, error) {
	tokens := syntax.Lex(d.Body)
	var edits []sqltext.Edit
	bare, qualified := map[int]bool{}, map[int]bool{}
	for at, token := range tokens {
		i, start := d.parameterAt(tokens, at)
		switch {
		case i < 0:
		case start == at && isColumn(token.Name()):
			bare[i] = true // the column, as in Databricks
		default:
			qualified[i] = true
			edits = append(edits, sqltext.Replace(tokens[start], token, use(i)))
		}
	}
	for i, parameter := range d.Parameters {
		if bare[i] && !qualified[i] {
			return "", fault.Errorf(fault.Invalid,
				"%s is both a parameter and a column: write %s.%[1]s for the parameter, or rename it", parameter.Name, d.Name)
		}
	}
	body := sqltext.Apply(d.Body, edits)
	switch {
	case d.IsTable:
		return body, nil
	case d.Returns != "":
		return "SELECT CAST((" + body + ") AS " + d.Returns + ")", nil
	default:
		return "SELECT (" + body + ")", nil
	}
}

// parameterAt returns which parameter ends at a token, or -1, and the token at which its name starts.
func (d Definition) parameterAt(tokens []sqltext.Token, at int) (parameter, start int) {
	name := tokens[at].Name()
	start = at
	switch {
	case !tokens[at].IsName(), at+1 < len(tokens) && tokens[at+1].Is("(", ".", ":=", "=>"):
		return -1, at
	case at > 0 && tokens[at-1].Is("@"):
		name = "@" + name
		start = at - 1
	case at > 1 && tokens[at-1].Is(".") && strings.EqualFold(tokens[at-2].Name(), d.Name):
		start = at - 2
	case at > 0 && tokens[at-1].Is(".", "AS"):
		return -1, at
	}
	return slices.IndexFunc(d.Parameters, func(p Parameter) bool { return strings.EqualFold(p.Name, name) }), start
}
