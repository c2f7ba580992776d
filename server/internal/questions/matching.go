package questions

import (
	"iter"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
)

// matching pairs the rows of a file with the questions of a benchmark, each at most once.
type matching struct {
	questions, rows []datasets.Question
	known, given    []datasets.Identity // of the questions, and of the rows
	columns         []datasets.Field    // those that the file has
	onClash         string

	questionOf map[int]int  // by row
	isPaired   map[int]bool // by question
}

// match pairs whole conversations first, as a turn is the same only in the same conversation.
func match(questions []datasets.Question, file *datasets.Benchmark, onClash string) *matching {
	m := &matching{
		questions: questions, rows: slices.Clone(file.Questions), onClash: onClash,
		known: datasets.Identities(questions), given: datasets.Identities(file.Questions),
		columns:    lists.Filter(datasets.Fields, func(f datasets.Field) bool { return file.HasColumn(f.Name) }),
		questionOf: map[int]int{}, isPaired: map[int]bool{},
	}
	m.pairTalks()
	for _, ofTurns := range []bool{false, true} {
		var rows, free []int
		for row, q := range m.rows {
			if _, paired := m.questionOf[row]; !paired && (q.Conversation != "") == ofTurns {
				rows = append(rows, row)
			}
		}
		for at, q := range questions {
			// A row may put a question into a conversation, but it takes none out of another.
			if !m.isPaired[at] && (!ofTurns || q.Conversation == "") {
				free = append(free, at)
			}
		}
		m.keep(m.pairs(rows, free))
	}
	return m
}

func (m *matching) keep(pairs map[int]int) {
	for row, at := range pairs {
		m.questionOf[row] = at
		m.isPaired[at] = true
	}
}

// talksIn returns the positions of the turns of each conversation.
func talksIn(questions []datasets.Question) (talks [][]int) {
	numbers := map[string]int{}
	for at, q := range questions {
		if q.Conversation == "" {
			continue
		}
		if _, known := numbers[q.Conversation]; !known {
			numbers[q.Conversation] = len(talks)
			talks = append(talks, nil)
		}
		talks[numbers[q.Conversation]] = append(talks[numbers[q.Conversation]], at)
	}
	return talks
}

// isOneTalk reports whether some rows are the turns of a conversation. Unless it must be whole, they may also be only
// some of its turns, or add to them.
func isOneTalk(pairs map[int]int, rows, turns []int, whole bool) bool {
	if len(pairs) == 0 {
		return false
	}
	allRows, allTurns := len(pairs) == len(rows), len(pairs) == len(turns)
	first, opensAlike := pairs[rows[0]]
	return allRows && allTurns || !whole && (allRows || allTurns && opensAlike && first == turns[0])
}

// pairTalks pairs the turns of each of the file's conversations with those of at most one of the benchmark's.
func (m *matching) pairTalks() {
	talks := talksIn(m.questions)
	byID, byOpening := map[string][]int{}, map[string][]int{} // the numbers of the talks that one may be
	for number, turns := range talks {
		byOpening[m.known[turns[0]].Words] = append(byOpening[m.known[turns[0]].Words], number)
		for _, at := range turns {
			byID[m.questions[at].ID] = []int{number}
		}
	}
	ofFile := talksIn(m.rows)
	for _, whole := range []bool{true, false} {
		for i, rows := range ofFile {
			var candidates []int
			for _, row := range rows {
				candidates = append(candidates, byID[m.rows[row].ID]...)
			}
			if rows != nil {
				candidates = append(slices.Compact(candidates), byOpening[m.given[rows[0]].Words]...)
			}
			for _, number := range candidates {
				pairs := m.pairs(rows, talks[number])
				if isOneTalk(pairs, rows, talks[number], whole) {
					m.keep(pairs)
					ofFile[i], talks[number] = nil, nil
					break
				}
			}
		}
	}
}

// pairs returns each row's question: the one with its id and words, else the same question, else one that it rewords.
func (m *matching) pairs(rows, questions []int) map[int]int {
	pairs, taken := map[int]int{}, map[int]bool{}
	byID, byWords := map[string][]int{}, map[string][]int{}
	for _, at := range questions {
		byID[m.questions[at].ID] = []int{at}
		byWords[m.known[at].Words] = append(byWords[m.known[at].Words], at)
	}
	pairIf := func(fits func(row, at int) bool, candidates func(row int) []int) {
		for _, row := range rows {
			for _, at := range candidates(row) {
				if _, paired := pairs[row]; !paired && !taken[at] && fits(row, at) {
					pairs[row], taken[at] = at, true
				}
			}
		}
	}
	withItsID := func(row int) []int { return byID[m.rows[row].ID] }
	pairIf(func(row, at int) bool { return m.given[row].Words == m.known[at].Words }, withItsID)
	pairIf(m.isSame, func(row int) []int { return byWords[m.given[row].Words] })
	pairIf(m.rewords, withItsID)
	return pairs
}

// isSame reports whether a row with a question's words would leave it the same question.
func (m *matching) isSame(row, at int) bool {
	was, now := m.questions[at], m.applied(row, at)
	isPlaced := m.rows[row].Conversation != "" // else the row is no turn, or the file does not say
	return now.Circumstances() == was.Circumstances() && (now.Conversation == "") == (was.Conversation == "") &&
		(!isPlaced || m.given[row].After == m.known[at].After)
}

// rewords reports whether a row with a question's id and other words is that question. Every sheet has an id 1.
func (m *matching) rewords(row, at int) bool {
	if m.onClash != "" {
		return m.onClash == "reword"
	}
	return m.rows[row].HasTruth() && datasets.SameTruth(m.questions[at], m.applied(row, at))
}

// clashes yields each row that has the id of a question with other words, unless either is paired elsewhere.
func (m *matching) clashes() iter.Seq2[int, int] {
	return func(yield func(row, at int) bool) {
		places := datasets.Places(m.questions)
		for row, q := range m.rows {
			at, known := places[q.ID]
			own, paired := m.questionOf[row]
			areFree := paired && own == at || !paired && !m.isPaired[at]
			if known && areFree && m.given[row].Words != m.known[at].Words && !yield(row, at) {
				return
			}
		}
	}
}

// applied returns a question with a row's columns. It keeps its id, by which runs are compared.
func (m *matching) applied(row, at int) datasets.Question {
	filled := datasets.Differences(datasets.Question{}, m.rows[row], datasets.Fields) // another tool's file needs no column
	q := m.questions[at].With(m.rows[row], slices.Concat(m.columns, filled))
	q.ID = m.questions[at].ID
	return q
}
