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
        - pattern: ^debug\.Set(GCPercent|MemoryLimit)$
          msg: only the command tunes the collector
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports point down the layers of docs/architecture.md, which go here from the
      # bottom up. Tests may reach further. Up to the package life, the only outside
      # module is x/sys.
      rules:
        # These know nothing else of ours.
        bottom:
          list-mode: strict
          files: ["**/internal/{rule,count,crew}/*.go", "!$test"]
          allow:
            - $gostd
        # Nor does this.
        files:
          list-mode: strict
          files: ["**/internal/atomicfile/*.go", "!$test"]
          allow:
            - $gostd
            - golang.org/x/sys
            - github.com/natefinch/atomic
        # The tree and the kernel stand on rules alone.
        ground:
          list-mode: strict
          files: ["**/internal/{pattern,kernel}/*.go", "!$test"]
          allow:
            - $gostd
            - golang.org/x/sys
            - github.com/boundless-life/life/internal/rule
        # It needs only the shared errors.
        memory:
          list-mode: strict
          files: ["**/internal/memory/*.go", "!$test"]
          allow:
            - $gostd
            - golang.org/x/sys
            - github.com/boundless-life/life/internal/pattern
        # Neither imports the other.
        engines:
          list-mode: strict
          files: ["**/internal/{tile,hashlife}/*.go", "!$test"]
          allow:
            - $gostd
            - golang.org/x/sys
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/pattern
            - github.com/boundless-life/life/internal/kernel
            - github.com/boundless-life/life/internal/crew
            - github.com/boundless-life/life/internal/memory
        # Reading, writing and drawing run nothing.
        formats:
          list-mode: strict
          files: ["**/internal/{format,raster}/*.go", "!$test"]
          allow:
            - $gostd
            - golang.org/x/sys
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/pattern
        # Only this knows both engines.
        running:
          list-mode: strict
          files: ["**/internal/engine/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/pattern
            - github.com/boundless-life/life/internal/kernel
            - github.com/boundless-life/life/internal/crew
            - github.com/boundless-life/life/internal/memory
            - github.com/boundless-life/life/internal/tile
            - github.com/boundless-life/life/internal/hashlife
        # Objects and names.
        knowledge:
          list-mode: strict
          files: ["**/internal/{object,catalog}/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/pattern
            - github.com/boundless-life/life/internal/kernel
            - github.com/boundless-life/life/internal/format
            - github.com/boundless-life/life/internal/engine
        # The package life.
        life:
          list-mode: strict
          files: ["${config-path}/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/pattern
            - github.com/boundless-life/life/internal/kernel
            - github.com/boundless-life/life/internal/format
            - github.com/boundless-life/life/internal/engine
            - github.com/boundless-life/life/internal/object
            - github.com/boundless-life/life/internal/catalog
        # ash runs one soup, and search many.
        soups:
          list-mode: strict
          files: ["**/internal/{ash,search}/*.go", "!$test"]
          allow:
            - $gostd
            - golang.org/x/sys
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/crew
            - github.com/boundless-life/life/internal/atomicfile
            - github.com/boundless-life/life/internal/pattern
            - github.com/boundless-life/life/internal/kernel
            - github.com/boundless-life/life/internal/memory
            - github.com/boundless-life/life/internal/tile
            - github.com/boundless-life/life/internal/format
            - github.com/boundless-life/life/internal/engine
            - github.com/boundless-life/life/internal/object
            - github.com/boundless-life/life/internal/catalog
            - github.com/boundless-life/life/internal/ash
        # The other public packages.
        public:
          list-mode: strict
          files: ["${config-path}/{identify,render,census}/*.go", "!$test"]
          allow:
            - $gostd
            - golang.org/x/image
            - github.com/boundless-life/life$
            - github.com/boundless-life/life/identify
            - github.com/boundless-life/life/internal/rule
            - github.com/boundless-life/life/internal/count
            - github.com/boundless-life/life/internal/pattern
            - github.com/boundless-life/life/internal/kernel
            - github.com/boundless-life/life/internal/format
            - github.com/boundless-life/life/internal/raster
            - github.com/boundless-life/life/internal/engine
            - github.com/boundless-life/life/internal/object
            - github.com/boundless-life/life/internal/catalog
            - github.com/boundless-life/life/internal/ash
            - github.com/boundless-life/life/internal/search
        # Only the programs import a front end.
        front-ends:
          files: [$all, "!**/cmd/**", "!**/bench/**", "!**/internal/viewer/**", "!$test"]
          deny:
            - pkg: github.com/boundless-life/life/internal/viewer
            - pkg: github.com/boundless-life/life/internal/chart
            - pkg: github.com/boundless-life/life/internal/cluster
        # Heavy dependencies have one importer each.
        charts:
          files: [$all, "!**/internal/chart/**", "!$test"]
          deny:
            - pkg: gonum.org
        queue:
          files: [$all, "!**/internal/cluster/**", "!$test"]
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
