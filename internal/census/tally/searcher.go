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

// reportAfter is when a searcher stops and gives the rest of its unit back. It
// keeps progress and checkpoints recent in rules whose soups are slow.
const reportAfter = time.Second

// Unit is some consecutive soups to be searched.
type Unit struct {
	Identity
	First int64 `json:"first"`
	Soups int64 `json:"soups"`
}

// Report is the tally of a unit's first soups, usually all.
type Report struct {
	Unit  Unit  `json:"unit"`
	Soups int64 `json:"soups"`
	Tally
}

func (r *Report) span() span { return span{r.Unit.First, r.Unit.First + r.Soups} }

func (r *Report) check() error {
	if r.Unit.Soups < 1 || r.Soups < 0 || r.Soups > r.Unit.Soups {
		return fmt.Errorf("it covers %d soups of a unit of %d", r.Soups, r.Unit.Soups)
	}
	return r.Tally.check(spans{r.span()})
}

// Searcher searches units, on one goroutine. The zero Searcher is ready.
type Searcher struct {
	// Floor is any earlier [Ledger.Floor] of the census. It only saves time.
	Floor int64

	rule       string
	classifier *soup.Classifier
}

// Search runs the soups of a unit in order, until they are done, reportAfter
// has passed, or ctx is done, which is no error.
func (s *Searcher) Search(ctx context.Context, unit Unit) (Report, error) {
	if err := s.prepare(unit.Identity); err != nil {
		return Report{}, err
	}
	report := Report{Unit: unit}
	var contenders []Lifespan // with bounds for lifespans
	for start := time.Now(); report.Soups < unit.Soups && ctx.Err() == nil; {
		number := unit.First + report.Soups
		ash, err := s.classifier.Classify(unit.soup(number))
		if err != nil {
			return Report{}, fmt.Errorf("soup %d: %w", number, err)
		}
		for _, code := range ash.Objects {
			report.see(code, number)
		}
		if ash.Settles && ash.SettledBy >= s.Floor {
			contenders = append(contenders, Lifespan{number, ash.SettledBy})
		}
		if report.Soups++; time.Since(start) > reportAfter {
			break
		}
	}
	return report, s.rankExactly(&report, contenders)
}

// rankExactly works out the lifespans of only those soups whose bounds leave
// them a chance of being among the longest-lived.
func (s *Searcher) rankExactly(report *Report, contenders []Lifespan) error {
	slices.SortFunc(contenders, longerFirst)
	for _, c := range contenders {
		if c.Generations < report.floor() {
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
