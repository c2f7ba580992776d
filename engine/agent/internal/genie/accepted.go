package genie

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

// Genie refuses a space unless its tables, columns and questions are sorted, its ids are 32 hex digits,
// it has at most one text instruction, and each join says how its rows relate. An agent need be none of that.

var hexID = regexp.MustCompile(`^[0-9a-f]{32}$`)

// QuestionID returns the id that a benchmark question has in a space.
func QuestionID(id string) string {
	if hexID.MatchString(id) {
		return id
	}
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(id)))
}

// accepted returns a copy of an agent that keeps Genie's rules.
func accepted(d spec.Definition) spec.Definition {
	d.Tables = sortedBy(d.Tables, func(t spec.AgentTable) string { return t.Name })
	for i, table := range d.Tables {
		d.Tables[i].Columns = sortedBy(table.Columns, func(c spec.AgentColumn) string { return c.Name })
	}
	d.Instructions = asOne(d.Instructions)
	d.Joins = slices.Clone(d.Joins)
	for i, join := range d.Joins {
		d.Joins[i].Description = withRelationship(join.Description)
	}
	d.Benchmark = slices.Clone(d.Benchmark)
	for i, q := range d.Benchmark {
		d.Benchmark[i].ID = QuestionID(q.ID)
	}
	d.Benchmark = sortedBy(d.Benchmark, func(q datasets.Question) string { return q.ID })
	return d
}

func sortedBy[T any, K cmp.Ordered](items []T, key func(T) K) []T {
	return slices.SortedStableFunc(slices.Values(items), func(a, b T) int { return cmp.Compare(key(a), key(b)) })
}

func asOne(instructions spec.Texts) spec.Texts {
	if text := joinLines(slices.Clone(instructions)); text != "" {
		return spec.Texts{text}
	}
	return nil
}

// withRelationship claims nothing of a join that does not say how its rows relate.
func withRelationship(description string) string {
	if relationshipLine.MatchString(description) {
		return description
	}
	return joinLines([]string{description, "many to many"})
}

// Restore undoes, in a space that was sent back, what serving the earlier agent did to it.
func Restore(d *spec.Definition, earlier spec.Definition) {
	if slices.Equal(d.Instructions, asOne(earlier.Instructions)) {
		d.Instructions = earlier.Instructions
	}
	restoreTables(d, earlier)
	for i, join := range d.Joins {
		for _, was := range earlier.Joins {
			sameTables := isFullName(join.Left, was.Left, earlier) && isFullName(join.Right, was.Right, earlier)
			sameWords := join.Description == joinLines([]string{withRelationship(was.Description)})
			if sameTables && sameWords && join.Condition == strings.TrimSpace(was.Condition) {
				d.Joins[i] = was
			}
		}
	}
	places := map[string]int{}
	for i, q := range earlier.Benchmark {
		places[QuestionID(q.ID)] = i
		places[q.ID] = i
	}
	d.Benchmark = sortedBy(d.Benchmark, func(q datasets.Question) int {
		if place, known := places[q.ID]; known {
			return place
		}
		return len(earlier.Benchmark)
	})
	for i, q := range d.Benchmark {
		if place, known := places[q.ID]; known {
			d.Benchmark[i].ID = earlier.Benchmark[place].ID
		}
	}
}

func restoreTables(d *spec.Definition, earlier spec.Definition) {
	if earlier.Tables == nil && len(d.Tables) == 0 {
		d.Tables = nil // a space cannot say that it has a whole catalog
		return
	}
	restored := []spec.AgentTable{}
	for _, was := range earlier.Tables {
		at := slices.IndexFunc(d.Tables, func(t spec.AgentTable) bool { return isFullName(t.Name, was.Name, earlier) })
		if at < 0 {
			continue
		}
		table := d.Tables[at]
		d.Tables = slices.Delete(d.Tables, at, at+1)
		table.Name = was.Name
		table.Columns = sortedBy(table.Columns, func(c spec.AgentColumn) uint {
			// A new column has the index -1, which as a uint comes last.
			return uint(slices.IndexFunc(was.Columns, func(old spec.AgentColumn) bool { return old.Name == c.Name }))
		})
		restored = append(restored, table)
	}
	d.Tables = append(restored, d.Tables...)
}

// isFullName reports whether a name in a space is that of an agent's table, perhaps with its catalog and schema added.
func isFullName(full, name string, agent spec.Definition) bool {
	parts := strings.Split(full, ".")
	if len(parts) != 3 || strings.EqualFold(full, name) {
		return strings.EqualFold(full, name)
	}
	inCatalog := agent.Catalog == "" || strings.EqualFold(parts[0], agent.Catalog)
	isShort := strings.EqualFold(name, parts[2]) || strings.EqualFold(name, parts[1]+"."+parts[2])
	return inCatalog && isShort || strings.EqualFold(name, parts[0]+"."+parts[2])
}
