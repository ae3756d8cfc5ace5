package identify

import (
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine"
	"github.com/boundless-life/life/internal/pattern"
)

func (s *search) advance(p pattern.Pattern, n int64) (pattern.Pattern, error) {
	return s.fate.Advance(p, n)
}
func (s *search) share(int64) engine.Options      { return s.fate.EngineOptions(budget.Observer) }
func (s *search) reach(generation int64)          { s.fate.Reach(generation) }
func (s *search) report()                         { s.fate.Reach(0) }
func (s *search) listable(p pattern.Pattern) bool { return s.fate.Separable(p) }
