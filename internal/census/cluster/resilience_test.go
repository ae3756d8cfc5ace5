package cluster

import (
	"context"
	"errors"
	"net"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/boundless-life/life/internal/census/tally"
)

func (c *connection) takeUnit(ctx context.Context) (tally.Unit, error) {
	unit, _, err := c.take(ctx)
	return unit, err
}

func TestCoordinatorSurvivesBeingCutOffByItsServer(t *testing.T) {
	c := start(t, 600)
	l := join(t, c.Invite)
	must(l.takeUnit(t.Context()))
	l.conn.Close()
	cut := map[uint64]bool{}
	waitAndTake(t, "the coordinator to connect three times", func() bool {
		for _, conn := range must(c.nats.Connz(&server.ConnzOptions{Username: true})).Conns {
			if conn.AuthorizedUser == coordinatorUser && c.nats.DisconnectClientByID(conn.Cid) == nil {
				cut[conn.Cid] = true
			}
		}
		return len(cut) >= 3
	})
	c.finish(Worker{Invite: c.Invite})
}

func TestConnectionWithinTheProcessHasNoHandshakeToMiss(t *testing.T) {
	c := start(t, 1)
	conn := must(c.connect())
	if _, err := conn.TLSConnectionState(); err == nil {
		t.Error("it uses TLS")
	}
	conn.Close()
	c.finish(Worker{Invite: c.Invite})
}

func TestAUnitThatIsKeptAliveIsNotHandedOutAgain(t *testing.T) {
	c := start(t, 1)
	l := join(t, c.Invite)
	unit, delivery, err := l.take(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	holding, release := context.WithTimeout(t.Context(), redeliverAfter+aliveEvery)
	defer release()
	go l.keepAlive(holding, delivery)
	if again, err := l.takeUnit(holding); err == nil {
		t.Errorf("%v was handed out again", again)
	}
	if err := l.request(t.Context(), reportSubject, must(new(tally.Searcher).Search(t.Context(), unit))); err != nil {
		t.Error(err)
	}
	l.conn.Close()
	c.checkResult()
}

func TestOnlyADeliveryCanBeKeptAlive(t *testing.T) {
	for _, subject := range []string{"", endSubject, "$JS.API.STREAM.DELETE.census", "$JS.ACK.a b", "$JS.ACK.a\r\nPUB x 0", "$JS.ACK.>"} {
		if isDelivery(subject) {
			t.Errorf("the coordinator would publish on %q", subject)
		}
	}
}

func TestCancelEndsTheHandshakeWithASilentCoordinator(t *testing.T) {
	t.Parallel()
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", anyPort))
	defer listener.Close()
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- Worker{Invite: Invite{Address: listener.Addr().String()}, Wait: patience}.Run(ctx) }()
	conn := must(listener.Accept())
	defer conn.Close()
	must(conn.Read(make([]byte, 1)))
	cancel()
	select {
	case err := <-ended:
		if !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	case <-time.After(answerWithin / 2):
		t.Error("the worker waits for the handshake to time out")
	}
}
