package questions

import (
	"iter"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent"
)

// matching pairs the rows of a file with the questions of a benchmark, each at most once.
type matching struct {
	questions, rows []agent.Question
	columns         []string // those that the file has
	byID            map[string]int
	questionOf      map[int]int  // by row
	isPaired        map[int]bool // by question
}

// newMatching pairs the rows that have a question's id and words, and then those that have only its words.
func newMatching(questions []agent.Question, file *datasets.Benchmark) *matching {
	m := &matching{questions: questions, byID: map[string]int{}, questionOf: map[int]int{}, isPaired: map[int]bool{}}
	for _, field := range fields {
		if file.HasColumn(field.name) {
			m.columns = append(m.columns, field.name)
		}
	}
	byWording := map[string][]int{}
	for at, q := range questions {
		m.byID[q.ID] = at
		byWording[wording(q)] = append(byWording[wording(q)], at)
	}
	for row, q := range file.Questions {
		m.rows = append(m.rows, stored(q))
		if at, known := m.byID[q.ID]; known && wording(questions[at]) == wording(m.rows[row]) {
			m.pair(row, at)
		}
	}
	for row, q := range m.rows {
		if _, paired := m.questionOf[row]; !paired {
			m.pairWithAlike(row, byWording[wording(q)])
		}
	}
	return m
}

func (m *matching) pair(row, at int) {
	m.questionOf[row] = at
	m.isPaired[at] = true
}

// pairWithAlike takes the first free candidate that the row would leave in its circumstances.
func (m *matching) pairWithAlike(row int, candidates []int) {
	for _, at := range candidates {
		if !m.isPaired[at] && len(inBoth(differences(m.questions[at], m.applied(row, at)), circumstances)) == 0 {
			m.pair(row, at)
			return
		}
	}
}

// clashes yields each row that is left over, with the leftover question whose id it has.
func (m *matching) clashes() iter.Seq2[int, int] {
	return func(yield func(row, at int) bool) {
		for row, q := range m.rows {
			_, paired := m.questionOf[row]
			at, known := m.byID[q.ID]
			if !paired && known && !m.isPaired[at] && !yield(row, at) {
				return
			}
		}
	}
}

// applied returns a question with a row's columns. It keeps its id, by which runs are compared.
func (m *matching) applied(row, at int) agent.Question {
	filled := differences(agent.Question{}, m.rows[row]) // another tool's file can give a field without a column
	q := withFields(m.questions[at], m.rows[row], slices.Concat(m.columns, filled))
	q.ID = m.questions[at].ID
	return q
}

// updated returns the questions with their rows applied. A phrasing that has no row follows its question.
func (m *matching) updated() []agent.Question {
	phrasings := map[string][]int{}
	for at, q := range m.questions {
		if q.Group != "" && !m.isPaired[at] {
			phrasings[q.Group] = append(phrasings[q.Group], at)
		}
	}
	after := slices.Clone(m.questions)
	for row := range m.rows {
		at, paired := m.questionOf[row]
		if !paired {
			continue
		}
		after[at] = m.applied(row, at)
		for _, other := range phrasings[after[at].Group] {
			after[other] = following(after[other], m.questions[at], after[at])
		}
	}
	return after
}
