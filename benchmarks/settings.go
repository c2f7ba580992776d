package benchmarks

import (
	"cmp"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/judge"
	"github.com/assay-eval/assay/judge/prose"
)

// The modes of a run.
const (
	ChatMode  = "chat"  // answers are SQL
	AgentMode = "agent" // answers are prose
)

// Patch is a choice of how to grade. What it leaves empty is inherited:
// by a new run from its agent and the defaults, and by a rerun or a regrade from the earlier run.
type Patch struct {
	judge.Options
	Mode         string `json:"mode,omitempty" enum:"chat,agent" doc:"Defaults to chat, unless all recorded answers are prose"`
	Model        string `json:"model,omitempty"`
	CriticPrompt string `json:"critic_prompt,omitempty"`
}

// Settings say whom a run asks and how it grades.
type Settings struct {
	Patch

	Agent      string `json:"agent,omitempty" doc:"The agent to ask, in place of recorded answers"`
	Stage      string `json:"stage,omitempty" doc:"sandbox (the default) or production"`
	AgentModel string `json:"agent_model,omitempty" doc:"The built-in agent's model; defaults to model"`
	Repeat     int    `json:"repeat,omitempty" minimum:"0" maximum:"100" doc:"Ask each question so many times"`

	With *agent.Additions `json:"with,omitempty" doc:"Added to a copy of the agent's context, for this run only"`

	User int64 `json:"-"` // who starts the run, on a server with users
}

const maxRepeat = 100

func (s Settings) repeats() int { return max(s.Repeat, 1) }

// withDefaults fills in the options that no layer has chosen, as a mode has them.
func withDefaults(options judge.Options, mode string) judge.Options {
	if mode == AgentMode {
		return options.Over(prose.Defaults())
	}
	return options.WithDefaults()
}

// resolve keeps the options that were chosen, and fills in the others. From here on, only a question's own come before them.
func (g *Grading) resolve(inherited judge.Options) error {
	s := &g.settings
	// With its offset, the instant means the same in any time zone.
	instant, err := g.workspace.Instant(cmp.Or(s.AsOf, inherited.AsOf))
	inherited.AsOf = instant.Format(time.RFC3339Nano)
	if g.origin.AsOfGiven = s.AsOf != ""; g.origin.AsOfGiven {
		s.AsOf = inherited.AsOf
	}
	g.origin.Chosen = s.Options
	if g.version != nil {
		d := g.version.Definition
		agents := judge.Options{Catalog: g.version.Catalog(), Dialect: d.Dialect}
		agents.QuerySettings = d.Settings(engine.QuerySettings{})
		inherited = agents.Over(inherited)
	}
	s.Options = withDefaults(s.Over(inherited), s.Mode)
	return cmp.Or(err, s.Check(), s.checkMode())
}

// checkMode refuses a setting that goes with the other mode.
func (s Settings) checkMode() error {
	switch {
	case s.Mode != ChatMode && s.Mode != AgentMode:
		return fault.Errorf(fault.Invalid,
			"there is no mode %q: use chat for answers in SQL, or agent for answers in words", s.Mode)
	case s.Mode == AgentMode && *s.Variants > 0:
		return fault.Errorf(fault.Invalid, "%s runs queries again, so it goes with chat mode", fault.Option("variants"))
	case s.Mode == ChatMode && s.CriticPrompt != "":
		return fault.Errorf(fault.Invalid, "a critic prompt judges answers in words: add %s agent", fault.Option("mode"))
	case s.CriticPrompt != "":
		return prose.CheckCriticPrompt(s.CriticPrompt)
	}
	return nil
}

// Starter is who makes a run from an earlier one.
type Starter struct {
	User  int64
	Model string // judges words, if neither the patch nor the earlier run names a model
}

// patched returns what is chosen for a run that is made from this one.
func (h Header) patched(p Patch, by Starter) Settings {
	s := h.Settings
	s.Options = h.Chosen
	s.Mode = cmp.Or(p.Mode, s.Mode)
	// What only the other mode can use is not carried over.
	if s.Mode == AgentMode {
		s.Variants = nil
	} else {
		s.CriticPrompt = ""
	}
	s.Options = p.Over(s.Options)
	s.Model = cmp.Or(p.Model, s.Model, by.Model)
	s.CriticPrompt = cmp.Or(p.CriticPrompt, s.CriticPrompt)
	s.User = by.User
	return s
}

// Today is the run's instant for people: its date, with the time if someone chose one.
func (h Header) Today() string {
	day, clock, _ := strings.Cut(h.AsOf, "T")
	if !h.AsOfGiven || strings.HasPrefix(clock, "00:00:00") {
		return day
	}
	return day + " " + clock
}
