package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boundless-life/life/internal/pattern"
)

const (
	// sampleLines is how many lines other than comments are looked at. It is a
	// guess at the most prose that a pasted forum post has above its RLE header.
	sampleLines = 100
	// maxTitles is how many lines of prose may stand above a pattern in other formats. It
	// is small, so that a text with a row of dots somewhere is not taken for a pattern.
	maxTitles = 8
)

// A sample is the start of a file, with each line trimmed and blank ones left out.
type sample struct {
	first     []byte
	firstLine int      // the number of body[0]
	body      [][]byte // the lines that do not start with # or !
	bodyStart int      // the offset of the line of body[0]
	block     bool     // a line above the body starts with #P or gives a rule
	signature Format   // of a header above the body

	format  Format // "" if the text is no pattern
	titles  int    // lines of words above the format's own first line
	drawing drawing
	matrix  matrixLayout
}

// detect tells the format from the start of the text, and consumes nothing. The
// sample's lines are valid until more is read. chosen is [ReadOptions.Live].
func detect(in *text, chosen string) (sample, error) {
	for size := largeBuffer; ; size *= 2 {
		head := in.peek(size)
		if err := foreign(head); err != nil {
			return sample{}, err
		}
		s := newSample(head)
		// Comments can be of any length, so keep reading until the sample includes some cells.
		if in.ended || s.signature != "" && len(s.body) == 0 || len(s.body) > 0 && len(head)-s.bodyStart > peekSize {
			s.format = s.findFormat(head, chosen)
			if s.format == "" {
				return s, s.whyNot(head)
			}
			return s, nil
		}
		size = len(head)
	}
}

// isPattern reports whether some text is in a known format.
func isPattern(text []byte, chosen string) bool {
	s := newSample(text)
	return s.first != nil && s.findFormat(text, chosen) != ""
}

// foreignFiles are those that people take for a pattern file, known by their magic bytes.
var foreignFiles = [...]struct {
	at                  int
	magic, kind, advice string
}{
	{257, "ustar\x00", "a tar archive", "unpack it first"},
	{257, "ustar  \x00", "a tar archive", "unpack it first"},
	{0, "7z\xbc\xaf", "a 7z archive", "unpack it first"},
	{0, "Rar!\x1a", "a RAR archive", "unpack it first"},
	{4, "1AY&SY", "bzip2 data", "decompress it first"},
	{0, "\xfd7zXZ", "xz data", "decompress it first"},
	{0, "\x28\xb5\x2f\xfd", "zstd data", "decompress it first"},
	{0, "\xd0\xcf\x11\xe0", "a workbook or a document", "save it as CSV or plain text"},
	{0, `{\rtf`, "rich text (RTF)", "save it as plain text"},
	{0, "%PDF-", "a PDF document", "copy the pattern from it into a text file"},
	{0, "\x89PNG", "a PNG image", "images are not read"},
	{0, "GIF8", "a GIF image", "images are not read"},
	{0, "\xff\xd8\xff", "a JPEG image", "images are not read"},
	{0, "version https://git-lfs", "a Git LFS pointer", "fetch the file with git lfs pull"},
}

// foreign returns an error that names the kind of file, if head starts one that is not read.
func foreign(head []byte) error {
	for _, f := range foreignFiles {
		if end := f.at + len(f.magic); len(head) >= end && string(head[f.at:end]) == f.magic {
			return syntaxError(fmt.Errorf("it is %s, not a pattern file: %s", f.kind, f.advice))
		}
	}
	if isNetpbm(head) {
		return syntaxError(errors.New("it is a PBM, PGM or PPM image, not a pattern file: images are not read"))
	}
	// In UTF-16, every other byte of ASCII text is zero.
	if len(head) >= 4 && (head[0]|head[2] == 0) != (head[1]|head[3] == 0) && bytes.Count(head[:4], []byte{0}) == 2 {
		return syntaxError(errors.New("it looks like UTF-16 without a byte order mark: save it as UTF-8"))
	}
	return nil
}

// isNetpbm reports whether head starts with P1 to P6, and then a width and a height.
func isNetpbm(head []byte) bool {
	if len(head) < len("P1 ") || head[0] != 'P' || head[1] < '1' || head[1] > '6' {
		return false
	}
	var words [][]byte
	for line := range bytes.Lines(head[:min(len(head), peekSize)]) {
		line, _, _ = bytes.Cut(line, []byte("#"))
		words = append(words, bytes.Fields(line)...)
	}
	return len(words) > 2 && len(words[0]) == len("P1") && parseSizeLine(words[1]) != nil && parseSizeLine(words[2]) != nil
}

func newSample(head []byte) (s sample) {
	number := 0
	left := len(head)
	for line := range bytes.Lines(head) {
		number++
		if len(s.body) == 0 {
			s.bodyStart = len(head) - left
		}
		left -= len(line)
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			continue
		}
		line = line[:min(len(line), peekSize)]
		if s.first == nil {
			s.first = line
		}
		if s.signature == "" && signature(line) != "" && s.isProse() {
			s.body = nil
			s.titles = number - 1
		}
		if len(s.body) == 0 {
			s.firstLine = number
			s.noteHeader(line)
		}
		if !isComment(line) {
			s.body = append(s.body, line)
			if len(s.body) == sampleLines {
				break
			}
		}
	}
	return s
}

func (s *sample) noteHeader(line []byte) {
	s.block = s.block || startsFold(line, "#P") || startsFold(line, "#R ") && bytes.Contains(line, []byte("/"))
	s.signature = cmp.Or(s.signature, signature(line))
}

// signature returns the format that the line is the header of, or "".
func signature(line []byte) Format {
	version, isLife := cutFold(line, "#Life")
	version = bytes.TrimSpace(version)
	switch {
	case startsFold(line, "[M2]"):
		return Macrocell
	case startsFold(line, "#MCell"):
		return MCell
	case isLife && startsFold(version, "1.05"):
		return Life105
	case isLife && startsFold(version, "1.06"):
		return Life106
	}
	return ""
}

// isProse reports whether the body so far is a few lines of words.
func (s *sample) isProse() bool {
	return len(s.body) > 0 && len(s.body) <= maxTitles && !isBareRLE(s.body) &&
		!slices.ContainsFunc(s.body, func(line []byte) bool { return !isCaption(line) || isRLEHeader(line) || line[0] == '<' })
}

// findFormat returns the format that the sample is in, or "" if it is no pattern.
func (s *sample) findFormat(head []byte, chosen string) Format {
	switch {
	case len(s.body) > 0 && isRLEHeader(s.body[0]) && s.signature != MCell:
		return RLE // even under a #Life line, which some converters leave
	case s.signature != "":
		return s.signature
	case len(s.body) == 0:
	case s.body[0][0] == '<' && chosen == "":
		return ""
	case s.block && only(s.body[0], ".*"+decimal) && !only(s.body[0], decimal):
		return Life105
	case isBareRLE(s.body) && chosen == "", slices.ContainsFunc(s.body, isRLEHeader):
		return RLE
	}
	if len(head) >= largeBuffer { // Some whole lines are enough, or the start of a very long one.
		head = head[:min(len(head), s.bodyStart+largeBuffer)]
		if end := bytes.LastIndexByte(head, '\n'); end > s.bodyStart+peekSize {
			head = head[:end]
		}
	}
	s.matrix = findMatrix(head)
	s.drawing = newDrawing(head)
	d := &s.drawing
	var first []byte
	if len(d.rows) > 0 {
		first = bytes.TrimSpace(d.rows[0])
	}
	switch {
	case isApgcode(first):
		s.titles = d.headingLines
		return Apgcode
	case s.matrix.shape != noMatrix:
		return JSON
	case len(first) > 0 && bytes.ContainsAny(first, "$!") && isBareRLE([][]byte{first}):
		s.titles = d.headingLines
		return RLE
	case coordinateColumns(first) != nil:
		s.titles = d.headingLines
		return Life106
	case s.isBarePairs():
		return ""
	case d.isGrid() && !bytes.ContainsAny(first, "([{"):
		return Grid
	case d.isPicture(chosen):
		return Cells
	case len(s.body) > 0 && (startsFold(s.body[0], "[[") || s.body[0][0] == '[' && s.matrix.whyNot == nil && !isCaption(s.body[0])):
		// This is an empty matrix, or one with a fault that the reader will name.
		s.matrix = matrixLayout{shape: nestedLists, numbers: true, start: s.bodyStart + bytes.IndexByte(head[s.bodyStart:], '[')}
		return JSON
	}
	return ""
}

// isBarePairs reports whether each row is two numbers, and some are neither 0 nor 1.
func (s *sample) isBarePairs() bool {
	rows := s.drawing.rows
	isPair := func(row []byte) bool {
		_, _, err := parsePair(bytes.TrimSpace(row))
		return err == nil
	}
	return all(rows, isPair) && !all(rows, isBinary)
}

// whyNot explains why the sample is in no format.
func (s *sample) whyNot(head []byte) error {
	cause := "it is not a pattern file in any known format"
	switch {
	case s.first == nil:
		cause = "the input is empty"
	case bytes.IndexByte(head, 0) >= 0:
		cause = "it is binary data, or text that is neither UTF-8 nor UTF-16, and not a pattern file"
	case len(s.body) == 0:
		cause = "there are only comments, and no cells"
	case s.body[0][0] == '<':
		cause = "it is HTML or XML, not a pattern file: a download may have saved a web page in its place"
	case s.isBarePairs():
		return atLine(s.drawing.headingLines+1, errBarePairs)
	case s.matrix.whyNot != nil:
		return syntaxError(s.matrix.whyNot)
	case s.body[0][0] == '{':
		cause = "it holds no matrix, as in [[0,1],[1,1]], and no coordinates, as in (3, 4)"
	case startsFold(s.body[0], "@RULE"):
		cause = "it is a rule table, not a pattern file"
	default:
		return &pattern.SyntaxError{Line: s.firstLine, Err: fmt.Errorf("%s: expected RLE, a matrix such as [[0,1],[1,1]], "+
			"rows of two symbols or (x, y) pairs, but it has %s", cause, excerpt(s.body[0]))}
	}
	return syntaxError(errors.New(cause))
}

// IsLiteral reports whether text is meant as cells. A bare word or number never is, although
// "bob" would pass for RLE and "1000" for a grid. Nor is a file name such as xs4_33.rle.
func IsLiteral(text string) bool {
	line := []byte(strings.TrimSpace(typography().Replace(text)))
	switch {
	case len(line) == 0:
		return false
	case bytes.ContainsAny(line, "\n\r"), bytes.ContainsAny(line[:1], "[{`"), line[len(line)-1] == '!', isRLEHeader(line):
		return true
	case isApgcode(line):
		return filepath.Ext(string(line)) == ""
	}
	matrix := findMatrix(line)
	return matrix.shape != noMatrix || errors.Is(matrix.whyNot, errByColumns)
}
