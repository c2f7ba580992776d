package cli

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/judge"
)

// queryOptions are the options that decide a query's rows, but for its parameters.
var queryOptions = []string{"catalog", "dialect", "as_of", "ignore_case"}

// addOptionFlags gives a command a flag for each of some options, or with no names for all. Only one that is typed is chosen.
func addOptionFlags(command *cobra.Command, options *judge.Options, names ...string) {
	defaults := new(judge.Defaults()).All()
	for i, option := range options.All() {
		if names != nil && !slices.Contains(names, option.Name) {
			continue
		}
		flag := command.Flags().VarPF(option, flagOf(option), "", strings.ToLower(option.Doc[:1])+option.Doc[1:])
		flag.DefValue = defaults[i].String()
		switch {
		case option.Type() == "bool":
			flag.NoOptDefVal = "true"
		case option.Name == "dialect":
			flag.Usage += ": " + engine.DialectChoices()
		case option.Name == "parameters":
			flag.Usage = "`NAME=VALUE` for :NAME or @NAME; repeat it for each"
		}
	}
}

func flagOf(option judge.Option) string {
	if option.Name == "parameters" { // it gives one at a time
		return "parameter"
	}
	return strings.ReplaceAll(option.Name, "_", "-")
}

// addPatchFlags adds those that run, rerun and regrade share.
func addPatchFlags(command *cobra.Command, patch *benchmarks.Patch) {
	addOptionFlags(command, &patch.Options)
	addModelFlag(command, &patch.Model)
	flags := command.Flags()
	flags.StringVar(&patch.Mode, "mode", "",
		"chat for answers in SQL, agent for answers in words (default chat, unless there are only words)")
	flags.Var(&promptFile{prompt: &patch.CriticPrompt}, "critic-prompt", "a file with your own prompt for the model")
}

// promptFile is a flag that names a file, and gives its text.
type promptFile struct {
	path   string
	prompt *string
}

func (f *promptFile) String() string { return f.path }
func (f *promptFile) Type() string   { return "string" }

func (f *promptFile) Set(path string) error {
	text, err := os.ReadFile(path)
	if err == nil && len(text) == 0 {
		err = errors.New("the file is empty")
	}
	f.path, *f.prompt = path, string(text)
	return err
}

func addModelFlag(command *cobra.Command, model *string) {
	command.Flags().StringVar(model, "model", "", "the model that judges words, or none (default ASSAY_MODEL, else the only one)")
}

func addStageFlag(command *cobra.Command, stage *string) {
	command.Flags().StringVar(stage, "stage", "",
		"sandbox, the agent's latest version, or production, the published one (default sandbox)")
}

func addQuestionsFlag(command *cobra.Command, ids *[]string) {
	command.Flags().StringSliceVar(ids, "questions", nil, "the ids of the questions to run (default all)")
}

// addHomeFlags are for a command that saves SQL in a catalog.
func addHomeFlags(command *cobra.Command, catalog, dialect *string) {
	command.Flags().StringVar(catalog, "catalog", "", "the catalog to query (default the only one, else local)")
	command.Flags().StringVar(dialect, "dialect", "duckdb", "the SQL dialect: "+engine.DialectChoices())
}
