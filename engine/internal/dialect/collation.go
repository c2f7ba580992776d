package dialect

import "slices"

// Text under a COLLATE clause has a tag: "nocase", or "cased" where case counts although the session ignores it.

func (t *translator) collate(e *expr, collation string) *expr {
	if t.choose("_collate", []*expr{e, t.string(collation)}) == nil {
		return t.unsupported("the collation %s", collation)
	}
	return t.apply("_collate", e, t.string(collation))
}

// caseCounts is _case_counts(text), for a collation that tells upper case from lower.
func caseCounts(t *translator, args []*expr) *expr {
	if !t.host.IgnoresCase() {
		return args[0]
	}
	return t.fill(`a COLLATE "binary"`, args[0]).tagged("cased")
}

// caseFlag is _case_flag(), which starts a regular expression that stands for a LIKE pattern.
func caseFlag(t *translator, _ []*expr) *expr {
	if t.host.IgnoresCase() {
		return t.string("(?i)")
	}
	return t.string("")
}

// checkCollated refuses collated text as an argument, unless the table says that the function heeds the collation.
func (t *translator) checkCollated(function string, args []*expr) {
	tagged := func(tag string) bool { return slices.ContainsFunc(args, func(e *expr) bool { return e.tag == tag }) }
	heeds := t.table.words["collated"][function]
	if tagged("nocase") && !heeds && !t.host.IgnoresCase() || tagged("cased") {
		t.unsupported("text with a COLLATE clause in LIKE or a function")
	}
}
