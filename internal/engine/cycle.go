package engine

import (
	"math/big"

	"github.com/boundless-life/life/internal/pattern"
)

// cycle notices that the cells of a bounded grid have come back, by Brent's
// method: it compares each state with one that it saves at doubling intervals.
type cycle struct {
	saved       pattern.Pattern
	fingerprint uint64   // of saved
	since       big.Int  // the generations since saved
	observed    int      // how many states it has seen
	nextSave    int      // the value of observed at which to save again; 0 before the first save
	period      *big.Int // a multiple of the true period, once known
}

// firstSave is the number of states before the first is saved, so that a short run makes no copy.
const firstSave = 16

// observe reports whether this state has just revealed the period. It calls
// cells only to save the state, or when the fingerprint matches the saved one.
func (c *cycle) observe(fingerprint uint64, cells func() pattern.Pattern) bool {
	if c.period != nil {
		return false
	}
	if c.nextSave > 0 && c.since.Sign() > 0 && fingerprint == c.fingerprint && cells().Equal(c.saved) {
		c.period = new(big.Int).Set(&c.since)
		c.saved = pattern.Pattern{}
		return true
	}
	c.observed++
	if c.observed >= max(c.nextSave, firstSave) {
		c.saved, c.fingerprint = cells(), fingerprint
		c.nextSave = 2 * c.observed
		c.since.SetInt64(0)
	}
	return false
}

// count records generations that were made since the last state observed.
func (c *cycle) count(generations int64) { c.since.Add(&c.since, big.NewInt(generations)) }

// wholeCycles returns as many of n generations as are known to change nothing.
func (c *cycle) wholeCycles(n *big.Int) *big.Int {
	if c.period == nil {
		return new(big.Int)
	}
	return new(big.Int).Sub(n, new(big.Int).Mod(n, c.period))
}
