package tally

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/census/soup"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// reportAfter is how long a searcher works on a unit before it reports and gives the
// rest back. It equals saveEvery, so that progress and checkpoints stay recent in
// rules whose soups are slow.
const reportAfter = time.Second

// finishWithin is how long a canceled searcher has to finish its soup and its report.
// That is ample for ordinary soups, and well within the second in which Ctrl-C is answered.
const finishWithin = 300 * time.Millisecond

// searcherBytes estimates a searcher's board, of 1 MB, and its caches when they are full.
const searcherBytes = 8 << 20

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

// Searcher searches units, on one goroutine. The zero Searcher is ready, and has no memory cap.
type Searcher struct {
	// MinLifespan is any value that [State.MinLifespan] has had in this census. It
	// saves working out shorter lifespans, and does not change the result.
	MinLifespan int64

	memory     *budget.Budget
	symmetry   *pattern.SoupSymmetry
	rule       string
	classifier *soup.Classifier
}

// NewSearchers returns a searcher for each of so many threads, or for each CPU if
// threads is 0. They share a cap of so many bytes, unless that is 0. A small cap has
// room for fewer searchers, but always for one.
func NewSearchers(threads int, memory int64) ([]*Searcher, error) {
	if threads < 0 || memory < 0 {
		return nil, errors.New("the number of threads or the memory cap is negative")
	}
	threads = cmp.Or(threads, runtime.GOMAXPROCS(0))
	var shared *budget.Budget
	if memory > 0 {
		caches := budget.CensusCaches.Of(memory)
		threads = int(min(int64(threads), max(caches/searcherBytes, 1)))
		shared = budget.New(memory)
		_ = shared.Reserve(min(int64(threads)*searcherBytes, caches)) // A share always fits.
	}
	searchers := make([]*Searcher, threads)
	for i := range searchers {
		searchers[i] = &Searcher{memory: shared}
	}
	return searchers, nil
}

// Search runs the soups of a unit in order, until all are done, reportAfter has
// passed, or ctx is done. Stopping early is not an error: the report says how far it
// got. If ctx ends during a slow soup, the report has no soups at all.
func (s *Searcher) Search(ctx context.Context, unit Unit) (Report, error) {
	finish, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(finishWithin, abandon) })
	defer stop()
	if err := s.prepare(finish, unit.Identity); err != nil {
		return Report{}, err
	}
	defer s.classifier.Release()
	report, err := s.search(ctx, unit)
	if err != nil && finish.Err() != nil {
		return Report{Unit: unit}, nil
	}
	return report, err
}

func (s *Searcher) search(ctx context.Context, unit Unit) (Report, error) {
	report := Report{Unit: unit}
	var candidates []Lifespan // their Generations are only upper bounds
	for start := time.Now(); report.Soups < unit.Soups && ctx.Err() == nil; {
		number := unit.First + report.Soups
		ash, err := s.classifier.Classify(s.soup(unit, number))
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
		lifespan, err := s.classifier.Lifespan(s.soup(report.Unit, c.Soup))
		if err != nil {
			return fmt.Errorf("soup %d: %w", c.Soup, err)
		}
		report.rank(Lifespan{c.Soup, lifespan})
	}
	return nil
}

// soup returns a soup of the census, with its middle where that of a plain soup is.
func (s *Searcher) soup(unit Unit, number int64) pattern.Pattern {
	x, y := geom.Big((pattern.SoupSize-s.symmetry.Width)/2), geom.Big((pattern.SoupSize-s.symmetry.Height)/2)
	return s.symmetry.Soup(unit.Seed+strconv.FormatInt(number, 10)).Move(x, y)
}

// prepare makes sure that the searcher has the census's symmetry, and a classifier for its rule which ctx stops.
func (s *Searcher) prepare(ctx context.Context, id Identity) error {
	if id.Classifier != soup.Version {
		return fmt.Errorf("the census needs classifier version %d, and this release has version %d", id.Classifier, soup.Version)
	}
	symmetry, err := pattern.ParseSoupSymmetry(id.Symmetry)
	if err != nil {
		return err
	}
	s.symmetry = symmetry
	if s.classifier != nil && s.rule == id.Rule {
		s.classifier.SetContext(ctx)
		return nil
	}
	r, err := rule.Parse(id.Rule)
	if err != nil {
		return err
	}
	s.rule = id.Rule
	s.classifier, err = soup.NewClassifier(ctx, r, s.memory)
	return err
}
