package ingest

import (
	"bufio"
	"context"
	"errors"
	"os"

	"github.com/assay-eval/assay/datasets/tables"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/catalog"
	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/internal/postgres"
)

func (l *loader) loadPostgres(ctx context.Context, change *catalog.Change) error {
	snapshot, err := postgres.Open(ctx, l.Paths[0], l.Schema, l.Table)
	if err != nil {
		return err
	}
	defer snapshot.Close(ctx)
	l.Paths, l.Schema, l.Table = nil, "", ""
	err = change.Edit(ctx, l.catalogOf(file{format: server, stem: snapshot.Database}), func(db *duck.DB) error {
		for _, relation := range snapshot.Relations {
			source := snapshot.Address + "/" + relation.Schema + "." + relation.Name
			f := file{path: source, format: server, stem: snapshot.Database}
			err := l.copyRelation(ctx, db, f, snapshot, relation)
			if errors.Is(err, postgres.ErrUnreadable) && len(snapshot.Relations) > 1 {
				l.Skipped = append(l.Skipped, Skipped{Source: f.path, Reason: err.Error()})
			} else if err != nil {
				return explain(ctx, f, err)
			}
		}
		return nil
	})
	if err == nil && len(l.Tables) == 0 {
		err = fault.Errorf(fault.Invalid, "%s, like all the others: %s", l.Skipped[0].Source, l.Skipped[0].Reason)
	}
	return err
}

func (l *loader) copyRelation(ctx context.Context, db *duck.DB, f file, from *postgres.Snapshot, r postgres.Relation) error {
	l.Progress(f.path, 0)
	staged, err := os.Create(l.stagedFile())
	if err != nil {
		return err
	}
	spool := &rowWriter{out: bufio.NewWriterSize(staged, 256<<10), progress: func(rows int64) { l.Progress(f.path, rows) }}
	if err := errors.Join(from.Copy(ctx, r, spool), spool.out.Flush(), staged.Close()); err != nil {
		return err
	}
	c := content{schema: r.Schema, name: r.Name, comment: r.Comment}
	for i, column := range r.Columns {
		spool.Columns = append(spool.Columns, tables.Column{Name: postgres.StagedName(i), Type: "VARCHAR"})
		c.columnComments = append(c.columnComments, column.Comment)
	}
	if c.rows, c.notes, err = r.Typed(ctx, db, stagedRows(staged.Name(), spool.Table)); err != nil {
		return err
	}
	if err := l.create(ctx, db, f, c); err != nil {
		return err
	}
	return l.checkCount(spool.Rows)
}

// rowWriter measures a table whose rows come one in each Write.
type rowWriter struct {
	tables.Table
	out      *bufio.Writer
	progress func(rows int64)
}

func (w *rowWriter) Write(row []byte) (int, error) {
	const rowsBetweenReports = 1 << 14
	w.Rows++
	w.LongestRow = max(w.LongestRow, len(row))
	if w.Rows%rowsBetweenReports == 0 {
		w.progress(w.Rows)
	}
	return w.out.Write(row)
}
