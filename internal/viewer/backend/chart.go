package backend

import (
	"math"
	"math/big"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/viewer/session"
)

// chart is the population chart as the page is sent it. page/protocol.js explains the fields.
type chart struct {
	Lines   [][]int `json:"lines"`
	Highest string  `json:"highest"`
}

// chartOf scales samples to a square of 1000×1000, the viewBox of the page's chart.
// A jump ends a line, since nothing is known of the generations that it skipped.
func chartOf(samples []session.Sample) *chart {
	scaled := func(part, whole *big.Int) int { return int(math.Round(1000 * session.Ratio(part, whole))) }
	highest := new(big.Int)
	for _, s := range samples {
		if s.Population.Cmp(highest) > 0 {
			highest = s.Population
		}
	}
	c := &chart{Highest: count.Short(highest)}
	first := samples[0].Generation
	span := geom.Sub(samples[len(samples)-1].Generation, first)
	for i, s := range samples {
		if i == 0 || !s.Continues(samples[i-1]) {
			c.Lines = append(c.Lines, nil)
		}
		line := &c.Lines[len(c.Lines)-1]
		*line = append(*line, scaled(geom.Sub(s.Generation, first), span), scaled(s.Population, highest))
	}
	return c
}
