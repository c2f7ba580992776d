package api_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

func TestWithNoLogInOnlyTheOwnersAccountIsServed(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can act as another account")
	}
	c := serve(t)
	const request = `exec 3<>/dev/tcp/%s; printf 'GET /api/v1/tables HTTP/1.0\r\nHost: localhost\r\n%s\r\n' >&3; cat <&3`
	asNobody := func(header string) string {
		address := strings.Replace(strings.TrimPrefix(c.base, "http://"), ":", "/", 1)
		command := exec.CommandContext(t.Context(), "bash", "-c", fmt.Sprintf(request, address, header))
		command.Dir = "/"
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		return string(must(command.Output()))
	}
	if reply := asNobody(""); !strings.Contains(reply, "only the account") || strings.Contains(reply, "wages") {
		t.Errorf("another account got %s", reply)
	}
	token := c.do(`POST /users {"name": "ann", "admin": true}`).Token
	if reply := asNobody(`Authorization: Bearer ` + token + `\r\n`); !strings.Contains(reply, "wages") {
		t.Errorf("a user with a token got %s", reply)
	}
}
