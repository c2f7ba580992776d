package ingest

import (
	"regexp"
	"strings"
)

const uuid = `[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}`

var (
	// partName matches names that only a program gives.
	partName = regexp.MustCompile(`^(` + strings.Join([]string{
		`part-([a-z]-)?\d+`,          // Spark, Hadoop, Arrow
		`run-.*-part-.*\d`,           // Glue
		`0\d{5}_\d+`,                 // Hive
		`0\d{3}_part_\d+`,            // Redshift
		`0\d{11}`,                    // BigQuery
		`\d{8}_\d{6}_\d{5}_\w{5}_.*`, // Athena, Trino
		uuid + `-\d+`,                // pandas
	}, "|") + `)($|[-_.])`)
	// countedName matches those of DuckDB, Snowflake, Dask and Polars. A person may write them too, but does not count from 0.
	countedName     = regexp.MustCompile(`^(data_|part[._]?)?\d+(_\d+)*\.`)
	countedFromZero = regexp.MustCompile(`^(data_|part[._]?)?0+(_0+)*\.`)
	digits          = regexp.MustCompile(`\d+`)
)

func (e entry) isPartition() bool { return e.isFolder && strings.Index(e.name, "=") > 0 }

// isMarker reports whether an entry is one of a writer's own, such as _SUCCESS.
func (e entry) isMarker() bool { return strings.HasPrefix(e.name, "_") && !e.isPartition() }

// partsAmong splits off the files that are named as the parts of one table.
// So are fewestAlike files or more whose names differ only in their digits, if no other data is beside them.
func partsAmong(entries []entry, fewestAlike int) (parts, rest []entry) {
	isCandidate := func(e entry) bool { return !e.isFolder && !e.isMarker() && !strings.HasSuffix(e.name, ".crc") }
	shapes := map[string]bool{}
	data, counted := 0, false
	for _, e := range entries {
		if isCandidate(e) && e.format != unknown {
			data++
			shapes[digits.ReplaceAllString(e.name, "0")] = true
			counted = counted || countedFromZero.MatchString(e.name)
		}
	}
	for _, e := range entries {
		named := partName.MatchString(e.name) || counted && countedName.MatchString(e.name)
		alike := data >= fewestAlike && len(shapes) == 1 && e.format != unknown
		if isCandidate(e) && (named || alike) {
			parts = append(parts, e)
		} else {
			rest = append(rest, e)
		}
	}
	return parts, rest
}
