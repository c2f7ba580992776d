package delta

import (
	"fmt"
	"slices"
	"strings"
)

// protocol is what a table demands of those who read it.
type protocol struct {
	MinReaderVersion int
	ReaderFeatures   []string
}

const newestReaderVersion = 3

var knownFeatures = []string{
	"columnMapping", "deletionVectors", "timestampNtz", "v2Checkpoint",
	"typeWidening", "typeWidening-preview",
	"variantType", "variantType-preview", "variantShredding", "variantShredding-preview",
	"vacuumProtocolCheck", // asks nothing of a reader
}

const exportInstead = "export the table as Parquet, and load that"

func (p *protocol) check() error {
	if p.MinReaderVersion > newestReaderVersion {
		return fmt.Errorf("the Delta table needs reader version %d, and assay has version %d: %s",
			p.MinReaderVersion, newestReaderVersion, exportInstead)
	}
	lacking := slices.DeleteFunc(slices.Clone(p.ReaderFeatures), func(name string) bool {
		return slices.Contains(knownFeatures, name)
	})
	if len(lacking) > 0 {
		return fmt.Errorf("the Delta table needs the reader feature %s, which assay lacks: %s",
			strings.Join(lacking, " and "), exportInstead)
	}
	return nil
}

// mapsColumns reports whether the table's setting for column mapping counts.
func (p *protocol) mapsColumns() bool {
	return p.MinReaderVersion == 2 || slices.Contains(p.ReaderFeatures, "columnMapping")
}
