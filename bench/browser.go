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
)

// browser measures the frames that life serve sends to a page of 1920×1080 while a
// pattern plays and the camera pans. The page asks for a frame 60 times a second.
func browser(b *bench) (*table, error) {
	t := newTable("Playing and panning, fitted to 1920×1080", "Speed", "Frames a second", "With a new generation", "Longest wait", "A frame")
	for _, row := range []struct {
		name  string
		input input
		speed int // 2^speed generations a second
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
		runs := make([]frameStats, b.runs)
		for i := range runs {
			if runs[i], err = b.watch(path, row.speed); err != nil {
				return nil, err
			}
		}
		slices.SortFunc(runs, func(a, b frameStats) int { return a.frames - b.frames })
		s := runs[len(runs)/2]
		rate := func(n int) string { return fmt.Sprintf("%.0f", float64(n)/s.lasted.Seconds()) }
		t.row(row.name, fmt.Sprint(1<<row.speed, "/s"), rate(s.frames), rate(s.generations), s.longestWait, fmt.Sprint(s.bytes/s.frames/1000, " kB"))
	}
	return t, nil
}

// frameStats counts only the frames that have a newly drawn picture.
type frameStats struct {
	frames, generations, bytes int
	lasted, longestWait        time.Duration
}

// watch plays a pattern in a new life serve.
func (b *bench) watch(path string, speed int) (frameStats, error) {
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	defer stop()
	server := exec.CommandContext(ctx, b.life, "serve", path, "--no-open")
	stdout, err := server.StdoutPipe()
	if err != nil {
		return frameStats{}, err
	}
	if err := server.Start(); err != nil {
		return frameStats{}, err
	}
	defer func() { stop(); _ = server.Wait() }()
	address, _ := bufio.NewReader(stdout).ReadString('\n')
	conn, _, err := websocket.Dial(ctx, strings.Replace(strings.TrimSpace(address), "/?", "/socket?", 1), nil) //nolint:bodyclose // Dial closes the body itself.
	if err != nil {
		return frameStats{}, err
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(-1)
	return playAndPan(ctx, conn, speed)
}

// playAndPan sends the commands that a page would, and counts frames from when playing
// starts.
func playAndPan(ctx context.Context, conn *websocket.Conn, speed int) (s frameStats, err error) {
	const watched = 4 * time.Second
	commands := 0
	send := func(format string, args ...any) { // a failed write makes the next read fail too
		commands++
		_ = conn.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"number":%d,%s}`, commands, fmt.Sprintf(format, args...)))
	}
	send(`"do":"resize","columns":1920,"rows":1080`)
	var start time.Time
	for shown, refresh := "", time.Tick(time.Second/60); s.lasted < watched; <-refresh {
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
			send(`"do":"speed","speed":%d`, speed)
			send(`"do":"toggle"`)
			start = time.Now()
		} else if status.Picture {
			now := time.Since(start)
			s.frames++
			s.bytes += len(frame)
			s.longestWait = max(s.longestWait, now-s.lasted)
			s.lasted = now
			if status.Generation != shown {
				s.generations++
			}
		}
		shown = status.Generation
		send(`"do":"pan","dx":2`)
		send(`"do":"ready"`)
	}
	return s, nil
}
