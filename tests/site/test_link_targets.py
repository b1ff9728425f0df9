"""Links and embeds as vaults and old blogs have them."""

import pytest

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><text>{}</text></svg>'
TIDES = """Intro.

## Morning

High at six.[^1] ^hi6

### What's *more*?

- Gulls ^gull
- Terns

## Evening

Low at seven, see [[#Morning]] and [[gone]].

::: private
## Night
SECRET ^night
:::

[^1]: By the clock.
"""


@pytest.fixture
def vault(journal):
    journal.note("sea/Tide tables", TIDES, title="Tides", aliases="[Almanac]")
    return journal


def linked(journal, text, key="n"):
    journal.note(key, text, title="N")
    problems = [p.code for p in journal.publish().problems if p.file.endswith(f"{key[-1]}.md")]
    return journal.page(key).select_one(".prose"), problems


@pytest.mark.parametrize(
    ("text", "anchor"),
    [
        ("[[tide TABLES]]", ""),
        ("[[almanac]]", ""),
        ("[[Sea/tide tables#evening]]", "#evening"),
        ("[[Almanac#Morning#What's more?]]", "#whats-more"),
        ("[[Almanac#^hi6]]", "#b.hi6"),
        ("[[Almanac#Tides]]", ""),
        ("[x](sea/Tide tables.md#what-s-more)", "#whats-more"),
        ("[x](../sea/Tide%20tables/#evening)", "#evening"),
        ("[x](/journal/sea/Tide%20tables/index.html)", ""),
        ('[x]({{< ref "Tide tables.md" >}})', ""),
    ],
)
def test_a_link_finds_its_entry_and_its_place(vault, text, anchor):
    body, problems = linked(vault, text)
    assert body.a["href"] == f"../sea/Tide%20tables/index.html{anchor}" and not problems


def test_a_link_to_a_heading_of_its_own_page_shows_the_heading(vault):
    body, problems = linked(vault, "[[#second PART]]\n\n## Second part")
    assert (body.a["href"], body.a.text, problems) == ("#second-part", "Second part", [])


@pytest.mark.parametrize("fragment", ["Night", "^night", "Nowhere"])
@pytest.mark.parametrize("sign", ["", "!"])
def test_a_fragment_that_leads_nowhere_is_a_warning_and_quotes_nothing(vault, sign, fragment):
    body, problems = linked(vault, f"{sign}[[Almanac#{fragment}]] {sign}[[#{fragment}]]")
    assert body.text.strip() == "Almanac […]" and problems == ["fragment"] * 2
    assert body.a["href"].endswith("index.html")


@pytest.mark.parametrize(
    ("fragment", "words"),
    [
        ("Morning", "Morning High at six.[1] What's more? Gulls Terns By the clock.↩︎"),
        ("What's more?", "What's more? Gulls Terns"),
        ("Evening", "Evening Low at seven, see Morning and […]."),
        ("^gull", "Gulls"),
    ],
)
def test_an_embed_quotes_only_its_section_or_block(vault, fragment, words):
    body, _ = linked(vault, f"![[Almanac#{fragment}]]")
    assert " ".join(body.blockquote.text.split()) == words
    ids = {each["id"] for each in body.select("[id]")}
    assert {a["href"][1:] for a in body.select("a[href^='#']")} <= ids


def test_an_entry_can_quote_its_own_section_but_not_for_ever(vault):
    body, problems = linked(vault, "![[#B]]\n\n## B\nBee. ![[#B]]")
    assert body.text.count("Bee.") == 3 and problems == ["limit"]


def test_a_name_that_two_public_entries_have_finds_the_exact_one_or_none(vault):
    for key in ("a/Moss", "b/moss", "c/fern", "d/fern"):
        vault.note(key, title=key)
    body, problems = linked(vault, "[[Moss]] [[moss]] [[MOSS]] [[fern]]")
    assert body.text.strip() == "a/Moss b/moss […] […]" and problems == ["link"] * 2


def test_links_written_for_the_finished_blog(journal):
    sources = "{posts: {path: _posts, dialect: jekyll, permalink: 'blog/{slug}/'}}"
    journal.write("site/site.yaml", f"url: https://example.org/j/\nsources: {sources}")
    journal.write("content/.gitkeep", "")
    journal.note("../_posts/2026-01-01-a", redirect_from="/old/", tags="Sea")
    targets = ["../a/", "/blog/a", "/j/blog/a/?x=1", "/old/", "2026-01-01-a.md"]
    targets += [
        "{% post_url 2026-01-01-a %}",
        "{{ site.baseurl }}{% link _posts/2026-01-01-a.md %}",
    ]
    text = " ".join(f"[x]({target})" for target in [*targets, "/blog/", "../../tags/sea/", "/"])
    journal.note("../_posts/2026-01-02-b", text)
    assert journal.publish().problems == ()
    found = [a["href"].removeprefix("../../") for a in journal.page("blog/b").select(".prose a")]
    others = ["blog/index.html", "tags/sea/index.html", "index.html"]
    assert found == ["blog/a/index.html"] * len(targets) + others


def images(body):
    return [(i["src"].partition("files/")[2], i["alt"], i.get("width")) for i in body.select("img")]


def test_an_image_takes_a_size_in_each_of_the_four_ways(journal):
    journal.write("content/a.svg", SVG.format(1))
    text = '![[a.svg|120]] ![sky|120x80](a.svg) <img src="a.svg" width="120"> ![2026](a.svg =120x)'
    assert images(linked(journal, text)[0]) == [
        ("a.svg", alt, "120") for alt in ("", "sky", "", "2026")
    ]


def test_a_bare_file_name_publishes_nothing_until_a_dialect_asks_for_it(journal):
    journal.write("content/attachments/Pasted 1.svg", SVG.format(1))
    journal.note("notes/n", "![[pasted 1.svg]] ![](attachments/Pasted%201.svg)")
    assert all("`dialect: obsidian`" in p.message for p in journal.publish().problems)
    assert not any(name.startswith("files/") for name in journal.files())
    journal.write("site/site.yaml", "dialect: obsidian")
    assert journal.publish().problems == ()
    assert images(journal.page("notes/n")) == [("attachments/Pasted%201.svg", "", None)] * 2


@pytest.mark.parametrize(
    ("folders", "found"),
    [
        (["walks"], "walks"),
        (["walks", "diary"], None),
        (["walks", "private"], "walks"),
        (["private"], None),
        (["attachments", "diary", "diary/attachments"], "attachments"),
        (["attachments", "notes/img"], None),
        (["attachments", "notes/trip"], None),
    ],
)
def test_which_namesake_a_bare_file_name_means(journal, folders, found):
    journal.write("site/site.yaml", "dialect: obsidian")
    for folder in folders:
        journal.write(f"content/{folder}/a.svg", SVG.format(folder))
    body, problems = linked(journal, "![[a.svg]]", "notes/n")
    chosen = ["attachment"] * (found == "attachments")
    assert (images(body), problems) == (
        ([(f"{found}/a.svg", "", None)], chosen) if found else ([], ["link"])
    )


@pytest.mark.parametrize("dialect", ["hugo", "jekyll", "plain"])
def test_outside_a_vault_a_path_never_finds_another_entrys_picture(journal, dialect):
    journal.write("site/site.yaml", f"dialect: {dialect}")
    journal.note("one/index", "![](photo.svg)", cover="photo.svg")
    journal.note("two/index", visibility=None)
    journal.write("content/two/photo.svg", SVG.format(2))
    journal.publish()
    assert not any(name.startswith("files/") for name in journal.files())


def test_no_link_leaves_the_sources(journal, tmp_path):
    journal.write("site/site.yaml", "sources: {v: {path: ../vault, exclude: [shut/]}}")
    for name in ("../out.svg", "../vault/shut/in.svg", "top.svg", "../vault/ok.svg"):
        journal.write(name, SVG.format(name))
    (tmp_path / "vault/link.svg").symlink_to(tmp_path / "out.svg")
    targets = ["../out.svg", "/../out.svg", "shut/in.svg", "in.svg", "../journal/top.svg"]
    targets += ["link.svg", str(tmp_path / "out.svg"), "ok.svg"]
    text = " ".join(f"![]({each}) ![[{each}]]" for each in targets)
    journal.write("../vault/n.md", f"---\npublic: true\nimage: ../out.svg\n---\n{text}")
    journal.build()
    for site in ("public", "review"):
        assert [name for name in journal.files(site) if "files/" in name] == ["files/v/ok.svg"]


def test_listed_video_and_sound_play_and_one_elsewhere_is_a_link(journal):
    journal.write("site/site.yaml", "attachments: [mp4, mp3]")
    for name in ("a.mp4", "b.mp3"):
        journal.write(f"content/{name}", b"\0\0\0\x18media")
    text = '<video autoplay>\n  <source src="a.mp4">\n  No video.\n</video>\n\n![[b.mp3]]\n\n'
    body, _ = linked(journal, text + '<iframe src="https://video.example/1"></iframe>')
    played = [(each.name, each["src"]) for each in body.select("[controls]:not([autoplay])")]
    assert played == [("video", "../files/a.mp4"), ("audio", "../files/b.mp3")]
    assert body.text.strip() == "Embedded content" and body.a["href"] == "https://video.example/1"


def test_only_the_review_site_names_a_missing_target(journal):
    journal.note("n", "Using [[quokka]] notes.")
    journal.build()
    shown = [journal.page("n", site).select_one(".prose").text for site in ("public", "review")]
    assert [text.strip() for text in shown] == ["Using […] notes.", "Using quokka notes."]


@pytest.mark.parametrize("intro", ["", "What I read.\n\n"])
def test_a_heading_is_found_in_the_section_that_it_became(journal, intro):
    journal.note("notes/log", f"{intro}## 2026-01-01\nOne.\n\n## 2026-01-02\nTwo.\n### More\nYes.")
    body, problems = linked(journal, "[[log#2026-01-02]] [[log#More]]")
    links = [a["href"].partition("log/")[2] for a in body.select("a")]
    assert (links, problems) == (["2026-01-02/index.html", "2026-01-02/index.html#more"], [])


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("Formats", "Intro.\n\n# One\n\n# Two", "Formats"),
        ("2026-01-05", "## Tasks\nRest.", "2026-01-05"),
        ("Formats", "# All formats\n\n## One", "All formats"),
    ],
)
def test_in_a_vault_a_note_is_titled_by_its_name(journal, name, text, title):
    journal.write("site/site.yaml", "dialect: obsidian")
    journal.note(name, text)
    assert linked(journal, f"[[{name}]]")[0].a.text == title


def test_a_link_reads_as_the_alias_or_the_heading_that_it_names(journal):
    journal.write("site/site.yaml", "dialect: obsidian")
    journal.note("Sea", "Text.\n\n## Noon\nHigh.", aliases="[the tides]")
    body, _ = linked(journal, "[[The tides]] [[Sea#noon]]")
    assert [a.text for a in body.select("a")] == ["The tides", "Sea › Noon"]


def test_a_name_in_brackets_is_no_folder(journal):
    journal.note("memory/a")
    assert linked(journal, "[[memory]] [them](/memory/)")[1] == ["link"]
