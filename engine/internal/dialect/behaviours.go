package dialect

// behaviours are the ways in which engines differ that no table can say. The translator asks for one of these, and never
// which dialect it has. Each dialect sets its own in its file.
type behaviours struct {
	// Names
	aliasesIn            aliasRules
	defaultSchema        string
	valuesColumn         string // what the columns of VALUES are called, before their number
	stringAliases        bool   // SELECT 1 AS 'one'
	assignedAliases      bool   // SELECT one = 1
	quotedNamesMayBeText bool   // "text" is a string where no column has that name
	tablesAreValues      bool   // a table's name can stand for its row
	itemsNamedByText     bool   // an item with no alias is called as it is spelled, and a query can use that name
	itemsNamedByFunction bool   // an item with no alias is called after its function
	functionsNameTables  bool   // a call in FROM with no alias is called after its function
	tablesNameColumns    bool   // the only column of a call in FROM is called after its table

	// Values
	untypedStrings      bool // a string constant takes the type of what it meets
	noDecimals          bool // 1.5 is a float, and all integers have one type
	typesPerValue       bool // a float in one row can be an integer in the next
	typeAffinity        bool // any word names a type, and stands for an affinity
	neverRaises         bool // a bad value gives NULL and no error
	rowsCompareByColumn bool // in (a, b) = (c, d), a NULL is unknown
	nullsAreGreatest    bool // and not least
	percentPatterns     bool // a date pattern has fields such as %Y, and gives NULL if one is unknown
	// tagColumns notes what the DuckDB types of a loaded table do not show.
	tagColumns func(t *translator, table []string, columns []*column)

	// Queries
	bareColumns             bool // a column that is neither grouped nor aggregated takes the value of some row
	keysCoverColumns        bool // grouping by a table's primary key groups by its other columns too
	noGroupPositions        bool // GROUP BY 1 is an error
	noEmptyTotals           bool // ROLLUP and its kin give no row for no input
	distinctSortsByAny      bool // SELECT DISTINCT can sort by what it does not select
	distinctOnLeadsOrder    bool // ORDER BY must start with the keys of DISTINCT ON
	ranksNeedOrder          bool // row_number and its kin need an ORDER BY in their window
	subqueriesGiveFirstRow  bool // as a value, a subquery of several rows is no error
	generatorsAreValues     bool // a call that gives rows can stand inside an expression
	setsMatchByAffinity     bool // INTERSECT and EXCEPT compare their sides without giving them one type
	joinsSeeLaterTables     bool // the ON of an inner join may name a table that is joined after it
	sharedColumnsFirst      bool // * lists the columns of USING first
	sharedColumnsLeadTables bool // and so does table.*
	unpivotValueFirst       bool // UNPIVOT puts the column of values before that of names
}

// aliasRules say which clauses see the aliases of the select list.
type aliasRules struct{ items, where, groups, having, order aliasRule }
