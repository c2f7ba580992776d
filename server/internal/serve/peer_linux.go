package serve

import (
	"encoding/binary"
	"errors"
	"net"
	"os"

	"golang.org/x/sys/unix"
)

// isOtherAccount reports whether a connection on loopback comes from another user of this machine than the server's, or root.
// It says no if the system cannot tell, or if the client lies outside it, as a Windows browser does for WSL.
func isOtherAccount(connection net.Conn) bool {
	own, _ := connection.LocalAddr().(*net.TCPAddr)
	peer, _ := connection.RemoteAddr().(*net.TCPAddr)
	found, err := findSocket(peer, own)
	if errors.Is(err, unix.ENOENT) {
		// A client that has reset its connection takes our end with it, where its request can still be waiting.
		end, err := findSocket(own, peer)
		return err == nil && end.State == tcpListening
	}
	isOwner := found.UID == 0 || int(found.UID) == os.Geteuid()
	isLeft := found.Inode == 0 || found.State == tcpListening // the client has closed it, and it has no user now
	return err == nil && (!isOwner || isLeft)
}

const tcpListening = 10

// These are the structures of sock_diag(7).
type (
	socketID struct {
		FromPort, ToPort [2]byte
		From, To         [16]byte
		Interface        uint32
		Cookie           [2]uint32
	}
	socketRequest struct {
		unix.NlMsghdr
		Family, Protocol, _, _ uint8
		States                 uint32
		ID                     socketID
	}
	socketReply struct {
		_, State, _, _      uint8
		_                   socketID
		_, _, _, UID, Inode uint32
	}
)

// findSocket asks the kernel for the socket with two addresses. With no such connection, it gives the listener at the first.
func findSocket(from, to *net.TCPAddr) (found socketReply, _ error) {
	kernel, err := unix.Socket(unix.AF_NETLINK, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, unix.NETLINK_SOCK_DIAG)
	if err != nil {
		return found, err
	}
	defer unix.Close(kernel)
	request := socketRequest{Family: unix.AF_INET6, Protocol: unix.IPPROTO_TCP, States: ^uint32(0)}
	request.NlMsghdr = unix.NlMsghdr{Len: uint32(binary.Size(request)), Type: unix.SOCK_DIAG_BY_FAMILY, Flags: unix.NLM_F_REQUEST}
	request.ID = socketID{From: [16]byte(from.IP.To16()), To: [16]byte(to.IP.To16()), Cookie: [2]uint32{^uint32(0), ^uint32(0)}}
	binary.BigEndian.PutUint16(request.ID.FromPort[:], uint16(from.Port))
	binary.BigEndian.PutUint16(request.ID.ToPort[:], uint16(to.Port))
	message, _ := binary.Append(nil, binary.NativeEndian, request) // its size is fixed
	if _, err := unix.Write(kernel, message); err != nil {
		return found, err
	}
	reply := make([]byte, 1024)
	if _, err := unix.Read(kernel, reply); err != nil {
		return found, err
	}
	body := reply[unix.NLMSG_HDRLEN:]
	if binary.NativeEndian.Uint16(reply[4:]) == unix.NLMSG_ERROR {
		return found, unix.Errno(-int32(binary.NativeEndian.Uint32(body)))
	}
	_, err = binary.Decode(body, binary.NativeEndian, &found)
	return found, err
}
