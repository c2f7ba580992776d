package cli

import (
	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
)

func addQueryFlags(command *cobra.Command, catalog, dialect *string) {
	command.Flags().StringVar(catalog, "catalog", "", "the catalog to query (default the only one, else local)")
	command.Flags().StringVar(dialect, "dialect", "duckdb", "the SQL dialect: "+engine.DialectChoices())
}

func addSettingFlags(command *cobra.Command, asOf *string, ignoreCase *bool) {
	command.Flags().StringVar(asOf, "as-of", "", "the date or time that clock functions give, such as 2025-10-20")
	command.Flags().BoolVar(ignoreCase, "ignore-case", false, "compare text without case, as SQL Server does")
}

func addDigitsFlag(command *cobra.Command, digits *int) {
	command.Flags().IntVar(digits, "digits", 0, "significant digits to which fractions must agree, if not 4")
}

func addExtraColumnsFlag(command *cobra.Command, rule *string) {
	command.Flags().StringVar(rule, "extra-columns", "", "for columns beyond those asked for: bad (default), review or allow")
}

func addParameterFlag(command *cobra.Command, settings *engine.QuerySettings) {
	var given datasets.Parameters
	command.Flags().Func("parameter", "`NAME=VALUE` for :NAME or @NAME; repeat it for each", func(assignment string) error {
		settings.Parameters = (*engine.Parameters)(&given)
		return given.Set(assignment)
	})
}

func addRulesFlag(command *cobra.Command, rules *string) {
	command.Flags().StringVar(rules, "rules", "standard", "the grading rules: standard, genie, spider or bird")
}

func addVariantsFlag(command *cobra.Command, variants *int) {
	command.Flags().IntVar(variants, "variants", 0,
		"run each good answer on so many variants of the data, such as 8, to find lucky passes")
}

func addModelFlag(command *cobra.Command, model *string) {
	command.Flags().StringVar(model, "model", "", "the model that judges words (default ASSAY_MODEL, else the only one)")
}

func addStageFlag(command *cobra.Command, stage *string) {
	command.Flags().StringVar(stage, "stage", "",
		"sandbox, the agent's latest version, or production, the published one (default sandbox)")
}

func addQuestionsFlag(command *cobra.Command, ids *[]string) {
	command.Flags().StringSliceVar(ids, "questions", nil, "the ids of the questions to run (default all)")
}
