// Command site builds the browser's viewer as a static site, in which the engine
// runs inside the page. Run it in the repository:
//
//	go run ./site -o DIR
//
// DIR gets index.html with the engine's file beside it, for any web host, and
// life.html, which has the engine inside it and works when opened from disk.
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const enginePackage = "github.com/boundless-life/life/site/engine"

func main() {
	log.SetFlags(0)
	folder := flag.String("o", "", "the `folder` to write the site into")
	flag.Parse()
	if *folder == "" || flag.NArg() > 0 {
		log.Fatal("usage: go run ./site -o DIR")
	}
	if err := build(*folder); err != nil {
		log.Fatal("site: ", err)
	}
}

func build(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	engine, err := compileEngine()
	if err != nil {
		return err
	}
	page, err := assemblePage()
	if err != nil {
		return err
	}
	// The hash keeps a cached engine from meeting a newer page. The extension is one
	// that no host unpacks or labels as compressed, since the page unpacks it.
	hash := sha256.Sum256(engine)
	engineName := fmt.Sprintf("engine-%x.bin", hash[:6])
	earlier, _ := filepath.Glob(filepath.Join(folder, "engine-"+strings.Repeat("[0-9a-f]", 12)+".bin"))
	for _, path := range earlier {
		err = errors.Join(err, os.Remove(path))
	}
	return errors.Join(err,
		os.WriteFile(filepath.Join(folder, engineName), engine, 0o666),
		os.WriteFile(filepath.Join(folder, "index.html"), withEngine(page, engineName), 0o666),
		os.WriteFile(filepath.Join(folder, "life.html"), withEngine(page, dataURL("application/gzip", engine)), 0o666),
	)
}

// compileEngine returns the engine as gzipped WebAssembly.
func compileEngine() ([]byte, error) {
	temporary, err := os.MkdirTemp("", "life-site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temporary)
	path := filepath.Join(temporary, "engine.wasm")
	if _, err := runGo("build", "-tags=smallfont", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, enginePackage); err != nil {
		return nil, err
	}
	code, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // fails only for a wrong level
	_, err = compressor.Write(code)
	err = errors.Join(err, compressor.Close())
	return packed.Bytes(), err
}

// runGo runs the go command for WebAssembly, and returns its output.
func runGo(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}
