package report

import (
	"bytes"
	"context"
	"encoding/json"
	"io"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
)

// writeJSON writes the document that Get gives, with a line for each result, and holds only one of them at a time.
func writeJSON(ctx context.Context, workspace *engine.Workspace, run benchmarks.Run, out io.Writer) (written int, err error) {
	run.Results, run.Truncated = []benchmarks.Result{}, false
	frame, err := json.Marshal(run)
	if err != nil {
		return 0, err
	}
	// No text can be taken for this key, as a quote inside text is escaped.
	const opening = `"results":[`
	at := bytes.LastIndex(frame, []byte(opening)) + len(opening)
	if _, err := out.Write(export.Escape(frame[:at])); err != nil {
		return 0, err
	}
	before := "\n"
	for result, err := range benchmarks.Results(ctx, workspace, run.ID, benchmarks.Selection{WithDiff: true}) {
		if err != nil {
			return 0, err
		}
		line, err := json.Marshal(result)
		if err != nil {
			return 0, err
		}
		if _, err := io.WriteString(out, before+string(export.Escape(line))); err != nil {
			return 0, err
		}
		before = ",\n"
		written++
	}
	_, err = io.WriteString(out, "\n"+string(export.Escape(frame[at:]))+"\n")
	return written, err
}
