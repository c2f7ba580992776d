package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// clockMacros hide DuckDB's clock functions for one session. Its keywords, such as current_date,
// and its own macros, such as ago, call these, and so does every dialect's translation.
const clockMacros = `
	CREATE TEMP MACRO now() AS $instant;
	CREATE TEMP MACRO get_current_timestamp() AS now();
	CREATE TEMP MACRO transaction_timestamp() AS now();
	CREATE TEMP MACRO current_localtimestamp() AS now()::TIMESTAMP;
	CREATE TEMP MACRO current_localtime() AS now()::TIMESTAMP::TIME;
	CREATE TEMP MACRO get_current_time() AS now()::TIMETZ;
	CREATE TEMP MACRO "current_date"() AS now()::DATE;
	CREATE TEMP MACRO today() AS now()::DATE;
	CREATE TEMP MACRO age(since) AS system.main.age(today()::TIMESTAMP, since), (a, b) AS system.main.age(a, b)`

// stopClock makes every clock function give the session's instant, once some DuckDB SQL may read one.
func (s *Session) stopClock(ctx context.Context, sql string) error {
	if *s.clockStopped || !mentionsClock(sql) {
		return nil
	}
	instant, err := s.workspace.Instant(s.settings.AsOf)
	if err != nil {
		return err
	}
	constant := "TIMESTAMPTZ " + sqltext.QuoteValue(instant.UTC().Format("2006-01-02 15:04:05.999999+00"))
	_, err = s.Trusted(ctx, strings.Replace(clockMacros, "$instant", constant, 1))
	*s.clockStopped = err == nil
	return err
}

// clockWords are DuckDB's functions and keywords that read the clock.
var clockWords = append(strings.Fields(`now get_current_timestamp transaction_timestamp current_localtimestamp
	current_localtime get_current_time today age ago`), sqltext.ClockKeywords...)

// mentionsClock reports whether some DuckDB SQL may read the clock.
func mentionsClock(sql string) bool {
	isClockWord := func(token sqltext.Token) bool { return slices.ContainsFunc(clockWords, token.Names) }
	return slices.ContainsFunc(sqltext.DuckDB.Lex(sql), isClockWord)
}

// clockFilters returns the columns in each comparison that reads the clock.
func (s *Session) clockFilters(statement *Statement) (filters [][]sqltree.Node) {
	aliases := statement.Tree.Aliased()
	statement.Tree.Walk(func(node sqltree.Node) bool {
		if !node.MatchesPattern() && !node.Compares() {
			return true
		}
		var columns []sqltree.Node
		clock := s.traceClock(node, aliases, &columns)
		if clock {
			filters = append(filters, columns)
		}
		return !clock // the comparisons inside it are a part of it
	})
	return filters
}

// traceClock adds the columns of an expression, also those behind its aliases, and reports whether it reads the clock.
func (s *Session) traceClock(expression sqltree.Node, aliases map[string][]sqltree.Node, columns *[]sqltree.Node) (clock bool) {
	for node := range expression.All() {
		clock = clock || s.IsClock(node)
		name := strings.ToLower(node.ColumnName())
		if name == "" {
			continue
		}
		isFollowed := slices.ContainsFunc(*columns, func(c sqltree.Node) bool { return strings.EqualFold(c.ColumnName(), name) })
		*columns = append(*columns, node)
		for _, aliased := range aliases[name] {
			clock = !isFollowed && s.traceClock(aliased, aliases, columns) || clock
		}
	}
	return clock
}

// IsClock reports whether a node reads the clock. It goes by the tree and not by words, as a column may be called age or today.
func (s *Session) IsClock(node sqltree.Node) bool {
	function := strings.ToLower(node.FunctionName())
	if function == "age" {
		return len(node.Arguments()) == 1
	}
	return node.IsClockKeyword() || slices.Contains(clockWords, function) || s.scope.Macros[function]
}
