package builtin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

type join struct {
	left, right *table
	condition   string
	description string
}

// findJoins takes the declared joins, or if there are none, guesses them from names such as customer_id.
func (s *Schema) findJoins(declared []spec.Join) {
	for _, j := range declared {
		switch left, right := s.table(j.Left), s.table(j.Right); {
		case left == nil || right == nil:
			s.warn("the join of %s and %s names a table that is not the agent's", j.Left, j.Right)
		case s.UsesHidden(j.Condition):
			s.warn("it cannot join %s and %s, as that takes a hidden column", j.Left, j.Right)
		default:
			s.joins = append(s.joins, join{left, right, j.Condition, j.Description})
		}
	}
	if len(declared) > 0 {
		return
	}
	byName := map[string]*table{}
	for _, t := range s.tables {
		for _, key := range nameKeys(t.Name) {
			byName[key] = t
		}
	}
	for _, from := range s.tables {
		for _, c := range from.columns {
			to := referredTable(c.name, byName)
			if to == nil || to == from || to.isMetricView() || from.isMetricView() {
				continue
			}
			if key := cmp.Or(to.column(c.name), to.column("id")); key != nil {
				s.joins = append(s.joins, join{left: from, right: to, condition: from.spell(c) + " = " + to.spell(key)})
			}
		}
	}
}

// referredTable returns the table that a column such as customer_id or CUSTOMERID points to, or nil.
func referredTable(column string, byName map[string]*table) *table {
	name, isKey := strings.CutSuffix(strings.Join(splitWords(column), " "), "id")
	if !isKey {
		return nil
	}
	keys := nameKeys(name)
	return cmp.Or(byName[keys[0]], byName[keys[1]])
}

// path returns the fewest joins that lead from any of the tables to the goal, in that order.
func (s *Schema) path(from []*table, goal *table) []join {
	routes := map[*table][]join{}
	for _, t := range from {
		routes[t] = nil
	}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		for _, j := range s.joins {
			if j.right == queue[0] {
				j.left, j.right = j.right, j.left
			}
			if _, seen := routes[j.right]; j.left == queue[0] && !seen {
				routes[j.right] = append(slices.Clone(routes[j.left]), j)
				queue = append(queue, j.right)
			}
		}
	}
	return routes[goal]
}
