package format

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/geom"
	"github.com/boundless-life/life/internal/pattern"
)

// fullTree returns a macrocell file in which every node has four equal children.
func fullTree(level int) string {
	var text strings.Builder
	text.WriteString("[M2]\n**$**$\n")
	for n := 1; blockLevel+n <= level; n++ {
		fmt.Fprintln(&text, blockLevel+n, n, n, n, n)
	}
	return text.String()
}

// zipBomb returns an archive whose member claims a terabyte.
func zipBomb(t *testing.T) string {
	t.Helper()
	var out strings.Builder
	archive := zip.NewWriter(&out)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "a.rle", Method: zip.Deflate, UncompressedSize64: 1 << 40})
	if err = errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestReadingLimits(t *testing.T) {
	bomb := func(start, part string, mebibytes int) string {
		return gzipped(start) + strings.Repeat(gzipped(strings.Repeat(part, 1<<20/len(part))), mebibytes)
	}
	for _, c := range []struct{ text, cause string }{
		{gzipped(bomb("3o!\n", strings.Repeat(" ", 1023)+"\n", 400)), "times its size"},
		{bomb("#C ", "a", 100), "a line"},
		{zipBomb(t), "decompressed"},
		{gzipped(gzipped(zipped("a", gzipped(gzipped("o!"))))), "nested"},
		{"99999999999o!", "a run"},
		{strings.Repeat("9", 19) + "bo!", "digits"},
		{strings.Repeat("999999999999999999b", 2) + "o!", "a row"},
		{strings.Repeat("999999999999999999$", 2) + "o!", "rows"},
		{strings.Repeat("16000000o32$", 100) + "!", "squares"},
		{"#Life 1.05\n" + strings.Repeat("#P 0 0\n10000*\n", 4000), "add up"},
		{strings.Repeat("1", maxColumns+1), "columns"},
		{"!\n99999999999O", "a run"},
		{"#MCell\n#L 99999999999A", "a run"},
		{"#Life 1.05\n#P 9000000000000000000 0\n*", "coordinate"},
		{"#Life 1.06\n0 99999999999999999999", "64 bits"},
		{"#CXRLE Gen=" + strings.Repeat("9", maxDigits+1) + "\no!", "digits"},
		{fullTree(maxLevel + 1), "levels"},
	} {
		if _, err := read(c.text); !errors.Is(err, pattern.ErrTooLarge) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%.50q: got %v, want too large, for %q", c.text, err, c.cause)
		}
	}
}

func TestReadingWithinMemory(t *testing.T) {
	for _, f := range plainFormats {
		text := mustWrite(t, soup(1024, 1024), f)
		for memory, want := range map[int64]error{100 << 10: budget.ErrOutOfMemory, 10 << 20: nil} {
			limit := budget.New(memory)
			if _, err := Read(t.Context(), strings.NewReader(text), ReadOptions{Budget: limit}); !errors.Is(err, want) || limit.Used() != 0 {
				t.Errorf("%s in %d bytes: got %v, want %v, and %d bytes are still reserved", f, memory, err, want, limit.Used())
			}
		}
	}
}

func offersMacrocell(err error) bool {
	refusal, ok := errors.AsType[*TooLargeError](err)
	return ok && slices.Equal(refusal.Alternatives, []Format{Macrocell})
}

func TestOnlyMacrocellHoldsAHugePattern(t *testing.T) {
	p := mustRead(t, fullTree(90)).Pattern
	if want := geom.Pow2(2*(90-blockLevel) + 2); p.Population().Cmp(want) != 0 {
		t.Errorf("the population is %v, want %v", p.Population(), want)
	}
	for _, name := range Names() {
		var out strings.Builder
		if f := Format(name); f == Macrocell {
			checkRoundTrip(t, p, f)
			checkRoundTrip(t, p.Move(big.NewInt(12345), big.NewInt(-7)), f)
		} else if _, err := Write(t.Context(), &out, p, WriteOptions{Format: f}); !errors.Is(err, pattern.ErrTooLarge) || !offersMacrocell(err) || out.Len() > 0 {
			t.Errorf("%s: got %v, after %d bytes", f, err, out.Len())
		}
	}
}

func TestFarApartCellsCostNothing(t *testing.T) {
	p := mustRead(t, "o99999999999999999bo99999999999999999$o!").Pattern
	for _, f := range []Format{RLE, Life105, Life106, Macrocell} {
		checkRoundTrip(t, p, f)
	}
	if _, err := Write(t.Context(), io.Discard, p, WriteOptions{Format: JSON}); !errors.Is(err, pattern.ErrTooLarge) {
		t.Errorf("as JSON: got %v", err)
	}
}

func TestALongRunIsWrittenInParts(t *testing.T) {
	var w rleWriter
	w.item(maxLiveRun+1, 'o')
	if got, want := string(w.line[:w.length]), fmt.Sprint(maxLiveRun/2, "o", maxLiveRun/2+1, "o"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// repeated returns 2^levels copies of a node, along the diagonal if the second quadrant is SE.
func repeated(node *pattern.Node, levels, quadrant int) pattern.Pattern {
	for range levels {
		var children [4]*pattern.Node
		children[pattern.NW], children[quadrant] = node, node
		node = pattern.NewBranch(children)
	}
	return pattern.New(node, nil, nil)
}

// A matrix with two live cells compresses about as well as deflate can.
func TestOurMostCompressedFileOpens(t *testing.T) {
	p := mustRead(t, "o8191$16383bo!").Pattern
	var file bytes.Buffer
	if _, err := Write(t.Context(), &file, p, WriteOptions{Format: CSV, Gzip: true}); err != nil {
		t.Fatal(err)
	}
	stored := int64(file.Len())
	u := newUnpacker(t.Context(), &file, nil)
	doc, err := readUnpacked(t.Context(), u, ReadOptions{})
	if err != nil || !doc.Pattern.Equal(p) {
		t.Fatalf("the cells differ (%v)", err)
	}
	if u.decompressed <= baseDecompressed || u.decompressed > maxDeflateRatio*stored {
		t.Errorf("%d bytes decompress to %d", stored, u.decompressed)
	}
}

// The first release padded very regular files with empty deflate blocks.
func TestPaddedGzipOpens(t *testing.T) {
	var file strings.Builder
	w := gzip.NewWriter(&file)
	_, err := io.WriteString(w, "bo$2bo")
	for range 1000 {
		err = errors.Join(err, w.Flush())
	}
	_, lastErr := io.WriteString(w, "$3o!")
	if err := errors.Join(err, lastErr, w.Close()); err != nil {
		t.Fatal(err)
	}
	if got, want := summary(mustRead(t, file.String())), summary(mustRead(t, "bo$2bo$3o!")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWritersCountSquaresAsReadersDo(t *testing.T) {
	// 2^20 leaves, each of which is three once it lies across the reader's.
	p := repeated(pattern.NewLeaf(&pattern.Leaf{0: 1 | 1<<31, 31: 1}), 20, pattern.SE)
	one := big.NewInt(1)
	for _, f := range []Format{Life105, Life106} {
		if _, err := (WriteOptions{Format: f}).Check(p); err != nil {
			t.Errorf("%s: %v", f, err)
		}
		if _, err := (WriteOptions{Format: f}).Check(p.Move(one, one)); !errors.Is(err, pattern.ErrTooLarge) {
			t.Errorf("%s, moved: got %v", f, err)
		}
	}
	if _, err := (WriteOptions{Format: RLE}).Check(p.Move(one, one)); err != nil { // which is read from its own corner
		t.Error(err)
	}
}

func TestTheDeepestTreeOpensAgain(t *testing.T) {
	p := mustRead(t, "o!").Pattern.Move(geom.Pow2(maxLevel-2), nil)
	checkRoundTrip(t, p, Macrocell)
	if _, err := (WriteOptions{Format: Macrocell}).Check(p.Move(geom.Pow2(maxLevel-2), nil)); !errors.Is(err, pattern.ErrTooLarge) {
		t.Errorf("a level deeper: got %v", err)
	}
}
