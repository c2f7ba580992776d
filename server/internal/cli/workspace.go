package cli

import (
	"context"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine"
)

func (a *app) backupCommand() *cobra.Command {
	const short = "Copy the workspace to a new folder, even while it is in use"
	return a.command("backup FOLDER", short, func(ctx context.Context, args []string) error {
		folder, err := while(a.terminal, "Copying", func() (string, error) { return args[0], a.workspace.Backup(ctx, args[0]) })
		if err != nil {
			return err
		}
		a.say("Copied the workspace to %s. The copy is a workspace itself: to restore it, use it as --dir.", folder)
		return a.document(map[string]string{"path": folder})
	})
}

// versionCommand opens no workspace, so that it works beside one that is too new.
func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version, and the format of the workspaces that it writes", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			platform := runtime.GOOS + "/" + runtime.GOARCH
			a.say("assay %s, workspace format %d, built with %s for %s",
				engine.Version(), engine.Format(), runtime.Version(), platform)
			return a.document(map[string]any{
				"version": engine.Version(), "format": engine.Format(), "go": runtime.Version(), "platform": platform,
			})
		},
	}
}
