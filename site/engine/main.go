//go:build js && wasm

// Command engine is the backend of the static site. It runs as WebAssembly in a
// Web Worker, where site/start.js starts it, and it does for the page what the
// package web does in "life serve". page/worker.js is the other end.
//
//	page → engine                      engine → page
//	{command}                          {started}, once
//	{id, name, parameters, body}       {frame}
//	{cancel: id}                       {id, body, fileName, warning} or {id, error}
//
// Its one argument is the memory cap in bytes.
package main

import (
	"context"
	"io"
	"log"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"syscall/js"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/viewer/backend"
	"github.com/boundless-life/life/internal/yield"
)

// maxMessages is above maxWaiting in page/connection.js, the most commands that can arrive at once.
const maxMessages = 1 << 13

func main() {
	memory, err := strconv.ParseInt(os.Args[1], 10, 64)
	if err != nil {
		log.Fatal(err)
	}
	// The engines live in Go's heap here, and WebAssembly never gives memory back.
	debug.SetMemoryLimit(memory + budget.Garbage.Of(memory))
	gun, err := life.Named("gosper-gun")
	if err != nil {
		log.Fatal(err)
	}
	ctx := yield.With(context.Background(), newYield())
	e := engine{backend: backend.New(ctx, backend.Options{
		Start: gun, Welcome: true, Run: life.Options{Memory: memory},
		MemoryAdvice: "the life command can use more memory than a browser",
	})}
	tab := e.backend.Connect("")
	go sendFrames(tab)

	// A function that JavaScript calls must not wait, so it only passes the message on.
	messages := make(chan js.Value, maxMessages)
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		messages <- args[0].Get("data")
		return nil
	}))
	post(map[string]any{"started": true})
	for message := range messages {
		switch {
		case message.Get("command").Truthy():
			_ = tab.Receive([]byte(message.Get("command").String())) // the page sends only commands
		case message.Get("cancel").Truthy():
			e.cancel(message.Get("cancel").Int())
		default:
			e.start(ctx, message)
		}
	}
}

func post(message map[string]any, transfer ...any) {
	js.Global().Call("postMessage", message, transfer)
}

func sendFrames(tab *backend.Connection) {
	for {
		frame, _ := tab.NextFrame(context.Background()) // fails only if its context ends
		buffer := toJS(frame).Get("buffer")
		post(map[string]any{"frame": buffer}, buffer)
	}
}

// engine answers the page's requests, each on its own goroutine.
type engine struct {
	backend *backend.Backend
	cancels sync.Map // the context.CancelFunc of each unanswered request, by its id
}

func (e *engine) start(ctx context.Context, request js.Value) {
	id := request.Get("id").Int()
	ctx, cancel := yield.WithCancel(ctx)
	e.cancels.Store(id, cancel)
	go func() {
		defer e.cancel(id)
		answer, err := e.answer(ctx, request)
		if err != nil {
			answer = map[string]any{"error": e.backend.Explain(err)}
		}
		answer["id"] = id
		post(answer)
	}()
}

func (e *engine) cancel(id int) {
	if cancel, ok := e.cancels.LoadAndDelete(id); ok {
		cancel.(context.CancelFunc)()
	}
}

func (e *engine) answer(ctx context.Context, message js.Value) (map[string]any, error) {
	request := backend.Request{
		Name: message.Get("name").String(),
		Body: newBlobReader(message.Get("body")),
		Parameter: func(name string) string {
			if value := message.Get("parameters").Get(name); value.Truthy() {
				return value.String()
			}
			return ""
		},
	}
	var header backend.Header
	var body blobWriter
	err := e.backend.Answer(ctx, request, func(h backend.Header) io.Writer {
		header = h
		return &body
	})
	if err != nil {
		return nil, err
	}
	return map[string]any{"body": body.blob(header.ContentType), "fileName": header.FileName, "warning": strings.Join(header.Warnings, "; ")}, nil
}
