package dialect

import (
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

// likeOperators gives the table's function for each of DuckDB's names for a form of LIKE.
// SIMILAR TO stands in for RLIKE and GLOB.
var likeOperators = map[string]string{
	"~~": "_like", "!~~": "_like", "like_escape": "_like",
	"~~*": "_ilike", "!~~*": "_ilike", "ilike_escape": "_ilike",
	"regexp_full_match": "_matches",
}

func (t *translator) like(operator string, nodes []node, s *scope) *expr {
	function := likeOperators[operator]
	patterns := nodes[1:2]
	join := sqltree.And
	if name, _ := callName(nodes[1]); name == "_any" || name == "_all" {
		patterns = nodes[1].Arguments()
		if name == "_any" {
			join = sqltree.Or
		}
	}
	if len(patterns) == 0 || t.table.functions[function] == nil {
		return t.untranslatable("it cannot translate this form of LIKE")
	}
	subject := t.expr(nodes[0], s)
	return t.conjunction(join, lists.Map(patterns, func(pattern node) *expr {
		args := append([]*expr{subject, t.expr(pattern, s)}, t.exprs(nodes[2:], s)...)
		t.checkCollated(function, args)
		e := t.apply(function, args...)
		if strings.HasPrefix(operator, "!") {
			return t.fill("NOT a", e)
		}
		return e
	}))
}
