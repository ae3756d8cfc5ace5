package main

// This file has what the commands of docs/workbench.md share.

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/count"
)

// rewrite reads PATTERN, changes it, and writes the result as life run does.
func (c *common) rewrite(ctx context.Context, args []string, out *output, doing string, change func(life.Pattern) (life.Pattern, error)) error {
	if err := out.check(); err != nil {
		return err
	}
	doc, err := c.load(ctx, args)
	if err != nil {
		return err
	}
	p, err := slowly(ctx, doing, func() (life.Pattern, error) { return change(doc.Pattern) })
	if err != nil {
		return err
	}
	return out.writeOrDraw(ctx, p, doc.Format)
}

// loadPiece is load for a pattern that is to be sought or placed in another. The other's
// board is not its own, so it stays on the plane, where its file puts it.
func (c *common) loadPiece(ctx context.Context, arg string) (life.Pattern, error) {
	piece := *c
	piece.board = boardFlags{}
	if c.rule.given != nil {
		piece.rule.given = new(c.rule.given.OnPlane())
	}
	doc, err := piece.load(ctx, []string{arg})
	return doc.Pattern, err
}

// slowly is [interruptible] with a spinner, for work that cannot tell how far it has come.
func slowly[T any](ctx context.Context, doing string, work func() (T, error)) (T, error) {
	defer startProgress(doing).stop()
	return interruptible(ctx, work)
}

// checkOneIsPiped returns an error if standard input is named for several patterns.
func checkOneIsPiped(patterns ...string) error {
	piped := false
	for _, p := range patterns {
		if p == "-" && piped {
			return usagef("only one pattern can come from standard input")
		}
		piped = piped || p == "-"
	}
	return nil
}

// completeEachPattern is completePattern for a command that takes several.
func completeEachPattern(cmd *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
	return completePattern(cmd, nil, prefix)
}

// writeJSONList writes an object whose one field is a list, on one line. It encodes
// one element at a time, since the text of the whole list may not fit in the memory cap.
func writeJSONList[T json.Marshaler](w io.Writer, field string, list []T) error {
	fmt.Fprintf(w, "{%q:[", field)
	separator := ""
	for _, element := range list {
		text, err := element.MarshalJSON()
		if err == nil {
			_, err = fmt.Fprintf(w, "%s%s", separator, text)
		}
		if err != nil {
			return err
		}
		separator = ","
	}
	_, err := fmt.Fprintln(w, "]}")
	return err
}

// pointFlag is a cell or a displacement, of any size. Without the flag x and y are nil.
type pointFlag struct{ x, y *big.Int }

func (f *pointFlag) Type() string { return "X,Y" }

func (f *pointFlag) Set(text string) (err error) {
	parts := strings.Split(text, ",")
	if len(parts) != 2 {
		return errors.New("write two numbers, as in 10,-5: right and down")
	}
	for i, n := range []**big.Int{&f.x, &f.y} {
		*n, err = count.ParseSigned(strings.TrimSpace(parts[i]))
		if err != nil {
			return fmt.Errorf("%q: %w", parts[i], err)
		}
	}
	return nil
}

func (f *pointFlag) String() string {
	if f.x == nil {
		return ""
	}
	return fmt.Sprintf("%v,%v", f.x, f.y)
}
