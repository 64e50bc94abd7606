- id: barrow-check
  name: barrow check
  description: Report every fault in dungeons.
  entry: barrow check
  language: rust
  files: (\.dungeon|(^|/)maps_info\.csv)$
  require_serial: true
- id: barrow-fmt
  name: barrow fmt
  description: Lay dungeons out in the canonical way.
  entry: barrow fmt
  language: rust
  files: \.dungeon$
  require_serial: true
- id: barrow-test
  name: barrow test
  description: Replay every transcript.
  entry: barrow test
  language: rust
  files: \.(dungeon|transcript)$
  pass_filenames: false
