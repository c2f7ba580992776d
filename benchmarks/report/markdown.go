package report

import (
	"fmt"
	"io"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/judge"
)

// These bound the Markdown, whatever the run: GitHub refuses a comment of more than 65,536 characters.
const (
	MostInMarkdown = 10 // failures
	mostCauses     = 5
	mostTags       = 10
	mostChecks     = 3 // of one failure
	mostNotes      = 5
	longestText    = 240
	longestTag     = 28
)

// Markdown writes a summary. Users' text goes only inside code, where no link, mention or markup is read.
func (r *Report) Markdown(out io.Writer) error {
	blocks := []string{
		fmt.Sprintf("### %s accuracy %s · %s", r.Summary.Score(), r.Outlook(), code(r.Name)),
		r.scoreLine(),
		timingLine(r.Timing.Times(), r.Timing.TokensUsed()),
	}
	if b := r.Baseline; b != nil {
		blocks = append(blocks, baselineLine(b), b.NewEdition(), timingLine(b.Timing.Times(), b.Timing.TokensUsed()))
	}
	blocks = append(blocks, r.causeList(), r.failureList(), r.tagChart(), r.noteList())
	blocks = lists.Filter(blocks, func(block string) bool { return block != "" })
	_, err := io.WriteString(out, strings.Join(blocks, "\n\n")+"\n")
	return err
}

func (r *Report) scoreLine() string {
	s := r.Summary
	line := fmt.Sprintf("**%s good** · **%s bad** · **%s to review**", figure(s.Good), figure(s.Bad), figure(s.NeedsReview))
	if s.Pending > 0 {
		line += fmt.Sprintf(" · **%s not graded yet**", figure(s.Pending))
	}
	if r.Statistics != nil {
		line += " · " + r.Statistics.Margin()
	}
	return line
}

func timingLine(times, tokens string) string {
	if times == "" {
		return ""
	}
	line := "Time to answer: " + times + "."
	if tokens != "" {
		line += " Tokens: " + tokens + "."
	}
	return line
}

func baselineLine(b *benchmarks.RunDiff) string {
	return fmt.Sprintf("Against %s: %s → %s, with **%s fixed**, **%s broken** and %s undecided. %s",
		code(b.BeforeName()), b.SharedBefore.Score(), b.SharedAfter.Score(),
		figure(len(b.Fixed)), figure(len(b.Broken)), figure(len(b.Undecided)), b.Conclusion)
}

// causeList is numbered, so that the list of failures below it stays a list of its own.
func (r *Report) causeList() string {
	overview := r.Overview(mostCauses)
	if len(overview.Listed) == 0 {
		return overview.Rest
	}
	lines := []string{"Causes:", ""}
	for i, c := range overview.Listed {
		words := c.Words()
		if c.SQL != "" {
			words += " " + code(c.SQL)
		}
		mended := strings.TrimSpace(fmt.Sprintf("**%s** if mended %s", c.IfMended.Score(), bracketed(c.Caveat())))
		lines = append(lines, fmt.Sprintf("%d. %s: %s", i+1, words, mended))
	}
	return strings.TrimSpace(strings.Join(append(lines, "", overview.Rest), "\n"))
}

func bracketed(text string) string {
	if text == "" {
		return ""
	}
	return "(" + text + ")"
}

func (r *Report) failureList() string {
	listed := r.Failures[:min(len(r.Failures), MostInMarkdown)]
	var lines []string
	for _, f := range listed {
		label := verdictWord(f.Verdict)
		if f.Regressed && f.Verdict == judge.Bad {
			label = "Broken"
		}
		// Two spaces end the line without ending the item.
		item := fmt.Sprintf("- **%s** %s  \n  %s", label, code(f.Title()), code(f.Explanation))
		if fix := f.Mend(); fix != nil {
			item += "  \n  " + code(fix.Summary)
		}
		lines = append(lines, item)
		lines = append(lines, checkList(f)...)
	}
	if more := r.Unlisted(len(listed)); more > 0 {
		lines = append(lines, fmt.Sprintf("- and %s more", figure(more)))
	}
	return strings.Join(lines, "\n")
}

// checkList has what is wrong with an answer in words. If that is one thing, the explanation has said it.
func checkList(f Failure) (lines []string) {
	faults := lists.Filter(Checks(f.ActualAnswer, f.Grade), func(c Check) bool { return c.Verdict != judge.Good })
	if len(faults) < 2 {
		return nil
	}
	for _, c := range faults[:min(len(faults), mostChecks)] {
		lines = append(lines, fmt.Sprintf("  - %s: %s", c.Label, code(c.Text)))
	}
	if more := len(faults) - mostChecks; more > 0 {
		lines = append(lines, fmt.Sprintf("  - and %s more", figure(more)))
	}
	return lines
}

// tagChart is a block of code. A bar starts each line, so no tag can close the block.
func (r *Report) tagChart() string {
	const width = 20
	if len(r.Tags) == 0 {
		return ""
	}
	lines := []string{"By tag, the weakest first:", "", "```text"}
	for _, tag := range r.WeakestTags()[:min(len(r.Tags), mostTags)] {
		good := int(math.Floor(width * tag.Percent(tag.Good) / 100))
		bar := strings.Repeat("█", good) + strings.Repeat("░", width-good)
		share := fmt.Sprintf("%d of %d", tag.Good, tag.Total)
		lines = append(lines, fmt.Sprintf("%s %7s %12s  %s", bar, tag.Score(), share, excerpt(tag.Tag, longestTag)))
	}
	if more := len(r.Tags) - mostTags; more > 0 {
		lines = append(lines, fmt.Sprintf("and %s more", figure(more)))
	}
	return strings.Join(append(lines, "```"), "\n")
}

func (r *Report) noteList() string {
	var lines []string
	notes := r.Remarks()
	for _, note := range notes[:min(len(notes), mostNotes)] {
		lines = append(lines, "- Note: "+code(note))
	}
	if more := len(notes) - mostNotes; more > 0 {
		lines = append(lines, fmt.Sprintf("- and %s more", figure(more)))
	}
	return strings.Join(lines, "\n")
}

// code returns text as a span of code, between more backticks than it has in a row.
func code(text string) string {
	text = excerpt(text, longestText)
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if text == "" || len(fence) > 1 {
		text = " " + text + " " // so that a backtick at either end is not read as part of the fence
	}
	return fence + text + fence
}

// excerpt puts text on one line of bounded length, with no character that could steer how it is shown.
func excerpt(text string, longest int) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return utf8.RuneError
		}
		return r
	}, phrase.OneLine(text))
	return phrase.Cut(text, longest)
}
