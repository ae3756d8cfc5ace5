package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/lifetest"
)

func TestFramesShowTheCells(t *testing.T) {
	far := geom.Pow2(100)
	soup := life.Pattern(lifetest.Soup(lifetest.Seeded(1), 0, 0, 150, 90, 0.3).Pattern())
	c := newSite(t, Options{Start: soup.MoveBig(far, far)}).connect("")
	for generation := range 4 {
		if !c.seen().Equal(after(soup, generation).MoveBig(far, far)) {
			t.Fatalf("the picture of generation %d is wrong", generation)
		}
		c.do("step", nil)
	}
	c.do("zoom", details{"steps": -110, "left": 320, "top": 240})
	if lit := c.seen().Population().Int64(); c.status.View.Scale < 100 || lit < 1 || lit > 4 {
		t.Errorf("from afar, at scale %d, %d pixels are lit", c.status.View.Scale, lit)
	}
	c.do("zoom", details{"steps": 110, "left": 320, "top": 240})
	if !c.seen().Equal(after(soup, 4).MoveBig(far, far)) {
		t.Error("zooming out and in lost the place")
	}
}

func TestFitKeepsClearOfTheControls(t *testing.T) {
	c := newSite(t, Options{Start: parse(t, "o999$o!")}).connect("")
	c.do("resize", details{"columns": 400, "rows": 700, "covered": 180})
	c.do("fit", nil)
	view := c.status.View
	bottom := view.Top + view.Size*float64((1000-view.Y.value().Int64())>>view.Scale)
	if bottom < 480 || bottom > 520 {
		t.Errorf("the pattern ends at row %v of the screen, and the controls start at 520", bottom)
	}
}

func TestSlowPageGetsFewerFrames(t *testing.T) {
	s := newSite(t, Options{Start: glider})
	slow, quick := s.connect(""), s.connect("")
	for range 50 {
		quick.do("step", nil)
	}
	frames := 0
	slow.await(func(s status) bool {
		frames++
		return s.Labels.Generation == "50"
	})
	// The first call saw the frame that the page already had. Two more may have been
	// on their way, and the next one must be the latest.
	if frames-1 > 3 {
		t.Errorf("it took %d frames to catch up", frames-1)
	}
}

func TestCommandSentAgainIsDoneOnce(t *testing.T) {
	s := newSite(t, Options{Start: glider})
	first := s.connect("tab")
	first.do("step", nil)
	_ = first.conn.CloseNow()
	again := s.connect("tab")
	again.do("step", nil) // has the number of the first
	again.do("step", nil)
	s.expect(after(glider, 2))
}

func TestGoingToAGeneration(t *testing.T) {
	s := newSite(t, Options{Start: glider})
	c := s.connect("")
	c.do("go", details{"text": "1e12"})
	s.expect(glider.Move(250e9, 250e9))
	c.do("go", details{"text": "-4"})
	s.expect(glider.Move(250e9-1, 250e9-1))
	c.do("go", details{"text": "+8"})
	s.expect(glider.Move(250e9+1, 250e9+1))
	if got := fmt.Sprint(*c.status.Chart); got != "{[[0 1000] [1000 1000] [1000 1000] [1000 1000]] 5}" {
		t.Errorf("the chart is %v", c.status.Chart)
	}
	c.do("reset", nil)
	if !c.seen().Equal(glider) {
		t.Error("a reset did not bring the glider back")
	}
}

func TestBadCommandsChangeNothing(t *testing.T) {
	s := newSite(t, Options{Start: glider})
	c := s.connect("")
	for _, bad := range []struct {
		name string
		details
		want string
	}{
		{"go", details{"text": "soon"}, "cannot go"},
		{"go", details{"text": "-1"}, "where the pattern starts"},
		{"rule", details{"text": "B9/S23"}, "9"},
		{"rule", details{"text": "W30"}, "one-dimensional"},
		{"rule", details{"text": "B3/S23:T2,2"}, "grid"},
		{"load", details{"text": "glidr"}, "glider"},
		{"pan", details{"dx": 1e300}, "too far"},
		{"clear", nil, "select"},
		{"move", details{"x": "1"}, "select"},
		{"draw", details{"x": "1.5"}, "not a whole number"},
		{"draw", details{"x": strings.Repeat("9", 20_001)}, "too large"},
		{"dance", nil, "no command"},
	} {
		if got := c.try(bad.name, bad.details); !strings.Contains(got, bad.want) {
			t.Errorf("%s %v: the answer is %q, want it to name %q", bad.name, bad.details, got, bad.want)
		}
	}
	c.do("select", details{"width": "100000", "height": "100000"})
	if got := c.try("fill", nil); !strings.Contains(got, "too large") {
		t.Errorf("a vast fill: %q", got)
	}
	s.expect(glider)
	if c.status.CanUndo || c.status.Rule != "B3/S23" {
		t.Errorf("the status is %+v", c.status)
	}
}

func TestOutOfMemoryStopsWithAMessage(t *testing.T) {
	s := newSite(t, Options{Start: parse(t, "x=2,y=2,rule=B2/S\n2o$2o!"), Run: life.Options{Memory: 1 << 20, Engine: life.Tile}})
	c := s.connect("")
	c.do("go", details{"text": "1e9"})
	if !strings.Contains(c.status.Stopped, "--memory") {
		t.Errorf("the page is told %q", c.status.Stopped)
	}
	c.do("reset", nil)
	s.expect(parse(t, "2o$2o!"))
	if c.status.Stopped != "" {
		t.Errorf("after a reset the page is told %q", c.status.Stopped)
	}
}
