package cli

import (
	"cmp"
	"context"
	"net"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/demo"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/agents"
	"github.com/assay-eval/assay/server/internal/service"
)

const demoCatalog = "bike_shop"

func (a *app) demoCommand() *cobra.Command {
	var mode string
	var serve bool
	var s serving
	const short = "Load a sample bike shop and grade sample answers about it"
	command := a.command("demo", short, func(ctx context.Context, _ []string) (err error) {
		var listener net.Listener
		if serve {
			if listener, err = s.listen(); err != nil {
				return err
			}
			defer listener.Close()
		}
		files, err := demo.Write(filepath.Join(a.workspaceDir(), "demo"))
		if err != nil {
			return err
		}
		run, err := a.demo(ctx, files, mode, s.Model)
		if err != nil {
			return err
		}
		if !serve {
			a.next("serve")
			return a.document(run)
		}
		if mode != benchmarks.AgentMode {
			if err := a.gradeAsGenie(ctx, files.Questions); err != nil {
				return err
			}
		}
		return a.serve(ctx, s, listener)
	})
	command.Flags().StringVar(&mode, "mode", "", "only the chat part (answers in SQL) or the agent part (answers in words)")
	command.Flags().BoolVar(&serve, "serve", false, "then serve the web page")
	s.addAddressFlags(command)
	addModelFlag(command, &s.Model)
	return command
}

// demo returns its first run.
func (a *app) demo(ctx context.Context, files demo.Files, mode, model string) (*benchmarks.Run, error) {
	prose := benchmarks.Settings{Patch: benchmarks.Patch{Mode: benchmarks.AgentMode, Model: model}}
	if mode == benchmarks.AgentMode {
		return a.demoRun(ctx, files.Prose, prose)
	}
	loaded, err := a.load(ctx, []string{files.Data}, engine.LoadOptions{Catalog: demoCatalog})
	if err != nil {
		return nil, err
	}
	a.say("Loaded a made-up bike shop as catalog %s: %s. Its files are in %s.",
		demoCatalog, counted(len(loaded.Tables), "table"), filepath.Dir(files.Data))
	if err := a.importDemoAgent(ctx, files.Agent); err != nil {
		return nil, err
	}
	a.say("The sample answers are model-written for this demo; every verdict is computed now.\n")
	var queries benchmarks.Settings
	queries.Mode, queries.Catalog = cmp.Or(mode, benchmarks.ChatMode), demoCatalog
	run, err := a.demoRun(ctx, files.Questions, queries)
	if err != nil || mode != "" {
		return run, err
	}
	a.say("")
	_, err = a.demoRun(ctx, files.Prose, prose)
	if fault.CodeOf(err) == fault.Unavailable {
		a.note("Answers in words were not judged: %s.", err.Error())
		err = nil
	}
	return run, err
}

// gradeAsGenie gives the page a second run of the same questions, to set beside the first.
func (a *app) gradeAsGenie(ctx context.Context, questions string) error {
	var settings benchmarks.Settings
	settings.Catalog, settings.Rules = demoCatalog, "genie"
	job, err := a.start(ctx, runFiles{questions: questions}, service.NewRun{Settings: settings})
	if err != nil {
		return err
	}
	a.say("\nRun %d grades the same SQL answers by Genie's rules.", job.ID)
	return job.Finish(ctx)
}

// importDemoAgent leaves an agent of that name alone, as its user may have edited it.
func (a *app) importDemoAgent(ctx context.Context, path string) error {
	definition, _, err := agent.ReadFile(path)
	if err != nil {
		return err
	}
	stored, err := agents.Lookup(ctx, a.workspace, definition.Name)
	if err != nil {
		return err
	}
	if stored.ID == 0 {
		if _, _, err := agent.Import(ctx, a.workspace, definition); err != nil {
			return err
		}
		if _, err := agent.Publish(ctx, a.workspace, definition.Name, 0); err != nil {
			return err
		}
	}
	a.say("With a model, its agent answers too: assay ask %s QUESTION, or assay run --agent %[1]s.", definition.Name)
	return nil
}

func (a *app) demoRun(ctx context.Context, questions string, settings benchmarks.Settings) (*benchmarks.Run, error) {
	job, err := a.start(ctx, runFiles{questions: questions}, service.NewRun{Settings: settings})
	if err != nil {
		return nil, err
	}
	run, stopped, err := a.finish(ctx, job)
	if err == nil {
		a.printRun(run, false)
	}
	return run, cmp.Or(stopped, err)
}
