version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, lll, misspell, nilerr, unconvert, unparam, usetesting]
  exclusions:
    presets: [std-error-handling]
  settings:
    lll:
      line-length: 130
      tab-width: 4
    misspell:
      ignore-rules: [initialisation]
    depguard:
      rules:
        datasets:
          files: ["**/datasets/**"]
          deny:
            - &engine {pkg: github.com/assay-eval/assay/engine, desc: "imports run server → benchmarks → judge → engine → datasets"}
            - &judge {pkg: github.com/assay-eval/assay/judge, desc: "imports run server → benchmarks → judge → engine → datasets"}
            - &benchmarks {pkg: github.com/assay-eval/assay/benchmarks, desc: "imports run server → benchmarks → judge → engine → datasets"}
            - &server {pkg: github.com/assay-eval/assay/server, desc: "imports run server → benchmarks → judge → engine → datasets"}
        engine:
          files: ["**/engine/**"]
          deny: [*judge, *benchmarks, *server]
        judge:
          files: ["**/judge/**"]
          deny: [*benchmarks, *server]
        benchmarks:
          files: ["**/benchmarks/**"]
          deny: [*server]
        frameworks:
          files: ["$all", "!**/server/**"]
          deny:
            - {pkg: github.com/gofiber, desc: only server knows Fiber}
            - {pkg: github.com/danielgtaylor/huma, desc: only server knows huma}
            - {pkg: github.com/spf13/cobra, desc: only server knows cobra}
        duckdb:
          files: ["$all", "!**/engine/internal/duck/*.go", "!**/scripts/bench/*.go"]
          deny:
            - {pkg: github.com/duckdb, desc: only engine/internal/duck knows the driver; apart from the baselines of make bench}
        ollama:
          files: ["$all", "!**/engine/model/*.go"]
          deny:
            - {pkg: github.com/ollama, desc: only engine/model knows the client}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/assay-eval/assay]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
