terms:
  - Quillon Farms
  - {match: [Orsolya Brandt, 柿沼つむぎ], replace: O.}
patterns:
  - {regex: 'CRATE-\d+', replace: a crate}
detectors: {ip: off}
allow: [hello@example.org]
