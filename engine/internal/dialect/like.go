package dialect

import (
	"github.com/assay-eval/assay/engine/lists"
	"github.com/assay-eval/assay/engine/sqltree"
)

type likeOperator struct {
	function string
	negated  bool
}

// likeOperators are DuckDB's names for the forms of LIKE. SIMILAR TO stands in for RLIKE and GLOB.
var likeOperators = map[string]likeOperator{
	"~~": {"_like", false}, "!~~": {"_like", true}, "like_escape": {"_like", false},
	"~~*": {"_ilike", false}, "!~~*": {"_ilike", true}, "ilike_escape": {"_ilike", false},
	"regexp_full_match": {"_matches", false},
}

func (t *translator) like(operator likeOperator, nodes []node, s *scope) *expr {
	patterns := nodes[1:2]
	join := sqltree.And
	if name, _ := callName(nodes[1]); name == "_any" || name == "_all" {
		patterns = nodes[1].Arguments()
		if name == "_any" {
			join = sqltree.Or
		}
	}
	if len(patterns) == 0 || t.table.functions[operator.function] == nil {
		return t.untranslatable("it cannot translate this form of LIKE")
	}
	subject := t.expr(nodes[0], s)
	return t.conjunction(join, lists.Map(patterns, func(pattern node) *expr {
		args := append([]*expr{subject, t.expr(pattern, s)}, t.exprs(nodes[2:], s)...)
		t.checkCollated(operator.function, args)
		e := t.apply(operator.function, args...)
		if operator.negated {
			return t.fill("NOT a", e)
		}
		return e
	}))
}
