package fix

import (
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/judge/internal/outline"
)

// flow is a SELECT with the CTEs and subqueries in FROM that feed it. One query may do in a single block what
// another does in several steps, so flows are compared, not blocks.
type flow struct {
	blocks   []*block // the last step first
	isResult bool     // it gives rows of the query's result
	place    int      // among the query's flows
	features []string
}

func flowsOf(o *outline.Outline) (flows []flow) {
	feeds := map[*block]bool{}
	for _, b := range o.Blocks {
		for _, s := range b.Sources {
			if s.Query != nil {
				feeds[s.Query.Arms[0]] = true
			}
		}
	}
	for _, top := range slices.Concat(o.Root.Arms, o.Blocks) {
		if feeds[top] {
			continue
		}
		feeds[top] = true
		f := flow{blocks: []*block{top}, isResult: slices.Contains(o.Root.Arms, top), place: len(flows)}
		for i := 0; i < len(f.blocks); i++ {
			f.features = append(f.features, featuresOf(f.blocks[i])...)
			for _, s := range f.blocks[i].Sources {
				if s.Query != nil && !slices.Contains(f.blocks, s.Query.Arms[0]) {
					f.blocks = append(f.blocks, s.Query.Arms[0])
				}
			}
		}
		flows = append(flows, f)
	}
	return flows
}

// featuresOf lists what a block does, for a measure of how alike two queries are.
func featuresOf(b *block) (features []string) {
	for _, s := range b.Sources {
		if s.Table != "" {
			features = append(features, "FROM "+s.Table)
		}
		if s.Join != "" && s.Join != "INNER" {
			features = append(features, s.Join)
		}
	}
	for _, one := range b.Items() {
		clause := pick(one.List.Separator == "AND", "WHERE", one.List.Keyword)
		if clause != "" || one.Expr.Defined == nil && one.Expr.Kind != outline.Star {
			features = append(features, clause+" "+one.Key())
		}
	}
	if b.IsDistinct() {
		features = append(features, "DISTINCT")
	}
	if b.Limit != nil && b.Limit.Count != nil {
		features = append(features, "LIMIT "+b.Limit.Count.Key())
	}
	return features
}

func itself(text string) string { return text }

// apart counts what only one of two lists has.
func apart(a, b []string) int { return len(unmatched(a, b, itself)) + len(unmatched(b, a, itself)) }

// likeness is from 0, for lists that share nothing, to 1.
func likeness(a, b []string) float64 { return 1 - float64(apart(a, b))/float64(max(len(a)+len(b), 1)) }

// counterpart returns the expected flow that does the same job.
func (f flow) counterpart(expected []flow) (best flow) {
	highest := -1.0
	for _, other := range expected {
		score := likeness(f.features, other.features)
		score += pick(f.isResult == other.isResult, 0.2, 0) + pick(f.place == other.place, 0.1, 0)
		if score > highest && (other.isResult || !f.isResult) {
			best, highest = other, score
		}
	}
	return best
}

func (f flow) top() *block { return f.blocks[0] }

// fromInside returns the blocks with the first step first.
func (f flow) fromInside() []*block {
	blocks := slices.Clone(f.blocks)
	slices.Reverse(blocks)
	return blocks
}

func gather[T any](f flow, of func(*block) []T) []T { return slices.Concat(lists.Map(f.blocks, of)...) }

func (f flow) conditions() []*item { return gather(f, (*block).Conditions) }

func (f flow) sources() []*source { return gather(f, func(b *block) []*source { return b.Sources }) }

// tables returns the sources that are stored tables.
func (f flow) tables() []*source {
	return lists.Filter(f.sources(), func(s *source) bool { return s.Table != "" })
}

// link is an equality that joins two sources, seen from one of them.
type link struct {
	own, other *expr
	item       *item // nil if it is written with USING
}

// links returns each twice, once from either side.
func (f flow) links() (links []link) {
	add := func(a, b *expr, test *item) { links = append(links, link{a, b, test}, link{b, a, test}) }
	for _, test := range f.conditions() {
		if isLink(test) {
			add(test.Expr.Meant().Args[0], test.Expr.Meant().Args[1], test)
		}
	}
	for _, s := range f.sources() {
		for _, name := range s.Using {
			if first := s.Block.SourcesWith([]string{name}); first != nil && first[0] != s && s.Column(name) != nil {
				add(s.Column(name), first[0].Column(name), nil)
			}
		}
	}
	return links
}

func isLink(test *item) bool {
	e := test.Expr.Meant()
	if !e.Is("=") || e.Args[0].Kind != outline.Column || e.Args[1].Kind != outline.Column {
		return false
	}
	return e.Args[0].Source != e.Args[1].Source || e.Args[0].Source == nil
}

// isOf reports whether a name is a column of a source, directly or through CTEs.
func isOf(name *expr, s *source) bool { return name.Source == s || name.Meant().Source == s }
