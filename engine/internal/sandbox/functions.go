package sandbox

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// Function is a saved SQL function.
type Function struct {
	Catalog    string `json:"catalog"`
	Name       string `json:"name"`
	Dialect    string `json:"dialect"`
	Definition string `json:"definition" doc:"Its CREATE FUNCTION statement"`
}

// Is reports whether two values stand for one function.
func (f Function) Is(other Function) bool { return f.Catalog == other.Catalog && f.Name == other.Name }

// MacroName is a bare name that no other function has, built-in or saved.
func (f Function) MacroName() string {
	digest := fnv.New32a()
	_, _ = digest.Write([]byte(f.Catalog + "." + f.Name))
	plain := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToLower(f.Name))
	return fmt.Sprintf("%s%s_%x", macroPrefix, plain, digest.Sum32())
}

const macroPrefix = "saved_"

func (all Catalogs) functionOfMacro(name string) (Function, bool) {
	name = strings.ToLower(name)
	if !strings.HasPrefix(name, macroPrefix) {
		return Function{}, false
	}
	f := lists.Find(all.Functions(), func(f Function) bool { return f.MacroName() == name })
	return f, f != Function{}
}

// Call is where a query names a saved function.
type Call struct {
	Function
	Start, End int
}

// Function finds catalog.schema.name, catalog.name or name. Functions belong to a catalog, so any schema will do.
func (s Scope) Function(path []string) (Function, bool) {
	name := path[len(path)-1]
	own, found := s.Current.function(name)
	if other := s.All.named(path[0]); len(path) == 3 || len(path) == 2 && other != nil && !found {
		return other.function(name)
	}
	return own, found
}

func (c *Catalog) function(name string) (Function, bool) {
	if c == nil {
		return Function{}, false
	}
	f := lists.Find(c.Functions, func(f Function) bool { return strings.EqualFold(f.Name, name) })
	return f, f != Function{}
}

// Calls returns the calls of saved functions among a query's tokens.
func (s Scope) Calls(tokens []sqltext.Token) (calls []Call) {
	for at := 0; at < len(tokens); at++ {
		path := sqltext.DottedName(tokens[at:])
		last := at + max(0, 2*len(path)-2)
		isCall := path != nil && last+1 < len(tokens) && tokens[last+1].Is("(")
		namesTable := at > 0 && tokens[at-1].Is("AS", "WITH", "RECURSIVE") // as in AS name(columns)
		if isCall && !namesTable {
			if f, ok := s.Function(path); ok {
				calls = append(calls, Call{f, tokens[at].Start, tokens[last].End()})
			}
		}
		at = last
	}
	return calls
}

// With returns the scope as it would be with more functions in the current catalog.
func (s Scope) With(functions []Function) Scope {
	current := *s.Current
	current.Functions = slices.Concat(functions, current.Functions)
	return s.replacing(s.Current, &current)
}

// NamesTableWith reports whether any of the tokens is the name of a table that has the column.
func (s Scope) NamesTableWith(tokens []sqltext.Token, column string) bool {
	isColumn := func(c result.Column) bool { return strings.EqualFold(c.Name, column) }
	return slices.ContainsFunc(s.All.Tables(), func(table Table) bool {
		namesTable := func(t sqltext.Token) bool { return t.Names(table.Name) }
		return slices.ContainsFunc(table.Columns, isColumn) && slices.ContainsFunc(tokens, namesTable)
	})
}
