package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/judge"
)

func (a *app) compareCommand() *cobra.Command {
	var pair judge.Pair
	command := a.command("compare", "Grade one query against the right one", func(ctx context.Context, _ []string) error {
		grade, err := while(a.terminal, "Comparing", func() (judge.Grade, error) { return judge.Compare(ctx, a.workspace, pair) })
		if err != nil {
			return err
		}
		a.say("%s %s", a.coloured(grade.Verdict, marks[grade.Verdict]+" "+string(grade.Verdict)), a.faint("("+grade.Reason+")"))
		a.printReasons(grade, true)
		next := queryWords(pair.Catalog, pair.Dialect, "run", "QUESTIONS.xlsx")
		a.next(settingWords(pair.AsOf, pair.IgnoreCase, next)...)
		if err := a.document(grade); err != nil || grade.Verdict == judge.Good {
			return err
		}
		return errNotGood
	})
	command.Flags().StringVar(&pair.Expected, "expected", "", "the right query")
	command.Flags().StringVar(&pair.Actual, "actual", "", "the agent's query")
	command.Flags().BoolVar(&pair.Ordered, "ordered", false, "row order is part of the answer")
	addQueryFlags(command, &pair.Catalog, &pair.Dialect)
	addSettingFlags(command, &pair.AsOf, &pair.IgnoreCase)
	addParameterFlag(command, &pair.QuerySettings)
	addDigitsFlag(command, &pair.Digits)
	addRulesFlag(command, &pair.Rules)
	addVariantsFlag(command, &pair.Variants)
	_ = command.MarkFlagRequired("expected") // both exist
	_ = command.MarkFlagRequired("actual")
	return command
}
