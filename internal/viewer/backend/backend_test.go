package backend

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/boundless-life/life"
)

// The tests of the package web cover the commands and requests one by one.
func TestWorksWithoutATransport(t *testing.T) {
	b := New(t.Context(), Options{})
	defer b.Close()
	if _, err := b.openFile(t.Context(), strings.NewReader("3o!"), "Blinker.rle"); err != nil {
		t.Fatal(err)
	}
	c := b.Connect("tab")
	send := func(message string) {
		t.Helper()
		if err := c.Receive([]byte(message)); err != nil {
			t.Fatal(err)
		}
	}
	send(`{"number":1,"do":"resize","columns":200,"rows":100}`)
	send(`{"number":2,"do":"step"}`)
	for shown := (status{}); shown.Labels.Generation != "1"; send(`{"do":"ready"}`) {
		frame, err := c.NextFrame(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(frame[4:][:binary.LittleEndian.Uint32(frame)], &shown); err != nil {
			t.Fatal(err)
		}
	}

	var name string
	var file strings.Builder
	err := b.save(t.Context(), "json", "", func(h Header) io.Writer {
		name = h.FileName
		return &file
	})
	if err != nil || name != "blinker-1.json" || file.String() != "[[1],[1],[1]]\n" {
		t.Errorf("saved %q as %q: %v", file.String(), name, err)
	}
}

func TestTasksTakeTurnsAndGiveTheirMemoryBack(t *testing.T) {
	q := newTaskQueue(life.Options{Memory: 5})
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	for range 2 {
		err := q.do(t.Context(), func(o life.Options) error {
			if o.Memory != 5 {
				t.Errorf("the task has %d bytes", o.Memory)
			}
			return q.do(canceled, func(life.Options) error { return errors.New("two tasks ran at once") })
		})
		if !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	}
}
