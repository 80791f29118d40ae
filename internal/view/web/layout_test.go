//go:build ci

package web

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// Each of these holds on every page.
const (
	numbersAreWhole = `((walker, range) => {
		while (walker.nextNode()) for (const number of walker.currentNode.data.matchAll(/\b\d[\d,.]{1,11}\b/g)) {
			range.setStart(walker.currentNode, number.index);
			range.setEnd(walker.currentNode, number.index + number[0].length);
			if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) return false;
		}
		return true;
	})(document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range())`
	badgesAreWhole = `[...document.querySelectorAll(".badge")].every(badge =>
		badge.scrollWidth <= badge.clientWidth && badge.getBoundingClientRect().right <= badge.closest(".card").getBoundingClientRect().right)`
	picturesAreLevel = `[...document.querySelectorAll(".sides figure:not([hidden]) .stage")].every((stage, _, [first]) =>
		Math.abs(stage.getBoundingClientRect().top - first.getBoundingClientRect().top) < 250)`
)

func TestBrowserShowsEveryPageWideAndNarrow(t *testing.T) {
	b := newFixture(t).browse()
	b.open("")
	b.awaitText("No batch yet")
	b.sendSamples()
	b.sendRepairs()
	for _, length := range []int{1000, 12_000} {
		b.send("audit", dungeon(strings.Repeat("x", length/100), "0"+strings.Repeat(".", length/4)+"/"+strings.Repeat("#", length/4)+"1"))
	}
	paths := append(b.sendHostile(), "batch?name=audit&by=meta.model", "compare", "compare?old=audit&new=later", "change?old=audit&new=later&id=plain",
		mazePath("mending", "../walled"))
	for _, id := range []string{"machine", "trap", "locked", "typo", "junk", "exam"} {
		paths = append(paths, mazePath("audit", id))
	}
	for _, screen := range []struct {
		width        int64
		scheme, page string
	}{{1280, "light", "rgb(246, 247, 249)"}, {360, "dark", "rgb(15, 18, 25)"}} {
		b.setScreen(screen.width, screen.scheme)
		for _, path := range paths {
			b.open(path)
			b.await(`getComputedStyle(document.body).backgroundColor === "` + screen.page + `"`)
			b.await(thumbnailsShow)
			for _, holds := range []string{
				numbersAreWhole, badgesAreWhole, picturesAreLevel, `document.documentElement.scrollWidth <= innerWidth`,
				`![...document.querySelectorAll(".working")].some(note => note.checkVisibility())`,
			} {
				b.want(path, holds)
			}
		}
	}
	b.wantNoComplaints()
}

func TestBrowserShowsALargeLevelsKeysAndControls(t *testing.T) {
	b := newFixture(t).browse()
	maze := "0" + strings.Repeat(".", 49) + "a" + strings.Repeat(".", 49) + strings.Repeat("/"+strings.Repeat(".", 100), 98) + "/" + strings.Repeat("#", 98) + ".1"
	b.send("b", answered("large", maze, "RRU", `{"model": "small"}`), answered("large", maze, "RU", `{"model": "large"}`))
	b.setScreen(1280, "light")
	b.open(mazePath("b", "large"))
	b.want("wide", `["[data-play]", "output"].every(part => document.querySelector(part).getBoundingClientRect().bottom < innerHeight)`)

	b.setScreen(360, "light")
	const key = `document.querySelector("[data-cell='50']").getBoundingClientRect().width`
	b.want("at first", key+" < 12")
	for _, width := range []string{"18", "60"} { // it can be read, and then it fills its cell
		for range 3 {
			b.do(chromedp.Click(`figure:not([hidden]) [data-zoom="2"]`))
		}
		b.want("zoomed", key+" > "+width)
	}
	b.wantNoComplaints()
}
