package agent_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/result"
)

func TestTheChartThatSuitsATable(t *testing.T) {
	t.Parallel()
	const line = `{"type":"line","x":0,"y":[1]}`
	for _, test := range []struct{ names, rows, want string }{
		{"year(day); total", "[[2023, 5], [2024, 7]]", line},
		{`"month"("day"); total`, "[[1, 5], [2, 7]]", line},
		{"main.date_part('quarter', \"day\"); total", "[[1, 5], [2, 7]]", line},
		{"yr; total", "[[2023, 5], [2024, 7]]", line},
		{"price; sum(year(day))", "[[3, 5], [4, 7]]", `{"type":"scatter","x":0,"y":[1]}`},
		{"store_id; orders; revenue", "[[1, 3, 5], [2, 4, 7]]", `{"type":"scatter","x":1,"y":[2],"label":0}`},
	} {
		table := &result.Document{}
		for name := range strings.SplitSeq(test.names, "; ") {
			table.Columns = append(table.Columns, result.Column{Name: name, Type: "BIGINT"})
		}
		decoder := json.NewDecoder(strings.NewReader(test.rows))
		decoder.UseNumber()
		must(0, decoder.Decode(&table.Rows))
		if got := asJSON(spec.ChartOf(table)); got != test.want {
			t.Errorf("%s gave %s", test.names, got)
		}
	}
}
