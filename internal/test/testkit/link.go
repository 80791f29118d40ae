package testkit

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/Shopify/toxiproxy/v2"
	"github.com/Shopify/toxiproxy/v2/toxics"
	"github.com/rs/zerolog"
)

// A Link is a loopback proxy to one server, which a test can make silent or slow.
// A fault holds in both directions, for old connections and new, until Mend.
type Link struct {
	URL string // the server's, by way of the link

	tb    testing.TB
	proxy *toxiproxy.Proxy
}

// NewLink starts a sound link to the server of a NATS or Postgres URL.
func NewLink(tb testing.TB, serverURL string) *Link {
	tb.Helper()
	address, err := url.Parse(serverURL)
	Check(tb, err)
	api := toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop())
	proxy := toxiproxy.NewProxy(api, "link", "127.0.0.1:0", address.Host)
	Check(tb, proxy.Start())
	address.Host = proxy.Listen
	link := &Link{URL: address.String(), tb: tb, proxy: proxy}
	tb.Cleanup(func() { proxy.Stop(); link.Mend() })
	return link
}

// Silence lets nothing through, not even the news that one end has closed.
// What was sent meanwhile arrives after Mend, as it would over TCP.
func (l *Link) Silence() { l.add("silence", "{}") }

// Slow limits each connection to a rate in bits per second, of 8,000 or more.
func (l *Link) Slow(bitsPerSecond int) {
	l.add("bandwidth", fmt.Sprintf(`{"rate": %d}`, bitsPerSecond/8000))
}

// Mend ends every fault.
func (l *Link) Mend() { l.proxy.Toxics.ResetToxics(context.Background()) }

func (l *Link) add(kind, attributes string) {
	for _, direction := range []string{"upstream", "downstream"} {
		toxic := fmt.Sprintf(`{"type": %q, "stream": %q, "attributes": %s}`, kind, direction, attributes)
		_, err := l.proxy.Toxics.AddToxicJson(strings.NewReader(toxic))
		Check(l.tb, err)
	}
}

// silence is not toxiproxy's "timeout", which passes a close on and so frees
// the locks that a real server would go on holding.
type silence struct{}

func (*silence) Pipe(stub *toxics.ToxicStub) { <-stub.Interrupt }

func init() {
	toxics.Register("silence", new(silence))
	zerolog.SetGlobalLevel(zerolog.Disabled) // some toxics write to the global log
}
