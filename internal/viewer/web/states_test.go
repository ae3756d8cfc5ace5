package web

import (
	"fmt"
	"image/color"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/draw/raster"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
)

// stateTests check the rules that have more than two states, or B0. They run on both transports.
var stateTests = []pageTest{
	{"states are drawn", life.Pattern{}, testDrawingStates},
	{"states are kept", life.Pattern{}, testStatesAreKept},
	{"states on a phone", inStates("/2/256", "1"), testStatesOnAPhone},
	{"states of the envelope", glider, testEnvelope},
	{"states by the rule's name", drawn("o o"), testRulesByName},
}

// inStates returns the pattern whose rows are these words, with a digit or a dot for each cell.
func inStates(rule, rows string) life.Pattern {
	r, err := life.ParseRule(rule)
	p := life.Pattern{}.WithRule(r)
	for y, row := range strings.Fields(rows) {
		for x, digit := range row {
			if digit != '.' && err == nil {
				p, err = p.WithState(int64(x), int64(y), int(digit-'0'))
			}
		}
	}
	if err != nil {
		panic(err)
	}
	return p
}

func afterInStates(p life.Pattern, generations int) life.Pattern {
	tree := pattern.Pattern(p)
	return life.Pattern(lifetest.StatesOf(tree).Advance(tree.Rule(), 0, generations).Pattern(tree.Rule()))
}

// lightColors returns the colors of a rule's states in the light theme, whose own two are those of base.css.
func lightColors(r life.Rule) []color.RGBA {
	colors := raster.Colors(r, raster.RGB(0xffffff), raster.RGB(0x000000))
	if colors[0] != raster.Night {
		colors[0], colors[1] = raster.RGB(0xfafaf7), raster.RGB(0x1b2430)
	}
	return colors
}

// awaitStates waits until the backend holds these states, and the screen has their colors
// in and around the pattern. A selection would tint them, so it is left out of the screen.
func (b tab) awaitStates(want life.Pattern) {
	b.t.Helper()
	box, colors := want.StateBounds(), lightColors(want.Rule())
	x, y, width, height := box.X.Int64()-1, box.Y.Int64()-1, box.Width.Int64()+2, box.Height.Int64()+2
	script := strings.Replace(readScreen, "canvas:not(.bare)", "#cells", 1) + fmt.Sprintf(`
		return Array.from({length: %[3]d * %[4]d}, (_, i) => {
			const p = scene.projection.place({x: BigInt(%[1]d + i %% %[3]d), y: BigInt(%[2]d + Math.floor(i / %[3]d)), width: 1n, height: 1n});
			return colorAt(Math.floor((p.left + p.right) / 2), Math.floor((p.top + p.bottom) / 2));
		})`, x, y, width, height)
	b.await(func() string {
		if held := b.shown(); !held.Equal(want) || held.Rule() != want.Rule() {
			return fmt.Sprintf("the backend holds\n%v\nwant\n%v", held, want)
		}
		for i, seen := range evaluate[[][3]int](b, script) {
			x, y := x+int64(i)%width, y+int64(i)/width
			if c := colors[want.State(x, y)]; seen != [3]int{int(c.R), int(c.G), int(c.B)} {
				return fmt.Sprintf("the cell (%d, %d) has the color %v, want %v", x, y, seen, c)
			}
		}
		return ""
	})
}

// awaitColor waits until some pixel has the color of a state.
func (b tab) awaitColor(r life.Rule, state int) {
	b.t.Helper()
	c := lightColors(r)[state]
	b.awaitTrue(fmt.Sprintf(`(() => { %s return data.some((red, i) => i %% 4 === 0 && red === %d && data[i + 1] === %d && data[i + 2] === %d); })()`,
		readScreen, c.R, c.G, c.B))
}

func testDrawingStates(_ *testing.T, b tab) {
	b.press(kb.F2 + "uLifeHistory" + kb.Enter)
	b.awaitText("#pens", "Alive")
	b.drag(0, 0, 2, 0)
	b.click("#swatches [value='6']")
	b.awaitText("#pens", "Wall")
	b.drag(2, 0, 3, 0)
	b.press("S")
	b.drag(0, 1, 1, 1)
	b.press("sss")
	b.drag(2, 1, 3, 1)
	b.awaitStates(inStates("LifeHistory", "1166 5522"))
	b.awaitText("#cell", "Dead, has lived")

	// A stroke that starts on the pen's own state erases, and so does the eraser in any state.
	b.drag(3, 1, 3, 0)
	b.press(kb.F3)
	b.drag(0, 1, 0, 1)
	b.awaitStates(inStates("LifeHistory", "116 .52"))
	b.awaitTrue(`!$("#pens").checkVisibility()`)

	b.press(kb.F2)
	evaluate[bool](b, `$("#swatches :checked").focus(); return true`)
	b.press(kb.ArrowRight + "d")
	b.awaitStates(inStates("LifeHistory", "116 352"))

	// The pen falls back to state 1 in a rule that lacks its state.
	b.press("uBrain" + kb.Enter)
	b.awaitText("#rule", "/2/3")
	b.drag(3, 0, 3, 0)
	b.awaitStates(inStates("Brain", "11.1 11"))
}

func testStatesAreKept(t *testing.T, b tab) {
	b.drop(b.file("marks.rle", "x = 3, y = 2, rule = LifeHistory\nBAC$DEB!"))
	start := inStates("LifeHistory", "213 452")
	b.awaitStates(start)
	b.awaitTrue(`$("#notice").hidden`)
	b.press("i")
	b.awaitText("#panel", "3 × 2")
	b.awaitText("#panel", "State 22")
	b.press("ix")
	b.awaitStates(inStates("LifeHistory", "312 254"))
	b.press("a", chromedp.ModifierCtrl)
	b.press(">")
	b.awaitStates(inStates("LifeHistory", "23 51 42"))
	b.press("zz", chromedp.ModifierCtrl)
	b.awaitStates(start)

	b.allowClipboard()
	b.press(kb.F4)
	b.drag(1, 0, 2, 1)
	b.press("x", chromedp.ModifierCtrl)
	b.awaitStates(inStates("LifeHistory", "2 4"))
	b.drag(5, 1, 5, 1)
	b.pressPaste()
	b.awaitStates(inStates("LifeHistory", "2...13 4...52"))
	b.press(kb.ArrowLeft, chromedp.ModifierCtrl)
	edited := inStates("LifeHistory", "2..13 4..52")
	b.awaitStates(edited)

	b.reload()
	b.awaitStates(edited)
	for _, name := range []string{"marks.rle", "marks.mc"} {
		if saved := parse(t, b.download(name)); !saved.Equal(edited) {
			t.Errorf("%s holds %v", name, saved)
		}
	}
	b.click("[data-action=share]")
	b.awaitText("#notice", "Link copied")
	_, shared, _ := strings.Cut(b.clipboard(), "#")
	b.follow("pattern=glider")
	b.awaitCells(glider)
	b.follow(shared)
	b.awaitStates(edited)

	// Marks that are pasted into a two-state pattern stay, and bring their rule.
	b.follow("pattern=block")
	b.awaitCells(drawn("oo oo"))
	b.setClipboard("x = 1, y = 1, rule = LifeHistory\nD!")
	b.drag(4, 0, 4, 0)
	b.pressPaste()
	b.awaitStates(inStates("LifeHistory", "11..4 11"))
}

func testStatesOnAPhone(_ *testing.T, b tab) {
	b.do(chromedp.EmulateViewport(360, 700, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.awaitTrue(`scene.projection.cellAt(180, 350).x === 0n`)
	tapCell := func(x int) {
		left, top := b.at(x, 0)
		b.touch([][2]float64{{left, top}})
	}
	b.touch([][2]float64{b.middleOf("[data-action=draw]")})
	b.awaitText("#pens", "Alive")
	b.awaitControls("button, #swatches :nth-child(-n+7)")
	b.touch([][2]float64{b.middleOf("#swatches [value='7']")})
	b.awaitText("#pens", "state 7")
	tapCell(2)
	b.press("SSSSSSS")
	b.awaitControls("#swatches [value='255']")
	tapCell(4)
	want, _ := inStates("/2/256", "1.7").WithState(4, 0, 255)
	b.awaitStates(want)
}

func testEnvelope(_ *testing.T, b tab) {
	b.click("#envelope")
	b.awaitText("#rule", "LifeHistory")
	b.press("g12" + kb.Enter)
	history := inStates("LifeHistory", ".1 ..1 111")
	b.awaitStates(afterInStates(history, 12))
	b.awaitTrue(`$("#envelope").ariaPressed === "true"`)
	b.press(kb.F6)
	b.awaitText("#panel", "c/4 diagonal")
	b.press(kb.Escape + "e")
	b.awaitCells(glider.Move(3, 3))
	b.awaitText("#rule", "B3/S23")

	b.press("e")
	b.awaitText("#notice", "from this generation on")
	b.click("#notice-action")
	b.awaitStates(history)

	// From far away the envelope is still there, and Fit shows all of it.
	b.press("g1e12" + kb.Enter)
	b.awaitGeneration("1,000,000,000,000")
	b.press("f")
	b.awaitTrue("scene.projection.scale > 20")
	b.awaitColor(history.Rule(), 2)
	b.press("c", chromedp.ModifierCtrl)
	b.awaitText("#notice.error", "too large for the clipboard")
}

func testRulesByName(_ *testing.T, b tab) {
	b.press("uStar Wars" + kb.Enter)
	b.awaitText("#rule", "345/2/4")
	b.press("   ")
	b.awaitStates(afterInStates(inStates("345/2/4", "1 1"), 3))
	b.press("e")
	b.awaitText("#notice.error", "no envelope")

	// The live cells of this ship of Brian's Brain would explode by themselves.
	b.follow("pattern=BA$BA!&rule=B2/S/C3")
	b.awaitStates(inStates("Brain", "21 21"))
	b.press(kb.F6)
	b.awaitText("#panel", "paceship")
	b.press(kb.Escape)
	b.follow("pattern=2B$2B!&rule=Brain&zoom=-1")
	b.awaitText("#population", "0")
	b.awaitColor(inStates("Brain", "").Rule(), 2)

	b.follow("pattern=glider")
	b.awaitCells(glider)
	b.press("uB026/S1" + kb.Enter)
	b.awaitText("#rule", "B026/S1")
	b.press("   ")
	b.awaitStates(afterInStates(inStates("B026/S1", ".1 ..1 111"), 3))
	b.drag(9, 0, 9, 0)
	b.awaitText("#cell", "Alive on a live background, 8 neighbors")
}
