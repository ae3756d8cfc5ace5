// Package cluster spreads a census over several machines, through a NATS
// JetStream server that runs inside the coordinator.
//
//	coordinator                                     worker
//	            ◀──────────── join ──────────────   which release it is
//	state ───▶ queue ──────── unit ─────────────▶   searches for up to a second
//	           queue ◀─────── alive ─────────────   while a slow soup takes longer
//	state ◀────────────────── report ────────────
//	            ───────────── end ──────────────▶
//
// The coordinator's [tally.State] alone records which soups are counted; the
// queue only hands out work. A unit stays in the queue until the coordinator has
// merged a report of it, and workers cannot acknowledge or remove one. So a unit
// whose worker vanishes is simply handed out again, and all reports of it but the
// first are ignored. The queue lives in memory: a restarted coordinator refills it
// from its checkpoint.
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
	aliveSubject  = "census.alive"
	endSubject    = "census.end"

	workerUser, workerInbox           = "worker", "inbox.worker"
	coordinatorUser, coordinatorInbox = "coordinator", "inbox.coordinator"
)

const (
	// redeliverAfter is when a unit goes to another worker, if its own has not been heard
	// from. A worker says every aliveEvery that it still has the unit, which leaves
	// three seconds for the network. Only a unit with a slow soup is held that long.
	redeliverAfter, aliveEvery = 5 * time.Second, 2 * time.Second
	// answerWithin is how long a handshake or a request may take. It is chosen
	// generously, for slow links and busy machines.
	answerWithin = 10 * time.Second
	// retryAfter is a worker's longest pause between attempts to connect. It must stay
	// short, since the coordinator's minUptime is a multiple of it.
	retryAfter = 250 * time.Millisecond
	// maxMessage is the largest report in bytes. One in B3/S23 has about 5 kB, but
	// other rules can leave thousands of large objects.
	maxMessage = 16 << 20
)

// hello is a worker's request to join.
type hello struct {
	Protocol   int    `json:"protocol"`
	Classifier int    `json:"classifier"`
	Name       string `json:"name"`
	// Symmetries are those that the worker can make soups of. A release that sends none
	// would overlook the symmetry of a unit, and search plain soups.
	Symmetries []string `json:"symmetries,omitempty"`
}

// answer is the coordinator's reply to a hello or a report.
type answer struct {
	Refusal     string `json:"refusal,omitempty"`
	Ended       bool   `json:"ended,omitempty"`
	MinLifespan int64  `json:"floor,omitempty"` // see [tally.State.MinLifespan]
}

// Logf receives one line to show to the user. It may be nil.
type Logf func(format string, args ...any)

func (f Logf) printf(format string, args ...any) {
	if f != nil {
		f(format, args...)
	}
}
