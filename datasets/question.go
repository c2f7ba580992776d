package datasets

// Question is one row of a benchmark, with the agent's recorded answer if there is one.
type Question struct {
	ID             string     `json:"id,omitempty"`
	Question       string     `json:"question"`
	ExpectedSQL    string     `json:"expected_sql,omitempty"`
	ExpectedAnswer string     `json:"expected_answer,omitempty"`
	Note           string     `json:"note,omitempty"`
	Ordered        bool       `json:"ordered,omitempty"`
	Group          string     `json:"group,omitempty"`
	Catalog        string     `json:"catalog,omitempty"`
	Tags           []string   `json:"tags,omitempty"`
	AsOf           string     `json:"as_of,omitempty" doc:"The date or time that clock functions give for this question"`
	Digits         int        `json:"digits,omitempty" minimum:"0" maximum:"15" doc:"To which fractions must agree"`
	Parameters     Parameters `json:"parameters,omitempty" doc:"Values for :name and @name"`
	ActualSQL      string     `json:"actual_sql,omitempty"`
	ActualAnswer   string     `json:"actual_answer,omitempty"`
	Label          string     `json:"label,omitempty"`
}
