package session

import (
	"errors"
	"math/big"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
)

func TestSelectionEdits(t *testing.T) {
	player := NewPlayer(lifetest.Picture("ooo...o o.....o").Pattern(), life.Options{})
	defer player.Close()
	expect := func(err error, picture string) {
		t.Helper()
		if got := player.State().Pattern; err != nil || !got.Equal(lifetest.Picture(picture).Pattern()) {
			t.Fatalf("got %v and %v, want %s", life.Pattern(got), err, picture)
		}
	}
	var s Selection
	if err := s.Clear(player); !errors.Is(err, ErrNoSelection) {
		t.Errorf("clearing nothing gave %v", err)
	}
	area := geom.NewRect(0, 0, 3, 2)
	s.Select(&area)
	expect(s.Transform(player, pattern.FlipX), "ooo...o ..o...o")
	expect(s.Transform(player, pattern.Turn(1)), ".o....o .o....o oo")
	expect(s.Transform(player, pattern.Turn(-1)), "ooo...o ..o...o")
	// It passes over the other cells and leaves them be.
	expect(s.Move(player, big.NewInt(4), new(big.Int)), "....ooo ......o")
	expect(s.Move(player, big.NewInt(-4), big.NewInt(1)), "......o ooo...o ..o")
	piece := s.Cells(player.State().Pattern)
	expect(s.Clear(player), "......o ......o")
	expect(s.Paste(player, piece, big.NewInt(2), big.NewInt(1)), ".ooo..o ...o..o")
}
