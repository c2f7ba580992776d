// Package script makes one plain query of what agents write: it fills in
// parameters, and applies the SET, USE and DECLARE statements that come first.
package script

import (
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Markers finds what may be parameters, each as one token such as :name, @name, $name or ?.
// In DuckDB, some could also be a slice or an absolute value.
func Markers(tokens []sqltext.Token) (markers []sqltext.Token) {
	for i, sign := range tokens {
		// In details:region, x?::int, t@v1 and @@rowcount the sign belongs to what it touches.
		touches := i > 0 && tokens[i-1].End() == sign.Start
		attached := touches && (tokens[i-1].Kind != sqltext.Symbol || tokens[i-1].Is(")", "]", "@"))
		switch {
		case attached:
		case sign.Is("?"):
			markers = append(markers, sign)
		case sign.Is(":", "@", "$") && i+1 < len(tokens) && tokens[i+1].Kind == sqltext.Word && tokens[i+1].Start == sign.End():
			markers = append(markers, sqltext.Token{Text: sign.Text + tokens[i+1].Text, Start: sign.Start})
		}
	}
	return markers
}

// Script is how to read the text of a query.
type Script struct {
	Syntax sqltext.Syntax
	Values map[string]string // SQL for each parameter, by its name in lower case
	InUse  func(name string) bool
	Most   int64 // bytes of SQL
}

// fill puts the values in the place of their parameters. One that has no value stays as it is.
func (s Script) fill(sql string) (string, error) {
	var edits []sqltext.Edit
	size := len(sql)
	for _, marker := range Markers(s.Syntax.Lex(sql)) {
		if value, given := s.Values[strings.ToLower(marker.Text[1:])]; given {
			edits = append(edits, sqltext.Replace(marker, marker, value))
			size += len(value)
		}
	}
	if edits != nil && int64(size) > s.Most {
		return "", fault.Errorf(fault.Unsupported, "with its parameters filled in, the query is over the limit of %s",
			fault.Option("max-sql"))
	}
	return sqltext.Apply(sql, edits), nil
}
