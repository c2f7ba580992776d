package cli

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/inputs"
)

// A command's files are known by the names of its flags and arguments, so that a new command cannot forget to guard them.
var (
	outputFlags    = []string{"output", "junit"}
	inputFlags     = []string{"answers", "critic-prompt", "expected-file", "actual-file", "tls-cert", "tls-key"}
	inputArguments = []string{"FILE", "PATH", "LOG"}
)

// commandFiles are the files of the command that is running.
type commandFiles struct {
	outputs []string
	read    []string // not remembered yet
}

// noteRead is told each file that a command comes to read through a folder or another file.
func (f *commandFiles) noteRead(path string) { f.read = append(f.read, path) }

// noteNamed takes the files that the command line itself names.
func (f *commandFiles) noteNamed(command *cobra.Command, args []string) {
	f.outputs = flagValues(command, outputFlags)
	named := flagValues(command, inputFlags)
	if slices.ContainsFunc(inputArguments, func(placeholder string) bool { return strings.Contains(command.Use, placeholder) }) {
		named = append(named, args...)
	}
	for _, path := range named {
		// Of a folder only some files are read, and their reader says which.
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			f.noteRead(path)
		}
	}
}

func flagValues(command *cobra.Command, names []string) (values []string) {
	for _, name := range names {
		if flag := command.Flag(name); flag != nil && flag.Value.String() != "" {
			values = append(values, flag.Value.String())
		}
	}
	return values
}

func (a *app) rememberInputs(ctx context.Context) error {
	read := a.files.read
	a.files.read = nil
	return inputs.Remember(ctx, a.workspace, read)
}

// guardFiles refuses to go on if the command would write over a file that it or an earlier one has read.
// alsoRead are files that a later command may write anew.
func (a *app) guardFiles(ctx context.Context, alsoRead ...string) error {
	if err := a.rememberInputs(ctx); err != nil {
		return err
	}
	for _, path := range a.files.outputs {
		if err := inputs.CheckOutput(ctx, a.workspace, path, alsoRead...); err != nil {
			return err
		}
	}
	return nil
}

// writeFile writes a file whole or not at all.
func (a *app) writeFile(path string, text []byte) error {
	_, err := a.workspace.ExportJob(export.Target{Path: path}).WriteText(func(out io.Writer) (int, error) {
		_, err := out.Write(text)
		return 0, err
	})
	return fault.OfInput(err)
}
