package api

import (
	"context"

	"github.com/assay-eval/assay/engine/state/proposals"
	"github.com/assay-eval/assay/server/internal/assistant"
	"github.com/assay-eval/assay/server/internal/web"
)

type (
	adviceReply   = web.Body[*assistant.Advice]
	proposalReply = web.Body[*proposals.Proposal]
)

// ProposalPath names a proposal.
type ProposalPath struct {
	web.AgentPath
	Proposal int64 `path:"proposal" minimum:"1"`
}

// advise counts the work as one of the caller's questions, as it keeps the model as busy.
func (s *server) advise(ctx context.Context, work func() (*assistant.Advice, error)) (*adviceReply, error) {
	release, err := s.service.Reserve(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	return web.Reply(work())
}

func (s *server) adviseOnAnswer(ctx context.Context, in *struct {
	web.MessagePath
	Body struct {
		Remark string `json:"remark,omitempty" maxLength:"10000" doc:"What is wrong; defaults to its feedback and comments"`
	}
}) (*adviceReply, error) {
	return s.advise(ctx, func() (*assistant.Advice, error) { return s.assistant.Answer(ctx, in.Message, in.Body.Remark) })
}

func (s *server) adviseOnConversation(ctx context.Context, in *web.ConversationPath) (*adviceReply, error) {
	return s.advise(ctx, func() (*assistant.Advice, error) { return s.assistant.Conversation(ctx, in.Conversation) })
}

func (s *server) adviseOnWeek(ctx context.Context, in *web.AgentPath) (*adviceReply, error) {
	return s.advise(ctx, func() (*assistant.Advice, error) { return s.assistant.Week(ctx, in.Agent) })
}

func (s *server) adviseOnRun(ctx context.Context, in *web.RunPath) (*adviceReply, error) {
	return s.advise(ctx, func() (*assistant.Advice, error) { return s.assistant.Run(ctx, in.Run) })
}

func (s *server) listProposals(ctx context.Context, in *struct {
	web.AgentPath
	web.Paging
	Status string `query:"status" enum:"open,accepted,dismissed"`
}) (*web.Body[assistant.ProposalList], error) {
	all, err := s.assistant.List(ctx, in.Agent, in.Status)
	return web.Reply(assistant.ProposalList{Proposals: web.PageOf(all, in.Paging), Total: len(all)}, err)
}

func (s *server) putProposal(ctx context.Context, in *struct {
	ProposalPath
	Body proposals.Lesson
}) (*proposalReply, error) {
	return web.Reply(s.assistant.Edit(ctx, in.Agent, in.Proposal, in.Body))
}

func (s *server) tryProposal(ctx context.Context, in *struct {
	ProposalPath
	Body struct {
		QuestionIDs []string `json:"question_ids,omitempty" minItems:"1" doc:"Run only these"`
	}
}) (*proposalReply, error) {
	proposal, jobs, err := s.assistant.Try(ctx, in.Agent, in.Proposal, in.Body.QuestionIDs)
	s.service.FinishInBackground(ctx, jobs...)
	return web.Reply(proposal, err)
}

func (s *server) getTrial(ctx context.Context, in *ProposalPath) (*web.Body[*assistant.TrialOutcome], error) {
	return web.Reply(s.assistant.Outcome(ctx, in.Agent, in.Proposal))
}

func (s *server) acceptProposal(ctx context.Context, in *struct {
	ProposalPath
	TeachingBase
}) (*proposalReply, error) {
	return web.Reply(s.assistant.Accept(ctx, in.Agent, in.Proposal, in.Base))
}

func (s *server) dismissProposal(ctx context.Context, in *ProposalPath) (*proposalReply, error) {
	return web.Reply(s.assistant.Dismiss(ctx, in.Agent, in.Proposal))
}
