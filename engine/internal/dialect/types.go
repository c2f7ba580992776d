package dialect

import (
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
)

// sqlType is a type of the dialect.
type sqlType struct {
	name  string
	sizes []int // -1 for MAX
	duck  string
}

func (t *translator) readType(spelling string) (sqlType, bool) {
	if t.typeAffinity {
		spelling = affinity(spelling)
	}
	r := &typeReader{translator: t, words: typeWords(spelling)}
	typ := r.read()
	if typ.duck == "" || len(r.words) > 0 {
		t.wrong("%s has no type %s", t.title, spelling)
	}
	return typ, typ.duck != "" && !r.refused
}

func typeWords(spelling string) []string {
	for _, symbol := range []string{"<", ">", "(", ")", ",", ":"} {
		spelling = strings.ReplaceAll(spelling, symbol, " "+symbol+" ")
	}
	return strings.Fields(spelling)
}

// typeReader reads a type such as decimal(10, 2) or array<struct<a: int>>.
type typeReader struct {
	*translator
	words   []string
	refused bool
}

func (r *typeReader) next() string {
	if len(r.words) == 0 {
		return ""
	}
	word := r.words[0]
	r.words = r.words[1:]
	return word
}

func (r *typeReader) skip(word string) bool {
	found := len(r.words) > 0 && strings.EqualFold(r.words[0], word)
	if found {
		r.next()
	}
	return found
}

func (r *typeReader) read() sqlType {
	typ := sqlType{name: strings.ToLower(r.next())}
	if r.skip("<") {
		typ.duck = r.nested(typ.name)
		return typ
	}
	r.skip("precision")
	for more := r.skip("("); more; more = r.next() == "," {
		size, err := strconv.Atoi(r.next())
		if err != nil {
			size = -1
		}
		typ.sizes = append(typ.sizes, size)
	}
	typ.duck = r.table.entries["types"][typ.name]
	if kindOf(typ.duck) == "decimal" && len(typ.sizes) > 0 {
		typ.duck = decimal{typ.sizes[0], append(typ.sizes, 0)[1]}.String()
	}
	if typ.duck == "unsupported" {
		r.unsupported("the type %s", typ.name)
		r.refused = true
		r.words = nil
	}
	return typ
}

func (r *typeReader) nested(name string) string {
	var parts []string
	for more := true; more; more = r.next() == "," {
		field := ""
		if name == "struct" {
			field = sqltext.QuoteName(strings.Trim(r.next(), "`")) + " "
			r.skip(":")
		}
		typ := r.read()
		if typ.duck == "" {
			return ""
		}
		parts = append(parts, field+typ.duck)
	}
	switch name {
	case "array":
		return parts[0] + "[]"
	case "map", "struct":
		return strings.ToUpper(name) + "(" + strings.Join(parts, ", ") + ")"
	}
	return ""
}
