package accounts

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"time"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
)

// SessionLife is how long the page's cookie lasts.
const SessionLife = 30 * 24 * time.Hour

// Token is what is known of a token once it has been handed out.
type Token struct {
	ID        int64     `json:"id"`
	Label     string    `json:"label"`
	CreatedAt time.Time `json:"created_at"`
}

// Issued is a new token. Only its hash is stored, so it cannot be shown again.
type Issued struct {
	Name    string `json:"name" doc:"Its user's"`
	Token   string `json:"token"`
	TokenID int64  `json:"token_id"`
}

// A token has 128 random bits, so a quick hash is as safe as a slow one.
func hashOf(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

// issue makes a token. One with a parent is a cookie, and expires.
func issue(ctx context.Context, w *engine.Workspace, user User, label string, parent int64) (*Issued, error) {
	issued := &Issued{Name: user.Name, Token: "assay_" + rand.Text()}
	now := time.Now()
	row := state.Row(ctx, w, `INSERT INTO tokens (user_id, hash, label, parent_id, expires_at, created_at)
		VALUES (?1, ?2, ?3, nullif(?4, 0), iif(?4, ?5, NULL), ?6) RETURNING id`,
		user.ID, hashOf(issued.Token), label, parent, now.Add(SessionLife).UnixMilli(), now.UnixMilli())
	return issued, row.Scan(&issued.TokenID)
}

// Issue makes another token for a user.
func Issue(ctx context.Context, w *engine.Workspace, name, label string) (*Issued, error) {
	user, err := Find(ctx, w, name)
	if err != nil {
		return nil, err
	}
	return issue(ctx, w, user, label, 0)
}

// Tokens lists a user's tokens, without her cookies.
func Tokens(ctx context.Context, w *engine.Workspace, name string) ([]Token, error) {
	user, err := Find(ctx, w, name)
	if err != nil {
		return nil, err
	}
	fields := func(t *Token) []any { return []any{&t.ID, &t.Label, state.Time(&t.CreatedAt)} }
	const query = "SELECT id, label, created_at FROM tokens WHERE user_id = ? AND parent_id IS NULL ORDER BY id"
	return state.All(ctx, w, fields, query, user.ID)
}

// Revoke ends one of a user's tokens, and the cookies made from it.
func Revoke(ctx context.Context, w *engine.Workspace, name string, id int64) error {
	user, err := Find(ctx, w, name)
	if err != nil {
		return err
	}
	found, err := state.Change(ctx, w, "DELETE FROM tokens WHERE id = ? AND user_id = ?", id, user.ID)
	if err == nil && !found {
		return fault.Errorf(fault.NotFound, "%s has no token %d: assay user show %[1]s lists them", name, id)
	}
	return err
}

// AdminCanLogIn reports whether any admin has a token.
func AdminCanLogIn(ctx context.Context, w *engine.Workspace) (bool, error) {
	return state.Value[bool](ctx, w, "SELECT EXISTS (SELECT 1 FROM tokens JOIN users u ON u.id = user_id WHERE admin)")
}

// Login is a user and the token that she came with.
type Login struct {
	User
	token, parent int64
}

// Authenticate finds whose a token or a cookie is.
func Authenticate(ctx context.Context, w *engine.Workspace, token string) (Login, error) {
	var l Login
	row := state.Row(ctx, w, `SELECT u.id, name, admin, t.id, coalesce(parent_id, 0) FROM tokens t JOIN users u ON u.id = user_id
		WHERE hash = ? AND NOT removed AND (expires_at IS NULL OR expires_at > ?)`, hashOf(token), time.Now().UnixMilli())
	err := row.Scan(&l.ID, &l.Name, &l.Admin, &l.token, &l.parent)
	if errors.Is(err, sql.ErrNoRows) {
		err = fault.Errorf(fault.NotLoggedIn,
			"log in with the header Authorization: Bearer TOKEN; an admin makes a token with assay user add")
	}
	return l, err
}

// StartSession returns the value for a cookie.
func (l Login) StartSession(ctx context.Context, w *engine.Workspace) (string, error) {
	if l.token == 0 || l.parent != 0 {
		return "", fault.Errorf(fault.Conflict, "a cookie is made from a token: send one in the Authorization header")
	}
	if err := state.Expire(ctx, w, "tokens"); err != nil {
		return "", err
	}
	issued, err := issue(ctx, w, l.User, "cookie", l.token)
	return issued.Token, err
}

// EndSession revokes the cookie that the user came with, if it was one.
func (l Login) EndSession(ctx context.Context, w *engine.Workspace) error {
	return state.Exec(ctx, w, "DELETE FROM tokens WHERE id = ? AND parent_id IS NOT NULL", l.token)
}
