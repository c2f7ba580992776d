package builtin

import (
	"fmt"

	"github.com/assay-eval/assay/engine/internal/sandbox"
	"github.com/assay-eval/assay/engine/model"
)

const metricRule = "-- A metric view: write each measure as MEASURE(name), group by the other columns, and do not join it.\n"

func (t *table) isMetricView() bool { return t.Kind == sandbox.MetricView }

// canMeasure reports whether a dialect has MEASURE().
func canMeasure(dialect string) bool {
	return dialect == "" || dialect == "duckdb" || dialect == "databricks"
}

// metricExamples show a total and a breakdown of the first metric view that has a measure.
func metricExamples(tables []*table) (turns []model.Turn) {
	for _, t := range tables {
		measure := first(t.columns, func(c *column) bool { return c.isMeasure })
		if measure == nil {
			continue
		}
		total := fmt.Sprintf("MEASURE(%s) FROM %s", written(measure.name), t.written)
		turns = append(turns, sqlTurn(asQuestion("What is the "+spoken(measure.name)+"?"), "SELECT "+total))
		if group := first(t.columns, func(c *column) bool { return !c.isMeasure }); group != nil {
			asked := fmt.Sprintf("Show the %s for each %s.", spoken(measure.name), spoken(group.name))
			sql := fmt.Sprintf("SELECT %s, %s GROUP BY ALL", written(group.name), total)
			turns = append(turns, sqlTurn(asQuestion(asked), sql))
		}
		break
	}
	return turns
}
