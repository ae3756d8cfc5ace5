package format

import (
	"strconv"

	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

var jsonStyle = rowStyle{'0', '1', ",", "],["}

func writeJSON(w *writer, p pattern.Pattern) (err error) {
	w.WriteString("[[")
	switch r := w.windowOr(matrixRect(p)); {
	case p.Planes() > 1:
		err = writeJSONStates(w, p, r)
	case r.Width.Sign() > 0:
		err = jsonStyle.write(w, p, r)
	}
	w.WriteString("]]\n")
	return err
}

// writeJSONStates writes the state of each cell of r, which must hold all of p.
func writeJSONStates(w *writer, p pattern.Pattern, r geom.Rect) error {
	row := make([]uint8, r.Width.Int64())
	var y int64
	// writeUntil writes the row being filled, and then empty rows up to the row next.
	writeUntil := func(next int64) (err error) {
		for ; y < next && err == nil; y++ {
			if y > 0 {
				w.WriteString(jsonStyle.betweenRows)
			}
			for x, state := range row {
				if x > 0 {
					w.WriteString(jsonStyle.betweenCells)
				}
				_, err = w.Write(strconv.AppendUint(w.AvailableBuffer(), uint64(state), 10))
			}
			clear(row)
		}
		return err
	}
	for at, state := range relativeTo(p, r).StateCells() {
		if err := writeUntil(at.Y); err != nil {
			return err
		}
		row[at.X] = uint8(state)
	}
	return writeUntil(r.Height.Int64())
}
