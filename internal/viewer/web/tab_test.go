package web

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/internal/lifetest"
	"github.com/boundless-life/life/internal/pattern"
)

// Nothing here sleeps for a result or counts on speed: input is real key, mouse
// and touch events, and every check is repeated until it holds.

const screenWidth, screenHeight = 1000, 640

// startChromium returns a browser that runs until the test ends.
func startChromium(t *testing.T) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(lifetest.Program(t, "chromium", "chromium")), chromedp.StartTimeout(patience), chromedp.WSURLReadTimeout(patience),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stop)
	ctx, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// tab is a page in the browser.
type tab struct {
	t   *testing.T
	ctx context.Context
	// server is the server that the tab shows. It is nil on the static site.
	server *site
}

// openTab fails the test at its end if the page threw an exception or broke its security policy.
func openTab(chromium context.Context, t *testing.T, address string) tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(chromium)
	console, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range console {
			if err == nil && message.Source != "network" && (message.Type == chromedp.ConsoleException || message.Type == "error") {
				t.Errorf("%s:%d: %s", message.URL, message.Line+1, message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-heard
	})
	b := tab{t: t, ctx: ctx}
	call(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	b.do(chromedp.EmulateViewport(screenWidth, screenHeight), chromedp.Navigate(address))
	b.awaitFrame()
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func call[P, R any](b tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	b.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, command, params)
		return err
	}))
}

// evaluate runs the body of an async function, in which $ is querySelector and scene and request are the page's.
func evaluate[T any](b tab, body string) (result T) {
	b.t.Helper()
	script := `(async () => { const $ = (s) => document.querySelector(s), {scene, request} = window.life ?? {}; ` + body + "})()"
	b.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) (err error) {
		result, err = chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise)(ctx, target)
		return err
	}))
	return result
}

// await repeats a look at the page until it finds nothing wrong.
func (b tab) await(look func() (wrong string)) {
	b.t.Helper()
	deadline := time.Now().Add(patience)
	for wrong := look(); wrong != ""; wrong = look() {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s\nthe page says: %s", wrong, evaluate[string](b, "return document.body.innerText"))
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (b tab) awaitTrue(condition string) {
	b.t.Helper()
	b.await(func() string {
		if evaluate[bool](b, "return Boolean("+condition+")") {
			return ""
		}
		return "never true: " + condition
	})
}

func (b tab) awaitFrame() {
	b.t.Helper()
	b.awaitTrue(`$("#population").textContent`)
}

// awaitText waits until an element is visible and has the text within its own.
func (b tab) awaitText(selector, text string) {
	b.t.Helper()
	b.awaitTrue(fmt.Sprintf(`$(%[1]q)?.checkVisibility() && $(%[1]q).textContent.includes(%q)`, selector, text))
}

func (b tab) awaitGeneration(label string) {
	b.t.Helper()
	b.awaitTrue(fmt.Sprintf(`$("#generation").value === %q`, label))
}

// awaitControls waits until none of the visible elements that match is covered, off the
// screen, or smaller than the 44 pixels that a finger needs.
func (b tab) awaitControls(selector string) {
	b.t.Helper()
	b.await(func() string {
		return evaluate[string](b, fmt.Sprintf(`return [...document.querySelectorAll(%q)].filter((e) => {
			const r = e.getBoundingClientRect();
			const covered = [r.left + 8, r.right - 8].some((x) => !e.contains(document.elementFromPoint(x, r.y + r.height / 2)));
			return e.checkVisibility() && (covered || e.matches("button, input") && Math.min(r.width, r.height) < 44);
		}).map((e) => "covered, off the screen or small: " + e.outerHTML).join("\n")`, selector))
	})
}

// readScreen defines colorAt, which gives a pixel's red, green and blue, with the layers where the page has laid them.
const readScreen = `
	const screen = new OffscreenCanvas(innerWidth, innerHeight).getContext("2d", {willReadFrequently: true});
	screen.fillStyle = getComputedStyle(document.documentElement).backgroundColor;
	screen.fillRect(0, 0, innerWidth, innerHeight);
	screen.imageSmoothingEnabled = false;
	for (const layer of document.querySelectorAll("canvas:not(.bare)")) {
		const r = layer.getBoundingClientRect();
		screen.drawImage(layer, r.x, r.y, r.width, r.height);
	}
	const {data, width, height} = screen.getImageData(0, 0, innerWidth, innerHeight);
	const colorAt = (i, j) => [...data.slice(4 * (j * width + i), 4 * (j * width + i) + 3)];`

// readCanvas finds the live cells by the color of the pixel in the middle of each.
const readCanvas = readScreen + `
	const {left, top, size, x, y, scale} = scene.projection, dark = document.documentElement.dataset.theme === "dark";
	const cells = [];
	for (let row = 0; scale === 0 && top + row * size < innerHeight; row++) {
		for (let column = 0; left + column * size < innerWidth; column++) {
			const [i, j] = [Math.round(left) + (column + 0.5) * size, Math.round(top) + (row + 0.5) * size].map(Math.floor);
			if (i >= 0 && j >= 0 && i < width && j < height && data[4 * (j * width + i)] > 128 === dark) {
				cells.push([Number(x) + column, Number(y) + row]);
			}
		}
	}
	return cells;`

// shown returns the pattern that the backend holds.
func (b tab) shown() life.Pattern {
	b.t.Helper()
	if b.server != nil {
		return b.server.shown()
	}
	return parse(b.t, evaluate[string](b, `return (await request("save", {parameters: {format: "mc"}})).body.text()`))
}

// reload waits until the static site has stored its snapshot, since it would otherwise ask before leaving.
func (b tab) reload() {
	b.t.Helper()
	b.awaitTrue(`!$(".unstored")`)
	b.do(chromedp.Reload())
	b.awaitFrame()
}

func (b tab) clipboard() string {
	b.t.Helper()
	return evaluate[string](b, "return navigator.clipboard.readText()")
}

func (b tab) setClipboard(text string) {
	b.t.Helper()
	b.allowClipboard()
	evaluate[bool](b, fmt.Sprintf("await navigator.clipboard.writeText(%q); return true", text))
}

// awaitCells waits until the backend holds these cells and the canvas shows them.
func (b tab) awaitCells(want life.Pattern) {
	b.t.Helper()
	b.await(func() string {
		var canvas pattern.Canvas
		for _, cell := range evaluate[[][2]int64](b, readCanvas) {
			canvas.Set(cell[0], cell[1])
		}
		seen, held := life.Pattern(canvas.Pattern()), b.shown()
		if seen.Equal(want) && held.Equal(want) {
			return ""
		}
		return fmt.Sprintf("the canvas shows\n%v\nthe backend holds\n%v\nwant\n%v", seen, held, want)
	})
}

// at returns where on the screen the middle of a cell is.
func (b tab) at(x, y int) (left, top float64) {
	b.t.Helper()
	place := evaluate[[2]float64](b, fmt.Sprintf(`const p = scene.projection.place({x: %dn, y: %dn, width: 1n, height: 1n});
		return [(p.left + p.right) / 2, (p.top + p.bottom) / 2]`, x, y))
	return place[0], place[1]
}

// middleOf waits until a control is visible, and returns where it is.
func (b tab) middleOf(selector string) [2]float64 {
	b.t.Helper()
	b.awaitTrue(fmt.Sprintf(`$(%q)?.checkVisibility()`, selector))
	return evaluate[[2]float64](b, fmt.Sprintf(`const r = $(%q).getBoundingClientRect(); return [r.x + r.width / 2, r.y + r.height / 2]`, selector))
}

// click presses a control with the mouse, and so fails if it is covered.
func (b tab) click(selector string) {
	b.t.Helper()
	place := b.middleOf(selector)
	b.do(chromedp.MouseClickXY(place[0], place[1]))
}

// clickAt clicks at a time of its own choosing, so that neither a slow nor a fast
// machine changes whether two clicks are a double-click.
func (b tab) clickAt(place [2]float64, when time.Time, count int64) {
	b.t.Helper()
	for _, kind := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
		call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: kind, X: place[0], Y: place[1], Button: "left", ClickCount: count,
			Timestamp: input.TimeSinceEpoch(float64(when.UnixMilli()) / 1000),
		})
	}
}

func (b tab) drag(fromX, fromY, toX, toY int) {
	b.t.Helper()
	left, top := b.at(fromX, fromY)
	right, bottom := b.at(toX, toY)
	b.do(
		chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, left, top, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, right, bottom, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, right, bottom, chromedp.ButtonLeft, chromedp.ClickCount(1)),
	)
}

// wheel zooms out by so many doublings.
func (b tab) wheel(left, top, doublings float64) {
	b.t.Helper()
	call(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: input.DispatchMouseEventTypeMouseWheel, X: left, Y: top, DeltaX: 1, DeltaY: 200 * doublings,
	})
}

func (b tab) press(keys string, modifiers ...chromedp.Modifier) {
	b.t.Helper()
	// As from a keyboard, so that a key whose default is prevented types nothing.
	raw := func(event *input.DispatchKeyEventParams) {
		if event.Type == input.DispatchKeyEventTypeKeyDown {
			event.Type = input.DispatchKeyEventTypeRawKeyDown
		}
	}
	b.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...), raw))
}

// touch puts fingers, each an x and a y, on the screen, moves them briskly along a path and lifts them.
func (b tab) touch(from [][2]float64, path ...[][2]float64) {
	b.t.Helper()
	// The events say when they happened, so a slow machine makes no long press of a tap.
	when := float64(time.Now().UnixMilli()) / 1000
	send := func(kind input.DispatchTouchEventType, places [][2]float64) {
		fingers := []*input.TouchPoint{}
		for i, place := range places {
			fingers = append(fingers, &input.TouchPoint{X: place[0], Y: place[1], ID: new(float64(i))})
		}
		when += 0.01
		call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: fingers, Timestamp: input.TimeSinceEpoch(when)})
	}
	send(input.DispatchTouchEventTypeTouchStart, from)
	for _, places := range path {
		send(input.DispatchTouchEventTypeTouchMove, places)
	}
	send(input.DispatchTouchEventTypeTouchEnd, nil)
}

// allowClipboard lets the test read and write the clipboard as another program would.
func (b tab) allowClipboard() {
	b.t.Helper()
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		params := browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: name}, Setting: browser.PermissionSettingGranted}
		if _, err := chromedp.CallBrowser(b.ctx, browser.SetPermission, params); err != nil {
			b.t.Fatal(err)
		}
	}
}

func (b tab) pressPaste() {
	b.t.Helper()
	call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventTypeKeyDown, Key: "v", Modifiers: int64(chromedp.ModifierCtrl), Commands: []string{"paste"},
	})
}

// file makes a file for the browser to open.
func (b tab) file(name, content string) string {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		b.t.Fatal(err)
	}
	return path
}

func (b tab) drop(path string) {
	b.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(b, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 300, Y: 300, Data: data})
	}
}

func (b tab) allowDownloads() (folder string) {
	b.t.Helper()
	folder = b.t.TempDir()
	call(b, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder})
	return folder
}

// download saves through the dialog, and returns the file that the browser wrote.
func (b tab) download(name string) string {
	b.t.Helper()
	folder := b.allowDownloads()
	b.press("s", chromedp.ModifierCtrl)
	b.click("#formats [value=" + strings.TrimPrefix(filepath.Ext(name), ".") + "]")
	return b.awaitFile(filepath.Join(folder, name))
}

func (b tab) awaitFile(path string) string {
	b.t.Helper()
	var content []byte
	b.await(func() string {
		content, _ = os.ReadFile(path)
		if len(content) == 0 {
			return path + " was not saved"
		}
		return ""
	})
	return string(content)
}
