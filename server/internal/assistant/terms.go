package assistant

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/naming"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/server/internal/chat"
)

var emptyWords = strings.Fields(`about after all and any are average been before between but can could count did does each every
	for from give had has have how its last least list many mean more most much not now number only our per please show than that
	the their them then there these they this those top total use was were what when where which who why will with would
	you your`)

// subjectWords returns the words of a text that carry its subject, in lower case.
func subjectWords(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.DeleteFunc(words, func(word string) bool { return len(word) < 3 || slices.Contains(emptyWords, word) })
}

// termsOf returns the stems of a text's subject words, sorted and once each.
func termsOf(text string) []string {
	terms := lists.Map(subjectWords(text), naming.Stem)
	slices.Sort(terms)
	return slices.Compact(terms)
}

// wordFor returns the shortest word of some texts that has a stem, since a stem such as "categori" is no title.
func wordFor(term string, texts []string) string {
	isOther := func(word string) bool { return naming.Stem(word) != term }
	words := slices.DeleteFunc(subjectWords(strings.Join(texts, " ")), isOther)
	return slices.MinFunc(words, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
}

// byTerm groups messages under their commonest term, then the rest under theirs, and so on.
func byTerm(kind string, messages []chat.Entry, least int, wanted func(term string) bool) (groups []Insight) {
	const most = 6
	having := map[string][]int{}
	taken := make([]bool, len(messages))
	questions := make([]string, len(messages))
	for i, m := range messages {
		questions[i] = phrase.Excerpt(m.Question, 1000)
		for _, term := range termsOf(questions[i]) {
			having[term] = append(having[term], i)
		}
	}
	maps.DeleteFunc(having, func(term string, _ []int) bool { return !wanted(term) })
	for len(groups) < most && len(having) > 0 {
		best := slices.MinFunc(slices.Collect(maps.Keys(having)), func(a, b string) int {
			return cmp.Or(len(having[b])-len(having[a]), cmp.Compare(a, b))
		})
		if len(having[best]) < least {
			break
		}
		group := Insight{Kind: kind, Title: wordFor(best, questions), Count: len(having[best])}
		for _, i := range having[best] {
			taken[i] = true
			if len(group.Citations) < mostCited {
				group.Citations = append(group.Citations, cite(messages[i]))
			}
		}
		for term, list := range having {
			having[term] = slices.DeleteFunc(list, func(i int) bool { return taken[i] })
		}
		groups = append(groups, group)
	}
	return groups
}

func asCited(question string) string { return phrase.Excerpt(question, 200) }

func cite(m chat.Entry) proposals.Citation {
	return proposals.Citation{Conversation: m.Conversation, Message: m.ID, Question: asCited(m.Question)}
}

func citeExchange(m *chat.Exchange) proposals.Citation {
	return cite(chat.Entry{ID: m.ID, Conversation: m.Conversation, Question: m.Question})
}
