// Package cli is assay's command line. Its commands are thin: they call what the HTTP API calls.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/service"
)

// errNotGood ends a command that ran, and has said what it found, with exit status 1.
var errNotGood = errors.New("not good")

// app is what every command has.
type app struct {
	*terminal
	dir       string
	options   engine.Options
	workspace *engine.Workspace // open while a command runs
	service   *service.Service  // works on it for the workspace's owner
	files     commandFiles
}

// Main runs the command line and returns the exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	defer stop()

	a := &app{terminal: newTerminal(), service: &service.Service{MaxAsking: math.MaxInt}}
	root := a.rootCommand()
	root.SetArgs(shieldComments(os.Args[1:]))
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errNotGood):
		return 1
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
	}
	if a.workspace == nil && fault.CodeOf(err) == fault.Internal {
		err = fault.Errorf(fault.Invalid, "%w", err)
	}
	fmt.Fprintln(os.Stderr, "assay:", printable(err.Error()))
	// The flags may not have been read, if one of them was the error.
	a.json = a.json || slices.Contains(os.Args, "--json")
	if !a.wroteJSON {
		_ = a.document(map[string]fault.Failure{"error": fault.Flatten(err)}) // the exit status already says that it failed
	}
	return 2
}

// shieldComments keeps a query that opens with a -- comment from being read as a flag.
func shieldComments(args []string) []string {
	shielded := slices.Clone(args)
	for i, arg := range args {
		if name, _, _ := strings.Cut(arg, "="); strings.HasPrefix(arg, "--") && strings.ContainsAny(name, " \n") {
			shielded[i] = " " + arg
		}
	}
	return shielded
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "assay",
		Short: "Tells, offline, whether a data agent's answers are right",
		Example: "  assay demo\n  assay load data/\n" +
			"  assay run questions.xlsx --answers answers.csv\n  assay export 1 -o report.xlsx",
		Version: engine.Version(),

		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		help := command.CommandPath() + " --help"
		return fmt.Errorf("%w; see %s", err, help)
	})
	flags := root.PersistentFlags()
	flags.StringVar(&a.dir, "dir", "", "the workspace folder (default ASSAY_DIR, else ./.assay)")
	flags.BoolVar(&a.json, "json", false, "print one JSON document, and all else on stderr")
	addLimitFlags(root, &a.options)
	cobra.EnableCommandSorting = false
	root.AddCommand(
		a.demoCommand(), a.loadCommand(), a.tablesCommand(), a.viewCommand(), a.functionCommand(),
		a.sqlCommand(), a.compareCommand(),
		a.agentCommand(), a.askCommand(), a.runCommand(), a.runsCommand(), a.showCommand(), a.relabelCommand(),
		a.pauseCommand(), a.resumeCommand(), a.cancelCommand(), a.rerunCommand(), a.regradeCommand(),
		a.auditCommand(), a.draftCommand(), a.monitorCommand(),
		a.historyCommand(), a.diffCommand(), a.exportCommand(),
		a.lintCommand(), a.assistCommand(), a.proposalCommand(), a.deleteCommand(),
		a.calibrateCommand(),
		a.serveCommand(), a.userCommand(), a.doctorCommand(), a.diagnosticsCommand(), a.backupCommand(), a.versionCommand(),
	)
	return root
}

// command makes a command that runs with the workspace open.
// use names its arguments; the last may end in "…" or be [optional].
func (a *app) command(use, short string, run func(ctx context.Context, args []string) error) *cobra.Command {
	wanted := strings.Fields(use)[1:]
	return &cobra.Command{
		Use:   use,
		Short: short,
		Args: func(command *cobra.Command, args []string) error {
			tooFew := len(args) < len(wanted)-strings.Count(use, "[")
			tooMany := len(args) > len(wanted) && !strings.Contains(use, "…")
			if tooFew || tooMany {
				return fmt.Errorf("usage: %s; quote an argument that has spaces", command.UseLine())
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) (err error) {
			if a.workspace, err = engine.Open(a.workspaceDir(), a.options); err != nil {
				return err
			}
			a.service.Workspace = a.workspace
			a.files.noteNamed(command, args)
			return cmp.Or(a.run(command.Context(), args, run), a.workspace.Close())
		},
	}
}

// commandOnRun makes a command whose first argument is a run's number.
func (a *app) commandOnRun(use, short string, run func(ctx context.Context, id int64, args []string) error) *cobra.Command {
	return a.command(use, short, func(ctx context.Context, args []string) error {
		id, err := service.RunID(args[0])
		if err != nil {
			return err
		}
		return run(ctx, id, args)
	})
}

// run does what comes before and after the work of every command.
func (a *app) run(ctx context.Context, args []string, work func(context.Context, []string) error) error {
	_ = service.Tidy(ctx, a.workspace) // a damaged file or a full disk must not stop doctor or delete
	if err := accounts.AnchorShared(ctx, a.workspace); err != nil {
		return err
	}
	if err := a.guardFiles(ctx); err != nil {
		return err
	}
	err := work(rights.AsOwner(ctx, a.workspace), args)
	return cmp.Or(err, a.rememberInputs(context.WithoutCancel(ctx)))
}

// group makes a command that only holds others.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs}
	command.RunE = func(*cobra.Command, []string) error { return command.Help() }
	command.AddCommand(commands...)
	return command
}

func (a *app) workspaceDir() string { return cmp.Or(a.dir, os.Getenv("ASSAY_DIR"), ".assay") }
