package main

import (
	"compress/gzip"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
)

// site measures the static site in Chromium, served from this machine: its size, its time
// to the first frame, and the time of some jumps beside that of life run on one thread.
func site(b *bench) (*table, error) {
	t := newTable("The static site in Chromium", "Site", "`life run`", "Times as long")
	if _, err := (command{args: []string{"go", "run", "./site", "-o", b.folder}}).run(); err != nil {
		return nil, err
	}
	size, err := gzippedSize(filepath.Join(b.folder, "index.html"), filepath.Join(b.folder, "engine-*"))
	if err != nil {
		return nil, err
	}
	t.row("All that it loads, gzipped", fmt.Sprintf("%.2f MB", float64(size)/1e6), "", "")

	host := httptest.NewServer(http.FileServer(http.Dir(b.folder)))
	defer host.Close()
	chromium, quit, err := startChromium()
	if err != nil {
		return nil, err
	}
	defer quit()
	for _, row := range [][2]string{{"First frame", host.URL}, {"First frame of `life.html`, from disk", "file://" + b.folder + "/life.html"}} {
		took, err := b.timeInPage(chromium, row[1], "return performance.now()")
		if err != nil {
			return nil, err
		}
		t.row(row[0], took, "", "")
	}

	for _, row := range []struct {
		name        string
		input       input
		generations string
	}{
		{"1024² soup, 1,000 generations", soup(1024, conway), "1000"},
		{"1024² soup in HighLife, 1,000 generations", soup(1024, "B36/S23"), "1000"},
		{"256² soup, 10^6 generations", soup(256, conway), "1000000"},
		{"Gosper gun, 10^12 generations", named("gosper-gun"), "1000000000000"},
	} {
		path, err := row.input(b)
		if err != nil {
			return nil, err
		}
		inPage, err := b.timeInPage(chromium, host.URL, fmt.Sprintf(timeJump, filepath.Base(path), row.generations))
		if err != nil {
			return nil, err
		}
		native, err := b.interleave(b.command("run", path, "-n", row.generations, "--threads", "1", "-f", "mc"))
		if err != nil {
			return nil, err
		}
		t.row(row.name, inPage, native[0].wall, ratio(inPage, native[0].wall))
	}
	return t, nil
}

// timeJump is a script that times opening a file and showing one of its generations.
const timeJump = `
	const body = await (await fetch(%q)).blob(), generation = %q, start = performance.now();
	await life.request("open", {body});
	await life.send("go", {text: generation});
	await until(() => Number(document.querySelector("#generation").value.replaceAll(",", "")) === Number(generation));
	return performance.now() - start`

// timeInPage opens a page in new tabs, runs a script once the first frame shows, and
// returns the median of the milliseconds that the script returns.
func (b *bench) timeInPage(chromium context.Context, address, script string) (time.Duration, error) {
	script = `(async () => {
		const until = async (done) => {
			while (!done()) {
				if (performance.now() > 60000) throw new Error("the page is stuck: " + document.body.innerText);
				await new Promise((resolve) => setTimeout(resolve, 2));
			}
		};
		await until(() => document.querySelector("#population").textContent);
		` + script + "})()"
	var times []time.Duration
	for range b.runs {
		tab, closeTab := chromedp.NewContext(chromium)
		var milliseconds float64
		err := chromedp.Do(tab, chromedp.Navigate(address))
		if err == nil {
			milliseconds, err = chromedp.Run(tab, chromedp.Evaluate[float64](script, chromedp.EvalAwaitPromise))
		}
		closeTab()
		if err != nil {
			return 0, err
		}
		times = append(times, time.Duration(milliseconds*float64(time.Millisecond)))
	}
	return median(times), nil
}

func startChromium() (_ context.Context, quit func(), _ error) {
	program, err := exec.LookPath("chromium")
	if err != nil {
		return nil, nil, fmt.Errorf("%w: install Debian's chromium", err)
	}
	limited, stop := context.WithTimeout(context.Background(), 10*time.Minute)
	allocator, stopAllocator := chromedp.NewExecAllocator(limited, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	browser, closeBrowser := chromedp.NewContext(allocator)
	quit = func() {
		closeBrowser()
		stopAllocator()
		stop()
	}
	if err := chromedp.Do(browser); err != nil {
		quit()
		return nil, nil, err
	}
	return browser, quit, nil
}

// gzippedSize returns the bytes that the files which match some patterns take when gzipped.
func gzippedSize(patterns ...string) (int, error) {
	var packed strings.Builder
	compressor := gzip.NewWriter(&packed)
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				return 0, err
			}
			_, _ = compressor.Write(content) // a strings.Builder does not fail
		}
	}
	err := compressor.Close()
	return packed.Len(), err
}
