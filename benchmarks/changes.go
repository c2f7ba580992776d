package benchmarks

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
)

// RunChange is something that differs between two runs, and may be why their verdicts do.
type RunChange struct {
	What    string `json:"what" enum:"data,agent,rules,judge,benchmark,reviews,assay"`
	Message string `json:"message"`
}

// edits counts the shared questions that are not quite the same in both runs.
type edits struct {
	words, truths, answers int
	reviewed, regraded     int // the same answer has another verdict, by a review or by such an edit
}

func (e *edits) add(was, now *asking, byReview, byEdit bool) {
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	count(&e.words, was.identity.Words != now.identity.Words)
	count(&e.truths, was.truth != now.truth || was.identity.Circumstances != now.identity.Circumstances)
	count(&e.answers, was.results[0].answer != now.results[0].answer)
	count(&e.reviewed, byReview)
	count(&e.regraded, byEdit)
}

func (d *RunDiff) changes(ctx context.Context, workspace *engine.Workspace, edited edits) ([]RunChange, error) {
	a, b := d.Before, d.After
	changes := []RunChange{}
	note := func(what string, differs bool, format string, args ...any) {
		if differs {
			changes = append(changes, RunChange{what, fmt.Sprintf(format, args...)})
		}
	}
	setting := func(what, name, was, now string) {
		note(what, was != now, "%s went from %s to %s.", name, cmp.Or(was, "none"), cmp.Or(now, "none"))
	}
	note("rules", d.NewEdition() != "", "%s", d.NewEdition())
	setting("data", "The catalog", a.Catalog, b.Catalog)
	for _, catalog := range slices.Sorted(maps.Keys(b.DataVersions)) {
		was := a.DataVersions[catalog]
		note("data", was != "" && was != b.DataVersions[catalog], "Catalog %s was loaded again or changed.", catalog)
	}
	setting("agent", "The agent", a.Agent, b.Agent)
	switch {
	case a.Agent != b.Agent || a.Agent == "":
	case d.BeforeFile != "": // its version may be of another workspace
		note("agent", true, "The agent may differ: a file does not hold its definition.")
	case a.AgentVersion != b.AgentVersion:
		parts, err := editedParts(ctx, workspace, a.Agent, a.AgentVersion, b.AgentVersion)
		if err != nil {
			return nil, err
		}
		note("agent", true, "The agent went from version %d to %d, which differ in: %s.",
			a.AgentVersion, b.AgentVersion, cmp.Or(strings.Join(parts, ", "), "nothing"))
	}
	const tried = "%s tried an addition to the agent's context."
	note("agent", a.With != nil && !reflect.DeepEqual(a.With, b.With), tried, cmp.Or(d.BeforeFile, fmt.Sprint("Run ", a.ID)))
	note("agent", b.With != nil && !reflect.DeepEqual(a.With, b.With), tried, fmt.Sprint("Run ", b.ID))
	setting("agent", "The agent's model", modelOf(a.AgentModel, a.AgentModelDigest), modelOf(b.AgentModel, b.AgentModelDigest))
	note("agent", a.Agent+b.Agent == "" && edited.answers > 0, "The recorded answer differs for %s.", questions(edited.answers))
	setting("rules", "The mode", a.Mode, b.Mode)
	setting("rules", "The clock", a.Today(), b.Today())
	if a.rulesToday() != b.rulesToday() {
		setting("rules", "The option rules", a.Rules, b.Rules)
	}
	now := b.All()
	for i, was := range a.All() {
		if !slices.Contains([]string{"catalog", "as_of", "rules"}, was.Name) { // those are told above
			setting("rules", "The option "+was.Name, was.String(), now[i].String())
		}
	}
	setting("rules", "The time limit", a.Timeout, b.Timeout)
	setting("rules", "The time zone", a.TimeZone, b.TimeZone)
	setting("judge", "The judge", modelOf(a.Model, a.ModelDigest), modelOf(b.Model, b.ModelDigest))
	note("judge", a.CriticPrompt != b.CriticPrompt, "The critic prompt differs.")
	note("benchmark", edited.truths > 0, "The ground truth differs for %s.", questions(edited.truths))
	note("benchmark", edited.words > 0, "The words differ for %s with the same ground truth.", questions(edited.words))
	const notCounted = "%s gives the same answer another verdict for %s, which counts as neither fixed nor broken."
	note("benchmark", edited.regraded > 0, notCounted, "The edited benchmark", questions(edited.regraded))
	note("reviews", edited.reviewed > 0, notCounted, "A review", questions(edited.reviewed))
	note("benchmark", d.OnlyBefore > 0, "This leaves out %s that only %s has.", questions(d.OnlyBefore), d.BeforeName())
	note("benchmark", d.OnlyAfter > 0, "This leaves out %s that only run %d has.", questions(d.OnlyAfter), b.ID)
	setting("assay", "The version of assay", a.AssayVersion, b.AssayVersion)
	return changes, nil
}

// NewEdition says what to do if the runs were graded by different editions of the standard rules. Otherwise it is empty.
func (d *RunDiff) NewEdition() string {
	const changed = "The standard rules changed between the releases that graded these runs, " +
		"so the same answer can get another verdict. "
	a, b := d.Before, d.After
	older := a.ID
	switch {
	case a.Rules != "standard" || b.Rules != "standard" || a.RulesEdition == b.RulesEdition:
		return ""
	case a.RulesEdition > b.RulesEdition:
		older = b.ID
	case d.BeforeFile != "":
		return changed + fmt.Sprintf("Regrade the baseline's run and export it again, or keep its rules with %s literal.",
			fault.Option("rules"))
	}
	return changed + fmt.Sprintf("Bring run %d up to date with assay regrade %[1]d, and compare with the new run.", older)
}

func questions(n int) string { return phrase.Count(n, "question") }

func modelOf(name, digest string) string {
	return strings.TrimSpace(fmt.Sprintf("%s %.12s", name, digest))
}

// editedParts names the parts in which two versions of an agent differ.
func editedParts(ctx context.Context, workspace *engine.Workspace, name string, from, to int) ([]string, error) {
	before, err := agent.Get(ctx, workspace, name, agent.Sandbox, from)
	if err != nil {
		return nil, err
	}
	after, err := agent.Get(ctx, workspace, name, agent.Sandbox, to)
	if err != nil {
		return nil, err
	}
	return lists.Map(agent.Changes(before.Definition, after.Definition), func(c agent.Change) string { return c.Part }), nil
}
