package outline

import (
	"iter"
	"slices"
	"strings"
)

// Kind is what an expression is.
type Kind int

// The kinds.
const (
	Other    Kind = iota // CASE, INTERVAL, a list and all else that is only words around its Args
	Column               // any bare or dotted name
	Star                 // * or t.*
	Literal              // a parameter too
	Call                 // with its FILTER and OVER
	Operator             // EXISTS too
	Brackets
	Subquery // with its brackets
)

// Expr is an expression.
type Expr struct {
	Span
	Kind   Kind
	Op     string  // an operator in upper case, or a function in lower case
	Args   []*Expr // in the order of the text
	Query  *Query  // of a Subquery
	Path   []string
	Parent *Expr
	Item   *Item // of the block's clause in which it stands
	Block  *Block

	Distinct Span  // in a call
	Windowed bool  // a call has OVER
	Order    *List // within a call or its OVER

	// A name leads to a stored column, or to what an alias or a position stands for. An unknown one leads to neither.
	Source  *Source
	Stored  string
	Defined *Expr

	except []string // the columns that a * leaves out
	key    string
}

// Meant returns what an expression stands for, past brackets and aliases.
func (e *Expr) Meant() *Expr {
	for {
		switch {
		case e.Defined != nil:
			e = e.Defined
		case e.Kind == Brackets:
			e = e.Args[0]
		default:
			return e
		}
	}
}

// IsWritten is false for a column that a * stands for.
func (e *Expr) IsWritten() bool { return e.End > e.Start }

// Text returns the expression as it is written.
func (e *Expr) Text() string { return e.Block.Outline.Text(e.Span) }

// Name is the last part of a column's path.
func (e *Expr) Name() string { return e.Path[len(e.Path)-1] }

// IsUnknown reports whether it is a name that leads nowhere. A keyword such as current_date is one too.
func (e *Expr) IsUnknown() bool { return e.Kind == Column && e.Stored == "" && e.Defined == nil }

// Is reports whether it is one of some operators or functions.
func (e *Expr) Is(ops ...string) bool { return slices.Contains(ops, e.Op) }

// Parts yields an expression and all that it is made of, through aliases but not into subqueries.
func (e *Expr) Parts() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) {
		seen := map[*Expr]bool{}
		var visit func(*Expr) bool
		visit = func(part *Expr) bool {
			if part.Defined == nil {
				return yield(part)
			}
			wasSeen := seen[part.Defined]
			seen[part.Defined] = true
			return wasSeen || part.Defined.walk(visit)
		}
		e.walk(visit)
	}
}

func (e *Expr) walk(yield func(*Expr) bool) bool {
	return yield(e) && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.walk(yield) })
}

// Has reports whether one of its Parts passes a test.
func (e *Expr) Has(test func(*Expr) bool) bool {
	for part := range e.Parts() {
		if test(part) {
			return true
		}
	}
	return false
}

// Columns returns the keys of the stored columns among its Parts, sorted and each once.
func (e *Expr) Columns() (keys []string) {
	for part := range e.Parts() {
		if part.Stored != "" {
			keys = append(keys, part.Key())
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

var aggregates = strings.Fields(`count count_big count_if countif sum total avg mean min max median mode stddev stdev stddev_pop
	stddev_samp variance var_pop var_samp string_agg group_concat listagg array_agg collect_list collect_set any_value bool_and
	bool_or max_by min_by arg_max arg_min approx_count_distinct percentile percentile_approx percentile_cont percentile_disc
	quantile_cont quantile_disc corr measure`)

// IsAggregate reports whether it makes one value of a group's rows.
func (e *Expr) IsAggregate() bool { return !e.Windowed && e.Is(aggregates...) }

// IsWindow reports whether it is a call with OVER.
func (e *Expr) IsWindow() bool { return e.Windowed }

// IsSubquery is a test of the Kind.
func (e *Expr) IsSubquery() bool { return e.Kind == Subquery }

// IsTest reports whether an operator gives true or false.
func (e *Expr) IsTest() bool { return e.Is("EXISTS") || e.Level() <= Comparing }

// How tightly operators bind.
const (
	Either = iota + 1
	Both
	Negating
	Comparing
	Joining // || and all that are not listed
	Adding
	Multiplying
	Signing
	Tightest
)

// Level is how tightly an expression holds together as it is written.
func (e *Expr) Level() int {
	switch {
	case e.Kind != Operator || e.Is("EXISTS"):
		return Tightest
	case len(e.Args) == 1 && e.Is("-", "+", "~"):
		return Signing
	}
	return levelOf(e.Op)
}

// Place is the Level that a text must have to stand where the expression does, without brackets.
func (e *Expr) Place() int {
	switch parent := e.Parent; {
	case parent == nil && e.Item != nil && e.Item.List.Separator == "AND" && len(e.Item.List.Items) > 1:
		return Both
	case parent == nil || parent.Kind != Operator:
		return Either
	case parent.Is("AND", "OR", "NOT") || parent.Args[0] == e && parent.Level() > Comparing:
		return parent.Level()
	default:
		return min(parent.Level()+1, Tightest)
	}
}

// Bracketed returns a text of some Level as it must be written in a Place.
func Bracketed(text string, level, place int) string {
	if level < place {
		return "(" + text + ")"
	}
	return text
}
