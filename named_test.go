package life_test

import (
	"errors"
	"fmt"

	"github.com/boundless-life/life"
)

func ExampleNamed() {
	gun, _ := life.Named("gosper-gun")
	fmt.Println(gun.Name(), gun.Population())

	_, err := life.Named("acron")
	fmt.Println(errors.Is(err, life.ErrUnknownName), err)
	// Output:
	// Gosper glider gun 36
	// true no built-in pattern has the name "acron": did you mean acorn?
}

func ExampleNames() {
	fmt.Println(life.Names()[:3])
	// Output: [Block Beehive Loaf]
}
