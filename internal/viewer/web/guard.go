package web

import (
	"crypto/rand"
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// guard keeps out two kinds of stranger. Other users of the machine lack the token.
// Other sites that are open in the browser could make it send our cookie, so their
// requests are refused by their Host, Origin and Sec-Fetch-Site headers.
type guard struct {
	token  string
	name   string // the host as the user gave it
	origin string
	ticket atomic.Pointer[string] // a second token that works only once
}

func newGuard(asked string, bound net.Addr) *guard {
	address := bound.(*net.TCPAddr)
	name, _, _ := net.SplitHostPort(asked)
	host := name
	port := strconv.Itoa(address.Port)
	if address.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	return &guard{token: rand.Text(), name: name, origin: "http://" + net.JoinHostPort(host, port)}
}

// URL returns the address of the page, with the token that lets a browser in.
func (s *Server) URL() string { return s.guard.origin + "/?token=" + s.guard.token }

// OneTimeURL returns an address that lets in only the first browser to use it.
// It is for a command line, which other users of the machine can read.
func (s *Server) OneTimeURL() string {
	ticket := rand.Text()
	s.guard.ticket.Store(&ticket)
	return s.guard.origin + "/?token=" + ticket
}

func (g *guard) protect(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		refuse := func(why string) {
			header.Set("Connection", "close")
			http.Error(w, why, http.StatusForbidden)
		}
		switch {
		case !g.ownHost(r):
			refuse("life serve does not answer to this host name.")
		case !ownOrigin(r):
			refuse("life serve does not answer other sites.")
		case g.admits(r.URL.Query().Get("token")):
			http.SetCookie(w, &http.Cookie{Name: cookieName(r.Host), Value: g.token, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
			next.ServeHTTP(w, r)
		case g.ownCookie(r):
			next.ServeHTTP(w, r)
		default:
			refuse("Open the whole address that life serve printed, with its token.")
		}
	})
}

// cookieName returns a name with the port in it, because cookies do not tell ports
// apart. It is the port that the browser sees: two servers behind tunnels may both
// listen on the same one.
func cookieName(host string) string { return "life-" + (&url.URL{Host: host}).Port() }

func (g *guard) admits(token string) bool {
	ticket := g.ticket.Load()
	return same(token, g.token) || ticket != nil && same(token, *ticket) && g.ticket.CompareAndSwap(ticket, nil)
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

// ownHost reports whether the request's Host is this server. That stops DNS
// rebinding, in which another site points its own name at this machine. The port
// is not checked, because it may differ through a tunnel.
func (g *guard) ownHost(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	if ip := net.ParseIP(host); ip != nil {
		local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		return ip.IsLoopback() || local != nil && ip.Equal(local.IP)
	}
	return strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, g.name)
}

func ownOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "" || strings.EqualFold(origin, "http://"+r.Host)
}

// ownCookie reports whether the request has our cookie and comes from our own page.
// A page on another port of this host gets the cookie sent too, and its images
// and links carry no Origin header, so this checks Sec-Fetch-Site.
func (g *guard) ownCookie(r *http.Request) bool {
	site := r.Header.Get("Sec-Fetch-Site")
	// Loading the page itself is allowed from anywhere, because a reload repeats
	// the Sec-Fetch-Site of the link that first led here.
	visit := r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Dest") == "document"
	if site != "" && site != "none" && site != "same-origin" && !visit {
		return false
	}
	cookie, err := r.Cookie(cookieName(r.Host))
	return err == nil && same(cookie.Value, g.token)
}
