package planner

import (
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/plan"
)

// parser makes a sketch of one way to read a question. Each step uses up some items, and none may be left.
type parser struct {
	*Planner
	*chooser
	sketch
	setting
	row

	tested      []*item      // for each filter of the sketch, where the question has it
	listed      *plan.Column // several of whose values the question sets side by side
	ranked      *measure     // by which groups are ranked or kept
	sortedBy    *group       // by which single rows are ranked
	showsRanked bool
	isFiscal    bool
	isOfAmounts bool // a verb was passed over that a count would have to heed
}

// parse reports whether the way makes sense.
func (p *parser) parse(w way) bool {
	for _, it := range w.items {
		p.items = append(p.items, &it)
	}
	steps := []func() bool{
		p.passOverVerbs, p.findFiscal, p.dropIdle, p.weighOwners,
		p.findAbsence, p.findTimes, p.findTests, p.findAggregates, p.findBounds, p.findRanking, p.findEqualNumbers,
		p.findGroups, p.findBareMeasures, p.collectMeasures, p.findSubjects, p.findShare, p.findTables,
		p.followUp, p.findComparison, p.usesAll,
	}
	return lists.All(steps, func(step func() bool) bool { return step() })
}

var endsInArticle = regexp.MustCompile(`\b(the|an?|our|my|its|their)$`).MatchString

// passOverVerbs drops the verbs that say nothing, unless one stands as an adjective: "paid orders" are not all orders.
func (p *parser) passOverVerbs() bool {
	for _, it := range p.cues(verb, verbOfAmount) {
		next, before := p.after(it), p.before(it)
		hasSubject := it.gap != "" || before.isName() || before.is("which")
		opensPhrase := it.isAside() || !hasSubject
		isNoun := endsInArticle(it.gap) && !strings.HasSuffix(it.text, "ing") // "the cost"
		if isNoun || next.gap == "" && next.isName() && it.isParticiple() && opensPhrase {
			return false
		}
		hasObject := (next.isName() || next.is("most", "least")) && next.isNext() || strings.HasSuffix(it.gap, "we")
		hasObject = hasObject || next.isTest() || next.is("by") && p.after(next).isTest() // "paid by card"
		p.isOfAmounts = p.isOfAmounts || it.cue == verbOfAmount && !hasObject
		it.gap += " " + it.text
		p.drop(it)
	}
	return true
}

// findFiscal takes one "fiscal" to hold for all of a question's years and quarters.
func (p *parser) findFiscal() bool {
	p.isFiscal = p.has("fiscal") || p.any(func(it *item) bool {
		return it.period != nil && it.period.isFiscal || it.part != "" && it.text == "fy"
	})
	if p.isFiscal && (p.fiscal == nil || p.has("calendar")) {
		return false
	}
	p.drop(p.cues("fiscal", "calendar")...)
	return true
}

// dropIdle drops the words that say nothing where they stand.
func (p *parser) dropIdle() bool {
	p.drop(p.open(func(it *item) bool {
		next, before := p.after(it), p.before(it)
		switch {
		case it.is("name"): // "the region name"
			return before.isColumn() || next.isColumn()
		case it.is("kind"): // "the payment method type"
			return before.isColumn() && it.gap == "" && !before.isFigure() || next.isColumn() && next.gap == "of"
		case it.is("only") && p.last == nil: // "only completed orders", but not "who bought only bikes"
			return next.isTest() && (before.text == "" || before.is("and")) || next.text == "" && p.any((*item).isFigure)
		case it.part != "": // "the month of March"
			return next.period != nil && next.isNext() && !before.is("each", "by", "which")
		}
		return it.is("those") || it.is("report") && p.isReport || it.is("again", "only") && p.last != nil
	})...)
	return true
}

// weighOwners prefers a column of the table that the question ties it to, and else one of the table that it names first.
func (p *parser) weighOwners() bool {
	for _, it := range p.open((*item).isTable) { // as in "customer country"
		next := p.after(it)
		isCompound := next.isName() && !next.isParticiple() && (next.gap == "" || next.gap == "s")
		it.isQualifier = isCompound && !it.isPlural() && !it.isParticiple()
		if it.isQualifier && next.part == plan.YearNumber && slices.ContainsFunc(it.table.Columns, isYear) {
			p.cost += 3 * costOfJoin // the "car year" is that column
		}
	}
	first := lists.Find(p.items, func(it *item) bool { return it.isTable() && !it.isQualifier })
	for _, it := range p.open((*item).isColumn) {
		isSaidBefore := func(earlier *item) bool {
			return earlier.isColumn() && earlier.text == it.text && p.sentenceOf(earlier) < p.sentenceOf(it)
		}
		switch owner, earlier := p.ownerOf(it), lists.Find(p.items, isSaidBefore); {
		case owner == nil && earlier != nil:
			if earlier.column != it.column {
				p.cost += 2 * costOfJoin
			}
		case owner != nil && owner != it.column.Table:
			p.cost += 2 * costOfJoin
		case owner == nil && first != nil && first.table != it.column.Table:
			p.cost += costOfJoin
		}
	}
	return true
}

// ownerOf returns the table of "customer country" or "the name and country of each customer", or nil.
func (p *parser) ownerOf(column *item) *plan.Table {
	if before := p.before(column); before.isQualifier {
		return before.table
	}
	next := p.after(column)
	for next.isColumn() && next.isNext() || next.is("and") && next.text != "." || next.is("each", "distinct") {
		next = p.after(next)
	}
	if next.isQualifier || !next.isAside() {
		return nil
	}
	return next.table
}

// findTables notes the tables that the question names. One that has no other part in it says which rows are meant,
// as the orders do in "customers who ordered".
func (p *parser) findTables() bool {
	for _, it := range p.cues("sold") {
		sales := those(p.model.Tables, func(t *plan.Table) bool { return isSale(t.Noun) })
		it.table, _ = pick(p.chooser, lists.Map(sales, func(t *plan.Table) option[*plan.Table] {
			return option[*plan.Table]{t, costOfPart * strings.Count(t.Noun, " ")} // an order before an order line
		}))
		if !it.isTable() {
			return false
		}
	}
	for _, it := range those(p.items, (*item).isTable) {
		p.named, p.via = append(p.named, it.table), append(p.via, it.via)
		if !it.isUsed && !p.isTested(it.table) && !p.isGrouped(it.table) {
			p.within = append(p.within, it.table)
		}
		use(it)
	}
	return true
}

// followUp lays what the question says over the last plan.
func (p *parser) followUp() bool {
	if p.last != nil {
		p.sketch = p.last.changedBy(p.sketch, p.has("also"))
	}
	return true
}

// usesAll is the guard against a simpler answer than was asked for: each word must have gone into the sketch.
func (p *parser) usesAll() bool {
	p.distinct = p.distinct || p.find("distinct") != nil
	use(p.cues("and", "which", "how much", "earned", "distinct", "together", "also", "to")...)
	if p.by != nil {
		use(p.cues("breakdown")...)
		// "And how much did each get?"
		use(p.open(func(it *item) bool { return it.text == "each" && p.measures != nil && !p.after(it).isName() })...)
	}
	isCounted := p.measures == nil || slices.ContainsFunc(p.measures, func(m measure) bool { return m.Func == plan.Count })
	switch {
	case p.any(func(it *item) bool { return !it.isUsed }), p.isOfAmounts && isCounted:
		return false
	case p.has("earned") && p.measures == nil: // "customers who made" needs what they made
		return p.absent != nil || p.where != nil || p.within != nil
	case p.rank != nil || p.having != nil:
		return p.by != nil
	}
	return p.measures != nil || p.by != nil
}
