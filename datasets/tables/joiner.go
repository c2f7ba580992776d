package tables

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/option"
)

// joiner reads parts one after another, as the rows of one source. Their lines are numbered through.
type joiner struct {
	*source
	Parts
	open func(Part) (*source, io.Closer, error)

	starts  []int // for each part so far, the number before its first line
	last    int   // the number of the last row
	headers []heading
}

// heading is the columns that a part names in its header.
type heading struct {
	part    string
	columns []int
}

func (j *joiner) all(visit func(grid.Row) error) error {
	j.names, j.rowNotes, j.starts, j.headers, j.last = nil, nil, nil, nil, 0
	for _, part := range j.Files {
		j.starts = append(j.starts, j.last)
		var stopped error // by visit, and so through no fault of this part
		err := j.read(part, func(row grid.Row) error {
			stopped = visit(row)
			return stopped
		})
		if err != nil && !errors.Is(err, errEmpty) { // Spark writes an empty part for a task with no rows
			return cmp.Or(stopped, fmt.Errorf("%s: %w", part.Name, err))
		}
	}
	const mostNotes = 20
	if extra := len(j.rowNotes) - mostNotes; extra > 1 {
		j.rowNotes = append(j.rowNotes[:mostNotes], fmt.Sprintf("There are %d more notes like these on later parts.", extra))
	}
	j.noteLacking()
	return nil
}

func (j *joiner) placeOf(number int) string {
	part := sort.SearchInts(j.starts, number) - 1
	unit := "line"
	if j.Files[part].Format == Excel {
		unit = "row"
	}
	return fmt.Sprintf("%s %d of %s", unit, number-j.starts[part], j.Files[part].Name)
}

func (j *joiner) read(part Part, visit func(grid.Row) error) error {
	src, opened, err := j.open(part)
	if opened != nil {
		defer opened.Close()
	}
	if err != nil {
		return err
	}
	if err := j.adoptConventions(src); err != nil {
		return err
	}
	at := &positions{table: j.source, taken: map[int]bool{}}
	if len(src.names) > 0 {
		if err := at.extend(src.names, 0, j.Keys); err != nil {
			return err
		}
		if err := j.checkHeading(heading{part.Name, at.ofCells}); err != nil {
			return err
		}
	}
	start := j.last
	var cells []grid.Cell
	err = src.rows(func(row grid.Row) error {
		if err := at.extend(src.names, len(row.Cells), j.Keys); err != nil {
			return err
		}
		cells = at.arrange(cells, row.Cells, part.Values)
		j.last = start + row.Number
		return visit(grid.Row{Number: j.last, Cells: cells})
	})
	for i, column := range at.ofKeys {
		if note := KeyInFilesNote(j.Keys[i]); at.taken[column] && !slices.Contains(j.rowNotes, note) {
			j.rowNotes = append(j.rowNotes, note)
		}
	}
	for _, note := range slices.Concat(src.notes, src.rowNotes) {
		j.rowNotes = append(j.rowNotes, part.Name+": "+note)
	}
	return err
}

// adoptConventions takes over what decides how values are read.
func (j *joiner) adoptConventions(src *source) error {
	j.textDates = j.textDates || src.textDates
	if src.separator == 0 {
		return nil
	}
	if j.separator != 0 && (j.separator == ';') != (src.separator == ';') {
		return errors.New("only some of the files have semicolons, so their decimal marks may differ too: save them alike")
	}
	j.separator = src.separator
	return nil
}

// checkHeading lets a part add columns to those of the first, or lack some. One that does both is likely another table.
func (j *joiner) checkHeading(h heading) error {
	j.headers = append(j.headers, h)
	first := j.headers[0]
	added := slices.IndexFunc(h.columns, func(column int) bool { return !slices.Contains(first.columns, column) })
	lost := slices.IndexFunc(first.columns, func(column int) bool { return !slices.Contains(h.columns, column) })
	if added < 0 || lost < 0 {
		return nil
	}
	return option.Errorf("it has the column %s but not %s, unlike %s: "+
		"load them one at a time, or pass %s if these are data",
		grid.Excerpt(j.names[h.columns[added]]), grid.Excerpt(j.names[first.columns[lost]]), first.part, option.Flag("no-header"))
}

func (j *joiner) noteLacking() {
	for column, name := range j.names {
		lacks := func(h heading) bool { return !slices.Contains(h.columns, column) }
		isKey := slices.ContainsFunc(j.Keys, func(key string) bool { return strings.EqualFold(key, name) })
		if i := slices.IndexFunc(j.headers, lacks); i >= 0 && name != "" && !isKey {
			note := fmt.Sprintf("%s: it is NULL in the parts that lack it, such as %s.", name, j.headers[i].part)
			j.rowNotes = append(j.rowNotes, note)
		}
	}
}
