package builtin

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
)

const sampledRows, keptValues, longestValue = 100_000, 5000, 60

// sample reads the distinct short values of every text column, with one query to a table.
func (s *Schema) sample(ctx context.Context, workspace *engine.Workspace) error {
	for _, t := range s.tables {
		texts := slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { return c.kind != "VARCHAR" || c.isMeasure })
		if len(texts) == 0 {
			continue
		}
		found, err := workspace.Query(ctx, s.query(sampleSQL(t, texts), ""))
		if fault.IsOfQuery(err) {
			continue // values help, but the agent can do without
		} else if err != nil {
			return err
		}
		for i, cell := range found.Rows[0] {
			_ = json.Unmarshal([]byte(cell.Text), &texts[i].values) // NULL for a column with none
			for _, value := range texts[i].values {
				texts[i].phrases = append(texts[i].phrases, strings.Join(stems(value), " "))
			}
		}
	}
	return nil
}

// sampleSQL gives one row, with a list of values for each of the columns.
func sampleSQL(t *table, columns []*column) string {
	const values = "list_sort(list(DISTINCT %s) FILTER (length(%[1]s) <= %d))[:%d]"
	lists := make([]string, len(columns))
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = sqltext.QuoteName(c.name)
		lists[i] = fmt.Sprintf(values, names[i], longestValue, keptValues)
	}
	name := sqltext.QuoteName(t.Catalog, t.Schema, t.Name)
	sample := fmt.Sprintf("SELECT %s FROM %s LIMIT %d", strings.Join(names, ", "), name, sampledRows)
	return "SELECT " + strings.Join(lists, ", ") + " FROM (" + sample + ")"
}

// mention is a value of the data that a question names.
type mention struct {
	table  *table
	column *column
	value  string
}

func (s *Schema) mentions(question string) (found []mention) {
	const most = 4
	asked := " " + strings.Join(stems(question), " ") + " "
	for _, t := range s.tables {
		for _, c := range t.columns {
			for i, value := range c.values {
				if strings.Contains(asked, " "+c.phrases[i]+" ") && s.isMeant(value, c.phrases[i], question) {
					found = append(found, mention{t, c, value})
				}
			}
		}
	}
	// In "New York", "York" is not meant.
	slices.SortStableFunc(found, func(a, b mention) int { return len(b.value) - len(a.value) })
	var kept []mention
	for _, m := range found {
		isPart := slices.ContainsFunc(kept, func(longer mention) bool {
			return strings.Contains(longer.value, m.value) && longer.value != m.value
		})
		if len(kept) < most && !isPart {
			kept = append(kept, m)
		}
	}
	return kept
}

// isMeant tells a value from the ordinary word, or the name of a table or column, that it is spelled like.
func (s *Schema) isMeant(value, phrase, question string) bool {
	plain := strings.Join(splitWords(value), " ")
	switch {
	case len(phrase) < 2, !strings.ContainsFunc(value, unicode.IsLetter):
		return false
	case len(value) <= 3 || fillers[plain]:
		// A code such as US or ARE is also an ordinary word.
		return strings.Index(question, value) > 0
	case !s.hasName(func(_ string, stems words) bool { return stems[phrase] }):
		return true
	}
	// "Shipped" has the stem of ship_date, but a question that spells it out means the value.
	inName := s.hasName(func(name string, _ words) bool { return strings.Contains(strings.ToLower(name), plain) })
	return !inName && slices.Contains(splitWords(question), plain)
}

// hasName reports whether any table or column passes a test of its name and stems.
func (s *Schema) hasName(test func(name string, stems words) bool) bool {
	return slices.ContainsFunc(s.tables, func(t *table) bool {
		return test(t.Name, t.words) || slices.ContainsFunc(t.columns, func(c *column) bool { return test(c.name, c.words) })
	})
}
