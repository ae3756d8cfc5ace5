package web

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math/big"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
)

// patience is how long a test waits for what must come. Only a failing test waits that long.
const patience = 2 * time.Minute

var glider = drawn(".o. ..o ooo")

func after(p life.Pattern, generations int) life.Pattern {
	tree := pattern.Pattern(p)
	return life.Pattern(lifetest.WorldOf(tree).Advance(tree.Rule(), generations).Pattern())
}

func parse(t *testing.T, text string) life.Pattern {
	t.Helper()
	var p life.Pattern
	if err := p.UnmarshalText([]byte(text)); err != nil {
		t.Fatalf("reading %.200q: %v", text, err)
	}
	return p
}

// site is a server that runs until its test ends.
type site struct {
	*Server
	t    *testing.T
	stop func() // ends it sooner
}

func newSite(t *testing.T, o Options) site {
	t.Helper()
	return newSiteAt(t, "127.0.0.1:0", o)
}

func newSiteAt(t *testing.T, address string, o Options) site {
	t.Helper()
	server, err := Listen(address, o)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	ended := make(chan error)
	go func() { ended <- server.Serve(ctx) }()
	stop := sync.OnceFunc(func() {
		cancel()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("the server ended with %v", err)
		}
	})
	t.Cleanup(stop)
	return site{server, t, stop}
}

func (s site) shown() life.Pattern { return s.backend.State().Pattern }

func (s site) expect(want life.Pattern) {
	s.t.Helper()
	if got := s.shown(); !got.Equal(want) {
		s.t.Fatalf("the pattern is\n%v\nwant\n%v", got, want)
	}
}

func (s site) cookieName() string { return cookieName(s.listener.Addr().String()) }

func (s site) cookie() string { return s.cookieName() + "=" + s.guard.token }

type answer struct {
	code   int
	header http.Header
	body   string
}

// request sends only the headers given, as names and values in turn.
func (s site) request(method, path, body string, headers ...string) answer {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.guard.origin+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host, request.Close = request.Header.Get("Host"), true
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return answer{response.StatusCode, response.Header, string(text)}
}

func (s site) get(path string) answer {
	s.t.Helper()
	return s.request(http.MethodGet, path, "", "Cookie", s.cookie())
}

func (s site) post(path, body string) answer {
	s.t.Helper()
	return s.request(http.MethodPost, path, body, "Cookie", s.cookie())
}

func (s site) getJSON(path string, value any) {
	s.t.Helper()
	if a := s.get(path); json.Unmarshal([]byte(a.body), value) != nil {
		s.t.Fatalf("%s answered %d: %s", path, a.code, a.body)
	}
}

// status holds the fields of a frame that the tests look at, as the page reads them.
type status struct {
	Done    int64
	Refused map[int64]string
	View    struct {
		X, Y                 integer
		Scale, Width, Height int
		Top, Size            float64
	}
	Chart *struct {
		Lines   [][]int
		Highest string
	}
	Labels    struct{ Generation string }
	Selection *struct{ X, Y integer }

	Generation                         integer
	Rule, Stopped                      string
	Picture, Playing, Seeking, CanUndo bool
}

// integer is a decimal string in JSON.
type integer string

func (i integer) value() *big.Int {
	n := new(big.Int)
	n.SetString(cmp.Or(string(i), "0"), 10)
	return n
}

// client speaks to the socket as a page does.
type client struct {
	t      *testing.T
	conn   *websocket.Conn
	number int64
	status status
	pix    []byte
}

type details map[string]any

func (s site) dial(id string) (*client, error) {
	options := &websocket.DialOptions{HTTPHeader: http.Header{"Cookie": {s.cookie()}}}
	conn, _, err := websocket.Dial(s.t.Context(), s.guard.origin+"/socket?page="+id, options) //nolint:bodyclose // Dial closes it
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	s.t.Cleanup(func() { _ = conn.CloseNow() })
	return &client{t: s.t, conn: conn}, nil
}

func (s site) connect(id string) *client {
	s.t.Helper()
	c, err := s.dial(id)
	if err != nil {
		s.t.Fatal(err)
	}
	c.do("resize", details{"columns": 640, "rows": 480})
	return c
}

func (c *client) write(message string) {
	c.t.Helper()
	if err := c.conn.Write(c.t.Context(), websocket.MessageText, []byte(message)); err != nil {
		c.t.Fatal(err)
	}
}

func (c *client) send(name string, d details) {
	c.t.Helper()
	c.number++
	message := details{"number": c.number, "do": name}
	maps.Copy(message, d)
	text, _ := json.Marshal(message)
	c.write(string(text))
}

// read takes in one frame, and does not ask for another.
func (c *client) read() error {
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	_, frame, err := c.conn.Read(ctx)
	if err != nil {
		return err
	}
	end := 4 + binary.LittleEndian.Uint32(frame)
	c.status = status{}
	if err := json.Unmarshal(frame[4:end], &c.status); err != nil || !c.status.Picture {
		return err
	}
	c.pix = make([]byte, c.status.View.Width*c.status.View.Height)
	for runs := frame[end:]; len(runs) > 0; {
		start, length := binary.LittleEndian.Uint32(runs), binary.LittleEndian.Uint32(runs[4:])
		copy(c.pix[start:start+length], runs[8:])
		runs = runs[8+length:]
	}
	return nil
}

func (c *client) await(done func(status) bool) {
	c.t.Helper()
	for !done(c.status) {
		if err := c.read(); err != nil {
			c.t.Fatal(err)
		}
		c.write(`{"do":"ready"}`)
	}
}

// try carries out a command, and returns why it was refused, if it was.
func (c *client) try(name string, d details) string {
	c.t.Helper()
	c.send(name, d)
	c.await(func(s status) bool { return s.Done >= c.number && !s.Seeking })
	return c.status.Refused[c.number]
}

func (c *client) do(name string, d details) {
	c.t.Helper()
	if refusal := c.try(name, d); refusal != "" {
		c.t.Fatalf("%s: %s", name, refusal)
	}
}

// seen returns the cells of the last picture, which must have a pixel for each.
func (c *client) seen() life.Pattern {
	var canvas pattern.Canvas
	view := c.status.View
	for i, shade := range c.pix {
		if shade != 0 {
			canvas.Set(int64(i%view.Width), int64(i/view.Width))
		}
	}
	return life.Pattern(canvas.Pattern()).MoveBig(view.X.value(), view.Y.value())
}
