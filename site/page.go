package main

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/boundless-life/life/internal/viewer/page"
)

//go:embed start.js
var startScript string

// securityPolicy lets the page run only its own script and load only its own engine,
// whatever a link or a file holds. The verbs are for the hashes of the script and the style.
const securityPolicy = "default-src 'none'; script-src %s 'wasm-unsafe-eval'; style-src %s; worker-src blob:; " +
	"img-src data: blob:; connect-src 'self' data:; base-uri 'none'; form-action 'none'"

// assemblePage returns the index.html of "life serve" with all that it loads inside
// it, since a page that is opened from disk can load neither modules nor icons.
func assemblePage() (string, error) {
	var failed error
	check := func(text string, err error) string {
		failed = errors.Join(failed, err)
		return text
	}
	html := check(pageFile("index.html"))
	script := check(bundle("main.js"))
	var styles []string
	stylesheet := regexp.MustCompile(`  <link rel="stylesheet" href="(.*)">\n`)
	for _, link := range stylesheet.FindAllStringSubmatch(html, -1) {
		styles = append(styles, check(bundle(link[1])))
	}
	style := strings.Join(styles, "")
	policy := fmt.Sprintf(securityPolicy, hashSource(script), hashSource(style))
	return strings.NewReplacer(
		"<title>", `<meta http-equiv="Content-Security-Policy" content="`+policy+"\">\n  <title>",
		`<script type="module" src="main.js"></script>`, "<style>"+style+"</style>\n"+`<script type="module">`+script+"</script>",
		`"logo.svg"`, `"`+dataURL("image/svg+xml", []byte(check(pageFile("logo.svg"))))+`"`,
		`"icons.svg#`, `"#icon-`,
		"</body>", "<div hidden>"+strings.ReplaceAll(check(pageFile("icons.svg")), ` id="`, ` id="icon-`)+"</div>\n"+
			`<script type="text/plain" id="worker">`+check(goRuntimeScript())+startScript+"</script>\n</body>",
	).Replace(stylesheet.ReplaceAllString(html, "")), failed
}

// withEngine returns the page with the address of its engine, where page/worker.js looks for it.
func withEngine(html, address string) []byte {
	return []byte(strings.Replace(html, "</body>", `<link id="engine" href="`+address+"\">\n</body>", 1))
}

// bundle returns one of the page's files, minified and joined with all that it imports.
func bundle(name string) (string, error) {
	loaders := map[string]api.Loader{".js": api.LoaderJS, ".css": api.LoaderCSS}
	embedded := api.Plugin{Name: "page", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			return api.OnResolveResult{Path: path.Base(args.Path), Namespace: "page"}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: ".*"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			text, err := pageFile(args.Path)
			return api.OnLoadResult{Contents: &text, Loader: loaders[path.Ext(args.Path)]}, err
		})
	}}
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{name}, Plugins: []api.Plugin{embedded},
		Bundle: true, Format: api.FormatESModule, MinifyWhitespace: true,
	})
	if len(result.Errors) > 0 {
		return "", errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	return string(result.OutputFiles[0].Contents), nil
}

func pageFile(name string) (string, error) {
	content, err := page.Files.ReadFile(name)
	return string(content), err
}

// goRuntimeScript returns the JavaScript half of Go's runtime, which must be of the compiler's version.
func goRuntimeScript() (string, error) {
	root, err := runGo("env", "GOROOT")
	if err != nil {
		return "", err
	}
	script, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return string(script), err
}

// hashSource returns the term by which a security policy allows an inline script or style.
func hashSource(text string) string {
	hash := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

func dataURL(contentType string, content []byte) string {
	return "data:" + contentType + ";base64," + base64.StdEncoding.EncodeToString(content)
}
