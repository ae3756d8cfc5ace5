package format

import (
	"github.com/boundless-life/life/internal/pattern"
)

var jsonStyle = rowStyle{'0', '1', ",", "],["}

func writeJSON(w *writer, p pattern.Pattern) (err error) {
	w.WriteString("[[")
	if r := w.windowOr(matrixRect(p)); r.Width.Sign() > 0 {
		err = jsonStyle.write(w, p, r)
	}
	w.WriteString("]]\n")
	return err
}
