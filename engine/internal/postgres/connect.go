package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/assay-eval/assay/engine/fault"
)

// errBadURL does not repeat the URL, as no one can tell which part of a malformed one is the password.
var errBadURL = fault.Errorf(fault.Invalid, "the PostgreSQL URL, or a file that it names, cannot be read: "+
	"write postgres://USER@HOST:PORT/DATABASE with any other @ as %%40, and put the password in PGPASSWORD or ~/.pgpass")

// connect returns a connection, and its address without user and password.
func connect(ctx context.Context, url string) (*pgx.Conn, string, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil || hasStrayAt(url) {
		return nil, "", errBadURL
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 15*time.Second)
	config.DefaultQueryExecMode = pgx.QueryExecModeExec // named statements do not survive a connection pooler
	config.RuntimeParams["client_encoding"] = "UTF8"
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "assay")
	host := net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port)))
	address := "postgres://" + host + "/" + cmp.Or(config.Database, config.User)
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, "", cmp.Or(ctx.Err(), fault.Errorf(fault.Invalid, "cannot connect to %s: %s", address, causeOf(err)))
	}
	return conn, address, nil
}

// hasStrayAt finds a password with a bare @, / or ?, whose end would be taken for the host or database, and so be shown.
func hasStrayAt(url string) bool {
	_, rest, _ := strings.Cut(url, "://")
	lastAt := strings.LastIndex(rest, "@")
	return lastAt >= 0 && strings.ContainsAny(rest[:lastAt], "@/?")
}

func causeOf(err error) string {
	const wrongPassword = "28P01"
	refusal, refused := errors.AsType[*pgconn.PgError](err)
	switch {
	case refused && refusal.Code == wrongPassword:
		return refusal.Message + ": put the password in PGPASSWORD or ~/.pgpass"
	case refused:
		return refusal.Message
	}
	// There is a line for each try, with and without TLS.
	cause, _, _ := strings.Cut(fmt.Sprint(cmp.Or(errors.Unwrap(err), err)), "\n")
	return cause
}
