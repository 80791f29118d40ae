package web

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

type metaField struct{ name, value string }

func (f metaField) String() string { return f.name + "=" + f.value }

// metaFields returns the first few fields of meta that hold a short, plain value.
func metaFields(meta string) (fields []metaField) {
	const mostFields, mostBytes = 8, 80
	var object map[string]jsontext.Value
	_ = json.Unmarshal([]byte(meta), &object) // what is no object has no fields
	for _, name := range slices.Sorted(maps.Keys(object)) {
		value := object[name]
		if strings.ContainsRune("{[n", rune(value.Kind())) || len(name)+len(value) > mostBytes {
			continue
		}
		if text, err := jsontext.AppendUnquote(nil, value); err == nil {
			value = text
		}
		fields = append(fields, metaField{name, string(value)})
	}
	return fields[:min(len(fields), mostFields)]
}

func metaLine(meta string) string {
	var texts []string
	for _, f := range metaFields(meta) {
		texts = append(texts, f.String())
	}
	return strings.Join(texts, " · ")
}
