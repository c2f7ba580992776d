package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/judge"
)

// next prints the command that naturally follows.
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

func (a *app) nextAfter(run *benchmarks.Run) {
	switch id := fmt.Sprint(run.ID); run.Status {
	case benchmarks.Paused, benchmarks.Failed:
		a.next("resume", id)
	case benchmarks.Running:
		a.next("show", id)
	default:
		a.next("export", id, "-o", "report.xlsx")
	}
}
