package benchmarks

import (
	"encoding/json"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

// runFile is what a comparison needs of an exported run. The sample rows, which are most of it, are passed over.
type runFile struct {
	Header
	Timing  *Timing `json:"timing"`
	Results []struct {
		datasets.Question
		Verdict     judge.Verdict `json:"verdict"`
		Explanation string        `json:"explanation"`
	} `json:"results"`
}

// ReadBaseline reads a run that was exported as JSON, from any workspace.
func ReadBaseline(path string) (*Baseline, error) {
	run, err := readRunFile(path)
	if err != nil {
		return nil, err
	}
	if len(run.Results) != run.Summary.Total {
		return nil, fault.Errorf(fault.Invalid, "%s has %d results for %s, so it could let regressions through: "+
			"export a finished run with assay export RUN -o FILE.json", path, len(run.Results), questions(run.Summary.Total))
	}
	asked := make([]Entry, len(run.Results))
	for i, result := range run.Results {
		if result.ID == "" || result.Verdict != "good" && result.Verdict != "bad" && result.Verdict != "needs_review" {
			const damaged = "result %d of %s lacks its id or its verdict: export the run again"
			return nil, fault.Errorf(fault.Invalid, damaged, i+1, path)
		}
		asked[i] = Entry{Position: i, Question: result.Question, Verdict: result.Verdict, Explanation: result.Explanation}
	}
	run.Options = run.Over(defaultsOf(run.Mode)) // an earlier release left those out
	return &Baseline{Header: run.Header, file: path, timing: run.Timing, sides: sidesOf(run.Header, asked)}, nil
}

func readRunFile(path string) (*runFile, error) {
	const hint = "give a run's number, or a file made by assay export RUN -o FILE.json"
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.Errorf(fault.Invalid, "%w: %s", err, hint)
	}
	defer file.Close()
	// PowerShell redirects output as UTF-16.
	text := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	run := &runFile{}
	if err := json.NewDecoder(text).Decode(run); err != nil {
		return nil, fault.Errorf(fault.Invalid, "%s is not an exported run (%w): %s", path, err, hint)
	}
	if run.ID == 0 || run.Summary.Total == 0 {
		return nil, fault.Errorf(fault.Invalid, "%s is not an exported run: %s", path, hint)
	}
	return run, nil
}
