package backend

import (
	"context"
	"encoding/binary"
	"encoding/json"

	"github.com/boundless-life/life/internal/count"
	"github.com/boundless-life/life/internal/viewer/patterns"
	"github.com/boundless-life/life/internal/viewer/session"
)

// scene is a copy of all that one tab shows at one moment, so that a frame can
// be drawn without holding the Backend's lock.
type scene struct {
	*session.State
	backend *Backend
	tab     tab
	camera  session.Camera
	changed <-chan struct{}
}

// sceneFor aims the camera for a tab, and returns what the tab should show.
func (b *Backend) sceneFor(t *tab) scene {
	b.mu.Lock()
	defer b.mu.Unlock()
	if t.width == 0 {
		return scene{State: b.State(), changed: b.changed}
	}
	state := b.State()
	if a := b.arrival; a != nil && state.Target == nil {
		b.arrival = nil
		arrived := state.Pattern.Generation().Cmp(a.generation) == 0
		b.needsFit = b.needsFit || arrived && a.fit
		if arrived && a.play {
			b.player.Play()
			state = b.State()
		}
	}
	if b.needsFit {
		b.aim(t, b.camera.Fit, state.Pattern)
		b.needsFit = false
	}
	b.aim(t, b.camera.Track, state.Pattern)
	return scene{state, b, *t, b.camera, b.changed}
}

// waitForChange returns when the scene is out of date, or ctx ends.
func (s scene) waitForChange(ctx context.Context) {
	select {
	case <-s.Outdated:
	case <-s.changed:
	case <-ctx.Done():
	}
}

// status is the part of a frame that is not its picture. page/protocol.js explains the fields.
type status struct {
	Session    string               `json:"session"`
	Done       int64                `json:"done"`
	Refused    map[int64]string     `json:"refused,omitempty"`
	View       wireView             `json:"view"`
	Picture    bool                 `json:"picture"`
	Chart      *chart               `json:"chart,omitempty"`
	Revision   int                  `json:"revision"`
	Name       string               `json:"name"`
	Rule       string               `json:"rule"`
	States     []stateStyle         `json:"states,omitempty"`
	Envelope   bool                 `json:"envelope"`
	Generation integer              `json:"generation"`
	Origin     integer              `json:"origin"`
	First      integer              `json:"first"`
	Furthest   integer              `json:"furthest"`
	Labels     labels               `json:"labels"`
	Speed      session.Speed        `json:"speed"`
	TopSpeed   session.Speed        `json:"topSpeed"`
	Playing    bool                 `json:"playing"`
	Following  bool                 `json:"following"`
	CanUndo    bool                 `json:"canUndo"`
	CanRedo    bool                 `json:"canRedo"`
	Seeking    bool                 `json:"seeking"`
	Work       *work                `json:"work,omitempty"`
	Stopped    string               `json:"stopped,omitempty"`
	Selection  *wireRect            `json:"selection,omitempty"`
	Grid       *wireRect            `json:"grid,omitempty"`
	Cell       *patterns.CellReport `json:"cell,omitempty"`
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

// frameEncoder makes the frames of one connection. It remembers what it has sent,
// so that it need not compute or send again what has not changed.
type frameEncoder struct {
	picture    picture
	state      *session.State
	rule       string
	population string
	message    []byte
}

// encode returns a frame: the length of the status as a little-endian uint32, the
// status as JSON, and the picture if it is new. The next call reuses the bytes.
func (f *frameEncoder) encode(s scene) []byte {
	p := s.Pattern
	st := s.status()
	if f.state == nil || f.state.Pattern.Rule() != p.Rule() {
		f.rule = p.Rule().String()
		st.States = stylesOf(p.Rule())
	}
	if f.state != s.State {
		f.state = s.State
		f.population = count.Short(p.Population())
		st.Chart = chartOf(s.Samples)
	}
	st.Rule = f.rule
	st.Labels.Population = f.population
	st.View, st.Picture = f.picture.update(p, &s.camera)

	text, _ := json.Marshal(st) // only an infinite float could fail, and the status has none
	f.message = append(binary.LittleEndian.AppendUint32(f.message[:0], uint32(len(text))), text...)
	if st.Picture {
		f.message = appendRuns(f.message, f.picture.Pix)
	}
	return f.message
}

// status returns the fields that are cheap to compute. encode fills in the others.
func (s scene) status() status {
	p := s.Pattern
	st := status{
		Session: s.backend.id, Done: s.tab.done, Refused: map[int64]string{}, Revision: s.Revision, Name: shorten(p.Name(), maxName),
		Generation: integer{p.Generation()}, Origin: integer{s.Origin.Generation()}, First: integer{s.First}, Furthest: integer{s.Furthest},
		Labels: labels{Generation: count.Short(p.Generation()), Speed: s.Speed.String()},
		Speed:  s.Speed, TopSpeed: session.Doubling, Playing: s.Playing, Following: s.camera.Following(),
		CanUndo: s.CanUndo, CanRedo: s.CanRedo, Seeking: s.Target != nil && !s.Playing, Envelope: patterns.IsHistory(p.Rule()),
	}
	for _, r := range s.tab.refusals {
		st.Refused[r.number] = r.reason
	}
	if s.Slow {
		st.Work = &work{count.Short(s.Target), s.Progress}
	}
	if s.Err != nil {
		st.Stopped = "stopped: " + s.backend.Explain(s.Err)
	}
	if s.Selection != nil {
		st.Selection = toWire(*s.Selection)
	}
	if grid, bounded := patterns.Grid(p); bounded {
		st.Grid = toWire(grid)
	}
	if s.tab.pointX != nil && s.tab.pointY != nil {
		st.Cell = patterns.DescribeCell(p, s.tab.pointX, s.tab.pointY)
	}
	return st
}
