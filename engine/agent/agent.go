// Package agent keeps agents in a workspace, asks them questions, and stores their answers with every step.
package agent

import (
	"time"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/state/agents"
)

// The stages of an agent.
const (
	Sandbox    = "sandbox"    // its latest version
	Production = "production" // the version that was last published
)

// The statuses of a message.
const (
	Asking      = spec.Asking
	Answered    = spec.Answered
	AskedBack   = spec.AskedBack
	Failed      = spec.Failed
	Unusable    = spec.Unusable
	Unavailable = spec.Unavailable
	Cancelled   = spec.Cancelled
)

// Definition is all that a version of an agent is. README.md describes its fields.
type Definition = spec.Definition

// Parts of a Definition.
type (
	Table      = spec.AgentTable
	Example    = spec.Example
	Expression = spec.Expression
	Join       = spec.Join
)

// Answer is what an agent gave.
type Answer = spec.Answer

// Step is one thing that an agent did on the way to an answer.
type Step = spec.Step

// Agent is a stored agent.
type Agent struct {
	Name        string    `json:"name"`
	Description string    `json:"description,omitempty"`
	Kind        string    `json:"kind" enum:"built-in,command,http,genie"`
	Sandbox     int       `json:"sandbox" doc:"Its latest version"`
	Production  int       `json:"production" doc:"Its published version; 0 if it has none"`
	UpdatedAt   time.Time `json:"updated_at"`
}

// Version is an agent as one edit left it. It never changes.
type Version struct {
	Number     int        `json:"version"`
	Stage      string     `json:"stage,omitempty" doc:"By which it was asked for"`
	CreatedAt  time.Time  `json:"created_at"`
	Definition Definition `json:"definition"`

	agentID int64
	anchor  *agents.Anchor // nil unless it names no catalog and has been shared
}

// Message is a question and its answer.
type Message struct {
	ID           int64  `json:"id"`
	Conversation int64  `json:"conversation_id"`
	Agent        string `json:"agent"`
	Version      int    `json:"version"`
	Stage        string `json:"stage"`
	Mode         string `json:"mode" enum:"chat,agent"`
	Model        string `json:"model,omitempty"`
	Catalog      string `json:"catalog,omitempty"`
	Dialect      string `json:"dialect"`
	Question     string `json:"question"`
	Replaces     int64  `json:"replaces,omitempty" doc:"The message that this one answers again"`
	Answer
	Steps     []Step    `json:"steps"`
	CreatedAt time.Time `json:"created_at"`
	Seconds   float64   `json:"seconds"`

	hiding func() (*engine.Access, error) // what its version hides
}

// Benchmark returns the version's own questions.
func (v *Version) Benchmark() *datasets.Benchmark {
	return &datasets.Benchmark{Name: v.Definition.Name, Questions: v.Definition.Benchmark}
}
