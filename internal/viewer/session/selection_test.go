package session

import (
	"errors"
	"math/big"
	"testing"

	"github.com/boundless-life/life"
)

func TestSelectionEdits(t *testing.T) {
	player := NewPlayer(t.Context(), drawn("ooo...o o.....o"), life.Options{})
	defer player.Close()
	expect := func(err error, picture string) {
		t.Helper()
		if got := player.State().Pattern; err != nil || !got.Equal(drawn(picture)) {
			t.Fatalf("got %v and %v, want %s", got, err, picture)
		}
	}
	if err := player.Clear(); !errors.Is(err, ErrNoSelection) {
		t.Errorf("clearing nothing gave %v", err)
	}
	area := life.NewRect(0, 0, 3, 2)
	player.Select(&area)
	expect(player.Transform(life.Pattern.FlipX), "ooo...o ..o...o")
	expect(player.Transform(TurnRight), ".o....o .o....o oo")
	expect(player.Transform(TurnLeft), "ooo...o ..o...o")
	// The piece passes over the other cells without changing them.
	expect(player.Move(big.NewInt(4), new(big.Int)), "....ooo ......o")
	expect(player.Move(big.NewInt(-4), big.NewInt(1)), "......o ooo...o ..o")
	piece := player.State().Selected()
	expect(player.Clear(), "......o ......o")
	expect(player.Paste(piece, big.NewInt(2), big.NewInt(1)), ".ooo..o ...o..o")
}
