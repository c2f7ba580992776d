package api

import (
	"context"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/engine/state/conversations"
	"github.com/assay-eval/assay/server/internal/chat"
	"github.com/assay-eval/assay/server/internal/rights"
	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

// Me is the caller.
type Me struct {
	accounts.User
	LogIn   bool             `json:"log_in" doc:"False while the server has no users, and you are its admin"`
	Rights  []accounts.Grant `json:"rights" doc:"Those that you were given; an admin manages every agent"`
	Replies map[string]int   `json:"replies,omitempty" doc:"By agent that you manage, the askers' unseen replies"`
}

func (s *server) getMe(ctx context.Context, _ *web.Nothing) (*web.Body[Me], error) {
	caller := rights.Of(ctx)
	replies, err := chat.Replies(ctx, s.workspace)
	return web.Reply(Me{User: caller.User, LogIn: !caller.Solo(), Rights: caller.Grants, Replies: replies}, err)
}

type cookieRequest struct{ secure bool }

// Resolve also believes a proxy, as a false claim of HTTPS only harms who makes it.
func (r *cookieRequest) Resolve(ctx huma.Context) []error {
	byProxy := strings.HasPrefix(ctx.Header("Origin"), "https:") || ctx.Header("X-Forwarded-Proto") == "https"
	r.secure = ctx.TLS() != nil || byProxy
	return nil
}

type cookieReply struct {
	Cookie http.Cookie `header:"Set-Cookie"`
}

func (r *cookieRequest) reply(value string, seconds int) *cookieReply {
	return &cookieReply{http.Cookie{
		Name: web.CookieName, Value: value, Path: "/", MaxAge: seconds,
		HttpOnly: true, Secure: r.secure, SameSite: http.SameSiteLaxMode,
	}}
}

func (s *server) logIn(ctx context.Context, in *cookieRequest) (*cookieReply, error) {
	value, err := rights.Of(ctx).StartSession(ctx, s.workspace)
	return in.reply(value, int(accounts.SessionLife.Seconds())), err
}

func (s *server) logOut(ctx context.Context, in *cookieRequest) (*cookieReply, error) {
	return in.reply("", -1), rights.Of(ctx).EndSession(ctx, s.workspace)
}

func (s *server) listUsers(ctx context.Context, in *web.Paging) (*web.Body[service.UserList], error) {
	all, err := accounts.List(ctx, s.workspace)
	return web.Reply(service.UserList{Users: web.PageOf(all, *in), Total: len(all)}, err)
}

// NewUser is a user to add.
type NewUser struct {
	Name  string `json:"name"`
	Admin bool   `json:"admin,omitempty"`
}

func (s *server) addUser(ctx context.Context, in *web.Body[NewUser]) (*web.Body[*accounts.Issued], error) {
	if rights.Of(ctx).Solo() && !in.Body.Admin {
		return nil, fault.Errorf(fault.Invalid, "the first user ends access without a log-in, so make her an admin")
	}
	return web.Reply(s.service.AddUser(ctx, in.Body.Name, in.Body.Admin))
}

// UserPath names a user.
type UserPath struct {
	User string `path:"user"`
}

func (s *server) putUser(ctx context.Context, in *struct {
	UserPath
	Body struct {
		Admin bool `json:"admin"`
	}
}) (*web.Body[accounts.User], error) {
	if err := accounts.SetAdmin(ctx, s.workspace, in.User, in.Body.Admin); err != nil {
		return nil, err
	}
	return web.Reply(accounts.Find(ctx, s.workspace, in.User))
}

func (s *server) removeUser(ctx context.Context, in *UserPath) (*web.Nothing, error) {
	return nil, accounts.Remove(ctx, s.workspace, in.User)
}

// TokenList is a page of a user's tokens.
type TokenList struct {
	Tokens []accounts.Token `json:"tokens"`
	Total  int              `json:"total"`
}

func (s *server) listTokens(ctx context.Context, in *struct {
	UserPath
	web.Paging
}) (*web.Body[TokenList], error) {
	all, err := accounts.Tokens(ctx, s.workspace, in.User)
	return web.Reply(TokenList{web.PageOf(all, in.Paging), len(all)}, err)
}

func (s *server) addToken(ctx context.Context, in *struct {
	UserPath
	Body struct {
		Label string `json:"label,omitempty" maxLength:"200" doc:"What it is for"`
	}
}) (*web.Body[*accounts.Issued], error) {
	return web.Reply(accounts.Issue(ctx, s.workspace, in.User, in.Body.Label))
}

func (s *server) revokeToken(ctx context.Context, in *struct {
	UserPath
	Token int64 `path:"token" doc:"Its id"`
}) (*web.Nothing, error) {
	return nil, s.service.RevokeToken(ctx, in.User, in.Token)
}

// RightList is a page of the rights on an agent.
type RightList struct {
	Rights []accounts.Grant `json:"rights"`
	Total  int              `json:"total"`
}

func (s *server) listRights(ctx context.Context, in *struct {
	web.AgentPath
	web.Paging
}) (*web.Body[RightList], error) {
	all, err := accounts.GrantsOn(ctx, s.workspace, in.Agent)
	return web.Reply(RightList{web.PageOf(all, in.Paging), len(all)}, err)
}

func (s *server) putRight(ctx context.Context, in *struct {
	web.AgentPath
	UserPath
	Body struct {
		Level accounts.Level `json:"level" enum:"none,view,edit,manage"`
	}
}) (*web.Nothing, error) {
	return nil, accounts.SetLevel(ctx, s.workspace, in.User, in.Agent, in.Body.Level)
}

func (s *server) getSettings(ctx context.Context, _ *web.Nothing) (*web.Body[conversations.Settings], error) {
	return web.Reply(conversations.GetSettings(ctx, s.workspace))
}

func (s *server) putSettings(
	ctx context.Context, in *web.Body[conversations.Settings],
) (*web.Body[conversations.Settings], error) {
	return in, conversations.SetSettings(ctx, s.workspace, in.Body)
}
