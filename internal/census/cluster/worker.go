package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/census/soup"
	"github.com/boundless-life/life/internal/census/tally"
)

var (
	errEnded = errors.New("the census has ended")
	// errLost marks a failure that another connection may cure.
	errLost = errors.New("no connection")
)

// Worker lends a machine to a census.
type Worker struct {
	Invite  Invite
	Name    string        // for the coordinator's log
	Threads int           // 0 means one for each CPU
	Memory  int64         // as in census.Options
	Wait    time.Duration // how long to go on without a coordinator
	Log     Logf
	// Searched, if set, is told the number of soups in each report. Any of the threads
	// may call it.
	Searched func(soups int64)
}

// Run searches until the census ends, which is no error. It connects again
// whenever the connection breaks, and gives up when the coordinator refuses it
// or has been away for w.Wait.
func (w Worker) Run(ctx context.Context) error {
	lastContact, attempts := time.Now(), 0
	for {
		joined, err := w.session(ctx, w.Invite.connect)
		switch {
		case errors.Is(err, errEnded):
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case !errors.Is(err, errLost):
			return fmt.Errorf("the coordinator at %s: %w", w.Invite.Address, err)
		case joined:
			lastContact, attempts = time.Now(), 0
		}
		if time.Since(lastContact) >= w.Wait {
			return fmt.Errorf("the coordinator at %s has not answered for %v: %w", w.Invite.Address, w.Wait, err)
		}
		attempts++
		if attempts == 2 { // a single failure is not worth a message
			w.Log.printf("waiting up to %v for the coordinator at %s: %v", w.Wait, w.Invite.Address, err)
		}
		pause(ctx, min(time.Duration(attempts)*retryAfter/10, retryAfter))
	}
}

// localWork returns the function with which the coordinator searches too. Its threads
// take units from the queue as any worker's do.
func (s *Server) localWork(threads int, memory int64) func(context.Context) error {
	return func(ctx context.Context) error {
		for {
			// A connection within the process is lost only by timing out, as when a laptop sleeps.
			_, err := Worker{Threads: threads, Memory: memory}.session(ctx, s.connect)
			if !errors.Is(err, errLost) || ctx.Err() != nil {
				return err
			}
			pause(ctx, retryAfter/10)
		}
	}
}

// pause waits for so long, or until ctx ends.
func pause(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}

// connection is a worker while it is connected.
type connection struct {
	Worker
	conn        *nats.Conn
	queue       jetstream.Consumer
	minLifespan atomic.Int64 // from the coordinator's last answer
}

// session works over one connection, until that ends with an error.
func (w Worker) session(ctx context.Context, connect func(...nats.Option) (*nats.Conn, error)) (joined bool, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	c := connection{Worker: w}
	c.conn, err = connect(nats.SetCustomDialer(dialer{ctx}), nats.ClosedHandler(func(*nats.Conn) { cancel(lost(nats.ErrConnectionClosed)) }))
	if errors.Is(err, errWrongCertificate) || errors.Is(err, errWrongSecret) {
		return false, err
	}
	if err != nil {
		return false, lost(err)
	}
	defer c.conn.Close()
	if _, err := c.conn.Subscribe(endSubject, func(*nats.Msg) { cancel(errEnded) }); err != nil {
		return false, lost(err)
	}
	err = c.join(ctx)
	if err == nil {
		joined = true
		w.Log.printf("joined the census at %s", w.Invite.Address)
		err = c.work(ctx)
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return joined, err
}

// dialer lets an interrupt end an attempt to connect.
type dialer struct{ ctx context.Context }

func (d dialer) Dial(network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: answerWithin}).DialContext(d.ctx, network, address)
	if err == nil {
		// The handshake takes no context, and ends only when its connection does.
		context.AfterFunc(d.ctx, func() { _ = conn.Close() })
	}
	return conn, err
}

func lost(cause error) error { return fmt.Errorf("%w (%w)", errLost, cause) }

func (c *connection) join(ctx context.Context) error {
	if err := c.request(ctx, joinSubject, hello{protocol, soup.Version, c.Name, life.SoupSymmetries()}); err != nil {
		return err
	}
	js, err := jetstream.New(c.conn)
	if err == nil {
		c.queue, err = js.Consumer(ctx, streamName, consumerName)
	}
	if err != nil {
		return lost(err)
	}
	return nil
}

// work runs two loops for each thread, which share the thread's searcher. So one loop
// can search while the other waits for the network.
func (c *connection) work(ctx context.Context) error {
	searchers, err := tally.NewSearchers(c.Threads, c.Memory)
	if err != nil {
		return err
	}
	idle := make(chan *tally.Searcher, len(searchers))
	for _, searcher := range searchers {
		idle <- searcher
	}
	return tally.OnThreads(ctx, 2*cap(idle), func(ctx context.Context, _ int) (err error) {
		for err == nil {
			err = c.searchUnit(ctx, idle)
		}
		return err
	})
}

func (c *connection) searchUnit(ctx context.Context, idle chan *tally.Searcher) error {
	unit, delivery, err := c.take(ctx)
	if err != nil {
		return err
	}
	holding, release := context.WithCancel(ctx)
	defer release()
	go c.keepAlive(holding, delivery)
	searcher := <-idle
	searcher.MinLifespan = c.minLifespan.Load()
	report, err := searcher.Search(ctx, unit)
	idle <- searcher
	if err != nil {
		return err
	}
	if c.Searched != nil {
		c.Searched(report.Soups)
	}
	return c.request(ctx, reportSubject, report)
}

// keepAlive asks the coordinator not to hand a unit out again, until ctx ends.
func (c *connection) keepAlive(ctx context.Context, delivery string) {
	for pause(ctx, aliveEvery); ctx.Err() == nil; pause(ctx, aliveEvery) {
		_ = c.conn.Publish(aliveSubject, []byte(delivery)) // At worst the unit is searched twice.
	}
}

// take waits for a unit. It also returns the queue's name for this delivery of it.
func (c *connection) take(ctx context.Context) (unit tally.Unit, delivery string, err error) {
	for ctx.Err() == nil {
		wait, cancel := context.WithTimeout(ctx, answerWithin)
		message, err := c.queue.Next(jetstream.FetchContext(wait))
		cancel()
		switch {
		case err == nil:
			err = json.Unmarshal(message.Data(), &unit)
			return unit, message.Reply(), err
		case !errors.Is(err, nats.ErrTimeout) && !errors.Is(err, context.DeadlineExceeded):
			return unit, "", lost(err)
		}
	}
	return unit, "", ctx.Err()
}

// request sends a message and waits for the answer. A refusal, or the end of the
// census, is returned as an error.
func (c *connection) request(ctx context.Context, subject string, body any) error {
	text, err := json.Marshal(body)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, answerWithin)
	defer cancel()
	message, err := c.conn.RequestWithContext(ctx, subject, text)
	if errors.Is(err, nats.ErrMaxPayload) {
		return fmt.Errorf("a result of %d bytes is too large to send", len(text))
	}
	if err != nil {
		return lost(err)
	}
	var a answer
	err = json.Unmarshal(message.Data, &a)
	switch {
	case err != nil:
		return fmt.Errorf("its answer is malformed: %w", err)
	case a.Refusal != "":
		return fmt.Errorf("it refused %s", a.Refusal)
	case a.Ended:
		return errEnded
	}
	c.minLifespan.Store(a.MinLifespan)
	return nil
}
