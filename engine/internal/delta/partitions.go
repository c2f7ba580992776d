package delta

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/internal/parquet"
	"github.com/assay-eval/assay/engine/sqltext"
)

var endsInZone = regexp.MustCompile(`(Z|[+-]\d\d:\d\d)$`)

// partitionValue returns SQL for a column whose value the log gives for each file. The names of folders play no part.
func (r *reader) partitionValue(c column, group *parquet.Group) (string, error) {
	if len(c.Fields) > 0 {
		return "", fmt.Errorf("column %s is nested, and cannot be a partition", c.Name)
	}
	return group.ByFile(func(file parquet.File) string {
		text := r.files[r.names[file.Number]].partition(cmp.Or(c.StoredName, c.Name))
		switch {
		case text == "":
			return "NULL::" + c.Type
		case c.Type == "BLOB":
			return "encode(" + quote(text) + ")"
		case c.Type == parquet.Instant && !endsInZone.MatchString(text):
			r.note(c.Name + ": the log gives these times no zone, so they are read in --time-zone, which should be the writer's.")
		}
		return quote(text) + "::" + c.Type
	}), nil
}

func (f *fileAction) partition(column string) string {
	for name, value := range f.PartitionValues {
		if strings.EqualFold(name, column) {
			return value
		}
	}
	return ""
}

// quote also takes a zero byte, which would end the SQL.
func quote(text string) string {
	return "(" + strings.ReplaceAll(sqltext.QuoteValue(text), "\x00", "' || chr(0) || '") + ")"
}

func (r *reader) note(text string) {
	if !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}
