package format

import (
	"bytes"
	"errors"
	"math/big"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/pattern"
)

func TestMacrocellWithLittleMemory(t *testing.T) {
	p, err := pattern.RandomSoup("sparse", 500, 500, 0.02)
	if err != nil {
		t.Fatal(err)
	}
	p = p.Move(big.NewInt(-7), big.NewInt(3))
	var ample, tight bytes.Buffer
	if err := errors.Join(Write(&ample, p, Macrocell), WriteOptions{Memory: 1000}.Write(&tight, p, Macrocell)); err != nil {
		t.Fatal(err)
	}
	if tight.Len() <= ample.Len() {
		t.Errorf("the writer forgot nothing: %d bytes against %d", tight.Len(), ample.Len())
	}
	if doc, err := Read(&tight, ReadOptions{}); err != nil || len(doc.Warnings) > 0 || !doc.Pattern.Equal(p) {
		t.Errorf("the cells differ (%v, %v)", err, doc.Warnings)
	}
	if _, err := Read(&ample, ReadOptions{Memory: 50_000}); !errors.Is(err, budget.ErrOutOfMemory) {
		t.Errorf("reading within 50 kB: %v", err)
	}
}
