package format

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

func gzipped(text string) string {
	var out strings.Builder
	w := gzip.NewWriter(&out)
	_, err := io.WriteString(w, text)
	if err = errors.Join(err, w.Close()); err != nil {
		panic(err)
	}
	return out.String()
}

// zipped takes names and contents in turn.
func zipped(members ...string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for member := range slices.Chunk(members, 2) {
		w, err := archive.Create(member[0])
		if err == nil {
			_, err = io.WriteString(w, member[1])
		}
		if err != nil {
			panic(err)
		}
	}
	if err := archive.Close(); err != nil {
		panic(err)
	}
	return out.String()
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

// savings are the ways to save any text that change nothing in it.
var savings = map[string]func(string) string{
	"CRLF":              replacing("\n", "\r\n"),
	"CR":                replacing("\n", "\r"),
	"CR CR LF":          replacing("\n", "\r\r\n"),
	"trailing spaces":   replacing("\n", "  \n"),
	"indented":          func(s string) string { return "  " + strings.ReplaceAll(s, "\n", "\n  ") },
	"no last line end":  func(s string) string { return strings.TrimRight(s, "\n") },
	"blank lines":       func(s string) string { return "\n \n" + s + "\n\n" },
	"Ctrl-Z":            func(s string) string { return s + dosEnd },
	"BOM":               func(s string) string { return "\ufeff" + s },
	"UTF-16LE":          func(s string) string { return inUTF16(binary.LittleEndian, "\ufeff"+s) },
	"UTF-16BE":          func(s string) string { return inUTF16(binary.BigEndian, "\ufeff"+s) },
	"gzip":              gzipped,
	"gzip in two parts": func(s string) string { return gzipped(s[:len(s)/2]) + gzipped(s[len(s)/2:]) },
	"gzip twice":        func(s string) string { return gzipped(gzipped(s)) },
	"zip": func(s string) string {
		return zipped("README", "3o!", "a/", "", "a/p.txt", s, "__MACOSX/a/._p.txt", "3o!")
	},
	"gzip in zip": func(s string) string {
		return zipped("notes.txt", "3o!", "LICENSE", "All may use it.", "p.gz", gzipped(s))
	},
}

// summary is all that reading gives, but for the name and the comments.
func summary(doc Document) string {
	return fmt.Sprint(doc.Format, doc.Warnings, Brief(doc.Pattern.WithName("").WithComments(nil)))
}

func TestSavedAnotherWay(t *testing.T) {
	texts := []string{"#N 🚀 é\nx = 3, y = 1\n3o!\n"}
	for _, row := range table(input(t, "manifest.tsv")) {
		if text := input(t, row[0]); row[1] == "ok" && !strings.ContainsAny(text, "\r\x00\ufeff") && !strings.Contains(row[0], "latin1") {
			texts = append(texts, text)
		}
	}
	for _, f := range plainFormats {
		texts = append(texts, mustWrite(t, soup(192, 40), f))
	}
	for _, text := range texts {
		want := mustRead(t, text)
		for way, save := range savings {
			// A byte at a time, every line end and character is split between reads.
			for _, source := range []io.Reader{strings.NewReader(save(text)), iotest.OneByteReader(strings.NewReader(save(text)))} {
				got, err := Read(t.Context(), source, ReadOptions{})
				if err != nil || summary(got) != summary(want) || got.Pattern.Name() != want.Pattern.Name() {
					t.Errorf("%s of %.200q: got %.300s (%v)", way, text, summary(got), err)
				}
			}
		}
	}
}

func TestATitleChangesNothing(t *testing.T) {
	for _, text := range []string{
		"#Life 1.06\n0 1\n1 0\n1 1", "#Life 1.05\n#R 23/36\n#P 4 4\n.*\n**", input(t, "macrocell.mc"), input(t, "life.mcl"),
		input(t, "cxrle.rle"), "0,1\n1,1", ".O\nOO",
	} {
		if got, want := summary(mustRead(t, "My pattern, saved today\n\n"+text)), summary(mustRead(t, text)); got != want {
			t.Errorf("%q under a title: got %s, want %s", text, got, want)
		}
	}
}

func TestLineEndsAcrossBuffers(t *testing.T) {
	p := soup(64, 4096)
	for shift := range 70 {
		text := "!" + strings.Repeat("-", shift) + "\n" + mustWrite(t, p, Cells)
		if end := []string{"\r", "\r\n", "\r\r\n"}[shift%3]; !mustRead(t, strings.ReplaceAll(text, "\n", end)).Pattern.Equal(p) {
			t.Errorf("line ends %q, moved by %d, change the cells", end, shift)
		}
	}
}

// gliders are all the glider at (0, 0) in B3/S23.
var gliders = map[Format][]string{
	RLE: {
		"bo$2bo$3o!", "BO$2BO$3O!", ".A$2.A$3A!", "bx$2by$3o!", "b o $ 2 b\to$0\n03\no !", "bob$2bo$3o2b2$!",
		"X=3,Y=3,RULE=LIFE\nbo$2bo$3o!", "y = 3, x = 3\nbo$2bo$3o!", "x = 3 y = 3 rule = 23/3\nbo$2bo$3o!", "x = 3, y = 3, rule =\nbo$2bo$3o!",
		"x = 3, y = 3, rule = B3/S23, h = 0, v = 0\nbo$2bo$3o!", "x = 99999999999999999999, y = -1\nbo$2bo$3o!",
		"x = 3, y = 3, rule = B3/S23 (Life)\nbo$2bo$3o!", "x = 3, y = 3, rule = B3/S23 rake\nbo$2bo$3o!",
		"x = 3, y = 3, rule = B3 / S23\nbo$2bo$3o!", "x = 3, y = 3, rule = Conway's Life\nbo$2bo$3o!",
		"x\u00a0= 3, y = 3\nbo$2bo$3o!", "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", "x = 3, y = 3, rule = B3/S23 bo 4b$2bo$3o!",
		"x = 3, y = 3 bo$2bo$3o" + strings.Repeat("$2b", 100) + "!",
		"Look at this!\nCode: Select all\nx = 3, y = 3\nbo$2bo$3o!\nNice, no?", "```\nx = 3, y = 3\nbo$2bo$3o!\n```",
		"#P 5 5\n#R -1 -1\nbo$\n#C 9o!\n2bo$3o! Nice", "#r B2/S\nx = 3, y = 3, rule = Life\nbo$2bo$3o!",
		"#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!", "#C " + strings.Repeat("long ", 30_000) + "\nbo$2bo$3o!",
	},
	Cells: {
		".O\n..O\nOOO", ".*.\n..*\n***", ".o.\n..o\nooo", ".#.\n..#\n###", ".X.\n..X\nXXX", "!dblife\n.O\n2.O\n3O",
		"!Name: G\n.O\n!between\n..O\nOOO\n", "A glider\n--------\n\n.O.\n..O\nOOO", "# glider\n.#.\n..#\n###",
	},
	Grid: {
		"010\n001\n111", "0 1 0\n0  0 1\n1 1 1", "0,1,0\n0,0,1\n1,1,1", "0;1;0;\n0;0;1;\n1;1;1;", "0\t1\t0\n0\t0\t1\n1\t1\t1",
		`"0","1","0"` + "\n0, 0, 1\n'1','1','1'", ",1,\n,,1\n1,1,1", ",1\n,,1\n1,1,1", "sep=;\n0;1;0\n0;0;1\n1;1;1",
		"My glider,,\n,,\n0,1,0\n0,0,1\n1,1,1\n,,", ",,,\n,0,1,0\n,0,0,1\n,1,1,1", "V1,V2,V3\nFALSE,TRUE,FALSE\nfalse,false,true\n1,1,1",
		`"Glider, 1,0,1",,` + "\n0,1,0\n0,0,1\n1,1,1", `"0,1,0"` + "\n" + `"0,0,1"` + "\n" + `"1,1,1"`, `"";"1";""` + "\n;; \"1\"\n1;1;1",
		"0.0 1.0 0.0\n0. 0. 1.\n1.000e+00 1E+00 1", "# numpy\n# 1 1 1\n0 1 0\n0 0 1\n# more\n1 1 1", "Generation 0\n'010\n'001\n'111",
	},
	JSON:      {"[[0,1,0],[0,0,1],[1,1,1]]", "[\n [0, 1, 0],\n\t[false,false,true] ,[1.0,True,1]\n]\n", "# glider\n[[0,1,0],[0,0,1],[1,1,1]]"},
	Life105:   {"#Life 1.05\n.*\n..*\n***", "#LIFE 1.05\n#N\n#P 1 0\n*\n\n.*\n#P 0 2\n3*", "#P 0 0\n.*\n..*\n***", "#R 23/3\n.*\n..*\n***", "#Life 1.05\n#Rb3/s23\n.*\n..*\n***"},
	Life106:   {"#Life 1.06\n2 2\n1\t0\n  2 1\n\n0,2\n+1 2\n1 2\n#D end"},
	MCell:     {"#MCell 4.20\n#GAME Life\n#RULE 23\n#RULE /3\n#SPEED 20\n#L .A$2\n#L .A$3A"},
	Macrocell: {"[M2]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2", "[m2]\n#X what\n\n$$$$$$$.*\n..*$***\n4\t0  1 0 000000002"},
}

func TestFormsOfAGlider(t *testing.T) {
	want := lifetest.Picture(".o. ..o ooo").Pattern()
	for f, texts := range gliders {
		for _, text := range texts {
			doc, err := read(text)
			if err != nil || doc.Format != f || !doc.Pattern.Equal(want) || doc.Pattern.Rule() != (rule.Rule{}) || doc.Warnings != nil {
				t.Errorf("%.100q: got %s (%v)", text, summary(doc), err)
			}
		}
	}
}

// faults maps input to what its error must say.
var faults = map[string]string{
	" \n\n":                       "empty",
	"#C only this":                "only comments",
	"404: Not Found":              `"404: Not Found"`,
	"<pre>\nx = 3, y = 1\n3o!":    "HTML",
	"@RULE Life\n":                "rule table",
	"{\\rtf1\nx = 3, y = 1\n3o!":  "RTF",
	"\x89PNG\r\n":                 "PNG",
	"BZh91AY&SY":                  "bzip2",
	"\x00\x00\x01\x02":            "binary",
	"\xff\xfeo\x00!":              "line 1",
	"bOb\nbbO\nOOO":               "which symbols are live",
	"bob\nbbo\nooo":               "which symbols are live",
	".O.\n..0\nOOO":               "line 2: unexpected character '0'",
	"010\n01\n111":                "line 2: ragged",
	"0,1,0\n0,0,1\n1,1":           "line 3: ragged",
	"010\n\n111":                  "line 2: a blank line",
	"#REF!,1,0\n0,0,1":            `row 0, column 0 holds the value "#REF!"`,
	"0,1,0\n#N/A,0,1":             `row 1, column 0 holds the value "#N/A"`,
	"010\n010\n0O1":               `line 3: row 2, column 1 holds the value "O"`,
	"0,1,0\n0,1,0\n0,,10":         `row 2, column 2 holds the value "10"`,
	"0,1,0\n\"0,1\",0":            `row 1, column 0 holds the value "0,1"`,
	"0 -1\n1 0":                   "#Life 1.06",
	"[[0,1],\n[1]]":               "line 2: ragged",
	"[[0,1],[1,2]]":               `row 1, column 1 holds the value "2"`,
	"[[0,10,1]]":                  `row 0, column 1 holds the value "10"`,
	"[0,1]":                       "each row in brackets",
	"[[0,1]":                      "cut short",
	"x = a, y = 1\no!":            "not a whole number",
	"x = 3, y = 1\no$3":           "cut short",
	"x = 3, y = 1\no0$o!":         "count of 0",
	"x = 3, y = 1\nAB!":           "state 2",
	"x = 3, y = 1\nBA!":           "state 2",
	"#CXRLE Gen=-1\no!":           "negative",
	"#CXRLE Pos=1\no!":            "position",
	"#r LifeHistory\n.AG$!":       "state 7",
	"#r Life:P2,2\n3o!":           "does not fit",
	"#Life 1.05\n#I glider 1 -2":  "Xlife",
	"#Life 1.05\n#P 1\n*":         "line 2: expected two whole numbers",
	"#Life 1.06\n1 2 3":           "line 2: expected two whole numbers",
	"#MCell\n#L A\n#RULE 23/36":   "before the cells",
	"#MCell\n#L A$3":              "cut short",
	"[M2]\n*$\n5 1 0 0 0":         "line 3: node 1 has level 3",
	"[M2]\n*$\n4 1 0 0":           "line 3: a macrocell node",
	"[M2]\n*$\n4 1 0 0 1x":        "line 3: a macrocell node",
	"[M2]\n4 1 0 0 0":             "node 1 is not defined",
	"[M2]\n4 0 0 0 1234567":       "node 1234567 is not defined",
	"[M2]\n........*$":            "outside the 8×8",
	"[M2]\n*$\n[M2]\n*$":          "line 3: a second pattern",
	"xs5_33":                      "has 4 live cells",
	"xp2_7y":                      "cut short",
	"xp2_7\nxs4_33":               "one pattern",
	"xq4_153_1":                   "several layers",
	"yl144_1_16_afb5f3db909e6054": "holds no cells",

	inUTF16(binary.LittleEndian, "!a\n.O"):    "without a byte order mark",
	inUTF16(binary.BigEndian, "3o!"):          "without a byte order mark",
	gzipped("x = 3, y = 1\n3o!")[:30]:         "truncated",
	gzipped("3o!") + "not gzip at all":        "damaged",
	zipped("a.rle", "3o!")[:50]:               "damaged",
	zipped("a.lua", "3o!"):                    "holds no pattern",
	zipped("[Content_Types].xml", "<Types/>"): "save it as CSV",
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range faults {
		if doc, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v (%s), want an error with %q", text, err, summary(doc), want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"bo$2bo$3o":                 "closing ! is missing",
		"#r LifeHistory\n.AB$C!":    "marks are dropped",
		"n/a,1\n0,1":                "taken for a title",
		"#MCell\n#GAME Life\n#L AC": "colors are dropped",
	} {
		if got := mustRead(t, text).Warnings; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%q: got %q, want a warning with %q", text, got, want)
		}
	}
}

func TestReplacedRule(t *testing.T) {
	board, err := rule.Parse("B3/S23:P4,3")
	if err != nil {
		t.Fatal(err)
	}
	// Dead margins count in placing a matrix, and the whole board is written.
	for text, want := range map[string]string{
		"[[1,1,0,0],[0,0,0,0],[0,0,0,0]]":     "1100\n0000\n0000\n",
		"0001\n0000\n0000":                    "0001\n0000\n0000\n",
		"....\n....\nO...":                    "0000\n0000\n1000\n",
		"[[1,1]]":                             "0000\n0110\n0000\n",
		"x = 2, y = 1, rule = WireWorld\n2o!": "0000\n0110\n0000\n",
		"#Life 1.06\n-2 -1":                   "1000\n0000\n0000\n",
	} {
		doc, err := Read(t.Context(), strings.NewReader(text), ReadOptions{Rule: &board})
		if got := mustWrite(t, doc.Pattern, Grid); err != nil || got != want {
			t.Errorf("%q: got %q (%v), want %q", text, got, err, want)
		}
	}
}

func TestErrorsOfTheSourceAreKept(t *testing.T) {
	broken := errors.New("the disk is gone")
	for _, f := range plainFormats {
		text := []byte(mustWrite(t, soup(512, 512), f))
		for _, length := range []int{0, 10, len(text) / 2, len(text)} {
			source := io.MultiReader(bytes.NewReader(text[:length]), iotest.ErrReader(broken))
			if _, err := Read(t.Context(), source, ReadOptions{}); !errors.Is(err, broken) {
				t.Errorf("%s, after %d bytes: got %v", f, length, err)
			}
		}
	}
}
