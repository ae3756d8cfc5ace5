package pattern

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestFoldVisitsWhatSquareBuilds(t *testing.T) {
	leaf := func(rows *Leaf) string { return fmt.Sprint(HashLeaf(rows)) }
	branch := func(level int, children [4]string) string { return fmt.Sprint(level, children) }
	var describe func(n *Node) string
	describe = func(n *Node) string {
		switch {
		case n == nil:
			return ""
		case n.Level == LeafLevel:
			return leaf(n.Leaf)
		}
		c := n.Children
		return branch(n.Level, [4]string{describe(c[0]), describe(c[1]), describe(c[2]), describe(c[3])})
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		p, err := RandomSoup(fmt.Sprint(i), 1+random.Int64N(200), 1+random.Int64N(200), []float64{0, 0.001, 0.5, 1}[i%4])
		if err != nil {
			t.Fatal(err)
		}
		grid := []int64{1, 32, 64}[i%3]
		x, y := big.NewInt((random.Int64N(300)-150)/grid*grid), big.NewInt((random.Int64N(300)-150)/grid*grid)
		level := LeafLevel + random.IntN(5)
		if got, want := Fold(p, x, y, level, leaf, branch), describe(p.Square(x, y, level)); got != want {
			t.Fatalf("soup %d, level %d at (%v, %v):\n%s\nwant\n%s", i, level, x, y, got, want)
		}
	}
}
