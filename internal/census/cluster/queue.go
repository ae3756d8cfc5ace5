package cluster

import (
	"context"
	"encoding/json"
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
	js       jetstream.JetStream
	stream   jetstream.Stream
	consumer jetstream.Consumer
	queued   map[tally.Unit]uint64 // each unit's sequence number in the stream
	wanted   int
}

func newQueue(ctx context.Context, conn *nats.Conn) (q *queue, err error) {
	q = &queue{queued: map[tally.Unit]uint64{}, wanted: minQueued}
	// The server is in this process, so a timeout could only mean that the machine is
	// overloaded or asleep. That should not end a census.
	if q.js, err = jetstream.New(conn, jetstream.WithDefaultTimeout(time.Hour)); err != nil {
		return nil, err
	}
	q.stream, err = q.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: streamName, Subjects: []string{unitSubject},
		Storage: jetstream.MemoryStorage, Retention: jetstream.WorkQueuePolicy,
	})
	if err != nil {
		return nil, err
	}
	q.consumer, err = q.stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: consumerName, MemoryStorage: true, AckWait: redeliverAfter,
		MaxAckPending: maxQueued, MaxWaiting: maxQueued, MaxRequestBatch: 1,
	})
	return q, err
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
		text, err := json.Marshal(unit)
		if err != nil {
			return err
		}
		stored, err := q.js.Publish(ctx, unitSubject, text)
		if err != nil {
			return err
		}
		q.queued[unit] = stored.Sequence
	}
	return nil
}

func (q *queue) remove(ctx context.Context, unit tally.Unit) error {
	sequence := q.queued[unit]
	delete(q.queued, unit)
	return q.stream.DeleteMsg(ctx, sequence)
}
