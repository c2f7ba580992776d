// Package edit describes a fix: the few changes after which a bad answer is good.
package edit

// Fix is an answer's query with edits. It was run, and is good.
type Fix struct {
	Summary string `json:"summary" doc:"The edits, in one sentence"`
	SQL     string `json:"sql" doc:"The answer's own text, with the edits made"`
	Edits   []Edit `json:"edits" doc:"One to three"`
}

// Edit is one change of a query.
type Edit struct {
	Kind    Kind    `json:"kind"`
	Before  string  `json:"before" doc:"The part as the answer has it; empty if it is added"`
	After   string  `json:"after" doc:"The part as the fix has it; empty if it is removed"`
	Marks   []Mark  `json:"marks" doc:"Where the fix's SQL has changed"`
	General General `json:"general" doc:"The same edit in no answer's aliases or layout"`
	Serves  bool    `json:"serves,omitempty" doc:"It is a join that only brings another edit its columns"`
}

// General is an edit with each column after its table's name, and in one spelling.
type General struct {
	Before string   `json:"before"`
	After  string   `json:"after"`
	Tables []string `json:"tables" doc:"Those that it is about; for a join, the joined one first"`
}

// Mark is a stretch of a fix's SQL. It is empty where something was removed.
type Mark struct {
	Start int `json:"start" doc:"In characters from 0"`
	End   int `json:"end"`
}

// Kind is what an edit changes. The judge's manual has an example of each.
type Kind string

// The kinds, with what Before and After hold.
const (
	ConditionAdded   Kind = "condition_added"   // one condition, or all those on one column
	ConditionRemoved Kind = "condition_removed" // likewise
	ConditionChanged Kind = "condition_changed" // likewise
	ConditionMoved   Kind = "condition_moved"   // the condition after ON or WHERE

	JoinAdded       Kind = "join_added"        // JOIN orders ON …
	JoinRemoved     Kind = "join_removed"      // likewise
	JoinKind        Kind = "join_kind"         // LEFT JOIN orders
	JoinKey         Kind = "join_key"          // the condition
	JoinToCondition Kind = "join_to_condition" // a join, and the IN or EXISTS that repeats no rows
	Table           Kind = "table"             // the table's name

	Aggregate       Kind = "aggregate"  // the whole call
	Column          Kind = "column"     // one column for another
	Expression      Kind = "expression" // any other value
	ColumnAdded     Kind = "column_added"
	ColumnRemoved   Kind = "column_removed"   // one column of the result, or several
	IntegerDivision Kind = "integer_division" // the division
	Name            Kind = "name"             // a column or table that does not exist, and the right one

	DistinctAdded   Kind = "distinct_added"   // DISTINCT, or the aggregate that has it
	DistinctRemoved Kind = "distinct_removed" // likewise
	SetOperation    Kind = "set_operation"    // UNION ALL and its kin, with their query if that is removed

	GroupingAdded   Kind = "grouping_added" // the key
	GroupingRemoved Kind = "grouping_removed"
	GroupingChanged Kind = "grouping_changed"

	Sort  Kind = "sort"  // ORDER BY …, with its LIMIT if both are added; either side may be empty
	Limit Kind = "limit" // LIMIT 3 or TOP 3, likewise
)
