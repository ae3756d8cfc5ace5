package backend

import (
	"context"
	"encoding/json"
	"fmt"
	"image/png"
	"io"
)

// Request is something that the page asks for and waits on, such as opening a file.
type Request struct {
	// Name says what is asked. [Backend.Answer] lists the names.
	Name string
	// Parameter returns the value of a parameter, or "".
	Parameter func(name string) string
	Body      io.Reader
}

// Header describes an answer that is about to be written.
type Header struct {
	ContentType string
	// FileName is a name to suggest, if the answer is a file to save.
	FileName string
	// Warnings say what the file's format cannot hold.
	Warnings []string
}

// Destination returns the writer for an answer. Writing may still fail before the first byte.
type Destination func(Header) io.Writer

// Answer carries out a request. docs/browser.md describes those that scripts may make.
func (b *Backend) Answer(ctx context.Context, r Request, to Destination) error {
	asJSON := func(value any, err error) error {
		if err != nil {
			return err
		}
		return json.NewEncoder(to(Header{ContentType: "application/json"})).Encode(value)
	}
	switch r.Name {
	case "open":
		return asJSON(b.openFile(ctx, r.Body, r.Parameter("label")))
	case "paste":
		return asJSON(b.pasteFile(ctx, r.Body, r.Parameter("x"), r.Parameter("y")))
	case "add":
		return asJSON(b.addNamed(r.Parameter("name")))
	case "open-link":
		return asJSON(b.openLink(ctx, r.Body))
	case "share":
		return asJSON(b.share(ctx))
	case "snapshot":
		return asJSON(b.snapshot())
	case "restore":
		return asJSON(nil, b.restore(r.Body, r.Parameter("paused") != ""))
	case "copy":
		return b.copy(ctx, to)
	case "save":
		return b.save(ctx, r.Parameter("format"), r.Parameter("theme"), to)
	case "about":
		return asJSON(b.about(ctx), nil)
	case "identify":
		return asJSON(b.identify(ctx))
	case "catalog":
		return asJSON(searchCatalog(r.Parameter("word")), nil)
	case "thumbnail":
		picture, err := thumbnail(r.Parameter("name"))
		if err != nil {
			return err
		}
		return png.Encode(to(Header{ContentType: "image/png"}), picture)
	}
	return fmt.Errorf("there is no request %.40q", r.Name)
}
