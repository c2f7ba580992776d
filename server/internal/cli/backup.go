package cli

import (
	"context"

	"github.com/spf13/cobra"
)

func (a *app) backupCommand() *cobra.Command {
	const short = "Copy the workspace to a new folder, even while it is in use"
	return a.command("backup FOLDER", short, func(ctx context.Context, args []string) error {
		folder, err := while(a.terminal, "Copying", func() (string, error) { return args[0], a.workspace.Backup(ctx, args[0]) })
		if err != nil {
			return err
		}
		a.say("Copied the workspace to %s. The copy is a workspace itself: to restore it, use it as --dir.", folder)
		a.dir = folder
		a.next("runs")
		return a.document(map[string]string{"path": folder})
	})
}
