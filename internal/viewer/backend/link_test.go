package backend

import (
	"encoding/json"
	"errors"
	"math/big"
	"strings"
	"testing"

	"github.com/boundless-life/life"
)

func newBackend(t *testing.T, start life.Pattern) *Backend {
	t.Helper()
	b := New(t.Context(), Options{Start: start})
	t.Cleanup(b.Close)
	return b
}

// arrived waits for the end of a jump.
func arrived(b *Backend) life.Pattern {
	state := b.State()
	for ; state.Target != nil; state = b.State() {
		<-state.Outdated
	}
	return state.Pattern
}

func TestSharedLinksOpenAsTheSame(t *testing.T) {
	gun, _ := life.Named("gosper-gun")
	far, _ := gun.Advance(1e12)
	torus, _ := life.ParseRule("B36/S23:T100,100")
	soup, _ := life.RandomSoup("link", 90, 90, 0.4)
	large, _ := life.RandomSoup("link", 600, 600, 0.5)
	dying, _ := life.ParseRule("B3/S8")
	for name, test := range map[string]struct {
		start life.Pattern
		ahead int64
	}{
		"built in":                 {gun, 1e12},
		"built in, but moved":      {gun.Move(-7, 1e15), 30},
		"too many cells for RLE":   {far, 1},
		"on a torus":               {soup.Centered().WithRule(torus).WithName("Soup & <more>"), 50},
		"small only after a while": {large.WithRule(dying), 30},
		"empty":                    {life.Pattern{}, 0},
	} {
		sender, reader := newBackend(t, test.start), newBackend(t, gun)
		sender.player.GoTo(new(big.Int).Add(test.start.Generation(), big.NewInt(test.ahead)))
		want := arrived(sender)
		sender.camera.LookAt(big.NewInt(-3), big.NewInt(1e18), 2.5)
		l, err := sender.share(t.Context())
		text, _ := json.Marshal(l)
		_, openErr := reader.openLink(t.Context(), strings.NewReader(string(text)))
		got := arrived(reader)
		if err != nil || openErr != nil || !got.Equal(want) || got.Rule() != want.Rule() || got.Name() != want.Name() ||
			got.Generation().Cmp(want.Generation()) != 0 {
			t.Errorf("%s: %.200s opens as %v (%v, %v)", name, text, got, err, openErr)
		}
		if x, y := reader.camera.Center(); x.Int64() != -3 || y.Int64() != 1e18 || reader.camera.Scale() != 2.5 || reader.needsFit {
			t.Errorf("%s: the camera is at %+v", name, reader.camera.Viewpoint())
		}
	}
	if _, err := newBackend(t, large).share(t.Context()); !errors.Is(err, life.ErrTooLarge) || !strings.Contains(err.Error(), "file") {
		t.Errorf("sharing a large soup: %v", err)
	}
}

func TestUndoDoesNotLeadToADemonstrationThatWasNeverShown(t *testing.T) {
	gun, _ := life.Named("gosper-gun")
	b := New(t.Context(), Options{Start: gun, Welcome: true})
	defer b.Close()
	for i, name := range []string{"glider", "block"} {
		if _, err := b.openLink(t.Context(), strings.NewReader(`{"pattern":"`+name+`"}`)); err != nil {
			t.Fatal(err)
		}
		if canUndo := b.State().CanUndo; canUndo != (i > 0) {
			t.Errorf("after the link to %s, CanUndo is %v", name, canUndo)
		}
	}
}

func TestBadLinksChangeNothing(t *testing.T) {
	glider, _ := life.Named("glider")
	b := newBackend(t, glider)
	data := linkData(t.Context(), glider, 0)
	for fields, want := range map[string]string{
		`"pattern":"glidr"`:                                 "glider",
		`"pattern":"link_test.go"`:                          "name",
		`"pattern":"block","data":"` + data + `"`:           "both",
		`"data":"` + data[:len(data)/4*2] + `"`:             "cannot open the link",
		`"data":"?"`:                                        "damaged",
		`"pattern":"block","rule":"B9"`:                     "B9",
		`"pattern":"pulsar","rule":"B3/S23:T4,4"`:           "grid",
		`"pattern":"block","generation":"soon"`:             "generation",
		`"pattern":"block","generation":"-1"`:               "cannot go back",
		`"pattern":"block","generation":"1e99999"`:          "generation",
		`"pattern":"block","x":"1.5"`:                       "x:",
		`"pattern":"block","zoom":"NaN"`:                    "zoom",
		`"pattern":"` + strings.Repeat("o", maxLink) + `!"`: "too long",
	} {
		if _, err := b.openLink(t.Context(), strings.NewReader("{"+fields+"}")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want it to name %q", fields, err, want)
		}
	}
	if b.State().CanUndo {
		t.Error("a bad link changed the pattern")
	}
}
