package web

import (
	"encoding/binary"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"syscall"
)

// The kernel's inet_diag_req_v2 and inet_diag_msg, as sock_diag(7) gives them.
type (
	socketID struct {
		Port, PeerPort       [2]byte
		Address, PeerAddress [16]byte
		Interface            uint32
		Cookie               uint64
	}
	socketQuery struct {
		syscall.NlMsghdr
		Family, Protocol, _, _ uint8
		States                 uint32
		ID                     socketID
	}
	socketReport struct {
		syscall.NlMsghdr
		_                   [4]byte
		ID                  socketID
		_, _, _, UID, Inode uint32
	}
)

const sockDiagByFamily = 20

// accountOf returns the user whose socket a request came from, or "" if it is
// on another machine or the kernel does not say.
func accountOf(r *http.Request) string {
	client, err := netip.ParseAddrPort(r.RemoteAddr)
	server, isTCP := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	if err != nil || !isTCP {
		return ""
	}
	query := socketQuery{Family: syscall.AF_INET6, Protocol: syscall.IPPROTO_TCP, States: ^uint32(0), ID: socketID{Cookie: ^uint64(0)}}
	query.NlMsghdr = syscall.NlMsghdr{Len: uint32(binary.Size(query)), Type: sockDiagByFamily, Flags: syscall.NLM_F_REQUEST}
	if client.Addr().Is4() {
		query.Family = syscall.AF_INET
	}
	binary.BigEndian.PutUint16(query.ID.Port[:], client.Port())
	binary.BigEndian.PutUint16(query.ID.PeerPort[:], uint16(server.Port))
	copy(query.ID.Address[:], client.Addr().AsSlice())
	copy(query.ID.PeerAddress[:], server.AddrPort().Addr().Unmap().AsSlice())

	// A listener on the same port has another peer, and a socket that is closed has no inode.
	report, err := askKernel(query)
	if err != nil || report.Type != sockDiagByFamily || report.ID.PeerPort != query.ID.PeerPort || report.Inode == 0 {
		return ""
	}
	return strconv.FormatUint(uint64(report.UID), 10)
}

func askKernel(query socketQuery) (report socketReport, err error) {
	link, err := syscall.Socket(syscall.AF_NETLINK, syscall.SOCK_DGRAM|syscall.SOCK_CLOEXEC, syscall.NETLINK_INET_DIAG)
	if err != nil {
		return report, err
	}
	defer syscall.Close(link)
	message, _ := binary.Append(nil, binary.NativeEndian, query) // its size is fixed
	if err := syscall.Sendto(link, message, 0, &syscall.SockaddrNetlink{Family: syscall.AF_NETLINK}); err != nil {
		return report, err
	}
	message = make([]byte, 1024)
	n, _, err := syscall.Recvfrom(link, message, syscall.MSG_DONTWAIT) // the answer is made during the send
	if err == nil {
		_, err = binary.Decode(message[:n], binary.NativeEndian, &report)
	}
	return report, err
}
