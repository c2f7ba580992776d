package datasets

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// Question is one row of a benchmark, of a file's or an agent's, with the recorded answer if there is one.
// The tag role says what a field is to the question: see Role.
type Question struct {
	ID       string `json:"id,omitempty" yaml:"id"`
	Question string `json:"question" yaml:"question"`

	ExpectedSQL    string `json:"expected_sql,omitempty" yaml:"expected_sql" role:"truth" doc:"Several are parted by ;"`
	ExpectedAnswer string `json:"expected_answer,omitempty" yaml:"expected_answer" role:"truth"`
	Note           string `json:"note,omitempty" yaml:"note" role:"truth"`

	Group   string `json:"group,omitempty" yaml:"group" doc:"Shared by the phrasings of one question"`
	Catalog string `json:"catalog,omitempty" yaml:"catalog" role:"circumstance"`
	Tags    Texts  `json:"tags,omitempty" yaml:"tags"`
	Ordered *bool  `json:"ordered,omitempty" yaml:"ordered" role:"truth" doc:"Row order counts. If absent, the words decide"`

	AsOf       string     `json:"as_of,omitempty" yaml:"as_of" role:"circumstance" doc:"What the clock says for this question"`
	Digits     int        `json:"digits,omitempty" yaml:"digits" role:"truth" doc:"Significant digits that must agree"`
	Parameters Parameters `json:"parameters,omitempty" yaml:"parameters" role:"circumstance" doc:"Values for :name and @name"`

	ExpectedResult Results `json:"expected_result,omitempty" yaml:"expected_result" role:"truth" doc:"Rows in place of a query"`
	ExtraColumns   string  `json:"extra_columns,omitempty" yaml:"extra_columns" role:"truth" doc:"bad, review or allow"`
	Expect         string  `json:"expect,omitempty" yaml:"expect" role:"truth" doc:"refusal, if it is right to decline"`
	Conversation   string  `json:"conversation,omitempty" yaml:"conversation" doc:"Shared by the turns of one, in their order"`
	Unconfirmed    bool    `json:"unconfirmed,omitempty" yaml:"unconfirmed" role:"truth" doc:"No person has accepted it yet"`

	ActualSQL    string `json:"actual_sql,omitempty" yaml:"-" role:"answer"`
	ActualResult *Rows  `json:"actual_result,omitempty" yaml:"-" role:"answer" doc:"Graded where no query runs here"`
	ActualAnswer string `json:"actual_answer,omitempty" yaml:"-" role:"answer"`
	Label        string `json:"label,omitempty" yaml:"-" role:"answer"`
}

// Refusal is the value of Expect for a question that the agent should not answer.
const Refusal = "refusal"

// ClearAnswer removes the recorded answer, and the label, which was about that answer.
func (q *Question) ClearAnswer() { *q = q.With(Question{}, FieldsIn(Answer)) }

// HasTruth reports whether there is anything to grade an answer by.
func (q Question) HasTruth() bool {
	return strings.TrimSpace(q.ExpectedSQL+q.ExpectedAnswer+q.Note+q.Expect) != "" || q.ExpectedResult != nil
}

// Texts is a list, for which a YAML file may also have a single text.
type Texts []string

// UnmarshalYAML takes either form.
func (t *Texts) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*t = Texts{node.Value}
		return nil
	}
	return node.Decode((*[]string)(t))
}
