package agent

import (
	"context"
	"slices"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

// screened is someone else's agent that has hidden columns. It reads its own copy of the data,
// where assay can hide nothing, so what it sends is held back if it shows one by its name.
type screened struct {
	spec.Agent
	client *Client
}

// Answer keeps only the query of such an answer. Run here, that gives the rows without the hidden column.
func (s screened) Answer(ctx context.Context, prompt spec.Prompt) (Answer, error) {
	sources, err := s.client.version.Sources(ctx, s.client.workspace, prompt.Catalog)
	if err != nil {
		return Answer{}, err
	}
	record := prompt.Record
	prompt.Record = func(step Step) {
		step.Output = "" // the agent's own log can quote its rows
		record(step)
	}
	answer, err := s.Agent.Answer(ctx, prompt)
	if err != nil || !s.showsHidden(answer, sources) {
		return answer, err
	}
	kept := Answer{Status: answer.Status, SQL: answer.SQL, Thread: answer.Thread, Tokens: answer.Tokens}
	if prompt.Report || answer.SQL == "" {
		kept.Status = Unusable
	}
	if kept.Status != Answered {
		kept.Error = "its answer shows a column that is hidden here: hide it in the agent itself too"
	}
	return kept, nil
}

func (s screened) showsHidden(answer Answer, sources *Sources) bool {
	for _, query := range append(answer.Queries, spec.CitedQuery{SQL: answer.SQL, Table: answer.Table}) {
		hidden := sources.HiddenIn(query.SQL)
		for _, table := range s.client.version.Definition.Tables {
			if slices.Contains(sources.Unloaded, table.Name) {
				hidden = append(hidden, table.HiddenColumns()...)
			}
		}
		names := query.SQL
		if query.Table != nil {
			for _, column := range query.Table.Columns {
				names += " " + column.Name
			}
		}
		if slices.ContainsFunc(hidden, func(name string) bool { return engine.Mentions(names, name) }) {
			return true
		}
	}
	return false
}
