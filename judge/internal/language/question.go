package language

import "strings"

// reach is how many words after "by" or "highest" may still name the measure.
const reach = 3

// OrderAsked returns the words by which a question asks for rows in an order, or "".
// sortKey has the names of what the expected query sorts by.
func (t Text) OrderAsked(sortKey Text) string {
	if t == "" {
		return ""
	}
	rest := Text(notOrder.pattern().ReplaceAllString(string(t), " _ "))
	if words := rest.Find(order); words != "" {
		return words
	}
	words := rest.Find(orderBy)
	_, after, _ := strings.Cut(string(rest), words)
	if next, _ := splitAfter(after, reach); words != "" && next.Shares(sortKey) {
		return words
	}
	return ""
}

// AsksToSee reports whether a question wants a figure shown, and does not only pick rows by it.
func (t Text) AsksToSee(figure Text) bool {
	for rest := t; ; {
		at := pickedBy.pattern().FindStringIndex(string(rest))
		if at == nil {
			return t.Has(AsksFigure) || rest.Shares(figure)
		}
		if rest[:at[0]].Shares(figure) {
			return true
		}
		_, rest = splitAfter(string(rest[at[1]:]), reach)
	}
}

func splitAfter(text string, n int) (first, rest Text) {
	words := strings.Fields(text)
	n = min(n, len(words))
	return Text(strings.Join(words[:n], " ")), Text(strings.Join(words[n:], " "))
}
