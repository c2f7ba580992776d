package sqltree

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
)

// ErrNotQuery means that the SQL holds a statement other than a SELECT.
var ErrNotQuery = fault.Refuse("only a query can run here, not a statement that changes data or settings")

// Decode reads what json_serialize_sql made of sql, and returns the root node of its one query.
func Decode(serialized, sql string) (Node, error) {
	decoder := json.NewDecoder(strings.NewReader(serialized))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, fault.Refuse("the query is nested too deeply to check: %w", err)
	}
	reply, _ := adopt(value).(Node)
	statements := reply.Nodes("statements")
	switch {
	case reply.Text("error_type") == "not implemented":
		return nil, ErrNotQuery
	case reply["error"] == true:
		return nil, parserError(reply, sql)
	case len(statements) != 1:
		return nil, fault.Refuse("this is %d statements, and only one query can run at a time", len(statements))
	default:
		return statements[0].Node("node"), nil
	}
}

func parserError(reply Node, sql string) error {
	err := fault.Errorf(fault.Query, "Parser Error: %s", reply.Text("error_message"))
	offset, unplaced := strconv.Atoi(reply.Text("position"))
	if unplaced != nil {
		return err
	}
	return sqltext.ErrorAt(err, sql, offset)
}

// adopt turns decoded maps into Nodes.
func adopt(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for key, child := range v {
			v[key] = adopt(child)
		}
		return Node(v)
	case []any:
		for i, child := range v {
			v[i] = adopt(child)
		}
	}
	return value
}

// Encode writes a query's root node as json_deserialize_sql reads it.
func Encode(query Node) (string, error) {
	text, err := json.Marshal(Node{"error": false, "statements": []any{Node{"node": query}}})
	return string(text), err
}
