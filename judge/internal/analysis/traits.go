package analysis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltext"
	"github.com/assay-eval/assay/engine/sqltree"
)

// Traits are what a query's text says about its rows.
type Traits struct {
	Sorted        bool   // it has a top-level ORDER BY
	MentionsOrder bool   // it has an ORDER BY anywhere
	Unsorted      bool   // it has none, and groups or joins, so that its rows may come in another order each time
	Ranks         bool   // it keeps its best rows, and has no LIMIT that picks at will
	BreaksTies    bool   // it sorts by several keys somewhere
	Limited       bool   // it has a top-level LIMIT or OFFSET
	Joins         bool   // it has a join anywhere
	Unstable      string // why the same data can give other rows, as in "it uses random()"
	Random        bool   // each run of it can give other rows, even within a session
	PlainScan     bool   // it only filters and maps one table, so running it again is as cheap as reading a copy
}

// Words of any dialect for a value that changes with each call, and for one that changes with the clock.
var (
	randomFunctions = strings.Fields(`random rand randn uuid uuidv4 uuidv7 gen_random_uuid newid
		current_connection_id current_query_id current_transaction_id txid_current vector_type`)
	clockFunctions = strings.Fields(`now today curdate getdate getutcdate sysdatetime sysutcdatetime get_current_time
		get_current_timestamp transaction_timestamp current_localtimestamp current_localtime ago`)
)

var pickingFunctions = strings.Fields("max_by min_by row_number first_value last_value")

// Traits reads a statement's traits.
func (a Analyzer) Traits(statement *engine.Statement) Traits {
	tree := statement.Tree
	tokens := statement.AllTokens()
	traits := Traits{Sorted: tree.IsSorted(), Limited: tree.IsLimited(), PlainScan: true}
	for i, token := range tokens[1:] {
		traits.MentionsOrder = traits.MentionsOrder || token.Is("BY") && tokens[i].Is("ORDER")
	}
	// Each of these is a reason why the rows can change, or "".
	random := callOf(randomFunctions, tokens)
	clock := clockUse(tokens)
	limit := ""
	picksBest, mixes := false, false
	for node := range tree.All() {
		name := node.FunctionName()
		picksBest = picksBest || strings.HasPrefix(name, "arg_") || slices.Contains(pickingFunctions, name) ||
			node.IsSorted() && node.IsLimited() || len(node.DistinctOn()) > 0
		traits.BreaksTies = traits.BreaksTies || len(node.SortKeys()) > 1
		mixes = mixes || node.Is(sqltree.Join, sqltree.DistinctClause) || node.HasGroupKeys() || node.GroupsByAll()
		if node.IsSampled() {
			random = "it takes a sample"
		}
		if node.FunctionName() == "age" && len(node.Arguments()) == 1 {
			clock = "it uses age(), which counts from today"
		}
		// A translation can add a LIMIT that the author did not write.
		if node.IsLimited() && !node.IsSorted() && slices.ContainsFunc(tokens, isLimit) {
			limit = "it has a LIMIT with no ORDER BY"
		}
		traits.Joins = traits.Joins || node.Is(sqltree.Join)
		traits.PlainScan = traits.PlainScan && !holdsRows(node) && !a.session.Scope().Macros[node.FunctionName()]
	}
	// The clock stands still within a session, and from one to the next if the instant is given.
	if a.session.Settings().AsOf != "" {
		clock = ""
	}
	traits.Unsorted = mixes && !traits.MentionsOrder
	traits.Ranks = picksBest && limit == ""
	traits.Unstable = cmp.Or(random, limit, clock)
	traits.Random = random != ""
	traits.PlainScan = traits.PlainScan && !traits.Random
	return traits
}

func isLimit(token sqltext.Token) bool { return token.Is("LIMIT", "TOP", "FETCH", "OFFSET") }

// holdsRows reports whether a node sorts, groups or joins.
func holdsRows(node sqltree.Node) bool {
	return node.Is(sqltree.Join, sqltree.Pivot, sqltree.SetOperation, sqltree.RecursiveQuery, sqltree.Window, sqltree.Subquery) ||
		len(node.Modifiers()) > 0 || node.HasGroupKeys() || node.GroupsByAll()
}

func clockUse(tokens []sqltext.Token) string {
	for _, token := range tokens {
		if token.Is(sqltext.ClockKeywords...) || strings.EqualFold(token.Text, "'now'") {
			return "it uses " + token.Text
		}
	}
	return callOf(clockFunctions, tokens)
}

func callOf(functions []string, tokens []sqltext.Token) string {
	for i, token := range tokens[1:] {
		if token.Is("(") && tokens[i].Is(functions...) {
			return "it uses " + tokens[i].Text + "()"
		}
	}
	return ""
}
