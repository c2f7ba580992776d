package dialect

import (
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// askSQLite has SQLite itself plan the query over empty tables, and lets it overrule the translator's fault.
func askSQLite(t *translator, own error) error {
	if !t.syntax.Lex(t.written)[0].Is("SELECT", "WITH", "VALUES") {
		return own // planning a PRAGMA runs it
	}
	schema, complete := t.emptyTables()
	complaint, planned, err := t.host.PlanInSQLite(t.ctx, schema, t.written)
	kind, subject, _ := strings.Cut(complaint, ": ")
	switch {
	case err != nil:
		return err
	case !planned:
		return own
	case complaint == "" && fault.CodeOf(own) == fault.Query:
		return fault.InheritRefusal(t.cannotRun(own.Error()), own)
	case complaint == "", fault.CodeOf(own) == fault.Query, !complete:
		return own
	case kind == "no such table", strings.HasPrefix(kind, "too many"), strings.Contains(kind, "too large"):
		return own // the empty tables have no schema or catalog, and limits differ between builds
	case kind == "no such function" && (t.table.engineHas(strings.ToLower(subject)) || t.host.IsSaved(subject)):
		return own // not in this build
	}
	return fault.Errorf(fault.Query, "SQLite refuses the query: %s", complaint)
}

// emptyTables returns SQL that makes the tables that the query names. It is
// not complete if a name has several parts, as SQLite knows no catalogs.
func (t *translator) emptyTables() (schema string, complete bool) {
	made := map[string]bool{}
	tokens := t.syntax.Lex(t.written)
	complete = true
	for i, token := range tokens {
		if i >= 2 && token.Is(".") && tokens[i-2].Is(".") {
			complete = false
		}
		name := strings.ToLower(token.Name())
		if !token.IsName() || made[name] {
			continue
		}
		made[name] = true
		// The translator reports a view that does not work.
		if columns, _ := t.host.Columns(t.ctx, []string{name}); columns != nil {
			schema += "CREATE TABLE " + sqltext.QuoteName(token.Name()) + " (" + sqltext.QuoteNames(result.Names(columns)) + ");"
		}
	}
	return schema, complete
}
