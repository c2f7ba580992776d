package builtin

import (
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/plan"
)

type join struct {
	left, right *table
	condition   string
	description string
}

// declareJoins takes the joins of the definition.
func (s *Schema) declareJoins(declared []spec.Join) {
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
}

// takeJoins takes those that were found in the data.
func (s *Schema) takeJoins(found []*plan.Join) {
	for _, j := range found {
		from, to := s.tableOf(j.From), s.tableOf(j.To)
		if from == nil || to == nil || from == to {
			continue
		}
		equal := lists.Times(len(j.Keys), func(i int) string {
			return from.spell(from.column(j.Columns[i].Name)) + " = " + to.spell(to.column(j.Keys[i].Name))
		})
		s.joins = append(s.joins, join{left: from, right: to, condition: strings.Join(equal, " AND ")})
	}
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
