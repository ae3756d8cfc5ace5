package object

import "github.com/boundless-life/life/internal/engine/tile"

// groupByEnvelope divides each of the given generations of a run among the groups of
// its envelope. Every generation has its groups in the same order, and some may be empty.
func (an *Analyzer) groupByEnvelope(run *tile.Observer, generations ...Shape) (groups [][]Shape, err error) {
	labels, count, err := an.labelByEnvelope(run, generations...)
	for i := range labels {
		groups = append(groups, distribute(generations[i], labels[i], count))
	}
	return groups, err
}

// labelByEnvelope cuts the envelope of a run into groups that are out of reach of each
// other, numbered in reading order. It returns the group of each cell of each shape,
// which must lie in the envelope, and the number of groups.
//
// The envelope can be far larger than any generation, so it is never listed. It is
// read row by row, and only the rows within reach of the present one are kept.
func (an *Analyzer) labelByEnvelope(run *tile.Observer, shapes ...Shape) ([][]int32, int, error) {
	var sets unionFind
	var recent [reach + 1]envelopeRow      // the present row first
	labels := make([][]int32, len(shapes)) // for the cells up to the present row
	for y, spans := range run.EnvelopeRows() {
		if err := an.ctx.Err(); err != nil {
			return nil, 0, err
		}
		row := recent[reach] // its memory is reused
		row.y, row.spans, row.labels = y, append(row.spans[:0], spans...), row.labels[:0]
		copy(recent[1:], recent[:])
		row.label(&sets, recent[1:])
		recent[0] = row
		for i, cells := range shapes {
			labels[i] = row.appendLabels(labels[i], cells[len(labels[i]):])
		}
	}
	numbers, count := sets.number()
	for _, labels := range labels {
		for i, label := range labels {
			labels[i] = numbers[label]
		}
	}
	return labels, count, nil
}

// envelopeRow is one row of an envelope. Each span's label is a member of its group's set.
type envelopeRow struct {
	y      int64
	spans  []tile.Span
	labels []int32
}

// label gives each span a label, and joins the sets of all spans that are within reach of it.
func (r *envelopeRow) label(sets *unionFind, above []envelopeRow) {
	var cursors [reach]int // into the spans of each row above
	for i, span := range r.spans {
		label := int32(-1)
		touch := func(other int32) {
			if label < 0 {
				label = other
			}
			sets.join(label, other)
		}
		if i > 0 && span.First-r.spans[i-1].Last <= reach {
			touch(r.labels[i-1])
		}
		for k, row := range above {
			if r.y-row.y > reach {
				break
			}
			for cursors[k] < len(row.spans) && row.spans[cursors[k]].Last < span.First-reach {
				cursors[k]++
			}
			for j := cursors[k]; j < len(row.spans) && row.spans[j].First <= span.Last+reach; j++ {
				touch(row.labels[j])
			}
		}
		if label < 0 {
			label = int32(len(*sets))
			*sets = append(*sets, label)
		}
		r.labels = append(r.labels, label)
	}
}

// appendLabels appends the labels of the leading cells that lie in this row.
func (r *envelopeRow) appendLabels(labels []int32, cells Shape) []int32 {
	i := 0
	for _, c := range cells {
		if c.Y != r.y {
			break
		}
		for r.spans[i].Last < c.X {
			i++
		}
		labels = append(labels, r.labels[i])
	}
	return labels
}
