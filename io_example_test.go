package life_test

import (
	"errors"
	"fmt"
	"log"
	"os"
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
	_, err = life.Read(strings.NewReader("x = 3, y = 1, rule = B03/S23\n3o!"))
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
