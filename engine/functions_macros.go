package engine

import (
	"context"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/dialect"
	"github.com/assay-eval/assay/engine/internal/function"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// A saved function is kept as it was written, and becomes a temporary macro in
// each session that calls it. So it follows the tables' present types, and under
// its macro's name it cannot replace a built-in function that the judge relies on.

// callMacros makes the calls of saved functions in sql into calls of their macros.
func (s *Session) callMacros(ctx context.Context, syntax sqltext.Syntax, sql string) (string, error) {
	var edits []sqltext.Edit
	for _, call := range s.scope.Calls(syntax.Lex(sql)) {
		if err := s.scope.CheckCall(call.Function); err != nil {
			return "", err
		}
		if s.reads != nil {
			s.reads.Add(&Access{Functions: []Function{call.Function}})
		}
		name, err := s.macroOf(ctx, call.Function)
		if err != nil {
			return "", s.discreet(err, "function "+call.Name)
		}
		edits = append(edits, sqltext.Edit{Start: call.Start, End: call.End, Text: name})
	}
	return sqltext.Apply(sql, edits), nil
}

func (s *Session) macroOf(ctx context.Context, f Function) (string, error) {
	name := f.MacroName()
	defined, started := s.scope.Macros[name]
	if defined {
		return name, nil
	}
	if started {
		return "", fault.Errorf(fault.Unsupported, "function %s calls itself", f.Name)
	}
	s.scope.Macros[name] = false
	err := s.atHome(ctx, f.Catalog, func(inside *Session) error {
		s.macroReads[name] = inside.reads
		return inside.define(ctx, f)
	})
	if code := fault.CodeOf(err); code == fault.Query || code == fault.Invalid {
		// Not the fault of the query that calls it.
		return "", fault.Errorf(fault.Unsupported, "function %s does not work: %w", f.Name, err)
	}
	s.scope.Macros[name] = err == nil
	return name, err
}

// define creates a function's macro.
func (s *Session) define(ctx context.Context, f Function) error {
	syntax, err := dialect.Syntax(f.Dialect)
	if err != nil {
		return err
	}
	definitions, err := function.Parse(syntax, f.Definition)
	if err != nil {
		return err
	}
	m := macro{Session: s, Definition: definitions[0], syntax: syntax, dialect: f.Dialect, name: f.MacroName()}
	for i := range m.Parameters {
		if err := m.addParameter(ctx, i); err != nil {
			return err
		}
	}
	body, err := m.body(ctx)
	if err != nil {
		return err
	}
	_, err = s.Trusted(ctx, fmt.Sprintf("CREATE TEMP MACRO %s(%s) AS %s", m.name, strings.Join(m.declared, ", "), body))
	return err
}

// macro is a saved function on its way to DuckDB.
type macro struct {
	*Session
	function.Definition
	syntax  sqltext.Syntax
	dialect string
	name    string

	declared []string // each parameter, as the macro declares it
	values   []string // and its value, in its type
}

// standIn is a macro that has the type of a parameter, and takes its place while the body is translated.
func (m *macro) standIn(i int) string { return fmt.Sprintf("%s_argument_%d", m.name, i) }

func (m *macro) addParameter(ctx context.Context, i int) error {
	parameter := m.Parameters[i]
	name := strings.TrimPrefix(parameter.Name, "@")
	if m.isColumn(name) {
		name += " argument" // a macro's parameter would hide the column
	}
	declared := sqltext.QuoteName(name)
	cast := ""
	if parameter.Type != "" {
		typed, err := m.Prepare(ctx, "SELECT CAST(NULL AS "+parameter.Type+")", m.dialect)
		if err != nil {
			return err
		}
		cast = "::" + typed.Columns[0].Type
	}
	m.values = append(m.values, "("+declared+cast+")")
	if parameter.Default != "" {
		value, err := m.Prepare(ctx, "SELECT "+parameter.Default, m.dialect)
		if err != nil {
			return err
		}
		rows, err := m.Trusted(ctx, "SELECT c0::VARCHAR FROM "+value.Relation())
		if err != nil {
			return err
		}
		if len(rows) == 0 || rows[0][0].Null {
			declared += " := NULL"
		} else {
			declared += " := " + sqltext.QuoteValue(rows[0][0].Text) + "::" + value.Columns[0].Type
		}
	}
	m.declared = append(m.declared, declared)
	m.scope.Macros[m.standIn(i)] = true
	_, err := m.Trusted(ctx, "CREATE TEMP MACRO "+m.standIn(i)+"() AS NULL"+cast)
	return err
}

func (m *macro) isColumn(name string) bool {
	return m.scope.NamesTableWith(m.syntax.Lex(m.Body), name)
}

// body returns what follows AS in CREATE MACRO.
func (m *macro) body(ctx context.Context) (string, error) {
	query, err := m.Query(m.syntax, func(i int) string { return m.standIn(i) + "()" }, m.isColumn)
	if err != nil {
		return "", err
	}
	translation, err := m.translate(ctx, m.syntax, m.dialect, query)
	if err != nil {
		return "", err
	}
	tree, err := m.Parse(ctx, m.scope.Qualify(translation.SQL))
	if err != nil {
		return "", err
	}
	if err := m.scope.Pin(tree); err != nil {
		return "", err
	}
	if _, _, err := m.expandTree(ctx, tree); err != nil {
		return "", err
	}
	if !m.IsTable {
		tree.SelectList()[0].SetAlias("") // which a translation adds
	}
	query, err = m.Print(ctx, tree)
	if err != nil {
		return "", err
	}
	// With its types known, the body can be bound now and its faults found.
	if lists.All(m.Parameters, func(p function.Parameter) bool { return p.Type != "" }) {
		if _, err := m.DescribeTrusted(ctx, query); err != nil {
			return "", err
		}
	}
	return m.fillIn(query, tree), nil
}

// fillIn puts the parameters where their stand-ins are.
func (m *macro) fillIn(query string, tree sqltree.Node) string {
	with := func(value func(i int) string) string {
		var edits []sqltext.Edit
		tokens := sqltext.DuckDB.Lex(query)
		for at, token := range tokens {
			for i := range m.values {
				if token.IsName() && token.Name() == m.standIn(i) && at+2 < len(tokens) && tokens[at+1].Is("(") {
					edits = append(edits, sqltext.Replace(token, tokens[at+2], value(i)))
				}
			}
		}
		return sqltext.Apply(query, edits)
	}
	direct := with(func(i int) string { return m.values[i] })
	switch {
	case m.IsTable && len(m.Definition.Columns) > 0:
		return "TABLE FROM (" + direct + ") AS result(" + sqltext.QuoteNames(m.Definition.Columns) + ")"
	case m.IsTable:
		return "TABLE " + direct
	case !tree.Has(sqltree.OfKind(sqltree.Subquery)) || m.values == nil:
		return strings.TrimPrefix(direct, "SELECT ")
	}
	// A macro's argument is pasted in, where a table of the body could capture its columns. So it is worked out first.
	arguments := lists.Times(len(m.values), func(i int) string { return m.values[i] + " AS " + m.standIn(i) })
	return "(" + with(m.standIn) + " FROM (SELECT " + strings.Join(arguments, ", ") + "))"
}
