package session

import (
	"errors"
	"math/big"
	"testing"

	"github.com/boundless-life/life"
)

func TestSelectionEdits(t *testing.T) {
	player := NewPlayer(drawn("ooo...o o.....o"), life.Options{})
	defer player.Close()
	expect := func(err error, picture string) {
		t.Helper()
		if got := player.State().Pattern; err != nil || !got.Equal(drawn(picture)) {
			t.Fatalf("got %v and %v, want %s", got, err, picture)
		}
	}
	var s Selection
	if err := s.Clear(player); !errors.Is(err, ErrNoSelection) {
		t.Errorf("clearing nothing gave %v", err)
	}
	area := life.NewRect(0, 0, 3, 2)
	s.Select(&area)
	expect(s.Transform(player, life.Pattern.FlipX), "ooo...o ..o...o")
	expect(s.Transform(player, TurnRight), ".o....o .o....o oo")
	expect(s.Transform(player, TurnLeft), "ooo...o ..o...o")
	// The piece passes over the other cells without changing them.
	expect(s.Move(player, big.NewInt(4), new(big.Int)), "....ooo ......o")
	expect(s.Move(player, big.NewInt(-4), big.NewInt(1)), "......o ooo...o ..o")
	piece := s.Cells(player.State().Pattern)
	expect(s.Clear(player), "......o ......o")
	expect(s.Paste(player, piece, big.NewInt(2), big.NewInt(1)), ".ooo..o ...o..o")
}
