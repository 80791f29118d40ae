package record

import "bytes"

// withoutNaN returns some JSON with null for each NaN, Infinity and -Infinity, which
// Python writes although JSON has none. It returns nil if there are none.
func withoutNaN(text []byte) (mended []byte) {
	copied, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case !quoted && (c == 'N' || c == 'I' || c == '-'):
			for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
				if bytes.HasPrefix(text[i:], []byte(word)) {
					mended = append(append(mended, text[copied:i]...), "null"...)
					copied, i = i+len(word), i+len(word)-1
					break
				}
			}
		}
	}
	if mended == nil {
		return nil
	}
	return append(mended, text[copied:]...)
}
