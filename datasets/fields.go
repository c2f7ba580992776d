package datasets

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Role is what a field is to its question.
type Role string

// The roles.
const (
	Naming       Role = ""             // its id, words, tags, group and conversation
	Circumstance Role = "circumstance" // tells apart questions with the same words
	Truth        Role = "truth"        // says which answers are right
	Answer       Role = "answer"       // was recorded of an agent
)

// Field is a field of Question, and a column of a file of them.
type Field struct {
	Name string
	Role Role
	Type string // of the column, in SQL

	index int
}

// Fields are all of a question's, in a file's order.
var Fields = func() (all []Field) {
	types := map[string]string{"bool": "BOOLEAN", "*bool": "BOOLEAN", "int": "BIGINT"}
	for field := range reflect.TypeFor[Question]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		all = append(all, Field{name, Role(field.Tag.Get("role")), cmp.Or(types[field.Type.String()], "VARCHAR"), field.Index[0]})
	}
	return all
}()

// FieldsIn returns the fields that have one of some roles.
func FieldsIn(roles ...Role) []Field {
	return slices.DeleteFunc(slices.Clone(Fields), func(f Field) bool { return !slices.Contains(roles, f.Role) })
}

// FieldNamed returns the field with a name, which must be one's.
func FieldNamed(name string) Field {
	return Fields[slices.IndexFunc(Fields, func(f Field) bool { return f.Name == name })]
}

// Text returns the field of a question as a file has it.
func (f Field) Text(q *Question) string {
	switch value := reflect.ValueOf(q).Elem().Field(f.index); {
	case value.Kind() == reflect.String:
		return value.String()
	case value.IsZero() && value.Kind() != reflect.Bool:
		return ""
	case value.Type() == reflect.TypeFor[Texts]():
		return strings.Join(value.Interface().(Texts), ", ")
	case value.Type() == reflect.TypeFor[*bool]():
		return fmt.Sprint(value.Elem())
	default:
		return fmt.Sprint(value)
	}
}

// Differences returns those among some fields in which two questions differ.
func Differences(a, b Question, among []Field) (fields []Field) {
	for _, field := range among {
		if field.Text(&a) != field.Text(&b) {
			fields = append(fields, field)
		}
	}
	return fields
}

// With returns the question with some fields of another.
func (q Question) With(other Question, fields []Field) Question {
	to, from := reflect.ValueOf(&q).Elem(), reflect.ValueOf(&other).Elem()
	for _, field := range fields {
		to.Field(field.index).Set(from.Field(field.index))
	}
	return q
}
