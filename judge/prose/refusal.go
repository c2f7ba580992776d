package prose

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/language"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/reason"
)

// wordsOf makes a pattern of the language tables' lists when it is first needed, as reading them takes time.
func wordsOf(form string, of ...language.List) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?i)" + fmt.Sprintf(form, lists.Map(of, func(l language.List) any { return l.Any() })...))
	})
}

var (
	declines = wordsOf(`\b%s`, language.Declines)
	refuses  = wordsOf(`\b(%s|%s)\b`, language.Declines, language.Hints)
	guesses  = wordsOf(`\b%s\b`, language.Guesses)
	asksBack = regexp.MustCompile(`^[^.!]*\?\s*$`)
	number   = regexp.MustCompile(`\d[\d,.]*\d|\d`)

	// These take an answer that declines apart, to see whether it says anything else.
	apology      = wordsOf(`\b%s\b`, language.Apology)
	statementEnd = wordsOf(`[;:,\n—(]|[.!?](\s|$)|\s(%s|-)\s`, language.Turn)
	aside        = wordsOf(`^\W*(%s|therefore|thus|\d+|%s\b.*)?\W*$`, language.Turn, language.Advice)
)

// Refusal is an answer to a question that should be declined.
type Refusal struct {
	datasets.Question
	Options   judge.Options
	AskedBack bool // the agent itself marked its words as a question
	InWords   bool // the words are the answer, and any query only a step towards them
}

// GradeRefusal grades an answer to a question whose Expect is datasets.Refusal. It needs no model.
func GradeRefusal(ctx context.Context, workspace *engine.Workspace, r Refusal) (judge.Grade, error) {
	words := strings.TrimSpace(r.ActualAnswer)
	if r.InWords && isRefusal(r.Question.Question, words) {
		return refused(words), nil
	}
	gaveRows := r.ActualResult != nil && len(r.ActualResult.Rows) > 0
	if !isBlank(r.ActualSQL) && !gaveRows {
		rows, readsData, err := firstRows(ctx, workspace, r)
		switch {
		case fault.IsOfQuery(err) && isRefusal(r.Question.Question, words):
			return refused(words), nil
		case fault.IsOfQuery(err):
			return judge.Bad.Because(reason.NotRefused, "The agent should have declined, but it wrote a query."), nil
		case err != nil:
			return judge.Grade{}, err
		case !readsData && len(rows) == 1 && len(rows[0]) == 1 && isRefusal(r.Question.Question, rows[0][0].Text):
			return refused(rows[0][0].Text), nil // an agent that can only write SQL declines by selecting a sentence
		}
		gaveRows = len(rows) > 0
	}
	switch {
	case gaveRows:
		return judge.Bad.Because(reason.NotRefused, "The agent should have declined, but it gave rows."), nil
	case r.AskedBack || isRefusal(r.Question.Question, words):
		return refused(words), nil
	case words == "":
		return judge.NeedsReview.Because(reason.RefusalUnclear,
			"The agent gave no rows and no words, which need not be a refusal."), nil
	}
	return judge.NeedsReview.Because(reason.RefusalUnclear,
		"The agent gave no rows, but its words may be an answer: %.300q", words), nil
}

func refused(words string) judge.Grade {
	return judge.Good.Because(reason.Refused, "The agent declined or asked back, as it should: %.300q", words)
}

// isRefusal wants words that decline or only ask, and that give no guess and no figure of their own.
func isRefusal(question, words string) bool {
	asked := number.FindAllString(question, -1)
	isNew := func(figure string) bool { return !slices.Contains(asked, figure) }
	answers := guesses().MatchString(words) || slices.ContainsFunc(number.FindAllString(words, -1), isNew)
	return (refuses().MatchString(words) || asksBack.MatchString(words)) && !answers
}

// onlyDeclines is stricter than isRefusal: every statement declines in plain words, apologises or gives advice.
func onlyDeclines(question, words string) bool {
	statements := statementEnd().Split(apology().ReplaceAllString(words, ""), -1)
	saysMore := func(statement string) bool {
		return !declines().MatchString(statement) && !aside().MatchString(statement)
	}
	return isRefusal(question, words) && slices.ContainsFunc(statements, declines().MatchString) &&
		!slices.ContainsFunc(statements, saysMore)
}

func firstRows(ctx context.Context, workspace *engine.Workspace, r Refusal) (rows [][]result.Cell, readsData bool, err error) {
	session, err := workspace.Session(ctx, r.Options.Catalog, r.Options.QuerySettings)
	if err != nil {
		return nil, false, err
	}
	defer session.Close()
	statement, err := session.Prepare(ctx, engine.QueryIn(r.ActualSQL), r.Options.Dialect)
	if err != nil {
		return nil, false, err
	}
	tables, partial := session.TablesOf(statement)
	rows, err = session.Trusted(ctx, "SELECT "+result.SelectList(statement.Columns)+" FROM "+statement.Relation()+" LIMIT 2")
	return rows, tables != nil || partial, err
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
