package spec

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/option"
	"github.com/assay-eval/assay/engine"
)

var agentName = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]{0,63}$`)

// Check returns the first thing that is wrong with a definition, whatever data is loaded.
func (d Definition) Check() error {
	if !agentName.MatchString(d.Name) {
		return option.Errorf("an agent needs a name of up to 64 letters, digits, dots, hyphens and underscores: "+
			"set name, or give %s", option.Flag("name"))
	}
	ofTable := func(t AgentTable) []string { return []string{t.Name} }
	ofColumn := func(c AgentColumn) []string { return []string{c.Name} }
	ofJoin := func(j Join) []string { return []string{j.Left, j.Right, j.Condition} }
	ofExpression := func(e Expression) []string { return []string{e.Name, e.SQL} }
	ofExample := func(e Example) []string { return []string{e.Question, e.SQL} }
	err := cmp.Or(
		engine.CheckDialect(d.Dialect),
		d.checkSecrets(),
		d.Connection.check(),
		required("tables", "a name", d.Tables, ofTable),
		required("joins", "left, right and condition", d.Joins, ofJoin),
		required("expressions", "name and sql", d.Expressions, ofExpression),
		required("examples", "question and sql", d.Examples, ofExample),
	)
	for _, table := range d.Tables {
		err = cmp.Or(err, required("the columns of "+table.Name, "a name", table.Columns, ofColumn))
	}
	if err == nil && len(d.Benchmark) > 0 {
		if _, err := datasets.NewBenchmark(d.Name, d.Benchmark); err != nil {
			return fmt.Errorf("benchmark: %w", err)
		}
	}
	return err
}

func required[T any](list, needs string, items []T, values func(T) []string) error {
	for i, item := range items {
		if slices.ContainsFunc(values(item), func(value string) bool { return strings.TrimSpace(value) == "" }) {
			return fmt.Errorf("item %d of %s needs %s", i+1, list, needs)
		}
	}
	return nil
}
