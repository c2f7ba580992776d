package fault_test

import (
	"fmt"
	"testing"

	"gotest.tools/v3/assert"

	"github.com/assay-eval/assay/engine/fault"
)

func TestAnErrorSurvivesAsData(t *testing.T) {
	err := fmt.Errorf("a.csv: %w", fault.Errorf(fault.Limit, "raise %s", fault.Option("max-sql")))
	want := fault.Failure{Code: fault.Limit, Message: "a.csv: raise --max-sql", Options: []string{"max_sql"}}
	assert.DeepEqual(t, fault.Flatten(err), want)
	assert.DeepEqual(t, fault.Flatten(want.Err()), want)
	assert.NilError(t, fault.Flatten(nil).Err())
}
