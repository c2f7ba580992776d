package judge

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/judge/internal/figures"
)

// Prose grades answers given in words.
type Prose struct {
	Workspace    *engine.Workspace
	Model        *model.Model
	CriticPrompt string // replaces the built-in prompt if set; see CheckCriticPrompt
	Dialect      string // of the questions' expected SQL

	Thresholds *Thresholds // from a calibration of this model and prompt; nil for the usual ones
	Run        int64       // the stored run that has the answers, if any; the model's replies are deleted with it
}

// Grade judges the question's ActualAnswer. An error means that the grading
// could not be done, as when the model has gone away; it is never a verdict.
// The expected SQL runs under the question's settings, and then those of engine.WithSettings.
func (p Prose) Grade(ctx context.Context, question datasets.Question) (Grade, error) {
	truths, err := truthsOf(p.Workspace, question.ExpectedSQL, p.Dialect, question.ExpectedResult)
	if err != nil {
		return gradeFailure(err)
	}
	ofQuery, err := p.compareQuery(ctx, question)
	if err != nil {
		return Grade{}, err
	}
	g, err := bestOf(truths, func(right side) (Grade, error) { return p.gradeBy(ctx, question, right, ofQuery.Verdict) })
	return withQuery(g, ofQuery), err
}

// findings is what code can tell of an answer, before the model is asked.
type findings struct {
	question datasets.Question
	truth    truth
	figures  []Figure // all of the truth's
	key      []Figure // those that answer the question
	query    Verdict  // of the answer's query or rows; empty if they were not compared
}

func (p Prose) gradeBy(ctx context.Context, question datasets.Question, right side, ofQuery Verdict) (Grade, error) {
	truth, err := p.groundTruth(ctx, question, right)
	if err != nil {
		return gradeFailure(err)
	}
	f := findings{question: question, truth: truth, query: ofQuery}
	f.figures = figures.Find(question.Question, truth.stated, question.ActualAnswer)
	f.key = keyFigures(question, truth.stated, f.figures)
	g, decided := f.gradeWithoutModel()
	if !decided {
		g, err = p.gradeWithModel(ctx, f)
	}
	if err == nil && truth.stale != "" {
		g.Warnings = append(g.Warnings, Warning{staleData, truth.stale})
	}
	return g, err
}

func (f findings) gradeWithoutModel() (g Grade, decided bool) {
	question, truth := f.question, f.truth
	switch {
	case truth.text == "" && isBlank(question.Note):
		return grade(NeedsReview, "no_expected", "There is no expected answer, expected SQL or note to judge by."), true
	case isBlank(question.ActualAnswer):
		return grade(Bad, "no_answer", "There is no answer."), true
	case truth.stated != "" && !truth.partial && sameAnswer(truth.stated, question.ActualAnswer):
		return grade(Good, "same_answer", "The answer is the expected one."), true
	case declinesWrongly(question, truth) && onlyDeclines(question.Question, question.ActualAnswer):
		return declined(), true
	}
	return Grade{}, false
}

func (p Prose) gradeWithModel(ctx context.Context, f findings) (Grade, error) {
	o, err := p.ask(ctx, f.question, f.truth.text)
	if isOfOneRequest(err) {
		g := unsure("The answer was not judged: %s.", err)
		g.Figures = f.figures
		return g, nil
	}
	// A reason takes longer than a verdict, so it is asked for only where code has none to give.
	if err == nil && o.Verdict == "no" && o.Reason == "" && p.CriticPrompt == "" && f.lacks() == nil {
		o.Reason, err = p.reasonFor(ctx, f.question, f.truth.text)
	}
	if err != nil {
		return Grade{}, err
	}
	g := p.heedOdds(p.weigh(o, f), o, f)
	g.Explanation += o.quoted()
	g.Figures = f.figures
	g.Confidence = math.Round(1000*o.confidence) / 1000
	return g, nil
}

// lacks returns the figures and names that a right answer needs, and this one does not have.
func (f findings) lacks() []string {
	return append(textsOf(f.key, false), missingNames(f.truth.stated, f.question)...)
}

// hasKeyValues reports whether the truth has figures or names that a right answer cannot do without.
func (f findings) hasKeyValues() bool { return f.key != nil || namesIn(f.truth.stated) != nil }

// weigh sets the model's opinion against what code can check, as if the model were sure of it.
func (p Prose) weigh(o opinion, f findings) Grade {
	switch {
	case o.Verdict == "yes":
		if doubt := p.doubtOfYes(f); doubt != "" {
			return unsure("The model accepts the answer, but %s.", doubt)
		}
		return grade(Good, "judge_accepts", "The model accepts the answer.")
	case o.Verdict == "no":
		return p.weighNo(f)
	case declinesWrongly(f.question, f.truth) && f.hasKeyValues():
		return declined()
	}
	return unsure("The model cannot tell.%s", lacking(f.lacks()))
}

func (p Prose) weighNo(f findings) Grade {
	byTruthAlone := p.CriticPrompt == "" && f.question.Note == ""
	switch {
	case quotesUnseenRows(f.question, f.truth):
		return unsure("The model rejects the answer, but saw only the first %d expected rows, and later ones have its figures.",
			truthRows)
	case f.lacks() != nil:
		return grade(Bad, "judge_rejects", "The answer does not give %s, and the model rejects it.", firstFew(f.lacks()))
	case !byTruthAlone || f.looksWrong():
	case f.key != nil && figures.OnlyFigures(f.truth.stated):
		return unsure("The answer gives %s, yet the model rejects it.", firstFew(textsOf(f.key, true)))
	case f.query == Good:
		return unsure("The model rejects the answer, but code finds no fault with it.")
	}
	return grade(Bad, "judge_rejects", "The model rejects the answer.")
}

// doubtOfYes says why an answer that the model accepts may still be wrong, or returns "".
func (p Prose) doubtOfYes(f findings) string {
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
	case replacesAside(question, expected, f.figures):
		return "it has other figures than " + firstFew(textsOf(f.figures, false))
	case f.query == Bad && !f.hasKeyValues():
		return "there is no figure or name to check its words by"
	}
	if doubt := doubtByRows(question, f.truth); doubt != "" {
		return doubt
	}
	if names := missingNames(expected, question); names != nil && p.CriticPrompt == "" {
		return "it does not mention " + firstFew(names)
	}
	return ""
}

func unsure(format string, args ...any) Grade {
	return grade(NeedsReview, "judge_unsure", format, args...)
}

func lacking(missing []string) string {
	if missing == nil {
		return ""
	}
	return " The answer does not give " + firstFew(missing) + "."
}

func textsOf(checks []Figure, found bool) (texts []string) {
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
