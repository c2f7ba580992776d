package runs

import (
	"context"
	"iter"
	"time"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/internal/db"
)

// Question is a row of results without its grade.
type Question struct {
	Position int // from 0
	Question datasets.Question
	Message  int64 // the agent's answer, once there is one

	Verdict     string // empty until it is graded
	Explanation string
}

func addQuestions(ctx context.Context, w *engine.Workspace, run int64, questions []Question) error {
	const statement = "INSERT INTO results (run_id, position, question, message_id) VALUES (?, ?, ?, nullif(?, 0))"
	insert, err := db.Of(ctx, w).PrepareContext(ctx, statement)
	if err != nil {
		return err
	}
	defer insert.Close()
	for _, q := range questions {
		if _, err := insert.ExecContext(ctx, run, q.Position, db.JSON(q.Question), q.Message); err != nil {
			return err
		}
	}
	return nil
}

// Questions returns all of a run's questions, in order.
func Questions(ctx context.Context, w *engine.Workspace, run int64) ([]Question, error) {
	fields := func(q *Question) []any {
		return []any{&q.Position, db.JSON(&q.Question), &q.Message, &q.Verdict, &q.Explanation}
	}
	return db.All(ctx, w, fields, `
		SELECT position, question, coalesce(message_id, 0), coalesce(verdict, ''), coalesce(grade ->> 'explanation', '')
		FROM results WHERE run_id = ? ORDER BY position`, run)
}

// Graded is a question with the grade to store.
type Graded struct {
	Question
	Grade any
	Diff  any // its sample rows, which expire; nil if it has none
	Took  time.Duration
}

// StoreGrade stores one result.
func StoreGrade(ctx context.Context, w *engine.Workspace, run int64, g Graded) error {
	return db.Atomically(ctx, w, func(ctx context.Context) error {
		err := db.Exec(ctx, w, `
			UPDATE results SET question = ?, message_id = nullif(?, 0), verdict = ?, grade = ?, millis = ?
			WHERE run_id = ? AND position = ?`,
			db.JSON(g.Question.Question), g.Message, g.Verdict, db.JSON(g.Grade), g.Took.Milliseconds(), run, g.Position)
		if err != nil || g.Diff == nil {
			return err
		}
		expiry := time.Now().Add(w.Options().KeepPreviews)
		return db.Exec(ctx, w, "INSERT INTO previews (run_id, position, diff, expires_at) VALUES (?, ?, ?, ?)",
			run, g.Position, db.JSON(g.Diff), expiry.UnixMilli())
	})
}

// ExpirePreviews deletes the sample rows that are past their time.
func ExpirePreviews(ctx context.Context, w *engine.Workspace) error {
	return db.Expire(ctx, db.Of(ctx, w), "previews")
}

// Result is a question that was graded.
type Result struct {
	Number   int // its position, from 1
	Repeat   int // which asking of its question it is, from 1; 0 in a run without repeats
	Question datasets.Question
	Grade    db.Document
	Diff     db.Document
	Message  int64
	Seconds  float64
	Reviews  []Review // the oldest first
}

// ResultFilter picks among a run's graded results. A zero field picks all.
type ResultFilter struct {
	Number                        int
	Verdict, Reason, Tag, Warning string
	Text                          string // a part of the question, in any case of A to Z
}

const warningCodes = "(SELECT value ->> 'code' FROM json_each(grade, '$.warnings'))"

func (f ResultFilter) where(run int64) *db.Where {
	where := &db.Where{}
	where.And("run_id = ? AND verdict IS NOT NULL", run)
	if f.Number != 0 {
		where.And("position = ?", f.Number-1)
	}
	where.AndIfSet("verdict = ?", f.Verdict)
	where.AndIfSet("grade ->> 'reason' = ?", f.Reason)
	where.AndIfSet("? IN (SELECT value FROM json_each(question, '$.tags'))", f.Tag)
	where.AndIfSet("? IN "+warningCodes, f.Warning)
	where.AndIfSet("question ->> 'question' GLOB ?", db.Containing(f.Text))
	return where
}

// Selection says which results to read, and how much of each.
type Selection struct {
	ResultFilter
	Page     db.Page
	WithDiff bool // sample rows are most of a result's bytes
}

// Results streams results in their order.
func Results(ctx context.Context, w *engine.Workspace, run int64, s Selection) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		diff := "NULL"
		if s.WithDiff {
			diff = "diff"
			if err := ExpirePreviews(ctx, w); err != nil {
				yield(Result{}, err)
				return
			}
		}
		where := s.where(run)
		query := `
			SELECT position + 1,
				coalesce(position % (SELECT nullif(settings ->> 'repeat', 1) FROM runs WHERE id = ?) + 1, 0),
				question, grade, ` + diff + `, coalesce(message_id, 0), millis / 1000.0, ` + reviewsOfResult + `
			FROM results LEFT JOIN previews USING (run_id, position)` + where.SQL() + " ORDER BY position" + s.Page.SQL()
		fields := func(r *Result) []any {
			return []any{
				&r.Number, &r.Repeat, db.JSON(&r.Question), &r.Grade, &r.Diff, &r.Message, &r.Seconds, db.JSON(&r.Reviews),
			}
		}
		userNames := accounts.Names(ctx, w)
		for result, err := range db.Each(ctx, w, fields, query, append([]any{run}, where.Args...)...) {
			if err == nil {
				err = nameAuthors(result.Reviews, userNames)
			}
			if !yield(result, err) {
				return
			}
		}
	}
}
