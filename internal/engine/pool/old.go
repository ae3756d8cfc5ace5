package pool

// The former names, until the tile engine has changed over.
type (
	Crew = Pool
	Gap  = Padding
)

// Dismiss is the former name of Stop.
func (p *Pool) Dismiss() { p.Stop() }
