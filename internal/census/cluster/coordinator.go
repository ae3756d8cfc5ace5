package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/boundless-life/life/internal/census/tally"
)

const (
	// resizeEvery is how often the queue's length is fitted to the number of workers.
	// It is a small part of the second that a unit takes.
	resizeEvery = 50 * time.Millisecond
	// When the census ends, the coordinator waits up to maxShutdownWait for its
	// workers to leave. It also stays up for at least minUptime from its start, so
	// that workers which are trying to reconnect get a few attempts, and learn of the
	// end.
	minUptime, maxShutdownWait = 4 * retryAfter, 3 * time.Second
	// maxRequests is how many requests may wait for an answer: several seconds' worth
	// at the rate in docs/performance.md. Further reports are dropped, and their units
	// are handed out again.
	maxRequests = 4096
	// maxFailures is how many attempts in a row to connect to its own server end the
	// coordinator. One pause can spoil only one.
	maxFailures = 10
)

// coordinator answers workers, on one goroutine.
type coordinator struct {
	*Server
	state    *tally.State
	conn     *nats.Conn
	queue    *queue
	requests chan *nats.Msg
}

// coordinate serves workers until the census is complete, and then tells them that it
// has ended. If local is not nil, it runs meanwhile: see [Server.localWork].
func (s *Server) coordinate(ctx context.Context, state *tally.State, local func(context.Context) error) error {
	c := &coordinator{Server: s, state: state, requests: make(chan *nats.Msg, maxRequests)}
	c.queue = &queue{queued: map[tally.Unit]uint64{}, wanted: minQueued}
	defer c.disconnect()
	if err := c.serveWithLocalWork(ctx, local); err != nil {
		return err
	}
	// The checkpoint is saved before the workers are sent away. After a crash between
	// the two, nobody would be left to count the lost soups.
	if err := state.Save(); err != nil {
		return err
	}
	c.announceEnd(ctx)
	return nil
}

// serveWithLocalWork serves workers until the census is complete, or local fails.
func (c *coordinator) serveWithLocalWork(ctx context.Context, local func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		if local != nil {
			if err := local(ctx); err != nil {
				cancel(err)
			}
		}
	}()
	err := c.serveAndReconnect(ctx)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	cancel(nil)
	<-stopped
	return err
}

// serveAndReconnect serves workers, and connects to its own server again whenever it
// has been cut off. The server does that to any client that is silent for some seconds,
// as all are when the process is paused or the machine is overloaded.
func (c *coordinator) serveAndReconnect(ctx context.Context) error {
	for failures := 0; ; pause(ctx, retryAfter) {
		err := c.reconnect(ctx)
		failures++
		if err == nil {
			failures = 0
			err = c.serve(ctx)
		}
		if err == nil || ctx.Err() != nil || failures == maxFailures || !c.cutOff() {
			return err
		}
	}
}

func (c *coordinator) reconnect(ctx context.Context) (err error) {
	c.disconnect()
	c.conn, err = c.connect(nats.UserInfo(coordinatorUser, c.password), nats.CustomInboxPrefix(coordinatorInbox))
	if err != nil {
		return err
	}
	if err := c.queue.open(ctx, c.conn); err != nil {
		return err
	}
	c.removeFolder() // early, since a killed coordinator would leave it behind
	for _, subject := range []string{joinSubject, reportSubject, aliveSubject} {
		if _, err := c.conn.ChanSubscribe(subject, c.requests); err != nil {
			return err
		}
	}
	return nil
}

// cutOff reports whether the coordinator has no connection that the server answers on.
func (c *coordinator) cutOff() bool { return c.conn == nil || c.conn.Flush() != nil }

func (c *coordinator) disconnect() {
	if c.conn != nil {
		c.conn.Close()
	}
}

func (c *coordinator) serve(ctx context.Context) error {
	resize := time.NewTicker(resizeEvery)
	defer resize.Stop()
	for !c.state.Complete() {
		err := c.queue.fill(ctx, c.state)
		if err != nil {
			return err
		}
		select {
		case request := <-c.requests:
			err = c.handle(ctx, request)
		case <-resize.C:
			err = c.queue.resize(ctx)
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// announceEnd tells the workers that the census has ended, and waits for them to
// leave.
func (c *coordinator) announceEnd(ctx context.Context) {
	_ = c.conn.Publish(endSubject, nil) // the result is complete even if no worker hears this
	deadline := time.Now().Add(maxShutdownWait)
	for ctx.Err() == nil && time.Now().Before(deadline) && (c.nats.NumClients() > 1 || time.Since(c.started) < minUptime) {
		select {
		case request := <-c.requests:
			c.reply(request, answer{Ended: true})
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// handle answers one request. A bad request is refused, so an error means that the
// coordinator itself has failed.
func (c *coordinator) handle(ctx context.Context, request *nats.Msg) error {
	switch request.Subject {
	case joinSubject:
		c.refuseIf(request, c.admit(request.Data))
		return nil
	case aliveSubject:
		c.queue.extend(string(request.Data))
		return nil
	}
	unit, err := c.merge(request.Data)
	switch {
	case err == nil:
		c.reply(request, answer{})
		return c.queue.remove(ctx, unit)
	case errors.Is(err, tally.ErrLate):
		c.reply(request, answer{})
	default:
		c.refuseIf(request, err)
	}
	return nil
}

// admit returns the reason, if any, to refuse a worker's request to join.
func (c *coordinator) admit(text []byte) error {
	var h hello
	switch {
	case json.Unmarshal(text, &h) != nil:
		return errors.New("a malformed request to join")
	case h.Protocol != protocol || h.Classifier != c.state.Classifier:
		return fmt.Errorf("worker %.64q, which has classifier version %d and protocol %d where the census has %d and %d: run the same release on both machines",
			h.Name, h.Classifier, h.Protocol, c.state.Classifier, protocol)
	case c.state.Symmetry != "" && !slices.Contains(h.Symmetries, c.state.Symmetry):
		return fmt.Errorf("worker %.64q, which cannot make soups of the symmetry %s: run the same release on both machines", h.Name, c.state.Symmetry)
	case h.Name != "":
		c.log.printf("worker %.64q joined", h.Name)
	}
	return nil
}

func (c *coordinator) merge(text []byte) (tally.Unit, error) {
	var report tally.Report
	err := json.Unmarshal(text, &report)
	if err == nil {
		err = c.state.Merge(report)
	}
	if err != nil {
		return tally.Unit{}, fmt.Errorf("a malformed result: %w", err)
	}
	return report.Unit, nil
}

// refuseIf answers a request, with a refusal if there is a reason.
func (c *coordinator) refuseIf(request *nats.Msg, reason error) {
	var a answer
	if reason != nil {
		a.Refusal = reason.Error()
		c.log.printf("refused %s", a.Refusal)
	}
	c.reply(request, a)
}

// reply sends an answer, but only to a worker's inbox: the coordinator may
// publish anywhere, and must not do so on a worker's behalf. A worker that
// gets no answer connects again.
func (c *coordinator) reply(request *nats.Msg, a answer) {
	a.MinLifespan = c.state.MinLifespan()
	if text, err := json.Marshal(a); err == nil && strings.HasPrefix(request.Reply, workerInbox+".") {
		_ = request.Respond(text)
	}
}
