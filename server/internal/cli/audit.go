package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks/audit"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
)

func (a *app) auditCommand() *cobra.Command {
	var settings audit.Settings
	var options datasets.LogOptions
	var target export.Target
	const short = "Say what fails in a log of questions and SQL, and draft a benchmark from it"
	command := a.command("audit LOG", short, func(ctx context.Context, args []string) error {
		if err := checkDraftTarget(target); err != nil {
			return err
		}
		report, err := a.audit(ctx, args[0], options, settings)
		if err != nil {
			return err
		}
		a.printAudit(report)
		next := []string{"audit", args[0], "-o", "draft.xlsx"}
		next = append(next, logWords(options)...)
		if target.Path != "" {
			if err := a.writeDraft(report, target); err != nil {
				return err
			}
			next = []string{"run", target.Path}
		}
		a.next(withOptions(settings.Options, next...)...)
		return a.document(report)
	})
	flags := command.Flags()
	flags.StringVarP(&target.Path, "output", "o", "", "draft a benchmark, as this new .csv or .xlsx file")
	flags.IntVar(&settings.DraftSize, "draft-size", audit.DefaultDraftSize, "how many of the most asked questions to draft")
	flags.StringVar(&options.QuestionColumn, "question-column", "", "the column of the questions, if it is not found")
	flags.StringVar(&options.SQLColumn, "sql-column", "", "the column of the queries, if it is not found")
	flags.StringVar(&options.AnswerColumn, "answer-column", "", "the column of the answers in words, if it is not found")
	flags.StringVar(&options.Encoding, "encoding", "", "of a text file that is not UTF-8, such as windows-1252")
	addOptionFlags(command, &settings.Options, queryOptions...)
	return command
}

// checkDraftTarget refuses a file that exists, which may be the log or a draft that someone has spent hours confirming.
func checkDraftTarget(target export.Target) error {
	if target.Path == "" {
		return nil
	}
	if _, err := os.Stat(target.Path); err == nil {
		return fault.Errorf(fault.Conflict, "%s exists, and may hold confirmed questions: give another name", target.Path)
	}
	return target.Check()
}

// logWords carries the flags that say how a log is read over to the next command.
func logWords(options datasets.LogOptions) (words []string) {
	for _, flag := range [][]string{
		{"--question-column", options.QuestionColumn}, {"--sql-column", options.SQLColumn},
		{"--answer-column", options.AnswerColumn}, {"--encoding", options.Encoding},
	} {
		if flag[1] != "" {
			words = append(words, flag...)
		}
	}
	return words
}

func (a *app) audit(
	ctx context.Context, path string, options datasets.LogOptions, settings audit.Settings,
) (*audit.Report, error) {
	if err := settings.Check(ctx, a.workspace); err != nil {
		return nil, err
	}
	log, err := while(a.terminal, "Reading", func() (*audit.Log, error) { return audit.Read(a.workspace, path, options) })
	if err != nil {
		return nil, err
	}
	bar := a.progress(-1, "Running")
	defer func() { _ = bar.Finish() }()
	settings.Progress = func(p audit.Progress) {
		if p.Done == 1 { // a stage has begun
			_ = bar.Finish()
			bar = a.progress(p.Total, p.Stage)
		}
		_ = bar.Set(p.Done)
	}
	return log.Audit(ctx, a.workspace, settings)
}

func (a *app) writeDraft(report *audit.Report, target export.Target) error {
	written, err := audit.WriteDraft(a.workspace, report.Draft, target)
	if err != nil {
		return err
	}
	a.note("\nWrote %s: %s, the most asked first.", written.Path, counted(written.Rows, "unconfirmed question"))
	a.note("Check or correct each expected_sql, and then empty its cell under unconfirmed. Until then it is left for review.")
	for _, note := range written.Notes {
		a.note("  %s", note)
	}
	return nil
}
