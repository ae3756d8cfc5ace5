// Package cluster spreads a census over several machines, through a NATS
// JetStream server that runs inside the coordinator.
//
//	coordinator                                     worker
//	            ◀──────────── join ──────────────   which release it is
//	ledger ──▶ queue ──────── unit ─────────────▶   searches for up to a second
//	ledger ◀───────────────── report ────────────
//	            ───────────── end ──────────────▶
//
// The ledger holds the truth, and the queue only hands out work. A unit stays
// in the queue until the coordinator has merged a report of it; workers cannot
// acknowledge or remove one. So a unit whose worker vanishes is simply handed
// out again, and the ledger ignores all reports of it but the first. The queue
// lives in memory: a restarted coordinator refills it from its checkpoint.
package cluster

import (
	"time"
)

// protocol is raised when a message changes its meaning.
const protocol = 1

const (
	streamName, consumerName = "census", "workers"

	unitSubject   = "census.unit"
	joinSubject   = "census.join"
	reportSubject = "census.report"
	endSubject    = "census.end"

	workerUser, workerInbox           = "worker", "inbox.worker"
	coordinatorUser, coordinatorInbox = "coordinator", "inbox.coordinator"
)

const (
	// redeliverAfter is well over what a unit spends waiting for a thread and being searched.
	redeliverAfter = 5 * time.Second
	// answerWithin is how long a handshake or a request may take.
	answerWithin = 10 * time.Second
	// retryAfter is a worker's longest pause between attempts to connect.
	retryAfter = 250 * time.Millisecond
	// maxMessage leaves room for a report from a rule that leaves many large objects.
	maxMessage = 16 << 20
)

// hello is a worker's request to join.
type hello struct {
	Protocol   int    `json:"protocol"`
	Classifier int    `json:"classifier"`
	Name       string `json:"name"`
}

// answer is the coordinator's reply to a hello or a report.
type answer struct {
	Refusal string `json:"refusal,omitempty"`
	Ended   bool   `json:"ended,omitempty"`
	Floor   int64  `json:"floor,omitempty"` // see [search.Ledger.Floor]
}

// Logf receives one line of news for the user.
type Logf func(format string, args ...any)

func (f Logf) printf(format string, args ...any) {
	if f != nil {
		f(format, args...)
	}
}
