package benchmarks

import (
	"crypto/sha256"
	"encoding/json"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

type digest = [sha256.Size]byte

func digestOf(parts ...any) digest {
	text, _ := json.Marshal(parts) // they hold only what JSON can
	return sha256.Sum256(text)
}

// occasion is all that a person's verdict on a result rests on.
type occasion struct {
	subject

	isKnown  bool // the answer is stored, or its digest
	isFaulty bool // the grader found what no layout or alias should bring

	// These count only for words, as a query is right or wrong on any data.
	inWords       bool
	version, data string
	figures       digest // of the ground truth, which may follow the clock
}

// subject is equal for results with the same question, truth and answer.
type subject struct{ question, truth, answer digest }

// occasionOf takes the identity of the result's question within its run.
func (h Header) occasionOf(identity datasets.Identity, e Entry) occasion {
	q, g := e.Question, e.Grade
	options := h.For(q)
	catalog := q.Catalog
	if q.ExpectedSQL+q.ActualSQL != "" { // else the run need not have one
		catalog = options.Catalog
	}
	asked := digestOf(identity.Words, identity.After, strings.ToLower(catalog), q.AsOf, options.Parameters)
	o := occasion{
		subject:  subject{question: asked, truth: h.truthOf(q)},
		isFaulty: g.Reason.IsFailure() || g.Reason == reason.SwappedColumns,
		inWords:  h.isInWords(q),
		isKnown:  !g.Has(warning.OwnRows) || q.ActualSQL != "" || q.ActualResult != nil || g.RowsDigest != "",
	}
	sql := judge.PlainSQL(q.ActualSQL, h.Dialect)
	switch {
	case h.Mode == AgentMode:
		o.answer = digestOf(strings.Fields(q.ActualAnswer))
	case o.inWords:
		o.answer = digestOf(sql, strings.Fields(q.ActualAnswer), g.RowsDigest)
	case sql == "":
		o.answer = digestOf(q.ActualResult)
	default:
		o.answer = digestOf(sql)
	}
	for name, version := range h.DataVersions {
		if strings.EqualFold(name, options.Catalog) {
			o.version, o.data = version, h.DataDigests[name]
		}
	}
	o.figures = digestOf(lists.Map(g.Figures, func(f judge.Figure) string { return f.Text }))
	return o
}

// isInWords reports whether it is an answer's words that are judged, and not its query or rows.
func (h Header) isInWords(q datasets.Question) bool {
	return h.Mode == AgentMode || q.Expect != "" || strings.TrimSpace(q.ActualSQL) == "" && q.ActualResult == nil
}

// truthOf is the same for ground truths that differ only in a query's layout and aliases, or in being confirmed.
func (h Header) truthOf(q datasets.Question) digest {
	q.ExpectedSQL, q.Unconfirmed = judge.PlainSQL(q.ExpectedSQL, h.Dialect), false
	q.ExpectedAnswer, q.Note = strings.Join(strings.Fields(q.ExpectedAnswer), " "), strings.Join(strings.Fields(q.Note), " ")
	return digestOf(lists.Map(datasets.FieldsIn(datasets.Truth), func(f datasets.Field) string { return f.Text(&q) }))
}

// covers reports whether a verdict that was given on this occasion holds on another.
func (then occasion) covers(now occasion) bool {
	if then.subject != now.subject || !then.isKnown || !now.isKnown || now.isFaulty && !then.isFaulty {
		return false
	}
	sameData := then.version == now.version || then.data != "" && then.data == now.data
	return !now.inWords || sameData && then.figures == now.figures
}

// identitiesOf returns that of each result's question. A run has the repeats of a question side by side.
func (h Header) identitiesOf(entries []Entry) func(Entry) datasets.Identity {
	var once []datasets.Question
	for repeats := range slices.Chunk(entries, h.repeats()) {
		once = append(once, repeats[0].Question)
	}
	identities := datasets.Identities(once)
	return func(e Entry) datasets.Identity { return identities[e.Position/h.repeats()] }
}
