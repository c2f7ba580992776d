package benchmarks

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/reason"
)

// Baseline is a run to compare others with: a stored one, or one that ReadBaseline has read.
type Baseline struct {
	Header

	file    string // empty for a stored run
	timing  *Timing
	askings []*asking
	given   []remembered // the reviews in its file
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
	return &Baseline{Header: header, timing: timing, askings: header.askingsOf(asked)}, err
}

// reviews returns those that a file brings. The baseline may be nil.
func (b *Baseline) reviews() []remembered {
	if b == nil {
		return nil
	}
	return b.given
}

// runFile is what a comparison needs of an exported run. The sample rows, which are most of it, are passed over.
type runFile struct {
	Header
	Timing  *Timing `json:"timing"`
	Results []struct {
		datasets.Question
		Verdict     judge.Verdict   `json:"verdict"`
		Graded      judge.Verdict   `json:"graded"`
		Reason      reason.Code     `json:"reason"`
		Explanation string          `json:"explanation"`
		Warnings    []judge.Warning `json:"warnings"`
		Figures     []judge.Figure  `json:"figures"`
		RowsDigest  string          `json:"rows_digest"`
		Reviews     []Review        `json:"reviews"`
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
		asked[i] = Entry{Position: i, Question: result.Question, Verdict: result.Verdict, Grade: judge.Grade{
			Verdict: cmp.Or(result.Graded, result.Verdict), Reason: result.Reason, Explanation: result.Explanation,
			Warnings: result.Warnings, Figures: result.Figures, RowsDigest: result.RowsDigest,
		}}
	}
	// An earlier release left out its edition and the options that nobody chose, and tried no variants unasked.
	run.Variants = cmp.Or(run.Variants, new(0))
	run.RulesEdition = cmp.Or(run.RulesEdition, firstEdition)
	run.Options = withDefaults(run.Options, run.Mode)
	baseline := &Baseline{Header: run.Header, file: path, timing: run.Timing, askings: run.askingsOf(asked)}
	baseline.given = run.reviewsOf(baseline.askings, filepath.Base(path))
	return baseline, nil
}

// reviewsOf returns the last review of each result. One that was withdrawn is among them, and ends any older one.
func (run *runFile) reviewsOf(askings []*asking, file string) (given []remembered) {
	for _, a := range askings {
		for _, result := range a.results {
			reviews := run.Results[result.Position].Reviews
			if len(reviews) == 0 {
				continue
			}
			last := reviews[len(reviews)-1]
			last.ReviewedIn, last.File = cmp.Or(last.ReviewedIn, run.ID), cmp.Or(last.File, file)
			if last.Verdict == AsGraded || last.Verdict == result.Verdict && last.Verdict != judge.NeedsReview {
				given = append(given, remembered{Review: last, occasion: result.occasion})
			}
		}
	}
	return given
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
