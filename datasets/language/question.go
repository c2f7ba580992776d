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
	next := strings.Fields(after)
	if words != "" && Text(strings.Join(next[:min(len(next), reach)], " ")).Shares(sortKey) {
		return words
	}
	return ""
}

// AsksToSee reports whether a question wants a figure shown, and does not only pick rows by it.
func (t Text) AsksToSee(figure Text) bool {
	words := strings.Fields(string(t))
	for i, word := range words {
		before := Text(strings.Join(words[max(0, i-reach):i], " "))
		if Text(word).Shares(figure) && !before.Has(pickedBy) {
			return true
		}
	}
	return t.Has(AsksFigure)
}
