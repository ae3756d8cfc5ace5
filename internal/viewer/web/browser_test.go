package web

import (
	"fmt"
	"image/gif"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/boundless-life/life"
)

// pageTest is a test of the page, which shows the pattern start at first.
type pageTest struct {
	name  string
	start life.Pattern
	run   func(*testing.T, tab)
}

// onBothTransports are the tests that life serve and the static site must both pass.
func onBothTransports() []pageTest {
	// This soup stays chaotic and never repeats, so a long jump never ends.
	seeds, _ := life.ParseRule("B2/S:T200,200")
	soup, _ := life.RandomSoup("endless", 200, 200, 0.2)
	return slices.Concat([]pageTest{
		{"draw and run", life.Pattern{}, testDrawAndRun},
		{"clipboard", glider, testClipboard},
		{"paste alone", glider, testPasteAlone},
		{"open", glider, testOpen},
		{"reload and save", glider.WithName("Glider"), testReloadAndSave},
		{"long jump", soup.Centered().WithRule(seeds), testLongJump},
		{"panels", glider, testPanels},
		{"keyboard", life.Pattern{}, testKeyboard},
		{"touch editing", drawn("oo oo"), testTouchEditing},
		{"zoomed out", glider, testZoomedOut},
		{"out of view", glider, testOutOfView},
		{"phone", glider, testPhone},
		{"links", glider, testLinks},
	}, editorTests, stateTests)
}

func TestInChromium(t *testing.T) {
	chromium := startChromium(t)
	open := func(t *testing.T, o Options) tab {
		s := newSite(t, o)
		b := openTab(chromium, t, s.URL())
		b.server = &s
		return b
	}
	t.Run("welcome", func(t *testing.T) { testWelcome(t, open(t, Options{Start: glider, Welcome: true})) })
	serverOnly := []pageTest{{"dropped connection", glider, testDroppedConnection}, {"restarted server", glider, testRestartedServer}}
	for _, test := range append(onBothTransports(), serverOnly...) {
		t.Run(test.name, func(t *testing.T) { test.run(t, open(t, Options{Start: test.start})) })
	}
}

func testWelcome(t *testing.T, b tab) {
	b.awaitTrue(`Number($("#generation").value.replaceAll(",", "")) > 1`)
	if address := evaluate[string](b, "return location.href + document.cookie"); strings.Contains(address, b.server.guard.token) {
		t.Errorf("the token is in sight: %s", address)
	}
	b.click("#play")
	b.awaitTrue(`$("#play").ariaLabel === "Play"`)
	b.press("f")
	b.awaitCells(after(glider, int(b.shown().Generation().Int64())))
}

func testDrawAndRun(_ *testing.T, b tab) {
	b.click("[data-action=draw]")
	b.drag(1, 0, 1, 0)
	b.drag(2, 1, 4, 1)
	b.drag(0, 2, 2, 2)
	b.awaitCells(drawn(".o... ..ooo ooo.."))
	b.press(kb.F3)
	b.drag(5, 1, 3, 1)
	b.awaitCells(glider)

	left, top := b.at(1, 0)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, left, top))
	b.awaitText("#cell", "Alive, 1 neighbor Dies of underpopulation")

	b.press("    ")
	b.awaitCells(glider.Move(1, 1))
	b.press(kb.Backspace)
	b.awaitCells(after(glider, 3))
	b.press("t" + kb.Enter)
	b.awaitTrue(`Number($("#generation").value.replaceAll(",", "")) > 8`)
	b.press(kb.Enter + "g1e12" + kb.Enter)
	b.awaitCells(glider.Move(250e9, 250e9))
	b.awaitGeneration("1,000,000,000,000")
	b.click("#timeline")
	b.awaitTrue(`/^(49|50)\d,000,000,000$/.test($("#generation").value)`)
	b.press("r")
	b.awaitCells(glider)
}

func testClipboard(t *testing.T, b tab) {
	b.setClipboard("kept")
	evaluate[bool](b, `const write = navigator.clipboard.write.bind(navigator.clipboard);
		navigator.clipboard.write = (items) => { window.askedDuring = window.event?.type; return write(items); }; return true`)
	b.press("x", chromedp.ModifierCtrl)
	b.awaitText("#notice.error", "Select some cells first")
	if text := b.clipboard(); text != "kept" {
		t.Errorf("a refused cut left %q on the clipboard", text)
	}
	// Firefox and Safari refuse a page that asks late, as it would if it first waited for a busy engine.
	b.awaitTrue(`askedDuring === "keydown"`)
	b.press(kb.Escape + kb.F4)
	b.drag(-1, 1, 3, 3)
	b.awaitText("#selection", "5 × 3")
	b.press("x", chromedp.ModifierCtrl)
	b.awaitCells(drawn(".o"))
	if cut := parse(t, b.clipboard()); !cut.Equal(drawn("..o ooo")) {
		t.Errorf("the clipboard holds %v", cut)
	}

	b.setClipboard("x = 3, y = 1\n3o!")
	left, top := b.at(8, 1)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, left, top))
	b.pressPaste()
	b.awaitCells(drawn(".o........ .......ooo"))
	b.press(">")
	b.awaitCells(drawn(".o......o ........o ........o"))
	b.drag(8, 1, 4, 1)
	b.awaitCells(drawn(".o..o ....o ....o"))
	b.press("zzzz", chromedp.ModifierCtrl)
	b.awaitCells(glider)
	b.press("Z", chromedp.ModifierCtrl)
	b.awaitCells(drawn(".o"))
}

func testPasteAlone(_ *testing.T, b tab) {
	// The offer runs out after some seconds, which a slow machine may need.
	evaluate[bool](b, `const set = setTimeout; window.setTimeout = (f, delay) => delay < 8000 ? set(f, delay) : 0; return true`)
	b.setClipboard("3o!")
	left, top := b.at(6, 0)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, left, top))
	b.pressPaste()
	b.awaitText("#notice", "Open it alone")
	b.press(kb.F2)
	b.drag(6, 2, 6, 2)
	edited := drawn(".o...ooo ..o..... ooo...o.")
	b.awaitCells(edited)
	b.click("#notice-action")
	b.awaitCells(drawn("ooo"))
	b.press("z", chromedp.ModifierCtrl)
	b.awaitCells(edited)
}

func testOpen(t *testing.T, b tab) {
	b.drop(b.file("bad.rle", "x = 3, y = 1\n3o?!"))
	b.awaitText("#notice.error", "cannot open bad.rle: line 2")
	b.press("u")
	b.press("B9" + kb.Enter)
	b.awaitText("#rule-dialog .problem", "B9")
	b.awaitCells(glider)
	b.click("#rules [value='B36/S23']")
	b.awaitText("#rule", "B36/S23")
	b.awaitTrue(`!$("dialog[open]")`)

	const markup = "<img src=x onerror=alert(1)><b>bold</b>"
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#picker"), []string{b.file("row.rle", "#N "+markup+"\n#C "+markup+"\n4o!")}))
	b.awaitCells(drawn("oooo"))
	b.press("i")
	b.awaitText("#name", markup)
	b.awaitText("#panel-notes", markup)
	if evaluate[bool](b, `return $("b") !== null`) {
		t.Error("a pattern's text became markup")
	}

	b.press("o", chromedp.ModifierCtrl)
	b.press("acor")
	b.awaitTrue(`$("#catalog button")?.value === "acorn" && $("#catalog img").naturalWidth > 0`)
	b.click("#catalog button")
	b.awaitCells(drawn(".o..... ...o... oo..ooo"))

	b.press("o", chromedp.ModifierCtrl)
	b.press("5o!" + kb.Enter)
	b.awaitCells(drawn("ooooo"))

	// Open works from within another dialog, and a new plane takes the old message away.
	b.drop(b.file("bad.rle", "3o?!"))
	b.awaitText("#notice.error", "cannot open")
	b.press("u")
	b.press("o", chromedp.ModifierCtrl)
	b.click("[data-action=new]")
	b.awaitCells(life.Pattern{})
	b.awaitTrue(`$("#notice").hidden && !$("dialog[open]")`)
}

func testReloadAndSave(t *testing.T, b tab) {
	b.press("    ]" + kb.F2)
	b.awaitText("#zoom", "32:1")
	b.drag(6, 1, 6, 1)
	edited := drawn("....... ..o...o ...o... .ooo...")
	b.awaitCells(edited)

	b.reload()
	b.awaitCells(edited)
	b.awaitGeneration("4")
	b.awaitText("#zoom", "32:1")
	if saved := parse(t, b.download("glider-4.rle")); !saved.Equal(edited) {
		t.Errorf("the file holds %v", saved)
	}
	b.press("z", chromedp.ModifierCtrl)
	b.awaitCells(glider.Move(1, 1))
	if _, err := png.Decode(strings.NewReader(b.download("glider-4.png"))); err != nil {
		t.Error(err)
	}
	if _, err := gif.Decode(strings.NewReader(b.download("glider-4.gif"))); err != nil {
		t.Error(err)
	}
	b.press("g1e11" + kb.Enter)
	b.awaitGeneration("100,000,000,000")
	b.download("glider-100000000000.rle")
	b.awaitText("#notice", "Golly")
}

func testDroppedConnection(t *testing.T, b tab) {
	// The sockets that the page opens are kept where the test can close one.
	b.beforeEachLoad(`window.WebSocket = class extends WebSocket { constructor(url) { super(url); window.lastSocket = this; } }`)
	// With every place taken, the page cannot come back until the test lets it.
	var taken []func()
	eventually(t, "every place is taken", func() bool {
		if release, err := b.server.backend.ReserveTab(); err == nil {
			taken = append(taken, release)
		} else {
			evaluate[bool](b, "lastSocket.close(); return true")
		}
		return len(taken) == 16
	})
	b.awaitText("#offline", "too many tabs")
	b.press(kb.F2)
	b.drag(10, 0, 10, 2)
	b.press(" ")
	b.server.expect(glider)
	for _, release := range taken {
		release()
	}
	b.awaitCells(after(glider.Union(drawn("o o o").Move(10, 0)), 1))
	b.awaitTrue(`$("#offline").hidden`)
}

func testRestartedServer(t *testing.T, b tab) {
	b.server.stop()
	b.awaitText("#offline", "is life serve still running?")
	b.press(kb.F2)
	b.drag(10, 0, 10, 2)
	block := drawn("oo oo")
	// As a demonstration it starts to play when a page shows it, which the test can see.
	*b.server = newSiteAt(t, b.server.listener.Addr().String(), Options{Start: block, Welcome: true})
	b.awaitText("#offline", "Open the new address")

	// As when the new address is opened in another tab.
	call(b, network.SetCookie, network.SetCookieParams{Name: b.server.cookieName(), Value: b.server.guard.token, URL: b.server.guard.origin})
	eventually(t, "the page has loaded again", func() bool { return b.server.backend.State().Playing })
	b.awaitCells(block)
}

// With no grid lines the overlay canvas is a single pixel. It must still take
// gestures, also after a dialog.
func testZoomedOut(_ *testing.T, b tab) {
	b.press("[[[")
	b.awaitText("#zoom", "2:1")
	b.awaitCells(glider)
	b.press("?")
	b.click("#help-dialog [data-action=close-dialog]")
	b.awaitTrue(`!$("dialog[open]")`)
	b.awaitCells(glider)
	b.wheel(500, 320, 1)
	b.awaitText("#zoom", "1:1")
	b.awaitCells(glider)
	b.do(chromedp.EmulateViewport(screenWidth, screenHeight, chromedp.EmulateTouch))
	b.touch([][2]float64{{470, 320}, {530, 320}}, [][2]float64{{440, 320}, {560, 320}}, [][2]float64{{380, 320}, {620, 320}})
	b.awaitText("#zoom", "4:1")
}

func testOutOfView(_ *testing.T, b tab) {
	b.press("g4000" + kb.Enter)
	b.awaitText("#lost", "No live cell is in view")
	b.click("#lost button")
	b.awaitCells(glider.Move(1000, 1000))
	b.awaitTrue(`$("#lost").hidden`)
	b.press("g0" + kb.Enter)
	b.awaitText("#lost", "No live cell is in view")
	b.press("r")
	b.awaitCells(glider)
}

func testLongJump(_ *testing.T, b tab) {
	b.press("g2^50" + kb.Enter)
	b.awaitText("#work", "Going to 1.125e15")
	b.awaitTrue(`$("#play").ariaLabel === "Cancel"`)
	left, top := b.at(0, 0)
	b.wheel(left, top, 101)
	b.awaitText("#zoom", "1:2¹⁰⁰")
	b.click("#work button")
	b.awaitTrue(`$("#work").hidden && $("#generation").value !== "0" && $("#play").ariaLabel === "Play" && $("#notice").hidden`)

	// Identify finds no answer here, and the page must work meanwhile.
	b.press(kb.F6)
	b.awaitText("#panel", "Identifying…")
	b.press("i")
	b.awaitText("#panel", "B2/S:T200,200")
}

func testPanels(_ *testing.T, b tab) {
	b.press(kb.F6)
	b.awaitText("#panel", "c/4 diagonal")
	b.awaitText("#panel", "xq4_153")
	b.press("?")
	b.awaitText("#help-dialog", "Play or pause")
	b.click("#help-dialog [data-action=close-dialog]")
	for range 2 {
		was := evaluate[string](b, "return document.documentElement.dataset.theme")
		b.click("[data-action=theme]")
		b.awaitTrue(fmt.Sprintf("document.documentElement.dataset.theme !== %q", was))
		b.awaitCells(glider)
	}
}

func testKeyboard(t *testing.T, b tab) {
	b.press(kb.F2 + "d" + kb.ArrowRight + "d" + kb.ArrowDown + "d")
	b.awaitCells(drawn("oo .o"))
	b.press(kb.ArrowUp, chromedp.ModifierShift)
	b.press(kb.ArrowRight+kb.ArrowRight, chromedp.ModifierCtrl)
	b.awaitCells(drawn("o..o ...o"))
	b.press(kb.Delete)
	b.awaitCells(drawn("o"))

	b.press(kb.Tab + kb.Tab + kb.Enter)
	b.awaitTrue(`$("#open-dialog").open`)
	b.press("glider" + kb.Enter)
	b.awaitCells(glider)
	unlabeled := evaluate[string](b, `return [...document.querySelectorAll("button, input, progress, #board, img:not([alt])")]
		.filter((e) => !(e.textContent.trim() || e.ariaLabel || e.labels?.length || e.hasAttribute("aria-labelledby") || e.id === "notice-action"))
		.map((e) => e.outerHTML).join("\n")`)
	if unlabeled != "" {
		t.Errorf("without a label:\n%s", unlabeled)
	}
}

func testTouchEditing(_ *testing.T, b tab) {
	b.do(chromedp.EmulateViewport(screenWidth, screenHeight, chromedp.EmulateTouch))
	b.press(kb.F2 + kb.Enter)
	b.touch([][2]float64{{470, 320}, {530, 320}}, [][2]float64{{440, 320}, {560, 320}})
	b.awaitText("#zoom", "32:1")
	b.awaitTrue(`$("#play").ariaLabel === "Pause"`)
	on := func(x, y int) [][2]float64 {
		left, top := b.at(x, y)
		return [][2]float64{{left, top}}
	}
	b.touch(on(3, 0))
	b.touch(on(5, 0), on(5, 2))
	b.awaitCells(drawn("oo.o.o oo...o .....o"))
	b.awaitTrue(`$("#cell").hidden`)
	b.press(kb.F4)
	b.touch(on(-3, -1), on(-1, 0), on(1, 0), on(3, 1), on(4, 1))
	b.awaitText("#selection", "8 × 3")
	// The first tap after a swipe counts.
	b.touch([][2]float64{b.middleOf("[data-action=clear]")})
	b.awaitCells(drawn(".....o .....o .....o"))
}

func testPhone(_ *testing.T, b tab) {
	b.do(chromedp.EmulateViewport(360, 700, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2)))
	b.awaitTrue(`$("#board").width === 720 && scene.projection.cellAt(180, 350).x === 1n`)
	b.awaitCells(glider)
	b.awaitControls("button, input")
	b.awaitText("#hint", "Tap a cell")
	b.touch([][2]float64{{180, 366}})
	b.awaitText("#cell", "Alive, 3 neighbors")
	b.touch([][2]float64{b.middleOf("[data-action=help]")})
	b.awaitText("#help-dialog", "tap it")
	b.press(kb.Escape)
	b.touch([][2]float64{b.middleOf("[popovertarget]")})
	b.awaitText("#more [data-action=identify]", "Identify")
	b.awaitControls("#more button")
	b.press(kb.Escape)
	b.touch([][2]float64{{150, 350}, {210, 350}}, [][2]float64{{120, 350}, {240, 350}})
	b.awaitText("#zoom", "32:1")
	b.touch([][2]float64{{100, 300}}, [][2]float64{{164, 300}})
	b.awaitTrue("scene.projection.cellAt(180, 350).x === -1n")
	b.awaitCells(glider)

	b.press("g1e12" + kb.Enter)
	b.awaitGeneration("1.00e12")
	b.press("a", chromedp.ModifierCtrl)
	b.awaitText("#selection", "3 × 3")
	b.awaitControls("button, input")
	b.press(kb.Escape)
	b.do(chromedp.EmulateViewport(660, 560, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.awaitControls("button, input")
	b.do(chromedp.EmulateViewport(667, 375, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.press("f")
	b.press("a", chromedp.ModifierCtrl)
	b.awaitText("#selection", "3 × 3")
	b.awaitControls("button, input")
	b.press("i")
	b.awaitText("#panel", "Population")
	b.awaitControls("#panel h2, #panel button, #selection button, #tools button")
}
