version: "2"
run:
  timeout: 20m
linters:
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, intrange, misspell, nolintlint, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    errcheck:
      exclude-functions: [os.Remove, os.RemoveAll, fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: context-as-argument
        - name: error-return
        - name: error-strings
        - name: indent-error-flow
        - name: redefines-builtin-id
        - name: unreachable-code
        - name: unused-parameter
    depguard:
      rules:
        checker:
          files: ["**/shared/checker/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd]
        shared:
          files: ["**/shared/**"]
          deny:
            - &no-host {pkg: github.com/arbiter/arbiter/host, desc: only the host may}
            - &no-plugin {pkg: github.com/arbiter/arbiter/plugin, desc: the host reaches checkers only as processes}
            - &no-problems {pkg: github.com/arbiter/arbiter/problems, desc: only the host may}
        plugin:
          files: ["**/plugin/**"]
          deny: [*no-host, *no-problems]
        problems:
          files: ["**/problems/**"]
          deny: [*no-host, *no-plugin, {pkg: github.com/arbiter/arbiter/shared, desc: problems are data}]
        host:
          files: ["**/host/**", "!${config-path}/host/cmd/**", "!$test"]
          deny: [*no-plugin]
        river:
          files: ["$all", "!${config-path}/host/internal/uses/queue/**"]
          deny: [{pkg: github.com/riverqueue, desc: only the queue knows River}]
  exclusions:
    rules:
      # Closing what was only read, or is being thrown away, cannot lose anything.
      - linters: [errcheck]
        source: 'defer [\w.]+\.Close\(\)'
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
