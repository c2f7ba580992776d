package engine

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/internal/script"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// withParameters returns the one query that sql comes down to, with the values of its parameters.
func (s *Session) withParameters(dialectName string, syntax sqltext.Syntax, sql string) (string, error) {
	values := map[string]string{}
	for name, value := range s.settings.Parameters {
		literal, ok := literalOf(dialectName, value)
		if !ok {
			return "", fault.Errorf(fault.Invalid,
				"the parameter %s must be text, a number, true, false, null or a list of those", name)
		}
		values[strings.ToLower(strings.TrimLeft(name, ":@$"))] = literal
	}
	options := s.workspace.options
	query, err := script.Script{Syntax: syntax, Values: values, InUse: s.isInUse, Most: options.MaxSQLBytes}.Query(sql)
	if err == nil && query != sql {
		_, err = options.lex(syntax, query)
	}
	return query, err
}

// isInUse reports whether a USE of that name would change nothing.
func (s *Session) isInUse(name string) bool {
	tables := s.scope.Current.Tables
	onlySchema := tables != nil && !slices.ContainsFunc(tables, func(t Table) bool { return !strings.EqualFold(t.Schema, name) })
	return onlySchema || strings.EqualFold(s.scope.Current.Name, name)
}

// literalOf goes through JSON, so that any of Go's numbers, strings, times and slices will do.
func literalOf(dialectName string, value any) (string, bool) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return "", false
	}
	var text string
	var list []json.RawMessage
	switch {
	case encoded[0] == '{':
		return "", false
	case encoded[0] == '"':
		err = json.Unmarshal(encoded, &text)
		syntax, _ := dialect.Syntax(dialectName)
		return syntax.Quote(text), err == nil
	case encoded[0] == '-':
		return "(" + string(encoded) + ")", true // or 1-:n would start a comment
	case encoded[0] != '[':
		return dialect.Constant(dialectName, string(encoded)), true
	case json.Unmarshal(encoded, &list) != nil || len(list) == 0:
		return "", false
	}
	items := make([]string, len(list))
	for i, item := range list {
		literal, ok := literalOf(dialectName, item)
		if !ok {
			return "", false
		}
		items[i] = literal
	}
	return strings.Join(items, ", "), true
}

// blameParameter makes a failure unsupported, and so not the query's fault, if one of its parameters has no value.
func blameParameter(err error, tokens []sqltext.Token) error {
	code := fault.CodeOf(err)
	markers := script.Markers(tokens)
	if markers == nil || code != fault.Query && code != fault.Unsupported || errors.Is(err, sqltree.ErrNotQuery) {
		return err
	}
	return fault.Errorf(fault.Unsupported, "the parameter %s has no value: give it one in parameters", markers[0].Text)
}
