package benchmarks

import (
	"cmp"
	"context"
	"encoding/json"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
)

// Baseline is a run to compare others with: a stored one, or one that ReadBaseline has read.
type Baseline struct {
	Header

	file   string // empty for a stored run
	timing *Timing
	sides  []*Side
}

// GetBaseline returns a stored run as a baseline.
func GetBaseline(ctx context.Context, workspace *engine.Workspace, id int64) (*Baseline, error) {
	header, err := GetHeader(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	asked, err := Entries(ctx, workspace, id)
	if err != nil {
		return nil, err
	}
	timing, err := timingOf(ctx, workspace, id)
	return &Baseline{Header: header, timing: timing, sides: sidesOf(header, asked)}, err
}

// sidesOf puts the repeats of each question together.
func sidesOf(run Header, asked []Entry) (sides []*Side) {
	for _, q := range asked {
		if q.Position%run.repeats() == 0 {
			sides = append(sides, &Side{question: q.Question, Verdict: judge.Good})
		}
		side := sides[len(sides)-1]
		side.summary.add(q.Verdict, 1)
		if side.Verdict == judge.Good {
			side.Number = q.Position + 1
			side.Verdict = q.Verdict
			side.Explanation = q.Explanation
			side.Fix = q.Fix
		}
	}
	return sides
}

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
	// An earlier release left out its edition and the options that nobody chose, and tried no variants unasked.
	run.Variants = cmp.Or(run.Variants, new(0))
	run.RulesEdition = cmp.Or(run.RulesEdition, firstEdition)
	run.Options = withDefaults(run.Options, run.Mode)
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
