package life_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/boundless-life/life"
)

func ExampleParse() {
	for _, text := range []string{"bo$2bo$3o!", "[[0,1,0],[0,0,1],[1,1,1]]", ".O.\n..O\nOOO"} {
		glider, err := life.Parse(text)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(glider.Matrix())
	}
	// Output:
	// [[0 1 0] [0 0 1] [1 1 1]] <nil>
	// [[0 1 0] [0 0 1] [1 1 1]] <nil>
	// [[0 1 0] [0 0 1] [1 1 1]] <nil>
}

func ExampleRead() {
	p, err := life.Read(strings.NewReader("#N Replicator\nx = 5, y = 5, rule = HighLife\n2b3o$bo2bo$o3bo$o2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Name(), p.Rule(), p.Population())
	// Output: Replicator B36/S23 12
}

func ExampleRead_errors() {
	_, err := life.Read(strings.NewReader("x = 3, y = 1\n3%o!"))
	if syntax, ok := errors.AsType[*life.SyntaxError](err); ok {
		fmt.Println("look at line", syntax.Line)
	}
	_, err = life.Read(strings.NewReader("x = 3, y = 1, rule = WireWorld\n3o!"))
	fmt.Println(errors.Is(err, life.ErrUnsupportedRule))
	// Output:
	// look at line 2
	// true
}

func ExampleReadFile() {
	p, err := life.ReadFile("testdata/glider.rle")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Name(), p.Population())
	// Output: Glider 5
}

func ExamplePattern_Write() {
	glider, err := life.Parse("bo$2bo$3o!")
	if err != nil {
		log.Fatal(err)
	}
	for _, format := range []life.Format{life.JSON, life.RLE, life.Plaintext, life.Apgcode} {
		if err := glider.Write(os.Stdout, format); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// [[0,1,0],[0,0,1],[1,1,1]]
	// x = 3, y = 3, rule = B3/S23
	// bo$2bo$3o!
	// .O.
	// ..O
	// OOO
	// xq4_153
}

func ExamplePattern_String() {
	blinker, _ := life.Parse("3o!")
	later, _ := blinker.Advance(1)
	line, _ := life.Parse("50000o!")
	fmt.Print(later, "and ", line)
	// Output:
	// #CXRLE Pos=1,-1 Gen=1
	// x = 1, y = 3, rule = B3/S23
	// o$o$o!
	// and 50000 live cells in 50000×1 at (0, 0), generation 0, rule B3/S23
}

func ExampleReadOptions_Read() {
	options := life.ReadOptions{Memory: 64 << 20}
	doc, err := options.Read(context.Background(), strings.NewReader("bo$2bo$3o"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Format, doc.Pattern.Population(), doc.Warnings)
	// Output: rle 5 [the closing ! is missing: the file may be cut short]
}

func ExampleReadOptions_Lookup() {
	torus, err := life.ParseRule("B3/S23:T8,8")
	if err != nil {
		log.Fatal(err)
	}
	for _, text := range []string{"glider", "[[1,1,1]]", "xs4_33"} {
		doc, err := life.ReadOptions{Rule: &torus}.Lookup(context.Background(), text)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(doc.Pattern.Bounds())
	}
	// Output:
	// 3×3 at (-1, -1)
	// 3×1 at (-1, 0)
	// 2×2 at (-1, -1)
}

func ExampleWriteOptions_Save() {
	replicator, err := life.Parse("x = 5, y = 5, rule = HighLife\n2b3o$bo2bo$o3bo$o2bo$3o!")
	if err != nil {
		log.Fatal(err)
	}
	folder, err := os.MkdirTemp("", "life")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	warnings, err := life.WriteOptions{}.Save(context.Background(), filepath.Join(folder, "replicator.cells.gz"), replicator)
	fmt.Println(warnings, err)
	// Output: [the format cells cannot hold the rule B36/S23; rle and mc can] <nil>
}

func ExampleFormatOf() {
	fmt.Println(life.FormatOf("caterpillar.mc.gz"))
	fmt.Println(life.Formats())
	// Output:
	// mc <nil>
	// [json grid csv rle cells life105 life106 mc apgcode]
}
