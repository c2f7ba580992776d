package duck

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
)

// ErrOutOfMemory means that a query outgrew Config.Memory and Config.Spill.
var ErrOutOfMemory = fault.Errorf(fault.Query,
	"the query ran out of memory or spill space: raise %s or %s if it is meant to be this large",
	fault.Option("max-memory"), fault.Option("max-spill"))

// ErrBackslash refuses a path that DuckDB cannot be given.
var ErrBackslash = errors.New(`DuckDB would read the \ in its path as a /, and so another file: rename it`)

// classify tells a query's own faults from the machine's, which must never become a verdict.
func (db *DB) classify(message string) error {
	// The quoted line would show the SQL that wraps the user's.
	message, _, _ = strings.Cut(message, "\n\nLINE ")
	// DuckDB calls any subquery that, and a view or a table with hidden columns is one.
	message = strings.Replace(message, `Binder Error: Values list "`, `Binder Error: Table "`, 1)
	// Its first words are the only sign of its kind that every error has.
	kind, _, _ := strings.Cut(message, ": ")
	switch kind {
	case "IO Error", "Data Corruption Error":
		return errors.New(message)
	case "Out of Memory Error":
		return db.outOfMemory(message)
	case "INTERNAL Error", "FATAL Error":
		message, _, _ = strings.Cut(message, "\n")
		return fault.Errorf(fault.Unsupported, "DuckDB itself failed on the query: %s", message)
	}
	return fault.Errorf(fault.Query, "%s", strings.TrimSpace(message))
}

var refusedBlock = regexp.MustCompile(`block of (\d+) bytes \(bad allocation\)`)

// outOfMemory tells the limit that a query was given from the system's, which DuckDB reports under one type.
func (db *DB) outOfMemory(message string) error {
	if strings.Contains(message, "Allocation failure") { // of an unknown size, so either may be at fault
		return fault.Errorf(fault.Unsupported,
			"the system refused DuckDB memory: the machine is short of it, or the query asks for far too much")
	}
	if block := refusedBlock.FindStringSubmatch(message); block != nil {
		size, err := strconv.ParseInt(block[1], 10, 64)
		if err == nil && size <= db.memory {
			return fmt.Errorf("the machine is short of memory: it refused DuckDB %d bytes", size)
		}
	}
	return ErrOutOfMemory
}
