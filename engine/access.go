package engine

import (
	"context"

	"github.com/assay-eval/assay/engine/internal/sandbox"
)

// Access lists tables and saved functions.
type Access = sandbox.Access

type accessKey struct{}

// Within returns a context in which queries, comparisons and agents read only what access returns, and see no
// other table. It replaces an earlier such limit. access is called for each session; a nil func allows all.
func Within(ctx context.Context, access func() (*Access, error)) context.Context {
	return context.WithValue(ctx, accessKey{}, access)
}

func accessOf(ctx context.Context) (*Access, error) {
	access, _ := ctx.Value(accessKey{}).(func() (*Access, error))
	if access != nil {
		return access()
	}
	return nil, nil
}
