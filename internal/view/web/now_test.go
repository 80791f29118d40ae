//go:build ci

package web

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

const thumbnailsShow = `[...document.images].every(image => (image.loading = "eager") && image.complete && image.naturalWidth > 0)`

func (b *browser) run(script string) {
	b.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](script))
}

func TestBrowserKeepsABatchUpToDate(t *testing.T) {
	b := newFixture(t).browse()
	b.site.quickRows = 2
	b.send("b", dungeon("a1", "01"), dungeon("a2", "0.1"), dungeon("other", "0A1"))
	b.page("batch?name=b&id=a", "Counting…", "Matching results")
	b.open("batch?name=b&id=a")
	b.awaitText("2 matching results")

	b.send("b", dungeon("a3", "0#1"))
	b.await(`document.querySelector(".tiles b").innerText === "3" && document.querySelector(".charts").innerText.includes("walled_off")`)
	b.await(`document.querySelectorAll(".gallery li").length === 3 && !document.querySelector(".charts").innerText.includes("key_missing")`)
	b.run(`window.stale = true`)
	b.do(chromedp.Click("form .primary"))
	b.await("!window.stale")
	b.wantNoComplaints()
}

func TestBrowserKeepsItsFormsTrue(t *testing.T) {
	b := newFixture(t).browse()
	b.sendSamples()
	const idIsEmpty = `document.querySelector("[name=id]").value === "" && document.querySelectorAll(".gallery li").length === 8`
	b.open("batch?name=audit#gallery")
	b.do(chromedp.SendKeys("[name=id]", "typed"), chromedp.Click("form a.button"))
	b.await(idIsEmpty)
	b.do(chromedp.SendKeys("[name=id]", "mach"+kb.Enter))
	b.awaitText("1 matching result")
	b.run("history.back()")
	b.await(idIsEmpty)

	b.open(mazePath("audit", "machine"))
	b.do(chromedp.SendKeys("[type=range]", kb.End))
	b.awaitText("Move 9 of 9")
	b.run(`addEventListener("unload", () => {}); document.querySelector(".brand").click()`) // so that Back loads the page anew
	b.awaitText("Workers")
	b.run("history.back()")
	b.await(`document.querySelector("output").innerText.startsWith("Move " + document.querySelector("[type=range]").value + " of")`)
	b.wantNoComplaints()
}

func TestBrowserFollowsProgressAndAnOutage(t *testing.T) {
	postgres := testkit.StartPostgres(t, "fsync=off")
	b := fixtureOn(t, postgres.URL("postgres")).browse()
	b.open("")
	b.send("first", corridors(pageSize+1)...)
	b.awaitText(fmt.Sprint(pageSize+1, " results"))
	postgres.Stop()
	b.awaitText("Postgres is not answering")
	testkit.Check(t, postgres.Start(t.Context()))
	b.awaitText("results")
	b.wantNoComplaints()

	b.open("batch?name=first#gallery")
	b.tabTo(".pager a, .gallery a")
	b.await(`document.activeElement.innerText === "Next →"`)
	postgres.Stop()
	b.do(chromedp.KeyEvent(kb.Enter))
	b.awaitText("This page tries again")
	testkit.Check(t, postgres.Start(t.Context()))
	b.awaitText("Page 2 of 2")

	// A thumbnail outside the live part has no other way to come back.
	postgres.Stop()
	b.run(`document.body.append(Object.assign(new Image(), {id: "late", src: document.images[0].src + "&again"}))`)
	b.await(`late.complete && late.naturalWidth === 0`)
	testkit.Check(t, postgres.Start(t.Context()))
	b.await(`late.naturalWidth > 0 && document.images.length === 2 && ` + thumbnailsShow)
}
