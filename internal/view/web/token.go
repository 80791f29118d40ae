package web

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"io"
	"net/http"
	"net/url"
	"strings"
)

const tokenParameter = "token"

// Entrance returns the address that lets a browser in to the site at a host.
func Entrance(host, token string) string {
	return "http://" + host + "/" + address("", nil, tokenParameter, token)
}

// RequireToken lets a request through if it has the token, in its query or its
// Authorization header, or has the cookie that such a query was answered with.
func RequireToken(token string, next http.Handler) http.Handler {
	key := []byte(rand.Text())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		setHeaders(w.Header())
		query := r.URL.Query()
		switch {
		case matches(query.Get(tokenParameter), token):
			http.SetCookie(w, passCookie(r, key))
		case !matches(bearerToken(r), token) && !hasPass(r, key):
			turnAway(w)
			return
		}
		if !query.Has(tokenParameter) {
			next.ServeHTTP(w, r)
			return
		}

		// Pages copy their query into their links, and users share what the address bar shows.
		query.Del(tokenParameter)
		r = r.Clone(r.Context())
		r.URL.RawQuery = query.Encode()
		if strings.Contains(r.Header.Get("Accept"), "text/html") {
			reload(w, r.URL)
		} else { // a script, which may keep no cookies
			next.ServeHTTP(w, r)
		}
	})
}

func matches(given, secret string) bool {
	return given != "" && subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

func bearerToken(r *http.Request) string {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return token
	}
	return ""
}

// pass is the cookie's value. A browser shows a cookie to every port of a host,
// whoever listens there. So a pass does not give the token away, ends with this
// process, and is good only for the account that it was given to.
func pass(r *http.Request, key []byte) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(accountOf(r)))
	return hex.EncodeToString(mac.Sum(nil))
}

// passName has the port that the browser sees, so that two sites on a host keep a cookie each.
func passName(r *http.Request) string {
	return "mazeq-" + cmp.Or((&url.URL{Host: r.Host}).Port(), "default")
}

// passCookie names no path, so the browser confines it to a proxy's prefix.
func passCookie(r *http.Request, key []byte) *http.Cookie {
	return &http.Cookie{
		Name: passName(r), Value: pass(r, key), HttpOnly: true,
		SameSite: http.SameSiteLaxMode, // a link from elsewhere must work, and no page changes anything
		Secure:   r.Header.Get("X-Forwarded-Proto") == "https",
	}
}

func hasPass(r *http.Request, key []byte) bool {
	for _, cookie := range r.CookiesNamed(passName(r)) {
		if matches(cookie.Value, pass(r, key)) {
			return true
		}
	}
	return false
}

// reload sends a browser to an address by a relative one, which keeps a proxy's prefix.
func reload(w http.ResponseWriter, to *url.URL) {
	path := to.EscapedPath()
	location := "./" + path[strings.LastIndex(path, "/")+1:]
	if to.RawQuery != "" {
		location += "?" + to.RawQuery
	}
	w.Header().Set("Location", location)
	w.WriteHeader(http.StatusSeeOther)
}

// turnedAway needs no other file, since those take the token too. It also reads
// well in place of a live part, on a page that has outlasted its server.
const turnedAway = `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>A token is needed · mazeq</title>
<h1>This page needs its token</h1>
<p>Open the address that <code>mazeq serve</code> printed when it last started. It ends in <code>?token=…</code>.</p>
<p>A script or a proxy can send the header <code>Authorization: Bearer TOKEN</code>. To choose the token, set <code>MAZEQ_TOKEN</code> or <code>--token</code>.</p>
</html>
`

func turnAway(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("WWW-Authenticate", `Bearer realm="mazeq"`)
	w.WriteHeader(http.StatusUnauthorized)
	_, _ = io.WriteString(w, turnedAway) // the visitor may have left
}
