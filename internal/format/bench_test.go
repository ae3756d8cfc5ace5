package format

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
)

func soup(width, height int64) pattern.Pattern {
	random := lifetest.Seeded(1)
	var canvas pattern.Canvas
	for i := int64(0); i < width*height; i += 64 {
		canvas.SetWord(i%width, i/width, random.Uint64())
	}
	return canvas.Pattern()
}

func benchmarkRead(b *testing.B, data []byte) {
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Read(b.Context(), bytes.NewReader(data), ReadOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}

// Each format at two sizes, ten times apart: the bytes a second should be alike.
func BenchmarkRead(b *testing.B) {
	for _, f := range plainFormats {
		for _, height := range []int64{410, 4096} {
			b.Run(fmt.Sprintf("%s/4096x%d", f, height), func(b *testing.B) {
				benchmarkRead(b, []byte(mustWrite(b, soup(4096, height), f)))
			})
		}
	}
	b.Run("glider", func(b *testing.B) { benchmarkRead(b, []byte("bo$2bo$3o!")) })
}

func BenchmarkReadLarge(b *testing.B) {
	for _, name := range []string{"caterpillar", "gemini"} {
		b.Run(name, func(b *testing.B) {
			data, err := os.ReadFile(lifetest.Data(b, "large/"+name+".mc.gz"))
			if err != nil {
				b.Fatal(err)
			}
			benchmarkRead(b, data)
		})
	}
}

func BenchmarkWriteLarge(b *testing.B) {
	data, err := os.ReadFile(lifetest.Data(b, "large/caterpillar.mc.gz"))
	if err != nil {
		b.Fatal(err)
	}
	p := mustRead(b, string(data)).Pattern
	for _, f := range []Format{RLE, Macrocell} {
		b.Run(string(f), func(b *testing.B) { benchmarkWrite(b, p, f) })
	}
}

func benchmarkWrite(b *testing.B, p pattern.Pattern, f Format) {
	for b.Loop() {
		if _, err := Write(b.Context(), io.Discard, p, WriteOptions{Format: f}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	p := soup(4096, 4096)
	for _, f := range plainFormats {
		b.Run(string(f), func(b *testing.B) { benchmarkWrite(b, p, f) })
	}
}
