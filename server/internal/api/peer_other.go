//go:build !linux

package api

import "net"

// isOtherAccount cannot tell here.
func isOtherAccount(net.Conn) bool { return false }
