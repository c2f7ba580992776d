package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/judge"
)

func (a *app) lintCommand() *cobra.Command {
	var settings benchmarks.Settings
	var files runFiles
	var strict bool
	const short = "Find faults in a benchmark's own questions and ground truth"
	command := a.command("lint [FILE]", short, func(ctx context.Context, args []string) error {
		if len(args) > 0 {
			files.questions = args[0]
		}
		benchmark, err := a.readBenchmark(ctx, files, settings)
		if err != nil {
			return err
		}
		lint := func() (*benchmarks.LintReport, error) { return a.service.Lint(ctx, benchmark, settings) }
		report, err := while(a.terminal, "Checking", lint)
		if err != nil {
			return err
		}
		a.say("%s", a.bold(counted(len(report.Findings), "finding")+" in "+counted(report.Questions, "question")))
		for _, f := range report.Findings {
			a.say("\n%s %s %s\n  %s",
				a.coloured(judge.NeedsReview, f.Code), a.faint(f.ID), oneLine(f.Question), oneLine(f.Message))
		}
		for _, n := range report.Notes {
			a.say("\n%s %s\n  %s", a.faint("Note "+n.ID), oneLine(n.Question), oneLine(n.Message))
		}
		return a.conclude(report, !strict || len(report.Findings) == 0)
	})
	flags := command.Flags()
	flags.StringVar(&settings.Agent, "agent", "",
		"also check the questions against this agent's tables and examples; with no FILE, its own benchmark")
	flags.StringVar(&files.encoding, "encoding", "", "of a text file that is not UTF-8, such as windows-1252")
	flags.BoolVar(&strict, "strict", false, "exit 1 if there is a finding")
	addOptionFlags(command, &settings.Options, queryOptions...)
	return command
}
