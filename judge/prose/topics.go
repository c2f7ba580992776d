package prose

import (
	"regexp"
	"slices"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
)

// sign is what code sees of a thing that a demand is about.
type sign int

const (
	noSign sign = iota // the demand has no topic that code knows
	shown
	notShown
)

// forms are the topics that a report shows by how it looks. The others have their words in the language tables.
var forms = map[string]func(report string) bool{
	"table":      regexp.MustCompile(`(?m)^[ |:]*-+[ :]*\|[-|: ]*\r?$`).MatchString,
	"sql":        regexp.MustCompile("(?s)\\bSELECT\\b.+\\bFROM\\b|(?i:```sql)").MatchString,
	"percentage": hasFigure(func(f figures.Figure) bool { return f.Unit == figures.Percent }),
	"currency": func(report string) bool {
		return hasFigure(func(f figures.Figure) bool { return f.Currency != "" })(report) ||
			figures.ReaderOf(report, "").Language.Has(report, language.Currency)
	},
}

func hasFigure(test func(figures.Figure) bool) func(string) bool {
	return func(report string) bool { return slices.ContainsFunc(figures.ReaderOf(report, "").Read(report), test) }
}

// topic returns the one that a demand has, and whether it asks for nothing else. With several, code cannot weigh them.
func (d demand) topic() (topic string, isAll bool) {
	w := wordingOf(d.act, d.language)
	var topics []string
	others := 0
	for i := 0; i < len(w.atoms); i++ {
		end := w.after(i, language.Demands)
		switch {
		case end > i:
			meaning, _ := w.phraseAt(i)
			topics = append(topics, meaning[language.Demands])
			i = end - 1
		case w.after(i, language.Says) == i && !d.language.Meaning(w.atoms[i].Text).Has(language.Common):
			others++
		}
	}
	if topics == nil || !lists.All(topics, func(other string) bool { return other == topics[0] }) {
		return "", false
	}
	return topics[0], others == 0
}

func (d demand) signIn(report, question string) sign {
	topic, _ := d.topic()
	spoken, isKnown := language.OfText(report, question)
	switch {
	case topic == "" || !isKnown && forms[topic] == nil:
		return noSign
	case forms[topic] != nil && forms[topic](report), forms[topic] == nil && spoken.Shows(report, topic):
		return shown
	}
	return notShown
}

// weighed returns the model's opinion in the light of a sign, which counts as odds of 20 to 1.
// A small model both finds caveats that are not there and overlooks advice that is.
func (o opinion) weighed(s sign) opinion {
	const weight = 20
	if s == noSign || o.confidence == 0 || o.confidence == 1 {
		return o
	}
	odds := o.confidence / (1 - o.confidence)
	if (o.Verdict == "yes") == (s == shown) {
		odds *= weight
	} else {
		odds /= weight
	}
	if odds < 1 {
		odds, o.Verdict = 1/odds, map[string]string{"yes": "no", "no": "yes"}[o.Verdict]
	}
	o.confidence = odds / (1 + odds)
	return o
}
