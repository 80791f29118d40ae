package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestStepsAsPeopleTypeThem(t *testing.T) {
	for want, texts := range map[string][]string{
		"&[14 155]":         {"14-155", "14–155", "14 - 155", "14..155", "14 to 155", "155-14", "14–155 steps"},
		"&[1000 1000]":      {"1000", "1,000", "1 000", "1_000", "=1000", "1000 moves"},
		"&[1000 12500]":     {"1,000–12,500"},
		"&[101 2147483647]": {">100", "> 100", ">=101", "≥101", "101+", "101-", "101.."},
		"&[0 99]":           {"<100", "<=99", "≤ 99"},
		"<nil>":             {"a few", "1,5", "1.000", "10,20", "-5", ">1-5", "1+2", "1-2-3", "99999999999999999999"},
	} {
		for _, text := range texts {
			if got, err := readSpan(text); fmt.Sprint(got) != want || (got == nil) != (err != nil) {
				t.Errorf("%q: got %v, %v, want %s", text, got, err, want)
			}
		}
	}
}

func TestMetaAsPeopleTypeIt(t *testing.T) {
	for _, text := range []string{"model=a:b", "model = a:b", "model==a:b", "model: a:b", "meta.model=a:b", `"model": "a:b"`, "model='a:b'"} {
		if field, value, err := readMeta(text); field != "model" || value != "a:b" {
			t.Errorf("%q: got %q, %q, %v", text, field, value, err)
		}
	}
	for _, text := range []string{"small", "=small", "model!=small", "try>=2"} {
		if field, value, err := readMeta(text); err == nil {
			t.Errorf("%q is read as %q and %q", text, field, value)
		}
	}
	for _, want := range []string{"", " a ", `"a"`, "=a", "a=b"} {
		if _, got, err := readMeta(metaFilter("meta.x", want)); got != want || err != nil {
			t.Errorf("a link to %q leads to %q, %v", want, got, err)
		}
	}
}

func TestAFieldThatCannotBeReadSaysSoBesideIt(t *testing.T) {
	f := newFixture(t)
	f.sendSamples()
	for typed, cause := range map[string]string{
		"steps=a few": "such as 10-20", "meta=model": "field=value", "id=\x00": "NUL", "meta=a=\xff": "not UTF-8", "by=meta.\x00": "NUL",
		"sort=maze": `"maze" is not a choice`, "reason=won": `"won" is not a choice`,
	} {
		name, value, _ := strings.Cut(typed, "=")
		query := "?name=audit&status=invalid&" + name + "=" + url.QueryEscape(value)
		status, body := f.fetch("batch" + query)
		beside := captures(`(?s)name="`+name+`"[^>]*aria-invalid.*?<small role="alert">(.*?)</small></label>`, body)
		if status != http.StatusBadRequest || len(beside) != 1 || !strings.Contains(beside[0], cause) || len(cardIDs(body)) != 2 {
			t.Errorf("%q: got status %d, %q beside the field, and the cards %q", typed, status, beside, cardIDs(body))
		}
		if status, _ := f.fetch("jobs" + query); status != http.StatusBadRequest {
			t.Errorf("%q: the download has status %d", typed, status)
		}
	}
}
