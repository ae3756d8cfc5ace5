// Package page holds the files of the browser's viewer. They are plain ES
// modules, which "life serve" serves as they are written and the program in site/
// bundles. main.js is the place to start reading.
//
// "npm ci && npm run check" in this folder checks their JSDoc types and lints them.
package page

import "embed"

// Files holds index.html and everything that it loads.
//
//go:embed *.html *.css *.js *.svg
var Files embed.FS
