package web

import (
	"embed"
	"html/template"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/mazeq/mazeq/internal/view/report"
)

//go:embed assets templates
var files embed.FS

//go:embed assets/icon.svg
var icon string

var styles = []string{"assets/base.css", "assets/batch.css", "assets/level.css"}

// The package escapes markup. Users' text also goes through line or safe, which
// spell out the characters that would hide or reorder the text around them.
var functions = template.FuncMap{
	"line":   report.Line,
	"safe":   report.Safe,
	"comma":  humanize.Comma,
	"count":  report.Count,
	"ago":    humanize.Time,
	"when":   func(t time.Time) string { return t.Local().Format("2 Jan 2006, 15:04:05 MST") },
	"icon":   func() template.HTML { return template.HTML(icon) },
	"link":   func(text, href string) link { return link{text, href} },
	"styles": func() []string { return styles },
}

// templates are parsed on first use, since most commands have none.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(functions).ParseFS(files, "templates/*.html"))
})

// A page is what the top of every template needs.
type page struct {
	Title   string
	Section string // the entry of the menu that it belongs to
}

// A link has no Href where it would lead nowhere, as in a report.
type link struct{ Text, Href string }

// A field of a form is a list or, with no options, a line of text.
type field struct {
	Label, Name, Value string
	Options            []option
	Hint, Problem      string
	idle               bool // the batch has no use for it, so it shows only with a value
}

type option struct{ Value, Text string }

// options returns some values that name themselves, after one for none of them.
func options[S ~string](none string, values ...S) []option {
	list := []option{{"", none}}
	for _, value := range values {
		list = append(list, option{string(value), string(value)})
	}
	return list
}

// address returns that of a page, with pairs of a name and a value put in its
// query. It is relative, so the site also works under a proxy's prefix.
func address(path string, query url.Values, pairs ...string) string {
	whole := url.Values{}
	for name := range query {
		whole.Set(name, query.Get(name))
	}
	for i := 0; i < len(pairs); i += 2 {
		whole.Set(pairs[i], pairs[i+1])
	}
	for name := range whole {
		if whole.Get(name) == "" {
			whole.Del(name)
		}
	}
	return path + "?" + whole.Encode()
}

// clip cuts a text short after some bytes, between characters.
func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
