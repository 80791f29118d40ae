package web

import (
	"context"
	"io"
	"time"

	"github.com/mazeq/mazeq/internal/db"
	"github.com/mazeq/mazeq/internal/view/picture"
)

// mostRows is how many rows of its id a maze's page links to.
const mostRows = 50

type mazePage struct {
	page
	Level    *level
	Rows     []otherRow // empty if the id has only this one
	RowCount int64
}

type otherRow struct {
	card
	SentAt time.Time
	Chosen bool
}

// readKey returns the row that an address names: by default, the newest of its id.
func (s *Site) readKey(v *visit) (key db.Key, err error) {
	key = db.Key{Batch: v.query.Get("batch"), ID: v.query.Get("id")}
	if v.query.Has("row") {
		key.Digest, err = readDigest(v.query.Get("row"))
		return key, err
	}
	newest, _, err := s.db.RowsOf(v.ctx, key.Batch, key.ID, 1)
	if err != nil {
		return key, err
	}
	if len(newest) == 0 {
		return key, db.ErrNoResult
	}
	key.Digest = newest[0].Digest
	return key, nil
}

func (s *Site) maze(v *visit) error {
	key, err := s.readKey(v)
	if err != nil {
		return err
	}
	rows, count, err := s.db.RowsOf(v.ctx, key.Batch, key.ID, mostRows)
	if err != nil {
		return err
	}
	shown, err := s.level(v.ctx, key, "", served)
	if err != nil {
		return err
	}
	p := mazePage{page: page{key.ID, "batches"}, Level: shown, RowCount: count}
	if count > 1 {
		for _, c := range rows {
			p.Rows = append(p.Rows, otherRow{newCard(key.Batch, c, ""), c.SentAt, c.Digest == key.Digest})
		}
	}
	v.show("maze", p)
	return nil
}

func (s *Site) thumbnail(v *visit) error {
	key, err := s.readKey(v)
	if err != nil {
		return err
	}
	svg, err := s.drawThumbnail(v.ctx, key)
	if err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "image/svg+xml")
	v.w.Header().Set("Cache-Control", "private, max-age=60")
	_, _ = io.WriteString(v.w, svg) // the user may have left
	return nil
}

// noThumbnail stands in for a maze that cannot be drawn. Its page says why.
const noThumbnail = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 160 140"><text x="80" y="74" text-anchor="middle" ` +
	`font-family="sans-serif" font-size="13" fill="#76809a">no picture</text></svg>`

func (s *Site) drawThumbnail(ctx context.Context, key db.Key) (string, error) {
	if err := s.drawing.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer s.drawing.Release(1)
	r, err := s.db.One(ctx, key)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second) // for searches, without which it is still drawn
	defer cancel()
	if svg, err := picture.Thumbnail(ctx, picture.Scene{Result: &r}); err == nil {
		return svg, nil
	}
	return noThumbnail, nil
}
