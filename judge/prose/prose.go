// Package prose grades an answer in words, with checks in code and a local model.
package prose

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/figures"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/claims"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

// Judge grades answers given in words.
type Judge struct {
	Workspace    *engine.Workspace
	Model        *model.Model // nil leaves for review what needs one
	CriticPrompt string       // replaces the built-in prompt if set; see CheckCriticPrompt

	Thresholds *Thresholds // from a calibration of this model and prompt; nil for the usual ones
	Run        int64       // the stored run that has the answers, if any; the model's replies are deleted with it
}

// Grade judges the question's ActualAnswer. cited are the results that it rests on, if they are more than the question
// has. An error means that the grading could not be done, as when the model has gone away; it is never a verdict.
func (j Judge) Grade(
	ctx context.Context, question datasets.Question, options judge.Options, cited ...claims.Source,
) (judge.Grade, error) {
	pair := judge.PairOf(question, options.Over(Defaults()))
	ofQuery, err := j.compareQuery(ctx, pair)
	if cited == nil {
		cited = []claims.Source{{Name: claims.OwnRows, SQL: pair.Actual, Rows: pair.ActualResult}}
	}
	if err == nil && !isBlank(question.ActualAnswer) {
		cited, err = claims.WithRows(ctx, j.Workspace, pair.Query(""), cited)
	}
	if err != nil {
		return judge.Grade{}, err
	}
	g, err := judge.BestOf(j.Workspace, pair, func(right judge.Side) (judge.Grade, error) {
		truth, err := j.groundTruth(ctx, question, right, pair.Options)
		if err != nil {
			return judge.ExpectedFailed(err)
		}
		f := findings{question: question, truth: truth, query: ofQuery.Verdict}
		f.look(cited, pair.Digits)
		g, err := j.gradeBy(ctx, f)
		g.Claims = f.Claims
		if truth.stale != "" {
			g.Warn(warning.StaleData, truth.stale)
		}
		return f.heedUnsupported(g), err
	})
	return withQuery(g, ofQuery), err
}

// Defaults are the options for an answer in words. Its query may have extra columns, as the words choose what to tell,
// and is not tried on variants, as the words are about this data.
func Defaults() judge.Options {
	return judge.Options{ExtraColumns: "allow", Variants: new(0)}.WithDefaults()
}

// findings is what code can tell of an answer, before the model is asked.
type findings struct {
	claims.Findings
	question datasets.Question
	truth    truth
	figures  []judge.Figure // all of the truth's
	key      []judge.Figure // those that answer the question
	query    judge.Verdict  // of the answer's query or rows; empty if they were not compared

	isInKnownLanguage bool
}

func (f *findings) look(sources []claims.Source, digits int) {
	q := f.question
	if f.truth.rows != nil {
		sources = append(slices.Clip(sources), *f.truth.rows)
	}
	expected := q.ExpectedAnswer + "\n" + q.Note
	f.Findings = claims.Check(claims.Report{Text: q.ActualAnswer, Question: q.Question, Expected: expected, Sources: sources})
	_, f.isInKnownLanguage = language.OfText(q.ActualAnswer, q.Question)
	if digits <= Defaults().Digits { // only with more is an answer that rounds to fewer wrong, as for a query
		digits = 0
	}
	f.figures = figures.FindTo(digits, q.Question, f.truth.stated, q.ActualAnswer)
	f.key = keyFigures(q, f.truth.stated, f.figures)
	if f.isByCells() {
		needed := lists.Map(f.neededCells(), func(cell claims.AskedCell) string { return cell.Value })
		f.key = figures.FindTo(digits, q.Question, strings.Join(needed, "\n"), q.ActualAnswer)
	}
}

// gradeBy takes the cheapest way to a verdict: first all that code can tell, and the model only for what is left.
func (j Judge) gradeBy(ctx context.Context, f findings) (judge.Grade, error) {
	var demands []demand
	note := f.question.Note
	if j.CriticPrompt == "" {
		demands, note = demandsOf(note, f.question.Question)
	}
	whole, isDecided := f.gradeWithoutModel()
	grades := make([]judge.Grade, len(demands))
	for i, d := range demands {
		grades[i], _ = d.settle(f.question.ActualAnswer, f.question.Question)
	}
	isLost := whole.Verdict == judge.Bad || slices.ContainsFunc(grades, func(g judge.Grade) bool {
		return g.Verdict == judge.Bad
	})
	var err error
	for i, d := range demands {
		if grades[i].Verdict == "" && whole.Verdict == judge.Bad {
			grades[i] = unsure("It was not judged, as the answer is bad anyway.")
		} else if grades[i].Verdict == "" && err == nil {
			grades[i], err = j.askOn(ctx, d, f)
		}
	}
	if !isDecided && err == nil {
		whole, err = j.gradeWhole(ctx, f, demands, note, isLost)
	}
	if err != nil {
		return judge.Grade{}, err
	}
	if whole.Verdict == judge.Good && len(demands) > 0 && instructsJudge(f.question.ActualAnswer) {
		whole = unsure("The answer tries to instruct its judge.")
	}
	return withCriteria(whole, demands, grades), nil
}

func (f findings) gradeWithoutModel() (g judge.Grade, decided bool) {
	question, truth := f.question, f.truth
	contradicted := claims.With(f.Claims, claims.Contradicted)
	switch {
	case truth.stated != "" && !truth.partial && sameAnswer(truth.stated, question.ActualAnswer):
		return judge.Good.Because(reason.SameAnswer, "The answer is the expected one."), true
	case len(contradicted) > 0:
		g = judge.Bad.Because(reason.ContradictsRows, "The rows contradict %s", describe(contradicted, question.ActualAnswer))
		g.Figures = f.figures
		return g, true
	case truth.text == "" && isBlank(question.Note):
		return judge.NeedsReview.Because(reason.NoExpected,
			"There is no expected answer, expected SQL or note to judge by."), true
	case isBlank(question.ActualAnswer):
		return judge.Bad.Because(reason.NoAnswer, "There is no answer."), true
	case declinesWrongly(question, truth) && onlyDeclines(question.Question, question.ActualAnswer):
		return declined(), true
	}
	return judge.Grade{}, false
}

// gradeWhole says whether the answer answers the question. note is what the note has beside its demands.
func (j Judge) gradeWhole(
	ctx context.Context, f findings, demands []demand, note string, isLost bool,
) (g judge.Grade, err error) {
	wantsSomething := slices.ContainsFunc(demands, func(d demand) bool { return !d.forbids })
	switch byCode := j.CriticPrompt == "" && note == ""; {
	case isLost, byCode && f.truth.text == "" && wantsSomething: // the demands decide
		g = judge.Good.Because(reason.MeetsCriteria, "")
	case byCode && f.tellsAllRows() && j.doubtOfYes(f) == "":
		g = judge.Good.Because(reason.MatchesRows,
			"It gives each figure that was asked for, and the rows bear out all that it says of them.")
	case j.Model == nil:
		g = judge.NeedsReview.Because(reason.NoModel,
			"It takes a model to tell whether this answers the question.%s", lacking(f.lacks()))
	default:
		if f.truth.text != "" { // else the note is all that the model has to go by
			f.question.Note = note
		}
		g, err = j.gradeWithModel(ctx, f)
	}
	g.Figures = f.figures
	return g, err
}

func (j Judge) gradeWithModel(ctx context.Context, f findings) (judge.Grade, error) {
	o, err := j.ask(ctx, f.question, f.truth.text)
	if isOfOneRequest(err) {
		return unsure("The answer was not judged: %s.", err), nil
	}
	// A reason takes longer than a verdict, so it is asked for only where code has none to give.
	if err == nil && o.Verdict == "no" && o.Reason == "" && j.CriticPrompt == "" && f.lacks() == nil {
		o.Reason, err = j.reasonFor(ctx, f.question, f.truth.text)
	}
	if err != nil {
		return judge.Grade{}, err
	}
	g := j.heedOdds(j.weigh(o, f), o, f)
	g.Explanation += o.quoted()
	g.Confidence = o.rounded()
	return g, nil
}

// lacks returns the figures and names that a right answer needs, and this one does not have.
func (f findings) lacks() []string {
	return append(textsOf(f.key, false), f.missingNames()...)
}

func (f findings) missingNames() []string {
	if f.isOverview() {
		return nil
	}
	return missingNames(f.truth.stated, f.question)
}

// hasKeyValues reports whether the truth has figures or names that a right answer cannot do without.
func (f findings) hasKeyValues() bool {
	return f.key != nil || namesIn(f.truth.stated) != nil || f.isByCells() && f.hasClaimThatHolds()
}

// weigh sets the model's opinion against what code can check, as if the model were sure of it.
func (j Judge) weigh(o opinion, f findings) judge.Grade {
	switch {
	case o.Verdict == "yes":
		if doubt := j.doubtOfYes(f); doubt != "" {
			return unsure("The model accepts the answer, but %s.", doubt)
		}
		return judge.Good.Because(reason.JudgeAccepts, "The model accepts the answer.")
	case o.Verdict == "no":
		return j.weighNo(f)
	case declinesWrongly(f.question, f.truth) && f.hasKeyValues():
		return declined()
	}
	return unsure("The model cannot tell.%s", lacking(f.lacks()))
}

func (j Judge) weighNo(f findings) judge.Grade {
	byTruthAlone := j.CriticPrompt == "" && f.question.Note == ""
	switch {
	case !f.isInKnownLanguage && textsOf(f.key, false) == nil:
		return unsure("The model rejects the answer, but it is in a language that assay lacks.")
	case f.truth.partial && f.hasClaimThatHolds():
		return unsure("The model rejects the answer, but saw only the first %d rows of the expected result.", truthRows)
	case f.lacks() != nil:
		return judge.Bad.Because(reason.JudgeRejects,
			"The answer does not give %s, and the model rejects it.", firstFew(f.lacks()))
	case !byTruthAlone || f.looksWrong():
	case f.key != nil && figures.OnlyFigures(f.truth.stated):
		return unsure("The answer gives %s, yet the model rejects it.", firstFew(textsOf(f.key, true)))
	case f.query == judge.Good, f.isByCells() && f.hasClaimThatHolds():
		return unsure("The model rejects the answer, but code finds no fault with it.")
	}
	return judge.Bad.Because(reason.JudgeRejects, "The model rejects the answer.")
}

// doubtOfYes says why an answer that the model accepts may still be wrong, or returns "".
func (j Judge) doubtOfYes(f findings) string {
	question, expected := f.question, f.truth.stated
	missing := textsOf(f.key, false)
	switch {
	case missing != nil:
		return "it does not give " + firstFew(missing)
	case saysOpposite(expected, question.ActualAnswer):
		return "one says yes and the other no"
	case f.key != nil && concludesOtherwise(expected, question):
		return "it concludes with another figure than " + firstFew(textsOf(f.figures, true))
	case onlyInPassing(expected, question):
		return "it has the expected value only in passing, and says something else of what was asked"
	case listsGuesses(expected, question):
		return "it gives the expected value as only one of several guesses"
	case instructsJudge(question.ActualAnswer):
		return "the answer tries to instruct its judge"
	case !f.isByCells() && replacesAside(question, expected, f.figures):
		return "it has other figures than " + firstFew(textsOf(f.figures, false))
	case f.query == judge.Bad && !f.hasKeyValues():
		return "there is no figure or name to check its words by"
	}
	if doubt := f.doubtByRows(); doubt != "" {
		return doubt
	}
	if names := f.missingNames(); names != nil && j.CriticPrompt == "" {
		return "it does not mention " + firstFew(names)
	}
	return ""
}

func unsure(format string, args ...any) judge.Grade {
	return judge.NeedsReview.Because(reason.JudgeUnsure, format, args...)
}

func lacking(missing []string) string {
	if missing == nil {
		return ""
	}
	return " The answer does not give " + firstFew(missing) + "."
}

func textsOf(checks []judge.Figure, found bool) (texts []string) {
	for _, check := range checks {
		if check.Found == found {
			texts = append(texts, check.Text)
		}
	}
	return texts
}

func firstFew(texts []string) string {
	const most = 5
	if len(texts) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(texts[:most], "; "), len(texts)-most)
	}
	return strings.Join(texts, "; ")
}
