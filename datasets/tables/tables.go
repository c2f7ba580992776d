// Package tables turns data files, as people save them, into clean CSV with a
// DuckDB type for each column, chosen from all of its values.
package tables

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/option"
)

// Options settle what a file leaves open. The zero value works it out, or stops if it cannot.
type Options struct {
	Encoding   string   // of text with no byte order mark; UTF-8 if empty
	Separator  string   `query:"separator" doc:"One character, or tab"`
	Decimal    string   `query:"decimal" enum:"point,comma"`
	DateOrder  string   `query:"date_order" enum:"dmy,mdy,ymd"`
	HeaderRow  int      `query:"header_row" minimum:"0" doc:"The line or sheet row of the column names, from 1"`
	NoHeader   bool     `query:"no_header" doc:"The first row is data"`
	SkipRows   []int    `query:"skip_rows" doc:"Lines or sheet rows to leave out"`
	KeepFooter bool     `query:"keep_footer" doc:"Last rows that look like totals or remarks are data"`
	DropFooter bool     `query:"drop_footer" doc:"Leave such rows out, even if they may be data"`
	Text       []string `query:"text" doc:"Columns to keep as text"`

	AcceptParts bool `query:"accept_parts" doc:"Load parts that seem to be from two exports, repeated or incomplete"`
	AllowEmpty  bool `query:"allow_empty" doc:"Let a file with no rows replace a table that has some"`
}

// Check reports an option that has no meaning.
func (o Options) Check() error {
	switch {
	case o.Separator != "tab" && o.Separator != `\t` && len(o.Separator) > 1, strings.ContainsAny(o.Separator, "\"\r\n"):
		return option.Errorf("%s is one ASCII character or tab, not %q", option.Flag("separator"), o.Separator)
	case !slices.Contains([]string{"", "point", "comma"}, o.Decimal):
		return option.Errorf("%s is point or comma, not %q", option.Flag("decimal"), o.Decimal)
	case o.DateOrder != "" && !slices.Contains(dateOrders[:], o.DateOrder):
		return option.Errorf("%s is dmy, mdy or ymd, not %q", option.Flag("date-order"), o.DateOrder)
	case o.HeaderRow < 0 || o.HeaderRow > 0 && o.NoHeader:
		return option.Errorf("%s counts from 1, and does not go with %s", option.Flag("header-row"), option.Flag("no-header"))
	case o.KeepFooter && o.DropFooter:
		return option.Errorf("%s does not go with %s", option.Flag("keep-footer"), option.Flag("drop-footer"))
	}
	return nil
}

// Column is a column of a staged table.
type Column struct {
	Name string
	Type string // a DuckDB type that holds every value exactly
	// NumericAffinity is for a column in which SQLite stores numbers as numbers, and whole ones
	// as integers, where Type does not show that: text declared as DATE, or fractions as DECIMAL.
	NumericAffinity bool
}

// Table is a table whose rows are in the stager's file.
type Table struct {
	Name       string // of the sheet or SQLite table; empty if the file holds just this one
	Columns    []Column
	Rows       int64
	LongestRow int      // in bytes
	Notes      []string // every change made to a value, and every row left out
}

// Stager writes the tables of a file to File, one at a time, and calls Staged after each.
//
// File is UTF-8 with commas, LF line ends, double quotes and no header.
// NULL is an empty cell and the empty string is "".
type Stager struct {
	Options
	File     string
	Staged   func(Table) error
	Skipped  func(name, reason string) // a sheet or view that gives no table
	Progress func(rows int64)          // rows read of the current table

	// RunView reads a view of a database, and may limit its time.
	RunView func(ctx context.Context, read func(context.Context) error) error

	MaxMemory int64 // of the whole load
	MaxBytes  int64 // of File, if it is set
}

// JSON stages a file of JSON lines, a list of objects, or an object around one such list.
func (s Stager) JSON(ctx context.Context, path string) error {
	return s.stage(ctx, "", newRecordSource(grid.TextFile{Path: path, Encoding: s.Encoding}, false))
}

var errEmpty = errors.New("it is empty: there are no column names and no rows")
