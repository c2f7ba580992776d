package dialect

import (
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// primitives are set in init because they call back into the templates that name them.
var primitives map[string]primitive

func init() {
	primitives = map[string]primitive{
		"_tag": tag, "_cast_like": castLike, "_comparable": comparableTo,
		"_decimal_add": decimalSum("+"), "_decimal_subtract": decimalSum("-"), "_decimal_multiply": decimalProduct,
		"_decimal_divide": decimalQuotient, "_decimal_like": decimalLike, "_rounded_like": roundedLike,
		"_format_time": formatTime, "_parse_time": parseTime, "_format_number": formatNumber, "_printf": printf,
		"_standard_pattern": standardPattern, "_case_counts": caseCounts, "_case_flag": caseFlag,
		"_decimal_compared": decimalCompared, "_decimal_unified": decimalUnified,
		"_regex": checkRegex, "_group": checkGroup, "_replacement": replacement,
		"_modified_by_constant": modifyTime, "_whole_if": wholeIf, "_stored_number": storedNumber, "_is_whole": isWhole,
		"_aliased_struct": aliasedStruct, "_paired_struct": pairedStruct, "_alternate": alternate,
		"_sort_key": structSortKey, "_stacked": stacked, "_unnested": unnested,
		"_json_columns": jsonColumns, "_json_model": jsonModel, "_json_fields": jsonFields,

		"_numeric_add": numericSum("+"), "_numeric_subtract": numericSum("-"), "_numeric_multiply": numericProduct,
		"_numeric_shared": numericShared, "_numeric_scaled": numericScaled, "_numeric_constant": numericConstant,
		"_date_as_text": dateAsText, "_text_as_date": textAsDate, "_number_as_text": numberAsText, "_unit": timeUnit,
		"_postgres_regex": postgresRegex, "_longest_match": longestMatch, "_similar_regex": similarRegex,
		"_regex_groups": regexGroups, "_postgres_replacement": postgresReplacement, "_json_contains": jsonContains,
	}
}

// tag is _tag(value, 'tag').
func tag(_ *translator, args []*expr) *expr {
	return args[0].tagged(args[1].node.Literal())
}

// castLike is _cast_like(value, model), which casts value to the type of model.
func castLike(t *translator, args []*expr) *expr {
	if t.kind(args[1]) == "null" || t.kind(args[1]) == "" {
		return args[0]
	}
	return t.cast(args[0], args[1].typ()).tagged(args[1].tag)
}

// comparableTo is _comparable(a, b): a as it is compared with b.
func comparableTo(t *translator, args []*expr) *expr { return t.applyIfAny("_compared", args...) }

func (t *translator) structOf(names []string, values []*expr) *expr {
	fields := lists.Times(len(names), func(i int) any { return values[i].named(names[i]) })
	return t.finish(sqltree.Call("struct_pack").SetArguments(fields, names...))
}

// aliasedStruct is _aliased_struct(values...), whose fields have the values' aliases.
func aliasedStruct(t *translator, args []*expr) *expr {
	return t.structOf(lists.Map(args, func(e *expr) string { return e.node.Alias() }), args)
}

// pairedStruct is _paired_struct(name, value, ...).
func pairedStruct(t *translator, args []*expr) *expr {
	if len(args)%2 != 0 {
		return t.wrong("named_struct takes pairs of a name and a value")
	}
	names := lists.Map(every(args, 0, 2), func(e *expr) string { return e.node.Literal() })
	return t.structOf(names, every(args, 1, 2))
}

func every(args []*expr, first, step int) []*expr {
	var picked []*expr
	for i := first; i < len(args); i += step {
		picked = append(picked, args[i])
	}
	return picked
}

// alternate is _alternate(first, values...): an array of every second value.
func alternate(t *translator, args []*expr) *expr {
	first, _ := args[0].integer()
	return t.apply("array", every(args[1:], first, 2)...)
}

func numbered(prefix string, count int) []string {
	return lists.Times(count, func(i int) string { return prefix + strconv.Itoa(i) })
}

// stacked is _stacked(rows, values...), the columns of Spark's stack.
func stacked(t *translator, args []*expr) *expr {
	rows, _ := args[0].integer()
	if rows < 1 || (len(args)-1)%rows != 0 {
		return t.unsupported("stack with rows of unequal length")
	}
	width := (len(args) - 1) / rows
	column := func(i int) *expr { return t.fill("unnest(a)", t.apply("array", every(args[1:], i, width)...)) }
	return t.structOf(numbered("col", width), lists.Times(width, column))
}

// fieldNames returns those of a STRUCT type, or of an array of them.
func fieldNames(typ string) []string {
	return lists.Map(sqltext.Fields(typ), func(field *sqltext.Reader) string { return field.Rest[0].Name() })
}

// structSortKey is _sort_key(x). Within a struct, Spark sorts NULL first and DuckDB last.
func structSortKey(t *translator, args []*expr) *expr {
	if t.kind(args[0]) != "struct" {
		return args[0]
	}
	var parts []string
	for i := range fieldNames(args[0].typ()) {
		field := "struct_extract_at(a, " + strconv.Itoa(i+1) + ")"
		parts = append(parts, field+" IS NOT NULL", field)
	}
	return t.fill("CASE WHEN a IS NOT NULL THEN ("+strings.Join(parts, ", ")+") END", args[0])
}

// unnested is _unnested(array of structs), a column for each field.
func unnested(t *translator, args []*expr) *expr {
	if !t.is(args[0], "structs") {
		return t.untranslatable("inline takes an array of structs")
	}
	names := fieldNames(args[0].typ())
	return t.structOf(names, lists.Map(names, func(name string) *expr {
		return t.fill("unnest(list_transform(a, lambda x: struct_extract(x, b)))", args[0], t.string(name))
	}))
}

// jsonColumns is _json_columns(json, keys...), the columns of json_tuple.
func jsonColumns(t *translator, args []*expr) *expr {
	return t.structOf(numbered("c", len(args)-1), lists.Map(args[1:], func(key *expr) *expr {
		return t.apply("_json_text", t.apply("_json_at", args[0], key))
	}))
}

// jsonFields is _json_fields(json, model), a struct like the model.
func jsonFields(t *translator, args []*expr) *expr {
	names := fieldNames(args[1].typ())
	return t.structOf(names, lists.Map(names, func(name string) *expr {
		return t.apply("_read_json", t.apply("_json_at", args[0], t.string(name)), t.apply("_field", args[1], t.string(name)))
	}))
}

// jsonModel is _json_model(schema), a stand-in with the type or list of fields that the schema spells.
func jsonModel(t *translator, args []*expr) *expr {
	schema, constant := args[0].literal()
	if !constant {
		return t.unsupported("from_json with a computed schema")
	}
	if words := typeWords(schema); len(words) > 1 && words[1] != "<" {
		schema = "struct<" + schema + ">"
	}
	typ, ok := t.readType(schema)
	if !ok {
		return unknown()
	}
	return unknown().typed(typ.duck)
}
