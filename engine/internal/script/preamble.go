package script

import (
	"regexp"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/sqltext"
)

var (
	preambleWords = []string{"SET", "USE", "DECLARE", "GO"}
	writingWords  = strings.Fields("INSERT UPDATE DELETE MERGE DROP CREATE ALTER TRUNCATE EXEC EXECUTE GRANT ATTACH DETACH COPY")
	// These settings of T-SQL change no query's rows, or only restate the default.
	harmless = regexp.MustCompile(`(?i)^(GO|SET (NOCOUNT|XACT_ABORT|STATISTICS \w+) (ON|OFF)|` +
		`SET TRANSACTION ISOLATION LEVEL .*|SET DATEFIRST 7|SET DATEFORMAT MDY|` +
		`SET (ANSI_NULLS|ANSI_WARNINGS|ARITHABORT|QUOTED_IDENTIFIER|CONCAT_NULL_YIELDS_NULL) ON)$`)
)

// Query returns the query that a text comes down to. Text that is no script
// of the kind that it knows comes back with only its parameters filled in.
func (s Script) Query(sql string) (string, error) {
	tokens := s.Syntax.Lex(sql)
	preamble, query := splitPreamble(tokens)
	if preamble == nil || query == nil || writes(tokens) {
		return s.fill(sql)
	}
	for _, statement := range preamble {
		if err := s.apply(sql, statement); err != nil {
			return "", err
		}
	}
	if query[len(query)-1].Is("GO") {
		query = sqltext.TrimSemicolons(query[:len(query)-1])
	}
	if sqltext.Has(query, ";") || assigns(query) {
		return "", cannotRun("a script with several queries")
	}
	return s.fill(sqltext.TextOf(sql, query))
}

// splitPreamble needs no semicolons, as T-SQL does not.
func splitPreamble(tokens []sqltext.Token) (preamble [][]sqltext.Token, query []sqltext.Token) {
	if !tokens[0].Is(preambleWords...) {
		return nil, tokens
	}
	depth := 0
	for i, token := range tokens {
		starts := depth == 0
		depth += token.Nesting()
		switch {
		case starts && token.Is("SELECT", "WITH"):
			return preamble, tokens[i:]
		case starts && token.Is(preambleWords...):
			preamble = append(preamble, []sqltext.Token{token})
		case !token.Is(";"):
			preamble[len(preamble)-1] = append(preamble[len(preamble)-1], token)
		}
	}
	return preamble, nil
}

// writes reports whether a script changes anything but its own variables and temporary tables.
func writes(tokens []sqltext.Token) bool {
	for i, token := range tokens {
		target := tokens[i+1 : min(i+3, len(tokens))]
		if token.Is(writingWords...) && !sqltext.Has(target, "@", "#") {
			return true
		}
	}
	return false
}

// assigns finds T-SQL's SELECT @name = value, which gives no rows.
func assigns(query []sqltext.Token) bool {
	for i := 3; i < len(query); i++ {
		if query[i].Is("=") && query[i-2].Is("@") && (query[i-3].Is("SELECT") || i > 3 && query[i-4].Is("TOP")) {
			return true
		}
	}
	return false
}

func (s Script) apply(sql string, statement []sqltext.Token) error {
	words := lists.Map(statement, func(token sqltext.Token) string { return token.Text })
	last := statement[len(statement)-1]
	switch {
	case harmless.MatchString(strings.Join(words, " ")):
		return nil
	case statement[0].Is("USE") && len(statement) <= 3 && last.IsName() && s.InUse(last.Name()):
		return nil
	case len(statement) > 3 && statement[0].Is("DECLARE") && statement[1].Is("@"):
		return s.declare(sql, statement[1:])
	case len(statement) > 4 && statement[0].Is("SET") && statement[1].Is("@") && statement[3].Is("="):
		return s.assign(statement[2].Text, sqltext.TextOf(sql, statement[4:]))
	}
	return cannotRun(sqltext.TextOf(sql, statement))
}

func cannotRun(what string) error {
	return fault.Errorf(fault.Unsupported, "assay runs one query, and cannot take in what comes before it: %.80s", what)
}
