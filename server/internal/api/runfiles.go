package api

import (
	"bytes"
	"cmp"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/fault"
)

// RunFiles are the files of assay run, for a request that needs more than one.
type RunFiles struct {
	File     *InlineFile `json:"file,omitempty" doc:"A benchmark file, in place of questions"`
	Answers  *InlineFile `json:"answers,omitempty" doc:"The recorded answers, if they are not with the questions"`
	Encoding string      `json:"encoding,omitempty" doc:"Of these files, such as windows-1252; by default UTF-8"`
}

// InlineFile is a file inside JSON.
type InlineFile struct {
	Filename string `json:"filename" minLength:"1" maxLength:"200" doc:"Its ending says the format"`
	Content  []byte `json:"content" doc:"In base64"`
}

// benchmarkOf returns the questions of a request with their answers, or nil if it leaves them to the agent.
func (s *server) benchmarkOf(r RunRequest) (benchmark *datasets.Benchmark, err error) {
	options := datasets.Options{Encoding: r.Encoding, MaxQuestions: s.workspace.Options().MaxQuestions, Dialect: r.Dialect}
	switch {
	case r.File != nil && r.Questions != nil:
		return nil, fault.Errorf(fault.Invalid, "give either file or questions")
	case r.Answers != nil && (r.Agent != "" || r.File == nil && r.Questions == nil):
		return nil, fault.Errorf(fault.Invalid, "answers go with file or questions, and with no agent")
	case r.File != nil:
		err = s.readInline(r.File, func(path string) (err error) {
			benchmark, err = datasets.ReadBenchmark(path, options)
			return err
		})
	case r.Questions != nil:
		benchmark, err = datasets.NewBenchmark(cmp.Or(r.Agent, "unnamed"), r.Questions)
		err = fault.OfInput(err)
	}
	if err != nil || r.Answers == nil {
		return benchmark, err
	}
	return benchmark, s.readInline(r.Answers, func(path string) error { return benchmark.AddAnswers(path, options) })
}

func (s *server) readInline(file *InlineFile, read func(path string) error) error {
	return s.withFile(file.Filename, bytes.NewReader(file.Content), func(path string, _ int64) error {
		return fault.OfInput(inTurn(fileTurns, read)(path))
	})
}
