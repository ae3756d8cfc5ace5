package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/boundless-life/life/internal/viewer"
)

// browser shows how many generations life serve gets to a page of 1920×1080 that
// takes frames as fast as they come. The player makes 64 a second at most.
func browser(b *bench) (*table, error) {
	t := newTable("Pattern, fitted to 1920×1080", "Speed", "Frames a second", "Longest wait", "A frame")
	for _, row := range []struct {
		name  string
		input input
		speed viewer.Speed
	}{
		{"2048² soup", soup(2048, conway), 6},
		{"2048² soup", soup(2048, conway), 9},
		{gemini.name, gemini.input, 6},
		{gemini.name, gemini.input, 9},
	} {
		path, err := row.input(b)
		if skipped(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		var runs []stream
		for range b.runs {
			s, err := b.watch(path, row.speed)
			if err != nil {
				return nil, err
			}
			runs = append(runs, s)
		}
		slices.SortFunc(runs, func(a, b stream) int { return a.frames - b.frames })
		s := runs[len(runs)/2]
		t.row(row.name, row.speed, fmt.Sprintf("%.0f", float64(s.frames)/s.lasted.Seconds()), s.longestWait, fmt.Sprint(s.bytes/s.frames/1000, " kB"))
	}
	return t, nil
}

// stream counts only the frames that have a picture of a new generation.
type stream struct {
	frames, bytes       int
	lasted, longestWait time.Duration
}

// watch plays a pattern in a new life serve, and counts from the moment of Play.
func (b *bench) watch(path string, speed viewer.Speed) (s stream, err error) {
	const watched = 4 * time.Second
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	defer stop()
	server := exec.CommandContext(ctx, b.life, "serve", path, "--no-open")
	stdout, err := server.StdoutPipe()
	if err != nil {
		return s, err
	}
	if err := server.Start(); err != nil {
		return s, err
	}
	defer func() { stop(); _ = server.Wait() }()
	address, _ := bufio.NewReader(stdout).ReadString('\n')
	conn, _, err := websocket.Dial(ctx, strings.Replace(strings.TrimSpace(address), "/?", "/socket?", 1), nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		return s, err
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(-1)
	// A message that is lost shows in the next read.
	send := func(message string) { _ = conn.Write(ctx, websocket.MessageText, []byte(message)) }
	send(`{"number":1,"do":"resize","columns":1920,"rows":1080}`)

	var start time.Time
	for shown := ""; s.lasted < watched; send(`{"do":"ready"}`) {
		_, frame, err := conn.Read(ctx)
		if err != nil {
			return s, err
		}
		var status struct {
			Generation string
			Picture    bool
		}
		if err := json.Unmarshal(frame[4:4+binary.LittleEndian.Uint32(frame)], &status); err != nil {
			return s, err
		}
		if shown == "" {
			send(fmt.Sprintf(`{"number":2,"do":"speed","speed":%d}`, speed))
			send(`{"number":3,"do":"toggle"}`)
			start = time.Now()
		} else if now := time.Since(start); status.Picture && status.Generation != shown {
			s = stream{s.frames + 1, s.bytes + len(frame), now, max(s.longestWait, now-s.lasted)}
		}
		shown = status.Generation
	}
	return s, nil
}
