//go:build !linux

package serve

import "net"

// isOtherAccount cannot tell here.
func isOtherAccount(net.Conn) bool { return false }
