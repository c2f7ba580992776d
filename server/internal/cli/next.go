package cli

import (
	"fmt"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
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

// queryWords carries a command's catalog and dialect over to the next one.
func queryWords(catalog, dialect string, words ...string) []string {
	if catalog != "" {
		words = append(words, "--catalog", catalog)
	}
	if dialect != "duckdb" {
		words = append(words, "--dialect", dialect)
	}
	return words
}

// settingWords adds the flags that change a query's rows.
func settingWords(asOf string, ignoreCase bool, words []string) []string {
	if asOf != "" {
		words = append(words, "--as-of", asOf)
	}
	if ignoreCase {
		words = append(words, "--ignore-case")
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
