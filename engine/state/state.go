// Package state and the packages under it keep all of a workspace but its data, in one SQLite file.
// Each table has one of them as its owner, and no other package names it in SQL.
//
// None of them is an API: they can be imported only because assay's other top-level folders need them.
package state

import (
	"context"
	"errors"
	"iter"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/state/internal/db"
)

// Page is a part of a list. A Limit of 0 means all.
type Page = db.Page

// Document is stored JSON whose Go type its table's owner does not know.
type Document = db.Document

// Atomically commits all that the owners do under the context that work is given, unless work fails.
func Atomically(ctx context.Context, w *engine.Workspace, work func(context.Context) error) error {
	return db.Atomically(ctx, w, work)
}

// Collect returns all the items, or the first error.
func Collect[T any](items iter.Seq2[T, error]) ([]T, error) { return db.Collect(items) }

// Redoable returns a context for work that can be done again, such as grading. Atomically then does not wait for the disk,
// so a power cut can lose its commits until one is made under another context.
func Redoable(ctx context.Context) context.Context { return db.Redoable(ctx) }

// Check returns the first damage that SQLite finds in the file, or nil.
func Check(ctx context.Context, w *engine.Workspace) error {
	outcome, err := db.Value[string](ctx, w, "PRAGMA quick_check(1)")
	if err != nil || outcome == "ok" {
		return err
	}
	return errors.New(outcome)
}
