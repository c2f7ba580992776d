package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gotest.tools/v3/golden"
)

// Users' scripts rely on the commands and flags, so a change to them must show in review. -update accepts it.
func TestHelpIsAsPromised(t *testing.T) {
	t.Parallel()
	byCores := regexp.MustCompile(`(--workers .*default) \d+`)
	golden.Assert(t, byCores.ReplaceAllString(helpOf(t), "$1 by the cores"), "help.golden")
}

var subcommand = regexp.MustCompile(`(?m)^  (\S+)`)

// helpOf returns the help of a command, and of all below it.
func helpOf(t *testing.T, words ...string) string {
	output, err := exec.CommandContext(t.Context(), "assay", slices.Concat(words, []string{"--help"})...).Output()
	if err != nil {
		t.Fatal(words, err)
	}
	help, _, _ := strings.Cut(string(output), "Global Flags:")
	help = "$ " + strings.Join(slices.Concat([]string{"assay"}, words), " ") + " --help\n" + help + "\n"

	_, listed, _ := strings.Cut(help, "Available Commands:\n")
	listed, _, _ = strings.Cut(listed, "\n\n")
	for _, match := range subcommand.FindAllStringSubmatch(listed, -1) {
		if name := match[1]; name != "help" && name != "completion" {
			help += helpOf(t, slices.Concat(words, []string{name})...)
		}
	}
	return help
}
