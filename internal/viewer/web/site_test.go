package web

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"

	"github.com/boundless-life/life"
)

// linkTo returns a fragment that opens p.
func linkTo(p life.Pattern) string {
	var text strings.Builder
	_ = p.Write(&text, life.RLE) // fails only for a huge pattern
	return "#data=" + base64.RawURLEncoding.EncodeToString([]byte(text.String()))
}

// TestStaticSite runs the page with its other transport. It is here to share the tests of the page.
func TestStaticSite(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the site")
	}
	folder := t.TempDir()
	if output, err := exec.Command("go", "run", "github.com/boundless-life/life/site", "-o", folder).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	host := httptest.NewServer(http.StripPrefix("/any/path/", http.FileServer(http.Dir(folder))))
	defer host.Close()
	online, onDisk := host.URL+"/any/path/", "file://"+filepath.ToSlash(filepath.Join(folder, "life.html"))

	t.Run("size", func(t *testing.T) { testSize(t, folder) })
	t.Run("Firefox", func(t *testing.T) { testInFirefox(t, online, onDisk, newSite(t, Options{}).URL()) })
	chromium := startChromium(t)
	for _, test := range onBothTransports() {
		t.Run(test.name, func(t *testing.T) { test.run(t, openTab(chromium, t, online+linkTo(test.start))) })
	}
	t.Run("from disk", func(t *testing.T) { testReloadAndSave(t, openTab(chromium, t, onDisk+"#pattern=glider")) })
	t.Run("each tab is its own", func(t *testing.T) {
		first := openTab(chromium, t, online+"#pattern=glider")
		second := openTab(chromium, t, online)
		second.awaitText("#name", "Gosper")
		second.awaitTrue(`$("#generation").value !== "0"`)
		first.reload()
		first.awaitCells(glider)
		first.awaitTrue(`$("#undo").ariaDisabled === "true"`)
	})
	t.Run("embedded", func(t *testing.T) { testEmbedded(t, openTab(chromium, t, online+"#pattern=glider&embed")) })
	t.Run("out of memory", func(t *testing.T) { testOutOfMemory(t, openTab(chromium, t, online+"#pattern=glider")) })
	t.Run("crash", func(t *testing.T) { testCrash(t, openTab(chromium, t, online+"#pattern=glider")) })
}

func testSize(t *testing.T, folder string) {
	engines, _ := filepath.Glob(filepath.Join(folder, "engine-*"))
	var loaded bytes.Buffer
	for _, path := range append(engines, filepath.Join(folder, "index.html")) {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		loaded.WriteString(gzipped(string(content)))
	}
	if len(engines) != 1 || loaded.Len() > 3_000_000 {
		t.Errorf("the page and %v take %d bytes", engines, loaded.Len())
	}
}

// follow opens a link in the same tab.
func (b tab) follow(fragment string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf("location.hash = %q; return true", fragment))
}

func testLinks(t *testing.T, b tab) {
	b.allowClipboard()
	b.press("  u")
	b.click("#rules [value='B36/S23']")
	b.awaitTrue(`!$("dialog[open]")`)
	b.press("  ]")
	b.awaitText("#zoom", "32:1")
	b.click("[data-action=share]")
	b.awaitText("#notice", "Link copied")
	_, shared, _ := strings.Cut(b.clipboard(), "#")

	b.follow("pattern=gosper-gun&generation=1e12")
	b.awaitGeneration("1,000,000,000,000")
	b.awaitTrue("scene.projection.scale > 20 && !location.hash")
	b.follow(shared)
	b.awaitCells(glider.Move(1, 1))
	b.awaitGeneration("4")
	b.awaitText("#rule", "B36/S23")
	b.awaitText("#zoom", "32:1")

	const markup = "<b>bold</b>"
	b.follow("pattern=" + url.QueryEscape(markup))
	b.awaitText("#notice.error", markup)
	b.awaitCells(glider.Move(1, 1))
	if evaluate[bool](b, `return $("b") !== null`) {
		t.Error("a link's text became markup")
	}
	b.follow("pattern=3o!&rule=B3/S23:T30+5,20&speed=3")
	b.awaitText("#rule", "B3/S23:T30+5,20")
	b.awaitText("#notice", "“speed” means nothing")
	b.follow("pattern=x = 3, y = 1, rule = B3/S23:T30+4,20%0A3o!&generation=1e+3")
	b.awaitText("#rule", "B3/S23:T30+4,20")
	b.awaitGeneration("1,000")
	b.follow("pattern=gosper+gun&follow=1&play=false&embed=0")
	b.awaitText("#name", "Gosper")
	b.awaitTrue(`$("#follow").ariaPressed === "true" && $("#play").ariaLabel === "Play"`)
}

func testEmbedded(t *testing.T, b tab) {
	b.awaitCells(glider)
	b.press("d%o" + kb.F2 + "    ")
	b.awaitCells(glider.Move(1, 1))
	const visible = `return [...document.querySelectorAll("button")].filter((e) => e.checkVisibility()).map((e) => e.dataset.action).join(" ")`
	if buttons := evaluate[string](b, visible); buttons != "reset back toggle step" {
		t.Errorf("the buttons are %s", buttons)
	}
}

// beforeEachLoad runs a script before the page's own, and reloads the page.
func (b tab) beforeEachLoad(script string) {
	b.t.Helper()
	call(b, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	b.reload()
}

func testOutOfMemory(t *testing.T, b tab) {
	// A small cap is reached sooner.
	b.beforeEachLoad(`const post = Worker.prototype.postMessage;
		Worker.prototype.postMessage = function (m) { post.call(this, m.memory ? {...m, memory: 2 << 20} : m); }`)
	b.follow("pattern=2o$o$3bo!&rule=B2/S&generation=1e9")
	b.awaitText("#notice.error", "does not fit in 2 MiB")
	kept := b.shown()
	want, err := parse(t, "x=0,y=0,rule=B2/S\n2o$o$3bo!").Advance(kept.Generation().Int64())
	if err != nil || kept.Generation().Sign() == 0 || !kept.Equal(want) {
		t.Errorf("generation %v is not kept whole (%v)", kept.Generation(), err)
	}
}

func testCrash(_ *testing.T, b tab) {
	b.beforeEachLoad(`window.Worker = class extends Worker { constructor(url) { super(url); window.lastWorker = this; } }`)
	b.press("    ")
	b.awaitGeneration("4")
	b.awaitTrue(`!$(".unstored")`)
	evaluate[bool](b, `lastWorker.onmessage({data: {ended: true}}); return true`)
	b.awaitText("#notice.error", "started again")
	b.press("    ")
	b.awaitCells(glider.Move(2, 2))
}
