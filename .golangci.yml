version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - intrange
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    forbidigo:
      forbid:
        - pattern: ^os\.(Create|OpenFile|Rename|WriteFile)$
          msg: use layouts/input, which waits for a file that another program holds
    gocognit:
      min-complexity: 35
    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB" }]
        - name: dot-imports
        - name: error-return
        - name: exported
        - name: package-comments
        - name: range
        - name: receiver-naming
  exclusions:
    rules:
      - path: _test\.go
        linters: [forbidigo, gocognit]
      - path: layouts/input/held\.go|test/
        linters: [forbidigo]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
