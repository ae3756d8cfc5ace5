package census_test

import (
	"context"
	"fmt"
	"log"

	"github.com/boundless-life/life/census"
)

func ExampleRun() {
	result, err := census.Run(context.Background(), 10, census.Options{Seed: "l_kEwHfF3ArtPb"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Objects["xs4_33"], "blocks")
	fmt.Println("ponds in the soups", result.Samples["xs8_6996"])
	fmt.Println("soup", result.Longest[0].Soup, "lasts", result.Longest[0].Generations, "generations")
	// Output:
	// 79 blocks
	// ponds in the soups [1 9]
	// soup 9 lasts 4406 generations
}
