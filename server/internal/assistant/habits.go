package assistant

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/sqltext"
)

// This file tells a standing rule of a benchmark from what only one question asked for.

// truth is a question with an expected query.
type truth struct {
	id, question string
	catalog      string
	subject      string   // shared by the phrasings of a question, which are no evidence for each other
	terms        []string // of the question
	sql          string   // in plain spelling
}

func truthsOf(entries []benchmarks.Entry) (truths []truth) {
	seen := map[string]bool{}
	for _, e := range entries {
		if q := e.Question; q.ExpectedSQL != "" && !seen[q.ID] {
			seen[q.ID] = true
			asked := asCited(q.Question)
			truths = append(truths, truth{q.ID, asked, q.Catalog, cmp.Or(q.Group, q.ID), termsOf(asked), plain(q.ExpectedSQL)})
		}
	}
	return truths
}

// anyQuotes reads the names of every dialect.
var anyQuotes = sqltext.Syntax{BracketNames: true}

// plain spells SQL without qualifiers, brackets and quotes, so that one text can be looked for in another.
func plain(sql string) string {
	var words []string
	tokens := anyQuotes.Lex(sql)
	for i, token := range tokens {
		switch isQualifier := i+1 < len(tokens) && tokens[i+1].Is("."); {
		case isQualifier, token.Is(".", "(", ")"):
		case token.Is("!="):
			words = append(words, "<>")
		case token.IsName():
			words = append(words, strings.ToLower(token.Name()))
		default:
			words = append(words, token.Text)
		}
	}
	return " " + strings.Join(words, " ") + " "
}

// columnsIn returns those of an edit's general spelling, as table.column.
func columnsIn(sql string) (columns []string) {
	tokens := anyQuotes.Lex(sql)
	for i := 2; i < len(tokens); i++ {
		isLast := i+1 == len(tokens) || !tokens[i+1].Is(".")
		if column := sqltext.TextOf(sql, tokens[i-2:i+1]); tokens[i-1].Is(".") && isLast && !slices.Contains(columns, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// habit is which expected queries have a piece of SQL.
type habit struct {
	tables        []string
	with, without []truth
	toMend        []truth // those of with whose answers lacked it
}

// habitOf looks in the catalogs of the questions that failed. Those in known have the piece, however they spell it.
func habitOf(truths []truth, piece string, tables []string, failed, known map[string]bool) habit {
	h := habit{tables: lists.Map(tables, plain)}
	catalogs := map[string]bool{}
	for _, t := range truths {
		catalogs[t.catalog] = catalogs[t.catalog] || failed[t.id]
	}
	piece = plain(piece)
	for _, t := range truths {
		switch {
		case !catalogs[t.catalog]:
		case known[t.id] || h.readsTables(t) && strings.Contains(t.sql, piece):
			h.with = append(h.with, t)
			if failed[t.id] {
				h.toMend = append(h.toMend, t)
			}
		default:
			h.without = append(h.without, t)
		}
	}
	return h
}

func (h habit) readsTables(t truth) bool {
	return lists.All(h.tables, func(table string) bool { return strings.Contains(t.sql, table) })
}

// isUniversal reports whether every query on the tables has the piece, and there are enough of them to mean something.
func (h habit) isUniversal() bool {
	const least = 3
	return len(h.tables) > 0 && subjectsIn(h.with) >= least && !slices.ContainsFunc(h.without, h.readsTables)
}

func subjectsIn(truths []truth) int {
	subjects := map[string]bool{}
	for _, t := range truths {
		subjects[t.subject] = true
	}
	return len(subjects)
}

// cues returns at most so many words that tell the questions with the piece from those without, the most telling first.
// It returns none unless most of those questions have one, and half of those that are to be mended.
func (h habit) cues(most int) (words []string) {
	having, lacking := byTermOf(h.with), byTermOf(h.without)
	maps.DeleteFunc(having, func(term string, truths []truth) bool {
		return subjectsIn(truths) < 2 || 10*len(lacking[term]) > len(truths)
	})
	covered := map[string]bool{}
	gain := func(term string) int { return lists.Count(having[term], func(t truth) bool { return !covered[t.id] }) }
	for len(words) < most && len(having) > 0 {
		best := slices.MinFunc(slices.Collect(maps.Keys(having)), func(a, b string) int {
			return cmp.Or(gain(b)-gain(a), cmp.Compare(a, b))
		})
		if gain(best) < 2 {
			break
		}
		words = append(words, wordFor(best, lists.Map(having[best], func(t truth) string { return t.question })))
		for _, t := range having[best] {
			covered[t.id] = true
		}
	}
	mended := lists.Count(h.toMend, func(t truth) bool { return covered[t.id] })
	if 2*len(covered) <= len(h.with) || 2*mended < len(h.toMend) {
		return nil
	}
	return words
}

func byTermOf(truths []truth) map[string][]truth {
	having := map[string][]truth{}
	for _, t := range truths {
		for _, term := range t.terms {
			having[term] = append(having[term], t)
		}
	}
	return having
}
