package dialect

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/memo"
	"github.com/assay-eval/assay/engine/sqltree"
)

var inferredTypes = memo.Memo[string]{Size: 4096}

// inferType asks DuckDB for the type of n, with empty columns of the right types in place of
// its finished parts. The question is thus free of any table, and one answer serves many queries.
func (t *translator) inferType(n node) string {
	if typ := evidentType(n); typ != "" {
		return typ
	}
	probe, from, ok := detach(n)
	if !ok {
		return ""
	}
	key, _ := json.Marshal(probe) // a tree of maps, lists and strings always marshals
	typ, _ := inferredTypes.Get(string(key)+from, func() (string, error) { return t.describeProbe(probe, from) })
	return typ
}

func evidentType(n node) string {
	value := n.Literal()
	switch n.LiteralKind() {
	case sqltree.StringLiteral:
		return "VARCHAR"
	case sqltree.NullLiteral:
		return nullType
	case sqltree.BooleanLiteral:
		return "BOOLEAN"
	case sqltree.IntegerLiteral:
		if _, err := strconv.ParseInt(value, 10, 32); err == nil {
			return "INTEGER"
		} else if _, err := strconv.ParseInt(value, 10, 64); err == nil {
			return "BIGINT"
		}
	case sqltree.NumericLiteral:
		if strings.ContainsAny(value, "eE") {
			return "DOUBLE"
		}
	}
	if n.Op() == sqltree.Grouping {
		return "BIGINT"
	}
	isLike := n.FunctionName() == "~~" || n.FunctionName() == "~~*"
	if isLike || n.Compares() || n.TestsNull() || n.Is(sqltree.Conjunction) || n.Op() == sqltree.Not {
		return "BOOLEAN"
	}
	return ""
}

const nullType = `"NULL"`

// detach returns n with stand-ins for its finished parts, and the FROM clause that defines them.
func detach(n node) (probe node, from string, ok bool) {
	columns := []string{"0 AS p0"}
	ok = true
	probe = sqltree.Resolve(n, func(e *expr) node {
		// A function may need its constant to bind. An operator does not, and x + 1 can share an answer with x + 2.
		if e.closed && e.size <= smallSize && e.typ() != "" && (!n.IsOperator() || e.typ() == "VARCHAR") {
			return e.node
		}
		ok = ok && e.typ() != ""
		if e.typ() == nullType {
			return unknown().node
		}
		name := "p" + strconv.Itoa(len(columns))
		columns = append(columns, fmt.Sprintf("CAST(NULL AS %s) AS %s", e.typ(), name))
		return sqltree.Column(name).SetAlias(e.node.Alias())
	})
	for _, call := range probe.Find(node.IsDistinct) {
		call.SetDistinct(false) // which would want its sort key to be the very stand-in that is its argument
	}
	return probe, " FROM (SELECT " + strings.Join(columns, ", ") + ")", ok
}

// mostProbes bounds the time that one query can spend on calls to the host.
const mostProbes = 2000

func (t *translator) describeProbe(probe node, from string) (string, error) {
	t.probes++
	if t.probes > mostProbes {
		t.tooLarge()
		return "", errTooLarge
	}
	columns, err := t.describe(sqltree.Select(nil, probe), from)
	if err != nil {
		return "", err
	}
	return columns[0].Type, nil
}
