package life_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/boundless-life/life"
)

func ExampleReadOptions_ReadEach() {
	stream := "x = 3, y = 3\nbo$2bo$3o!\n[[1,2]]\nxs4_33\n"
	for doc, err := range (life.ReadOptions{}).ReadEach(context.Background(), strings.NewReader(stream)) {
		if err != nil {
			fmt.Println(doc.Line, "is bad")
			continue
		}
		fmt.Println(doc.Line, "has", doc.Pattern.Population(), "cells")
	}
	// Output:
	// 1 has 5 cells
	// 3 is bad
	// 4 has 4 cells
}
