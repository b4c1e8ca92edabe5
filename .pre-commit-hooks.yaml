# --strict, since pre-commit hides the output of a hook that passes.
# --, since a file's name may start with a dash. It is in args so that a user's flags can go before it.
# require_serial, since one irlayout already uses every processor.
- id: irlayout
  name: irlayout
  description: Check struct layouts, GEPs and memory accesses in LLVM IR. Built from source with Go.
  language: golang
  entry: irlayout check --strict
  args: [--]
  files: \.ll$
  require_serial: true

- id: irlayout-system
  name: irlayout
  description: Check struct layouts, GEPs and memory accesses in LLVM IR, with the irlayout on PATH.
  language: system
  entry: irlayout check --strict
  args: [--]
  files: \.ll$
  require_serial: true
