package questions

import (
	"context"
	"maps"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
)

// ImportOptions say how a file goes into a benchmark.
type ImportOptions struct {
	Replace bool `query:"replace" doc:"Drop the questions that the file lacks"`
	// By default such a row rewords the question if it has the same ground truth, and is else added.
	Clashes string `query:"clashes" enum:"reword,add" doc:"For a row with a known id and other words"`
}

// Import merges a file's questions into an agent's benchmark. A column that the file lacks changes nothing.
func Import(
	ctx context.Context, workspace *engine.Workspace, name string, file *datasets.Benchmark, options ImportOptions, guard Guard,
) (*Outcome, error) {
	return change(ctx, workspace, name, guard, func(e *editor) error {
		e.outcome.Notes = slices.Clone(file.Notes)
		if file.Answered {
			e.outcome.Notes = append(e.outcome.Notes,
				"The recorded answers were left out: an agent's benchmark has only questions and their ground truth.")
		}
		m := match(e.Benchmark, file, options.Clashes)
		for row, at := range m.clashes() {
			e.outcome.note(clash, m.questions[at], []FieldChange{{"question", m.questions[at].Question, m.rows[row].Question}})
		}
		e.outcome.Updated = len(m.questionOf)
		m.nameRows(groupOf, options.Replace)
		m.nameRows(conversationOf, options.Replace)
		if options.Replace {
			e.keepOnly(m, file.HasColumn("id"))
		} else {
			e.mergeIn(m)
		}
		return nil
	})
}

// nameRows puts identities in place of the file's names for its groups, or for its conversations.
// One is the benchmark's only if they share a question.
func (m *matching) nameRows(nameOf func(*datasets.Question) *string, replacing bool) {
	var staying []datasets.Question
	for at, q := range m.questions {
		if !m.isPaired[at] && !replacing {
			staying = append(staying, q)
		}
	}
	n := namesIn(staying, nameOf)
	stays, claimed := maps.Clone(n.taken), map[string]bool{"": true}
	for _, row := range slices.Sorted(maps.Keys(m.questionOf)) {
		name, identity := *nameOf(&m.rows[row]), *nameOf(&m.questions[m.questionOf[row]])
		// If the file has all of it, it can also give it another name, but for one that is in use.
		if !n.has(name) && !claimed[identity] && (stays[identity] || stays[name] || name == identity) {
			n.give(name, identity)
			claimed[identity] = true
		}
	}
	for row := range m.rows {
		*nameOf(&m.rows[row]) = n.own(*nameOf(&m.rows[row]))
	}
}

// keepOnly makes the file's rows the whole benchmark. With their ids, as no other question is left to have those.
func (e *editor) keepOnly(m *matching, idsFromFile bool) {
	e.Benchmark, e.formerID = nil, map[string]string{}
	for row, q := range m.rows {
		at, known := m.questionOf[row]
		former := ""
		if known {
			q, former = m.applied(row, at), m.questions[at].ID
		}
		if idsFromFile {
			q.ID = m.rows[row].ID
			e.formerID[q.ID] = former
		} else if !known && e.ids[q.ID] {
			q.ID = "" // it gets one from its words
		}
		e.Benchmark = append(e.Benchmark, q)
	}
}

// mergeIn applies each row to its question, or adds it. A phrasing that has no row follows its question.
func (e *editor) mergeIn(m *matching) {
	e.Benchmark = slices.Clone(e.Benchmark)
	phrasings := map[string][]int{}
	for at, q := range m.questions {
		if q.Group != "" && !m.isPaired[at] {
			phrasings[q.Group] = append(phrasings[q.Group], at)
		}
	}
	places := make([]int, len(m.rows))
	for row, q := range m.rows {
		at, known := m.questionOf[row]
		if !known {
			if e.ids[q.ID] {
				q.ID = ""
			}
			places[row] = len(e.Benchmark)
			e.Benchmark = append(e.Benchmark, q)
			continue
		}
		places[row], e.Benchmark[at] = at, m.applied(row, at)
		for _, other := range phrasings[m.questions[at].Group] {
			e.Benchmark[other] = following(e.Benchmark[other], m.questions[at], e.Benchmark[at])
		}
	}
	for _, rows := range talksIn(m.rows) {
		e.putInOrder(rows, places)
	}
}

// putInOrder gives the turns of a conversation the order of their rows, within the places that they have.
func (e *editor) putInOrder(rows, places []int) {
	own := lists.Map(rows, func(row int) int { return places[row] })
	turns := lists.Map(own, func(at int) datasets.Question { return e.Benchmark[at] })
	for i, at := range slices.Sorted(slices.Values(own)) {
		e.Benchmark[at] = turns[i]
	}
}
