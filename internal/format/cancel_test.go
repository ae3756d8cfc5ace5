package format

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
)

// cancelingStream cancels a context at its first call, and counts the calls.
type cancelingStream struct {
	source io.Reader
	cancel context.CancelFunc
	calls  int
}

func (s *cancelingStream) Read(b []byte) (int, error) {
	s.cancel()
	s.calls++
	return s.source.Read(b)
}

func (s *cancelingStream) Write(b []byte) (int, error) {
	s.cancel()
	s.calls++
	return len(b), nil
}

func TestCancelingStopsReading(t *testing.T) {
	for _, f := range plainFormats {
		text := mustWrite(t, soup(1024, 1024), f)
		for _, file := range []string{text, gzipped(text[:len(text)/8]), zipped("a", text[:len(text)/8])} {
			ctx, cancel := context.WithCancel(t.Context())
			source := &cancelingStream{source: strings.NewReader(file), cancel: cancel}
			_, err := Read(ctx, source, ReadOptions{})
			if !errors.Is(err, context.Canceled) || isSyntaxError(err) || source.calls != 1 {
				t.Errorf("%.20q: got %v after %d reads", file, err, source.calls)
			}
		}
	}
}

func TestCancelingStopsLongRuns(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var b builder
	b.start(ctx, nil)
	cancel()
	if err := b.run(maxLiveRun, true); !errors.Is(err, context.Canceled) || b.leaves != 0 {
		t.Errorf("got %v after %d leaves", err, b.leaves)
	}
}

func TestCancelingStopsWriting(t *testing.T) {
	p := soup(1024, 1024)
	for _, f := range plainFormats {
		ctx, cancel := context.WithCancel(t.Context())
		out := &cancelingStream{cancel: cancel}
		if _, err := Write(ctx, out, p, WriteOptions{Format: f}); !errors.Is(err, context.Canceled) || out.calls != 1 {
			t.Errorf("%s: got %v after %d writes", f, err, out.calls)
		}
	}
}
