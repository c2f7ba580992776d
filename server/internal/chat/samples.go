package chat

import (
	"context"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
)

// Samples are questions to start a conversation with.
type Samples struct {
	Configured []string `json:"configured"`
	Generated  []string `json:"generated" doc:"From the agent's terms, tables and examples; none until its data is loaded"`
}

// SamplesOf returns a version's sample questions.
func SamplesOf(ctx context.Context, workspace *engine.Workspace, version *agent.Version) (Samples, error) {
	const most = 6
	samples := Samples{append([]string{}, version.Definition.SampleQuestions...), []string{}}
	suggested, err := version.Suggest(ctx, workspace)
	if code := fault.CodeOf(err); code == fault.NotFound || code == fault.Invalid {
		err = nil
	}
	for _, question := range suggested {
		known := slices.Contains(samples.Configured, question) || slices.Contains(samples.Generated, question)
		if len(samples.Generated) < most && !known {
			samples.Generated = append(samples.Generated, question)
		}
	}
	return samples, err
}
