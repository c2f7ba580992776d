package benchmarks

import (
	"cmp"
	"context"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/judge"
)

// memory has the reviews that a run may take over, by what they are about.
type memory struct {
	reviews    map[subject][]remembered
	identityOf func(Entry) datasets.Identity
}

// remembered is a review of an earlier run.
type remembered struct {
	Review
	occasion
	first, user int64 // the id of the review as it was given, and its user; 0 if it comes from a file
}

// Remember has the run take over the reviews of a baseline from another workspace, beside those of its own.
func (g *Grading) Remember(baseline *Baseline) { g.baseline = baseline }

// reviewsInReach finds the newest copy of each review that holds for the run ?1. That is one of its agent's runs or of
// the run that it regrades, one of its own user's, or one of that user's files if it is of a file too. Nobody else's may
// decide its verdicts, or show in it.
const reviewsInReach = `
	SELECT max(r.id) FROM reviews r JOIN runs other ON other.id = r.run_id, runs own
	WHERE own.id = ?1 AND other.id != ?1 AND (
		other.agent_id = own.agent_id OR other.id = own.produced_by ->> 'regrade_of'
		OR r.user_id IS own.user_id
		OR other.agent_id IS NULL AND own.agent_id IS NULL AND other.user_id IS own.user_id)
	GROUP BY coalesce(r.copy_of, r.id)`

// recall reads the reviews that the run may take over.
func (g *Grading) recall(ctx context.Context) error {
	all, err := g.storedReviews(ctx)
	all = append(all, g.baseline.reviews()...)
	if err != nil || len(all) == 0 {
		return err
	}
	g.memory.reviews = map[subject][]remembered{}
	for _, r := range all {
		g.memory.reviews[r.subject] = append(g.memory.reviews[r.subject], r)
		g.hasWords = g.hasWords || r.inWords
	}
	entries, err := Entries(ctx, g.workspace, g.ID)
	g.memory.identityOf = g.header().identitiesOf(entries)
	return cmp.Or(err, g.digestData(ctx))
}

// reviewed is a review with its result.
type reviewed struct {
	remembered
	result Entry
	run    int64
}

func (g *Grading) storedReviews(ctx context.Context) (all []remembered, _ error) {
	fields := func(r *reviewed) []any {
		return append(r.result.fields(),
			&r.run, &r.first, &r.user, &r.Verdict, &r.Comment, &r.Author, &r.File, &r.ReviewedIn, state.Time(&r.CreatedAt))
	}
	found, err := state.All(ctx, g.workspace, fields, `
		SELECT `+entryColumns+`, run_id, coalesce(copy_of, id), coalesce(user_id, 0), reviews.verdict, comment,
			coalesce(author, ''), coalesce(file, ''), coalesce(reviewed_in, run_id), created_at
		FROM reviews JOIN results USING (run_id, position) WHERE id IN (`+reviewsInReach+`) ORDER BY run_id`, g.ID)
	for len(found) > 0 && err == nil {
		ofRun := found[:lists.Count(found, func(r reviewed) bool { return r.run == found[0].run })]
		found = found[len(ofRun):]
		var more []remembered
		more, err = g.withOccasions(ctx, ofRun)
		all = append(all, more...)
	}
	return all, err
}

// withOccasions takes the reviews of one run.
func (g *Grading) withOccasions(ctx context.Context, reviews []reviewed) ([]remembered, error) {
	run, err := GetHeader(ctx, g.workspace, reviews[0].run)
	identityOf := func(e Entry) datasets.Identity { return datasets.Identities([]datasets.Question{e.Question})[0] }
	hasTurns := slices.ContainsFunc(reviews, func(r reviewed) bool { return r.result.Question.Conversation != "" })
	if err == nil && hasTurns { // which follow on the questions before them
		var entries []Entry
		if entries, err = Entries(ctx, g.workspace, run.ID); len(entries) > 0 {
			identityOf = run.identitiesOf(entries)
		}
	}
	if fault.CodeOf(err) == fault.NotFound { // it has just been deleted
		return nil, nil
	}
	return lists.Map(reviews, func(r reviewed) remembered {
		r.occasion = run.occasionOf(identityOf(r.result), r.result)
		return r.remembered
	}), err
}

func (g *Grading) header() Header { return Header{ID: g.ID, Settings: g.settings, Origin: g.origin} }

// reviewFor returns the latest review that holds for a result, or nil if there is none or it was withdrawn.
func (g *Grading) reviewFor(e Entry) *remembered {
	if len(g.memory.reviews) == 0 {
		return nil
	}
	now := g.header().occasionOf(g.memory.identityOf(e), e)
	holding := lists.Filter(g.memory.reviews[now.subject], func(r remembered) bool { return r.covers(now) })
	if len(holding) == 0 {
		return nil
	}
	latest := slices.MaxFunc(holding, func(a, b remembered) int {
		return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.first, b.first))
	})
	if latest.Verdict == AsGraded {
		return nil
	}
	return &latest
}

// storeRemembered gives a result the verdict of the review that holds for it, if any does.
func (g *Grading) storeRemembered(ctx context.Context, e Entry, grade judge.Grade) error {
	e.Grade, g.hasWords = grade, g.hasWords || g.header().isInWords(e.Question)
	r := g.reviewFor(e)
	if r == nil {
		return nil
	}
	const update = "UPDATE results SET verdict = ? WHERE run_id = ? AND position = ?"
	if err := state.Exec(ctx, g.workspace, update, r.Verdict, g.ID, e.Position); err != nil {
		return err
	}
	return state.Exec(ctx, g.workspace, `
		INSERT INTO reviews (run_id, position, verdict, comment, user_id, created_at, copy_of, reviewed_in, file, author)
		VALUES (?, ?, ?, ?, nullif(?, 0), ?, nullif(?, 0), ?, nullif(?, ''), nullif(?, ''))`,
		g.ID, e.Position, r.Verdict, r.Comment, r.user, r.CreatedAt.UnixMilli(), r.first, r.ReviewedIn, r.File, r.Author)
}
