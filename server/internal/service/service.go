// Package service is what the command line and the HTTP API both call to ask, to run, and to delete.
// Each method checks the rights of the caller in its context, which rights.Identify or rights.AsOwner has put there.
package service

import "github.com/assay-eval/assay/engine"

// Service works on one workspace. It is safe for concurrent use.
type Service struct {
	Workspace *engine.Workspace
	Model     string // for the built-in agent, and for runs that name none
	MaxAsking int    // questions and runs that one user may have under way

	tasks tasks
}

// Wait returns once every question and run has ended.
func (s *Service) Wait() { s.tasks.running.Wait() }
