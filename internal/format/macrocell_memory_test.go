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
	ample.WriteString(mustWrite(t, p, Macrocell))
	memory := budget.New(1000)
	if _, err := Write(t.Context(), &tight, p, WriteOptions{Format: Macrocell, Budget: memory}); err != nil || memory.Used() != 0 {
		t.Fatalf("got %v, with %d bytes still reserved", err, memory.Used())
	}
	if tight.Len() <= ample.Len() {
		t.Errorf("the writer forgot nothing: %d bytes against %d", tight.Len(), ample.Len())
	}
	if doc, err := Read(t.Context(), &tight, ReadOptions{}); err != nil || len(doc.Warnings) > 0 || !doc.Pattern.Equal(p) {
		t.Errorf("the cells differ (%v, %v)", err, doc.Warnings)
	}
	if _, err := Read(t.Context(), &ample, ReadOptions{Budget: budget.New(50_000)}); !errors.Is(err, budget.ErrOutOfMemory) {
		t.Errorf("reading within 50 kB: %v", err)
	}
}
