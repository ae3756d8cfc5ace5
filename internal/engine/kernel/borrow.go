package kernel

import (
	"sync"

	"github.com/boundless-life/life/internal/rule"
)

// Borrowed is a Stepper for a moment's work. Making a new one would take longer than that work.
type Borrowed struct {
	*Stepper
	forRule rule.Rule
}

var returned sync.Pool

// Borrow is [New], but it takes a Stepper that was returned, if that has the same rule.
func Borrow(r rule.Rule) (*Borrowed, error) {
	if b, ok := returned.Get().(*Borrowed); ok && b.forRule == r {
		return b, nil
	}
	s, err := New(r)
	if err != nil {
		return nil, err
	}
	return &Borrowed{s, r}, nil
}

// Return gives b up. It must not be used again.
func (b *Borrowed) Return() { returned.Put(b) }
