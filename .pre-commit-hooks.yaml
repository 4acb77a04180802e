- id: hlocheck
  name: hlocheck
  description: Check XLA HLO and StableHLO modules.
  entry: hlocheck check
  args: [--]
  language: python
  files: \.(hlo|mlir)$
  require_serial: true

- id: hlocheck-system
  name: hlocheck
  description: The same, with the hlocheck that is on the PATH.
  entry: hlocheck check
  args: [--]
  language: system
  files: \.(hlo|mlir)$
  require_serial: true
