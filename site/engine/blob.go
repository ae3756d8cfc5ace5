//go:build js && wasm

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"syscall/js"

	"github.com/boundless-life/life"
)

const (
	// Bytes cross between Go and JavaScript in pieces of about chunkBytes, so that a
	// large file is never whole in Go's memory.
	chunkBytes = 1 << 20
	// maxBlob is a round number that keeps a file being saved from using up the tab's memory.
	maxBlob = 256 << 20
)

func toJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// blobReader reads a JavaScript Blob.
type blobReader struct {
	blob   js.Value
	offset int
}

func newBlobReader(blob js.Value) io.Reader {
	return bufio.NewReaderSize(&blobReader{blob: blob}, min(blob.Get("size").Int(), chunkBytes))
}

func (r *blobReader) Read(p []byte) (int, error) {
	bytes := js.Global().Call("readBlob", r.blob, r.offset, r.offset+len(p)) // from start.js
	if bytes.IsNull() {
		return 0, errors.New("the browser cannot read the file")
	}
	n := js.CopyBytesToGo(p, bytes)
	r.offset += n
	if n == 0 {
		return 0, io.EOF
	}
	return n, nil
}

// blobWriter collects bytes for a JavaScript Blob.
type blobWriter struct {
	chunks  []any
	pending []byte
	size    int
}

func (w *blobWriter) Write(p []byte) (int, error) {
	w.size += len(p)
	if w.size > maxBlob {
		return 0, fmt.Errorf("%w for a browser: the file would be over %d MiB; save it as Macrocell", life.ErrTooLarge, maxBlob>>20)
	}
	w.pending = append(w.pending, p...)
	if len(w.pending) >= chunkBytes {
		w.chunks = append(w.chunks, toJS(w.pending))
		w.pending = w.pending[:0]
	}
	return len(p), nil
}

func (w *blobWriter) blob(contentType string) js.Value {
	return js.Global().Get("Blob").New(append(w.chunks, toJS(w.pending)), map[string]any{"type": contentType})
}
