package benchmarks

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/memo"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/reason"
	"github.com/assay-eval/assay/judge/warning"
)

const (
	mostEarlierRuns    = 20
	mostEarlierAnswers = 100_000
	mostWitnesses      = 6 // for one answer, as each takes a comparison
)

// truthKey is the same for a question that has the same ground truth on the same data.
type truthKey struct{ words, circumstances, truth string }

func truthKeyOf(q datasets.Question, catalog string) truthKey {
	q.Catalog = cmp.Or(q.Catalog, catalog)
	rows, _ := json.Marshal(q.ExpectedResult) // they were read from JSON
	return truthKey{datasets.Wording(q.Question), q.Circumstances(), phrase.OneLine(q.ExpectedSQL) + string(rows)}
}

// witness is who gave an answer. Recorded answers do not say, so there each text of a query counts as one.
type witness struct {
	agent    int64
	version  int
	model    string
	recorded string
}

// testimony is an answer with its verdict.
type testimony struct {
	witness
	sql     string
	isRight bool // it gave the expected rows
}

func testimonyOf(who witness, sql string, isRight bool) testimony {
	if who.agent == 0 {
		who = witness{recorded: strings.ToLower(strings.TrimRight(phrase.OneLine(engine.QueryIn(sql)), "; "))}
	}
	return testimony{who, sql, isRight}
}

// earlierAnswersSQL reads the answers to a run's questions in the latest runs on the same data. Of other agents and of
// files, only runs that the same user started count, unless it was started by the workspace's owner, who sees them all.
const earlierAnswersSQL = `
	WITH others AS MATERIALIZED (
		SELECT other.* FROM runs own JOIN runs other ON other.id < own.id
		WHERE own.id = ?1 AND other.settings ->> 'mode' = 'chat'
			AND (own.user_id IS NULL OR other.user_id = own.user_id OR other.agent_id = own.agent_id)
			AND (SELECT min(ours.value = theirs.value) FROM json_each(own.produced_by, '$.data_versions') ours
				JOIN json_each(other.produced_by, '$.data_versions') theirs USING (key))
		ORDER BY other.id DESC LIMIT ?2)
	SELECT coalesce(agent_id, 0), coalesce(produced_by ->> 'agent_version', 0),
		coalesce(produced_by ->> 'agent_model_digest', ''), coalesce(settings ->> 'catalog', ''),
		question, grade ->> 'verdict' != 'bad'
	FROM others JOIN results ON run_id = others.id
	WHERE (grade ->> 'verdict' != 'needs_review' OR grade ->> 'reason' = 'lucky_pass')
		AND lower(question ->> 'question') IN (SELECT lower(question ->> 'question') FROM results WHERE run_id = ?1)
	ORDER BY others.id DESC, position LIMIT ?3`

// earlierAnswers has each witness's latest answer to each question, the latest first.
func (g *Grading) earlierAnswers(ctx context.Context) (map[truthKey][]testimony, error) {
	type stored struct {
		witness
		catalog  string
		question datasets.Question
		isRight  bool
	}
	fields := func(s *stored) []any {
		return []any{&s.agent, &s.version, &s.model, &s.catalog, state.JSON(&s.question), &s.isRight}
	}
	earlier := map[truthKey][]testimony{}
	for s, err := range state.Each(ctx, g.workspace, fields, earlierAnswersSQL, g.ID, mostEarlierRuns, mostEarlierAnswers) {
		if err != nil {
			return nil, err
		}
		key, t := truthKeyOf(s.question, s.catalog), testimonyOf(s.witness, s.question.ActualSQL, s.isRight)
		if !slices.ContainsFunc(earlier[key], func(other testimony) bool { return other.witness == t.witness }) {
			earlier[key] = append(earlier[key], t)
		}
	}
	return earlier, nil
}

// doubtByAgreement warns if several witnesses give a bad answer's rows, and more of the others do than give the expected ones.
func (g grader) doubtByAgreement(ctx context.Context, q datasets.Question, grade *judge.Grade) error {
	if grade.Verdict != judge.Bad || grade.Reason.IsOfAnswerAlone() || grade.WithoutExtra != "" || q.ActualSQL == "" {
		return nil
	}
	earlier, err := g.hearsay.earlier()
	if err != nil {
		return err
	}
	self := witness{agent: g.agentID, version: g.origin.AgentVersion, model: g.origin.AgentModelDigest}
	own := testimonyOf(self, q.ActualSQL, false)
	all := earlier[truthKeyOf(q, g.settings.Catalog)]
	others := lists.Filter(all, func(t testimony) bool { return !t.isRight && t.witness != own.witness })
	right := lists.Count(all, func(t testimony) bool { return t.isRight })
	if !isEvidence(own, others, right) { // even if they all agree
		return nil
	}
	agreeing, err := g.agreeingWith(withinListed(ctx), own, others[:min(len(others), mostWitnesses)])
	if err != nil || !isEvidence(own, agreeing, right) {
		return err
	}
	if isSlip, err := g.onlyRepeatsRows(ctx, q, grade); isSlip || err != nil {
		return err
	}
	grade.Warn(warning.AnswersAgree, agreementInWords(own, agreeing, right))
	return nil
}

// onlyRepeatsRows reports whether an answer lacks just a DISTINCT. So many forget it that their agreement says nothing.
func (g grader) onlyRepeatsRows(ctx context.Context, q datasets.Question, grade *judge.Grade) (bool, error) {
	if grade.Reason != reason.ExtraRows {
		return false, nil
	}
	asSets := g.options
	asSets.Rules = "bird"
	return g.comparer.Agree(ctx, q.ExpectedSQL, q.ActualSQL, asSets)
}

func (g grader) agreeingWith(ctx context.Context, own testimony, others []testimony) (agreeing []testimony, _ error) {
	var known memo.Memo[bool]
	for _, other := range others {
		agrees, err := known.Get(other.sql, func() (bool, error) { return g.comparer.Agree(ctx, own.sql, other.sql, g.options) })
		if err != nil {
			return nil, err
		}
		if agrees {
			agreeing = append(agreeing, other)
		}
	}
	return agreeing, nil
}

// withinListed keeps another's query to the agent's own tables, so that the run does not become one that read beyond them.
func withinListed(ctx context.Context) context.Context {
	return engine.Within(ctx, func() (*engine.Access, error) {
		access, err := engine.AccessOf(ctx)
		if access == nil {
			return nil, err
		}
		return &engine.Access{Tables: access.Tables, Functions: access.Functions}, err
	})
}

// isEvidence is false for just two versions that wrote the very same query: that is one mistake, not yet mended.
func isEvidence(own testimony, agreeing []testimony, right int) bool {
	isOwnMind := func(t testimony) bool {
		return t.agent != own.agent || phrase.OneLine(t.sql) != phrase.OneLine(own.sql)
	}
	return len(agreeing) > right && (len(agreeing) > 1 || slices.ContainsFunc(agreeing, isOwnMind))
}

// agreementInWords names no other agent and no run, which the reader may have no right to know.
func agreementInWords(own testimony, agreeing []testimony, right int) string {
	var versions []int
	for _, t := range agreeing {
		if t.agent != 0 && t.agent == own.agent && t.version != own.version && !slices.Contains(versions, t.version) {
			versions = append(versions, t.version)
		}
	}
	slices.Sort(versions)
	var who []string
	if versions != nil {
		numbers := lists.Map(versions, func(version int) string { return fmt.Sprint(version) })
		who = append(who, fmt.Sprint(english.PluralWord(len(numbers), "version", ""), " ", english.WordSeries(numbers, "and"),
			" of this agent"))
	}
	if rest := len(agreeing) - len(versions); rest > 0 {
		who = append(who, phrase.Count(rest, "other answer"))
	}
	against := "none"
	if right > 0 {
		against = fmt.Sprint("only ", right)
	}
	return fmt.Sprintf("Several agree against the ground truth: in earlier runs, %s gave the same rows as this answer, "+
		"and %s gave the expected ones.", strings.Join(who, " and "), against)
}
