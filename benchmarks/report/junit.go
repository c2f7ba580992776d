package report

import (
	"encoding/xml"
	"fmt"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/judge"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Seconds  float64     `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Seconds float64       `xml:"time,attr"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Detail  string `xml:",chardata"`
}

// JUnit returns the run as a test report for CI: a bad answer fails, and one that needs review is skipped.
// A result's warnings are its output.
func JUnit(r *benchmarks.Run) ([]byte, error) {
	suite := junitSuite{
		Name: r.Name, Tests: len(r.Results), Failures: r.Summary.Bad, Skipped: r.Summary.NeedsReview, Seconds: r.Seconds,
	}
	for _, result := range r.Results {
		test := junitCase{Name: result.Question.Question + " [" + result.ID + "]", Class: r.Name, Seconds: result.Seconds}
		if result.Repeat > 0 {
			test.Name += fmt.Sprint(" #", result.Repeat)
		}
		test.Output = warningText(result.Warnings)
		expected, actual := result.Sides(r.Mode)
		switch result.Verdict {
		case judge.Bad:
			detail := "Expected:\n" + expected + "\nActual:\n" + actual
			if fix := result.Fix; fix != nil {
				detail += "\n" + fix.Summary + "\n" + fix.SQL
			}
			test.Failure = &junitOutcome{Message: result.Explanation, Type: string(result.Reason), Detail: detail}
		case judge.NeedsReview:
			test.Skipped = &junitOutcome{Message: string(result.Reason) + ": " + result.Explanation}
		}
		suite.Cases = append(suite.Cases, test)
	}
	document, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	return []byte(xml.Header + string(document) + "\n"), err
}
