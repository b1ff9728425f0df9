# The owner's decisions, written by `forklore approve` and `forklore withdraw`.
version: 1
entries:

  "almanac/2026-02-02":
    withdrawn: "section 3718be4a70c2844a05561506b54f08af"

  "almanac/2026-02-03":
    approved: |
      key: almanac/2026-02-03
      kind: note
      date: 2026-02-03

      ## 2026-02-03

      Rain.

  "code/c1":
    approved: |
      key: code/c1
      kind: turn
      date: 2026-03-08T10:01:00+09:00
      author: Claude
      model: plover-3
      session: code

      Twelve rows.

  "code/u1":
    approved: |
      key: code/u1
      kind: turn
      date: 2026-03-08T10:00:00+09:00
      author: User
      session: code

      Count the rows.

  "code/u2":
    approved: |
      key: code/u2
      kind: turn
      date: 2026-03-08T10:02:00+09:00
      author: User
      session: code

      And trees?

  "code/u3":
    approved: |
      key: code/u3
      kind: turn
      date: 2026-03-08T10:03:00+09:00
      author: User
      session: code

      And hives?

  "diary/2026-03-01":
    approved: |
      key: diary/2026-03-01
      kind: diary
      title: First frost
      date: 2026-03-01T06:30:00+09:00
      author: wren
      model: plover-3
      summary: A cold start.
      tag: frost
      tag: 林檎
      attachment: content/files/counts.csv 34fdb5d8249037ceb8e4abc17ee629acd896b58422d05481ac15921e82b20259
      attachment: content/files/leaflet.pdf 54014b35a9dbbc8b742570250f89fc60736bfa3df7f1b6a84f3004aeae361837
      attachment: content/files/plan.svg 960ead87a0d73b590449a20b78a7fc8217efd3d28d91cdcc3c16d27cc5df6efe
      attachment: content/files/rows.png a3d30ab7a2a796a567a9e0ed6b6a6eb561fcc0cb69f668d1706ec1bf472e3465

      Orsolya Brandt brought CRATE-12 from Quillon Farms. Write to hello@example.org, not to wren@example.net. The sensor is 10.0.0.7.


      ![Rows](../files/rows.png) ![Plan](../files/plan.svg) [Counts](../files/counts.csv) [Leaflet](../files/leaflet.pdf)

      See [[notes/grafting]] and [[notes/accounts]].

  "diary/2026-03-02":
    approved: |
      key: diary/2026-03-02
      kind: diary
      date: 2026-03-02
      author: kaki
      model: plover-3

      # 剪定

      柿沼つむぎさんと早乙女さんが、枝を切りに来た。

  "diary/2026-03-03":
    approved: |
      key: diary/2026-03-03
      kind: diary
      date: 2026-03-03
      author: kaki
      model: plover-3

      # 花芽

      花芽がふくらんだ 🍎

  "diary/2026-12-25-wren":
    approved: |
      key: diary/2026-12-25-wren
      kind: diary
      date: 2026-12-25T23:06:17+09:00
      author: wren
      model: plover-3
      session: c2937749
      summary: Last leaves.
      tag: frost

      The last leaves fell.

  "gpt/m2":
    approved: |
      key: gpt/m2
      kind: turn
      date: 2026-03-08T10:22:00+09:00
      author: ChatGPT
      session: gpt

      Above ten degrees.

  "notes/edited":
    approved: |
      key: notes/edited
      kind: note

      # Edited

      As it was approved.

  "notes/edited-but-marked":
    approved: |
      key: notes/edited-but-marked
      kind: note

      # Marked

      As it was approved.
      And marked.

  "notes/grafting":
    approved: |
      key: notes/grafting
      kind: note
      attachment: content/files/knife.jpg 6ab4c7a3c289dfc45adeff1a9386f8c49cbec44996e533db5a4cbdbab42a9620

      # Grafting

      Cut at a slant. ![Knife](../files/knife.jpg)

  "notes/old-name":
    withdrawn: "c888709ce17a50ba4ff7426979668af2"

  "notes/regret":
    withdrawn: "b2bd8660179b90d959abd8e157c1bdd6"

  "rounds/a2":
    withdrawn: "50b67d2b52d3d846c08ee5a50ab0296c"

  "rounds/b1":
    approved: |
      key: rounds/b1
      kind: log
      date: 2026-03-05T09:04:00+09:00
      author: wren
      model: plover-3
      session: rounds

      South rows.

  "web/q":
    approved: |
      key: web/q
      kind: turn
      date: 2026-03-08T10:10:00+09:00
      author: User
      session: web

      Sweet or dry?

  "web/x":
    withdrawn: "df34c500a9ac2d259b485db71a36f708"

  "web/y":
    approved: |
      key: web/y
      kind: turn
      date: 2026-03-08T10:12:00+09:00
      author: Claude
      session: web

      甘口で。
