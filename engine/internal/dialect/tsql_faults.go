package dialect

import "github.com/assay-eval/assay/engine/sqltext"

// These rules refuse what fits the grammar, but not T-SQL.

// backticks refuses `name` and table.`name`, which the lexer takes in every dialect.
func backticks(proper string) tokenRule {
	return func(l *level) bool {
		for _, name := range []item{l.peek(0), l.peek(2)} {
			if name.Kind == sqltext.Name && l.written[name.Start] == '`' {
				l.wrong("syntax error: %s quotes a name as %s, not as %.40s", l.title, proper, name.Text)
			}
		}
		return false
	}
}

// sortedSubquery refuses an ORDER BY that picks no rows, in a derived table, a WITH clause or an IN.
func sortedSubquery(l *level) bool {
	if !l.peek(0).isQuery() || !l.last.Is("FROM", "JOIN", "APPLY", "AS", "IN") {
		return false
	}
	query := l.peek(0).inner
	if query[0].Is("SELECT") && indexOf(query, "ORDER") >= 0 && indexOf(query, "TOP", "OFFSET") < 0 {
		l.wrong("in T-SQL a subquery can have ORDER BY only with TOP or OFFSET")
	}
	return false
}

// bareUnitCall is unitCall, but refuses a unit in quotes.
func bareUnitCall(l *level, name string, args []item) string {
	if len(args) > 0 && args[0].Kind == sqltext.String {
		l.wrong("in T-SQL the unit of %s is a bare word, not %s", name, args[0].Text)
	}
	return unitCall(l, name, args)
}

func stringAggCall(l *level, _ string, args []item) string {
	if len(args) > 0 && args[0].Is("DISTINCT") {
		l.wrong("in T-SQL, STRING_AGG does not take DISTINCT")
	}
	return ""
}
