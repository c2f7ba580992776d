// Package accounts owns the tables users, tokens and rights.
package accounts

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
)

// User is someone who logs in.
type User struct {
	ID    int64  `json:"id"`
	Name  string `json:"name"`
	Admin bool   `json:"admin"`
}

func (u *User) fields() []any { return []any{&u.ID, &u.Name, &u.Admin} }

var userName = regexp.MustCompile(`^[\pL\pN][\pL\pN._@+-]{0,127}$`)

// Add stores a user and returns her first token.
func Add(ctx context.Context, w *engine.Workspace, name string, admin bool) (issued *Issued, err error) {
	if !userName.MatchString(name) {
		return nil, fault.Errorf(fault.Invalid,
			"a user needs a name of up to 128 letters, digits and . _ @ + -, such as an e-mail address")
	}
	err = state.Atomically(ctx, w, func(ctx context.Context) error {
		const insert = "INSERT INTO users (name, admin, created_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING RETURNING id"
		id, err := state.Value[int64](ctx, w, insert, name, admin, time.Now().UnixMilli())
		if errors.Is(err, sql.ErrNoRows) {
			return fault.Errorf(fault.Conflict, "there is a user %s already: assay user token %[1]s makes another token", name)
		}
		if err != nil {
			return err
		}
		issued, err = issue(ctx, w, User{id, name, admin}, "first", 0)
		return err
	})
	return issued, err
}

// Exist reports whether a user was ever added. Removing the last does not open the server to all again.
func Exist(ctx context.Context, w *engine.Workspace) (bool, error) {
	return state.Value[bool](ctx, w, "SELECT EXISTS (SELECT 1 FROM users)")
}

// HasAdmin reports whether any user is an admin.
func HasAdmin(ctx context.Context, w *engine.Workspace) (bool, error) {
	return state.Value[bool](ctx, w, "SELECT EXISTS (SELECT 1 FROM users WHERE admin)")
}

// List returns the users by name.
func List(ctx context.Context, w *engine.Workspace) ([]User, error) {
	return state.All(ctx, w, (*User).fields, "SELECT id, name, admin FROM users WHERE NOT removed ORDER BY name")
}

// Find returns the user of a name.
func Find(ctx context.Context, w *engine.Workspace, name string) (User, error) {
	var u User
	err := state.Row(ctx, w, "SELECT id, name, admin FROM users WHERE name = ? AND NOT removed", name).Scan(u.fields()...)
	if errors.Is(err, sql.ErrNoRows) {
		err = fault.Errorf(fault.NotFound, "there is no user %s: assay user list shows them, and assay user add adds one", name)
	}
	return u, err
}

// IDs returns every user who has or had a name, with a part in any case. Either may be empty.
func IDs(ctx context.Context, w *engine.Workspace, name, part string) ([]int64, error) {
	where := &state.Where{}
	where.AndIfSet("name = ?", name)
	where.AndIfSet("name GLOB ?", state.Containing(part))
	return state.Values[int64](ctx, w, "SELECT id FROM users"+where.SQL(), where.Args...)
}

// Names gives other owners the users' names, also of those who were removed.
func Names(ctx context.Context, w *engine.Workspace) state.Names {
	return state.NamesBy(ctx, w, "SELECT name FROM users WHERE id = ?")
}

// SetAdmin makes a user an admin, or no longer one.
func SetAdmin(ctx context.Context, w *engine.Workspace, name string, admin bool) error {
	return change(ctx, w, name, fmt.Sprintf("UPDATE users SET admin = %t WHERE id = ?", admin))
}

// Remove ends a user's tokens and rights. Her conversations and runs stay, under her name.
func Remove(ctx context.Context, w *engine.Workspace, name string) error {
	return change(ctx, w, name,
		"UPDATE users SET removed = 1, admin = 0 WHERE id = ?",
		"DELETE FROM tokens WHERE user_id = ?",
		"DELETE FROM rights WHERE user_id = ?")
}

// change runs statements on a user's id, unless they take away the last admin.
func change(ctx context.Context, w *engine.Workspace, name string, statements ...string) error {
	return state.Atomically(ctx, w, func(ctx context.Context) error {
		user, err := Find(ctx, w, name)
		if err != nil {
			return err
		}
		for _, statement := range statements {
			if err := state.Exec(ctx, w, statement, user.ID); err != nil {
				return err
			}
		}
		hasAdmin, err := HasAdmin(ctx, w)
		if err == nil && user.Admin && !hasAdmin {
			return fault.Errorf(fault.Conflict, "%s is the only admin: make another first", user.Name)
		}
		return err
	})
}
