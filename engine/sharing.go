package engine

import (
	"context"

	"github.com/assay-eval/assay/engine/internal/sandbox"
)

// ErrBusy refuses a query of a user who has too many waiting for a worker. It needs ForUser.
var ErrBusy = sandbox.ErrBusy

type claimKey struct{}

// ForUser returns a context whose queries share the workers fairly with those of a server's other users.
func ForUser(ctx context.Context, user int64) context.Context {
	return context.WithValue(ctx, claimKey{}, sandbox.Claim{User: user, Served: true})
}

// InRun returns a context whose queries let those go first that a person is waiting for.
func InRun(ctx context.Context) context.Context {
	claim := claimOf(ctx)
	claim.InRun = true
	return context.WithValue(ctx, claimKey{}, claim)
}

func claimOf(ctx context.Context) sandbox.Claim {
	claim, _ := ctx.Value(claimKey{}).(sandbox.Claim)
	return claim
}
