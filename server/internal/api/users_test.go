package api_test

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine"
)

// stored returns the bytes of the state's files.
func (c client) stored() (all string) {
	for _, path := range must(filepath.Glob(filepath.Join(c.workspace.TempDir(), "..", "state.sqlite*"))) {
		all += string(must(os.ReadFile(path)))
	}
	return all
}

func TestTheFirstUserEndsOpenAccess(t *testing.T) {
	t.Parallel()
	solo := serve(t)
	solo.play([]scenario{
		{"GET /me", 200, `"admin":true,"log_in":false`},
		{`POST /users {"name": "ann"}`, 400, "make her an admin"},
		{`POST /users {"name": "a b", "admin": true}`, 400, "needs a name"},
	})
	ann := solo
	ann.token = solo.do(`POST /users {"name": "Åsa@example.com", "admin": true}`).Token
	solo.play([]scenario{
		{"GET /me", 401, `"code":"unauthorized"`},
		{"GET /openapi.json", 401, ""},
		{"GET /nowhere", 401, ""},
		{"GET /healthz", 200, "ok"},
	})
	ann.play([]scenario{
		{`POST /users {"name": "Åsa@EXAMPLE.com"}`, 409, "already"},
		{"GET /users/%C3%85sa%40example.com/tokens", 200, `"total":1`},
		{"DELETE /users/Åsa@example.com", 409, "the only admin"},
		{`PUT /users/Åsa@example.com {"admin": false}`, 409, "the only admin"},
	})
	status, _ := ann.call("GET /me", "Host", "assay.example.com", "Origin", "https://assay.example.com")
	if status != 200 {
		t.Errorf("behind a proxy it gave %d", status)
	}
	if strings.Contains(ann.stored(), ann.token) {
		t.Error("the token is stored")
	}
}

// elsewhere is a loopback listener that claims another address.
type elsewhere struct{ net.Listener }

func (elsewhere) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4zero} }

func TestAnotherAddressAlwaysNeedsAToken(t *testing.T) {
	t.Parallel()
	c := serveWith(t, loaded(), engine.Options{}, func(l net.Listener) net.Listener { return elsewhere{l} })
	c.play([]scenario{
		{"GET /healthz", 200, "ok"},
		{"GET /tables", 401, "assay user add"},
		{`POST /users {"name": "me", "admin": true}`, 401, ""},
	})
}

func TestACookieLastsAsLongAsItsToken(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	page, laptop := tm.asker, tm.asker
	issued := tm.asker.do(`POST /users/asker/tokens {"label": "laptop"}`)
	page.token, laptop.token = "", issued.Token
	logIn := func() string {
		response := laptop.send("POST /session")
		defer response.Body.Close()
		cookie := response.Header.Get("Set-Cookie")
		if !strings.Contains(cookie, "HttpOnly; SameSite=Lax") || strings.Contains(cookie, laptop.token) {
			t.Errorf("the cookie is %s", cookie)
		}
		return "assay_session=" + response.Cookies()[0].Value
	}
	check := func(want int, line string, header ...string) {
		t.Helper()
		if status, reply := page.call(line, header...); status != want {
			t.Errorf("%s with %v gave %d %s", line, header, status, reply)
		}
	}
	first, second, third := logIn(), logIn(), logIn()
	check(200, "GET /me", "Cookie", first)
	check(200, "GET /me", "Cookie", first, "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document")
	check(403, "GET /me", "Cookie", first, "Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", "script")
	check(403, "POST /users/asker/tokens {}", "Cookie", first, "Origin", "http://evil.example")
	check(409, "POST /session", "Cookie", first)
	check(204, "DELETE /session", "Cookie", first)
	check(401, "GET /me", "Cookie", first)
	page.alter("UPDATE tokens SET expires_at = 1 WHERE id = (SELECT max(id) FROM tokens)")
	check(401, "GET /me", "Cookie", third)
	check(200, "GET /me", "Cookie", second)
	tm.other.play([]scenario{{fmt.Sprint("DELETE /users/other/tokens/", issued.TokenID), 404, "no token"}})
	tm.asker.do("DELETE /users/asker/tokens/%d", issued.TokenID)
	check(401, "GET /me", "Cookie", second)
	laptop.play([]scenario{{"GET /me", 401, ""}})
}

func TestARemovedUserLeavesNothingToHerNamesake(t *testing.T) {
	t.Parallel()
	tm := newTeam(t, engine.Options{})
	tm.asker.ask("/agents/bot/conversations", "t?")
	tm.admin.do("DELETE /users/asker")
	tm.asker.play([]scenario{{"GET /me", 401, ""}})
	tm.addUser("asker", "view").play([]scenario{{"GET /conversations/1", 404, "no conversation"}})
	tm.manager.play([]scenario{{"GET /agents/bot/messages?user=asker", 200, `"total":1`}})
}
