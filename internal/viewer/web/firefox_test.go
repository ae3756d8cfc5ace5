package web

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/boundless-life/life/internal/lifetest"
)

// testInFirefox checks, at each address, what differs most between browsers:
// loading, the clipboard and a reload.
func testInFirefox(t *testing.T, addresses ...string) {
	f := startFirefox(t)
	for _, address := range addresses {
		f.load("browsingContext.navigate", details{"context": f.tab, "url": address + "#pattern=glider&generation=4"})
		f.awaitTrue(`$("#generation").value === "4" && $("#population").textContent === "5"`)
		f.pressWithCtrl("a", "x")
		f.awaitTrue(`$("#population").textContent === "0"`)
		f.pressWithCtrl("v")
		f.awaitTrue(`$("#population").textContent === "5" && $("#notice-text").textContent.includes("Pasted") && !$(".unstored")`)
		f.load("browsingContext.reload", details{"context": f.tab})
		f.awaitTrue(`$("#generation").value === "4" && $("#selection-size").textContent === "3 × 3"`)
	}
}

// firefox is driven by the protocol WebDriver BiDi, since Firefox does not speak Chromium's.
type firefox struct {
	t      *testing.T
	conn   *websocket.Conn
	lastID int
	tab    string
}

// quietFirefox keeps the browser from the network, beyond what it turns off whenever it is driven.
const quietFirefox = `
user_pref("app.normandy.enabled", false);
user_pref("app.update.enabled", false);
user_pref("browser.region.network.url", "");
user_pref("browser.safebrowsing.downloads.enabled", false);
user_pref("browser.safebrowsing.malware.enabled", false);
user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.dns.disabled", true);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
user_pref("toolkit.telemetry.enabled", false);
`

func startFirefox(t *testing.T) *firefox {
	t.Helper()
	program, profile := lifetest.Program(t, "firefox-esr", "firefox-esr"), t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(quietFirefox), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithTimeout(context.WithoutCancel(t.Context()), 3*patience)
	t.Cleanup(stop)
	process := exec.CommandContext(ctx, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "about:blank")
	process.Env = append(os.Environ(), "HOME="+profile, "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	log, err := process.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	f := &firefox{t: t}
	t.Cleanup(func() {
		if f.conn == nil || wsjson.Write(ctx, f.conn, details{"id": 0, "method": "browser.close", "params": details{}}) != nil {
			stop()
		}
		_ = process.Wait()
	})
	var address string
	for lines := bufio.NewScanner(log); address == "" && lines.Scan(); {
		_, address, _ = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	f.conn, _, err = websocket.Dial(ctx, address+"/session", nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	f.call("session.new", details{"capabilities": details{}})
	f.tab = f.call("browsingContext.getTree", details{}).Contexts[0].Context
	return f
}

// bidiResult has those fields of all the results that the test reads.
type bidiResult struct {
	Contexts []struct{ Context string }
	Result   struct{ Value json.RawMessage }
}

func (f *firefox) call(method string, params details) bidiResult {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(f.t.Context(), patience)
	defer cancel()
	f.lastID++
	var answer struct {
		ID      int
		Message string
		Result  bidiResult
	}
	err := wsjson.Write(ctx, f.conn, details{"id": f.lastID, "method": method, "params": params})
	for err == nil && answer.ID != f.lastID {
		err = wsjson.Read(ctx, f.conn, &answer)
	}
	if err != nil || answer.Message != "" {
		f.t.Fatalf("%s: %v %s", method, err, answer.Message)
	}
	return answer.Result
}

// load calls a method that loads a page, and waits until that page has replaced the old one.
// Firefox's own wait can end while the old page is still there to take the next keys.
func (f *firefox) load(method string, params details) {
	f.t.Helper()
	f.evaluate("window.oldPage = true")
	params["wait"] = "complete"
	f.call(method, params)
	f.awaitTrue("!window.oldPage && window.life")
}

func (f *firefox) awaitTrue(condition string) {
	f.t.Helper()
	deadline := time.Now().Add(patience)
	for f.evaluate("Boolean("+condition+")") != "true" {
		if time.Now().After(deadline) {
			f.t.Fatalf("never true: %s\nthe page says: %s", condition, f.evaluate("document.body.innerText"))
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// evaluate returns the value of an expression, in which $ is querySelector, as JSON.
func (f *firefox) evaluate(expression string) string {
	f.t.Helper()
	script := fmt.Sprintf("(($) => %s)((s) => document.querySelector(s))", expression)
	answer := f.call("script.evaluate", details{"expression": script, "target": details{"context": f.tab}, "awaitPromise": false})
	return string(answer.Result.Value)
}

func (f *firefox) pressWithCtrl(keys ...string) {
	f.t.Helper()
	const ctrl = "\uE009" // as WebDriver writes it
	actions := []details{{"type": "keyDown", "value": ctrl}}
	for _, key := range keys {
		actions = append(actions, details{"type": "keyDown", "value": key}, details{"type": "keyUp", "value": key})
	}
	actions = append(actions, details{"type": "keyUp", "value": ctrl})
	f.call("input.performActions", details{"context": f.tab, "actions": []details{{"type": "key", "id": "keyboard", "actions": actions}}})
}
