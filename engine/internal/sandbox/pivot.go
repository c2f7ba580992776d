package sandbox

import "github.com/assay-eval/assay/engine/sqltext"

// PivotStandIn returns a query to check in place of one that has PIVOT … ON
// without a list of values. DuckDB turns those into several statements and gives
// no tree for them. The stand-in keeps every expression, but moves those after
// ON into the USING list, which makes it one plain query.
func PivotStandIn(sql string) string {
	var edits []sqltext.Edit
	awaited := []string{""} // for each level of brackets, the keyword to replace next
	tokens := sqltext.DuckDB.Lex(sql)
	for i, token := range tokens {
		next := &awaited[len(awaited)-1]
		switch {
		case token.Is("PIVOT", "PIVOT_WIDER") && (i == 0 || tokens[i-1].Is("(", ")")):
			*next = "ON"
		case *next == "ON" && token.Is(*next):
			edits = append(edits, sqltext.Replace(token, token, "USING"))
			*next = "USING"
		case *next == "USING" && token.Is(*next):
			edits = append(edits, sqltext.Replace(token, token, ","))
			*next = ""
		case token.Nesting() > 0:
			awaited = append(awaited, "")
		case token.Nesting() < 0 && len(awaited) > 1:
			awaited = awaited[:len(awaited)-1]
		}
	}
	return sqltext.Apply(sql, edits)
}
