version: "2"

run:
  relative-path-mode: cfg
  allow-parallel-runners: true
  build-tags: [api]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/boundless-life/life]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - dupl
    - durationcheck
    - errorlint
    - forbidigo
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - makezero
    - modernize
    - nilerr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  exclusions:
    presets: [std-error-handling]
    rules:
      # Only programs and examples may print, exit or tune the collector.
      - linters: [forbidigo]
        path: (^cmd/|^bench/|^site/|/_gen/|_test\.go$)
      # Only the code that the static site runs must derive contexts that yield.
      - linters: [forbidigo]
        text: internal/yield
        path-except: ^(identify|render|site|internal/(analysis|engine|format|pattern|viewer/(backend|session)))/

  settings:
    errcheck:
      # A bufio.Writer keeps its first error for Flush.
      exclude-functions:
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteRune
        - (*bufio.Writer).WriteString
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print.*|print|println|log\.(Print|Fatal).*|os\.Exit)$
          msg: libraries neither print nor exit
        - pattern: ^(debug\.(SetGCPercent|SetMemoryLimit|FreeOSMemory)|runtime\.GC)$
          msg: only the program that owns the process tunes or runs the collector
        - pattern: ^context\.With(Cancel|Deadline|Timeout)
          msg: derive it with internal/yield, or WebAssembly cannot cancel the work
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports point down the layers of docs/architecture.md, which go here from the
      # bottom up. An allowed path also allows the folders below it, unless it ends
      # in $. Tests may reach further. Up to the package life, the only outside
      # modules are x/sys, x/text and go-internal.
      rules:
        # These know nothing else of ours.
        basics:
          list-mode: strict
          files: ["**/internal/{rule,geom,count,quote,budget,atomicfile}/*.go", "!$test"]
          allow:
            - $gostd
            - golang.org/x/sys
            - github.com/rogpeppe/go-internal/robustio
        # The tree.
        pattern:
          list-mode: strict
          files: ["**/internal/pattern/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/geom
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/budget
            - github.com/boundless-life/life/internal/yield
        # Reading and writing know no engine.
        format:
          list-mode: strict
          files: ["**/internal/format/*.go", "!$test"]
          allow:
            - $gostd
            - golang.org/x/sys
            - golang.org/x/text
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/geom
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/budget
            - github.com/boundless-life/life/internal/quote
            - github.com/boundless-life/life/internal/pattern
        # What the engines are built from.
        engine-parts:
          list-mode: strict
          files: ["**/internal/engine/{kernel,circuit,pool,offheap}/*.go", "!$test"]
          allow:
            - github.com/boundless-life/life/internal/engine/circuit
            - $gostd
            - golang.org/x/sys
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/budget
        # Neither engine imports the other.
        engines:
          list-mode: strict
          files: ["**/internal/engine/{tile,hashlife}/*.go", "!$test"]
          allow:
            - $gostd
            - golang.org/x/sys
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/geom
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/budget
            - github.com/boundless-life/life/internal/pattern
            - github.com/boundless-life/life/internal/engine/kernel
            - github.com/boundless-life/life/internal/engine/pool
            - github.com/boundless-life/life/internal/engine/offheap
        # Running a pattern knows no format.
        running:
          list-mode: strict
          files: ["**/internal/engine/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/geom
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/budget
            - github.com/boundless-life/life/internal/yield
            - github.com/boundless-life/life/internal/pattern
            - github.com/boundless-life/life/internal/engine/
        # Objects and their names.
        objects:
          list-mode: strict
          files: ["**/internal/analysis/{object,catalog}/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/geom
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/budget
            - github.com/boundless-life/life/internal/yield
            - github.com/boundless-life/life/internal/pattern
            - github.com/boundless-life/life/internal/format
            - github.com/boundless-life/life/internal/engine
        # The search for a fate.
        fate:
          list-mode: strict
          files: ["**/internal/analysis/fate/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/geom
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/budget
            - github.com/boundless-life/life/internal/yield
            - github.com/boundless-life/life/internal/pattern
            - github.com/boundless-life/life/internal/engine
            - github.com/boundless-life/life/internal/analysis/object
        # One soup, and the tally of many.
        census:
          list-mode: strict
          files: ["**/internal/census/{soup,tally}/*.go", "!$test"]
          allow:
            - $gostd
            - golang.org/x/sys
            - golang.org/x/sync
            - github.com/boundless-life/life$
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/geom
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/budget
            - github.com/boundless-life/life/internal/pattern
            - github.com/boundless-life/life/internal/atomicfile
            - github.com/boundless-life/life/internal/format
            - github.com/boundless-life/life/internal/engine
            - github.com/boundless-life/life/internal/analysis
            - github.com/boundless-life/life/internal/census/soup
        # Drawing runs nothing.
        raster:
          list-mode: strict
          files: ["**/internal/draw/raster/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/boundless-life/life$
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/geom
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/budget
            - github.com/boundless-life/life/internal/pattern
        # The package life.
        life:
          list-mode: strict
          files: ["${config-path}/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/geom
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/budget
            - github.com/boundless-life/life/internal/pattern
            - github.com/boundless-life/life/internal/atomicfile
            - github.com/boundless-life/life/internal/format
            - github.com/boundless-life/life/internal/engine
            - github.com/boundless-life/life/internal/analysis
        # The other public packages.
        public:
          list-mode: strict
          files: ["${config-path}/{identify,render,census}/*.go", "!$test"]
          allow:
            - $gostd
            - golang.org/x/image
            - codeberg.org/go-fonts/liberation
            - golang.org/x/sync
            - github.com/boundless-life/life$
            - github.com/boundless-life/life/identify
            - github.com/boundless-life/life/internal/quote
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/geom
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/budget
            - github.com/boundless-life/life/internal/yield
            - github.com/boundless-life/life/internal/pattern
            - github.com/boundless-life/life/internal/format
            - github.com/boundless-life/life/internal/engine
            - github.com/boundless-life/life/internal/analysis
            - github.com/boundless-life/life/internal/census/soup
            - github.com/boundless-life/life/internal/census/tally
            - github.com/boundless-life/life/internal/draw/raster
        # The command is a client of the public packages. Of ours it otherwise takes
        # only the front ends, small helpers, and the descriptions of the built-in patterns.
        command:
          files: ["**/cmd/life/*.go", "!$test"]
          list-mode: lax
          deny:
            - pkg: github.com/boundless-life/life/internal
              desc: add what the command needs to a public package
          allow:
            - github.com/boundless-life/life/internal/viewer
            - github.com/boundless-life/life/internal/draw
            - github.com/boundless-life/life/internal/census/cluster
            - github.com/boundless-life/life/internal/analysis/catalog
            - github.com/boundless-life/life/internal/atomicfile
            - github.com/boundless-life/life/internal/budget
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/quote
        # The viewer uses the public API. What it needs beyond that is in viewer/patterns.
        viewer:
          files: ["**/internal/viewer/**", "!**/internal/viewer/patterns/*.go", "!$test"]
          deny:
            - pkg: github.com/boundless-life/life/internal/engine
            - pkg: github.com/boundless-life/life/internal/format
            - pkg: github.com/boundless-life/life/internal/pattern
            - pkg: github.com/boundless-life/life/internal/rule
        # Only viewer/web knows the network, so that the rest can run inside a browser.
        viewer-transport:
          files: ["**/internal/viewer/**", "!**/internal/viewer/web/*.go", "!$test"]
          deny:
            - pkg: net
            - pkg: github.com/coder/websocket
            - pkg: github.com/boundless-life/life/internal/viewer/web
        # Only the programs import a front end.
        front-ends:
          files: [$all, "!**/cmd/**", "!**/bench/**", "!**/site/**", "!**/internal/viewer/**", "!$test"]
          deny:
            - pkg: github.com/boundless-life/life/internal/viewer
            - pkg: github.com/boundless-life/life/internal/draw/chart
            - pkg: github.com/boundless-life/life/internal/census/cluster
        # Heavy dependencies have one importer each.
        charts:
          files: [$all, "!**/internal/draw/chart/**", "!$test"]
          deny:
            - pkg: gonum.org
        queue:
          files: [$all, "!**/internal/census/cluster/**", "!$test"]
          deny:
            - pkg: github.com/nats-io
        terminal:
          files: [$all, "!**/internal/viewer/term/**", "!$test"]
          deny:
            - pkg: charm.land
        # The reference engine is for tests.
        test-support:
          files: [$all, "!**/bench/**", "!$test"]
          deny:
            - pkg: github.com/boundless-life/life/internal/lifetest
