package runs

import (
	"context"
	"iter"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state/internal/db"
)

// Reason is how many results have a reason.
type Reason struct {
	Reason string
	Count  int
}

// CountReasons returns the most frequent first.
func CountReasons(ctx context.Context, w *engine.Workspace, run int64, filter ResultFilter) ([]Reason, error) {
	where := filter.where(run)
	fields := func(r *Reason) []any { return []any{&r.Reason, &r.Count} }
	query := "SELECT grade ->> 'reason', count(*) FROM results" + where.SQL() + " GROUP BY 1 ORDER BY 2 DESC, 1"
	return db.All(ctx, w, fields, query, where.Args...)
}

// Tag is the verdicts of the questions that have a tag.
type Tag struct {
	Name     string
	Verdicts Counts
}

// CountTags returns the tags by name.
func CountTags(ctx context.Context, w *engine.Workspace, run int64) ([]Tag, error) {
	fields := func(t *Tag) []any { return []any{&t.Name, db.JSON(&t.Verdicts)} }
	return db.All(ctx, w, fields, `
		SELECT tag, json_group_object(coalesce(verdict, ''), n) FROM (
			SELECT tags.value AS tag, verdict, count(*) AS n
			FROM results, json_each(question, '$.tags') AS tags WHERE run_id = ? GROUP BY 1, 2
		) GROUP BY tag ORDER BY tag`, run)
}

// Labels sets the grader's own verdicts beside the labels of the graded questions.
type Labels struct {
	Good, Bad             int // by label
	TrueGoods, TrueBads   int
	FalseGoods, FalseBads int
}

// CountLabels ignores reviews, as it is the grader that is measured.
func CountLabels(ctx context.Context, w *engine.Workspace, run int64) (Labels, error) {
	var l Labels
	row := db.Row(ctx, w, `
		SELECT count(*) FILTER (WHERE label = 'good'),
			count(*) FILTER (WHERE label = 'bad'),
			count(*) FILTER (WHERE verdict = 'good' AND label = 'good'),
			count(*) FILTER (WHERE verdict = 'bad' AND label = 'bad'),
			count(*) FILTER (WHERE verdict = 'good' AND label = 'bad'),
			count(*) FILTER (WHERE verdict = 'bad' AND label = 'good')
		FROM (SELECT grade ->> 'verdict' AS verdict, question ->> 'label' AS label
			FROM results WHERE run_id = ? AND verdict IS NOT NULL)`, run)
	err := row.Scan(&l.Good, &l.Bad, &l.TrueGoods, &l.TrueBads, &l.FalseGoods, &l.FalseBads)
	return l, err
}

// Warning is a warning that good results have.
type Warning struct {
	Code    string
	Count   int
	Message string // that of the first
}

// CountWarnings counts the warnings of the good results that no person has judged, the most frequent first.
func CountWarnings(ctx context.Context, w *engine.Workspace, run int64) ([]Warning, error) {
	var first int // SQLite takes the message from the row that has min(position)
	fields := func(found *Warning) []any { return []any{&found.Code, &found.Count, &found.Message, &first} }
	return db.All(ctx, w, fields, `
		SELECT value ->> 'code', count(DISTINCT position), value ->> 'message', min(position)
		FROM results, json_each(grade, '$.warnings')
		WHERE run_id = ? AND verdict = 'good' AND coalesce(`+reviewsOfResult+` ->> '$[#-1].Verdict', 'as_graded') = 'as_graded'
		GROUP BY 1 ORDER BY 2 DESC, 1`, run)
}

// Luck counts the results that the grader passed, and whose query is not the expected one.
type Luck struct{ Lucky, Tried, Untried int }

// CountLuck says how those results fared on variants of the data.
func CountLuck(ctx context.Context, w *engine.Workspace, run int64) (Luck, error) {
	var l Luck
	row := db.Row(ctx, w, `
		SELECT count(*) FILTER (WHERE 'lucky_pass' IN `+warningCodes+`),
			count(grade ->> 'variants'),
			count(*) - count(grade ->> 'variants')
		FROM results WHERE run_id = ? AND grade ->> 'verdict' = 'good' AND grade ->> 'reason' != 'same_sql'`, run)
	err := row.Scan(&l.Lucky, &l.Tried, &l.Untried)
	return l, err
}

// Outcome is a result without its words.
type Outcome struct {
	ID, Group, Conversation string // its question's
	Position                int
	Verdict                 string
}

// Outcomes streams those of a run's results, in no order.
func Outcomes(ctx context.Context, w *engine.Workspace, run int64) iter.Seq2[Outcome, error] {
	fields := func(o *Outcome) []any { return []any{&o.ID, &o.Group, &o.Conversation, &o.Position, &o.Verdict} }
	return db.Each(ctx, w, fields, `
		SELECT question ->> 'id', coalesce(question ->> 'group', ''), coalesce(question ->> 'conversation', ''),
			position, coalesce(verdict, '')
		FROM results WHERE run_id = ?`, run)
}

// Messages returns the ids of the agent's answers that a run has graded.
func Messages(ctx context.Context, w *engine.Workspace, run int64) ([]int64, error) {
	const query = "SELECT message_id FROM results WHERE run_id = ? AND message_id IS NOT NULL AND verdict IS NOT NULL"
	return db.Values[int64](ctx, w, query, run)
}
