package api_test

import "testing"

func TestAnUploadThatWouldLoseRowsNamesItsOption(t *testing.T) {
	t.Parallel()
	const oil = " company,revenue\nBP,210\nShell,320\nTotal,237\n"
	serve(t).play([]scenario{
		{"POST /tables?filename=t.csv n\n", 400, `"options":["allow_empty"]`},
		{"POST /tables?filename=t.csv&allow_empty=true n\n", 200, `"rows":0`},
		{"POST /tables?filename=oil.csv" + oil, 400, `"options":["keep_footer","drop_footer"]`},
		{"POST /tables?filename=oil.csv&drop_footer=true" + oil, 200, `"rows":2`},
		{"POST /tables?filename=plain.csv n\n1\n", 200, `"notes":[],"replaced":false}],"skipped":[]`},
	})
}
