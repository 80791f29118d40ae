//go:build ci

package web

import (
	"context"
	"fmt"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	cdplog "github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// A browser is a tab of headless Chromium. It notes every message of the console,
// and every request for anything but the fixture's site or a local file.
type browser struct {
	*fixture
	ctx context.Context

	mu         sync.Mutex
	complaints []string
}

// oneBrowser keeps a small machine from starting many at once.
var oneBrowser sync.Mutex

func (f *fixture) browse() *browser {
	f.Helper()
	oneBrowser.Lock()
	f.Cleanup(oneBrowser.Unlock)
	program, err := exec.LookPath("chromium")
	testkit.Check(f, err)
	ctx, stop := chromedp.NewExecAllocator(f.Context(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.StartTimeout(testkit.Patience),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))...)
	f.Cleanup(stop)
	b := &browser{fixture: f}
	b.ctx, stop = chromedp.NewContext(ctx, chromedp.WithListener(b.hear))
	f.Cleanup(stop)
	testkit.Check(f, chromedp.Do(b.ctx))
	return b
}

func (b *browser) hear(event any) {
	complaint := ""
	switch e := event.(type) {
	case *cdplog.EventEntryAdded:
		complaint = e.Entry.Text + " " + e.Entry.URL
	case *runtime.EventConsoleAPICalled:
		complaint = "console." + string(e.Type)
	case *runtime.EventExceptionThrown:
		complaint = e.ExceptionDetails.Exception.Description
	case *network.EventRequestWillBeSent:
		isOwn := func(prefix string) bool { return strings.HasPrefix(e.Request.URL, prefix) }
		if !slices.ContainsFunc([]string{b.server.URL + "/", "data:", "file:"}, isOwn) {
			complaint = "a request for " + e.Request.URL
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if complaint != "" {
		b.complaints = append(b.complaints, complaint)
	}
}

func (b *browser) heard() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.complaints)
}

func (b *browser) wantNoComplaints() {
	b.Helper()
	if complaints := b.heard(); complaints != nil {
		b.Errorf("the browser complains: %q", complaints)
	}
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, testkit.Patience)
	defer cancel()
	testkit.Check(b, chromedp.Do(ctx, steps...))
}

func (b *browser) open(path string) {
	b.Helper()
	b.do(chromedp.Navigate(b.server.URL + "/" + path))
}

func (b *browser) setScreen(width int64, scheme string) {
	b.Helper()
	b.do(chromedp.EmulateViewport(width, 800))
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	testkit.Check(b, err)
}

// await waits until an expression of JavaScript is true, through any change of page.
func (b *browser) await(expression string) {
	b.Helper()
	testkit.Eventually(b, expression, func() bool {
		holds, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+expression+`)`))
		return err == nil && holds
	})
}

// want is await for what must hold at once.
func (b *browser) want(where, expression string) {
	b.Helper()
	if holds, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](expression)); err != nil || !holds {
		b.Errorf("%s: not so: %s (%v)", where, expression, err)
	}
}

func (b *browser) awaitText(text string) {
	b.Helper()
	b.await(fmt.Sprintf("document.body.innerText.includes(%q)", text))
}

// tabTo presses Tab until the focus is on what a selector matches.
func (b *browser) tabTo(selector string) {
	b.Helper()
	for range 100 {
		b.do(chromedp.KeyEvent("\t"))
		there, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](fmt.Sprintf("document.activeElement.matches(%q)", selector)))
		testkit.Check(b, err)
		if there {
			return
		}
	}
	b.Fatalf("Tab never reaches %s", selector)
}

// Without this, a browser that heard nothing would pass every other test.
func TestBrowserComplainsOfWhatThePolicyForbids(t *testing.T) {
	b := newFixture(t).browse()
	b.open("")
	b.do(chromedp.Evaluate[chromedp.Void](`document.body.insertAdjacentHTML("beforeend", "<img src=assets/icon.svg onload='window.ran=1'>")`))
	testkit.Eventually(t, "the inline script is refused", func() bool { return strings.Contains(fmt.Sprint(b.heard()), "Content Security Policy") })
	b.await("!window.ran")

	b.do(chromedp.Navigate(strings.Replace(b.server.URL, "127.0.0.1", "localhost", 1)))
	testkit.Eventually(t, "another host is noticed", func() bool { return strings.Contains(fmt.Sprint(b.heard()), "a request for http://localhost") })
}

func fileURL(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }
