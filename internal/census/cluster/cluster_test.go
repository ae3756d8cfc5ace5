package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/boundless-life/life/internal/census/soup"
	"github.com/boundless-life/life/internal/census/tally"
)

const (
	anyPort  = "127.0.0.1:0"
	patience = 2 * time.Minute
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func stateOf(soups int64) *tally.State { return symmetricStateOf(soups, "") }

func symmetricStateOf(soups int64, symmetry string) *tally.State {
	return must(tally.Open(soups, tally.Options{Seed: "cluster", Symmetry: symmetry}))
}

// fixture is a coordinator that does no searching itself.
type fixture struct {
	*Server
	t       *testing.T
	soups   int64
	state   *tally.State
	wait    func() (tally.Result, error)
	mu      sync.Mutex
	journal strings.Builder
}

func start(t *testing.T, soups int64) *fixture { return startSymmetric(t, soups, "") }

func startSymmetric(t *testing.T, soups int64, symmetry string) *fixture {
	t.Parallel()
	c := &fixture{t: t, soups: soups, state: symmetricStateOf(soups, symmetry)}
	c.Server = must(listen(Settings{Listen: anyPort, Invite: filepath.Join(t.TempDir(), "invite"), Log: c.note}))
	c.wait = sync.OnceValues(func() (tally.Result, error) {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		return c.state.Run(ctx, func(ctx context.Context, l *tally.State) error { return c.coordinate(ctx, l, nil) })
	})
	go func() { _, _ = c.wait() }()
	t.Cleanup(func() {
		_, _ = c.wait()
		c.Close()
	})
	return c
}

func (c *fixture) note(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	fmt.Fprintf(&c.journal, format+"\n", args...)
}

func (c *fixture) awaitNote(text string) {
	c.t.Helper()
	waitAndTake(c.t, "the log to say "+text, func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		return strings.Contains(c.journal.String(), text)
	})
}

func waitAndTake(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// finish has a worker end the census, and compares the result with a serial one.
func (c *fixture) finish(w Worker) {
	c.t.Helper()
	w.Threads, w.Wait = 2, patience
	if err := w.Run(c.t.Context()); err != nil {
		c.t.Errorf("worker: %v", err)
	}
	c.checkResult()
}

func (c *fixture) checkResult() {
	c.t.Helper()
	got, err := c.wait()
	if want := must(symmetricStateOf(c.soups, c.state.Symmetry).Run(c.t.Context(), tally.Locally(1))); err != nil || !reflect.DeepEqual(got, want) {
		c.t.Errorf("got %v, %v\nwant %v", got, err, want)
	}
}

// join returns a worker's connection, for a test to drive by hand.
func join(t testing.TB, invite Invite) *connection {
	l := &connection{conn: must(invite.connect())}
	t.Cleanup(l.conn.Close)
	waitAndTake(t, "a worker to join", func() bool { return l.join(t.Context()) == nil })
	return l
}

func TestCoordinatorAloneFinishes(t *testing.T) {
	t.Parallel()
	s := must(listen(Settings{Listen: anyPort, Invite: filepath.Join(t.TempDir(), "invite")}))
	defer s.Close()
	state := stateOf(300)
	c := fixture{t: t, soups: 300, state: state, wait: func() (tally.Result, error) {
		return state.Run(t.Context(), func(ctx context.Context, l *tally.State) error {
			return s.coordinate(ctx, l, s.localWork(2, 0))
		})
	}}
	c.checkResult()
}

func TestAbandonedDuplicateAndLateUnitsCountOnce(t *testing.T) {
	c := start(t, 500)
	l, ctx := join(t, c.Invite), t.Context()
	var searcher tally.Searcher
	twice := must(searcher.Search(ctx, must(l.takeUnit(ctx))))
	late := must(searcher.Search(ctx, must(l.takeUnit(ctx))))
	foreign := late
	foreign.Unit.Seed = "another"
	for _, report := range []tally.Report{twice, twice, foreign} {
		if err := l.request(ctx, reportSubject, report); err != nil {
			t.Fatal(err)
		}
	}
	if got := c.state.Counted(); got != twice.Soups {
		t.Fatalf("%d soups are counted, want %d", got, twice.Soups)
	}
	// Take every unit and keep it, until the abandoned one is handed out again.
	waitAndTake(t, "the abandoned unit", func() bool { return must(l.takeUnit(ctx)) == late.Unit })
	for range 2 {
		if err := l.request(ctx, reportSubject, late); err != nil {
			t.Fatal(err)
		}
	}
	l.conn.Close()
	c.finish(Worker{Invite: c.Invite})
}

func TestMalformedResultsAreRefused(t *testing.T) {
	c := start(t, 200)
	l, ctx := join(t, c.Invite), t.Context()
	unit := must(l.takeUnit(ctx))
	with := func(rest string) json.RawMessage {
		return fmt.Appendf(nil, `{"unit":%s,%s}`, must(json.Marshal(unit)), rest)
	}
	for _, bad := range []json.RawMessage{
		[]byte(`[1]`), []byte(`null`), []byte(`{}`),
		with(`"soups":100000`),
		with(`"soups":-1`),
		with(`"soups":1,"objects":{"xs4_33":null}`),
		with(`"soups":1,"objects":{"xs4_33":{"count":-5,"samples":[0]}}`),
		with(`"soups":1,"objects":{"xs4_33":{"count":9000000000000000000,"samples":[0]}}`),
		with(`"soups":1,"objects":{"xs4_33":{"count":1,"samples":[199]}}`),
		with(`"soups":1,"objects":{"=1+1":{"count":1,"samples":[0]}}`),
		with(`"soups":1,"longest":[{"soup":0,"lifespan":5},{"soup":0,"lifespan":4}]`),
	} {
		if err := l.request(ctx, reportSubject, bad); err == nil || !strings.Contains(err.Error(), "refused a malformed result") {
			t.Errorf("%s: got %v", bad, err)
		}
	}
	c.awaitNote("refused a malformed result: the count of xs4_33")
	if err := l.request(ctx, reportSubject, must(new(tally.Searcher).Search(ctx, unit))); err != nil {
		t.Fatal(err)
	}
	l.conn.Close()
	c.finish(Worker{Invite: c.Invite})
}

func TestOtherReleasesAreRefused(t *testing.T) {
	c := start(t, 100)
	l := join(t, c.Invite)
	for _, h := range []hello{{protocol, soup.Version + 1, "newer", nil}, {protocol + 1, soup.Version, "newer", nil}} {
		if err := l.request(t.Context(), joinSubject, h); err == nil || !strings.Contains(err.Error(), "run the same release") {
			t.Errorf("%v: got %v", h, err)
		}
	}
	c.awaitNote(fmt.Sprintf(`refused worker "newer", which has classifier version %d`, soup.Version+1))
}

func TestSymmetricCensusRefusesAWorkerOfPlainSoups(t *testing.T) {
	c := startSymmetric(t, 100, "D8_1")
	l := join(t, c.Invite)
	if err := l.request(t.Context(), joinSubject, hello{protocol, soup.Version, "older", nil}); err == nil || !strings.Contains(err.Error(), "D8_1") {
		t.Errorf("got %v", err)
	}
	// Had it taken a unit all the same, it would have overlooked the symmetry.
	unit := must(l.takeUnit(t.Context()))
	plain := unit
	plain.Symmetry = ""
	if err := l.request(t.Context(), reportSubject, must(new(tally.Searcher).Search(t.Context(), plain))); err != nil || c.state.Counted() != 0 {
		t.Errorf("%d plain soups were counted (%v)", c.state.Counted(), err)
	}
	if err := l.request(t.Context(), reportSubject, must(new(tally.Searcher).Search(t.Context(), unit))); err != nil {
		t.Fatal(err)
	}
	l.conn.Close()
	c.finish(Worker{Invite: c.Invite})
}

func TestWrongSecretAndCertificateEndAWorkerAtOnce(t *testing.T) {
	c := start(t, 100)
	wrongSecret, wrongPin := c.Invite, c.Invite
	wrongSecret.Secret += "0"
	wrongPin.Pin = pinOf([]byte("another key"))
	for invite, want := range map[Invite]error{wrongSecret: errWrongSecret, wrongPin: errWrongCertificate} {
		if err := (Worker{Invite: invite, Wait: patience}).Run(t.Context()); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	c.awaitNote("wrong secret")
	if got := c.state.Counted(); got != 0 {
		t.Errorf("%d soups were counted", got)
	}
}

func TestAWorkerCanOnlyTakeAndReport(t *testing.T) {
	c := start(t, 100)
	l := join(t, c.Invite)
	refusals := make(chan error, 1)
	l.conn.SetErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { refusals <- err })
	refused := func(what string, err error) {
		t.Helper()
		if err == nil {
			select {
			case err = <-refusals:
			case <-time.After(patience):
			}
		}
		if !errors.Is(err, nats.ErrPermissionViolation) {
			t.Errorf("%s: got %v", what, err)
		}
	}
	refused("acknowledging", must(l.queue.Next(jetstream.FetchMaxWait(patience))).Ack())
	for _, subject := range []string{unitSubject, endSubject, workerInbox + ".x", "$JS.API.STREAM.PURGE." + streamName} {
		refused("publishing to "+subject, l.conn.Publish(subject, nil))
	}
	for _, subject := range []string{reportSubject, coordinatorInbox + ".>"} {
		_, err := l.conn.SubscribeSync(subject)
		refused("subscribing to "+subject, err)
	}
}

// flakyProxy forwards connections, and cuts each of the first few after so many bytes from the worker.
func flakyProxy(t *testing.T, target string, cuts ...int64) string {
	listener := must(net.Listen("tcp", anyPort))
	t.Cleanup(func() { listener.Close() })
	go func() {
		for n := 0; ; n++ {
			worker, err := listener.Accept()
			if err != nil {
				return
			}
			coordinator, err := net.Dial("tcp", target)
			if err != nil {
				worker.Close()
				continue
			}
			var requests io.Reader = worker
			if n < len(cuts) {
				requests = io.LimitReader(worker, cuts[n])
			}
			forward := func(to io.Writer, from io.Reader) {
				_, _ = io.Copy(to, from)
				worker.Close()
				coordinator.Close()
			}
			go forward(coordinator, requests)
			go forward(worker, coordinator)
		}
	}()
	return listener.Addr().String()
}

func TestCutConnectionsLoseNothing(t *testing.T) {
	c := start(t, 1500)
	invite := c.Invite
	// In the handshake, while joining, and in the middle of reports.
	invite.Address = flakyProxy(t, invite.Address, 100, 1700, 2100, 3500, 6000, 9000)
	joins := 0
	c.finish(Worker{Invite: invite, Log: func(format string, _ ...any) {
		if strings.HasPrefix(format, "joined") {
			joins++
		}
	}})
	if joins < 3 {
		t.Errorf("the worker joined only %d times", joins)
	}
}

func TestQueueStaysSmallInAHugeCensus(t *testing.T) {
	c := start(t, tally.MaxSoups)
	l, ctx := join(t, c.Invite), t.Context()
	for range 500 {
		unit := must(l.takeUnit(ctx))
		if err := l.request(ctx, reportSubject, tally.Report{Unit: unit, Soups: unit.Soups}); err != nil {
			t.Fatal(err)
		}
	}
	info := must(l.queue.Info(ctx))
	if held := info.NumAckPending + int(info.NumPending); held > 10 {
		t.Errorf("the queue holds %d units for one worker", held)
	}
}

func TestWorkerGivesUpWithoutACoordinator(t *testing.T) {
	t.Parallel()
	// A listener that closes each connection keeps other programs off the port.
	invite := Invite{Address: flakyProxy(t, ""), Secret: "s", Pin: pinOf(nil)}
	if err := (Worker{Invite: invite, Wait: retryAfter}).Run(t.Context()); err == nil || !strings.Contains(err.Error(), "has not answered") {
		t.Errorf("got %v", err)
	}
}

func TestInviteIsPrivateAndOutlivesTheServer(t *testing.T) {
	settings := Settings{Listen: anyPort, Invite: filepath.Join(t.TempDir(), "invite")}
	must(listen(settings)).Close()
	first := must(ReadInvite(settings.Invite))
	s := must(listen(settings))
	defer s.Close()
	if s.Invite != first {
		t.Errorf("the invite changed from %v to %v", first, s.Invite)
	}
	must(first.connect()).Close()
	for _, path := range []string{settings.Invite, settings.KeyFile()} {
		if mode := must(os.Stat(path)).Mode(); runtime.GOOS != "windows" && mode != 0o600 {
			t.Errorf("%s has mode %v", path, mode)
		}
	}
	settings.Listen = first.Address
	if _, err := listen(settings); err == nil || !strings.Contains(err.Error(), first.Address) {
		t.Errorf("listening on a port in use: got %v", err)
	}
}

func TestParseInvite(t *testing.T) {
	want := Invite{"[::1]:4222", "secret", pinOf(nil)}
	if got, err := parseInvite("\ufeff" + strings.ReplaceAll(want.text(), "\n", " \r\n")); got != want || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	for _, cut := range []string{inviteTitle, "address", ":4222", "secret secret", want.Pin[:2]} {
		if _, err := parseInvite(strings.Replace(want.text(), cut, "", 1)); err == nil {
			t.Errorf("an invite without %q was accepted", cut)
		}
	}
}
