package service

import (
	"context"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/server/internal/rights"
)

// AddUser returns a new user's first token. The first admin is whoever has used the
// workspace without a log-in, so the conversations of that time become hers.
func (s *Service) AddUser(ctx context.Context, name string, admin bool) (issued *accounts.Issued, err error) {
	if err := rights.Of(ctx).Check(ctx, rights.Admin, rights.Target{}); err != nil {
		return nil, err
	}
	err = state.Atomically(ctx, s.Workspace, func(ctx context.Context) error {
		hadAdmin, err := accounts.HasAdmin(ctx, s.Workspace)
		if err != nil {
			return err
		}
		issued, err = accounts.Add(ctx, s.Workspace, name, admin)
		if err != nil || !admin || hadAdmin {
			return err
		}
		user, err := accounts.Find(ctx, s.Workspace, name)
		if err != nil {
			return err
		}
		return conversations.Adopt(ctx, s.Workspace, user.ID)
	})
	return issued, err
}

// RevokeToken ends a token, unless no admin could log in afterwards. The command line may, as it can make another.
func (s *Service) RevokeToken(ctx context.Context, name string, id int64) error {
	caller := rights.Of(ctx)
	if err := caller.Check(ctx, rights.SelfOrAdmin, rights.Target{User: name}); err != nil {
		return err
	}
	return state.Atomically(ctx, s.Workspace, func(ctx context.Context) error {
		if err := accounts.Revoke(ctx, s.Workspace, name, id); err != nil {
			return err
		}
		if caller.Solo() || !caller.Admin {
			return nil
		}
		open, err := accounts.AdminCanLogIn(ctx, s.Workspace)
		if err == nil && !open {
			return fault.Errorf(fault.Conflict, "this is the last token with which an admin can log in: make a new one first")
		}
		return err
	})
}
