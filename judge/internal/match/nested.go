package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/engine/sqltext"
)

// nestedForm compares lists, structs and maps part by part, each part as a column would be.
// Only the outermost value becomes text, because JSON inside JSON doubles its escapes at each level.
func (p Policy) nestedForm(own, other operand, x string, depth int) Form {
	var form Form
	ownFields, _ := matchedFields(own.Column, other.Column)
	switch {
	case isMap(own.Column) && isMap(other.Column):
		form = p.nestedForm(own.entries(), other.entries(), "list_sort(map_entries("+x+"))", depth+1)
	case isList(own.Column) && isList(other.Column):
		form = p.listForm(own.element(), other.element(), x, depth+1)
	case ownFields != nil:
		form = p.structForm(own, other, x, depth+1)
	default:
		return textForm(own.TextOf(x))
	}
	if depth == 0 {
		form.Value = "to_json(" + form.Value + ")::VARCHAR"
		form.IsText = true
		form.label = "to_json(" + form.label + ")::VARCHAR"
	}
	return form
}

func (p Policy) listForm(own, other operand, x string, depth int) Form {
	item := fmt.Sprint("item", depth)
	each := func(body string) string { return fmt.Sprintf("list_transform(%s, lambda %s: %s)", x, item, body) }
	inner := p.form(own, other, item, depth)
	form := Form{Value: each(inner.Value), label: each(inner.partLabel()), tolerance: inner.tolerance}
	if inner.Number != "" {
		form.Number = "coalesce(flatten(" + each(inner.numberList()) + "), [])"
	}
	return form
}

func (p Policy) structForm(own, other operand, x string, depth int) Form {
	var values, labels, numbers []string
	var shared tolerance
	ownFields, otherFields := matchedFields(own.Column, other.Column)
	for i, a := range ownFields {
		b := otherFields[i]
		inner := p.form(own.part(a.Column, a.position), other.part(b.Column, b.position), a.of(x), depth)
		values = append(values, inner.Value)
		labels = append(labels, inner.partLabel())
		if inner.Number != "" {
			numbers = append(numbers, inner.numberList())
			shared = shared.and(inner.tolerance)
		}
	}
	pack := func(parts []string) string {
		return fmt.Sprintf("if(%s IS NULL, NULL, row(%s))", x, strings.Join(parts, ", "))
	}
	form := Form{Value: pack(values), label: pack(labels), tolerance: shared}
	if numbers != nil {
		form.Number = "flatten([" + strings.Join(numbers, ", ") + "])"
	}
	return form
}

// isPlainNumber reports whether the whole value is one number with a tolerance.
func (f Form) isPlainNumber() bool { return f.Number != "" && f.label == "" }

func (f Form) partLabel() string {
	if f.isPlainNumber() {
		return "0"
	}
	return cmp.Or(f.label, f.Value)
}

func (f Form) numberList() string {
	if f.isPlainNumber() {
		return "[" + f.Number + "]"
	}
	return f.Number
}

func isList(c result.Column) bool { return strings.HasSuffix(c.Type, "]") }

func isMap(c result.Column) bool { return !isList(c) && strings.HasPrefix(c.Type, "MAP(") }

// element is for a list.
func (o operand) element() operand {
	return o.part(result.Column{Type: o.Type[:strings.LastIndex(o.Type, "[")]}, 1)
}

// entries is a map as a list.
func (o operand) entries() operand {
	return o.part(result.Column{Type: "TUPLE" + strings.TrimPrefix(o.Type, "MAP") + "[]"}, 1)
}

type field struct {
	result.Column
	position int
}

func (f field) of(x string) string { return fmt.Sprintf("struct_extract_at(%s, %d)", x, f.position) }

// matchedFields lines up two structs' fields by name, or by position if either has no names.
func matchedFields(own, other result.Column) (ownFields, otherFields []field) {
	a, b := fieldsOf(own), fieldsOf(other)
	if len(a) == 0 || len(a) != len(b) {
		return nil, nil
	}
	if a[0].Name == "" || b[0].Name == "" {
		return a, b
	}
	byName := func(x, y field) int { return strings.Compare(strings.ToLower(x.Name), strings.ToLower(y.Name)) }
	slices.SortFunc(a, byName)
	slices.SortFunc(b, byName)
	if slices.CompareFunc(a, b, byName) != 0 {
		return nil, nil
	}
	return a, b
}

func fieldsOf(c result.Column) (fields []field) {
	if isList(c) {
		return nil
	}
	for i, written := range sqltext.Fields(c.Type) {
		f := field{position: i + 1}
		if strings.HasPrefix(c.Type, "STRUCT") {
			f.Name = written.Rest[0].Text
			written.Rest = written.Rest[1:]
		}
		f.Type = written.Text()
		fields = append(fields, f)
	}
	return fields
}
