package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/boundless-life/life/internal/census/tally"
)

const (
	gaugeEvery = 50 * time.Millisecond
	// At the end the coordinator waits until its workers have left, but no
	// longer than maxFarewell. It stays up for minLife in all, so that workers
	// which are waiting for it to come back hear of the end too.
	minLife, maxFarewell = 4 * retryAfter, 3 * time.Second
	// maxRequests is how many may wait; the units of any more are handed out again.
	maxRequests = 4096
)

// coordinator answers workers, on one goroutine.
type coordinator struct {
	*Server
	ledger   *tally.Ledger
	conn     *nats.Conn
	queue    *queue
	requests chan *nats.Msg
}

// Coordinate has workers complete the ledger, and then tells them that the
// census has ended. If local is not nil, it runs meanwhile: see [Server.Work].
func (s *Server) Coordinate(ctx context.Context, ledger *tally.Ledger, local func(context.Context) error) error {
	c := &coordinator{Server: s, ledger: ledger, requests: make(chan *nats.Msg, maxRequests)}
	var err error
	c.conn, err = s.connect(nats.UserInfo(coordinatorUser, s.password), nats.CustomInboxPrefix(coordinatorInbox))
	if err != nil {
		return err
	}
	defer c.conn.Close()
	if c.queue, err = newQueue(ctx, c.conn); err != nil {
		return err
	}
	s.removeFolder() // now, or a killed coordinator would leave it behind
	for _, subject := range []string{joinSubject, reportSubject} {
		if _, err := c.conn.ChanSubscribe(subject, c.requests); err != nil {
			return err
		}
	}
	if err := c.runBeside(ctx, local); err != nil {
		return err
	}
	// Once the workers have gone, no soup may need counting again.
	if err := ledger.Save(); err != nil {
		return err
	}
	c.sayFarewell(ctx)
	return nil
}

// runBeside serves until the ledger is complete, or local fails.
func (c *coordinator) runBeside(ctx context.Context, local func(context.Context) error) error {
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
	err := c.serve(ctx)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	cancel(nil)
	<-stopped
	return err
}

func (c *coordinator) serve(ctx context.Context) error {
	gauge := time.NewTicker(gaugeEvery)
	defer gauge.Stop()
	for !c.ledger.Complete() {
		err := c.queue.fill(ctx, c.ledger)
		if err != nil {
			return err
		}
		select {
		case request := <-c.requests:
			err = c.handle(ctx, request)
		case <-gauge.C:
			err = c.queue.gauge(ctx)
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *coordinator) sayFarewell(ctx context.Context) {
	_ = c.conn.Publish(endSubject, nil) // the census is safe whoever hears of it
	deadline := time.Now().Add(maxFarewell)
	for ctx.Err() == nil && time.Now().Before(deadline) && (c.nats.NumClients() > 1 || time.Since(c.started) < minLife) {
		select {
		case request := <-c.requests:
			c.reply(request, answer{Ended: true})
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// handle answers one request. Its error is the coordinator's own, never the worker's.
func (c *coordinator) handle(ctx context.Context, request *nats.Msg) error {
	if request.Subject == joinSubject {
		c.refuseIf(request, c.admit(request.Data))
		return nil
	}
	switch unit, err := c.merge(request.Data); {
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

func (c *coordinator) admit(text []byte) error {
	var h hello
	switch {
	case json.Unmarshal(text, &h) != nil:
		return errors.New("a malformed request to join")
	case h.Protocol != protocol || h.Classifier != c.ledger.Classifier:
		return fmt.Errorf("worker %.64q, which has classifier version %d and protocol %d where the census has %d and %d: run the same release on both machines",
			h.Name, h.Classifier, h.Protocol, c.ledger.Classifier, protocol)
	case h.Name != "":
		c.log.printf("worker %.64q joined", h.Name)
	}
	return nil
}

func (c *coordinator) merge(text []byte) (tally.Unit, error) {
	var report tally.Report
	err := json.Unmarshal(text, &report)
	if err == nil {
		err = c.ledger.Merge(report)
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
	a.Floor = c.ledger.Floor()
	if text, err := json.Marshal(a); err == nil && strings.HasPrefix(request.Reply, workerInbox+".") {
		_ = request.Respond(text)
	}
}
