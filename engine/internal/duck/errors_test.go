package duck

import (
	"testing"

	"github.com/assay-eval/assay/engine/fault"
)

func TestOnlyAQueryPastItsOwnLimitIsBlamedForMemory(t *testing.T) {
	t.Parallel()
	db := &DB{memory: 1e9}
	for message, want := range map[string]fault.Code{
		"could not allocate block of size 256.0 KiB (953.5 MiB/953.6 MiB used)": fault.Query,
		"Failed to allocate block of 274877906944 bytes (bad allocation)":       fault.Query,
		"Failed to allocate block of 262144 bytes (bad allocation)":             fault.Internal,
		"Allocation failure": fault.Unsupported,
	} {
		err := db.classify("Out of Memory Error: " + message)
		if fault.CodeOf(err) != want {
			t.Errorf("%s gave %s, want %s", message, fault.CodeOf(err), want)
		}
	}
}
