package engine

import (
	"math/big"

	"github.com/boundless-life/life/internal/pattern"
)

// cycle notices that the cells have come back, by Brent's method: it compares
// each state shown to it with one that it saves at doubling intervals.
type cycle struct {
	saved       pattern.Pattern
	fingerprint uint64
	since       big.Int // generations since it was saved
	shown, next int
	period      *big.Int // a multiple of the true one, once known
}

// firstSave spares short runs any copy.
const firstSave = 16

// closes reports whether this state has just revealed the period.
func (c *cycle) closes(fingerprint uint64, state interface{ Pattern() pattern.Pattern }) bool {
	if c.period != nil {
		return false
	}
	if c.next > 0 && c.since.Sign() > 0 && fingerprint == c.fingerprint && state.Pattern().Equal(c.saved) {
		c.period, c.saved = new(big.Int).Set(&c.since), pattern.Pattern{}
		return true
	}
	if c.shown++; c.shown >= max(c.next, firstSave) {
		c.saved, c.fingerprint, c.next = state.Pattern(), fingerprint, 2*c.shown
		c.since.SetInt64(0)
	}
	return false
}

func (c *cycle) count(generations int64) { c.since.Add(&c.since, big.NewInt(generations)) }

// wholeCycles returns as much of n as is known to change nothing.
func (c *cycle) wholeCycles(n *big.Int) *big.Int {
	if c.period == nil {
		return new(big.Int)
	}
	return new(big.Int).Sub(n, new(big.Int).Mod(n, c.period))
}
