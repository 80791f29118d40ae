package column

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mazeq/mazeq/internal/job"
)

func TestTextIsPrintedAsJSONWhateverItHolds(t *testing.T) {
	value := asText(func(r *job.Result) *string { return &r.Answer })
	for b := range 256 {
		for at := range 19 {
			text := strings.Repeat("a", at) + string([]byte{byte(b)}) + strings.Repeat("~", 18-at)
			want, _ := jsontext.AppendQuote(nil, text)
			if got := value.print(nil, &job.Result{Answer: text}); string(got) != string(want) {
				t.Fatalf("%q is printed as %s", text, got)
			}
		}
	}
}
