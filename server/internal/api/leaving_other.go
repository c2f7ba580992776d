//go:build !linux

package api

import "golang.org/x/sys/unix"

const peerClosed = unix.POLLHUP
