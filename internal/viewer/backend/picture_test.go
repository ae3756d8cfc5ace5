package backend

import (
	"bytes"
	"testing"
)

// The page takes a picture without runs for a blank one, and draws all that lies between
// the first run and the last.
func TestRunsLeaveOutAnEmptyEnd(t *testing.T) {
	pix := make([]byte, 131)
	if runs := appendRuns(nil, pix); len(runs) != 0 {
		t.Errorf("a blank picture has the runs %v", runs)
	}
	pix[130] = 7
	if runs, want := appendRuns(nil, pix), []byte{128, 0, 0, 0, 3, 0, 0, 0, 0, 0, 7}; !bytes.Equal(runs, want) {
		t.Errorf("the runs are %v, want %v", runs, want)
	}
}
