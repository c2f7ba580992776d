// Package store opens a workspace's SQLite file of state, which, unlike a
// DuckDB file, the command line and the server can write at the same time.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"

	"github.com/gofrs/flock"
	_ "github.com/mattn/go-sqlite3" // the driver
	"github.com/pressly/goose/v3"

	"github.com/assay-eval/assay/engine/fault"
)

// A released migration is never edited: users' workspaces have already run it.
//
//go:embed migrations/*.sql
var migrations embed.FS

// Format is the version of the stored data that this program writes: the number of its last migration.
func Format() int {
	files, _ := migrations.ReadDir("migrations") // it is embedded
	return len(files)
}

// idleConnections spares a busy server from opening one, and reading the schema, for each request.
const idleConnections = 64

// Open opens or creates the file and brings it up to this version's format.
func Open(ctx context.Context, path string) (*sql.DB, error) {
	// Two processes that both find the file new must not both migrate it.
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer lock.Close()
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	const options = "_journal_mode=WAL&_synchronous=FULL&_busy_timeout=30000" +
		"&_foreign_keys=on&_txlock=immediate&_secure_delete=on"
	address := url.URL{Scheme: "file", Path: path, RawQuery: options}
	db, err := sql.Open("sqlite3", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxIdleConns(idleConnections)
	if err := migrate(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use %s: %w", path, err), db.Close())
	}
	return db, nil
}

// createPrivate makes a new file its owner's alone. SQLite gives its log the same rights.
func createPrivate(path string) error {
	// Closing a file that this process already has open would drop SQLite's locks on it.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func migrate(ctx context.Context, db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil || stored == known {
		return err
	}
	if stored > known {
		return fault.Errorf(fault.Conflict,
			"it has format %d and this assay reads up to %d: use the newer assay that wrote it", stored, known)
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	// Until then, the file keeps what a migration deleted.
	_, err = db.ExecContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)")
	return err
}
