package delta

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/internal/parquet"
)

// dataType is a type in a table's schema.
type dataType struct {
	Type                            string
	Fields                          []structField
	ElementType, KeyType, ValueType *dataType
}

type structField struct {
	Name     string
	Type     *dataType
	Metadata struct {
		Comment      string
		ID           json.Number     `json:"delta.columnMapping.id"`
		PhysicalName string          `json:"delta.columnMapping.physicalName"`
		Collations   json.RawMessage `json:"__COLLATIONS"`
	}
}

// UnmarshalJSON also takes a plain type, which is written as its name alone.
func (t *dataType) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		return json.Unmarshal(text, &t.Type)
	}
	type fields dataType // without this method
	return json.Unmarshal(text, (*fields)(t))
}

var plainTypes = map[string]string{
	"boolean": "BOOLEAN", "string": "VARCHAR", "binary": "BLOB",
	"byte": "TINYINT", "short": "SMALLINT", "integer": "INTEGER", "long": "BIGINT", "float": "FLOAT", "double": "DOUBLE",
	"date": "DATE", "timestamp": parquet.Instant, "timestamp_ntz": "TIMESTAMP",
	"variant": "JSON",
	"void":    "VARCHAR", // always NULL
}

var (
	decimalType = regexp.MustCompile(`^decimal\((\d+), *(\d+)\)$`)
	textType    = regexp.MustCompile(`^(var)?char\(\d+\)$`)
)

// mapping is how a field is found in the data files: by its name, or by a physical name or an id that outlasts a renaming.
type mapping string

const (
	unmapped mapping = "none"
	byName   mapping = "name"
	byID     mapping = "id"
)

// column is a column of the table.
type column struct {
	parquet.Field
	comment     string
	isPartition bool
	isCollated  bool
}

func (s *snapshot) columns() ([]column, error) {
	mode := mapping(strings.ToLower(s.metadata.Configuration["delta.columnMapping.mode"]))
	if mode == "" || !s.protocol.mapsColumns() {
		mode = unmapped
	}
	if !slices.Contains([]mapping{unmapped, byName, byID}, mode) {
		return nil, fmt.Errorf("assay lacks the column mapping mode %s: %s", mode, exportInstead)
	}
	var schema dataType
	if err := json.Unmarshal([]byte(s.metadata.SchemaString), &schema); err != nil {
		return nil, fmt.Errorf("the table's schema cannot be read: %w", err)
	}
	var columns []column
	for _, f := range schema.Fields {
		field, err := mode.field(f)
		if err != nil {
			return nil, fmt.Errorf("column %w", err)
		}
		isNamed := func(name string) bool { return strings.EqualFold(name, f.Name) }
		columns = append(columns, column{
			Field: field, comment: f.Metadata.Comment, isCollated: f.Metadata.Collations != nil,
			isPartition: slices.ContainsFunc(s.metadata.PartitionColumns, isNamed),
		})
	}
	if len(columns) == 0 {
		return nil, errors.New("the table has no columns")
	}
	return columns, nil
}

func (m mapping) field(f structField) (parquet.Field, error) {
	field, err := m.typed(f.Type)
	if err != nil {
		return field, fmt.Errorf("%s: %w", f.Name, err)
	}
	field.Name = f.Name
	if m != unmapped {
		field.StoredName = f.Metadata.PhysicalName
	}
	if m == byID {
		field.ID = f.Metadata.ID.String()
	}
	if m != unmapped && field.StoredName == "" || m == byID && field.ID == "" {
		return field, fmt.Errorf("%s: it lacks the physical name or the id that column mapping needs", f.Name)
	}
	return field, nil
}

func (m mapping) typed(t *dataType) (parquet.Field, error) {
	switch {
	case t == nil:
		return parquet.Field{}, errors.New("it has no type")
	case plainTypes[t.Type] != "":
		return parquet.Field{Type: plainTypes[t.Type]}, nil
	case decimalType.MatchString(t.Type):
		return parquet.Field{Type: decimalType.ReplaceAllString(t.Type, "DECIMAL($1,$2)")}, nil
	case textType.MatchString(t.Type):
		return parquet.Field{Type: "VARCHAR"}, nil
	case t.Type == "array":
		element, err := m.typed(t.ElementType)
		return parquet.Field{Type: parquet.List, Fields: []parquet.Field{element}}, err
	case t.Type == "map":
		key, keyErr := m.typed(t.KeyType)
		value, err := m.typed(t.ValueType)
		return parquet.Field{Type: parquet.Map, Fields: []parquet.Field{key, value}}, cmp.Or(keyErr, err)
	case t.Type == "struct" && len(t.Fields) > 0:
		whole := parquet.Field{Type: parquet.Struct}
		for _, f := range t.Fields {
			field, err := m.field(f)
			if err != nil {
				return whole, err
			}
			whole.Fields = append(whole.Fields, field)
		}
		return whole, nil
	}
	return parquet.Field{}, fmt.Errorf("assay lacks the Delta type %s: %s", t.Type, exportInstead)
}
