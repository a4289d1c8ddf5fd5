version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    depguard:
      rules:
        base:
          files: ["**/engine/internal/base/**", "!$test"]
          list-mode: lax
          deny: [{pkg: whymatch, desc: "imports run one way: see docs/architecture.md"}]
          allow:
            - whymatch/engine/report
            - whymatch/engine/internal/base
        input:
          files: ["**/engine/internal/input/**", "!$test"]
          list-mode: lax
          deny: [{pkg: whymatch, desc: "imports run one way: see docs/architecture.md"}]
          allow:
            - whymatch/engine/report
            - whymatch/engine/internal/base
            - whymatch/engine/internal/input
        apiserver:
          files: ["**/engine/internal/apiserver/**", "!$test"]
          list-mode: lax
          deny: [{pkg: whymatch, desc: "imports run one way: see docs/architecture.md"}]
          allow:
            - whymatch/engine/report
            - whymatch/engine/internal/base
            - whymatch/engine/internal/input
            - whymatch/engine/internal/apiserver
        rule:
          files: ["**/engine/internal/rule/**", "!$test"]
          list-mode: lax
          deny: [{pkg: whymatch, desc: "imports run one way: see docs/architecture.md"}]
          allow:
            - whymatch/engine/report
            - whymatch/engine/internal/base
            - whymatch/engine/internal/input
            - whymatch/engine/internal/apiserver
            - whymatch/engine/internal/rule
        admission:
          files: ["**/engine/internal/admission/**", "!$test"]
          list-mode: lax
          deny: [{pkg: whymatch, desc: "imports run one way: see docs/architecture.md"}]
          allow:
            - whymatch/engine/report
            - whymatch/engine/internal/base
            - whymatch/engine/internal/input
            - whymatch/engine/internal/apiserver
            - whymatch/engine/internal/rule
        classic:
          files: ["**/engine/internal/classic/**", "!$test"]
          list-mode: lax
          deny: [{pkg: whymatch, desc: "imports run one way: see docs/architecture.md"}]
          allow:
            - whymatch/engine/report
            - whymatch/engine/internal/base
            - whymatch/engine/internal/input
            - whymatch/engine/internal/apiserver
            - whymatch/engine/internal/rule
            - whymatch/engine/internal/advice/lint
            - whymatch/engine/internal/classic
        celpolicy:
          files: ["**/engine/internal/celpolicy/**", "!$test"]
          list-mode: lax
          deny: [{pkg: whymatch, desc: "imports run one way: see docs/architecture.md"}]
          allow:
            - whymatch/engine/report
            - whymatch/engine/internal/base
            - whymatch/engine/internal/input
            - whymatch/engine/internal/apiserver
            - whymatch/engine/internal/rule
            - whymatch/engine/internal/advice/lint
            - whymatch/engine/internal/advice/sample
            - whymatch/engine/internal/celpolicy
        advice:
          files: ["**/engine/internal/advice/**", "!$test"]
          list-mode: lax
          deny: [{pkg: whymatch, desc: "imports run one way: see docs/architecture.md"}]
          allow:
            - whymatch/engine/report
            - whymatch/engine/internal/base
            - whymatch/engine/internal/input
            - whymatch/engine/internal/apiserver
            - whymatch/engine/internal/rule
            - whymatch/engine/internal/admission
            - whymatch/engine/internal/classic
            - whymatch/engine/internal/advice
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - comments
      - std-error-handling
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
