"""The two mistakes that would publish everything can be neither typed nor run."""

import dataclasses
import gc
import json
import types

import pytest
from conftest import REPOSITORY
from mypy import api as mypy

from forklore import pipeline
from forklore.gate.public import Admission, PublicSite, publish
from forklore.model import Entry, Journal, Mark
from forklore.output.write import Output
from forklore.redact.rules import Rules
from forklore.site.member import Member
from forklore.support.packing import Packed

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><metadata>IN-METADATA</metadata></svg>'
UNPUBLISHED = (
    *("IN-PRIVATE-NOTE", "IN-PASSAGE", "IN-METADATA", "IN-RECORD", "IN-THOUGHT", "IN-TITLE"),
    *("Boris", "notes/hidden", "content/notes", "a.log", "conversations", "visibility: public"),
)
INSIDE = {Entry, Journal, Mark, Member, Rules}


@pytest.fixture
def run(journal):
    """Every step up to the writing, on a journal with something private in each kind of place."""
    journal.write("redaction/rules.yaml", "terms: [Boris]")
    journal.write("content/Boris.svg", SVG)
    journal.note("notes/hidden", "IN-PRIVATE-NOTE", visibility="private")
    body = "Boris waved. %%IN-PASSAGE%% [[notes/hidden]] ![](/Boris.svg)"
    journal.note("notes/Boris", body, author="Boris", compare="[notes/hidden, s]", session="s")
    record = "[2026-03-01 10:00:0{}][s:s][c:{}][p:{}]{}\n".format
    records = [("a", "null", "[public] A"), ("b", "a", " IN-RECORD")]
    records += [("c", "a", "[public] C"), ("d", "b", "[public] D")]
    journal.write("content/a.log", "".join(record(n, *each) for n, each in enumerate(records)))
    blocks = [{"type": "thinking", "thinking": "IN-THOUGHT " * 99}, {"type": "text", "text": "Hi"}]
    turn = {"uuid": "t", "sender": "assistant", "content": blocks}
    chat = {"uuid": "talk", "name": "IN-TITLE", "chat_messages": [turn]}
    journal.write("content/conversations.json", json.dumps([chat]))
    assert journal.run("approve", "talk/t").exit_code == 0
    options = pipeline.Options(dry_run=True, search=False)
    with pipeline.opened(journal.root, options) as cache:
        made = pipeline.run(journal.root, cache, options)
        assert made.result.published == 5
        yield made, Output(journal.root, cache, made.decisions.policy.redactor.rules)


def reachable(start):
    """All that `start` holds, through fields, containers and closures, but not through code."""
    seen, pending = {}, [start]
    while pending:
        value = pending.pop()
        if id(value) in seen or isinstance(value, type | types.ModuleType):
            continue
        seen[id(value)] = value
        if isinstance(value, Packed):
            pending.append(value.text)
        elif isinstance(value, bytes):
            pending.append(value.decode(errors="replace"))
        elif isinstance(value, types.FunctionType):
            pending += [*(value.__closure__ or ()), value.__defaults__]
        elif isinstance(value, dict):
            pending += [*value, *value.values()]
        else:
            fields = getattr(value, "__struct_fields__", ())
            pending += [*gc.get_referents(value), *(getattr(value, name) for name in fields)]
    return list(seen.values())


def found_in(values):
    texts = [value for value in values if isinstance(value, str)]
    return {word for word in UNPUBLISHED if any(word in text for text in texts)}


def test_no_source_text_path_or_mark_can_be_reached_from_a_public_site(run):
    site = publish(run[0].admission, None)
    [attachment] = [load() for load in site.layout.attachments.values()]
    values = reachable([site, attachment, [page.whole() for page in site.layout.pages]])
    assert any(isinstance(value, str) and "████ waved" in value for value in values)
    assert found_in(values) == set()
    assert not INSIDE & set(map(type, values))


def test_the_same_search_finds_all_of_it_inside_the_gate(run):
    values = reachable([run[0].admission, SVG])
    assert found_in(values) == set(UNPUBLISHED) and set(map(type, values)) >= INSIDE


FORGERIES = {
    "the review site itself": lambda run, review, public: review,
    "a look-alike": lambda run, review, public: types.SimpleNamespace(layout=review),
    "a new PublicSite": lambda run, review, public: PublicSite(object(), review),
    "a changed copy": lambda run, review, public: dataclasses.replace(public, layout=review),
    "a changed original": lambda run, review, public: setattr(public, "layout", review),
    "the review site as an Admission": lambda run, review, public: publish(run.review, None),
    "a new Admission": lambda run, review, public: publish(
        Admission(object(), run.review.assembly, review.theme, {}), None
    ),
    "a changed Admission": lambda run, review, public: publish(
        dataclasses.replace(run.admission, assembly=run.review.assembly), None
    ),
}


@pytest.mark.parametrize("forge", FORGERIES.values(), ids=FORGERIES)
def test_the_review_site_cannot_be_written_as_the_public_one(journal, run, forge):
    made, output = run
    review, public = made.review.layout, publish(made.admission, None)

    def write(site):
        with output.render_public(site) as rendered:
            rendered.audit().write()

    with pytest.raises((TypeError, ValueError, AttributeError), match=r"Only|seal|cannot assign"):
        write(forge(made, review, public))
    assert not (journal.root / "out").exists()
    write(public)
    assert "████ waved" in journal.everything() and "IN-PRIVATE-NOTE" not in journal.everything()


def test_a_verdict_cannot_be_rewritten(run):
    verdicts = run[0].decisions.verdicts
    with pytest.raises(TypeError):
        verdicts["notes/hidden"] = verdicts["notes/Boris"]


PLANTED = """
from forklore.gate.public import PublicSite
from forklore.output.write import Output, Rendered
from forklore.review.site import ReviewSite
from forklore.site.member import Member

def mistakes(
    output: Output, review: ReviewSite, public: PublicSite, rendered: Rendered, member: Member
) -> None:
    output.render_public(public)
    output.render_public(review.layout)  # wrong
    rendered.audit().write()
    rendered.write()  # wrong
    public.layout.view.entries["a"].title
    public.layout.view.entries["a"].text  # wrong
    public.assembly  # wrong
    public.layout.pages += review.layout.pages  # wrong
    member.shown.title
    member.entry.text  # wrong
"""


def test_the_type_checker_refuses_each_mistake(tmp_path, monkeypatch):
    monkeypatch.chdir(REPOSITORY)  # for the settings, and the cache that `make lint` leaves
    (tmp_path / "planted.py").write_text(PLANTED)
    said = mypy.run([str(tmp_path / "planted.py")])[0].splitlines()
    refused = {int(line.split(":")[1]) for line in said if ": error: " in line}
    assert refused == {n for n, line in enumerate(PLANTED.split("\n"), 1) if "# wrong" in line}
