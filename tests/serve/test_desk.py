"""The owner's desk, as an owner uses it: in Chromium."""

import json
import re
from datetime import UTC, date, datetime, timedelta
from itertools import takewhile

import pytest
from playwright.sync_api import expect
from talks import talk

from forklore.redact.rules import MASK, load_rules

WIDE, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 700}
LONG = "\n\nA line." * 200
DAY = "## Tides\nLow water.\n\n## Debts\nQuokka.\n\n## Wind\nFresh.\n"
at_both_widths = pytest.mark.parametrize("size", [WIDE, PHONE], ids=["wide", "phone"])


def said(page, text):
    expect(page.locator("#message")).to_contain_text(text)


def shows(page, status):
    expect(page.locator(".decide")).to_have_attribute("data-status", status)


def button(page, name):
    return page.locator(f".decide [name={name}]")


def open_row(page, key):
    page.click(f'.rows [data-id="{key}"] a')
    expect(page.locator(".item .decide")).to_have_attribute("data-key", key)


def public_keys(journal):
    return sorted(key for key, row in journal.listed().items() if row["public"])


def terms(journal):
    return [term.text for term in load_rules(journal.root, []).terms]


def assert_readable(locator):
    """All of it is in the window, and nothing lies over it."""
    expect(locator).to_be_in_viewport(ratio=0.99)
    assert locator.evaluate("""(element) => {
        const { left, top, width, height } = element.getClientRects()[0];
        return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
    }""")


def diary(days):
    extra = {
        98: "Ingrid Solberg read the gauge.",
        96: "The quokka owes me ten pounds. The wind fell at dusk.",
        93: "I wrote to Tomasz about it, and to Ingrid.",
        40: "Priya came by.",
    }
    sections = (
        f"## {date(2026, 1, 1) + timedelta(n)} — Watch {n}\n\n"
        f"The tide stood at mark{n:03}. {extra.get(n, '')}\n"
        for n in range(1, days + 1)
    )
    return "# Tide diary\n\n" + "\n".join(sections)


def test_the_keyboard_alone_takes_an_unmarked_diary_to_ten_published_entries(journal, serve, page):
    source = journal.write("content/diary.md", diary(100))
    page.goto(serve().url)
    press, chosen = page.keyboard.press, range(100, 90, -1)
    expect(page.locator(".rows > li")).to_have_count(100)
    for n in chosen:
        press("j")
        expect(page.locator(".item .prose")).to_contain_text(f"mark{n:03}")
        if n == 96:
            press("c")
            page.keyboard.type("owes")
            press("ArrowDown")
            press("Enter")
            said(page, "Cut: “The quokka owes me ten pounds.”")
        press("a")
        shows(page, "approved")
    press("j")
    expect(page.locator(".item .prose")).to_contain_text("mark090")
    press("d")
    shows(page, "declined")

    with page.expect_navigation():
        press("m")
    names = page.locator(".choices > li")
    expect(names).to_have_count(2)  # Priya is in an entry that stays private
    for n in range(2):
        press("j")
        press("h")
        expect(names.nth(n).locator("output")).to_contain_text("Hidden")

    with page.expect_navigation():
        press("b")
    expect(page.locator("#pending")).to_have_text("Changes not built: 10")
    expect(page.locator("#added .count")).to_have_text("10")
    for _ in takewhile(
        lambda _: page.evaluate("document.activeElement.name") != "build", range(30)
    ):
        press("Tab")
    press("Enter")
    said(page, "The public site is built. Entries: 10")
    expect(page.locator("#ahead")).to_contain_text("The public site is up to date")

    public = journal.everything()
    assert {int(n) for n in re.findall(r"mark(\d{3})", public)} == set(chosen)
    assert f"{MASK} read the gauge" in public and "mark096. The wind fell at dusk." in public
    private = ("Ingrid", "Solberg", "Tomasz", "Priya", "quokka", "ten pounds", "declined")
    assert [word for word in private if word.lower() in public.lower()] == []
    assert not re.search("_forklore|_review|approvals|hidden.txt|data-digest", public)
    assert source.read_text() == diary(100)


@at_both_widths
def test_a_second_click_decides_nothing_more(journal, serve, page, size):
    for key in "ab":
        journal.note(key, f"Text {key}.", visibility=None)
    page.set_viewport_size(size)
    page.goto(serve().url)
    open_row(page, "b")

    def places():
        return [each.bounding_box() for each in page.locator(".decide button, .rows > li").all()]

    before = places()
    for name, status, public, pending in (
        ("approve", "approved", ["b"], "Changes not built: 1"),
        ("withdraw", "withdrawn", [], "The public site needs building"),
    ):
        box = button(page, name).bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.dblclick(*middle)
        shows(page, status)
        expect(page.locator("#pending")).to_have_text(pending)
        assert places() == before
        page.mouse.click(*middle)
        expect(button(page, name)).to_be_disabled()
        assert public_keys(journal) == public


def test_a_decided_row_says_what_happened_and_can_be_undone_out_of_turn(journal, serve, page):
    for key in "ab":
        journal.note(key, f"Text {key}.", visibility=None)
    page.goto(serve().url)
    for key in "ab":
        open_row(page, key)
        button(page, "approve").click()
        expect(page.locator(f".rows [data-id={key}]")).to_contain_text("Approved just now")
    open_row(page, "a")
    button(page, "undo").click()
    shows(page, "unmarked")
    assert public_keys(journal) == ["b"]


def test_a_selection_of_many_leaves_out_what_is_held_or_has_changed(journal, serve, page):
    for key in "abc":
        journal.note(key, f"Text {key}.", visibility=None)
    journal.note("held", "(private) Quokka.")
    page.goto(serve().url)
    page.keyboard.press("*")
    journal.note("c", "Swapped in.", visibility=None)
    expect(page.locator(".many")).to_contain_text("3 selected")
    for answer in ("dismiss", "accept"):
        page.once("dialog", lambda asked, how=answer: getattr(asked, how)())
        page.keyboard.press("A")
    said(page, "Approved: 2 entries · Skipped")
    assert public_keys(journal) == ["a", "b"]
    page.keyboard.press("u")
    said(page, "Taken back")
    assert public_keys(journal) == []


def test_an_entry_that_changes_while_it_is_open_has_to_be_read_again(journal, serve, page):
    journal.note("a", "First words." + LONG, visibility=None)
    page.goto(serve().url)
    open_row(page, "a")
    journal.note("a", "Second words." + LONG, visibility=None)
    expect(page.locator(".item .prose")).to_contain_text("Second words.")
    expect(button(page, "approve")).to_be_disabled()
    expect(page.locator(".unread")).to_have_text(["Second words."])
    page.locator(".item").evaluate("(pane) => (pane.scrollTop = 2000)")
    assert_readable(page.locator(".changed"))
    page.keyboard.press("y")
    button(page, "approve").click()
    shows(page, "approved")


def test_sections_are_ticked_by_key_and_later_ones_come_back_to_be_read(journal, serve, page):
    journal.note("day", DAY, visibility=None, title="Monday")
    page.goto(serve().url)
    open_row(page, "day")
    for key in "nsnnsa":
        page.keyboard.press(key)
    said(page, "sections: 2; the rest stays private")
    expect(page.locator("#tally")).to_contain_text("To review 0")
    journal.note("day", DAY + "\n## Later\nQuokka again.", visibility=None, title="Monday")
    expect(page.locator("#tally")).to_contain_text("More to read 1")
    page.click("[name=reread]")
    button(page, "approve").click()
    expect(page.locator("#tally")).to_contain_text("To review 0")
    journal.publish()
    assert "Low water" in journal.everything() and "Fresh" in journal.everything()
    assert "Quokka" not in journal.everything()


def test_ticks_outlast_an_undo_another_entry_and_a_reload(journal, serve, page):
    journal.note("day", DAY, visibility=None, title="Monday")
    journal.note("other", visibility=None)
    page.goto(serve().url)
    open_row(page, "day")
    page.check("[value=tides]")
    page.keyboard.press("h")
    page.keyboard.type("Fresh\n")
    said(page, "Hidden")
    page.keyboard.press("u")
    said(page, "Taken back")
    open_row(page, "other")
    page.reload()
    open_row(page, "day")
    expect(button(page, "approve")).to_have_text("Approve sections (1)")
    for key in "xA":
        page.keyboard.press(key)
    said(page, "Skipped")
    assert public_keys(journal) == []


def test_a_tick_follows_its_text_and_never_becomes_everything(journal, serve, page):
    def write(text):
        journal.note("day", text, visibility=None, title="Monday")
        page.click("[name=reread]:enabled")

    journal.note("day", DAY, visibility=None, title="Monday")
    page.goto(serve().url + "?open=day")
    page.check("[value=tides]")
    write("## Tides\nQuokka first.\n\n" + DAY)
    assert [box.is_checked() for box in page.locator(".piece input").all()] == [0, 1, 0, 0]
    write(DAY.replace("Low water", "Quokka"))
    said(page, "lost its tick")
    expect(button(page, "approve")).to_be_disabled()


def test_a_selection_skips_what_changed_after_it_was_read(journal, serve, page):
    for key in "ab":
        journal.note(key, f"Text {key}.", visibility=None)
    page.goto(serve().url)
    for key in "ab":
        open_row(page, key)
    row = page.locator(".rows [data-id=a]")
    read = row.get_attribute("data-digest")
    journal.note("a", "Quokka.", visibility=None)
    expect(row).not_to_have_attribute("data-digest", read)
    for key in "*A":
        page.keyboard.press(key)
    said(page, "Skipped")
    assert public_keys(journal) == ["b"]


def test_a_deleted_entry_says_so_and_cannot_be_chosen(journal, serve, page):
    path = journal.note("a", visibility=None)
    journal.note("b", visibility=None)
    page.goto(serve().url + "?open=a")
    shows(page, "unmarked")
    path.unlink()
    expect(page.locator(".item")).to_contain_text("This entry is gone")
    for key in "*D":
        page.keyboard.press(key)
    said(page, "Passed over: ")


def test_undo_leaves_what_was_decided_elsewhere(journal, serve, page):
    journal.note("a", visibility=None)
    journal.run("hide", "Ingrid")
    page.goto(serve().url + "?open=a")
    expect(page.locator(".bar [name=undo]")).to_be_disabled()
    button(page, "approve").click()
    shows(page, "approved")
    journal.run("hide", "Tomasz")
    page.reload()
    said(page, "Approved")
    for key in "uuu":
        page.keyboard.press(key)
    expect(page.locator(".rows [data-id=a]")).to_have_attribute("data-status", "unmarked")
    expect(page.locator(".bar [name=undo]")).to_be_disabled()
    assert terms(journal) == ["Ingrid", "Tomasz"]


def test_a_page_says_that_the_server_stopped_and_carries_on_after_it(journal, serve, page):
    journal.note("a", visibility=None)
    first = serve()
    with page.expect_response("**/_forklore/build"):
        page.goto(first.url + "?open=a")
    first.process.terminate()
    said(page, "The server has stopped")
    first.process.wait()
    serve("--port", str(first.port))
    expect(page.locator("#message")).to_be_empty()
    button(page, "approve").click()
    shows(page, "approved")


def test_back_on_a_phone_returns_to_the_list(journal, serve, page):
    journal.note("a")
    page.set_viewport_size(PHONE)
    page.goto(serve().url)
    for leave in (page.go_back, page.locator(".item [name=close]").click):
        open_row(page, "a")
        leave()
        assert_readable(page.locator(".rows b"))


@at_both_widths
def test_errors_and_replies_are_in_the_window_wherever_it_is_scrolled(journal, serve, page, size):
    journal.note("a", LONG)
    page.set_viewport_size(size)
    page.goto(serve().url + "a/")
    page.mouse.wheel(0, 3000)
    journal.write("redaction/rules.yaml", "terms: [")
    assert_readable(page.locator(".build-error li"))
    page.keyboard.press("w")
    said(page, "Withdrawn")
    assert_readable(page.locator("#message"))
    assert_readable(page.locator(".build-error li"))
    assert page.evaluate("scrollY") > 1000


@at_both_widths
def test_an_unclosed_passage_has_its_message_and_its_buttons(journal, serve, page, size):
    journal.note("a", "Calm.\n\n::: private\nQuokka.\n")
    page.set_viewport_size(size)
    server = serve()
    for address in ("?open=a", "a/"):
        page.goto(server.url + address)
        assert_readable(page.locator(".doubts li", has_text="Line 6").first)
        assert_readable(button(page, "withdraw"))


def test_what_the_audit_blocks_is_shown(journal, serve, page):
    journal.note("a")
    journal.write("redaction/terms.txt", "Quokka\n")
    journal.write("site/static/custom.css", "/* Quokka */")
    [problem] = journal.build(review=False).problems
    page.goto(serve().url)
    expect(page.locator(".build-error")).to_contain_text(problem.file)
    expect(page.locator("#pending")).to_contain_text("Problems: 1")
    expect(page.locator("#pending")).to_contain_text("The public build is blocked")


def test_a_withdrawn_entry_reads_as_private_while_the_rules_are_broken(journal, serve, page):
    journal.note("a")
    page.goto(serve().url + "a/")
    journal.write("redaction/rules.yaml", "terms: [")
    expect(page.locator(".build-error")).to_be_visible()
    button(page, "withdraw").click()
    expect(page.locator(".verdict .badge")).to_have_text("Private")
    page.keyboard.press("i")
    expect(page.locator("#tally")).to_contain_text("Public now 0")


def test_a_heartbeat_falls_overdue_in_an_open_inbox(journal, serve, page):
    journal.note("a")
    file = journal.root / journal.run("heartbeat", "--every", "10m").stdout.strip()
    page.goto(serve().url)
    expect(page.locator(".notice")).to_have_count(0)
    nearly = datetime.now(UTC) - timedelta(minutes=10, seconds=-4)  # so not yet at the rebuild
    file.write_text(json.dumps(json.loads(file.read_text()) | {"time": nearly.isoformat()}))
    expect(page.locator(".notice")).to_contain_text("the heartbeat is overdue")


def test_hide_takes_the_selection_whole_by_a_button_beside_it(journal, serve, page):
    text = "A line.\n\n" * 40 + "An issue, *Issue #250*, went *here -> there*."
    journal.note("a", text, title="T")
    page.goto(serve().url + "a/")
    page.keyboard.press("h")
    page.keyboard.type("left over")
    page.keyboard.press("Escape")
    for selected in ("Issue #250", "here -> there"):
        words = page.locator(".prose em", has_text=selected).first
        words.evaluate("(e) => (e.scrollIntoView(), getSelection().selectAllChildren(e))")
        hide = page.locator(".selection [name=hide]")
        assert_readable(hide)
        assert abs(hide.bounding_box()["y"] - words.bounding_box()["y"]) < 60
        hide.click()
        said(page, f"Hidden: {selected} (places: 1)")
        expect(page.locator("mark.redacted").last).to_have_text(selected)
    assert terms(journal) == ["Issue #250", "here -> there"]
    journal.publish()
    assert f"An issue, {MASK}, went {MASK}." in journal.page("a").text


def test_hide_says_when_it_hid_nothing(journal, serve, page):
    journal.note("a")
    page.goto(serve().url)
    page.keyboard.press("h")
    page.keyboard.type("Hanako\n")
    said(page, "it hides nothing")


def test_a_name_is_replaced_or_kept_from_its_row(journal, serve, page):
    journal.note("a", "Ingrid came. Ingrid left. So did Tomasz.", title="T")
    page.goto(serve().url + "_review/names/")
    page.click("[data-id=Ingrid] [name=replace]")
    page.keyboard.type("a friend\n")
    said(page, "Hidden: Ingrid (places: 2)")
    page.click("[data-id=Tomasz] [name=keep]")
    said(page, "Kept: Tomasz")
    journal.publish()
    assert "a friend came. a friend left. So did Tomasz." in journal.page("a").text
    assert json.loads(journal.run("names", "--json").stdout) == []


def test_a_false_mask_is_allowed_in_one_click(journal, serve, page):
    journal.note("a", "See clause 10.1.2.3, on 10.9.8.7.", title="T")
    page.goto(serve().url + "_review/masks/")
    page.click('.choices [data-id$="10.1.2.3"] [name=allow]')
    said(page, "Allowed: 10.1.2.3 (masks lifted: 1)")
    journal.publish()
    assert "clause 10.1.2.3" in journal.everything()
    assert "10.9.8.7" not in journal.everything()


def test_withdrawing_an_introduction_says_what_goes_with_it(journal, serve, page):
    journal.note("diary", diary(12).replace("\n\n", "\n\nKept since January.\n\n", 1))
    page.goto(serve().url + "diary/")
    expect(button(page, "withdraw")).to_have_text("Withdraw all 13")
    button(page, "withdraw").click()
    said(page, "and its sections with it: 12")
    shows(page, "withdrawn")
    assert public_keys(journal) == []
    page.keyboard.press("u")
    shows(page, "marked")
    button(page, "alone").click()
    shows(page, "withdrawn")
    assert len(public_keys(journal)) == 12


def test_an_agents_write_leaves_the_owner_where_they_were(journal, serve, page):
    journal.note("a", LONG, visibility=None)
    page.goto(serve().url)
    open_row(page, "a")
    page.keyboard.press("d")
    said(page, "Passed over")
    page.locator(".item").evaluate("(pane) => (pane.scrollTop = 900)")
    page.keyboard.press("h")
    page.keyboard.type("half a wo")
    journal.note("new", visibility=None)
    expect(page.locator(".rows > li")).to_have_count(2)
    assert page.locator(".rows > li").last.get_attribute("data-id") == "new"
    expect(page.locator("#hide [name=text]")).to_have_value("half a wo")
    said(page, "Passed over")
    assert page.locator(".item").evaluate("(pane) => pane.scrollTop") == 900


def test_a_japanese_site_replies_in_japanese(journal, serve, page):
    journal.write("site/site.yaml", "language: ja\n")
    journal.note("a", "戸田さんと話した。晴れ。", title="日記", visibility=None)
    page.goto(serve().url + "?open=a")
    shows(page, "unmarked")
    for keys, typed, word in (
        ("a", "", "日記"),
        ("h", "戸田\n", "戸田"),
        ("c", "雨\n", "変更"),
    ):
        page.keyboard.press(keys)
        page.keyboard.type(typed)
        said(page, word)
        assert not re.search("[A-Za-z]", page.inner_text("#message"))


def test_a_button_that_hands_an_address_to_another_branch_says_so(journal, serve, page):
    talk(journal, ("q", "", "Hi"), ("a1", "q", "One"), ("a2", "q", "Two"))
    journal.run("approve", "talk/q", "talk/a2")
    page.goto(serve().url + "sessions/talk/")
    page.click('.decide[data-key="talk/a1"] [name=approve]')
    said(page, "/sessions/talk/q/ → /sessions/talk/a2/")


def test_an_entry_that_a_refresh_showed_first_still_counts_as_opened(journal, serve, page):
    journal.note("day", visibility=None)
    page.goto(serve().url)
    held = []  # the request that opening makes; a refresh's has keys
    page.route(
        "**/_forklore/look",
        lambda route: (
            route.continue_() if "keys" in route.request.post_data_json else held.append(route)
        ),
    )
    page.click('.rows [data-id="day"] a')
    page.evaluate("document.dispatchEvent(new CustomEvent('outdated'))")
    expect(page.locator(".item .decide")).to_have_attribute("data-key", "day")
    with page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    page.evaluate("fetch('/_forklore/build')")  # by which time the page has taken that answer in
    for key in "xA":
        page.keyboard.press(key)
    shows(page, "approved")
