package main

import (
	"fmt"
	"sync"
	"time"

	"github.com/boundless-life/life/internal/count"
)

// The rate shown is an average over the last one to two ratePeriods. Ten seconds
// smooths over the reports, which come about once a second, and still follows workers
// as they come and go.
const ratePeriod = 10 * time.Second

// soupMeter is a progress bar that counts soups. Any goroutine may use it.
type soupMeter struct {
	*progressBar
	total int64 // 0 if unknown

	mu            sync.Mutex
	first, latest soupMark
	// The rate is measured from rateFrom, which nextRateFrom replaces once in each ratePeriod.
	rateFrom, nextRateFrom soupMark
}

// soupMark is a count of soups at a moment.
type soupMark struct {
	soups int64
	time  time.Time
}

func (m soupMark) rateSince(earlier soupMark) float64 {
	return float64(m.soups-earlier.soups) / max(m.time.Sub(earlier.time), time.Millisecond).Seconds()
}

func startSoupMeter(soups, total int64) *soupMeter {
	start := soupMark{soups, time.Now()}
	return &soupMeter{progressBar: startProgress("searching"), total: total, first: start, rateFrom: start, nextRateFrom: start, latest: start}
}

// set tells how many soups have been counted.
func (m *soupMeter) set(soups int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if soups == m.latest.soups && time.Since(m.latest.time) < ratePeriod {
		return // the count rises in steps, so a rate taken between two would be too low
	}
	m.latest = soupMark{soups, time.Now()}
	if m.latest.time.Sub(m.nextRateFrom.time) > ratePeriod {
		m.rateFrom, m.nextRateFrom = m.nextRateFrom, m.latest
	}
	rate := m.latest.rateSince(m.rateFrom)
	text := fmt.Sprintf("%s soups, %s a second", count.FormatInt(soups), count.FormatInt(int64(rate)))
	const century = 100 * 365 * 24 * time.Hour
	if left := float64(m.total-soups) / rate; left > 0 && left < century.Seconds() {
		text += fmt.Sprintf(", %v left", time.Duration(left+1)*time.Second)
	}
	done := -1.0 // unknown
	if m.total > 0 {
		done = float64(soups) / float64(m.total)
	}
	m.progressBar.set(done, text)
}

// soups returns the count that was last set.
func (m *soupMeter) soups() int64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.latest.soups
}

func (m *soupMeter) summary() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return fmt.Sprintf("%s soups in %v, %s a second", count.FormatInt(m.latest.soups-m.first.soups),
		m.latest.time.Sub(m.first.time).Round(time.Millisecond), count.FormatInt(int64(m.latest.rateSince(m.first))))
}
