package datasets

import (
	"fmt"

	"github.com/assay-eval/assay/datasets/grid"
)

// matcher pairs the rows of an answers file with questions.
type matcher struct {
	questions  []Question
	answers    *questionFile
	byID       map[string]int
	byWording  map[[2]string][]int // by catalog and question, and by question alone
	answeredBy map[int]int
	reworded   []string
}

func newMatcher(questions []Question, answers *questionFile) *matcher {
	m := &matcher{questions: questions, answers: answers,
		byID: Places(questions), byWording: map[[2]string][]int{}, answeredBy: map[int]int{}}
	for i, q := range questions {
		key := [2]string{"", Wording(q.Question)}
		m.byWording[key] = append(m.byWording[key], i)
		key[0] = folded(q.Catalog)
		if key[0] != "" {
			m.byWording[key] = append(m.byWording[key], i)
		}
	}
	return m
}

// match returns the question of answer a, or -1 if it has none.
func (m *matcher) match(a int) (int, error) {
	answer := m.answers.questions[a]
	i, found := m.byID[answer.ID]
	if !found {
		i = m.nextWorded(answer)
		if i < 0 {
			return -1, nil
		}
	} else if asked := Wording(answer.Question); asked != "" && asked != Wording(m.questions[i].Question) {
		if others := m.byWording[[2]string{"", asked}]; len(others) > 0 {
			return -1, fmt.Errorf("%s has id %s but the question of id %s: correct the ids, or remove that column",
				m.answers.place(a), grid.Excerpt(answer.ID), grid.Excerpt(m.questions[others[0]].ID))
		}
		m.reworded = append(m.reworded, m.answers.place(a))
	}
	if earlier, repeat := m.answeredBy[i]; repeat {
		return -1, fmt.Errorf("%s and %s both answer %s: keep one",
			m.answers.place(earlier), m.answers.place(a), grid.Excerpt(m.questions[i].Question))
	}
	m.answeredBy[i] = a
	return i, nil
}

// nextWorded gives the repeats of a question their answers in order.
func (m *matcher) nextWorded(answer Question) int {
	key := [2]string{folded(answer.Catalog), Wording(answer.Question)}
	anywhere := m.byWording[[2]string{"", key[1]}]
	if len(m.byWording[key]) == 0 && len(anywhere) > 0 && m.questions[anywhere[0]].Catalog == "" {
		key[0] = ""
	}
	candidates := m.byWording[key]
	if len(candidates) == 0 {
		return -1
	}
	for len(candidates) > 1 {
		if _, answered := m.answeredBy[candidates[0]]; !answered {
			break
		}
		candidates = candidates[1:]
	}
	m.byWording[key] = candidates
	return candidates[0]
}
