package web

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
	"time"

	"github.com/mazeq/mazeq/internal/db"
)

const (
	reportLevels = 120

	// The levels of a report take at most reportBytes, which leaves ample room
	// for the rest under 10 MB. One that would take more than levelBytes goes
	// without its pictures, so that it does not crowd out the others.
	reportBytes = 9_000_000
	levelBytes  = 2_000_000
)

type reportPage struct {
	page
	Policy string
	Icon   template.URL
	Style  template.CSS
	Script template.JS

	Made           time.Time
	Progress       string
	Summary        *summary
	Total, LeftOut int64
	Cards, Sheets  []template.HTML
}

type sheet struct {
	Anchor string
	Level  *level
}

// WriteReport writes a batch as one HTML file that needs no other. It returns how
// many results are in it, and how many it leaves out. by, unless it is empty, splits the scores.
func (s *Site) WriteReport(ctx context.Context, w io.Writer, batch, by string) (shown, leftOut int64, err error) {
	found, figures, err := s.summarize(ctx, db.Selection{Batch: batch}, by, nowhere)
	if err != nil {
		return 0, 0, err
	}
	now, _, err := s.look(ctx, batch)
	if err != nil {
		return 0, 0, err
	}
	cards, err := s.db.MostTelling(ctx, batch, reportLevels)
	if err != nil {
		return 0, 0, err
	}
	p := reportPage{page: page{Title: batch}, Made: time.Now(), Progress: progress(now.Batches[0]), Summary: figures}
	room := reportBytes
	for _, c := range cards {
		card, sheet, err := s.reportLevel(ctx, batch, c, fmt.Sprint("level-", len(p.Sheets)+1))
		if err != nil {
			return 0, 0, err
		}
		room -= len(card) + len(sheet)
		if room < 0 {
			break
		}
		p.Cards, p.Sheets = append(p.Cards, card), append(p.Sheets, sheet)
	}
	shown = int64(len(p.Sheets))
	p.Total = max(shown, found.Counts.Total()) // the batch may be growing
	p.LeftOut = p.Total - shown
	if err := p.embedAssets(); err != nil {
		return 0, 0, err
	}
	return shown, p.LeftOut, templates().ExecuteTemplate(w, "report", p)
}

// reportLevel returns a result's card, and the sheet that it leads to.
func (s *Site) reportLevel(ctx context.Context, batch string, c db.Card, anchor string) (cardHTML, sheetHTML template.HTML, err error) {
	key := db.Key{Batch: batch, ID: c.ID, Digest: c.Digest}
	shown := newCard(batch, c, "")
	shown.Href = "#" + anchor
	if c.HasMaze {
		svg, err := s.drawThumbnail(ctx, key)
		if err != nil {
			return "", "", err
		}
		if len(svg) > levelBytes/2 {
			svg = noThumbnail
		}
		shown.Thumb = svgURL(svg)
	}
	l, err := s.levelOf(ctx, key, c, "", reported)
	if err != nil {
		return "", "", err
	}
	sheetHTML, err = render("sheet", sheet{anchor, l})
	if err == nil && len(sheetHTML) > levelBytes {
		l.Figures, l.Repair, l.NoPicture = nil, nil, "it is too large for a report, but mazeq serve and mazeq show draw it"
		sheetHTML, err = render("sheet", sheet{anchor, l})
	}
	if err != nil {
		return "", "", err
	}
	cardHTML, err = render("card", shown)
	return cardHTML, sheetHTML, err
}

func render(name string, data any) (template.HTML, error) {
	var html strings.Builder
	err := templates().ExecuteTemplate(&html, name, data)
	return template.HTML(html.String()), err
}

func svgURL(svg string) template.URL { return dataURL("image/svg+xml", svg) }

func dataURL(mediaType, content string) template.URL {
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString([]byte(content)))
}

// embedAssets also sets a policy that admits just those, by their hashes.
func (p *reportPage) embedAssets() error {
	style, err := concatenate(styles...)
	if err != nil {
		return err
	}
	script, err := concatenate("assets/player.js")
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	p.Icon, p.Style, p.Script = svgURL(icon), template.CSS(style), template.JS(script)
	p.Policy = "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; style-src " + hash(style) + "; script-src " + hash(script)
	return err
}

func concatenate(names ...string) (string, error) {
	var all []byte
	for _, name := range names {
		text, err := files.ReadFile(name)
		if err != nil {
			return "", err
		}
		all = append(all, text...)
	}
	return string(all), nil
}
