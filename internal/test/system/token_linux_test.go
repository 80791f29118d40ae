//go:build ci

package system

import (
	"net/http"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/mazeq/mazeq/internal/test/testkit"
)

// Whoever serves on another port of the host is shown the cookie too.
func TestThePagesCookieWorksForOneAccount(t *testing.T) {
	t.Parallel()
	_, site := startPage(t, withPrivateBatch(t))
	cookie := visit(t, http.DefaultClient, site.with("")).header.Get("Set-Cookie")
	wantStatus := func(as *syscall.Credential, address, want string) {
		t.Helper()
		const script = `const [url, cookie] = process.argv.slice(1); fetch(url, {headers: {cookie}}).then(r => console.log(r.status))`
		cmd := exec.CommandContext(t.Context(), "node", "-e", script, address, cookie)
		cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Credential: as}
		client := testkit.Start(t, cmd)
		if client.Want(t, 0, ""); client.Stdout.String() != want+"\n" {
			t.Errorf("%s as %v gives %s, want %s", address, as, client.Stdout, want)
		}
	}
	wantStatus(nil, site.root(), "200")
	if os.Geteuid() == 0 { // no one else can be another account
		stranger := &syscall.Credential{Uid: nobody, Gid: nobody}
		wantStatus(stranger, site.root(), "401")
		wantStatus(stranger, site.with(""), "200")
	}
}
