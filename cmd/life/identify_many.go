package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"strconv"
	"strings"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
	"github.com/boundless-life/life/internal/quote"
)

// identifyMany prints a line for each pattern of the arguments. It fails at the end if any was bad.
func identifyMany(ctx context.Context, reader *inputReader, args []string, options identify.Options, asJSON bool) error {
	if len(args) == 0 {
		if !stdinPiped() {
			return errNoPattern
		}
		args = []string{"-"}
	}
	reader.bar = startProgress("identifying")
	defer reader.bar.stop()
	if isTerminal(os.Stdout) {
		reader.bar.stop() // The lines themselves show the progress.
	}
	// A context alone cannot end a read that is waiting for a pipe.
	_, err := interruptible(ctx, func() (struct{}, error) {
		return struct{}{}, printAnswers(identify.Each(ctx, reader.inputs(ctx, args), options), asJSON, reader.bar)
	})
	return cmp.Or(ctx.Err(), err)
}

// printAnswers writes each line at once, so that a program can send a pattern and wait for its answer.
func printAnswers(answers iter.Seq[identify.Answer], asJSON bool, bar *progressBar) error {
	var done, bad int
	var firstErr error
	for answer := range answers {
		line, err := answerLine(answer, asJSON)
		if err == nil {
			_, err = os.Stdout.Write(append(line, '\n'))
		}
		if err != nil {
			return err
		}
		done++
		if answer.Err != nil {
			bad++
			firstErr = cmp.Or(firstErr, answer.Err)
		}
		if bar.enabled {
			bar.set(-1, fmt.Sprintf("%d identified", done))
		}
	}
	switch {
	case done == 0:
		return errors.New("no patterns were found")
	case bad > 0:
		return fmt.Errorf("%d of %d patterns failed; the first: %w", bad, done, firstErr)
	}
	return nil
}

func answerLine(a identify.Answer, asJSON bool) ([]byte, error) {
	if asJSON {
		return a.MarshalJSON()
	}
	if a.Err != nil {
		return []byte(quote.Controls(fmt.Sprintf("%s: error: %v", a.Source, a.Err))), nil //nolint:nilerr // The pattern's error is its line.
	}
	text, _, _ := strings.Cut(a.Result.String(), "\n")
	if a.Result.Name != "" {
		text += " Name: " + a.Result.Name + "."
	}
	if !a.Result.Proved && a.Result.Fate != identify.Unknown {
		text += " Not proved."
	}
	return []byte(quote.Controls(a.Source) + ": " + text), nil
}

// inputReader turns arguments into patterns. Its methods return false once yield has.
type inputReader struct {
	options life.ReadOptions
	board   boardFlags
	each    bool // a file is a stream of patterns
	bar     *progressBar
	yield   func(identify.Input) bool
}

func (r *inputReader) inputs(ctx context.Context, args []string) iter.Seq[identify.Input] {
	return func(yield func(identify.Input) bool) {
		r.yield = yield
		for _, arg := range args {
			read := r.argument
			if isFolder(ctx, arg) {
				read = r.folder
			}
			if !read(ctx, arg) {
				return
			}
		}
	}
}

// isFolder reports whether an argument means a folder. The name of a built-in pattern never does.
func isFolder(ctx context.Context, arg string) bool {
	info, err := os.Stat(arg)
	return err == nil && info.IsDir() && !isPattern(ctx, arg)
}

// folder reads the files in a folder and those below it, by name. Hidden ones are left out.
func (r *inputReader) folder(ctx context.Context, folder string) bool {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return r.emit(folder, life.Document{}, err)
	}
	for _, entry := range entries {
		read := r.argument
		if entry.IsDir() {
			read = r.folder
		} else if entry.Type()&^fs.ModeSymlink != 0 {
			continue // Reading a pipe or a device might never end.
		}
		// The path is not cleaned, so that ./glider never turns into the name of a built-in pattern.
		path := strings.TrimSuffix(folder, string(os.PathSeparator)) + string(os.PathSeparator) + entry.Name()
		if !strings.HasPrefix(entry.Name(), ".") && !read(ctx, path) {
			return false
		}
	}
	return true
}

// argument reads a file, standard input, a built-in pattern or literal cells.
func (r *inputReader) argument(ctx context.Context, arg string) bool {
	if r.each && arg == "-" {
		return r.stream(ctx, arg, os.Stdin)
	}
	if info, err := os.Stat(arg); r.each && err == nil && !info.IsDir() {
		file, err := os.Open(arg)
		if err != nil {
			return r.emit(arg, life.Document{}, err)
		}
		defer file.Close()
		return r.stream(ctx, arg, file)
	}
	doc, err := readArgument(ctx, arg, r.options, &progressBar{})
	return r.emit(arg, doc, err)
}

func (r *inputReader) stream(ctx context.Context, name string, input io.Reader) bool {
	for doc, err := range r.options.ReadEach(ctx, input) {
		source := name
		if doc.Line > 0 {
			source += ":" + strconv.Itoa(doc.Line)
		}
		if err == nil {
			doc, err = withSource(source, doc, nil)
		}
		if !r.emit(source, doc, err) {
			return false
		}
	}
	return true
}

func (r *inputReader) emit(source string, doc life.Document, err error) bool {
	if err == nil {
		doc.Pattern, err = r.board.place(doc.Pattern, doc.Width, doc.Height)
	}
	for _, warning := range doc.Warnings {
		r.bar.notef("warning: %s", warning)
	}
	return r.yield(identify.Input{Source: source, Pattern: doc.Pattern, Err: err})
}
