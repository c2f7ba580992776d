package prose

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/reason"
)

// criterionThresholds are for the model's answers on demands, until the judge is calibrated.
// The second is for an answer that a sign in the report backs.
var criterionThresholds, backedThresholds = Thresholds{Good: 0.9, Bad: 0.95}, Thresholds{Good: 0.75, Bad: 0.9}

var quotation = regexp.MustCompile(`["“„]([^"”“]+)["”“]|(?:^|\s)['‘]([^'’]+)['’](?:\W|$)`)

// values is the quotations, figures and names that a demand wants mentioned.
type values struct {
	found, lacking []string
	lacksName      bool // which the report may have in other words
	isAll          bool // the demand has no other word that counts
}

func (d demand) valuesIn(report, question string) (v values) {
	note := func(text string, isFound bool) {
		if isFound {
			v.found = append(v.found, text)
		} else {
			v.lacking = append(v.lacking, text)
		}
	}
	for _, quoted := range quotation.FindAllStringSubmatch(d.named, -1) {
		text := quoted[1] + quoted[2]
		note("“"+text+"”", figures.Mentions(report, text))
	}
	rest := quotation.ReplaceAllString(d.named, " ")
	offered := figures.ReaderOf(report, question).Read(report)
	for _, f := range (figures.Reader{Language: d.language}).Read(rest) {
		// The 3 of "give 3 reasons" need not be written, nor the year that the question has.
		hasUnit := f.Currency != "" || f.Unit != figures.None
		isAmount := f.Periods != nil || hasUnit || f.Value() >= 100 || strings.Trim(rest, " ") == f.Text
		if isAmount && f.Bound == 0 && (!f.IsYear() || !strings.Contains(question, f.Text)) {
			note(f.Text, slices.ContainsFunc(offered, func(other figures.Figure) bool { return other.Tells(f) }))
			rest = strings.Replace(rest, f.Text, " ", 1)
		}
	}
	v.isAll = d.named != ""
	for _, word := range lists.Filter(figures.Atoms(rest), func(a figures.Atom) bool { return a.IsWord() || a.IsDigits() }) {
		switch meaning := d.language.Meaning(word.Text); {
		case word.Capital && meaning == nil && !d.language.CapitalNouns && figures.Mentions(report, word.Text):
			v.found = append(v.found, rest[word.Start:word.End])
		case word.Capital && meaning == nil && !d.language.CapitalNouns:
			v.lacksName = true
		case !meaning.Has(language.Common) || meaning.Has(language.Not, language.None):
			v.isAll = false
		}
	}
	return v
}

// settle decides a demand in code, if its values or its length do.
func (d demand) settle(report, question string) (g judge.Grade, isSettled bool) {
	if most, isLimit := d.wordLimit(); isLimit {
		words := lists.Count(strings.Fields(report), func(word string) bool { return strings.Trim(word, "|-:#*") != "" })
		return d.verdict(words <= most, fmt.Sprintf("It has %d words.", words)), true
	}
	if topic, isAll := d.topic(); isAll && forms[topic] != nil {
		has := forms[topic](report)
		return d.verdict(has != d.forbids, map[bool]string{true: "It has that.", false: "It has none."}[has]), true
	}
	v := d.valuesIn(report, question)
	offersChoice := strings.Contains(d.named, "(") || d.language.Has(d.named, language.Break) // "or", "such as"
	switch {
	case offersChoice:
	case v.lacking != nil && (!d.forbids || v.isAll && v.found == nil):
		return d.verdict(d.forbids, "It does not have "+firstFew(v.lacking)+"."), true
	case v.isAll && v.found != nil && (d.forbids || !v.lacksName):
		return d.verdict(!d.forbids, "It has "+firstFew(v.found)+"."), true
	}
	return g, false
}

// wordLimit reads "at most 100 words".
func (d demand) wordLimit() (most int, isLimit bool) {
	found := (figures.Reader{Language: d.language}).Read(d.act)
	if len(found) != 1 || found[0].Numbers == nil {
		return 0, false
	}
	f := found[0]
	isMost := f.Bound < 0 && !d.forbids || f.Bound > 0 && d.forbids
	return int(f.Value()), isMost && wordingOf(d.act[f.End:], d.language).after(0, language.WordCount) > 0
}

func (d demand) verdict(isMet bool, why string) judge.Grade {
	if isMet {
		return judge.Good.Because(reason.MeetsCriteria, "%s", why)
	}
	return judge.Bad.Because(reason.MissesCriterion, "%s", why)
}

// askOn has the model say whether the report does what a demand wants or forbids.
func (j Judge) askOn(ctx context.Context, d demand, f findings) (judge.Grade, error) {
	if j.Model == nil {
		return judge.NeedsReview.Because(reason.NoModel, "It takes a model to tell."), nil
	}
	o, err := j.opinionOn(ctx, criterionRequest(f.question, d), j.Model.Begin)
	if isOfOneRequest(err) {
		return unsure("It was not judged: %s.", err), nil
	}
	if err != nil || o.Verdict == "unsure" {
		return unsure("The model cannot tell."), err
	}
	report := f.question.ActualAnswer
	sign := d.signIn(report, f.question.Question)
	if d.forbids && sign == shown { // a "because" need not be the guess that is forbidden
		sign = noSign
	}
	o = o.weighed(sign)
	does := o.Verdict == "yes"
	switch {
	case does && sign == notShown:
		return unsure("The model finds that it does so, but code sees no sign of it."), nil
	case !does && sign == shown:
		return unsure("The model does not find that it does so, but code sees a sign of it."), nil
	case does && !d.forbids && d.valuesIn(report, f.question.Question).lacksName:
		return unsure("The model finds that it does so, but it lacks a name that the demand has."), nil
	case does == d.forbids && !f.isInKnownLanguage:
		return unsure("The model finds it missed, but the report is in a language that assay lacks."), nil
	}
	g := d.verdict(does != d.forbids, "The model does not find that it does so.")
	if does {
		g.Explanation = "The model finds that it does so."
	}
	usual := criterionThresholds
	if sign != noSign {
		usual = backedThresholds
	}
	leaning := judge.Leaning{Verdict: g.Verdict, Confidence: o.confidence}
	standsWithoutOdds := o.confidence == 0 && sign != noSign && j.Thresholds == nil
	if !standsWithoutOdds && !j.thresholdsOr(usual).Allow(leaning) {
		g = notSureEnough(o, "")
	}
	g.Leaning, g.Confidence = &leaning, o.rounded()
	return g, nil
}

// withCriteria joins the grade of the answer as a whole with those of the demands. The worst counts.
func withCriteria(whole judge.Grade, demands []demand, grades []judge.Grade) judge.Grade {
	all := []judge.Grade{whole}
	var criteria []judge.Criterion
	for i, g := range grades {
		criteria = append(criteria, judge.Criterion{Text: demands[i].text, Verdict: g.Verdict, Explanation: g.Explanation})
		form := map[judge.Verdict]string{judge.Bad: "It misses “%s”. %s", judge.NeedsReview: "It may miss “%s”. %s"}[g.Verdict]
		g.Explanation = fmt.Sprintf(form, demands[i].text, g.Explanation)
		all = append(all, g)
	}
	worst := slices.MaxFunc(all, compareByFault)
	if worst.Verdict == judge.Good && len(grades) > 0 {
		worst.Reason = whole.Reason
		worst.Explanation = strings.TrimSpace(whole.Explanation + " It meets each demand of the note.")
	}
	worst.Criteria, worst.Figures = criteria, whole.Figures
	return worst
}

// compareByFault puts last the grade that decides under any thresholds: a fault that code found, the surest
// leaning to bad, a doubt that no threshold lifts, and the least sure leaning to good.
func compareByFault(a, b judge.Grade) int {
	rank := func(g judge.Grade) []float64 {
		isOpen := map[bool]float64{true: 1}[g.Verdict == judge.NeedsReview]
		switch {
		case g.Leaning == nil:
			return []float64{map[judge.Verdict]float64{judge.NeedsReview: 2, judge.Bad: 4}[g.Verdict]}
		case g.Leaning.Verdict == judge.Bad:
			return []float64{3, -isOpen, g.Leaning.Confidence}
		}
		return []float64{1, isOpen, -g.Leaning.Confidence}
	}
	return slices.Compare(rank(a), rank(b))
}
