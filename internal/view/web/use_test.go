//go:build ci

package web

import (
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

func TestBrowserWorksByKeyboard(t *testing.T) {
	b := newFixture(t).browse()
	b.sendSamples()
	b.open("")
	b.tabTo(`[href="batch?name=audit"]`)
	b.do(chromedp.KeyEvent(kb.Enter))
	b.awaitText("Fewest steps")
	b.tabTo("[name=id]")
	b.do(chromedp.KeyEvent("mach" + kb.Enter))
	b.await(`location.search === "?name=audit&id=mach"`)
	b.awaitText("1 matching result")
	b.tabTo(".gallery a")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.awaitText("Move 0 of 9 · row 1, column 1 · no key in hand")

	b.tabTo(`[data-step="1"]`)
	b.do(chromedp.KeyEvent(kb.Enter + kb.Enter))
	b.awaitText("Move 2 of 9 · row 1, column 3 · in hand: k ×2")
	b.await(`document.querySelectorAll(".used").length === 2 && !document.querySelector(".flipped")`)
	b.tabTo("[type=range]")
	b.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight))
	b.awaitText("Move 5 of 9 · row 1, column 8 · in hand: k ·")
	b.do(chromedp.KeyEvent(kb.End))
	b.awaitText("Move 9 of 9 · row 1, column 12 · in hand: k · 0 items left")
	b.await(`document.querySelector(".flipped > .reverse").checkVisibility()`)
	b.tabTo(`[data-zoom="2"]`)
	b.do(chromedp.KeyEvent(kb.Enter))
	b.await(`document.querySelector(".stage").scrollLeft > 0`)
	b.wantNoComplaints()
}

func TestBrowserPlaysAReportOffline(t *testing.T) {
	b := newFixture(t).browse()
	b.sendSamples()
	b.sendHostile()
	file := testkit.WriteFile(t, t.TempDir(), "audit.html", b.report("audit"))
	hostileFile := testkit.WriteFile(t, t.TempDir(), "hostile.html", b.report(hostile))
	b.server.Close()
	_, err := chromedp.Call(b.ctx, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Offline: true, DownloadThroughput: -1, UploadThroughput: -1}},
	})
	testkit.Check(t, err)

	b.do(chromedp.Navigate(fileURL(hostileFile)))
	b.awaitText("<script>alert(1)</script>")
	b.do(chromedp.Navigate(fileURL(file)), chromedp.Click(`a.card:has([title=trap])`))
	b.do(chromedp.Click(`:target figure:not([hidden]) [data-play]`))
	b.awaitText("Move 3 of 3 · row 1, column 2 · no key in hand")
	b.do(chromedp.Click(`:target [data-tab]:last-child`), chromedp.Click(`:target figure:not([hidden]) [data-play]`))
	b.awaitText("Move 3 of 3 · row 1, column 6")
	b.wantNoComplaints()
}

func TestBrowserPlaysASlideAndAPush(t *testing.T) {
	b := newFixture(t).browse()
	b.send("moves", under("push", `"sokoban"`, "@$ ."), under("thin", `"micromouse"`, "#####/#S#G#/# # #/#   #/#####"),
		under("slide", `{"floor": "-.", "ice": "-", "start": "0", "exit": "1", "diagonals": "any", "diagonal_cost": "sqrt2", "wall": "#"}`, "0---.#/#####1"))
	isOn := func(moving, mark string) {
		b.await(`((a, b) => Math.hypot(a.x + a.width / 2 - b.x - b.width / 2, a.y + a.height / 2 - b.y - b.height / 2) < 2)(` +
			`...["` + moving + `", "` + mark + `"].map(s => document.querySelector("figure:not([hidden]) " + s).getBoundingClientRect()))`)
	}
	step := func(by string) { b.do(chromedp.Click(`figure:not([hidden]) [data-step="` + by + `"]`)) }

	b.open(mazePath("moves", "slide"))
	b.awaitText("at cost 2.41421356")
	step("1")
	b.awaitText("Move 1 of 2 · row 1, column 5")
	step("1")
	isOn(".walker", "[data-cell='11']")

	b.open(mazePath("moves", "push"))
	b.do(chromedp.Click(`figure:not([hidden]) [data-play]`))
	b.awaitText("Move 2 of 2 · row 1, column 3 · 0 targets left")
	isOn("[data-cell='1']", "polygon[fill='#12a150']")
	step("-1")
	step("-1")
	isOn(".walker", "[data-cell='0']")
	b.await(`document.querySelector("[data-cell='1']").style.translate === ""`)

	b.open(mazePath("moves", "thin"))
	b.do(chromedp.Click(`figure:not([hidden]) [data-play]`))
	b.awaitText("Move 3 of 3 · row 1, column 2")
	isOn(".walker", "[data-cell='8']")
	b.wantNoComplaints()
}
