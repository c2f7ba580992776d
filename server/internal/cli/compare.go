package cli

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/judge"
)

func (a *app) compareCommand() *cobra.Command {
	var pair judge.Pair
	var expectedFile, actualFile string
	command := a.command("compare", "Grade a query or its rows against the truth", func(ctx context.Context, _ []string) error {
		if err := a.readSides(ctx, &pair, expectedFile, actualFile); err != nil {
			return err
		}
		grade, err := while(a.terminal, "Comparing", func() (judge.Grade, error) { return judge.Compare(ctx, a.workspace, pair) })
		if err != nil {
			return err
		}
		verdict := marks[grade.Verdict] + " " + string(grade.Verdict)
		a.say("%s %s", a.coloured(grade.Verdict, verdict), a.faint("("+string(grade.Reason)+")"))
		a.printReasons(grade, true)
		if grade.Fix != nil {
			a.say("\n  %s %s", a.faint("fixed"), strings.ReplaceAll(strings.TrimSpace(grade.Fix.SQL), "\n", "\n        "))
		}
		return a.conclude(grade, grade.Verdict == judge.Good)
	})
	command.Flags().StringVar(&pair.Expected, "expected", "", "the right query, or several parted by ;")
	command.Flags().StringVar(&pair.Actual, "actual", "", "the agent's query")
	command.Flags().StringVar(&expectedFile, "expected-file", "", "the right rows, as a CSV, JSON, Parquet or Excel file")
	command.Flags().StringVar(&actualFile, "actual-file", "", "the agent's rows, as such a file")
	command.Flags().StringVar(&pair.Question, "question", "", "what was asked, which can call for an order or a form")
	command.Flags().BoolFunc("ordered", "row order is part of the answer (default as --question says)", func(text string) error {
		ordered, err := strconv.ParseBool(text)
		if err != nil {
			return errors.New("it is true or false")
		}
		pair.Ordered = &ordered
		return nil
	})
	addOptionFlags(command, &pair.Options)
	for _, side := range []string{"expected", "actual"} {
		command.MarkFlagsOneRequired(side, side+"-file")
		command.MarkFlagsMutuallyExclusive(side, side+"-file")
	}
	return command
}

// readSides gives a pair the rows of the files that are named.
func (a *app) readSides(ctx context.Context, pair *judge.Pair, expected, actual string) error {
	return a.workspace.ReadResults(ctx, "", func(read func(string) (*datasets.Rows, error)) (err error) {
		if expected != "" {
			rows, err := read(expected)
			if err != nil {
				return err
			}
			pair.ExpectedResult = datasets.Results{*rows}
		}
		if actual != "" {
			pair.ActualResult, err = read(actual)
		}
		return err
	})
}
