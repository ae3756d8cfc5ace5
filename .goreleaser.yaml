version: 2
project_name: life

before:
  hooks:
    - .ci/licenses licenses
    - mkdir -p completions
    - sh -c 'go run ./cmd/life completion bash > completions/life.bash'
    - sh -c 'go run ./cmd/life completion zsh > completions/_life'
    - sh -c 'go run ./cmd/life completion fish > completions/life.fish'
    - sh -c 'go run ./cmd/life completion powershell > completions/life.ps1'
    - go run ./site -o public

builds:
  - main: ./cmd/life
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, licenses, README.md, CONTRIBUTING.md, docs, completions]
  - id: site
    meta: true
    formats: [zip]
    name_template: "{{ .ProjectName }}_{{ .Version }}_site"
    files:
      - LICENSE
      - licenses
      - src: public/*
        strip_parent: true

checksum:
  name_template: checksums.txt
