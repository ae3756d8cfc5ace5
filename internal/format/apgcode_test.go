package format

import (
	"slices"
	"testing"

	"github.com/boundless-life/life/internal/lifetest"
)

func TestApgcodes(t *testing.T) {
	for code, picture := range map[string]string{
		"xs4_33":         "oo oo",
		"XS7_178C":       "oo.. .o.. .o.o ..oo",
		"xq4_153":        "ooo ..o .o.",
		"xs0_0":          "",
		"xp1_1zzw1x1y11": "o . . . . . . . . . ..o...o.....o",
	} {
		if got := mustRead(t, code).Pattern; !got.Equal(lifetest.Picture(picture).Pattern()) {
			t.Errorf("%s gives\n%s", code, Brief(got))
		}
	}
}

func TestWechslerComesBack(t *testing.T) {
	random := lifetest.Seeded(1)
	for range 100 {
		p := lifetest.Soup(random, -7, 9, random.Int64N(200), random.Int64N(30), 1/float64(1+random.IntN(300))).Pattern()
		code := string(AppendWechsler([]byte("xp2_"), slices.Collect(p.Cells())))
		if !mustRead(t, code).Pattern.Equal(p.AtOrigin()) {
			t.Errorf("%s is not\n%s", code, Brief(p))
		}
	}
}
