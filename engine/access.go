package engine

import (
	"context"
	"sync"

	"github.com/assay-eval/assay/engine/internal/sandbox"
)

// Access lists tables and saved functions.
type Access = sandbox.Access

type accessKey struct{}

// Within returns a context in which queries, comparisons and agents read only what both ctx and access allow, and see
// nothing else. access is called once, when a query first needs it.
func Within(ctx context.Context, access func() (*Access, error)) context.Context {
	return context.WithValue(ctx, accessKey{}, sync.OnceValues(func() (*Access, error) {
		outer, err := AccessOf(ctx)
		if err != nil {
			return nil, err
		}
		inner, err := access()
		return outer.Shared(inner), err
	}))
}

// Unlimited undoes Within.
func Unlimited(ctx context.Context) context.Context { return context.WithValue(ctx, accessKey{}, nil) }

// AccessOf returns what may be read in a context, or nil if all may.
func AccessOf(ctx context.Context) (*Access, error) {
	if access, limited := ctx.Value(accessKey{}).(func() (*Access, error)); limited {
		return access()
	}
	return nil, nil
}
