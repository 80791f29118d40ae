package picture

import (
	"errors"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
)

// A fontPair is the two weights of a PNG's font. They have the same characters.
type fontPair struct{ regular, bold *opentype.Font }

var loadFonts = sync.OnceValues(func() (fontPair, error) {
	regular, regularErr := opentype.Parse(gomono.TTF)
	bold, boldErr := opentype.Parse(gomonobold.TTF)
	return fontPair{regular, bold}, errors.Join(regularErr, boldErr)
})

func (f fontPair) have(r rune) bool {
	glyph, err := f.regular.GlyphIndex(nil, r)
	return err == nil && glyph != 0
}

func (f fontPair) face(style textStyle) (font.Face, error) {
	weight := f.regular
	if style.bold {
		weight = f.bold
	}
	return opentype.NewFace(weight, &opentype.FaceOptions{Size: float64(style.size), DPI: 72})
}
