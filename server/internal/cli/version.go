package cli

import (
	"runtime"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine"
)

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
