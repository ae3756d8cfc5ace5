package main

import (
	"fmt"
	"sync"
	"time"

	"github.com/boundless-life/life/internal/count"
)

// rateWindow is about how far back the rate shown looks, so that it follows
// workers as they come and go.
const rateWindow = 10 * time.Second

// soupMeter is a progress bar that counts soups. Any goroutine may use it.
type soupMeter struct {
	*progressBar
	total int64 // 0 if unknown

	mu                    sync.Mutex
	first, old, young, at soupMark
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
	return &soupMeter{progressBar: startProgress("searching"), total: total, first: start, old: start, young: start, at: start}
}

// set tells how many soups have been counted.
func (m *soupMeter) set(soups int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if soups == m.at.soups && time.Since(m.at.time) < rateWindow {
		return // counts come in steps, and a rate taken between them would sag
	}
	m.at = soupMark{soups, time.Now()}
	if m.at.time.Sub(m.young.time) > rateWindow {
		m.old, m.young = m.young, m.at
	}
	rate := m.at.rateSince(m.old)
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

func (m *soupMeter) summary() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return fmt.Sprintf("%s soups in %v, %s a second", count.FormatInt(m.at.soups-m.first.soups),
		m.at.time.Sub(m.first.time).Round(time.Millisecond), count.FormatInt(int64(m.at.rateSince(m.first))))
}
