package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/boundless-life/life"
)

// The board of the section, and the frames in one timing.
const boardSide, gameFrames = 1000, 100

// games times a frame of a game: it toggles a cell, makes a generation, and copies the cells out.
func games(b *bench) (*table, error) {
	t := newTable("A frame of 1000×1000 cells", "Time", "Allocations", "Times as fast as bytes")
	soup, err := life.RandomSoup("game", boardSide, boardSide, 0.35)
	if err != nil {
		return nil, err
	}
	var plain frameTiming
	for i, game := range []struct {
		name  string
		start func(life.Pattern) (frame, error)
		wraps bool
	}{
		{"A plain loop over bytes, wrapping", byteFrames, true},
		{"`Board`, wrapping", boardFrames, true},
		{"`Universe`, on the plane", universeFrames, false},
	} {
		timing, err := b.timeFrames(game.start, soup)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			plain = timing
		}
		if game.wraps && !bytes.Equal(timing.screen, plain.screen) {
			return nil, errors.New(game.name + " has other cells than the plain loop")
		}
		t.row(game.name, timing.each, fmt.Sprint(timing.allocations), ratio(plain.each, timing.each))
	}
	return t, nil
}

// frame toggles the cell (x, y), makes a generation, and copies all cells to the screen.
type frame func(x, y int, screen []byte) error

type frameTiming struct {
	each        time.Duration
	allocations uint64 // in one frame
	screen      []byte // after the last
}

// timeFrames starts each timing from the soup, so that none is of a board that has settled.
func (b *bench) timeFrames(start func(life.Pattern) (frame, error), soup life.Pattern) (frameTiming, error) {
	t := frameTiming{screen: make([]byte, boardSide*boardSide)}
	var times []time.Duration
	for range b.runs {
		next, err := start(soup)
		if err == nil {
			err = next(0, 0, t.screen) // The first frame starts the engine.
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		began := time.Now()
		for i := 0; i < gameFrames && err == nil; i++ {
			err = next(i*7%boardSide, i*13%boardSide, t.screen)
		}
		if err != nil {
			return t, err
		}
		times = append(times, time.Since(began)/gameFrames)
		runtime.ReadMemStats(&after)
		t.allocations = (after.Mallocs - before.Mallocs) / gameFrames
	}
	t.each = median(times)
	return t, nil
}

func boardFrames(soup life.Pattern) (frame, error) {
	board, err := life.NewBoard(boardSide, boardSide, life.Wrap)
	if err != nil {
		return nil, err
	}
	return func(x, y int, screen []byte) error {
		board.Set(x, y, !board.Alive(x, y))
		return errors.Join(board.Step(1), board.CopyTo(screen))
	}, board.FillPattern(soup)
}

func universeFrames(soup life.Pattern) (frame, error) {
	u, err := life.NewUniverse(soup, life.Options{Threads: 1})
	return func(x, y int, screen []byte) error {
		return errors.Join(
			u.Set(int64(x), int64(y), !u.Alive(int64(x), int64(y))),
			u.Advance(context.Background(), 1),
			u.CopyTo(screen, 0, 0, boardSide, boardSide))
	}, err
}

// byteFrames is the loop that a careful programmer writes first. It has no division
// and no unpredictable branch for a cell.
func byteFrames(soup life.Pattern) (frame, error) {
	const n = boardSide
	cells, next := make([]byte, n*n), make([]byte, n*n)
	lives := [2][9]byte{{3: 1}, {2: 1, 3: 1}}
	return func(x, y int, screen []byte) error {
		cells[y*n+x] ^= 1
		for y := range n {
			above, row, below := cells[(y+n-1)%n*n:][:n], cells[y*n:][:n], cells[(y+1)%n*n:][:n]
			left, x := n-2, n-1
			for right := range n {
				neighbors := above[left] + above[x] + above[right] + row[left] + row[right] + below[left] + below[x] + below[right]
				next[y*n+x] = lives[row[x]][neighbors]
				left, x = x, right
			}
		}
		cells, next = next, cells
		copy(screen, cells)
		return nil
	}, soup.CopyTo(cells, 0, 0, n, n)
}
