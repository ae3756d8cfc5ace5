package format

import (
	"bufio"
	"fmt"
	"math/bits"
	"strconv"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// rleLineLength is the longest line of cells that the RLE format allows.
const rleLineLength = 70

func checkRLE(p pattern.Pattern) error {
	box := p.StateBounds()
	if !countable(box.Width, box.Height) {
		return fmt.Errorf("%s×%s has a side of over %d digits", count.Short(box.Width), count.Short(box.Height), maxCountDigits)
	}
	for i := range p.Planes() { // The reader's limits apply to each plane.
		if err := checkListing(p.Plane(i), maxListed, box.X, box.Y); err != nil {
			return err
		}
	}
	return checkDigits(box.X, box.Y, p.Generation())
}

func writeRLE(w *writer, p pattern.Pattern) error {
	box := p.StateBounds()
	if box.X.Sign() != 0 || box.Y.Sign() != 0 || p.Generation().Sign() != 0 || p.Rule().Grid().Bounded() {
		fmt.Fprintf(w, "#CXRLE Pos=%v,%v", box.X, box.Y)
		if p.Generation().Sign() != 0 {
			fmt.Fprintf(w, " Gen=%v", p.Generation())
		}
		fmt.Fprintln(w)
	}
	if name := cleanName(p); name != "" {
		writeTagged(w, "#N", name)
	}
	for comment := range cleanComments(p) {
		writeTagged(w, "#C", comment)
	}
	fmt.Fprintf(w, "x = %v, y = %v, rule = %v\n", box.Width, box.Height, p.Rule())

	out := rleWriter{w: w.Writer}
	if p.Rule().Family() == rule.TwoStates {
		out.liveCells(relativeTo(p, box))
	} else {
		out.states(relativeTo(p, box))
	}
	out.item(1, '!')
	out.endLine(out.length)
	return out.err
}

// rleWriter turns words of cells, given in reading order, into lines of items.
type rleWriter struct {
	w      *bufio.Writer
	err    error
	x, y   int64     // just past the last cell that is not in state 0
	live   int64     // the length of the run that ends there, which is not written until it is complete
	line   [128]byte // room for a full line and one more item of up to 19 bytes
	length int
}

// liveCells writes a pattern of two states, with b and o.
func (w *rleWriter) liveCells(p pattern.Pattern) {
	for at, word := range p.Words() {
		w.word(at, uint64(word))
		if w.err != nil {
			return
		}
	}
	w.item(w.live, 'o')
}

// states writes a pattern of more states, with a dot and capital letters.
func (w *rleWriter) states(p pattern.Pattern) {
	runState := 0
	for at, state := range p.StateCells() {
		if at.Y != w.y || at.X != w.x || state != runState || w.live == maxLiveRun {
			w.stateItem(w.live, runState)
			w.live, runState = 0, state
		}
		if at.Y != w.y {
			w.item(at.Y-w.y, '$')
			w.x, w.y = 0, at.Y
		}
		w.item(at.X-w.x, '.')
		w.x = at.X + 1
		w.live++
		if w.err != nil {
			return
		}
	}
	w.stateItem(w.live, runState)
}

// stateItem is item for a state above 0: A to X, then pA to pX, and so on.
func (w *rleWriter) stateItem(count int64, state int) {
	letter := 'A' + byte((state-1)%statesPerPrefix)
	if state <= statesPerPrefix {
		w.item(count, letter)
		return
	}
	line := w.line[:w.length]
	if count > 1 {
		line = strconv.AppendInt(line, count, 10)
	}
	line = append(line, 'p'+byte((state-1)/statesPerPrefix-1), letter)
	before := w.length
	w.length = len(line)
	if w.length > rleLineLength {
		w.endLine(before)
	}
}

func (w *rleWriter) word(at geom.Cell, word uint64) {
	if at.Y != w.y {
		w.item(w.live, 'o')
		w.item(at.Y-w.y, '$')
		w.x, w.y = 0, at.Y
		w.live = 0
	}
	// A run starts or ends wherever a cell differs from the one before.
	for edges := word ^ word<<1; edges != 0; edges &= edges - 1 {
		start := at.X + int64(bits.TrailingZeros64(edges))
		edges &= edges - 1
		end := at.X + int64(bits.TrailingZeros64(edges))
		if start != w.x {
			w.item(w.live, 'o')
			w.item(start-w.x, 'b')
			w.live = 0
		}
		w.x = end
		w.live += end - start
	}
}

// item adds a count and its tag, such as 3o, and starts a new line if they do not fit.
func (w *rleWriter) item(count int64, tag byte) {
	before := w.length
	switch {
	case uint64(count-1) < 9:
		// A count of 1 is left out, by letting the tag overwrite it. The arithmetic adds
		// 0 for a count of 1 and 1 for 2 to 9, since a branch here could not be predicted.
		w.line[w.length] = '0' + byte(count)
		w.length += int(count+6) >> 3 & 1
	case count == 0:
		return
	case tag == 'o' && count > maxLiveRun: // The reader would refuse so long a run.
		w.item(count/2, tag)
		w.item(count-count/2, tag)
		return
	default:
		w.length = len(strconv.AppendInt(w.line[:w.length], count, 10))
	}
	w.line[w.length] = tag
	w.length++
	if w.length > rleLineLength {
		w.endLine(before)
	}
}

// endLine writes the first n bytes as a line, and keeps the rest for the next.
func (w *rleWriter) endLine(n int) {
	w.w.Write(w.line[:n])
	w.err = w.w.WriteByte('\n')
	w.length = copy(w.line[:], w.line[n:w.length])
}
