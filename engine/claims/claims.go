// Package claims checks what a report says against the rows that it rests on. It needs no model.
//
// A report is cut into sentences (sentences.go), whose words are matched with a table's labels and columns (tokens.go).
// Each figure is then tied to its rows (scope.go) and its measure (subject.go), and set against all that it may stand for
// (candidates.go, figure.go). One that matches nothing is contradicted unless there is a doubt (doubts.go).
// Ranks, directions and comparisons come last, as the figures tell what they are about. Each table is checked by itself,
// and verdicts.go joins what they say.
package claims

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
)

// Status says how a claim stands to the rows.
type Status string

// The statuses.
const (
	Found        Status = "found"   // it is a cell
	Derived      Status = "derived" // it follows from cells
	Contradicted Status = "contradicted"
	Unsupported  Status = "unsupported"
)

// Holds reports whether the rows bear a claim out.
func (s Status) Holds() bool { return s == Found || s == Derived }

// The kinds of claim.
const figureKind, rankKind, directionKind, comparisonKind = "figure", "rank", "direction", "comparison"

// Claim is a statement of a report that was checked.
type Claim struct {
	Text    string      `json:"text"`
	Start   int         `json:"start" doc:"Where it begins in the answer, in characters from 0"`
	End     int         `json:"end"`
	Kind    string      `json:"kind" enum:"figure,rank,direction,comparison"`
	Status  Status      `json:"status" enum:"found,derived,contradicted,unsupported"`
	Working string      `json:"working,omitempty" doc:"What the rows say, with the sum behind it"`
	Cells   []ClaimCell `json:"cells,omitempty" doc:"The first 12 that it rests on. Absent once previews have expired"`
}

// ClaimCell is a cell behind a claim.
type ClaimCell struct {
	Source string `json:"source" doc:"Such as query 2, or the expected rows"`
	Row    int    `json:"row" doc:"From 1"`
	Label  string `json:"label,omitempty" doc:"The row's labels"`
	Column string `json:"column"`
	Value  string `json:"value"`
}

// Source is a result that a report rests on.
type Source struct {
	Name string
	SQL  string // tells whether the rows are all there are, and which figures were asked for
	Rows *datasets.Rows
}

// ExpectedRows is the name of the source that is the ground truth, and not the agent's own.
const ExpectedRows = "the expected rows"

// OwnRows is the name of an answer's source where it has only one.
const OwnRows = "the answer's rows"

func (s Source) isExpected() bool { return s.Name == ExpectedRows }

// Report is an answer in words.
type Report struct {
	Text, Question string
	Expected       string // the expected answer in words, and the note, whose figures the report may repeat
	Sources        []Source
}

// Findings is what the rows say of a report.
type Findings struct {
	Claims    []Claim
	Coverage  Coverage // of the expected rows
	Unchecked string   // why nothing was checked, though there are rows
}

// Longest is how many bytes of text are checked.
const Longest = 100_000

// Check returns no claims for a report that has no rows.
func Check(r Report) (findings Findings) {
	// Any text may come here, and a slip in reading one must cost only its own check.
	defer func() {
		if cause := recover(); cause != nil {
			findings = Findings{Unchecked: fmt.Sprintf("assay failed to read it (%v)", cause)}
		}
	}()
	return findingsOf(r)
}

func findingsOf(r Report) Findings {
	var tables []*table
	for _, source := range r.Sources {
		if source.Rows != nil {
			tables = append(tables, tableOf(source))
		}
	}
	if tables == nil {
		return Findings{}
	} else if len(r.Text) > Longest {
		return Findings{Unchecked: fmt.Sprintf("it is over %d kB", Longest/1000)}
	}
	doc := documentOf(r, tables)
	checks := lists.Map(tables, doc.check)
	verdicts := merge(checks)
	doc.explainByOtherFigures(verdicts, tables)
	verdicts = lists.Filter(verdicts, doc.isClaim)
	findings := Findings{Claims: doc.claimsOf(verdicts)}
	if expected := lists.Find(checks, func(c *check) bool { return c.isExpected() }); expected != nil {
		findings.Coverage = expected.coverage()
	}
	return findings
}

func (d *document) claimsOf(verdicts []verdict) (claims []Claim) {
	var bytes, characters int
	for _, v := range verdicts {
		if v.start < bytes {
			continue // two tables cut the words differently
		}
		start := characters + utf8.RuneCountInString(d.text[bytes:v.start])
		text := d.text[v.start:v.end]
		bytes, characters = v.end, start+utf8.RuneCountInString(text)
		claim := Claim{Text: text, Start: start, End: characters, Kind: v.kind, Status: v.status, Working: v.working}
		if v.reading.of != nil {
			claim.Cells = v.table.cellsOf(v.reading)
		}
		claims = append(claims, claim)
	}
	return claims
}

// With returns the claims that have a status.
func With(claims []Claim, status Status) []Claim {
	return lists.Filter(claims, func(c Claim) bool { return c.Status == status })
}

// WithoutCells returns claims as they are kept once their rows have expired.
func WithoutCells(claims []Claim) []Claim {
	claims = slices.Clone(claims)
	for i := range claims {
		claims[i].Cells = nil
		if claims[i].Status != Contradicted {
			claims[i].Working = ""
		}
	}
	return claims
}

// Describe quotes a claim among the words around it, with what the rows say.
func (c Claim) Describe(report string) string {
	const reach = 45
	text := []rune(report)
	before, after := string(text[max(0, c.Start-reach):c.Start]), string(text[c.End:min(len(text), c.End+reach)])
	if _, rest, cut := strings.Cut(before, " "); cut && c.Start > reach {
		before = "…" + rest
	}
	if last := strings.LastIndex(after, " "); last >= 0 && c.End+reach < len(text) {
		after = after[:last] + "…"
	}
	before = before[max(strings.LastIndex(before, "\n")+1, strings.LastIndex(before, ". ")+1):]
	after, _, _ = strings.Cut(after, "\n")
	after, _, _ = strings.Cut(after, ". ")
	around := strings.Trim(phrase.OneLine(strings.ReplaceAll(before+c.Text+after, "*", "")), " -.")
	quoted := fmt.Sprintf("“%s” in “%s”", c.Text, around)
	if around == c.Text {
		quoted = "“" + c.Text + "”"
	}
	if c.Working == "" {
		return quoted
	}
	return quoted + ": " + c.Working
}
