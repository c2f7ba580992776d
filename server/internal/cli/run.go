package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/service"
)

func (a *app) runCommand() *cobra.Command {
	var settings benchmarks.Settings
	var questions []string
	var name string
	var files runFiles
	var gate gate
	const short = "Grade recorded answers to a file of questions, or ask an agent and grade it"
	command := a.command("run [FILE]", short, func(ctx context.Context, args []string) error {
		if err := gate.check(ctx, a); err != nil {
			return err
		}
		if len(args) > 0 {
			files.questions = args[0]
		}
		job, err := a.start(ctx, files, service.NewRun{Settings: settings, Name: name, QuestionIDs: questions})
		if err != nil {
			return err
		}
		return a.finishAndReport(ctx, job, gate)
	})
	flags := command.Flags()
	flags.StringVar(&files.answers, "answers", "", "a file or folder of the agent's answers, if they are not in FILE")
	flags.StringVar(&name, "name", "", "what to call the run, by which history finds it (default the file's or the agent's name)")
	flags.StringVar(&files.encoding, "encoding", "", "of text files that are not UTF-8, such as windows-1252")
	flags.StringVar(&settings.Agent, "agent", "", "the agent to ask; with no FILE, its own benchmark")
	flags.StringVar(&settings.AgentModel, "agent-model", "", "the built-in agent's model (default that of --model)")
	command.MarkFlagsMutuallyExclusive("agent", "answers")
	addStageFlag(command, &settings.Stage)
	addPatchFlags(command, &settings.Patch)
	flags.IntVar(&settings.Repeat, "repeat", 0, "ask the agent each question so many times")
	addQuestionsFlag(command, &questions)
	gate.addFlags(command)
	return command
}

// runFiles are the files that a run starts from.
type runFiles struct{ questions, answers, encoding string }

// readBenchmark returns nil if no file is named.
func (a *app) readBenchmark(ctx context.Context, files runFiles, settings benchmarks.Settings) (*datasets.Benchmark, error) {
	if files.questions == "" {
		return nil, nil
	}
	options := datasets.Options{
		Encoding: files.encoding, MaxQuestions: a.options.MaxQuestions, Dialect: settings.Dialect, FollowPaths: true,
		OnRead: a.files.noteRead,
	}
	if options.Dialect == "" && settings.Agent != "" {
		version, err := agent.Get(ctx, a.workspace, settings.Agent, settings.Stage, 0)
		if err != nil {
			return nil, err
		}
		options.Dialect = version.Definition.Dialect
	}
	benchmark, err := datasets.ReadBenchmark(files.questions, options)
	if err == nil && files.answers != "" {
		err = benchmark.AddAnswers(files.answers, options)
	}
	if err != nil {
		return nil, fault.OfInput(err)
	}
	err = a.workspace.ReadResults(ctx, files.encoding, func(read func(string) (*datasets.Rows, error)) error {
		return benchmark.ReadResults(func(path string) (*datasets.Rows, error) {
			a.files.noteRead(path)
			return read(path)
		})
	})
	if err != nil {
		return nil, err
	}
	return benchmark, a.guardFiles(ctx)
}

func (a *app) start(ctx context.Context, files runFiles, run service.NewRun) (service.Job, error) {
	var err error
	if run.Benchmark, err = a.readBenchmark(ctx, files, run.Settings); err != nil {
		return service.Job{}, err
	}
	return a.service.Start(ctx, run)
}

// finish grades with a progress bar, and returns the run even if it stopped early.
func (a *app) finish(ctx context.Context, job service.Job) (run *benchmarks.Run, stopped, err error) {
	bar := a.progress(job.Total, fmt.Sprint("Run ", job.ID))
	job.Progress = func(graded int) { _ = bar.Set(graded) }
	stopped = job.Finish(ctx)
	_ = bar.Finish()
	run, err = benchmarks.Get(context.WithoutCancel(ctx), a.workspace, job.ID, benchmarks.Page{})
	return run, stopped, err
}

func (a *app) finishAndReport(ctx context.Context, job service.Job, gate gate) error {
	job.Remember(gate.before)
	run, stopped, err := a.finish(ctx, job)
	if err != nil {
		return errors.Join(stopped, err)
	}
	a.printRun(run, false)
	passed := stopped == nil && gate.passes(a.terminal, run)
	outcome := gatedRun{Run: run}
	if stopped == nil && gate.before != nil {
		outcome.Baseline, stopped = gate.before.Diff(ctx, a.workspace, run.ID)
		passed = stopped == nil && a.holdsUp(outcome.Baseline) && passed
	}
	a.nextAfter(run)
	if err := errors.Join(a.document(outcome), stopped); err != nil {
		return err
	}
	if err := gate.writeReport(a, run); err != nil || passed {
		return err
	}
	return errNotGood
}
