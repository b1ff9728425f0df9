title: The Orchard Book
description: An invented journal, kept to test upgrades.
url: https://example.org/orchard/
language: ja
timezone: Asia/Tokyo
approval: optional
theme: bark
attachments: [csv]
authors:
  wren: {name: Wren, about: Counts apples., expect_every: 2d}
  kaki: {name: かき}
  owner: {name: The owner, human: true}
