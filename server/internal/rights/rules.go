// Package rights decides who may do what. Every route names one of its rules.
package rights

import "github.com/assay-eval/assay/engine/state/accounts"

// Standing is how a caller relates to the thing that a request is about.
type Standing struct {
	Admin bool
	Level accounts.Level // on the thing's agent
	Own   bool           // it is her conversation or her run, or herself

	Reviewable bool // the conversation is open to managers
	InReview   bool // its asker has shown this one answer to them
	InRun      bool // the conversation is a question of a run

	Withheld error // why she may not read the answer or the run, whatever her right
}

// Rule says who may use a route.
type Rule struct {
	Who    string
	Allows func(Standing) bool
}

// The rules. An admin manages every agent, which does not open private conversations to her.
var (
	User        = Rule{"any user", func(Standing) bool { return true }}
	Admin       = Rule{"an admin", func(s Standing) bool { return s.Admin }}
	SelfOrAdmin = Rule{"that user or an admin", func(s Standing) bool { return s.Own || s.Admin }}

	Viewer  = Rule{"a user with the right to view the agent", Standing.views}
	Editor  = Rule{"a user with the right to edit the agent", func(s Standing) bool { return s.edits() && s.Withheld == nil }}
	Manager = Rule{"a user with the right to manage the agent", Standing.manages}

	AuthorOrManager = Rule{"the editor who started the run, or a manager",
		func(s Standing) bool { return s.Own && s.edits() || s.manages() }}

	Asker          = Rule{"the user who asked, outside a run", Standing.asked}
	AskerOrManager = Rule{"the user who asked or a manager, outside a run",
		func(s Standing) bool { return s.asked() || s.monitors() }}
	ThreadReader = Rule{"the user who asked, or a manager unless it is a run's thread",
		func(s Standing) bool { return s.Own && s.views() || s.monitors() }}
	ThreadEditor = Rule{"an editor who asked or a manager, outside a run",
		func(s Standing) bool { return s.asked() && s.edits() || s.monitors() }}

	AnswerReader = Rule{"the user who asked, a manager unless it is private, or for a run's answer an editor", Standing.reads}
	AnswerEditor = Rule{"an editor who may read the answer", func(s Standing) bool { return s.reads() && s.edits() }}
	Reviewer     = Rule{"a manager who may read the answer", func(s Standing) bool { return s.reads() && s.monitors() }}
	Commenter    = Rule{"the user who asked, or a manager unless it is private",
		func(s Standing) bool { return s.reads() && !s.InRun }}
)

// ifShown returns the standing as it would be with nothing withheld.
func (s Standing) ifShown() Standing {
	s.Withheld = nil
	return s
}

func (s Standing) views() bool    { return s.Level.Includes(accounts.View) }
func (s Standing) edits() bool    { return s.Level.Includes(accounts.Edit) }
func (s Standing) manages() bool  { return s.Level.Includes(accounts.Manage) }
func (s Standing) asked() bool    { return s.Own && s.views() && !s.InRun }
func (s Standing) monitors() bool { return s.manages() && !s.InRun }

func (s Standing) reads() bool {
	return s.Withheld == nil && (s.asked() || s.monitors() && (s.Reviewable || s.InReview) || s.InRun && s.edits())
}
