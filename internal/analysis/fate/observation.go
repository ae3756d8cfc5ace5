package fate

// observation returns the fate that the populations suggest when nothing is proved, or nil.
func (s *emitterSearch) observation() *Result {
	last := s.snapshots.last()
	if s.collision > last.generation {
		return nil // the collision may change everything
	}
	growth := s.growthRecord().classify()
	if growth == 0 {
		return nil
	}
	if growth == Linear && (s.failures < minFailures || !s.done || !s.cores.done || s.unproved.plausible() || s.unlisted.plausible()) {
		// A gun, a puffer or a rake would look just the same. The searches for one end after
		// a fixed amount of work, so less time cannot turn an emitter into mere growth.
		return &Result{Kind: Unknown, Growth: Linear, ObservedUntil: last.generation}
	}
	return &Result{Kind: Grows, Growth: growth, ObservedUntil: last.generation}
}

// earlyObservation returns the observation if going on is unlikely to tell more, and otherwise nil.
func (s *emitterSearch) earlyObservation() *Result {
	if s.snapshots.last().age < trustedAge && s.settle.err == nil {
		return nil
	}
	r := s.observation()
	if r == nil || r.Growth != Linear {
		return r
	}
	if emitter := s.observedEmitter(); emitter != nil {
		return emitter
	}
	if !s.done || !s.cores.done {
		return nil // a core may yet be found
	}
	return s.observation() // which changes once an emitter is refuted
}

// observedEmitter returns the result for an emitter that could not be proved, if it predicts
// the population of the last snapshot exactly. An emitter that does not is marked as refuted.
func (s *emitterSearch) observedEmitter() *Result {
	last := s.snapshots.last()
	for _, e := range []*Emitter{s.unproved, s.unlisted} {
		if !e.plausible() {
			continue
		}
		predicts, err := s.predicts(e, last.generation, last.population)
		if predicts {
			r := e.result()
			r.ObservedUntil = last.generation
			return r
		}
		e.refuted = err == nil // Running out of time or memory refutes nothing.
	}
	return nil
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
