"""Each sentence under "Promised" in docs/privacy.md, and the tests that would fail without it.

A sentence is quoted whole, so that a change to a promise brings its writer here. Before listing a
test, break the promise in the source and see that test fail.
"""

import re

from conftest import REPOSITORY

# A test is its file under tests/, and as much of its name after `test_` as is unique there.
PRIVATE_TEXT = "gate/test_promise.py private_and_held_entries_records_passages_and_files"
BROKEN_REDACTOR = "audit/test_audit.py the_audit_catches_what_a_broken_redactor_lets_through"
ONE_SWAP = "output/test_stage.py there_is_no_moment_between_the_old_site_and_the_new"
HELD = "gate/test_held.py a_held_entry_gets_one_warning"
HELD_BY = {
    "The public site rests on the public entries, the settings and your decisions alone.": [
        PRIVATE_TEXT,
    ],
    "Adding, editing or renaming a private or held entry, a private passage or an unlinked file "
    "changes no byte of it.": [
        PRIVATE_TEXT,
    ],
    "Nor do the clock, the time zone, the locale, file times, the cache or the number of "
    "workers.": [
        "gate/test_promise.py the_clock_changes_no_public_byte",
        "gate/test_promise.py the_machine_changes_no_public_byte",
        "gate/test_promise.py the_machines_zone_moves_no_record",
        "gate/test_promise.py file_times_change_no_public_byte",
        "gate/test_promise.py after_any_edits_a_cached_build_equals_a_cold_one",
    ],
    "Doubt withholds.": [HELD],
    "An entry that looks as if it was meant to be private is held until you approve it.": [
        HELD,
        "gate/test_held.py approving_by_key_settles_a_doubt",
    ],
    "A misspelt mark, a broken log header, a merge conflict outside code or a private passage of "
    "uncertain extent is reported, and nothing of that entry is published.": [
        "read/test_mangled.py a_broken_entry_is_an_error_and_is_withheld",
        "read/test_marks.py a_doubtful_mark_withholds_with_an_error",
        "read/test_log.py a_broken_header_is_an_error",
        "read/test_markdown_files.py a_conflict_is_an_error",
        "markup/test_passages.py an_unclosed_passage_names_its_line_and_publishes_nothing",
    ],
    "A withdrawal follows the text through renames, moves, splits, merges and small edits.": [
        "desk/test_approve.py a_withdrawal_survives_a_rename",
        "gate/test_withdrawals.py withdrawn_text_stays_down_through_any_mix_of_changes",
    ],
    "A copy of the journal that lacks a withdrawal or a rule of the live site's does not deploy.": [
        "deploy/test_guard.py a_clone_that_lacks_a_decision_is_refused",
    ],
    "What you cut or leave unapproved is left out before anything is made of the entry.": [
        "gate/test_trims.py what_is_left_out_stays_out",
        "gate/test_trims.py editing_what_is_not_approved_changes_no_public_byte",
        "desk/test_cut.py a_cut_reaches_the_title_summary_tags_feeds_and_search",
    ],
    "If a cut no longer fits, or an approved section is edited, the entry is withheld.": [
        "desk/test_cut.py a_cut_that_no_longer_fits_holds_the_entry",
        "desk/test_parts.py an_edit_to_an_approved_section_withholds_the_entry",
    ],
    "A listed term is in no public file or name, in any of its spellings.": [
        "redact/test_spellings.py no_spelling_in_any_place_reaches_a_page",
        "redact/test_spellings.py each_spelling_is_hidden_whole",
        "redact/test_redaction.py a_term_is_hidden_in_every_ordinary_spelling",
        "gate/test_attachments.py file_names_are_redacted",
    ],
    "A redacted address is `redacted` or your replacement, never a hash of the hidden text.": [
        "redact/test_redaction.py addresses_and_order_are_not_derived_from_hidden_text",
        "redact/test_redaction.py a_redacted_address_takes_the_owners_replacement",
    ],
    "An audit reads the finished site before it replaces the last one.": [
        BROKEN_REDACTOR,
        "audit/test_audit.py a_term_or_secret_in_static_files_or_a_theme_stops_the_build",
    ],
    "A hit stops the build, even with `--keep-going`.": [BROKEN_REDACTOR],
    "`out/public` is always one complete site.": [ONE_SWAP],
    "A kill, a full disk or a second build leaves the last one, and whatever is no longer planned "
    "is removed.": [
        ONE_SWAP,
        "output/test_stage.py a_kill_at_any_moment_leaves_a_complete_site",
        "output/test_stage.py a_full_disk_leaves_the_last_site",
        "output/test_stage.py no_other_process_gets_a_turn_while_a_build_writes",
        "output/test_stage.py a_command_that_says_it_is_waiting_still_takes_the_lock",
        "output/test_stage.py what_is_not_planned_is_removed",
        "gate/test_promise.py an_entry_made_private_is_gone_after_the_next_build",
    ],
    "A folder that Forklore did not make is refused.": [
        "output/test_stage.py a_build_refuses_a_folder_that_it_did_not_make",
    ],
    "Journal text stays text.": [
        "markup/test_markup.py script_in_any_field_stays_text",
        "markup/test_markup.py no_script_survives_in_a_link_or_an_attribute",
        "markup/test_markup.py script_in_code_stays_text",
    ],
    "Every generated page has a Content-Security-Policy and makes no request outside the site; a "
    "remote image becomes a link.": [
        "test_golden.py every_page_has_a_policy_that_allows_no_other_site",
        "theme/test_browser.py a_fork_leads_to_each_branch",
        "markup/test_markup.py a_remote_image_becomes_a_link",
    ],
}


def promised():
    page = (REPOSITORY / "docs/privacy.md").read_text("utf-8")
    section = page.partition("\n## Promised\n")[2].partition("\n## ")[0]
    plain = re.sub(r"(?m)^- |\*\*|\[|\]\([^)]*\)", "", section)
    return re.split(r"(?<=\.) ", " ".join(plain.split()))


def test_every_promised_sentence_has_a_row_and_every_row_is_still_promised():
    assert set(promised()) == {sentence for sentence, tests in HELD_BY.items() if tests}


def test_every_row_names_tests_that_exist():
    for test in sorted({test for tests in HELD_BY.values() for test in tests}):
        file, name = test.split()
        source = (REPOSITORY / "tests" / file).read_text("utf-8")
        assert source.count(f"\ndef test_{name}") == 1, test
