package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/judge"
)

// next prints a command that the user needs now and might not think of: the way out of an empty list or a failure,
// or the rest of a job. A command that has done all that was asked of it prints none.
func (a *app) next(words ...string) {
	if a.dir != "" {
		words = append(words, "--dir", a.dir)
	}
	for i, word := range words {
		if word == "" || strings.ContainsAny(word, " \t\n\"'`$&|;<>()*?[]{}\\!#~") {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	a.note("\n%s assay %s", a.faint("Next:"), strings.Join(words, " "))
}

// withOptions carries the options that decide a query's rows over to the next command.
func withOptions(options judge.Options, words ...string) []string {
	for _, option := range options.All() {
		switch value, flag := option.String(), "--"+flagOf(option); {
		case value == "" || !slices.Contains(queryOptions, option.Name):
		case option.Type() != "bool":
			words = append(words, flag, value)
		case value == "true":
			words = append(words, flag)
		default:
			words = append(words, flag+"=false")
		}
	}
	return words
}

// nextIfStopped says how to go on with a run that is not finished.
func (a *app) nextIfStopped(run *benchmarks.Run) {
	if run.Status == benchmarks.Paused || run.Status == benchmarks.Failed {
		a.next("resume", fmt.Sprint(run.ID))
	}
}

// nextAfter is for a run that has just been graded. With nothing wrong in it, there is nothing to do.
func (a *app) nextAfter(run *benchmarks.Run) {
	switch id, s := fmt.Sprint(run.ID), run.Summary; {
	case s.Pending > 0:
		a.nextIfStopped(run)
	case s.NeedsReview > 0:
		a.next("show", id, "--verdicts", "needs_review")
	case s.Bad > 0:
		a.next("show", id, "--verdicts", "bad")
	}
}
