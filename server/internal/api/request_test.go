package api_test

import (
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/assay-eval/assay/engine"
)

// watched fails its test if the server reads with no deadline.
type watched struct {
	net.Listener
	t *testing.T
}

type watchedConn struct {
	net.Conn
	t        *testing.T
	deadline time.Time
}

func (w watched) Accept() (net.Conn, error) {
	conn, err := w.Listener.Accept()
	return &watchedConn{Conn: conn, t: w.t}, err
}

func (w *watchedConn) SetReadDeadline(deadline time.Time) error {
	w.deadline = deadline
	return w.Conn.SetReadDeadline(deadline)
}

func (w *watchedConn) Read(into []byte) (int, error) {
	if w.deadline.IsZero() {
		w.t.Error("a sender that stalls would hold its connection for ever")
	}
	return w.Conn.Read(into)
}

func TestRequestsAreReadWhole(t *testing.T) {
	t.Parallel()
	c := serveWith(t, loaded(), engine.Options{}, func(l net.Listener) net.Listener { return watched{l, t} })
	padded := `{"sql": "SELECT 1"}` + strings.Repeat(" ", 50_000)
	c.play([]scenario{
		{"POST /sql " + padded, 200, "[[1]]"},
		{"POST /tables?filename=u.csv&text=a,b&text=c a,b,c\n1,2,3\n", 200, "!BIGINT"},
		{"HEAD /healthz", 200, ""},
	})
	cutShort := []string{"Content-Length: 60000\r\n\r\n" + padded, "Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n"}
	for _, path := range []string{"/api/v1/sql", "/api/v1/tables?filename=u.csv"} {
		for _, rest := range cutShort {
			conn := must(net.Dial("tcp", strings.TrimPrefix(c.base, "http://"))).(*net.TCPConn)
			must(io.WriteString(conn, "POST "+path+" HTTP/1.1\r\nHost: localhost\r\n"+rest))
			must(0, conn.CloseWrite())
			reply := string(must(io.ReadAll(conn)))
			if !strings.HasPrefix(reply, "HTTP/1.1 400") || !strings.Contains(reply, "did not arrive whole") {
				t.Errorf("%s, cut after %.20q, gave %s", path, rest, reply)
			}
			must(0, conn.Close())
		}
	}
}
