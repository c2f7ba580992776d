package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/charmbracelet/lipgloss"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/judge"
)

// terminal writes a command's output: for people, or with --json for programs.
type terminal struct {
	json      bool
	wroteJSON bool
	bare      bool               // stdout is for a script to keep, as with --json
	renderer  *lipgloss.Renderer // drops colour for a pipe or NO_COLOR
}

func newTerminal() *terminal { return &terminal{renderer: lipgloss.NewRenderer(os.Stdout)} }

// styled is text that is safe to print as it is.
type styled string

// document prints value if --json was given.
func (t *terminal) document(value any) error {
	if !t.json {
		return nil
	}
	t.wroteJSON = true
	return export.WriteJSON(os.Stdout, value)
}

// say prints a line of the result, unless --json was given.
func (t *terminal) say(format string, args ...any) {
	if !t.json {
		printLine(os.Stdout, format, args)
	}
}

func (t *terminal) sayNotes(notes []string) {
	for _, note := range notes {
		t.say("%s", t.faint("Note: "+oneLine(note)))
	}
}

// conclude prints the document, and ends with status 1 unless all is well.
func (t *terminal) conclude(document any, isWell bool) error {
	if err := t.document(document); err != nil || isWell {
		return err
	}
	return errNotGood
}

// note prints a line about the result, which with --json goes to stderr.
func (t *terminal) note(format string, args ...any) {
	if t.json || t.bare {
		printLine(os.Stderr, format, args)
	} else {
		printLine(os.Stdout, format, args)
	}
}

// warn prints a line that must be seen even if the result goes to a file.
func (t *terminal) warn(format string, args ...any) { printLine(os.Stderr, format, args) }

func printLine(out io.Writer, format string, args []any) {
	for i, arg := range args {
		if _, safe := arg.(styled); !safe {
			args[i] = untrusted{arg}
		}
	}
	fmt.Fprintf(out, format+"\n", args...)
}

// untrusted formats a value of any type, such as an error or a list, as printable text.
type untrusted struct{ value any }

func (u untrusted) Format(out fmt.State, verb rune) {
	fmt.Fprint(out, printable(fmt.Sprintf(fmt.FormatString(out, verb), u.value)))
}

// printable keeps text from data, questions and models from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if export.SteersTerminal(r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// afterColon returns ": text", or nothing if there is no text.
func afterColon(text string) string {
	if text == "" {
		return ""
	}
	return ": " + text
}

func (t *terminal) paint(style lipgloss.Style, text string) styled {
	return styled(style.Renderer(t.renderer).Render(printable(text)))
}

func (t *terminal) bold(text string) styled  { return t.paint(lipgloss.NewStyle().Bold(true), text) }
func (t *terminal) faint(text string) styled { return t.paint(lipgloss.NewStyle().Faint(true), text) }

// progress returns a bar on stderr that shows only on a terminal. A total of -1 makes it a spinner.
func (t *terminal) progress(total int, description string) *progressbar.ProgressBar {
	watched := term.IsTerminal(int(os.Stderr.Fd())) && (t.json || term.IsTerminal(int(os.Stdout.Fd())))
	visible := watched && os.Getenv("NO_COLOR") == ""
	out := io.Discard
	if visible {
		out = os.Stderr
	}
	return progressbar.NewOptions(total, progressbar.OptionSetWriter(out), progressbar.OptionSetVisibility(visible),
		progressbar.OptionSetDescription(description), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true))
}

// while shows a spinner for as long as work takes.
func while[T any](t *terminal, description string, work func() (T, error)) (T, error) {
	spinner := t.progress(-1, description)
	defer func() { _ = spinner.Finish() }()
	return work()
}

var (
	marks   = map[judge.Verdict]string{judge.Good: "✓", judge.Bad: "✗", judge.NeedsReview: "?"}
	colours = map[judge.Verdict]lipgloss.Color{judge.Good: "2", judge.Bad: "1", judge.NeedsReview: "3"}
)

func (t *terminal) coloured(verdict judge.Verdict, text string) styled {
	return t.paint(lipgloss.NewStyle().Foreground(colours[verdict]), text)
}

// sayEach prints sentences under the line that they are about.
func (t *terminal) sayEach(sentences []string) {
	for _, sentence := range sentences {
		t.say("  %s", sentence)
	}
}

func counted[N int | int64](n N, noun string) string { return phrase.Count(n, noun) }
func oneLine(text string) string                     { return phrase.OneLine(text) }
