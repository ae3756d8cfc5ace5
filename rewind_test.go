package life_test

import (
	"errors"
	"math/big"
	"testing"

	"github.com/boundless-life/life"
)

func TestRewindUndoesAdvance(t *testing.T) {
	var start life.Pattern
	for i, name := range []string{"glider", "lwss", "pulsar", "block", "queen-bee-shuttle", "copperhead"} {
		start = start.Union(builtIn(t, name).Turn(i).Move(int64(i)*3000, int64(i)*700))
	}
	for _, n := range []int64{0, 1, 7, 30, 1001} {
		back, err := advanced(t, start, n).Rewind(t.Context(), big.NewInt(n), life.Options{})
		if err != nil || !back.Equal(start) || back.Generation().Sign() != 0 {
			t.Errorf("by %d: %v at generation %v, %v", n, back.Bounds(), back.Generation(), err)
		}
	}
	far := new(big.Int).Lsh(big.NewInt(1), 100)
	glider := builtIn(t, "glider")
	back, err := glider.MoveBig(far, far).Union(builtIn(t, "block").Move(20, 0)).Rewind(t.Context(), new(big.Int).Lsh(far, 2), life.Options{})
	if err != nil || !back.Equal(glider.Union(builtIn(t, "block").Move(20, 0))) {
		t.Errorf("by 2^102: %v, %v", back.Bounds(), err)
	}
}

func TestRewindTakesGlidersUpToTheirCollision(t *testing.T) {
	a, b := builtIn(t, "glider"), builtIn(t, "glider").FlipX().Move(20, 1)
	start := a.Union(b)
	for n := int64(1); advanced(t, start, n).Equal(advanced(t, a, n).Union(advanced(t, b, n))); n++ {
		if back, err := advanced(t, start, n).Rewind(t.Context(), big.NewInt(n), life.Options{}); err != nil || !back.Equal(start) {
			t.Errorf("by %d: %v", n, err)
		}
	}
}

func TestRewindTakesGlidersThatTouch(t *testing.T) {
	touching := 0
	for _, target := range []string{"glider", "block", "beehive", "blinker"} {
		for offset := range int64(4 * 12) {
			a := advanced(t, builtIn(t, "glider"), offset%4)
			b := builtIn(t, target).Turn(2).Move(8+offset/4, 14)
			start, n := a.Union(b), int64(0)
			for n < 60 && advanced(t, start, n+1).Equal(advanced(t, a, n+1).Union(advanced(t, b, n+1))) {
				n++
			}
			last := advanced(t, start, n)
			if len(objectsOf(t, last)) == 1 {
				touching++
			}
			if back, err := last.Rewind(t.Context(), big.NewInt(n), life.Options{}); err != nil || !back.Equal(start) {
				t.Errorf("%v by %d: %v", last, n, err)
			}
		}
	}
	if touching == 0 {
		t.Error("no glider touched its target")
	}
}

func TestRewindGoesRoundABoardThatWraps(t *testing.T) {
	start, err := builtIn(t, "glider").Move(3, 2).OnBoard(10, 7, life.Wrap)
	if err != nil {
		t.Fatal(err)
	}
	const lap = 4 * 10 * 7
	for n := int64(1); n < 3*lap; n += 13 {
		back, err := start.Rewind(t.Context(), big.NewInt(n), life.Options{})
		if err != nil || !back.Equal(advanced(t, start, 3*lap-n)) {
			t.Errorf("by %d: %v, %v", n, back, err)
		}
	}
}

func TestRewindSaysWhatIsInTheWay(t *testing.T) {
	p := builtIn(t, "glider").Move(30, 30).Union(builtIn(t, "block")).Union(builtIn(t, "beehive").Move(-40, -40))
	_, err := p.Rewind(t.Context(), big.NewInt(1000), life.Options{})
	e, ok := errors.AsType[*life.RewindError](err)
	if !ok || len(e.Objects) != 2 || e.Objects[0].Name != "Block" || e.Objects[1].Name != "Glider" {
		t.Fatal(err)
	}
	if _, err := p.Rewind(t.Context(), big.NewInt(e.Generations-1), life.Options{}); err != nil {
		t.Errorf("just short of the meeting: %v", err)
	}
	if _, err := p.Rewind(t.Context(), big.NewInt(e.Generations), life.Options{}); err == nil {
		t.Error("no error at the meeting")
	}

	_, err = p.Union(builtIn(t, "r-pentomino").Move(0, 60)).Rewind(t.Context(), big.NewInt(1), life.Options{})
	if e, ok := errors.AsType[*life.RewindError](err); !ok || len(e.Objects) != 1 || e.Objects[0].Period != 0 {
		t.Errorf("with an R-pentomino: %v", err)
	}
}
