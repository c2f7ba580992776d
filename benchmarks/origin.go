package benchmarks

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/prose"
)

// Origin is what produced a run's verdicts, beside its settings.
type Origin struct {
	AssayVersion string            `json:"assay_version"`
	RulesEdition int               `json:"rules_edition" doc:"Of the standard rules. The first is now called literal"`
	DataVersions map[string]string `json:"data_versions" doc:"By catalog; a version changes with every load"`
	DataDigests  map[string]string `json:"data_digests,omitempty" doc:"Of each catalog's rows, if answers are in words"`
	ModelDigest  string            `json:"model_digest,omitempty"`
	Timeout      string            `json:"timeout" doc:"The time limit of one query"`
	TimeZone     string            `json:"time_zone"`
	AsOfGiven    bool              `json:"as_of_given,omitempty" doc:"Someone chose as_of; else it is the first run's start"`
	QuestionSet  string            `json:"question_set,omitempty" doc:"The same for runs that have the same questions"`
	Partial      bool              `json:"partial,omitempty" doc:"It has only some chosen questions of its benchmark"`
	BeyondAgent  bool              `json:"beyond_agent,omitempty" doc:"It read more than its agent may, so it is for admins"`
	Answers

	Chosen judge.Options `json:"chosen" doc:"The options that someone chose. The others were inherited"`

	PromptDigest string             `json:"prompt_digest,omitempty" doc:"Of the prompt and the checks that judge words"`
	Calibration  *prose.Calibration `json:"calibration,omitempty" doc:"Absent unless the judge of words is calibrated"`

	KeptIn map[string]Kept `json:"kept_in,omitempty" doc:"By id, where each question whose ground truth was updated is kept"`
}

// Answers is where a run's answers came from, if not from a file.
type Answers struct {
	AgentVersion     int    `json:"agent_version,omitempty"`
	AgentModelDigest string `json:"agent_model_digest,omitempty"`
	AskedIn          string `json:"asked_in,omitempty" doc:"The mode in which the agent was asked"`
	RegradeOf        int64  `json:"regrade_of,omitempty" doc:"The run whose answers this one grades again"`

	Coverage *Coverage `json:"coverage,omitempty"`

	BenchmarkVersion int `json:"benchmark_version,omitempty" doc:"The agent's version from which it has questions, if any"`
}

// Kept is a question of an agent's benchmark.
type Kept struct {
	Agent   string `json:"agent"`
	ID      string `json:"id"`
	Version int    `json:"version,omitempty" doc:"The agent's, in which the run last saw or changed it"`
}

// Judge says who judged the run's words.
func (o Origin) Judge() prose.Digests {
	return prose.Digests{Model: o.ModelDigest, Prompt: o.PromptDigest}
}

// firstEdition is that of a run which stores none.
const firstEdition = 1

// rulesToday is today's name for the rules by which a run was graded.
func (h Header) rulesToday() string {
	if h.Rules == "standard" && h.RulesEdition == firstEdition {
		return "literal"
	}
	return h.Rules
}

// presentOrigin returns the run's origin with the versions of all that it uses now.
func (g *Grading) presentOrigin(ctx context.Context) (Origin, error) {
	origin := g.origin
	origin.AssayVersion = engine.Version()
	origin.RulesEdition = judge.Edition
	origin.DataVersions = map[string]string{}
	origin.Timeout = g.workspace.Options().Timeout.String()
	origin.TimeZone = g.workspace.Options().TimeZone
	if g.client != nil {
		origin.AgentVersion = g.version.Number
		origin.AskedIn = g.settings.Mode
		if g.client.Model != nil {
			origin.AgentModelDigest = g.client.Model.Digest
		}
	}
	if g.model != nil {
		origin.ModelDigest = g.model.Digest
		origin.PromptDigest = g.prose().PromptDigest()
	}
	for _, catalog := range slices.Sorted(maps.Keys(g.catalogs())) {
		name, version, err := g.workspace.DataVersion(ctx, catalog)
		if err != nil {
			return origin, err
		}
		if name != "" {
			origin.DataVersions[name] = version
		}
	}
	return origin, nil
}

// noteChanges says what differs in now, which covers only the questions graded last.
func (o Origin) noteChanges(now Origin, notes *Notes) {
	note := func(kind NoteKind, what, before, after string) {
		if before != after {
			notes.add(kind, "%s changed from %s to %s before the run ended, so its verdicts may rest on either.",
				what, before, after)
		}
	}
	for _, catalog := range slices.Sorted(maps.Keys(now.DataVersions)) {
		note(Changed, "The version of catalog "+catalog, o.DataVersions[catalog], now.DataVersions[catalog])
	}
	note(JudgeChanged, "The model's digest", o.ModelDigest, now.ModelDigest)
	if o.PromptDigest != "" { // else the run is older than this field, and the version's note says so
		note(JudgeChanged, "The digest of the judge's prompt", o.PromptDigest, now.PromptDigest)
	}
	if o.Calibration != nil && now.Calibration == nil {
		notes.add(OfCalibration, "The calibration does not hold for the answers judged after that change.")
	}
	note(Changed, "The digest of the agent's model", o.AgentModelDigest, now.AgentModelDigest)
	note(Changed, "The version of assay", o.AssayVersion, now.AssayVersion)
	note(Changed, "The time limit", o.Timeout, now.Timeout)
	note(Changed, "The time zone", o.TimeZone, now.TimeZone)
}

// questionSet is a digest of a run's questions, in any order and under any ids.
func (h Header) questionSet(entries []Entry) string {
	identityOf := h.identitiesOf(entries)
	all := lists.Map(entries, func(e Entry) string { return fmt.Sprint(identityOf(e)) })
	slices.Sort(all)
	return fmt.Sprintf("%.6x", digestOf(slices.Compact(all)))
}
