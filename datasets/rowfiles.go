package datasets

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/assay-eval/assay/datasets/lists"
)

var errPathNotFollowed = errors.New("a result can name a file only on the command line: give its rows instead")

// results returns all that a question has, on both sides.
func (q *Question) results() (all []*Rows) {
	for i := range q.ExpectedResult {
		all = append(all, &q.ExpectedResult[i])
	}
	if q.ActualResult != nil {
		all = append(all, q.ActualResult)
	}
	return all
}

// Check reports rows that cannot be compared: they are no table, or still only the name of a file.
func (r Rows) Check() error {
	if r.path != "" {
		return errPathNotFollowed
	}
	return r.check()
}

// anchorPaths makes the paths in a file's results relative to that file.
func (f *questionFile) anchorPaths() error {
	for i := range f.questions {
		for _, rows := range f.questions[i].results() {
			switch {
			case rows.path == "":
			case !f.opts.FollowPaths:
				return fmt.Errorf("%s: %w", f.place(i), errPathNotFollowed)
			case !filepath.IsAbs(rows.path):
				rows.path = filepath.Join(filepath.Dir(f.path), rows.path)
			}
		}
	}
	return nil
}

// ReadResults reads the files that the benchmark's results name. Only Options.FollowPaths lets a benchmark have any.
func (b *Benchmark) ReadResults(read func(path string) (*Rows, error)) error {
	for i := range b.Questions {
		for _, rows := range b.Questions[i].results() {
			if rows.path == "" {
				continue
			}
			found, err := read(rows.path)
			if err == nil && rows.keep != nil {
				err = found.keepColumns(rows.keep)
			}
			if err != nil {
				return fmt.Errorf("question %s: %w", b.Questions[i].ID, err)
			}
			*rows = *found
		}
	}
	return nil
}

func (r *Rows) keepColumns(positions []int) error {
	for _, at := range positions {
		if at < 0 || at >= len(r.Columns) {
			return fmt.Errorf("%s has no column at position %d, counting from 0", r.File, at)
		}
	}
	r.Columns = picked(r.Columns, positions)
	for i, row := range r.Rows {
		r.Rows[i] = picked(row, positions)
	}
	return nil
}

func picked[T any](items []T, positions []int) []T {
	return lists.Map(positions, func(at int) T { return items[at] })
}
