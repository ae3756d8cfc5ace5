package identify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/boundless-life/life/internal/analysis/catalog"
)

// The longest codes that a sentence shows. The code of a whole pattern fills a line of 80
// characters at most, and that of one object among others is about as long as a name.
const maxShownCode, maxInlineCode = 71, 24

// String returns the result as a few plain sentences, a line each. The first has the fate.
func (r Result) String() string {
	lines := []string{r.headline()}
	if r.RefutedPeriod > 0 && len(r.Emits) > 0 {
		// The core may well have that period, so "refuted" would seem to contradict the headline.
		lines = append(lines, fmt.Sprintf("The whole pattern grows, so it is not back after %d generations.", r.RefutedPeriod))
	} else if r.RefutedPeriod > 0 {
		lines = append(lines, fmt.Sprintf("Period %d is refuted: the same cells are not back by then.", r.RefutedPeriod))
	}
	if len(r.Emits) > 0 && r.Proved {
		lines = append(lines, fmt.Sprintf("It is a %s from generation %d on.", r.Fate, r.Onset))
	}
	if r.Fate != Settles && (len(r.Objects) > 1 || len(r.Objects) == 1 && r.Objects[0].Count > 1) {
		lines = append(lines, "It consists of "+r.ash()+".")
	}
	if r.Name != "" {
		lines = append(lines, "Name: "+r.Name+".")
	}
	lines = append(lines, r.measures()...)
	lines = append(lines, r.Rules.sentence("Rules")...)
	lines = append(lines, r.IsotropicRules.sentence("Isotropic rules")...)
	if r.Apgcode != "" && len(r.Apgcode) <= maxShownCode {
		lines = append(lines, "Apgcode: "+r.Apgcode)
	}
	if r.Proved {
		lines = append(lines, "Proved.")
	} else if r.Fate != Unknown {
		lines = append(lines, fmt.Sprintf("Observed up to generation %d, not proved.", r.Generations))
	}
	return strings.Join(lines, "\n")
}

func (r Result) headline() string {
	motion := fmt.Sprintf("moves (%d, %d) to the %s at %s", r.DX, r.DY, direction(r.DX, r.DY), r.Speed())
	switch r.Fate {
	case Dies:
		if r.Lifespan == 0 {
			return "Dies at generation 0: it is empty."
		}
		return fmt.Sprintf("Dies at generation %d.", r.Lifespan)
	case StillLife:
		return "Still life."
	case Oscillator:
		return fmt.Sprintf("Oscillator of period %d.", r.Period)
	case Spaceship:
		return fmt.Sprintf("Spaceship of period %d: %s.", r.Period, motion)
	case Settles:
		return fmt.Sprintf("Settles at generation %d with %s: %s.", r.Lifespan, cells(r.FinalPopulation), r.ash())
	case Gun:
		return fmt.Sprintf("Gun of period %d: %s each period.", r.Period, r.output())
	case Puffer:
		return fmt.Sprintf("Puffer of period %d: %s, and leaves %s each period.", r.Period, motion, r.output())
	case Rake:
		return fmt.Sprintf("Rake of period %d: %s, and sends %s each period.", r.Period, motion, r.output())
	case Grows:
		return "Grows " + map[Growth]string{Linear: "linearly", Quadratic: "quadratically", OtherGrowth: "neither linearly nor quadratically"}[r.Growth] + "."
	default:
		if r.Growth == Linear {
			return fmt.Sprintf("Fate unknown: it grows linearly up to generation %d, but a gun, a puffer or a rake was neither found nor ruled out.", r.Generations)
		}
		return fmt.Sprintf("Fate unknown: %s at generation %d.",
			cmp.Or(map[Limit]string{TimeLimit: "time ran out", MemoryLimit: "memory ran out"}[r.Limit], "the search ended"), r.Generations)
	}
}

// ash describes what a pattern settles into.
func (r Result) ash() string {
	if len(r.Objects) == 0 {
		if r.Speed() != "" {
			return fmt.Sprintf("a spaceship of period %d that moves to the %s at %s", r.Period, direction(r.DX, r.DY), r.Speed())
		}
		if r.Period == 1 {
			return "a still life"
		}
		return fmt.Sprintf("a cycle of period %d", r.Period)
	}
	var parts []string
	for _, o := range r.Objects {
		parts = append(parts, o.counted("1"))
	}
	return strings.Join(parts, ", ")
}

// output lists what a gun, a puffer or a rake adds each period.
func (r Result) output() string {
	var parts []string
	for _, o := range r.Emits {
		part := o.counted("one")
		if o.moves() {
			part += " to the " + direction(o.DX, o.DY)
		}
		parts = append(parts, part)
	}
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return strings.Join(parts, "")
}

func (r Result) measures() (lines []string) {
	var facts []string
	if s := r.Stats; s != nil {
		population := cells(s.MaxPopulation)
		if s.MinPopulation < s.MaxPopulation {
			population = fmt.Sprint(s.MinPopulation, " to ", population)
		}
		facts = append(facts, fmt.Sprintf("%s in a box of %d × %d", population, s.Width, s.Height))
		if r.Fate != StillLife {
			facts = append(facts, "heat "+decimal(s.Heat))
		}
		if r.Fate == Oscillator {
			lines = append(lines, fmt.Sprintf("Rotor %d, stator %d, volatility %s, strict volatility %s.",
				s.Rotor, s.Stator, decimal(s.Volatility), decimal(s.StrictVolatility)))
		}
	}
	if r.Mod > 0 && r.Fate != StillLife {
		facts = append(facts, fmt.Sprint("mod ", r.Mod))
	}
	if len(facts) == 0 {
		return nil
	}
	return slices.Insert(lines, 0, "It has "+strings.Join(facts, ", ")+".")
}

func (o Object) moves() bool { return o.DX != 0 || o.DY != 0 }

// counted gives the count and the kind, as in "2 loaves". An object without a name is described instead.
func (o Object) counted(one string) string {
	count := fmt.Sprint(o.Count)
	if entry, ok := catalog.ByCode(o.Apgcode); ok && o.Name != "" {
		if o.Count == 1 {
			count = one
		}
		return count + " " + entry.Noun(o.Count)
	}
	kind := "still life"
	if o.Speed != "" {
		kind = o.Speed + " spaceship"
	} else if o.Period > 1 {
		kind = fmt.Sprintf("period-%d oscillator", o.Period)
	}
	if o.Count == 1 {
		count = "a"
	} else {
		kind += "s"
	}
	text := fmt.Sprintf("%s %s of %s", count, kind, cells(o.Population))
	if o.Speed != "" && o.Count > 1 { // "2 c/5 orthogonal spaceships" would read as the speed 2c/5.
		text = fmt.Sprintf("%s spaceships of %s at %s", count, cells(o.Population), o.Speed)
	}
	if len(o.Apgcode) <= maxInlineCode && !strings.HasPrefix(o.Apgcode, "ov_") {
		text += " (" + o.Apgcode + ")"
	}
	return text
}

// sentence returns a line about the range, or none if it is nil.
func (r *RuleRange) sentence(label string) []string {
	switch {
	case r == nil:
		return nil
	case r.Min == r.Max:
		return []string{fmt.Sprintf("%s: only %v", label, r.Min)}
	default:
		return []string{fmt.Sprintf("%s: %v to %v", label, r.Min, r.Max)}
	}
}

func cells(n any) string {
	if text := fmt.Sprint(n); text != "1" {
		return text + " cells"
	}
	return "1 cell"
}

// decimal formats x with at most three decimal places.
func decimal(x float64) string {
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.3f", x), "0"), ".")
}

// direction returns the point of the compass that a move heads for, north being up.
// An oblique move gets the point between its two neighbors, as in "north-north-east".
func direction(dx, dy int64) string {
	northSouth := [3]string{"north", "", "south"}[cmp.Compare(dy, 0)+1]
	eastWest := [3]string{"west", "", "east"}[cmp.Compare(dx, 0)+1]
	if dx == 0 || dy == 0 {
		return northSouth + eastWest
	}
	nearer := [3]string{northSouth + "-", "", eastWest + "-"}[cmp.Compare(max(dx, -dx), max(dy, -dy))+1]
	return nearer + northSouth + "-" + eastWest
}
