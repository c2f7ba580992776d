// Package spec holds what every kind of agent shares: its definition, the file for it, and its answers.
package spec

import (
	"strings"

	"github.com/assay-eval/assay/datasets"
)

// Definition is all that a version of an agent is.
type Definition struct {
	Name        string `json:"name,omitempty" yaml:"name"`
	Description string `json:"description,omitempty" yaml:"description"`
	Catalog     string `json:"catalog,omitempty" yaml:"catalog" doc:"If empty, that of the question, else the default one"`
	Dialect     string `json:"dialect,omitempty" yaml:"dialect"`
	IgnoreCase  bool   `json:"ignore_case,omitempty" yaml:"ignore_case" doc:"Text compares without case"`

	Connection *Connection `json:"connection,omitempty" yaml:"connection" doc:"Absent if built in. Only the command line sets it"`

	Tables       []AgentTable `json:"tables,omitzero" yaml:"tables" doc:"If absent, all those of the catalog; if empty, none"`
	Joins        []Join       `json:"joins,omitempty" yaml:"joins"`
	Instructions Texts        `json:"instructions,omitempty" yaml:"instructions"`
	Expressions  []Expression `json:"expressions,omitempty" yaml:"expressions"`
	Examples     []Example    `json:"examples,omitempty" yaml:"examples"`
	Functions    Texts        `json:"functions,omitempty" yaml:"functions" doc:"The saved functions that it may use"`

	SampleQuestions Texts               `json:"sample_questions,omitempty" yaml:"sample_questions"`
	Benchmark       []datasets.Question `json:"benchmark,omitempty" yaml:"benchmark" doc:"The agent never sees its answers"`

	// InstructionIDs stands apart so that an instruction is a plain text, in JSON as in a file.
	InstructionIDs map[string]string `json:"instruction_ids,omitempty" yaml:"-" doc:"The id of each instruction, by its text"`
}

// Texts is a list, for which a file may also have a single text.
type Texts = datasets.Texts

// AgentTable is a table that an agent may read.
type AgentTable struct {
	Name        string        `json:"name" yaml:"name" doc:"table, schema.table or catalog.schema.table"`
	Description string        `json:"description,omitempty" yaml:"description"`
	Synonyms    Texts         `json:"synonyms,omitempty" yaml:"synonyms"`
	Columns     []AgentColumn `json:"columns,omitempty" yaml:"columns" doc:"Those that need explaining or hiding"`
	MetricView  bool          `json:"metric_view,omitempty" yaml:"metric_view" doc:"It is one in its Genie space"`
}

// AgentColumn explains a column, or hides it.
type AgentColumn struct {
	Name        string `json:"name" yaml:"name"`
	Description string `json:"description,omitempty" yaml:"description"`
	Synonyms    Texts  `json:"synonyms,omitempty" yaml:"synonyms"`
	Hidden      bool   `json:"hidden,omitempty" yaml:"hidden" doc:"It does not exist for the agent or its users"`
}

// Join says how two tables belong together.
type Join struct {
	Left        string `json:"left" yaml:"left"`
	Right       string `json:"right" yaml:"right"`
	Condition   string `json:"condition" yaml:"condition" doc:"SQL that calls the tables by their names"`
	Description string `json:"description,omitempty" yaml:"description"`
}

// Expression is a business term in SQL: a measure, a filter or a derived column.
type Expression struct {
	Name        string `json:"name" yaml:"name"`
	SQL         string `json:"sql" yaml:"sql"`
	Filter      string `json:"filter,omitempty" yaml:"filter" doc:"For a measure: the condition on the rows that it counts"`
	Description string `json:"description,omitempty" yaml:"description"`
	Synonyms    Texts  `json:"synonyms,omitempty" yaml:"synonyms"`
}

// Meaning is what a term's SQL does not say.
func (e Expression) Meaning() string {
	if e.Filter == "" {
		return e.Description
	}
	return strings.TrimSpace("Only rows where " + e.Filter + " count. " + e.Description)
}

// Example is a question with the query that answers it.
type Example struct {
	ID       string `json:"id,omitempty" yaml:"id" doc:"It stays through edits, so that two of them can be merged"`
	Question string `json:"question" yaml:"question"`
	SQL      string `json:"sql" yaml:"sql"`
	Guidance string `json:"guidance,omitempty" yaml:"guidance"`

	Parameters datasets.Parameters `json:"parameters,omitempty" yaml:"parameters" doc:"Default values for :name and @name"`
}

// Connection leads to someone else's agent. It has exactly one of Command, URL and GenieSpace with URL.
type Connection struct {
	Command   []string `json:"command,omitempty" yaml:"command" doc:"The program and its arguments; no shell reads them"`
	Dir       string   `json:"dir,omitempty" yaml:"dir"`
	Env       Texts    `json:"env,omitempty" yaml:"env" doc:"Environment variables that the command is given"`
	SecretEnv Texts    `json:"secret_env,omitempty" yaml:"secret_env" doc:"Likewise, but their values are never stored"`

	URL        string `json:"url,omitempty" yaml:"url"`
	GenieSpace string `json:"genie_space,omitempty" yaml:"genie_space" doc:"The id of a space in the Databricks workspace at url"`
	TokenEnv   string `json:"token_env,omitempty" yaml:"token_env" doc:"The environment variable that holds a bearer token"`

	Headers    map[string]string `json:"headers,omitempty" yaml:"headers"`
	HeadersEnv map[string]string `json:"headers_env,omitempty" yaml:"headers_env" doc:"Each secret header's environment variable"`
	Proxy      string            `json:"proxy,omitempty" yaml:"proxy"`

	OpenAIModel string `json:"openai_model,omitempty" yaml:"openai_model" doc:"The model to ask for chat completions at url"`
	MCPTool     string `json:"mcp_tool,omitempty" yaml:"mcp_tool" doc:"The tool to call on the MCP server at url or command"`

	Request Template          `json:"request,omitempty" yaml:"request" doc:"The JSON to send, with the likes of {{question}}"`
	Reply   map[string]string `json:"reply,omitempty" yaml:"reply" doc:"The path in the reply of sql, answer, rows and so on"`
}

// The kinds of agent.
const (
	BuiltIn = "built-in"
	Command = "command"
	HTTP    = "http"
	Genie   = "genie"
)

// Kind returns the kind of agent that a connection, which may be nil, leads to.
func (c *Connection) Kind() string {
	switch {
	case c == nil:
		return BuiltIn
	case len(c.Command) > 0:
		return Command
	case c.GenieSpace != "":
		return Genie
	}
	return HTTP
}
