package cli

import (
	"context"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
)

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
