package tally

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/boundless-life/life/internal/census/soup"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// reportAfter is how long a searcher works on a unit before it reports and gives the
// rest back. It equals saveEvery, so that progress and checkpoints stay recent in
// rules whose soups are slow.
const reportAfter = time.Second

// Unit is some consecutive soups to be searched.
type Unit struct {
	Identity
	First int64 `json:"first"`
	Soups int64 `json:"soups"`
}

// Report has the totals of the first Soups soups of a unit, which is usually all of
// them.
type Report struct {
	Unit  Unit  `json:"unit"`
	Soups int64 `json:"soups"`
	Totals
}

func (r *Report) span() span { return span{r.Unit.First, r.Unit.First + r.Soups} }

func (r *Report) check() error {
	if r.Unit.Soups < 1 || r.Soups < 0 || r.Soups > r.Unit.Soups {
		return fmt.Errorf("it covers %d soups of a unit of %d", r.Soups, r.Unit.Soups)
	}
	return r.Totals.check(spans{r.span()})
}

// Searcher searches units, on one goroutine. The zero Searcher is ready.
type Searcher struct {
	// MinLifespan is any value that [State.MinLifespan] has had in this census. It
	// saves working out shorter lifespans, and does not change the result.
	MinLifespan int64

	rule       string
	classifier *soup.Classifier
}

// Search runs the soups of a unit in order, until all are done, reportAfter has
// passed, or ctx is done. Stopping early is not an error: the report says how far it
// got.
func (s *Searcher) Search(ctx context.Context, unit Unit) (Report, error) {
	if err := s.prepare(unit.Identity); err != nil {
		return Report{}, err
	}
	defer s.classifier.Release()
	report := Report{Unit: unit}
	var candidates []Lifespan // their Generations are only upper bounds
	for start := time.Now(); report.Soups < unit.Soups && ctx.Err() == nil; {
		number := unit.First + report.Soups
		ash, err := s.classifier.Classify(unit.soup(number))
		if err != nil {
			return Report{}, fmt.Errorf("soup %d: %w", number, err)
		}
		for _, code := range ash.Objects {
			report.add(code, number)
		}
		if ash.Settles && ash.SettledBy >= s.MinLifespan {
			candidates = append(candidates, Lifespan{number, ash.SettledBy})
		}
		report.Soups++
		if time.Since(start) > reportAfter {
			break
		}
	}
	return report, s.rankExactly(&report, candidates)
}

// rankExactly fills in the report's list of the longest-lived soups. An exact lifespan
// is costly, so it takes the candidates in order of their upper bounds, and stops at
// the first whose bound is too short for the list.
func (s *Searcher) rankExactly(report *Report, candidates []Lifespan) error {
	slices.SortFunc(candidates, longerFirst)
	for _, c := range candidates {
		if c.Generations < report.minLifespan() {
			break
		}
		lifespan, err := s.classifier.Lifespan(report.Unit.soup(c.Soup))
		if err != nil {
			return fmt.Errorf("soup %d: %w", c.Soup, err)
		}
		report.rank(Lifespan{c.Soup, lifespan})
	}
	return nil
}

func (u *Unit) soup(number int64) *soup.Soup {
	soup := pattern.SoupRows(u.Seed + strconv.FormatInt(number, 10))
	return &soup
}

// prepare makes sure that the searcher has a classifier for the census's rule.
func (s *Searcher) prepare(id Identity) error {
	if id.Classifier != soup.Version {
		return fmt.Errorf("the census needs classifier version %d, and this release has version %d", id.Classifier, soup.Version)
	}
	if s.classifier != nil && s.rule == id.Rule {
		return nil
	}
	r, err := rule.Parse(id.Rule)
	if err != nil {
		return err
	}
	s.rule = id.Rule
	s.classifier, err = soup.NewClassifier(r)
	return err
}
