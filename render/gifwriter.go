package render

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
)

// gifWriter writes a GIF frame by frame, where the package gif needs all frames in
// memory. It has that package encode each frame as a file of its own, and keeps only
// the first file's header and the last file's trailer.
type gifWriter struct {
	w       io.Writer
	size    image.Point
	palette color.Palette // of every frame
	loops   bool
	started bool
}

// These parts of a file are defined by GIF89a and by Netscape's extension to it.
const (
	gifScreenBytes = 13 // the signature and the screen descriptor, which the color table follows
	gifFlagsAt     = 10 // the low three bits of this byte give the size of the color table
	gifLoopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer     = "\x3b"
)

// add writes a frame, which is drawn over the last and shown for so many hundredths of a second.
func (g *gifWriter) add(frame *image.Paletted, delay int) error {
	var single bytes.Buffer
	err := gif.EncodeAll(&single, &gif.GIF{
		Image: []*image.Paletted{frame}, Delay: []int{delay}, Disposal: []byte{gif.DisposalNone},
		// With a global color table, the frames need none of their own.
		Config: image.Config{ColorModel: g.palette, Width: g.size.X, Height: g.size.Y},
	})
	if err != nil {
		return err
	}
	colors := 2 << (single.Bytes()[gifFlagsAt] & 7)
	header := string(single.Next(gifScreenBytes + 3*colors))
	if !g.started {
		g.started = true
		if g.loops {
			header += gifLoopForever
		}
		if _, err := io.WriteString(g.w, header); err != nil {
			return err
		}
	}
	_, err = g.w.Write(single.Next(single.Len() - len(gifTrailer)))
	return err
}

func (g *gifWriter) end() error {
	_, err := io.WriteString(g.w, gifTrailer)
	return err
}
