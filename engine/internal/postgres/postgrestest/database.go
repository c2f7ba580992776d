// Package postgrestest gives tests a database on the server that scripts/postgres.sh starts.
package postgrestest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"gotest.tools/v3/assert"
)

// Database is a database of one test's own.
type Database struct {
	Name string
	URL  *url.URL // of a superuser
	Conn *pgx.Conn
}

// New makes a database and runs statements in it. It skips the test if there is no server.
func New(t testing.TB, statements string) Database {
	t.Helper()
	server := os.Getenv("ASSAY_TEST_POSTGRES")
	if server == "" {
		t.Skip("no PostgreSQL: make test starts one")
	}
	address, err := url.Parse(server)
	assert.NilError(t, err)
	name := "test_" + strings.ToLower(rand.Text())
	owner := Database{Conn: connect(t, server)}
	owner.Exec(t, "CREATE DATABASE "+name)
	t.Cleanup(func() { owner.Exec(t, "DROP DATABASE "+name+" WITH (FORCE)") })
	address.Path = "/" + name
	database := Database{Name: name, URL: address, Conn: connect(t, address.String())}
	database.Exec(t, statements)
	return database
}

// Exec runs statements, which must succeed.
func (d Database) Exec(t testing.TB, statements string) {
	t.Helper()
	_, err := d.Conn.Exec(context.WithoutCancel(t.Context()), statements) // it also runs in clean-ups
	assert.NilError(t, err)
}

func connect(t testing.TB, address string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), address)
	assert.NilError(t, err)
	t.Cleanup(func() { _ = conn.Close(t.Context()) })
	return conn
}
