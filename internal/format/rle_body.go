package format

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/boundless-life/life/internal/pattern"
)

// rleBody reads items such as 3o. It takes the text as it comes, so a count may
// be split by a line end or by the end of the buffer.
type rleBody struct {
	*reader
	count    counter
	prefix   byte // a letter from p to y, which is a live cell unless one from A to X follows
	midLine  bool // the line has had an item, so a # does not start a comment
	ended    bool // the closing ! has been read
	sawB     bool // a B was taken for a dead cell, as in files that spell b and o in capitals
	sawState bool // the file uses . and A for its cells, so B is state 2

	pack   packer
	packed [len(packed{}) + 4]byte
	parts  [len(packed{}) / 4]uint32
}

func (b *rleBody) read() error {
	for !b.ended {
		chunk := b.peek(1)
		if len(chunk) == 0 {
			return b.endUnclosed()
		}
		if chunk[0] == '#' && !b.midLine {
			line, ok := b.nextLine()
			if !ok {
				return b.err
			}
			_, text := cutTag(line)
			b.comment(text)
			continue
		}
		used, err := b.readChunk(chunk)
		b.skip(used)
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *rleBody) endUnclosed() error {
	if err := b.flushPrefix(); err != nil {
		return err
	}
	if b.count.started {
		return errors.New("the file ends after a count: it is cut short")
	}
	if rows := b.y + min(b.x, 1); rows < b.frame.height {
		return fmt.Errorf("the file is cut short: it has %d of the %d rows that its header gives, and no closing !", rows, b.frame.height) //nolint:revive,staticcheck // The ! is part of the format.
	}
	b.warn("the closing ! is missing: the file may be cut short")
	return nil
}

// readChunk reads up to a comment, a fault, or the end of the chunk or the body.
func (b *rleBody) readChunk(chunk []byte) (used int, err error) {
	// The packer stops at each count of two digits, so in a sparse pattern calling it
	// costs more than it saves. After it took less than one step, it is left out for a while.
	const worthPacking = pairStep
	tryBulk := 0
	for i := 0; i < len(chunk); i++ {
		c := chunk[i]
		if c == '#' && !b.midLine {
			return i, nil
		}
		if err := b.readByte(chunk[i:]); err != nil {
			return i, err
		}
		if b.ended {
			return i + 1, nil
		}
		if (c == 'b' || c == 'o') && i >= tryBulk {
			n, err := b.readBulk(chunk[i:])
			if err != nil {
				return i, err
			}
			i += n
			if n < worthPacking {
				tryBulk = i + 8*worthPacking
			}
			b.midLine = chunk[i] != '\n'
		}
	}
	return len(chunk), nil
}

// readByte takes the first byte of text.
func (b *rleBody) readByte(text []byte) error {
	c := text[0]
	if c == '\n' || c == ' ' || c == '\t' {
		b.midLine = b.midLine && c != '\n'
		return nil
	}
	b.midLine = true
	if 'A' <= c && c <= 'X' {
		return b.readCapital(c)
	}
	if b.prefix != 0 {
		if err := b.flushPrefix(); err != nil {
			return err
		}
	}
	switch {
	case isDigit(c):
		return b.count.add(c)
	case c == 'b' || c == 'o':
		return b.run(b.count.take(), c == 'o')
	case c == '.':
		return b.readState(0)
	case c == '$':
		return b.down(b.count.take())
	case 'p' <= c && c <= 'y':
		b.prefix = c
	case c == '!': // Some programs leave a count before it, which counts nothing.
		b.ended = true
	default:
		return fmt.Errorf("unexpected character %s in the cells of an RLE", character(text))
	}
	return nil
}

// flushPrefix takes a letter from p to y that stands alone as a live cell.
func (b *rleBody) flushPrefix() error {
	if b.prefix == 0 {
		return nil
	}
	b.prefix = 0
	return b.run(b.count.take(), true)
}

// statesPerPrefix is the number of letters from A to X.
const statesPerPrefix = 24

func (b *rleBody) readCapital(c byte) error {
	state := int(c-'A') + 1
	switch {
	case b.prefix != 0:
		state += statesPerPrefix * int(b.prefix-'p'+1)
		b.prefix = 0
	case !b.sawState && (c == 'B' || c == 'O') && !b.hasStates():
		b.sawB = b.sawB || c == 'B'
		return b.run(b.count.take(), c == 'O')
	}
	return b.readState(state)
}

func (b *rleBody) readState(state int) error {
	b.sawState = true
	if b.sawB {
		state = max(state, 2) // The earlier B was really state 2, which a two-state rule must refuse.
	}
	return b.runState(b.count.take(), state)
}

// readBulk lets the packer read what it can after text[0], which is b or o. It
// returns how many bytes that was.
func (b *rleBody) readBulk(text []byte) (used int, err error) {
	// The cells are packed at their offset within a leaf, so that each 32 bits are a row of one leaf.
	lead := int(b.x % pattern.LeafSize)
	used, end := b.pack(text, (*packed)(b.packed[lead/8:]), lead%8)
	if end == lead%8 {
		return used, nil
	}
	end += lead &^ 7
	clear(b.packed[:lead/8])
	binary.LittleEndian.PutUint32(b.packed[(end+7)/8:], 0)
	parts := b.parts[:(end+pattern.LeafSize-1)/pattern.LeafSize]
	for i := range parts {
		parts[i] = binary.LittleEndian.Uint32(b.packed[4*i:])
	}
	return used, b.runAligned(parts, int64(end-lead))
}
