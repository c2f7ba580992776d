package draft

import (
	"io"
	"os"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/assay-eval/assay/benchmarks/report"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/fault"
)

// columns start with what a person has to check.
var columns = []string{"id", "question", "expected_sql", "unconfirmed", "tags", "expect", "ordered", "group", "catalog"}

func isYAML(target export.Target) bool { return target.Format() == "yaml" || target.Format() == "yml" }

// CheckTarget refuses a file that Write cannot write, and one that exists: someone may have spent hours confirming it.
func CheckTarget(target export.Target) error {
	if _, err := os.Stat(target.Path); err == nil {
		return fault.Errorf(fault.Conflict, "%s exists, and may hold confirmed questions: give another name", target.Path)
	}
	if isYAML(target) {
		return nil
	}
	if !target.IsCSV() && target.Format() != "xlsx" {
		return fault.Errorf(fault.Invalid, "cannot tell the format of %s: end its name in .csv, .xlsx or .yaml", target.Path)
	}
	return target.Check()
}

// Write writes a draft as a benchmark file, without the columns that no question has a value for.
func Write(workspace *engine.Workspace, questions []datasets.Question, target export.Target) (*export.Report, error) {
	if isYAML(target) {
		return workspace.ExportJob(target).WriteText(func(out io.Writer) (int, error) {
			encoder := yaml.NewEncoder(out)
			encoder.SetIndent(2)
			return len(questions), encoder.Encode(lists.Map(questions, asYAML))
		})
	}
	fields := lists.Filter(lists.Map(columns, datasets.FieldNamed), func(field datasets.Field) bool {
		return slices.ContainsFunc(questions, func(q datasets.Question) bool { return field.Text(&q) != "" })
	})
	return report.Questions(workspace, questions, fields, target)
}

func asYAML(q datasets.Question) any {
	return struct {
		ID          string   `yaml:"id,omitempty"`
		Question    string   `yaml:"question"`
		ExpectedSQL string   `yaml:"expected_sql,omitempty"`
		Unconfirmed bool     `yaml:"unconfirmed,omitempty"`
		Tags        []string `yaml:"tags,flow,omitempty"`
		Expect      string   `yaml:"expect,omitempty"`
		Ordered     *bool    `yaml:"ordered,omitempty"`
		Group       string   `yaml:"group,omitempty"`
		Catalog     string   `yaml:"catalog,omitempty"`
	}{q.ID, q.Question, q.ExpectedSQL, q.Unconfirmed, q.Tags, q.Expect, q.Ordered, q.Group, q.Catalog}
}
