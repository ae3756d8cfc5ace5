package web

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/boundless-life/life"
)

// editorTests check that the page can be trusted: that it shows nothing untrue,
// and does nothing that was not asked for. They run on both transports.
var editorTests = []pageTest{
	{"undo after a run", life.Pattern{}, testUndoAfterARun},
	{"chart", named("r-pentomino"), testChart},
	{"panels keep up", drawn("o..o. ....o o...o .oooo"), testPanelsKeepUp},
	{"objects", named("acorn"), testObjects},
	{"double-click", glider, testDoubleClick},
	{"paste says what it did", glider, testPasteSaysWhatItDid},
	{"empty copy", glider, testEmptyCopy},
	{"held key", glider, testHeldKey},
	{"input", glider, testInput},
	{"way back", named("gosper-gun"), testWayBack},
	{"exact counts", named("gosper-gun"), testExactCounts},
	{"add from the catalog", glider, testAddFromTheCatalog},
}

func named(name string) life.Pattern {
	p, _ := life.Named(name)
	return p
}

func testUndoAfterARun(_ *testing.T, b tab) {
	b.press(kb.F2)
	for _, cell := range [][2]int{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
		b.drag(cell[0], cell[1], cell[0], cell[1])
	}
	b.press("a", chromedp.ModifierCtrl)
	b.press("    ")
	b.awaitCells(glider.Move(1, 1))
	b.press(kb.Escape)
	b.awaitTrue(`$("#selection").hidden`)
	b.press("z", chromedp.ModifierCtrl)
	b.awaitCells(glider)
	b.awaitGeneration("0")
	b.awaitText("#selection", "3 × 3")
}

func testChart(_ *testing.T, b tab) {
	b.press("  ")
	b.awaitGeneration("2")
	b.press("g1103" + kb.Enter)
	b.awaitText("#peak", "highest seen 116")
	b.awaitTrue(`/^M0 \d+( 1 \d+)? 2 \d+M1000 1000$/.test($("#chart-line").getAttribute("d"))`)
	// Undo takes back the run, but not what is known of it.
	b.press("z", chromedp.ModifierCtrl)
	b.awaitGeneration("0")
	b.awaitText("#peak", "highest seen 116")
	b.press("o", chromedp.ModifierCtrl)
	b.press("gosper-gun" + kb.Enter)
	b.awaitText("#name", "Gosper")
	b.press("g1e400" + kb.Enter)
	b.awaitText("#peak", "highest seen 1.666e399")
}

func testPanelsKeepUp(_ *testing.T, b tab) {
	b.press("i")
	b.awaitText("#panel", "5 × 4")
	b.press(">")
	b.awaitText("#panel", "4 × 5")
	b.press(kb.F6)
	b.awaitText("#panel", "south")
	b.press("y")
	b.awaitText("#panel", "north")
	b.drop(b.file("row.rle", "3o!"))
	b.awaitText("#panel", "Oscillator of period 2")

	// The generations before an edit hold another pattern than those after it.
	b.press("  ")
	b.awaitGeneration("2")
	b.press("a", chromedp.ModifierCtrl)
	b.press(kb.Delete)
	b.awaitText("#panel", "Dies")
	b.press(kb.Backspace)
	b.awaitText("#panel", "the selection alone, at generation 1")
}

func testObjects(t *testing.T, b tab) {
	b.press("g1000" + kb.Enter)
	b.awaitGeneration("1,000")
	b.press(kb.F6)
	b.awaitText("#panel", "Settles at generation 5,206")
	b.awaitText("#objects", "Objects at generation 5,206")
	var seen []string
	for _, label := range []string{"Blinker 1 of 41", "Blinker 2 of 41"} {
		b.click("#object-kinds button")
		b.awaitText("#objects-position", label)
		b.awaitGeneration("5,206")
		b.awaitTrue(fmt.Sprintf("scene.marked && !%q.includes(`(${scene.marked.x}, ${scene.marked.y})`)", strings.Join(seen, "")))
		box := evaluate[[4]int64](b, "return Object.values(scene.marked).map(Number)")
		marked := life.NewRect(box[0], box[1], box[2], box[3])
		if cells := b.shown().Clip(marked); cells.Population().Int64() != 3 || box[2]*box[3] != 15 {
			t.Errorf("%v is marked, and holds %v", marked, cells)
		}
		b.awaitTrue("((p) => p.left < innerWidth / 2 && p.right > innerWidth / 2)(scene.projection.place(scene.marked))")
		seen = append(seen, marked.String())
	}
	b.press(" ")
	b.awaitTrue("!scene.marked")
}

func testDoubleClick(_ *testing.T, b tab) {
	doubleClick := func(selector string) {
		place, now := b.middleOf(selector), time.Now()
		b.clickAt(place, now, 1)
		b.awaitTrue(`!$("dialog[open]")`)
		b.clickAt(place, now.Add(100*time.Millisecond), 2)
	}
	b.press(kb.F2 + "u")
	doubleClick("#rules [value='B36/S23']")
	b.awaitText("#rule", "B36/S23")
	b.awaitCells(glider)
	b.press("o", chromedp.ModifierCtrl)
	doubleClick("[data-action=new]")
	b.awaitCells(life.Pattern{})
	b.awaitText("#notice", "The rule is still B36/S23")
	b.click("#notice-action")
	b.awaitText("#rule", "B3/S23")

	b.press("o", chromedp.ModifierCtrl)
	b.press("glider")
	b.awaitTrue(`$("#catalog button")?.value === "glider"`)
	doubleClick("#catalog button")
	b.awaitCells(glider)
	folder := b.allowDownloads()
	b.press("s", chromedp.ModifierCtrl)
	doubleClick("#formats [value=rle]")
	b.awaitFile(filepath.Join(folder, "glider.rle"))
	b.awaitCells(glider)
}

func testPasteSaysWhatItDid(_ *testing.T, b tab) {
	b.setClipboard("x = 3, y = 1, rule = B36/S23\n3o")
	b.pressPaste()
	b.awaitText("#notice", "the closing ! is missing")
	b.awaitText("#notice", "meant for the rule B36/S23")
	b.press("z", chromedp.ModifierCtrl)
	b.press("    ")
	b.awaitGeneration("4")
	b.press("ax", chromedp.ModifierCtrl)
	b.awaitCells(life.Pattern{})
	b.press(kb.Escape + kb.Escape)
	b.awaitTrue(`$("#selection").hidden`)
	b.pressPaste()
	b.awaitText("#selection", "3 × 3")
	b.awaitGeneration("4")
}

func testEmptyCopy(t *testing.T, b tab) {
	b.setClipboard("kept")
	b.press(kb.F4)
	b.drag(5, 0, 7, 2)
	for _, key := range []string{"c", "x"} {
		b.press(key, chromedp.ModifierCtrl)
		b.awaitText("#notice.error", "no live cell")
		if text := b.clipboard(); text != "kept" {
			t.Errorf("the clipboard holds %q", text)
		}
		b.press(kb.Escape)
	}
}

func testHeldKey(_ *testing.T, b tab) {
	b.press("a", chromedp.ModifierCtrl)
	b.press(strings.Repeat(kb.ArrowRight, 5), chromedp.ModifierCtrl)
	b.awaitCells(glider.Move(5, 0))
	b.press("z", chromedp.ModifierCtrl)
	b.awaitCells(glider)
	b.awaitTrue("scene.selection?.x === 0n")

	b.press("  u")
	b.click("#rules [value='B36/S23']")
	b.awaitTrue(`!$("dialog[open]")`)
	b.press("r")
	b.awaitGeneration("0")
	b.awaitTrue(`$("#rule").textContent === "B36/S23" && $("#selection").hidden`)

	b.press("a", chromedp.ModifierCtrl)
	b.awaitText("#selection", "3 × 3")
	b.press("uB3/S23:T8,8" + kb.Enter)
	b.awaitTrue(`$("#rule").textContent === "B3/S23:T8,8" && $("#selection").hidden`)
}

func testInput(_ *testing.T, b tab) {
	b.press("t")
	b.do(
		chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, 300, 300, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, 301, 300, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, 301, 300, chromedp.ButtonLeft, chromedp.ClickCount(1)),
	)
	// Text that is refused stays in the field to be mended.
	b.press("g1200x" + kb.Enter)
	b.awaitText("#notice.error", "cannot go")
	b.press(kb.Backspace + kb.Enter + kb.F4)
	b.awaitTrue(`scene.tool === "select" && $("#notice").hidden`)
	b.awaitGeneration("1,200")
	b.awaitTrue(`$("#follow").ariaPressed === "true"`)

	// Each key moves a slider by one stop, whether or not a frame comes between two keys.
	evaluate[bool](b, `$("#timeline").focus(); return true`)
	for _, generation := range []string{"1,199", "1,198", "1,196", "1,195"} {
		b.press(kb.ArrowLeft)
		b.awaitGeneration(generation)
	}
	b.press(strings.Repeat(kb.ArrowLeft, 16))
	b.awaitGeneration("1,176")
	evaluate[bool](b, `$("#speed").focus(); return true`)
	b.press(strings.Repeat(kb.ArrowRight, 6))
	b.awaitText("#speed-label", "1,024/s")

	call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventTypeRawKeyDown, Key: "я", Code: "KeyZ", Modifiers: int64(chromedp.ModifierCtrl),
	})
	b.awaitGeneration("0")
}

func testWayBack(_ *testing.T, b tab) {
	const gunInView = "scene.projection.cellSize >= 1 && ((p) => p.right > 0 && p.left < innerWidth && p.bottom > 0 && p.top < innerHeight)" +
		"(scene.projection.place({x: 0n, y: 0n, width: 36n, height: 9n}))"
	fit := func() {
		b.press("f")
		b.awaitTrue("scene.projection.scale > 80")
	}
	b.press("g2^100" + kb.Enter)
	b.awaitGeneration("1.267e30")
	fit()
	b.press("h")
	b.awaitTrue(gunInView)

	fit()
	left, top := b.at(0, 0)
	b.wheel(left-5, top-3, -92)
	b.awaitTrue(gunInView)

	b.press("p1e20" + kb.Tab + "-5" + kb.Enter)
	b.awaitTrue("((c) => c.x === 10n ** 20n && c.y === -5n)(scene.projection.cellAt(innerWidth / 2, innerHeight / 2))")
}

func testExactCounts(t *testing.T, b tab) {
	b.press("g888888888888888" + kb.Enter)
	b.awaitGeneration("888,888,888,888,888")
	if evaluate[bool](b, `return $("#generation").scrollWidth > $("#generation").clientWidth`) {
		t.Error("the generation is cut off")
	}
	b.press("g3e20" + kb.Enter)
	b.awaitText("#population", "5.000e19")
	b.click("#count")
	b.awaitText("#panel", "300,000,000,000,000,000,000")
	// The gun has 36 cells, and adds five in each 30 generations.
	b.awaitText("#panel", "50,000,000,000,000,000,036")

	b.drop(t.TempDir())
	b.awaitText("#notice.error", "folder")
}

func testAddFromTheCatalog(_ *testing.T, b tab) {
	b.press("p10" + kb.Tab + "0" + kb.Enter)
	b.awaitTrue(`!$("dialog[open]")`)
	b.press("o", chromedp.ModifierCtrl)
	b.press("block")
	b.awaitTrue(`$("#catalog button")?.value === "block"`)
	b.click("#catalog .add")
	b.awaitText("#selection", "2 × 2")
	b.awaitCells(glider.Union(drawn("oo oo").Move(9, -1)))
}
