package kernel

// ChangedColumns returns a bit for each column in which the last call of Tile
// changed the core.
func (s *Stepper) ChangedColumns() uint64 {
	if s.registers {
		return s.diff.all
	}
	return s.scatteredDiff(s.set.lanes).all
}
