package api

import (
	"context"

	"github.com/assay-eval/assay/server/internal/assistant"
)

type (
	adviceReply   = body[*assistant.Advice]
	proposalReply = body[*assistant.Proposal]
)

// ProposalList is a page of proposals.
type ProposalList struct {
	Proposals []assistant.Proposal `json:"proposals"`
	Total     int                  `json:"total"`
}

// ProposalPath names a proposal.
type ProposalPath struct {
	AgentPath
	Proposal int64 `path:"proposal" minimum:"1"`
}

// advise counts the work as one of the caller's questions, as it keeps the model as busy.
func (s *server) advise(ctx context.Context, work func() (*assistant.Advice, error)) (*adviceReply, error) {
	release, err := s.service.Reserve(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	return reply(work())
}

func (s *server) adviseOnAnswer(ctx context.Context, in *struct {
	MessagePath
	Body struct {
		Remark string `json:"remark,omitempty" maxLength:"10000" doc:"What is wrong; defaults to its feedback and comments"`
	}
}) (*adviceReply, error) {
	return s.advise(ctx, func() (*assistant.Advice, error) { return s.assistant.Answer(ctx, in.Message, in.Body.Remark) })
}

func (s *server) adviseOnConversation(ctx context.Context, in *ConversationPath) (*adviceReply, error) {
	return s.advise(ctx, func() (*assistant.Advice, error) { return s.assistant.Conversation(ctx, in.Conversation) })
}

func (s *server) adviseOnWeek(ctx context.Context, in *AgentPath) (*adviceReply, error) {
	return s.advise(ctx, func() (*assistant.Advice, error) { return s.assistant.Week(ctx, in.Agent) })
}

func (s *server) adviseOnRun(ctx context.Context, in *RunPath) (*adviceReply, error) {
	return s.advise(ctx, func() (*assistant.Advice, error) { return s.assistant.Run(ctx, in.Run) })
}

func (s *server) listProposals(ctx context.Context, in *struct {
	AgentPath
	Paging
	Status string `query:"status" enum:"open,accepted,dismissed"`
}) (*body[ProposalList], error) {
	all, err := s.assistant.List(ctx, in.Agent, in.Status)
	return reply(ProposalList{pageOf(all, in.Paging), len(all)}, err)
}

func (s *server) putProposal(ctx context.Context, in *struct {
	ProposalPath
	Body assistant.Lesson
}) (*proposalReply, error) {
	return reply(s.assistant.Edit(ctx, in.Agent, in.Proposal, in.Body))
}

func (s *server) tryProposal(ctx context.Context, in *struct {
	ProposalPath
	Body struct {
		QuestionIDs []string `json:"question_ids,omitempty" minItems:"1" doc:"Run only these"`
	}
}) (*proposalReply, error) {
	proposal, jobs, err := s.assistant.Try(ctx, in.Agent, in.Proposal, in.Body.QuestionIDs)
	s.finishInBackground(ctx, jobs...)
	return reply(proposal, err)
}

func (s *server) acceptProposal(ctx context.Context, in *struct {
	ProposalPath
	TeachingBase
}) (*proposalReply, error) {
	return reply(s.assistant.Accept(ctx, in.Agent, in.Proposal, in.Base))
}

func (s *server) dismissProposal(ctx context.Context, in *ProposalPath) (*proposalReply, error) {
	return reply(s.assistant.Dismiss(ctx, in.Agent, in.Proposal))
}
