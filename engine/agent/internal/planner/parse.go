package planner

import (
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
	items []*item

	tested      []*item      // for each filter of the sketch, where the question has it
	listed      *plan.Column // several of whose values the question sets side by side
	ranked      *measure
	showsRanked bool
	isFiscal    bool
	isOfAmounts bool // a verb was passed over that a count would have to heed
}

func (p *parser) parse(w way) bool {
	for _, it := range w.items {
		p.items = append(p.items, &it)
	}
	return lists.All([]func() bool{
		p.passOverVerbs, p.markQualifiers, p.weighOwners, p.findAbsence, p.findTimes, p.findTests, p.findAggregates, p.findBounds,
		p.findRanking, p.findEqualNumbers, p.findGroups, p.findSubjects, p.findShare, p.followUp, p.findComparison,
		p.usesAll,
	}, func(step func() bool) bool { return step() })
}

// at returns an empty, used item past either end.
func (p *parser) at(i int) *item {
	if i < 0 || i >= len(p.items) {
		return &item{isUsed: true}
	}
	return p.items[i]
}

func (p *parser) after(it *item) *item  { return p.at(slices.Index(p.items, it) + 1) }
func (p *parser) before(it *item) *item { return p.at(slices.Index(p.items, it) - 1) }

func (p *parser) precedes(a, b *item) bool {
	return slices.Index(p.items, a) < slices.Index(p.items, b)
}

// open returns the unused items that pass a test.
func (p *parser) open(test func(*item) bool) []*item {
	return those(p.items, func(it *item) bool { return !it.isUsed && test(it) })
}

// find returns the first unused item that is one of some cues, or nil.
func (p *parser) find(cues ...cue) *item {
	return lists.Find(p.items, func(it *item) bool { return it.is(cues...) })
}

// has reports whether the question has one of some cues, used or not.
func (p *parser) has(cues ...cue) bool {
	return slices.ContainsFunc(p.items, func(it *item) bool { return slices.Contains(cues, it.cue) })
}

// drop takes items out. Their words stay in the gap before the next.
func (p *parser) drop(test func(*item) bool) {
	for i, it := range p.items {
		if test(it) {
			p.at(i + 1).gap = strings.TrimSpace(it.gap + " " + p.at(i+1).gap)
		}
	}
	p.items = slices.DeleteFunc(p.items, test)
}

func use(items ...*item) {
	for _, it := range items {
		it.isUsed = true
	}
}

func (it *item) is(cues ...cue) bool { return !it.isUsed && slices.Contains(cues, it.cue) }

func (it *item) isName() bool {
	return it.table != nil || it.column != nil || it.term != nil || it.part != ""
}

// isNumeric holds for a column whose values are quantities.
func (it *item) isNumeric() bool {
	c := it.column
	return c != nil && (c.Role == plan.Metric || c.Kind().IsNumber() && !c.IsKey() && !isYear(c) && c.Role != plan.Flag)
}

func (it *item) isFigure() bool {
	return it.measure != nil || !it.isUsed && (it.term != nil || it.isNumeric())
}

func (it *item) isPlural() bool {
	return it.table != nil && it.table.Noun != it.table.Plural && (strings.HasSuffix(it.text, "s") && !strings.HasSuffix(it.table.Noun, "s") ||
		it.text == it.table.Plural || strings.HasSuffix(it.text, "people"))
}

func (it *item) isParticiple() bool { return isParticiple(it.text) }

// home returns the table that an item is of, or nil.
func (it *item) home() *plan.Table {
	switch {
	case it.column != nil:
		return it.column.Table
	case it.term != nil:
		return it.term.Table
	case it.test != nil:
		return homeOf(*it.test)
	}
	return it.table
}

// gapWords are the light words before an item, less those that only go with a noun.
func (it *item) gapWords() []string {
	return slices.DeleteFunc(strings.Fields(it.gap), anyOf("the a an all any our my their its s"))
}

// isNext reports whether an item is what the one before is about: "number of the orders".
func (it *item) isNext() bool {
	return lists.All(it.gapWords(), func(word string) bool { return word == "of" || strings.HasSuffix(word, "ing") })
}

// isAside holds for a name that only says where or whose: "in our stores".
func (it *item) isAside() bool {
	words := it.gapWords()
	return len(words) > 0 && isPreposition(words[len(words)-1])
}

var (
	isPreposition = anyOf("of in on at for from with among amongst within during via")
	isParticiple  = anyOf(`\w+ed paid sold bought made sent taken given`)
	isPerson      = anyOf("customer client user person salesperson employee member patient supplier vendor merchant store")
	isMoneyTable  = anyOf("sale payment expense refund donation")
	isQuantity    = anyOf("quantity unit")
)

func isYear(c *plan.Column) bool { return c.Role == plan.Year || c.Words == "year" }

// passOverVerbs drops the verbs that say nothing, unless one stands as an adjective: "paid orders" are not all orders.
func (p *parser) passOverVerbs() bool {
	for _, it := range p.open(func(it *item) bool { return it.is(verb, verbOfAmount) }) {
		next, before := p.after(it), p.before(it)
		opensPhrase := it.isAside() || strings.HasSuffix(it.gap, "the") || it.gap == "" && !before.isName() && !before.is("which")
		if next.gap == "" && next.isName() && it.isParticiple() && opensPhrase {
			return false
		}
		p.isOfAmounts = p.isOfAmounts || it.cue == verbOfAmount && !((next.isName() || next.is("most", "least")) && next.isNext())
		it.gap += " " + it.text
	}
	p.isFiscal = p.has("fiscal") || slices.ContainsFunc(p.items, func(it *item) bool {
		return it.period != nil && it.period.isFiscal || it.part != "" && it.text == "fy"
	})
	if p.isFiscal && (p.fiscal == nil || p.has("calendar")) {
		return false
	}
	p.drop(func(it *item) bool {
		isOfName := it.is("name") && (p.before(it).column != nil || p.after(it).column != nil) // "the region name"
		isOfPeriod := it.part != "" && p.after(it).period != nil && p.after(it).isNext() && !p.before(it).is("each", "by", "which")
		return isOfName || isOfPeriod || it.is(verb, verbOfAmount, "fiscal", "calendar") || it.is("report") && p.isReport ||
			it.is("again", "only") && p.last != nil || it.is("those")
	})
	return true
}

// markQualifiers finds the tables that only say whose the next name is, as in "customer country".
func (p *parser) markQualifiers() bool {
	for _, it := range p.open(func(it *item) bool { return it.table != nil }) {
		next := p.after(it)
		if it.isPlural() || it.isParticiple() || !next.isName() || next.isParticiple() || next.gap != "" && next.gap != "s" {
			continue
		}
		it.isQualifier = true
	}
	return true
}

// weighOwners prefers a column of the table that the question ties it to, and else one of the table that it names first.
func (p *parser) weighOwners() bool {
	first := lists.Find(p.items, func(it *item) bool { return it.table != nil && !it.isQualifier })
	for _, it := range p.open(func(it *item) bool { return it.column != nil }) {
		owner := p.after(it)
		for owner.column != nil && owner.isNext() || owner.is("and") && owner.text != "." || owner.is("each", "distinct") {
			owner = p.after(owner)
		}
		if before := p.before(it); before.isQualifier {
			owner = before
		}
		isTied := owner.table != nil && (owner.isQualifier && p.after(owner) == it || !owner.isQualifier && owner.isAside())
		switch {
		case isTied && owner.table != it.column.Table:
			p.cost += 2 * costOfJoin
		case !isTied && first != nil && first.table != it.column.Table:
			p.cost += costOfJoin
		}
	}
	return true
}

// asksWhich reports whether the question opens by asking for some rows, and not for a figure.
func (p *parser) asksWhich() bool {
	return slices.ContainsFunc(p.items, func(it *item) bool {
		before := p.before(it)
		return it.cue == "which" && (before.text == "" || before.cue == "and" || before.period != nil)
	})
}

// followUp lays what the question says over the last plan.
func (p *parser) followUp() bool {
	if p.last != nil {
		adds := p.find("also")
		if adds != nil {
			use(adds)
		}
		p.sketch = p.last.changedBy(p.sketch, adds != nil)
	}
	return true
}

// usesAll is the guard against a simpler answer than was asked for: each word must have gone into the sketch.
func (p *parser) usesAll() bool {
	for _, it := range p.open(func(it *item) bool { return it.is("sold") }) {
		sales := those(p.model.Tables, func(t *plan.Table) bool { return isSale(t.Noun) })
		table, has := pick(p.chooser, lists.Map(sales, func(t *plan.Table) option[*plan.Table] {
			return option[*plan.Table]{t, 2 * len(strings.Fields(t.Noun)[1:])}
		}))
		if !has {
			return false
		}
		p.named = append(p.named, table)
		use(it)
	}
	for _, it := range p.items {
		if it.table != nil {
			p.named = append(p.named, it.table)
			p.via = append(p.via, it.via)
		}
	}
	p.distinct = p.distinct || p.find("distinct") != nil
	isLeft := func(it *item) bool {
		return it.table == nil && !it.is("and", "which", "how much", "breakdown", "earned", "distinct", "together", "also", "to")
	}
	isCounted := p.measures == nil || slices.ContainsFunc(p.measures, func(m measure) bool { return m.Func == plan.Count })
	isRanked := p.rank != nil || p.having != nil
	switch {
	case len(p.open(isLeft)) > 0, p.isOfAmounts && isCounted, isRanked && p.by == nil:
		return false
	case p.has("earned") && p.measures == nil && !slices.ContainsFunc(p.named, func(t *plan.Table) bool { return len(t.Parents) > 0 }):
		return p.absent != nil || len(p.where) > 0
	}
	return p.measures != nil || p.by != nil
}

func (p *parser) sentenceOf(it *item) int {
	return lists.Count(p.items, func(other *item) bool { return other.text == "." && p.precedes(other, it) })
}
