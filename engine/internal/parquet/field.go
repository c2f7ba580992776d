package parquet

import (
	"cmp"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
)

// The types of fields that hold others.
const (
	Struct = "STRUCT"
	List   = "LIST" // has one field, for its elements
	Map    = "MAP"  // has two fields, for its keys and its values
)

// Instant is DuckDB's name for a moment that is the same everywhere.
const Instant = "TIMESTAMP WITH TIME ZONE"

// Field is a column or a part of one: as a file has it, or as a table wants it.
type Field struct {
	Name   string
	Type   string // Struct, List, Map or a plain DuckDB type
	Fields []Field

	// A field is found in a file by its ID or else its StoredName, if it has either, and otherwise by its Name.
	ID, StoredName string

	Int96  bool // stored in the old form of an instant, which DuckDB takes for a time with no zone
	Julian bool // days before October 1582 are counted in the Julian calendar
}

// SQL returns the DuckDB type of the field.
func (f Field) SQL() string {
	switch f.Type {
	case List:
		return f.Fields[0].SQL() + "[]"
	case Map:
		return "MAP(" + f.Fields[0].SQL() + ", " + f.Fields[1].SQL() + ")"
	case Struct:
		fields := lists.Map(f.Fields, func(field Field) string { return sqltext.QuoteName(field.Name) + " " + field.SQL() })
		return "STRUCT(" + strings.Join(fields, ", ") + ")"
	}
	return f.Type
}

// Meant returns a file's field as its writer meant it, for when no table says what it wants.
func (f Field) Meant() Field {
	meant := Field{Name: f.Name, Type: f.Type}
	if f.Int96 {
		meant.Type = Instant
	}
	for _, field := range f.Fields {
		meant.Fields = append(meant.Fields, field.Meant())
	}
	return meant
}

// Position returns where the wanted field is among those of f, or -1.
func (f Field) Position(wanted Field) int {
	name := cmp.Or(wanted.StoredName, wanted.Name)
	found := -1
	for i, field := range f.Fields {
		switch {
		case wanted.ID != "":
			if field.ID == wanted.ID {
				return i
			}
		case field.Name == name:
			return i
		case strings.EqualFold(field.Name, name):
			found = i
		}
	}
	return found
}
