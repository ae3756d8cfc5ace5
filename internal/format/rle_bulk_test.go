package format

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/boundless-life/life/internal/budget"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
	"github.com/boundless-life/life/internal/rule"
)

// packNothing leaves everything to the plain reader.
func packNothing(_ []byte, _ *packed, start int) (used, end int) { return 0, start }

// refused is the outcome at a limit, which one reader may meet a little before another.
const refused = "refused"

func readBody(body string, pack packer) (p pattern.Pattern, outcome string) {
	in := newText(strings.NewReader(body), new(reservation))
	r := &reader{text: in, states: rule.PlainStates}
	r.builder.start(context.Background(), budget.New(16*fuzzMemory))
	if err := (&rleBody{reader: r, pack: pack}).read(); err != nil && !hasKind(err) {
		return p, fmt.Sprint(in.line, err)
	} else if err != nil {
		return p, refused
	}
	p, err := r.build()
	return p, fmt.Sprint(err, in.line, r.comments, r.doc.Warnings)
}

func checkPackers(t *testing.T, body string) {
	t.Helper()
	want, wantOutcome := readBody(body, packNothing)
	for name, pack := range map[string]packer{"portable": packPortably, "fastest": fastestPacker()} {
		if got, outcome := readBody(body, pack); outcome != refused && wantOutcome != refused && (outcome != wantOutcome || !got.Equal(want)) {
			t.Fatalf("the %s packer gives %s, and not %s, or other cells, for %.2000q", name, outcome, wantOutcome, body)
		}
	}
}

func TestPackersAgreeWithThePlainReader(t *testing.T) {
	random := lifetest.Seeded(1)
	odd := []string{"$", "\n", "\n\n", "12o", "10b", "0o", "3\no", "1\n1b", " ", "x", "\n#C 3o!\n", "2$", "999b"}
	for i := range 300 {
		var body strings.Builder
		rarity := 1 << random.IntN(14)
		for range 1 << random.IntN(16) {
			if random.IntN(rarity) == 0 {
				body.WriteString(odd[random.IntN(len(odd))])
			} else if random.IntN(10) < i%11 {
				body.WriteByte(byte('1' + random.IntN(9)))
			}
			body.WriteByte("bo"[random.IntN(2)])
		}
		checkPackers(t, body.String()+[]string{"!", "", "3", "%o!"}[i%4])
	}
}

func FuzzPackers(f *testing.F) {
	f.Add(strings.Repeat("b3o2bo9b\no", 20) + "$12o!")
	f.Fuzz(checkPackers)
}
