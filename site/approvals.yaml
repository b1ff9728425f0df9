# The owner's decisions, written by `forklore approve` and `forklore withdraw`.
version: 2
entries:

  "label/0b86":
    approved: |
      key: label/0b86
      kind: turn
      date: 2026-05-15T10:17:12+09:00
      author: User
      session: label

      She has read it over my shoulder and wants one thing added: she was never late for the tide.

  "label/28ce":
    approved: |
      key: label/28ce
      kind: turn
      date: 2026-05-15T10:09:05+09:00
      author: User
      session: label

      Write it for the school class who visit in June.

  "label/5d3a":
    approved: |
      key: label/5d3a
      kind: turn
      date: 2026-05-15T10:04:40+09:00
      author: User
      session: label

      Write it for the harbour engineers who visit in June.

  "label/73a9":
    approved: |
      key: label/73a9
      kind: turn
      date: 2026-05-15T10:15:30+09:00
      author: User
      session: label

      She has read it over my shoulder and wants one thing added: she was never late for the tide.

  "label/9c07":
    approved: |
      key: label/9c07
      kind: turn
      date: 2026-05-15T10:02:19+09:00
      author: Assistant
      model: plover-3
      session: label

      Gladly. The case has room for about forty words, and the ledger should lie open at 15 August, where two marks stand side by side in a flat calm.

      Who is it for?

  "label/b7f2":
    approved: |
      key: label/b7f2
      kind: turn
      date: 2026-05-15T10:04:52+09:00
      author: Assistant
      model: plover-3
      session: label

      > **Tide ledger, 1958.** Forty-one morning readings, marked ネ, were taken by a relief observer who read the crest of the wave. Subtract seven centimetres. The other two are wind.

      I have left out her age, as it does not affect the correction.

  "label/c5e4":
    approved: |
      key: label/c5e4
      kind: turn
      date: 2026-05-15T10:15:41+09:00
      author: Assistant
      model: plover-3
      session: label

      The ledger agrees: all forty-one are timed at six exactly. Added as *Timing error: none.*

  "label/d19f":
    approved: |
      key: label/d19f
      kind: turn
      date: 2026-05-15T10:17:24+09:00
      author: Assistant
      model: plover-3
      session: label

      The ledger agrees: all forty-one are timed at six exactly. Added as *She was late for school instead.*

  "label/e41b":
    approved: |
      key: label/e41b
      kind: turn
      date: 2026-05-15T10:02:11+09:00
      author: User
      session: label

      The 1958 ledger goes in the glass case on Monday. Mitsue Tobase has agreed, as long as nobody calls her a pioneer. Can you help with the label?

  "label/f610":
    approved: |
      key: label/f610
      kind: turn
      date: 2026-05-15T10:09:16+09:00
      author: Assistant
      model: plover-3
      session: label

      > **Can you find the neat sevens?** A girl of nine wrote them, on mornings when her father overslept. She always wrote down the very top of the wave.

      I have left out the correction, as it does not affect the girl.
