package backend

import (
	"encoding/json"
	"io"

	"github.com/boundless-life/life/internal/viewer/session"
)

// maxSnapshot is the room for patterns in a snapshot. As JSON they take a third
// more, and Firefox keeps at most 16 MiB for an entry of a tab's history.
const maxSnapshot = 10 << 20

// snapshot is all that a Backend knows. A Backend that runs inside the page ends
// with a reload, so the page keeps a snapshot for the next one.
type snapshot struct {
	Player session.Snapshot
	Camera session.Viewpoint
}

func (b *Backend) snapshot() (snapshot, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	player, err := b.player.Snapshot(maxSnapshot)
	return snapshot{player, b.camera.Viewpoint()}, err
}

// restore goes on from a snapshot. If paused is set, it does not resume playing or a jump.
func (b *Backend) restore(r io.Reader, paused bool) (err error) {
	var s snapshot
	if err := json.NewDecoder(r).Decode(&s); err != nil {
		return err
	}
	if paused {
		s.Player.Playing = false
		s.Player.Target = nil
	}
	b.change(func() {
		err = b.player.Restore(s.Player)
		if err == nil {
			b.camera.SetViewpoint(s.Camera)
			b.needsFit = false
			b.arrival = nil
		}
	})
	return err
}
