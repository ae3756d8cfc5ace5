package format

import "github.com/boundless-life/life/internal/budget"

// A reservation is the memory that one growing structure, such as the tree or the
// line buffer, holds of a budget. It never shrinks: [Read] releases everything at once.
type reservation struct {
	budget *budget.Budget
	bytes  int64
}

// reserveAhead is how much a reservation takes beyond what it needs. It is room for
// hundreds of nodes, so that the budget's lock is not taken for each of them.
const reserveAhead = 64 << 10

// growTo makes the reservation at least so many bytes.
func (r *reservation) growTo(bytes int64) error {
	if bytes <= r.bytes {
		return nil
	}
	return r.grow(bytes - r.bytes)
}

func (r *reservation) grow(needed int64) error {
	// Under a tight limit, most of what is free must be left to the other reservations.
	bytes := max(needed, min(reserveAhead, r.budget.Free()/16))
	if err := r.budget.Reserve(bytes); err != nil {
		return err
	}
	r.bytes += bytes
	return nil
}
