package soup

import (
	"context"
	"errors"

	"github.com/boundless-life/life/internal/analysis/object"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/engine/tile"
	"github.com/boundless-life/life/internal/pattern"
)

const (
	// A soup is given up at either of these. The longest-lived that are known
	// in B3/S23 last some 50,000 generations and stay under 7,000 cells.
	// The board counts no cells, and so settles a few soups that have more.
	maxGenerations = 1 << 17
	maxPopulation  = 1 << 14
	// sampleEvery is the generations between populations: the tile engine's best step.
	sampleEvery = 8
	// firstLook is when a soup is first examined, and then at each doubling.
	firstLook = 256
	// maxPeriod is the longest period sought, of an object or of what grows.
	// It has the small factors that emitters' periods have.
	maxPeriod = 15 << 8
	// engineBytes is far more than a soup within the limits needs.
	engineBytes = 1 << 30
)

// fate is what the general code finds.
type fate struct {
	objects    []*object.Object
	growth     string // the code of what never settles
	generation int64  // the objects' time 0
}

func (f fate) settles() bool { return f.growth == "" }

// follow runs a soup from its start without the board. The population tells
// when a closer look is worth its cost.
func (s *Classifier) follow(soup *Soup) (fate, error) {
	engine, err := s.engineWith(soupPattern(soup))
	if err != nil {
		return fate{}, err
	}
	defer engine.Close()
	var populations []int64
	for generation := int64(sampleEvery); generation <= maxGenerations; generation += sampleEvery {
		if _, err := engine.Advance(context.Background(), sampleEvery); err != nil {
			return fate{}, err
		}
		population := engine.Population()
		if populations = append(populations, population); generation < firstLook {
			continue // too soon even to tell how it grows
		}
		if population > maxPopulation {
			break
		}
		if generation&(generation-1) == 0 {
			f, ok, err := s.examine(engine, populations)
			if ok || err != nil {
				f.generation = generation
				return f, err
			}
		}
	}
	code, err := s.growthCode(engine, populations)
	return fate{growth: code}, err
}

// recent returns the part of a series in which a soup that has become regular will be so.
func recent(populations []int64) []int64 { return populations[len(populations)*3/4:] }

// examine reports whether the engine's cells have a fate that can be proved.
func (s *Classifier) examine(engine *tile.Engine, populations []int64) (f fate, ok bool, err error) {
	series := recent(populations)
	if lag, repeats := object.Lag(series, 1); repeats {
		f.objects, ok, err = s.finalObjects(engine.Pattern(), min(int64(max(lag, len(series))*sampleEvery), maxPeriod))
	} else if lag, grows := object.Lag(series, 2); grows {
		f, ok, err = s.emitter(engine.Pattern(), int64(len(populations)*sampleEvery), int64(lag*sampleEvery))
	}
	return f, ok, err
}

// finalObjects reports whether p is only objects that never meet.
func (s *Classifier) finalObjects(p pattern.Pattern, longestPeriod int64) (_ []*object.Object, ok bool, _ error) {
	objects, err := s.analyzer.Separate(object.ShapeOf(p), longestPeriod)
	if err != nil {
		return nil, false, unlessInconclusive(err)
	}
	if _, meet := object.NextEncounter(objects); meet {
		return nil, false, nil
	}
	return objects, true, nil
}

// unlessInconclusive drops the errors that say only that nothing was found.
func unlessInconclusive(err error) error {
	if errors.Is(err, object.ErrNotPeriodic) || errors.Is(err, pattern.ErrTooLarge) {
		return nil
	}
	return err
}

func (s *Classifier) engineWith(p pattern.Pattern) (*tile.Engine, error) {
	engine, err := tile.New(s.rule, 1, budget.New(engineBytes))
	if err != nil {
		return nil, err
	}
	if err := engine.Load(context.Background(), p); err != nil {
		engine.Close()
		return nil, err
	}
	return engine, nil
}

func soupPattern(soup *Soup) pattern.Pattern {
	var canvas pattern.Canvas
	for y, row := range soup {
		canvas.SetWord(0, int64(y), uint64(row))
	}
	return canvas.Pattern()
}
