package questions

import (
	"context"
	"slices"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
)

// ImportOptions say how a file goes into a benchmark.
type ImportOptions struct {
	Replace     bool   `query:"replace" doc:"Drop the questions that the file lacks"`
	Clashes     string `query:"clashes" enum:"reword,add" default:"reword" doc:"For a row with a known id and other words"`
	Preview     bool   `query:"preview" doc:"Only say what the import would do"`
	BaseVersion int    `query:"base_version" minimum:"0" doc:"That of a preview. If the benchmark has changed since, it fails"`
}

// Imported says what an import did, or would do.
type Imported struct {
	Version int              `json:"version" doc:"The agent's, after the import"`
	Added   int              `json:"added"`
	Updated int              `json:"updated" doc:"Questions of the file that the benchmark had"`
	Total   int              `json:"total"`
	Changed int              `json:"changed" doc:"Questions that differ afterwards, phrasings included"`
	Deleted int              `json:"deleted"`
	Clashes int              `json:"clashes" doc:"Rows that have the id of a question with other words"`
	Changes []QuestionChange `json:"changes,omitempty" doc:"Up to 200 of each kind"`
	Notes   []string         `json:"notes,omitempty"`
}

// Import merges a file's questions into an agent's benchmark. A column that the file lacks changes nothing.
func Import(
	ctx context.Context, workspace *engine.Workspace, name string, file *datasets.Benchmark, options ImportOptions,
) (*Imported, error) {
	base, err := agent.Get(ctx, workspace, name, agent.Sandbox, options.BaseVersion)
	if err != nil {
		return nil, err
	}
	seen, err := List(base)
	if err != nil {
		return nil, err
	}
	if options.Preview {
		_, report := merge(seen, file, options)
		report.Version = base.Number
		return report, nil
	}
	var report *Imported
	version, err := edit(ctx, workspace, name, func(d *agent.Definition) error {
		unchanged := func(a, b agent.Question) bool { return differences(a, b) == nil }
		if options.BaseVersion != 0 && !slices.EqualFunc(seen, d.Benchmark, unchanged) {
			return fault.Errorf(fault.Conflict, "the benchmark has changed since the preview: try again, to see a new one")
		}
		d.Benchmark, report = merge(d.Benchmark, file, options)
		return nil
	})
	if err != nil {
		return nil, err
	}
	report.Version = version.Number
	return report, nil
}

// merge returns a benchmark with a file's questions in it.
func merge(before []agent.Question, file *datasets.Benchmark, options ImportOptions) ([]agent.Question, *Imported) {
	m := newMatching(before, file)
	report := &Imported{Notes: slices.Clone(file.Notes)}
	if file.Answered {
		report.Notes = append(report.Notes,
			"The recorded answers were left out: an agent's benchmark has only questions and their ground truth.")
	}
	for row, at := range m.clashes() {
		report.note(clash, before[at], m.rows[row])
		if options.Clashes != "add" {
			m.pair(row, at)
		}
	}
	after := m.updated()
	idsFromFile := options.Replace && file.HasColumn("id") // no other question is left to have them
	var inFile, added []agent.Question
	for row, q := range m.rows {
		if at, known := m.questionOf[row]; known {
			report.Updated++
			if idsFromFile {
				after[at].ID = q.ID
			}
			inFile = append(inFile, after[at])
			continue
		}
		if _, taken := m.byID[q.ID]; taken && !idsFromFile {
			q.ID = "" // it gets one from its words
		}
		report.note(addition, agent.Question{}, q)
		inFile = append(inFile, q)
		added = append(added, q)
	}
	for at, was := range before {
		if options.Replace && !m.isPaired[at] {
			report.note(deletion, was, agent.Question{})
		} else if differences(was, after[at]) != nil {
			report.note(change, was, after[at])
		}
	}
	all := slices.Concat(after, added)
	if options.Replace {
		all = inFile
	}
	report.Total = len(all)
	return all, report
}
