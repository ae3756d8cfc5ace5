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
        path: (^cmd/|^bench/|/_gen/|_test\.go$)

  settings:
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print.*|print|println|log\.(Print|Fatal).*|os\.Exit)$
          msg: libraries neither print nor exit
        - pattern: ^debug\.Set(GCPercent|MemoryLimit)$
          msg: only the command tunes the collector
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports point down the layers of docs/architecture.md. Tests may reach further.
      rules:
        # Rules, counts and files know nothing else of ours.
        bottom:
          files:
            - "**/internal/rule/*.go"
            - "**/internal/count/*.go"
            - "**/internal/atomicfile/*.go"
            - "!$test"
          deny:
            - pkg: github.com/boundless-life/life
        # The tree and the kernel stand on rules alone.
        ground:
          files:
            - "**/internal/pattern/*.go"
            - "**/internal/kernel/*.go"
            - "!$test"
          deny:
            - pkg: github.com/boundless-life/life/internal/pattern
            - pkg: github.com/boundless-life/life/internal/kernel
        # None of these imports another, or what runs them.
        engines-and-formats:
          files:
            - "**/internal/pattern/*.go"
            - "**/internal/kernel/*.go"
            - "**/internal/tile/*.go"
            - "**/internal/hashlife/*.go"
            - "**/internal/format/*.go"
            - "**/internal/raster/*.go"
            - "!$test"
          deny:
            - pkg: github.com/boundless-life/life/internal/tile
            - pkg: github.com/boundless-life/life/internal/hashlife
            - pkg: github.com/boundless-life/life/internal/format
            - pkg: github.com/boundless-life/life/internal/raster
            - pkg: github.com/boundless-life/life/internal/engine
        # Stepping and formats do not know objects or names.
        running:
          files:
            - "**/internal/pattern/*.go"
            - "**/internal/kernel/*.go"
            - "**/internal/tile/*.go"
            - "**/internal/hashlife/*.go"
            - "**/internal/format/*.go"
            - "**/internal/raster/*.go"
            - "**/internal/engine/*.go"
            - "!$test"
          deny:
            - pkg: github.com/boundless-life/life/internal/object
            - pkg: github.com/boundless-life/life/internal/catalog
        # Only what is above the package life imports it.
        below-life:
          files:
            - "**/internal/**"
            - "!**/internal/viewer/**"
            - "!**/internal/chart/**"
            - "!**/internal/cluster/**"
            - "!$test"
          deny:
            - pkg: github.com/boundless-life/life$
            - pkg: github.com/boundless-life/life/identify
            - pkg: github.com/boundless-life/life/render
            - pkg: github.com/boundless-life/life/census
        # Only the command and the front ends import front ends.
        front-ends:
          files:
            - "$all"
            - "!**/cmd/**"
            - "!**/bench/**"
            - "!**/internal/viewer/**"
            - "!$test"
          deny:
            - pkg: github.com/boundless-life/life/internal/viewer
            - pkg: github.com/boundless-life/life/internal/chart
            - pkg: github.com/boundless-life/life/internal/cluster
        # Heavy dependencies have one importer each.
        charts:
          files:
            - "$all"
            - "!**/internal/chart/**"
            - "!$test"
          deny:
            - pkg: gonum.org
        queue:
          files:
            - "$all"
            - "!**/internal/cluster/**"
            - "!$test"
          deny:
            - pkg: github.com/nats-io
        # The reference engine is for tests.
        test-support:
          files:
            - "$all"
            - "!**/bench/**"
            - "!$test"
          deny:
            - pkg: github.com/boundless-life/life/internal/lifetest
        # Whoever imports the package life gets only x/sys with it.
        light:
          list-mode: strict
          files:
            - "${config-path}/*.go"
            - "**/internal/{rule,count,pattern,kernel,tile,hashlife,format,engine,object,catalog}/*.go"
            - "!$test"
          allow:
            - $gostd
            - golang.org/x/sys
            - github.com/boundless-life/life/internal
