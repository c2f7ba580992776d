package dialect

import (
	"cmp"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"github.com/assay-eval/assay/datasets/lists"
)

// regexPiece is an escape, a set in brackets or one character.
var regexPiece = regexp.MustCompile(`(?s)\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|.`)

// regexSpellings are the pieces that DuckDB writes otherwise. PostgreSQL's classes take letters of every script.
var regexSpellings = map[string]string{`\w`: `[\pL\d_]`, `\W`: `[^\pL\d_]`, `\y`: `\b`, `\Y`: `\B`, `\b`: `\x08`, `\Z`: `\z`}

var setSpellings = strings.NewReplacer(`\\`, `\\`, `\w`, `\pL\d_`, `\b`, `\x08`,
	"[:alpha:]", `\pL`, "[:alnum:]", `\pL\d`, "[:upper:]", `\p{Lu}`, "[:lower:]", `\p{Ll}`)

// strangeToDuckDB finds what the two engines read in different ways, or only one of them reads.
var strangeToDuckDB = regexp.MustCompile(`\\[0-9BCEPQUcepuxz]|\[[.=]|\[:[<>]|\(\?[^:]|^\*\*\*`)

// postgresRegex is _postgres_regex(pattern, flags), the pattern as DuckDB writes it.
func postgresRegex(t *translator, args []*expr) *expr {
	flags, constant := args[1].literal()
	if !constant || strings.Trim(flags, "gi") != "" {
		return t.unsupported("a flag of a regular expression other than g and i")
	}
	pattern, constant := args[0].literal()
	pattern, ignoresCase := strings.CutPrefix(pattern, "(?i)")
	start := "(?s)"
	if ignoresCase || strings.Contains(flags, "i") {
		start = "(?is)"
	}
	if !constant {
		return t.apply("_computed_regex", args[0], t.string(start))
	}
	pieces := regexPiece.FindAllString(pattern, -1)
	spelled := make([]string, len(pieces))
	for i, piece := range pieces {
		switch {
		case piece == `\m` && isWordPiece(pieces, i+1), piece == `\M` && isWordPiece(pieces, i-1):
			spelled[i] = `\b`
		case piece[0] == '[':
			spelled[i] = setSpellings.Replace(piece)
		default:
			spelled[i] = cmp.Or(regexSpellings[piece], piece)
		}
	}
	translated := start + strings.Join(spelled, "")
	plain := strings.NewReplacer(`\\`, "x", `\[`, "x", `\(`, "x", "[[", "[[", "[.", "[x").Replace(pattern)
	if _, err := regexp.Compile(translated); err != nil || strangeToDuckDB.MatchString(plain) {
		return t.untranslatable("it cannot translate the regular expression '%s'", pattern)
	}
	return t.string(translated)
}

func isWordPiece(pieces []string, at int) bool {
	return at >= 0 && at < len(pieces) && len(pieces[at]) == 1 && unicode.IsLetter(rune(pieces[at][0]))
}

// longestMatch is _longest_match(regex), for a function that uses the text of a match. PostgreSQL
// takes the longest match and DuckDB the first, so it refuses a pattern for which they may differ.
func longestMatch(t *translator, args []*expr) *expr {
	pattern, constant := args[0].literal()
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if !constant || err != nil {
		return t.unsupported("taking the match of a computed regular expression")
	}
	greeds := map[bool]bool{}
	if !hasPlainChoices(tree, greeds) || len(greeds) > 1 {
		return t.unsupported("taking the match of a regular expression that can match in several lengths")
	}
	return args[0]
}

// hasPlainChoices reports whether the next character decides each choice, and notes which repeats are greedy.
func hasPlainChoices(tree *syntax.Regexp, greeds map[bool]bool) bool {
	switch tree.Op {
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		if tree.Op != syntax.OpRepeat || tree.Min != tree.Max || tree.Flags&syntax.NonGreedy != 0 {
			greeds[tree.Flags&syntax.NonGreedy == 0] = true
		}
	case syntax.OpAlternate:
		var taken []rune
		for i, choice := range tree.Sub {
			if choice.Op == syntax.OpEmptyMatch && i == len(tree.Sub)-1 {
				break // as in ab|a, where the longer is tried first
			}
			first := firstRunes(choice)
			if first == nil || overlap(taken, first) {
				return false
			}
			taken = append(taken, first...)
		}
	}
	return lists.All(tree.Sub, func(part *syntax.Regexp) bool { return hasPlainChoices(part, greeds) })
}

// firstRunes returns the ranges of characters that a match can start with, or nil if it cannot tell.
// The start and the end of the text count as characters of their own.
func firstRunes(tree *syntax.Regexp) []rune {
	switch tree.Op {
	case syntax.OpLiteral:
		return []rune{tree.Rune[0], tree.Rune[0]}
	case syntax.OpCharClass:
		return tree.Rune
	case syntax.OpBeginText, syntax.OpEndText:
		return []rune{-rune(tree.Op), -rune(tree.Op)}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus, syntax.OpRepeat:
		if tree.Op != syntax.OpRepeat || tree.Min > 0 {
			return firstRunes(tree.Sub[0])
		}
	}
	return nil
}

func overlap(ranges, others []rune) bool {
	for a := range slices.Chunk(ranges, 2) {
		for b := range slices.Chunk(others, 2) {
			if a[0] <= b[1] && b[0] <= a[1] {
				return true
			}
		}
	}
	return false
}

// regexGroups is _regex_groups(text, regex): for each match, an array of its groups, or of itself if there are none.
func regexGroups(t *translator, args []*expr) *expr {
	pattern, constant := args[1].literal()
	compiled, err := regexp.Compile(pattern)
	if !constant || err != nil {
		return unknown() // _longest_match has said why
	}
	var groups []string
	for group := min(1, compiled.NumSubexp()); group <= compiled.NumSubexp(); group++ {
		groups = append(groups, fmt.Sprintf("regexp_extract_all(a, b, %d)[i]", group))
	}
	each := "list_transform(generate_series(1, len(regexp_extract_all(a, b))), lambda i: [%s])"
	return t.fill(fmt.Sprintf(each, strings.Join(groups, ", ")), args...)
}

var replacementEscape = regexp.MustCompile(`(?s)\\.?`)

// postgresReplacement is _postgres_replacement(text), in which \& is the match and a stray backslash is itself.
func postgresReplacement(t *translator, args []*expr) *expr {
	text, constant := args[0].literal()
	if !constant {
		return t.apply("_computed_replacement", args[0])
	}
	return t.string(replacementEscape.ReplaceAllStringFunc(text, func(escape string) string {
		switch {
		case escape == `\&`:
			return `\0`
		case escape == `\\`, len(escape) == 2 && '1' <= escape[1] && escape[1] <= '9':
			return escape
		}
		return `\` + escape
	}))
}

// similarRegex is _similar_regex(pattern), the regular expression that a pattern of SIMILAR TO stands for.
func similarRegex(t *translator, args []*expr) *expr {
	pattern, constant := args[0].literal()
	if !constant {
		return t.unsupported("SIMILAR TO with a computed pattern")
	}
	spellings := map[string]string{"%": ".*", "_": ".", ".": `\.`, "^": `\^`, "$": `\$`}
	respell := func(piece string) string { return cmp.Or(spellings[piece], piece) }
	return t.string("^(?:" + regexPiece.ReplaceAllStringFunc(pattern, respell) + ")$")
}
