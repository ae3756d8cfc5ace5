package web

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/boundless-life/life/internal/viewer/page"
)

var routes = []string{
	"GET /", "GET /main.js", "GET /socket", "POST /open", "POST /paste?x=0&y=0", "GET /copy", "GET /save?format=rle",
	"GET /identify", "GET /about", "GET /catalog", "GET /thumbnail?name=glider",
	"GET /share", "POST /add?name=glider",
}

func TestEveryRouteRefusesStrangers(t *testing.T) {
	s := newSite(t, Options{Start: glider})
	for stranger, headers := range map[string][]string{
		"no token":                {},
		"a wrong cookie":          {"Cookie", s.cookieName() + "=" + strings.ToLower(s.guard.token)},
		"an empty cookie":         {"Cookie", s.cookieName() + "="},
		"another site":            {"Cookie", s.cookie(), "Origin", "http://site.example"},
		"another port":            {"Cookie", s.cookie(), "Origin", "http://127.0.0.1:1"},
		"a sandboxed page":        {"Cookie", s.cookie(), "Origin", "null"},
		"an image on a neighbor":  {"Cookie", s.cookie(), "Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", "image"},
		"another host name":       {"Cookie", s.cookie(), "Host", "site.example"},
		"a name that starts well": {"Cookie", s.cookie(), "Host", "localhost.site.example"},
		"another host address":    {"Cookie", s.cookie(), "Host", "192.0.2.1"},
	} {
		for _, route := range routes {
			method, path, _ := strings.Cut(route, " ")
			if a := s.request(method, path, "3o!", headers...); a.code != http.StatusForbidden || a.header.Get("Set-Cookie") != "" {
				t.Errorf("%s with %s: status %d, cookie %q", route, stranger, a.code, a.header.Get("Set-Cookie"))
			}
		}
	}
	s.expect(glider)

	for _, route := range routes {
		method, path, _ := strings.Cut(route, " ")
		a := s.request(method, path, "3o!", "Cookie", "life-8080="+s.guard.token, "Host", "localhost:8080", "Origin", "http://localhost:8080")
		if a.code != http.StatusOK && a.code != http.StatusUpgradeRequired {
			t.Errorf("%s through a tunnel: status %d: %s", route, a.code, a.body)
		}
	}
}

func TestTokenSetsTheCookie(t *testing.T) {
	s := newSite(t, Options{})
	visit := func(url string, headers ...string) answer {
		return s.request(http.MethodGet, strings.TrimPrefix(url, s.guard.origin), "", headers...)
	}
	cookie, err := http.ParseSetCookie(visit(s.URL()).header.Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode {
		t.Fatalf("the cookie is %v (%v)", cookie, err)
	}
	once := s.OneTimeURL()
	for _, c := range []struct {
		what      string
		got, want int
	}{
		{"the cookie", visit("/", "Cookie", cookie.Name+"="+cookie.Value).code, http.StatusOK},
		{"the token again", visit(s.URL()).code, http.StatusOK},
		{"half of the token", visit(s.URL()[:len(s.URL())-13]).code, http.StatusForbidden},
		{"the token from another site", visit(s.URL(), "Origin", "http://site.example").code, http.StatusForbidden},
		{"another server's token", visit("/?token=" + newSite(t, Options{}).guard.token).code, http.StatusForbidden},
		{"the one-time address", visit(once).code, http.StatusOK},
		{"the one-time address again", visit(once).code, http.StatusForbidden},
	} {
		if c.got != c.want {
			t.Errorf("%s: status %d, want %d", c.what, c.got, c.want)
		}
	}
}

func TestPageLoadsNothingFromElsewhere(t *testing.T) {
	s := newSite(t, Options{})
	files, _ := page.Files.ReadDir(".")
	for _, file := range files {
		a := s.get("/" + file.Name())
		policy := a.header.Get("Content-Security-Policy")
		namesOtherSources := strings.ContainsAny(strings.Replace(policy, "blob:", "", 1), "*:") // a blob is made by the page
		if a.code != http.StatusOK || a.header.Get("Content-Type") == "" ||
			!strings.HasPrefix(policy, "default-src 'none';") || namesOtherSources || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: status %d, headers %v", file.Name(), a.code, a.header)
		}
		for _, url := range regexp.MustCompile(`https?://[^"' ]*`).FindAllString(a.body, -1) {
			if url != "http://www.w3.org/2000/svg" {
				t.Errorf("%s names %s", file.Name(), url)
			}
		}
	}
}

func TestNoRequestNamesAPath(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	path := filepath.Join(folder, "private.rle")
	if err := os.WriteFile(path, []byte("77o!"), 0o600); err != nil {
		t.Fatal(err)
	}
	s := newSite(t, Options{Start: glider.WithName("../" + path + "\"\r\nX: y")})
	for _, a := range []answer{
		s.get("/private.rle"), s.get("/..%2fprivate.rle"), s.get("/thumbnail?name=private.rle"),
		s.get("/save?format=private.rle"), s.post("/open?label=private.rle", ""), s.post("/open", "private.rle"),
	} {
		if a.code == http.StatusOK {
			t.Errorf("a path was taken: %.100q", a.body)
		}
	}
	if s.connect("").try("load", details{"text": path}) == "" {
		t.Error("a path was loaded")
	}
	s.expect(glider)
	if name := s.get("/save?format=rle").header.Get("Content-Disposition"); !regexp.MustCompile(`^attachment; filename="[a-z0-9-]+\.rle"$`).MatchString(name) {
		t.Errorf("the download is %s", name)
	}
	if files, _ := os.ReadDir(folder); len(files) != 1 {
		t.Errorf("the folder now holds %v", files)
	}
}

func (s site) rawConnection() net.Conn {
	s.t.Helper()
	conn, err := net.Dial("tcp", s.listener.Addr().String())
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(patience))
	return conn
}

// rawRequest sends a request without a body, and returns the first line of the answer.
func (s site) rawRequest(conn net.Conn, route, header string) (string, error) {
	fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: %s\r\nCookie: %s\r\n%s\r\n", route, s.listener.Addr(), s.cookie(), header)
	return bufio.NewReader(conn).ReadString('\n')
}

func TestLongUploadIsRefusedUnread(t *testing.T) {
	s := newSite(t, Options{})
	line, err := s.rawRequest(s.rawConnection(), "POST /open", fmt.Sprintf("Content-Length: %d\r\n", maxUpload+1))
	if !strings.Contains(line, "413") {
		t.Errorf("the answer is %q (%v)", line, err)
	}
}

func TestStalledUploadDoesNotBlockSaving(t *testing.T) {
	s := newSite(t, Options{Start: glider})
	// The server asks for the body when it begins to read it.
	line, err := s.rawRequest(s.rawConnection(), "POST /open", "Content-Length: 100\r\nExpect: 100-continue\r\n")
	if !strings.Contains(line, "100 Continue") {
		t.Fatalf("the answer is %q (%v)", line, err)
	}
	line, err = s.rawRequest(s.rawConnection(), "GET /save?format=rle", "")
	if !strings.Contains(line, "200") {
		t.Errorf("saving answers %q (%v)", line, err)
	}
}

func TestTunnelsKeepTheirOwnCookies(t *testing.T) {
	// One server stands for two that listen on the same port of different machines.
	s := newSite(t, Options{})
	name := func(host string) string {
		cookie, _, _ := strings.Cut(s.request(http.MethodGet, "/?token="+s.guard.token, "", "Host", host).header.Get("Set-Cookie"), "=")
		return cookie
	}
	if first, second := name("localhost:8081"), name("localhost:8082"); first == second {
		t.Errorf("both cookies are named %q", first)
	}
}

func TestConnectionsHaveALimit(t *testing.T) {
	s := newSite(t, Options{})
	var last net.Conn
	for range maxConnections {
		last = s.rawConnection()
		if _, err := s.rawRequest(last, "GET /about", ""); err != nil {
			t.Fatal(err)
		}
	}
	if line, err := s.rawRequest(s.rawConnection(), "GET /about", ""); err == nil {
		t.Errorf("a connection past the limit got %q", line)
	}
	last.Close()
	eventually(t, "a freed place is given out", func() bool {
		conn := s.rawConnection()
		defer conn.Close()
		_, err := s.rawRequest(conn, "GET /about", "")
		return err == nil
	})
}

func TestPagesHaveALimit(t *testing.T) {
	s := newSite(t, Options{})
	var last *client
	for range 16 {
		last = s.connect("")
	}
	if _, err := s.dial(""); err == nil || !strings.Contains(err.Error(), "503") {
		t.Errorf("a page past the limit: %v", err)
	}
	_ = last.conn.CloseNow()
	eventually(t, "a freed place is given out", func() bool {
		_, err := s.dial("")
		return err == nil
	})
}

func TestNonsenseEndsOnlyItsOwnSocket(t *testing.T) {
	s := newSite(t, Options{Start: glider})
	bystander := s.connect("")
	for _, message := range []string{
		"glider",
		`{"number":"9"}`,
		`{"number":9,"do":"wait","text":"` + strings.Repeat("x", maxMessage) + `"}`,
	} {
		c := s.connect("")
		err := c.conn.Write(t.Context(), websocket.MessageText, []byte(message))
		for err == nil && c.status.Done < 9 {
			err = c.read()
		}
		if err == nil || errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%.50s was taken", message)
		}
	}
	bystander.do("step", nil)
	s.expect(after(glider, 1))
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
