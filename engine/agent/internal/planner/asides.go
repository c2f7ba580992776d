package planner

import "regexp"

// asides say why someone asks: "I'm writing the board pack and need …", "… so I can plan ahead".
var asides = regexp.MustCompile(`(?i)^(I|we)(['’](m|re)| am| are) \w+ing .*?(\band\b|\bso\b|[.,:;])|` +
	`\b(so|so that|because|as) (I|we)( can| could| need| want|['’]m|['’]re)\b.*$|` +
	`\bfor (the|my|our|a) (\w+ )?(meeting|deck|slides|presentation)\b`)

// withoutAsides takes those out, unless one has a value, a figure or a period, which may narrow the question.
func (p *Planner) withoutAsides(question string) string {
	return asides.ReplaceAllStringFunc(question, func(aside string) string {
		narrows := func(it *item) bool {
			return it.isTest() || it.isColumn() || it.term != nil || it.period != nil || it.is("not", "none", "only")
		}
		if len(wordsIn(aside)) > mostWords || p.skim(aside).any(narrows) {
			return aside
		}
		return ""
	})
}
