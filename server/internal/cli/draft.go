package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks/draft"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

func (a *app) draftCommand() *cobra.Command {
	var settings draft.Settings
	var target export.Target
	const short = "Draft a benchmark from the data alone, or from an agent's tables and terms"
	command := a.command("draft", short, func(ctx context.Context, _ []string) error {
		if target.Path == "" {
			return fault.Errorf(fault.Invalid, "name the file to write, as in -o draft.xlsx")
		}
		if err := draft.CheckTarget(target); err != nil {
			return err
		}
		work := func() (*draft.Proposed, error) { return a.service.DraftBenchmark(ctx, settings) }
		proposed, err := while(a.terminal, "Drafting", work)
		if err != nil {
			return err
		}
		written, err := draft.Write(a.workspace, proposed.Questions, target)
		if err != nil {
			return err
		}
		a.printDraft(proposed, written)
		if settings.Agent != "" {
			a.next("run", target.Path, "--agent", settings.Agent)
		} else {
			a.next(withOptions(judge.Options{Dialect: settings.Dialect}, "run", target.Path, "--answers", "ANSWERS.csv")...)
		}
		return a.document(proposed)
	})
	flags := command.Flags()
	flags.StringVarP(&target.Path, "output", "o", "", "the new .csv, .xlsx or .yaml file to write")
	flags.StringVar(&settings.Catalog, "catalog", "", "the catalog to ask about (default the only one, else local)")
	flags.StringVar(&settings.Dialect, "dialect", "", "of the queries for a catalog: "+engine.DialectChoices())
	flags.StringVar(&settings.Agent, "agent", "", "draft from this agent's tables, joins and terms, in its dialect")
	flags.IntVar(&settings.Count, "count", draft.DefaultCount, "how many questions to draft")
	flags.IntVar(&settings.Phrasings, "phrasings", draft.DefaultPhrasings, "how many of them a model words anew, if there is one")
	flags.StringVar(&a.service.Model, "model", "", "the model for phrasings, or none (default ASSAY_MODEL, else the only one)")
	return command
}

func (a *app) printDraft(p *draft.Proposed, written *export.Report) {
	phrasings := lists.Count(p.Questions, func(q datasets.Question) bool { return q.Group != "" && q.Group != q.ID })
	what := counted(len(p.Questions)-phrasings, "unconfirmed question")
	if phrasings > 0 {
		what += " and " + counted(phrasings, "phrasing")
	}
	a.say("%s", a.bold("Wrote "+written.Path+": "+what+", from easy to hard."))
	a.say("They read %d of %s and %d of %s.",
		p.Tables.Covered, counted(p.Tables.Total, "table"), p.Joins.Covered, counted(p.Joins.Total, "join"))
	for _, note := range append(p.Notes, written.Notes...) {
		a.say("%s", oneLine(note))
	}
	a.note("Delete those that nobody would ask. Check the others, and clear unconfirmed. Until then they are left for review.")
}
