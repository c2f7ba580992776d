package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/benchmarks/report"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

// gate is what CI asks of a run.
type gate struct {
	minAccuracy float64
	baseline    string // a run's number, or a file
	junit       string

	before *benchmarks.Baseline // once check has read it
}

// gatedRun is a run, with how it differs from its baseline.
type gatedRun struct {
	*benchmarks.Run
	Baseline *benchmarks.RunDiff `json:"baseline,omitempty"`
}

func (g *gate) addFlags(command *cobra.Command) {
	command.Flags().Float64Var(&g.minAccuracy, "min-accuracy", 0, "exit 1 unless at least this share, such as 0.9, is good")
	const baselineUsage = "exit 1 if a question that was good in this `RUN|FILE.json` no longer is"
	command.Flags().Func("baseline", baselineUsage, func(name string) error {
		if name == "" { // as from a variable that CI did not set
			return errors.New("give a run's number or an exported file")
		}
		g.baseline = name
		return nil
	})
	command.Flags().StringVar(&g.junit, "junit", "", "write a JUnit XML report to this file")
}

// check refuses flags that are wrong before anything is graded.
func (g *gate) check(ctx context.Context, a *app) (err error) {
	if inRange := g.minAccuracy >= 0 && g.minAccuracy <= 1; !inRange {
		return fault.Errorf(fault.Invalid, "%s is a share from 0 to 1: write 0.9 for 90%%", fault.Option("min-accuracy"))
	}
	if g.baseline == "" || g.baseline == "0" {
		return nil
	}
	g.before, err = a.findBaseline(ctx, g.baseline)
	if err == nil && g.before.Summary.Pending > 0 {
		err = fault.Errorf(fault.Conflict,
			"run %d is not finished, so it would let regressions through: give another %s",
			g.before.ID, fault.Option("baseline"))
	}
	return err
}

func (t *terminal) holdsUp(diff *benchmarks.RunDiff) bool {
	t.say("")
	t.printDiff(diff)
	regressions := len(diff.Regressions())
	if regressions > 0 {
		baseline := cmp.Or(diff.BeforeFile, fmt.Sprint(diff.Before.ID))
		message := fmt.Sprintf("Worse than --baseline %s on %s.", baseline, counted(regressions, "question"))
		t.note("\n%s", t.coloured(judge.Bad, message))
	}
	return regressions == 0
}

// passes counts an answer that awaits review as not good, so that a gate never passes on hope.
func (g gate) passes(t *terminal, run *benchmarks.Run) bool {
	low, high := run.Summary.Range()
	if low >= g.minAccuracy {
		return true
	}
	message := fmt.Sprintf("Below --min-accuracy %g: %d of %d are good.", g.minAccuracy, run.Summary.Good, run.Summary.Total)
	if high >= g.minAccuracy {
		message += " Those to review do not count."
	}
	t.note("\n%s", t.coloured(judge.Bad, message))
	return false
}

func (g gate) writeReport(a *app, run *benchmarks.Run) error {
	if g.junit == "" {
		return nil
	}
	junit, err := report.JUnit(run)
	if err == nil {
		err = export.Target{Path: g.junit}.MakeFolder()
	}
	if err != nil {
		return err
	}
	return a.writeFile(g.junit, junit)
}
