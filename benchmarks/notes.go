package benchmarks

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/assay-eval/assay/datasets/lists"
)

// NoteKind is what a note is about.
type NoteKind string

// The kinds. A note from an earlier release has none, unless its judge changed.
const (
	OfFile        NoteKind = "file"
	OfAgent       NoteKind = "agent"
	OfBenchmark   NoteKind = "benchmark"
	OfCalibration NoteKind = "calibration"
	OfRegrade     NoteKind = "regrade"
	Changed       NoteKind = "changed"       // something that verdicts rest on changed before the run ended
	JudgeChanged  NoteKind = "judge_changed" // that was the model or the prompt that judges words
)

// Note is something to know about a run.
type Note struct {
	Kind NoteKind `json:"kind"`
	Text string   `json:"text"`
}

// Notes are a run's. Its JSON has only their texts.
type Notes []Note

// add says each thing once.
func (n *Notes) add(kind NoteKind, format string, args ...any) {
	if note := (Note{kind, fmt.Sprintf(format, args...)}); !slices.Contains(n.Texts(), note.Text) {
		*n = append(*n, note)
	}
}

// Have reports whether there is a note of a kind.
func (n Notes) Have(kind NoteKind) bool {
	return slices.ContainsFunc(n, func(note Note) bool { return note.Kind == kind })
}

// Texts returns what the notes say.
func (n Notes) Texts() []string { return lists.Map(n, func(note Note) string { return note.Text }) }

// MarshalJSON writes the texts.
func (n Notes) MarshalJSON() ([]byte, error) { return json.Marshal(n.Texts()) }

// UnmarshalJSON reads them back, as from an exported run.
func (n *Notes) UnmarshalJSON(document []byte) error {
	var texts []string
	err := json.Unmarshal(document, &texts)
	for _, text := range texts {
		*n = append(*n, Note{Text: text})
	}
	return err
}
