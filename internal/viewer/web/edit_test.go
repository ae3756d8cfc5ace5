package web

import (
	"net/http"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
)

func drawn(rows string) life.Pattern { return life.Pattern(lifetest.Picture(rows).Pattern()) }

func TestTurnAndFlipKeepTheSelectionInPlace(t *testing.T) {
	start := drawn("ooo....o o....... ........")
	s := newSite(t, Options{Start: start})
	c := s.connect("")
	c.do("select", details{"width": "3", "height": "3"})
	for _, step := range [][2]string{
		{"turn-right", ".oo....o ..o..... ..o....."},
		{"flip-x", "oo.....o o....... o......."},
		{"flip-y", "o......o o....... oo......"},
		{"turn-left", ".......o ..o..... ooo....."},
		{"clear", ".......o"},
	} {
		c.do(step[0], nil)
		s.expect(drawn(step[1]))
	}
	for range 5 {
		c.do("undo", nil)
	}
	s.expect(start)

	// An oblong has no middle cell to turn about, and must not wander.
	c.do("deselect", nil)
	for range 4 {
		c.do("turn-right", nil)
	}
	s.expect(start)
}

func TestPastedPieceMovesOverCellsWithoutTakingThem(t *testing.T) {
	block := drawn("oo oo")
	s := newSite(t, Options{Start: block})
	c := s.connect("")
	if a := s.post("/paste?x=1&y=1", "bo$2bo$3o!"); a.code != http.StatusOK {
		t.Fatal(a.body)
	}
	s.expect(block.Union(glider))
	c.do("move", details{"x": "10", "y": "-3"})
	s.expect(block.Union(glider.Move(10, -3)))
	if copied := parse(t, s.get("/copy").body); !copied.Equal(glider) {
		t.Errorf("the copy is %v", copied)
	}
}

func TestPasteReplacesTheWelcome(t *testing.T) {
	s := newSite(t, Options{Start: glider, Welcome: true})
	s.connect("").await(func(s status) bool { return s.Playing && s.Generation.value().Sign() > 0 })
	s.post("/paste?x=50&y=50", "x=3,y=1,rule=B36/S23\n3o!")
	s.expect(drawn("ooo"))
	if s.shown().Rule().String() != "B36/S23" {
		t.Errorf("the rule is %v", s.shown().Rule())
	}
}

func TestFillStaysInTheSelectionAndOnTheGrid(t *testing.T) {
	s := newSite(t, Options{})
	c := s.connect("")
	c.do("rule", details{"text": "B3/S23:T100,100"})
	c.do("select", details{"x": "10", "y": "-20", "width": "90", "height": "40"})
	c.do("fill", nil)
	if p := s.shown(); !p.Clip(life.NewRect(10, -20, 40, 40)).Equal(p) || p.Population().Int64() < 400 || p.Population().Int64() > 800 {
		t.Errorf("%v cells lie in %v", p.Population(), p.Bounds())
	}
	c.do("clear", nil)
	c.do("draw", details{"x": "48", "offsets": [][2]int{{0, 0}, {1, 0}, {2, 0}}})
	c.do("erase", details{"x": "48", "offsets": [][2]int{{0, 0}}})
	s.expect(drawn("o").Move(49, 0))
}

func TestAPieceStopsAtTheEdgeOfTheGrid(t *testing.T) {
	s := newSite(t, Options{})
	c := s.connect("")
	c.do("rule", details{"text": "B3/S23:T20,10"})
	if a := s.post("/paste?x=-50&y=4", "bo$2bo$3o!"); a.code != http.StatusOK {
		t.Fatal(a.body)
	}
	s.expect(glider.Move(-10, 2))
	c.do("move", details{"x": "100", "y": "-1"})
	s.expect(glider.Move(7, 1))
	if at := c.status.Selection; at.X.value().Int64() != 7 || at.Y.value().Int64() != 1 {
		t.Errorf("the selection is at %v,%v", at.X.value(), at.Y.value())
	}
	if a := s.post("/paste?x=0&y=0", "21o!"); a.code != http.StatusBadRequest {
		t.Errorf("a piece wider than the grid got %d", a.code)
	}
	s.expect(glider.Move(7, 1))
}
