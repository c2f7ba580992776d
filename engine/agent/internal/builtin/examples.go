package builtin

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/model"
	"github.com/assay-eval/assay/engine/sqltext"
)

// shape is a kind of question, with a worked example about a table (1), a label (2) and a measure (3).
type shape struct {
	cue           *regexp.Regexp
	question, sql string
}

func cue(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)\b(` + pattern + `)\b`) }

var (
	topOne = shape{
		question: "What is the %[2]s of the %[1]s with the highest %[3]s?",
		sql:      "SELECT %[2]s FROM %[1]s ORDER BY %[3]s DESC LIMIT 1",
	}
	shapes = []shape{{
		cue:      cue(`(how many|number of|count( the)?) (different|distinct|unique)`),
		question: "How many different %[2]s are there?",
		sql:      "SELECT count(DISTINCT %[2]s) FROM %[1]s",
	}, {
		cue:      cue(`both .+ and`),
		question: "Which %[2]s have both a %[3]s below 10 and a %[3]s above 20?",
		sql:      "SELECT %[2]s FROM %[1]s WHERE %[3]s < 10 INTERSECT SELECT %[2]s FROM %[1]s WHERE %[3]s > 20",
	}, {
		cue:      cue(`(than|above|below) (the )?average`),
		question: "Which %[2]s have a %[3]s above the average?",
		sql:      "SELECT %[2]s FROM %[1]s WHERE %[3]s > (SELECT avg(%[3]s) FROM %[1]s)",
	}, {
		cue:      cue(`(most|least) (common|frequent|often)|(most|least|fewest|largest|greatest|highest) number|fewest`),
		question: "Which %[2]s has the most %[1]s?",
		sql:      "SELECT %[2]s FROM %[1]s GROUP BY %[2]s ORDER BY count(*) DESC LIMIT 1",
	}, {
		cue:      cue(`each|per|by`),
		question: "Show the number of %[1]s for each %[2]s.",
		sql:      "SELECT %[2]s, count(*) FROM %[1]s GROUP BY %[2]s",
	}, {
		cue:      cue(`how many|count|number of`),
		question: "How many %[1]s have a %[3]s above 10?",
		sql:      "SELECT count(*) FROM %[1]s WHERE %[3]s > 10",
	}}
	absence = cue(`without|never|except|(do|does|did|has|have|had)( not|n't)|(have|has|had|with) no|not (been|used|any)`)
)

// workedExamples are made on the agent's own tables: one for the form of a reply, and one of the question's shape.
// A small model copies an example far better than it follows a rule, so it gets none that would mislead.
func workedExamples(tables []*table, question, dialect string) (turns []model.Turn) {
	if turns = metricExamples(tables); turns != nil {
		return turns
	}
	for _, t := range tables {
		label := t.label()
		measure := first(t.columns, func(c *column) bool { return c.resultKind().IsNumber() && !c.words["id"] })
		if label == nil || measure == nil {
			continue
		}
		picked := []shape{topOne}
		i := slices.IndexFunc(shapes, func(s shape) bool { return s.cue.MatchString(question) })
		if i >= 0 {
			picked = append(picked, shapes[i])
		}
		for _, s := range picked {
			if sql, limited := strings.CutSuffix(s.sql, " LIMIT 1"); limited && dialect == "tsql" {
				s.sql = strings.Replace(sql, "SELECT", "SELECT TOP 1", 1)
			}
			asked := fmt.Sprintf(s.question, spoken(t.Name), spoken(label.name), spoken(measure.name))
			sql := fmt.Sprintf(s.sql, t.written, written(label.name), written(measure.name))
			turns = append(turns, sqlTurn(asQuestion(asked), sql))
		}
		break
	}
	return turns
}

func (t *table) label() *column {
	return first(t.columns, func(c *column) bool { return c.plainType() == "text" && !c.words["id"] })
}

// absenceExample shows how to find the rows of one table that a joined one lacks, if that is what a question asks.
// The table that it names first is the one that is meant.
func (s *Schema) absenceExample(question string) (example model.Turn, found bool) {
	at := absence.FindStringIndex(question)
	if at == nil {
		return example, false
	}
	before, after := wordsOf(question[:at[0]]), wordsOf(question[at[1]:])
	var best float64
	for _, j := range s.joins {
		tokens := sqltext.DuckDB.Lex(j.condition)
		if len(tokens) != len("a.x=b.y") || !tokens[3].Is("=") {
			continue
		}
		for _, sides := range [][2]int{{0, 4}, {4, 0}} {
			kept, other := s.table(tokens[sides[0]].Name()), s.table(tokens[sides[1]].Name())
			if kept == nil || other == nil || kept == other {
				continue
			}
			score := (0.1 + kept.words.share(before)) * other.words.share(after)
			if score > best {
				best = score
				example = notInExample(kept, tokens[sides[0]+2].Name(), other, tokens[sides[1]+2].Name())
			}
		}
	}
	return example, best > 0
}

// notInExample asks for the rows of kept whose key is in no reference of other.
func notInExample(kept *table, key string, other *table, reference string) model.Turn {
	shown := key
	if label := kept.label(); label != nil {
		shown = label.name
	}
	question := fmt.Sprintf("What is the %s of the %s that have no %s?", spoken(shown), spoken(kept.Name), spoken(other.Name))
	sql := fmt.Sprintf("SELECT %s FROM %s WHERE %s NOT IN (SELECT %s FROM %s WHERE %[4]s IS NOT NULL)",
		written(shown), kept.written, written(key), written(reference), other.written)
	return sqlTurn(asQuestion(question), sql)
}
