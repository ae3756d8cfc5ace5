package fate

// observation returns the fate that the populations suggest when nothing is proved, or nil.
func (s *emitterSearch) observation() *Result {
	last := s.snapshots.last()
	if s.collision > last.generation {
		return nil // the collision may change everything
	}
	growth := s.growthRecord().classify()
	switch {
	case growth == 0:
		return nil
	case growth == Linear && s.unproved != nil && s.unproved.predicts(last.generation, last.population):
		r := s.unproved.result()
		r.ObservedUntil = last.generation
		return r
	case growth == Linear && s.failures < minFailures:
		// A gun, a puffer or a rake would look just the same.
		return &Result{Kind: Unknown, Growth: Linear, ObservedUntil: last.generation}
	default:
		return &Result{Kind: Grows, Growth: growth, ObservedUntil: last.generation}
	}
}

// earlyObservation returns the observation if going on is unlikely to tell more, and otherwise nil.
func (s *emitterSearch) earlyObservation() *Result {
	if s.snapshots.last().age < trustedAge && s.settle.err == nil {
		return nil
	}
	r := s.observation()
	if r != nil && r.Growth == Linear && !s.done && s.failures < maxFailures {
		return nil // a core may yet be found
	}
	return r
}

func (s *emitterSearch) growthRecord() growthRecord {
	g := growthRecord{doublings: s.doublings, exactlyLinear: s.exactlyLinear}
	g.samples, g.probes = s.snapshots.samples()
	bounds := s.start.Bounds()
	width, _ := bounds.Width.Float64()
	height, _ := bounds.Height.Float64()
	g.size = max(width, height)
	return g
}
