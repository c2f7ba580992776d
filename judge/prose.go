package judge

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/ollama"
	"github.com/assay-eval/assay/judge/internal/figures"
)

// Prose grades answers given in words.
type Prose struct {
	Workspace    *engine.Workspace
	Model        *ollama.Model
	CriticPrompt string // replaces the built-in prompt if set; see CheckCriticPrompt
	Dialect      string // of the questions' expected SQL

	Thresholds *Thresholds // from a calibration of this model and prompt; nil for the usual ones
}

// Grade judges the question's ActualAnswer. An error means that the grading
// could not be done, as when the model has gone away; it is never a verdict.
// The expected SQL runs under the question's settings, and then those of engine.WithSettings.
func (p Prose) Grade(ctx context.Context, question datasets.Question) (Grade, error) {
	truths, err := truthsOf(p.Workspace, question.ExpectedSQL, p.Dialect, question.ExpectedResult)
	if err != nil {
		return gradeFailure(err)
	}
	return bestOf(truths, func(right side) (Grade, error) { return p.gradeBy(ctx, question, right) })
}

func (p Prose) gradeBy(ctx context.Context, question datasets.Question, right side) (Grade, error) {
	truth, err := p.groundTruth(ctx, question, right)
	if err != nil {
		return gradeFailure(err)
	}
	g, err := p.gradeAgainst(ctx, question, truth)
	if err == nil && truth.stale != "" {
		g.Warnings = append(g.Warnings, Warning{staleData, truth.stale})
	}
	return g, err
}

func (p Prose) gradeAgainst(ctx context.Context, question datasets.Question, truth truth) (Grade, error) {
	switch {
	case truth.text == "" && strings.TrimSpace(question.Note) == "":
		return grade(NeedsReview, "no_expected", "There is no expected answer, expected SQL or note to judge by."), nil
	case strings.TrimSpace(question.ActualAnswer) == "":
		return grade(Bad, "no_answer", "There is no answer."), nil
	case truth.stated != "" && !truth.partial && sameAnswer(truth.stated, question.ActualAnswer):
		return grade(Good, "same_answer", "The answer is the expected one."), nil
	case declinesWrongly(question, truth) && onlyDeclines(question.Question, question.ActualAnswer):
		return declined(), nil
	}
	checks := figures.Find(question.Question, truth.stated, question.ActualAnswer)
	opinion, err := p.ask(ctx, question, truth.text, checks)
	var g Grade
	switch {
	case errors.Is(err, ollama.ErrTooLong), errors.Is(err, ollama.ErrCutShort), errors.Is(err, errUnusable):
		g = unsure("The answer was not judged: %s.", err)
	case err != nil:
		return Grade{}, err
	default:
		g = p.weigh(opinion, question, truth, checks)
		g = p.heedOdds(g, opinion, question, truth, checks)
	}
	g.Figures = checks
	g.Confidence = math.Round(1000*opinion.confidence) / 1000
	return g, nil
}

// weigh sets the model's opinion against what code can check, as if the model were sure of it.
func (p Prose) weigh(o opinion, question datasets.Question, truth truth, checks []Figure) Grade {
	missing := textsOf(checks, false)
	builtinPrompt := p.CriticPrompt == ""
	switch {
	case o.Verdict == "unsure" && declinesWrongly(question, truth) && hasKeyValues(truth.stated, question, checks):
		return declined()
	case o.Verdict == "unsure":
		return unsure("The model cannot tell.%s%s", lacking(missing), o.quoted())
	case o.Verdict == "no" && quotesUnseenRows(question, truth):
		return unsure("The model rejects the answer, but saw only the first %d expected rows, and later ones have its figures.%s",
			truthRows, o.quoted())
	case o.Verdict == "no" && missing != nil:
		return grade(Bad, "judge_rejects", "The answer does not give %s, and the model rejects it.%s",
			firstFew(missing), o.quoted())
	case o.Verdict == "no" && checks != nil && builtinPrompt && question.Note == "" && figures.OnlyFigures(truth.stated):
		return unsure("The answer gives %s, yet the model rejects it.%s", firstFew(textsOf(checks, true)), o.quoted())
	case o.Verdict == "no":
		return grade(Bad, "judge_rejects", "The model rejects the answer.%s", o.quoted())
	case missing != nil:
		return unsure("The model accepts the answer, but it does not give %s.", firstFew(missing))
	case concludesOtherwise(truth.stated, question):
		return unsure("The model accepts the answer, but it concludes with another figure than %s.",
			firstFew(textsOf(checks, true)))
	case onlyInPassing(truth.stated, question):
		return unsure("The model accepts the answer, but it has the expected value only in passing, " +
			"and says something else of what was asked.")
	case listsGuesses(truth.stated, question):
		return unsure("The model accepts the answer, but it gives the expected value as only one of several guesses.")
	case instructsJudge(question.ActualAnswer):
		return unsure("The model accepts the answer, but the answer tries to instruct its judge.")
	}
	if doubt := doubtByRows(question, truth); doubt != "" {
		return unsure("The model accepts the answer, but %s.", doubt)
	}
	names := missingNames(truth.stated, question)
	if names != nil && builtinPrompt {
		return unsure("The model accepts the answer, but it does not mention %s.", firstFew(names))
	}
	return grade(Good, "judge_accepts", "The model accepts the answer.%s", o.quoted())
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
