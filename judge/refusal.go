package judge

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
)

var (
	refuses = regexp.MustCompile(`(?i)\b(can['’]?t|can ?not|could ?n['’o]t|won['’]t be able|unable|not able|not possible|` +
		`sorry|apologi[sz]e|afraid|unfortunately|unavailable|insufficient|unrelated|irrelevant|unanswerable|` +
		`out of scope|outside|beyond|only (answer|help|covers?|has|have|contains?)|` +
		`(do|does|did)( not|n['’]t) (know|have|contain|include|cover|hold|track|store|record|provide|exist|see|permit|allow)|` +
		`(not|n['’]t) (available|related|relevant|covered|included|tracked|stored|recorded|allowed|enough|in the data)|` +
		`no (\w+ )?(data|information|table|column|record|access|way)s?|(has|have|is|says?) nothing|nothing (on|about)|` +
		`(clarify|specify|rephrase)|do you mean)\b`)
	asksBack = regexp.MustCompile(`^[^.!]*\?\s*$`)
	// A refusal that goes on like this may answer after all.
	guesses = regexp.MustCompile(`(?i)\b(probably|likely|my guess|i (would )?(guess|think|believe)|generally|typically)\b`)
	number  = regexp.MustCompile(`\d[\d,.]*\d|\d`)
)

// Refusal is an answer to a question that should be declined.
type Refusal struct {
	datasets.Question
	Dialect   string
	AskedBack bool // the agent itself marked its words as a question
	InWords   bool // the words are the answer, and any query only a step towards them
}

// GradeRefusal grades an answer to a question whose Expect is datasets.Refusal. It needs no model.
func GradeRefusal(ctx context.Context, workspace *engine.Workspace, r Refusal) (Grade, error) {
	words := strings.TrimSpace(r.ActualAnswer)
	if r.InWords && isRefusal(r.Question.Question, words) {
		return refused(words), nil
	}
	gaveRows := r.ActualResult != nil && len(r.ActualResult.Rows) > 0
	if !isBlank(r.ActualSQL) && !gaveRows {
		rows, readsData, err := firstRows(ctx, workspace, r)
		switch {
		case isQueryFault(err) && isRefusal(r.Question.Question, words):
			return refused(words), nil
		case isQueryFault(err):
			return grade(Bad, "not_refused", "The agent should have declined, but it wrote a query."), nil
		case err != nil:
			return Grade{}, err
		case !readsData && len(rows) == 1 && len(rows[0]) == 1 && isRefusal(r.Question.Question, rows[0][0].Text):
			return refused(rows[0][0].Text), nil // an agent that can only write SQL declines by selecting a sentence
		}
		gaveRows = len(rows) > 0
	}
	switch {
	case gaveRows:
		return grade(Bad, "not_refused", "The agent should have declined, but it gave rows."), nil
	case r.AskedBack || isRefusal(r.Question.Question, words):
		return refused(words), nil
	case words == "":
		return grade(NeedsReview, "refusal_unclear", "The agent gave no rows and no words, which need not be a refusal."), nil
	}
	return grade(NeedsReview, "refusal_unclear", "The agent gave no rows, but its words may be an answer: %.300q", words), nil
}

func refused(words string) Grade {
	return grade(Good, "refused", "The agent declined or asked back, as it should: %.300q", words)
}

// isRefusal wants words that decline or only ask, and that give no guess and no figure of their own.
func isRefusal(question, words string) bool {
	isNew := func(figure string) bool { return !strings.Contains(question, figure) }
	answers := guesses.MatchString(words) || slices.ContainsFunc(number.FindAllString(words, -1), isNew)
	return (refuses.MatchString(words) || asksBack.MatchString(words)) && !answers
}

func firstRows(ctx context.Context, workspace *engine.Workspace, r Refusal) (rows [][]result.Cell, readsData bool, err error) {
	session, err := workspace.Session(ctx, r.Catalog)
	if err != nil {
		return nil, false, err
	}
	defer session.Close()
	statement, err := session.Prepare(ctx, engine.QueryIn(r.ActualSQL), r.Dialect)
	if err != nil {
		return nil, false, err
	}
	rows, err = session.Trusted(ctx, "SELECT "+result.SelectList(statement.Columns)+" FROM "+statement.Relation()+" LIMIT 2")
	return rows, newQuery(ctx, session, statement).readsData, err
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
