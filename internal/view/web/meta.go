package web

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// metaFields returns the first few fields of meta that hold a short, plain
// value, each as "field=value".
func metaFields(meta string) (fields []string) {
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
		fields = append(fields, name+"="+string(value))
	}
	return fields[:min(len(fields), mostFields)]
}

func metaLine(meta string) string { return strings.Join(metaFields(meta), " · ") }
