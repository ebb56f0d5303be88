- id: maplint
  name: maplint
  description: Lint XPilot and Bitfighter maps
  entry: maplint check --force-exclude
  language: rust
  files: '(?i)\.(xp|xp2|map|level)(\.gz)?$'
  require_serial: true

- id: maplint-format
  name: maplint format
  description: Normalize whitespace in XPilot and Bitfighter maps
  entry: maplint format --force-exclude
  language: rust
  files: '(?i)\.(xp|xp2|map|level)(\.gz)?$'
  require_serial: true
