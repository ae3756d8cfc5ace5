package format

import (
	"fmt"
	"strings"
	"testing"

	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/rule"
)

const (
	gliderLists  = "[[0,1,0],[0,0,1],[1,1,1]]"
	gliderBraces = "{{0,1,0},{0,0,1},{1,1,1}}"
	gliderGrid   = "0 1 0\n0 0 1\n1 1 1\n"
	gliderDots   = ".O.\n..O\nOOO\n"
	gliderRLE    = "x = 3, y = 3\nbo$2bo$3o!\n"
)

// pastedGliders are all the glider in B3/S23, and give no warning. The glider has
// no symmetry, so a matrix that is read by columns is noticed.
var pastedGliders = []string{
	// Python
	"[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]", "[[False  True False]\n [False False  True]\n [ True  True  True]]",
	"In [1]: a\nOut[1]:\narray([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]], dtype=uint8)",
	"import numpy as np\nb1 = np.zeros((3, 3))\ngrids[0][1] = np.array(" + gliderLists + ", dtype=np.int8)  # it's a glider",
	">>> print(a.shape)\n(3, 3)\n>>> print(a)\n[[0 1 0]\n [0 0 1]\n [1 1 1]]\n>>> ", "[[0 1\n  0]\n [0 0\n  1]\n [1 1\n  1]]",
	"((0, 1, 0), (0, 0, 1), (1, 1, 1))", "[(0, 1, 0), (0, 0, 1), (1, 1, 1)]", "tensor([[0., 1., 0.],\n [0., 0., 1.],\n [1., 1., 1.]])",
	"#2A((0 1 0) (0 0 1) (1 1 1))", "#2a((0 1 0)\n (0 0 1)\n (1 1 1))", "grid:\n  - [0,1,0]\n  - [0,0,1]\n  - [1,1,1]",
	"np.array([0,1,0,0,0,1,1,1,1]).reshape(3, 3)", "[ # rows [1]\n [0,1,0], # it's row 0\n # [1,1,1],\n [0,0,1],\n [1,1,1]]",
	"[['.', '#', '.'], ['.', '.', '#'], ['#', '#', '#']]", "[[' ', 'X', ' '], [' ', ' ', 'X'], ['X', 'X', 'X']]", `[["0","1","0"],["0","0","1"],["1","1","1"]]`,
	"['010', '001', '111']", "[' #', '  #', '###']", "grid = \"\"\"\\\n" + gliderDots + "\"\"\"", "[0 1 0]\n[0 0 1]\n[1 1 1]\n", "[0,1,0],\n[0,0,1],\n[1,1,1]\nPopulation: 5",
	// pandas and R
	"   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1\n\n[3 rows x 3 columns]", "   a  b  c\n0  0  1  0\n1  0  0  1\n2  1  1  1", ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
	"> m\n     [,1] [,2] [,3]\n[1,]    0    1    0\n[2,]    0    0    1\n[3,]    1    1    1",
	"      [,1]  [,2]  [,3]\n[1,] FALSE  TRUE FALSE\n[2,] FALSE FALSE  TRUE\n[3,]  TRUE  TRUE  TRUE",
	"\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1", "\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 0\n\"2\" 0 0 1\n\"3\" 1 1 1",
	"m <- matrix(c(0,1,0,0,0,1,1,1,1), nrow = 3, byrow = TRUE)", "matrix(c(0,1,0,\n0,0,1,\n1,1,1), 3, 3, byrow=T)", "rbind(c(0L,1L,0L), c(0L,0L,1L), c(1L,1L,1L))",
	// MATLAB and Julia
	"A = [0 1 0; 0 0 1; 1 1 1];", "logical([0,1,0;0,0,1;1,1,1])", "X = [0 1 0; ...\n 0 0 1; % the middle\n 1 1 1]", "0 1 0;\n0 0 1;\n1 1 1;", "[0 1 0\n 0 0 1\n 1 1 1]",
	">> X\n\nX =\n\n     0     1     0\n     0     0     1\n     1     1     1\n\n", "ans =\n\n  3×3 logical array\n\n" + gliderGrid,
	"3×3 Matrix{Int64}:\n 0  1  0\n 0  0  1\n 1  1  1", "Bool[0 1 0; 0 0 1; 1 1 1]",
	// Go, Rust, Java, C and C#
	"g := [3][3]bool{{false, true, false}, {false, false, true}, {true, true, true}}", "[][]int{[]int{0, 1, 0}, []int{0, 0, 1}, []int{1, 1, 1}}",
	"[[. # .] [. . #] [# # #]]", "let g: [[u8; 3]; 3] = [[0u8,1,0],[0,0,1],[1,1,1]];", "vec![vec![0,1,0], vec![0,0,1], vec![1,1,1]]", "&[&[0,1,0], &[0,0,1], &[1,1,1]]",
	"[\n [\n  0,\n  1,\n  0,\n ],\n [\n  0,\n  0,\n  1,\n ],\n [\n  1,\n  1,\n  1,\n ],\n]", gliderLists + ", shape=[3, 3], strides=[3, 1], layout=Cc (0x5), const ndim=2",
	"[[Dead, Alive, Dead], [Dead, Dead, Alive], [Alive, Alive, Alive]]", "int[][] b2 = new int[][] " + gliderBraces + ";", "{new int[]{0,1,0}, new int[] {0,0,1}, new int[]{1,1,1}}",
	"List.of(List.of(0,1,0), List.of(0,0,1), List.of(1,1,1))", "var b = new int[3,3] " + gliderBraces, "int a[3][3] = {0,1,0,0,0,1,1,1,1};",
	"#include <stdio.h>\n/* {1,1},{1,1} */\nstatic int a[3][3] = {\n {0,1,0}, // top\n {0,0,1}, /* middle */\n {1,1,1}\n};", "std::array<std::array<int,3>,3> a{" + gliderBraces + "};",
	// PHP, Haskell and others
	"$b = array (\n 0 =>\n array (\n  0 => 0,\n  1 => 1,\n  2 => 0,\n ),\n 1 =>\n array (0 => 0, 1 => 0, 2 => 1),\n 2 => array (1, 1, 1),\n);",
	"Array\n(\n [0] => Array\n  (\n   [0] => 0\n   [1] => 1\n   [2] => 0\n  )\n\n [1] => Array\n  (\n   [0] => 0\n   [1] => 0\n   [2] => 1\n  )\n\n [2] => Array\n  (\n   [0] => 1\n   [1] => 1\n   [2] => 1\n  )\n\n)",
	"g :: [[Int]]\ng = [ [0,1,0] -- top\n    , [0,0,1]\n    , [1,1,1] ]", "┌       ┐\n│ 0 1 0 │\n│ 0 0 1 │\n│ 1 1 1 │\n└       ┘", "[|[|0;1;0|];[|0;0;1|];[|1;1;1|]|]", "'((0 1 0) (0 0 1) (1 1 1))",
	`{"size": [3, 3], "origin": [0, 0], "cells": ` + gliderLists + `, "tags": ["a"]}`, "life run '" + gliderLists + "' -n 4", "3 3\n" + gliderLists,
	// Pictures
	"-O-\n--O\nOOO", " O\n  O\nOOO", " 1\n  1\n111", "_@_\n__@\n@@@", ".0.\n..0\n000", "0X0\n00X\nXXX", "FTF\nFFT\nTTT", "~#~\n~~#\n###", "□■□\n□□■\n■■■", "⬜🟩⬜\n⬜⬜🟩\n🟩🟩🟩", "⬛️🟨⬛️\n⬛️⬛️🟨\n🟨🟨🟨",
	"· ● ·\n· · ●\n● ● ●", ". 1 .\n. . 1\n1 1 1", "  ██\n    ██\n██████", " ▀▄\n▀▀▀", "⠬⠆\ngeneration 0, population 5, size 3 × 3", "\tx\t\n\t\tx\nx\tx\tx", "Glider;;\n;X;\n;;X\nX;X;X",
	"+---+\n| # |\n|  #|\n|###|\n+---+", "|   | X |   |\n|---|---|---|\n|   |   | X |\n| X | X | X |", "[ ][X][ ]\n[ ][ ][X]\n[X][X][X]", "  0 1 2\n0 . * .\n1 . . *\n2 * * *",
	"# A glider\n#\n.#.\n..#\n###", "##########\n# A glider\n##########\n" + gliderDots, "=== Generation 10 ===\n" + gliderDots + "Population: 5", ".O.\n    ..O\n    OOO",
	"  []\n    []\n[][][]", "  🟩\n    🟩\n🟩🟩🟩",
	// Course files
	"3x3\n" + gliderDots, "3\n" + gliderGrid, "3,3\n0,1,0\n0,0,1\n1,1,1", "# A glider\n3\n3\n-X-\n--X\nXXX\n# It moves.", "10 10\n" + strings.Repeat("0000000000\n", 7) + "0100000000\n0010000000\n1110000000",
	"10\n10\n-X--------\n--X-------\nXXX-------\n" + strings.Repeat("----------\n", 7), "3 3\n  ##\n    ##\n######", "5 5\n x\n  x\nxxx",
	// Coordinates
	"{(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}", "(0,-1) (1,0) (-1,1) (0,1) (1,1)", "fromList [(1,0),(2,1),(0,2),(1,2),(2,2)]", "[Point(1, 0), Point(2, 1), Point(0, 2), Point(1, 2), Point(2, 2)]",
	"Live cells:\n(1, 0),\n(2, 1),\n\n(0, 2),\n(1, 2),\n(2, 2)\n", "\"X\";\"Y\"\n1;0\n2;1\n0;2\n1;2\n2;2", "row,col\n0,1\n1,2\n2,0\n2,1\n2,2", ",x,y\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2", "x y\n1 0\n2 1\n0 2\n1 2\n2 2",
	"My glider,\n,\nx,y\n1.0,0\n2e+00,1\n0,2\n1,2\n2,2", "（1，0）\n(2, 1), (0, 2), (1, 2), (2, 2)",
	`[{"x":1,"y":0},{"x":2,"y":1},{"x":0,"y":2},{"x":1,"y":2},{"x":2,"y":2}]`, "[{X:1 Y:0} {X:2 Y:1} {X:0 Y:2} {X:1 Y:2} {X:2 Y:2}]",
	"cells := []image.Point{\n{X: 1, Y: 0},\n{X: 2, Y: 1},\n{X: 0, Y: 2},\n{X: 1, Y: 2},\n{X: 2, Y: 2},\n}", "{row: 0, col: 1}\n{row: 1, col: 2}\n{row: 2, col: 0}\n{row: 2, col: 1}\n{row: 2, col: 2}",
	"[Cell(x=0, y=-1), Cell(x=1, y=0), Cell(y=1, x=-1), Cell(x=0, y=1), Cell(x=1, y=1)]", "{{.x = 1, .y = 0}, {.x = 2, .y = 1}, {.x = 0, .y = 2}, {.x = 1, .y = 2}, {.x = 2, .y = 2}};",
	"[['x' => 1, 'y' => 0], ['x' => 2, 'y' => 1], ['x'=>0, 'y'=>2], ['x'=>1, 'y'=>2], ['x'=>2, 'y'=>2]]", `{"origin": {"x": 0, "y": 1}, "cells": ` + gliderLists + "}",
	"{\"cells\": [\n {\n  \"x\": 1,\n  \"y\": 0\n },\n {\"x\": 2, \"y\": 1}, {\"x\": 0, \"y\": 2}, {\"x\": 1, \"y\": 2}, {\"x\": 2, \"y\": 2}]}",
	// One string on each line
	"\".O.\",\n\"..O\",\n\"OOO\",", "  ' #',\n  '  #',\n  '###'", "String s = \".O.\\n\" +\n  \"..O\\n\" +\n  \"OOO\\n\";", "glider =\n  \"-X-\"\n  + \"--X\"\n  + \"XXX\";",
	"GLIDER = (\n  \".*.\\n\"\n  \"..*\\n\"\n  \"***\"\n)", "\"x = 3, y = 3\\n\" +\n\"bo$2bo$3o!\"", "*** Glider ***\n.*.\n..*\n***\n*** The end ***",
	// Wrapping
	"Look at `this`:\n\n```text\n" + gliderDots + "```\nWhat is it?", "On Monday you wrote:\n> > " + strings.ReplaceAll(gliderRLE, "\n", "\n> > ") + "\nThanks!", "[quote]Hi\n[code=rle]" + gliderRLE + "[/code][/quote]",
	"> ```\n>  #\n>   #\n> ###\n> ```", "`bo$2bo$3o!`", "~~~\n" + gliderGrid + "~~~", "\u00a0#\n\u00a0\u00a0#\n###", gliderRLE + "Compare:\n```\n.O\n```", "A glider:\nbo$2bo$3o!", "[[“0”,“1”,“0”],[0,0,1],[1,1,1]]",
}

func TestPastedGliders(t *testing.T) {
	want := lifetest.Picture(".o. ..o ooo").Pattern()
	for _, text := range pastedGliders {
		for _, way := range []string{"no last line end", "CRLF", "blank lines"} {
			doc, err := read(savings[way](text))
			if err != nil || !doc.Pattern.AtOrigin().Equal(want) || doc.Pattern.Rule() != (rule.Rule{}) || doc.Warnings != nil {
				t.Errorf("%q: got %s (%v)", text, summary(doc), err)
				break
			}
		}
		if !IsLiteral(text) {
			t.Errorf("%q is not taken for cells as an argument", text)
		}
	}
}

// doubtfulPastes are read as the glider, with a warning that has these words.
var doubtfulPastes = map[string]string{
	"#Life 1.05\n#P 0 0\n.*\n..*\n#Life 1.05\n#P 0 2\n***":          "second pattern",
	"#Life 1.06\n1 0\n2 1\n#Life 1.06\n0 2\n1 2\n2 2":               "second pattern",
	"Input: board = " + gliderLists + "\nOutput: [[0,0,0],[1,0,1]]": "second pattern",
	"[0,1,0]\n[0,0,1]\n[1,1,1]\n\n[0,0,0]\n[1,0,1]":                 "second pattern",
	"```\nbo$2bo$3o!\n```\nbecomes\n```\n3o!\n```":                  "second pattern",
	"np.array(" + gliderLists + ").T":                               "transposes",
	"bo$2bo$3o! 2o$2o!":                                             "second pattern",
	gliderRLE + "#C [[ ZOOM 4\n#C RANDOMIZE ]]":                     "RANDOMIZE",
	"⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛":                                                 "which symbols are live",
	".O.\n..X\nOOO":                                                 "which symbols are live",
	"  #\n    #\n# # #":                                             "spacing",
	"..##..\n....##\n######":                                        "two characters",
	"⠬⠆":                                                            "zoomed out",
	"It works in B36/S23 too.\n" + gliderDots:                       "B36/S23",
	"rule = B36/S23\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!":       "B36/S23",
}

func TestDoubtfulPastes(t *testing.T) {
	glider := lifetest.Picture(".o. ..o ooo").Pattern()
	for text, want := range doubtfulPastes {
		doc, err := read(text)
		if err != nil || !doc.Pattern.AtOrigin().Equal(glider) || len(doc.Warnings) != 1 || !strings.Contains(doc.Warnings[0], want) {
			t.Errorf("%q: got %s (%v), want a warning with %q", text, summary(doc), err, want)
		}
	}
}

// refusedPastes maps input to what its error must say.
var refusedPastes = map[string]string{
	"[]=>":                                "opens no list",
	"[3]=> ]":                             "opens no list",
	"* [0, 1, 0]\n* [0, 0, 1]":            "no other text between the rows",
	"\x1b[32m.O.\x1b[0m\n..O\nOOO":        `\x1b[32m.O.`,
	"[[0 1 0 ... 0 1]\n [0 0 1 ... 1 1]]": "left out",
	"[[0 1 0]\n ...\n [1 1 1]]":           "left out",
	"[0 1 0]\n[0 1 0]\n...\n[1 1 1]":      "left out",
	"    0  1  2\n0   0  1  0\n..  .. .. ..\n99  1  1  1": "left out",
	"9×3 Matrix{Int64}:\n 0  1  0\n ⋮\n 1  1  1":          "left out",
	"matrix(c(0,1,0,\n0,0,1,\n1,1,1), nrow = 3)":          "column by column",
	"cbind(c(0,1,0), c(0,0,1))":                           "column by column",
	"reshape([0 1 0 0 0 1], 2, 3)":                        "column by column",
	"np.array([0, 1, 0, 0, 0, 1])":                        "one list",
	"[[0 1; 1 1]]":                                        "semicolons",
	"[[0,1,0], row, [1,1,1]]":                             "expected a row",
	"[[0,1,0],[0,0,1]],[1,1,1]]":                          "another row",
	"[[0,1,0]]*3":                                         "end of the matrix",
	"[0,1,0]\n[0,0,1]\n1,1,1]":                            "another row",
	"0,1,0]\n[0,0,1]\n[1,1,1]":                            "line 1",
	"[[O,1,0],[0,0,1]]":                                   `column 0 holds the value "O"`,
	"[[0,,1],[0,0]]":                                      "expected 0 or 1",
	"[[0,1],[1,1}]":                                       "expected a cell or ]",
	"[[0.5,1],[1,1]]":                                     "0.5",
	"[[[0,1],[1,1]],[[1,1],[1,0]]]":                       "several matrices",
	"array(array(0 => 1, 2 => 1), array(1, 1))":           "the key 1",
	"{'a': [0, 1], 'b': [1, 1]}":                          "one list",
	"((0, 1), (1, 1))":                                    "rows or coordinates",
	"{{1,0},{2,1},{0,2}}":                                 "(x, y)",
	"(1, 2)\n(3, 4, 5)":                                   "a pair of coordinates",
	"(1, 2)\n(3, 4)\n5, 6":                                "another row",
	"(1, l)\n(3, 4)\n(5, 6)":                              "line 1",
	"x,y\n#REF!,1\n2,3":                                   "line 2",
	"x,y\n1.5,1":                                          "whole numbers",
	"1 0\n2 1\n0 2":                                       "x,y",
	"5\n1 0\n2 1\n0 2":                                    "x,y",
	"x,y,alive\n0,0,1\n1,0,0":                             "only the columns",
	"###\n010\n111":                                       "line 1",
	"[[None, 1], [1, 1]]":                                 "None",
	"DAD\nDDA\nAAA":                                       "which symbols are live",
	"[['O','X'],['X','X']]":                               "which symbols are live",
	"O,X\nX,X":                                            "which symbols are live",
	"🐶🐱\n🐱🐱":                                              "which symbols are live",
	".O.\n..O\nOOO the tail":                              "line 3",
	".#.\n..#\n### the tail":                              "line 3",
	"OOO <- the head\nO..\n.O.":                           "line 1",
	"111 is the head\n100\n010":                           "line 1",
	"010\n001\n111 is the tail":                           "line 3",
	"1 1 1 and that is the head\n1 0 0\n0 1 0":            "line 1",
	"0 1 0\n0 0 1\n1 1 1 and that is the tail":            "line 3",
	"\".O.\",\n\"..O\",\n\"O?O\"":                         "line 3",
	`[{"x":1,"y":0},{"x":2,"y":1,"alive":false}]`:         "pair 1",
	"[{x: 1, y: 0}, {x: 2, x: 1}]":                        "pair 1",
	"[{x: 1, y: 0}, {x: 2.5, y: 1}]":                      "pair 1",
	"[{x: 1, y: 0}, {x: 2, y: 1}":                         "cut short",
	"-X-\n--X\nXX*":                                       "line 3",
	"O1O\n001\n111":                                       "line 1",
	"-Xab\n--X-\nXXX-":                                    "line 1",
	"4 3\n" + gliderDots:                                  "line 1: this line gives the size",
	"2 3\n" + gliderGrid:                                  "size",
	"Generation 0\n" + gliderDots + "Generation 1\nOOO":   "one pattern",
	"⠬⠆\ngeneration 9, population 1,392, size 723 × 894":  "zoomed out",
	"Rule: Conway--\n" + gliderDots:                       "Conway--",
	"Hello.\n\n```\n[[0,1],\n[1]]\n```":                   "line 5: ragged",
	"[M2]\n*$\n**$\n4 2 0 0 0":                            "cut short",
	"x = 3, y = 3\nbo$2bo$":                               "cut short",
	strings.ReplaceAll(zipped("a.rle", "3o!"), "\x08\x00\x08\x00", "\x08\x00\x0c\x00"): "bzip2",
}

func TestRefusedPastes(t *testing.T) {
	for text, want := range refusedPastes {
		if doc, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v (%s), want an error with %q", text, err, summary(doc), want)
		}
	}
}

func TestStatedRules(t *testing.T) {
	for _, text := range []string{
		"!Rule: B36/S23\n" + gliderDots, "! rule = HighLife\n" + gliderDots, "# Rule: 23/36\n" + gliderGrid, gliderDots + "Rule: B36/S23", "Rule B36/S23\nbo$2bo$3o!",
		"#C Rule: B36/S23\n" + gliderRLE, "Rule: B36/S23\n```\n" + gliderRLE + "```", `{"rule": "B36/S23", "cells": ` + gliderLists + "}", `{"cells": ` + gliderLists + `, "rule": "B36/S23"}`,
		"xq4_153/b36s23", "xq4_153/B36/S23", "catagolue.appspot.com/object/xq4_153/b36s23/?a=1", "Rule: B36/S23\nx,y\n0,1",
	} {
		if doc, err := read(text); err != nil || doc.Pattern.Rule().String() != "B36/S23" || doc.Warnings != nil {
			t.Errorf("%q: got %s (%v)", text, summary(doc), err)
		}
	}
}

func TestChosenLiveSymbols(t *testing.T) {
	want := lifetest.Picture(".o. ..o ooo").Pattern()
	for text, live := range map[string]string{
		"XOX\nXXO\nOOO": "O", "OXO\nOOX\nXXX": "X", "D A D\nD D A\nA A A": "A", "101\n110\n000": "0", "[[1,0,1],[1,1,0],[0,0,0]]": "0", "bob\nbbo\nooo": "o",
		"X,O,X\nX,X,O\nO,O,O": "O", "⬛⬜⬛\n⬛⬛⬜\n⬜⬜⬜": "⬜", "-a-\n.-b\nabb": "ab", "0 2 0\n0 0 2\n2 2 2": "2", "['XOX','XXO','OOO']": "O", "bo$2bo$3o!": "X",
	} {
		doc, err := Read(t.Context(), strings.NewReader(text), ReadOptions{Live: live})
		if err != nil || !doc.Pattern.Equal(want) || doc.Warnings != nil {
			t.Errorf("%q with %s live: got %s (%v)", text, live, summary(doc), err)
		}
	}
}

func TestNamesAreNoCells(t *testing.T) {
	for _, text := range []string{"bob", "1000", "OOO", ".O.", "xs4_33.rle", "glider (1).rle", "a[1].json", "run(1,2).txt", "xs4_33/a.rle", ""} {
		if IsLiteral(text) {
			t.Errorf("%q is taken for cells", text)
		}
	}
}

// Every board of up to eight cells, and some large ones, must come back from every form that
// spells out its dead cells. Small boards are where a row can pass for a size or a caption.
func TestEveryBoardInEveryForm(t *testing.T) {
	random := lifetest.Seeded(1)
	for width := 1; width <= 4; width++ {
		for height := 1; width*height <= 8; height++ {
			for cells := range 1 << (width * height) {
				checkBoard(t, width, height, func(i int) bool { return cells>>i&1 == 1 })
			}
		}
	}
	for _, size := range [][2]int{{2, 25_000}, {70_001, 2}} {
		cells := random.Perm(size[0] * size[1])
		checkBoard(t, size[0], size[1], func(i int) bool { return cells[i]%2 == 0 })
		checkBoard(t, size[0], size[1], func(i int) bool { return i != len(cells)-1 })
		checkBoard(t, size[0], size[1], func(i int) bool { return i == len(cells)-1 })
	}
}

func checkBoard(t *testing.T, width, height int, alive func(i int) bool) {
	t.Helper()
	forms := []struct{ open, dead, live, betweenCells, betweenRows, close string }{
		{"", "0", "1", "", "\n", ""}, {"", "0", "1", ",", "\n", ""}, {"", "0", "1", " ", "\n", ""}, {"", "0.0", "1.0", " ", "\n", ""}, {"", ".", "O", "", "\n", ""},
		{"Start:\n", "0", "1", "\t", "\n", ""}, {"[[", "0", "1", ",", "],[", "]]"}, {"[[", "0", "1", " ", "]\n [", "]]"}, {"int a[][9] = {{", "0", "1", ", ", "},\n{", "}};"},
	}
	for _, f := range forms {
		rows := make([]string, height)
		for y := range rows {
			cells := make([]string, width)
			for x := range cells {
				cells[x] = f.dead
				if alive(y*width + x) {
					cells[x] = f.live
				}
			}
			rows[y] = strings.Join(cells, f.betweenCells)
		}
		text := f.open + strings.Join(rows, f.betweenRows) + f.close + "\n"
		doc, err := read(text)
		found := 0
		for cell := range doc.Pattern.Cells() {
			if alive(int(cell.Y)*width + int(cell.X)) {
				found++
			}
		}
		if err != nil || doc.Warnings != nil || doc.Width != int64(width) || doc.Height != int64(height) ||
			fmt.Sprint(found) != doc.Pattern.Population().String() || found != strings.Count(strings.Join(rows, ""), f.live) {
			t.Fatalf("%.200q: got %d×%d, %.200s (%v)", text, doc.Width, doc.Height, summary(doc), err)
		}
	}
}
