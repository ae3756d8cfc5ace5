package cluster

import (
	"context"
	"encoding/json"
	"regexp"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/boundless-life/life/internal/census/tally"
)

// minQueued and maxQueued bound the units in the queue, handed out or not. Two are
// enough for the first thread and its next unit. The upper bound is many times what
// the coordinator can serve, and only limits memory.
const minQueued, maxQueued = 2, 1 << 15

// queue holds the outstanding units of a census in a JetStream stream.
type queue struct {
	conn     *nats.Conn
	js       jetstream.JetStream
	stream   jetstream.Stream
	consumer jetstream.Consumer
	queued   map[tally.Unit]uint64 // each unit's sequence number in the stream
	wanted   int
}

// open makes the stream, or finds it again over a new connection.
func (q *queue) open(ctx context.Context, conn *nats.Conn) (err error) {
	q.conn = conn
	// The server is in this process, so a timeout could only mean that the machine is
	// overloaded or asleep. That should not end a census.
	if q.js, err = jetstream.New(conn, jetstream.WithDefaultTimeout(time.Hour)); err != nil {
		return err
	}
	q.stream, err = q.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: streamName, Subjects: []string{unitSubject},
		Storage: jetstream.MemoryStorage, Retention: jetstream.WorkQueuePolicy,
	})
	if err != nil {
		return err
	}
	q.consumer, err = q.stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: consumerName, MemoryStorage: true, AckWait: redeliverAfter,
		MaxAckPending: maxQueued, MaxWaiting: maxQueued, MaxRequestBatch: 1,
	})
	if err != nil {
		return err
	}
	// The last change to the stream may have been lost with the connection, so it is refilled.
	if err := q.stream.Purge(ctx); err != nil {
		return err
	}
	for unit := range q.queued {
		if err := q.publish(ctx, unit); err != nil {
			return err
		}
	}
	return nil
}

// resize sets the queue's wanted length to one and a half times the number of
// searchers that are busy or waiting, so that a searcher seldom finds it empty.
func (q *queue) resize(ctx context.Context) error {
	info, err := q.consumer.Info(ctx)
	if err == nil {
		q.wanted = min(minQueued+(info.NumAckPending+info.NumWaiting)*3/2, maxQueued)
	}
	return err
}

func (q *queue) fill(ctx context.Context, state *tally.State) error {
	for len(q.queued) < q.wanted {
		unit, ok := state.Take()
		if !ok {
			break
		}
		if err := q.publish(ctx, unit); err != nil {
			return err
		}
	}
	return nil
}

// publish adds a unit to the stream. Even after an error the unit counts as queued.
func (q *queue) publish(ctx context.Context, unit tally.Unit) error {
	q.queued[unit] = 0
	text, err := json.Marshal(unit)
	if err != nil {
		return err
	}
	stored, err := q.js.Publish(ctx, unitSubject, text)
	if err == nil {
		q.queued[unit] = stored.Sequence
	}
	return err
}

// isDelivery reports whether JetStream takes word of a delivered message on a subject.
func isDelivery(subject string) bool {
	const longest = 256 // several times a real one, and far below the server's limit on a line
	matched, _ := regexp.MatchString(`^\$JS\.ACK(\.[\w-]+)+$`, subject)
	return matched && len(subject) <= longest
}

// extend restarts the time after which a unit is handed out again. Workers cannot do so
// themselves, since on the same subject they could also acknowledge the unit.
func (q *queue) extend(delivery string) {
	const inProgress = "+WPI"
	if isDelivery(delivery) {
		_ = q.conn.Publish(delivery, []byte(inProgress)) // A broken connection fails the next request too.
	}
}

func (q *queue) remove(ctx context.Context, unit tally.Unit) error {
	sequence := q.queued[unit]
	delete(q.queued, unit)
	return q.stream.DeleteMsg(ctx, sequence)
}
