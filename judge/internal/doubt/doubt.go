// Package doubt looks for evidence that an expected query is itself wrong.
//
// It reads a query by its outline, and tests what it suspects with probes: queries in the same dialect, which pass the
// sandbox like any other. A probe that fails proves nothing.
package doubt

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
	"github.com/assay-eval/assay/judge/internal/outline"
)

const (
	mostProbes = 20 // for one query
	mostNamed  = 3  // findings in one warning
	longest    = 80 // characters of a part of a query, or of a value
)

// Prober tests one query on the data.
type Prober struct {
	Counted string // what its question asks to count, if anything

	session *engine.Session
	dialect string
	query   *outline.Outline
	probes  int
}

// NewProber returns nil for a query that it cannot read.
func NewProber(ctx context.Context, session *engine.Session, sql, dialect string) *Prober {
	p := &Prober{session: session, dialect: dialect}
	p.query = read(sql, dialect, func(path []string) []string {
		columns, _ := session.Columns(ctx, path) // a broken view has none
		return result.Names(columns)
	})
	if p.query == nil {
		return nil
	}
	return p
}

func read(sql, dialect string, schema outline.Schema) *outline.Outline {
	syntax, err := engine.SyntaxOf(dialect)
	if err != nil {
		return nil
	}
	return outline.Read(engine.QueryIn(sql), syntax, schema)
}

// probe runs DuckDB's SQL, in which $rows stands for a query in the dialect, with the columns c0, c1 and so on.
// It returns no rows if either fails.
func (p *Prober) probe(ctx context.Context, query, around string) (rows [][]result.Cell, err error) {
	if p.probes++; p.probes > mostProbes || !p.session.IsSound() {
		return nil, nil
	}
	declarations := p.query.SQL[:p.query.Root.Start]
	statement, err := p.session.Prepare(ctx, declarations+query, p.dialect)
	if err == nil {
		rows, err = p.session.Trusted(ctx, strings.Replace(around, "$rows", statement.Relation(), 1))
	}
	if err != nil {
		return nil, ctx.Err()
	}
	return rows, nil
}

// sentences joins the first few findings that differ, after some opening words. With none it returns "".
func sentences(opening string, findings []string) string {
	var all []string
	for _, finding := range findings {
		if finding != "" && !slices.Contains(all, finding) {
			all = append(all, finding)
		}
	}
	if len(all) == 0 {
		return ""
	}
	if len(all) > mostNamed {
		all = append(all[:mostNamed], fmt.Sprintf("And %d more.", len(all)-mostNamed))
	}
	return opening + " " + strings.Join(all, " ")
}

// unnumbered gives a key its table's own name, where a block reads that table twice.
func unnumbered(key string, s *outline.Source) string {
	return strings.ReplaceAll(key, s.Label+".", s.Table+".")
}
