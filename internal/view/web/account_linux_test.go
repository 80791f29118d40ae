package web

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestTheKernelNamesAVisitorsAccount(t *testing.T) {
	for _, host := range []string{"127.0.0.1", ""} { // the second takes IPv4 on a socket of IPv6, where there is that
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", host+":0")
		testkit.Check(t, err)
		server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			unconnected := r.Clone(r.Context())
			unconnected.RemoteAddr = "127.0.0.1:" + strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
			_, _ = io.WriteString(w, accountOf(r)+"|"+accountOf(unconnected))
		})}}
		server.Start()
		t.Cleanup(server.Close)
		_, got := testkit.Get(t, "127.0.0.1:"+strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), "/")
		if want := strconv.Itoa(os.Geteuid()) + "|"; got != want {
			t.Errorf("on %q: got %q, want %q", host, got, want)
		}
	}
}
