package cluster

import (
	"context"
	"encoding/json"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/boundless-life/life/internal/census/tally"
)

// minQueued and maxQueued bound the units in the queue, handed out or not.
const minQueued, maxQueued = 2, 1 << 15

// queue holds a ledger's outstanding units in a JetStream stream.
type queue struct {
	js       jetstream.JetStream
	stream   jetstream.Stream
	consumer jetstream.Consumer
	queued   map[tally.Unit]uint64 // each unit's place in the stream
	wanted   int
}

func newQueue(ctx context.Context, conn *nats.Conn) (q *queue, err error) {
	q = &queue{queued: map[tally.Unit]uint64{}, wanted: minQueued}
	// The server is in this process, so it is slow only when the whole machine is.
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

// gauge sizes the queue by the searchers that are busy or waiting, with a
// spare unit for every other one.
func (q *queue) gauge(ctx context.Context) error {
	info, err := q.consumer.Info(ctx)
	if err == nil {
		q.wanted = min(minQueued+(info.NumAckPending+info.NumWaiting)*3/2, maxQueued)
	}
	return err
}

func (q *queue) fill(ctx context.Context, ledger *tally.Ledger) error {
	for len(q.queued) < q.wanted {
		unit, ok := ledger.Take()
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
