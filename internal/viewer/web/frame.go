package web

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"math"
	"math/big"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/viewer/session"
)

// scene is the session as one page sees it at one moment.
type scene struct {
	*session.State
	session   string
	page      page
	camera    session.Camera
	selection *geom.Rect
	changed   <-chan struct{}
}

func (s *sharedSession) look(p *page) scene {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p.width == 0 {
		return scene{State: s.player.State(), changed: s.changed}
	}
	if s.welcome && !s.started {
		s.player.Play()
	}
	state := s.player.State()
	if s.unfitted {
		s.aim(p, s.camera.Fit, state.Pattern)
	}
	s.unfitted, s.started = false, true
	s.aim(p, s.camera.Track, state.Pattern)
	return scene{state, s.id, *p, s.camera, s.selection.Area(), s.changed}
}

// wait returns true when the scene is out of date, or false when ctx ends.
func (s scene) wait(ctx context.Context) bool {
	select {
	case <-s.Outdated:
	case <-s.changed:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// status is all of a frame but its picture. page/protocol.js explains the fields.
type status struct {
	Session    string           `json:"session"`
	Done       int64            `json:"done"`
	Refused    map[int64]string `json:"refused,omitempty"`
	View       wireView         `json:"view"`
	Picture    bool             `json:"picture"`
	Chart      *chart           `json:"chart,omitempty"`
	Name       string           `json:"name"`
	Rule       string           `json:"rule"`
	Generation integer          `json:"generation"`
	First      integer          `json:"first"`
	Furthest   integer          `json:"furthest"`
	Labels     labels           `json:"labels"`
	Speed      session.Speed    `json:"speed"`
	TopSpeed   session.Speed    `json:"topSpeed"`
	Playing    bool             `json:"playing"`
	Following  bool             `json:"following"`
	CanUndo    bool             `json:"canUndo"`
	CanRedo    bool             `json:"canRedo"`
	Seeking    bool             `json:"seeking"`
	Work       *work            `json:"work,omitempty"`
	Stopped    string           `json:"stopped,omitempty"`
	Selection  *wireRect        `json:"selection,omitempty"`
	Grid       *wireRect        `json:"grid,omitempty"`
	Cell       *cellReport      `json:"cell,omitempty"`
}

type labels struct {
	Generation string `json:"generation"`
	Population string `json:"population"`
	Speed      string `json:"speed"`
}

type work struct {
	Target   string  `json:"target"`
	Progress float64 `json:"progress"`
}

type wireRect struct {
	X      integer `json:"x"`
	Y      integer `json:"y"`
	Width  integer `json:"width"`
	Height integer `json:"height"`
}

func toWire(r geom.Rect) *wireRect {
	return &wireRect{integer{r.X}, integer{r.Y}, integer{r.Width}, integer{r.Height}}
}

type chart struct {
	Points []int  `json:"points"`
	Peak   string `json:"peak"`
}

// framer makes the frames of one connection, leaving out what it has already sent.
type framer struct {
	picture    picture
	state      *session.State
	rule       string
	population string
	message    []byte
}

// frame returns the length of the status in four bytes, lowest first, the
// status as JSON, and the picture if it is new. The next call reuses the bytes.
func (f *framer) frame(s scene, player *session.Player) []byte {
	p := s.Pattern
	var newChart *chart
	if f.state == nil || f.state.Pattern.Rule() != p.Rule() {
		f.rule = p.Rule().String()
	}
	if f.state != s.State {
		f.state, f.population, newChart = s.State, count.Short(p.Population()), chartOf(player.Samples())
	}
	st := s.status()
	st.Rule, st.Labels.Population, st.Chart = f.rule, f.population, newChart
	st.View, st.Picture = f.picture.update(p, &s.camera)

	text, _ := json.Marshal(st) // all its numbers are finite
	f.message = append(binary.LittleEndian.AppendUint32(f.message[:0], uint32(len(text))), text...)
	if st.Picture {
		f.message = appendRuns(f.message, f.picture.Pix)
	}
	return f.message
}

func (s scene) status() status {
	p := s.Pattern
	st := status{
		Session: s.session, Done: s.page.done, Refused: map[int64]string{}, Name: shorten(p.Name(), maxLabel),
		Generation: integer{p.Generation()}, First: integer{s.First}, Furthest: integer{s.Furthest},
		Labels: labels{Generation: count.Short(p.Generation()), Speed: s.Speed.String()},
		Speed:  s.Speed, TopSpeed: session.Doubling, Playing: s.Playing, Following: s.camera.Following(),
		CanUndo: s.CanUndo, CanRedo: s.CanRedo, Seeking: s.Target != nil && !s.Playing,
	}
	for _, r := range s.page.refusals {
		st.Refused[r.number] = r.reason
	}
	if s.Slow {
		st.Work = &work{count.Short(s.Target), s.Progress}
	}
	if s.Err != nil {
		st.Stopped = "stopped: " + explain(s.Err)
	}
	if s.selection != nil {
		st.Selection = toWire(*s.selection)
	}
	if grid := p.Rule().Grid(); grid.Bounded() {
		st.Grid = toWire(geom.NewRect(-grid.Width/2, -grid.Height/2, grid.Width, grid.Height))
	}
	if s.page.pointX != nil && s.page.pointY != nil {
		st.Cell = describeCell(p, s.page.pointX, s.page.pointY)
	}
	return st
}

// chartOf scales samples to a square of 1000.
func chartOf(samples []session.Sample) *chart {
	const side = 1000
	peak := 0.0
	for _, s := range samples {
		peak = max(peak, s.Population)
	}
	whole, _ := big.NewFloat(peak).Int(nil)
	c := &chart{Peak: count.Short(whole)}
	first := samples[0].Generation
	span := new(big.Int).Sub(samples[len(samples)-1].Generation, first)
	for _, s := range samples {
		x := session.Ratio(new(big.Int).Sub(s.Generation, first), span)
		c.Points = append(c.Points, int(math.Round(x*side)), int(math.Round(s.Population/max(peak, 1)*side)))
	}
	return c
}
