package api

import (
	"context"
	"crypto/tls"
	"net"
	"syscall"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humafiber"
	"golang.org/x/sys/unix"
)

// whileClientWaits is for a route whose work is of no use once its client has left. fasthttp does not tell of that.
func whileClientWaits(operation *huma.Operation) {
	watch := func(r huma.Context, next func(huma.Context)) {
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		go cancelOnLeaving(ctx, cancel, humafiber.UnwrapV2(r).Context().Conn())
		next(huma.WithContext(r, ctx))
	}
	operation.Middlewares = append(huma.Middlewares{watch}, operation.Middlewares...)
}

func cancelOnLeaving(ctx context.Context, cancel context.CancelFunc, connection net.Conn) {
	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if hasLeft(connection) {
				cancel()
			}
		}
	}
}

// hasLeft asks the system, as reading would take bytes of the client's next request.
func hasLeft(connection net.Conn) (left bool) {
	if secure, isSecure := connection.(*tls.Conn); isSecure {
		connection = secure.NetConn()
	}
	socket, isSocket := connection.(syscall.Conn)
	if !isSocket {
		return false
	}
	raw, err := socket.SyscallConn()
	if err != nil {
		return true
	}
	err = raw.Control(func(descriptor uintptr) {
		watched := []unix.PollFd{{Fd: int32(descriptor), Events: peerClosed}}
		ready, _ := unix.Poll(watched, 0) // one that was interrupted is tried again at the next tick
		left = ready > 0
	})
	return left || err != nil
}
