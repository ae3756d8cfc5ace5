package identify_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/identify"
)

func ExamplePattern() {
	p, err := life.FromMatrix([][]int{{0, 1, 1}, {1, 1, 0}, {0, 1, 0}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := identify.Pattern(context.Background(), p, identify.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Fate, result.Lifespan, result.Objects[0].Name)
	fmt.Println(result)
	// Output:
	// settles 1103 Block
	// Settles at generation 1103 with 116 cells: 8 blocks, 6 gliders, 4 beehives, 4 blinkers, 1 boat, 1 loaf, 1 ship.
	// Name: R-pentomino.
	// Proved.
}

func ExampleResult_MarshalJSON() {
	p, err := life.Named("acorn")
	if err != nil {
		log.Fatal(err)
	}
	result, err := identify.Pattern(context.Background(), p, identify.Options{MaxGenerations: 1000})
	if err != nil {
		log.Fatal(err)
	}
	text, err := json.Marshal(result)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
	// Output: {"fate":"unknown","proved":false,"generations":"1000","limit":"generations"}
}
