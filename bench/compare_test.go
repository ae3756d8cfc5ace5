package main

import (
	"testing"
	"time"
)

func TestADifferenceGetsMoreTurnsAndARemark(t *testing.T) {
	const runs = 5
	for _, c := range []struct {
		this, other time.Duration // of one call
		turns       int
		remarks     string
	}{
		{10 * time.Millisecond, 10 * time.Millisecond, 20, ""},
		{12 * time.Millisecond, 8 * time.Millisecond, 100, "**slower**"},
		{1050 * time.Millisecond, time.Second, 2, ""},
		{12 * time.Second, 12 * time.Second, 1, ""},
		{1200 * time.Millisecond, time.Second, runs, "**slower**"},
		{time.Second, 1200 * time.Millisecond, runs, "faster"},
	} {
		r := comparison{this: timing{wall: c.this}, other: timing{wall: c.other}}
		for !r.enough(time.Duration(r.turns)*(c.this+c.other), runs) {
			r.turns++
		}
		if r.turns != c.turns || r.remarks() != c.remarks {
			t.Errorf("%v against %v: %d turns and %q, want %d and %q", c.this, c.other, r.turns, r.remarks(), c.turns, c.remarks)
		}
	}
}
