review_banner: Review site
review_warning: It holds private text. Never publish it.
inbox: Inbox
names: Names
masks: Masks
next_build: Next build
problems: Problems
journal: Journal
recall: Recall

lists: Lists
list_todo: To review
list_broken: Error
list_held: Held
list_edited: Edited
list_grown: More to read
list_waiting: Waiting
list_marked: Newly public
list_unmarked: Unmarked
list_public: Public now
list_approved: Approved
list_declined: Not this one
list_withdrawn: Withdrawn
list_private: Marked private
list_all: All
all_clear: Nothing is waiting for you.
not_shown: That key did nothing, since no entry was on show.
unopened: "{n} of these have not been opened on this page. Approve them unread?"
gone: "This entry is gone: its file was deleted, renamed or rewritten."
public_help: What the next public build would hold. Next build shows how the built site differs.
needs_serve: Run forklore serve to filter these lists, and to decide with keys and buttons.
rest_in_serve: forklore serve and forklore list show the other {n}.
show_more: Show more ({n} left)
open_one: Choose an entry, or press j. Press ? for all the keys.
filters: Folder, author, dates
filter_words: Filter by words
filter_folder: Folder or file
filter_since: From
filter_until: To
select: Select
select_all: Select all that are shown
selected: "{n} selected"
next_entry: Next
toggle_preview: Original / public
and_more: and {n} more
problem_count: "Problems: {n}"
problem_places: "{n} places"
about_privacy: May concern privacy
blocked: These errors block the public build.
stopped: The build has stopped, so these pages may be out of date. You can still withdraw, but the built site stays as it is until this is mended.

is_public: Public
is_private: Private
error: Error
on_line: Line {n}
why_held: held for a doubt
why_marked: marked public
why_approved: approved by the owner
why_waiting: marked public, and waiting for approval
why_edited: edited since approval
why_withdrawn: withdrawn by the owner
why_declined: passed over by the owner
why_unmarked: not marked public
why_private: marked private
why_broken: withheld because of an error
in_part: some sections only
grown: it has grown since you chose its sections
address: at
future_address: would be at
introduction: "the introduction to a file of sections: {n}"
since_approval: Changed since your approval
cut_fits: Cut
cut_misfits: This cut no longer fits
original: Original
as_public: As the public would see it
hidden_by: Hidden by
private_passage: private
cut_passage: cut
not_approved: not approved
compacted: The context was compacted here
folds: Thinking and tools, never public ({n})

desk: Decisions
approve: Approve
approve_anyway: Approve anyway
approve_sections: Approve sections ({n})
approve_part: Approve all of it
jump: Go to a section…
publish_section: Publish this section
ticks_lost: A section that you ticked has changed, so it has lost its tick.
publish_sections: Publish this section and the {n} below it
publish_introduction: Publish the text before the first heading
decline: Not this one
withdraw: Withdraw
withdraw_sections: Withdraw all {n}
withdraw_alone: Withdraw only the introduction
undo: Undo
hide: Hide
replace: Replace
keep: Keep
allow: Allow
cut: Cut
restore: Put back
cancel: Cancel
close: Close
text_to_hide: Text to hide in every entry
replacement: Show in its place
text_to_cut: Passage to cut from this entry
cut_help: Type the passage, or type a word of it and choose a sentence with ↓ and Enter. The file itself is not changed.
changed: This entry has changed since you opened it.
reread: I have read it again (y)
working: Working…
no_answer: The server did not answer, so this may not have been done. Is forklore serve still running?
restarted: The server was restarted, so nothing was done. Try again.
no_server: The server has stopped. This page carries on when forklore serve runs again.

keys: Keys
key_move: Next and previous row
key_approve: Approve the open entry, or its ticked sections
key_decline: Not this one
key_withdraw: Withdraw
key_undo: Undo the last decision
key_sections: Next section, previous section, tick it
key_skip: The same, passing over subsections
key_cut: Cut the selection, or choose a sentence
key_hide: Hide or replace the selection, or a text that you type
key_name: Decide on the first undecided name of the open entry
key_preview: Only the public text, or both
key_select: Select this row, or all
key_many: Approve, pass over or withdraw the selected rows
key_filter: Filter by words
key_names: "On the page of names: hide, replace, keep"
key_go: Go to the inbox, the names, the next build

said_approve: "Approved: {text}"
said_decline: "Passed over: {text}"
said_withdraw: "Withdrawn: {text}"
said_cut: "Cut: {text}"
said_restore: "Put back: {text}"
said_keep: "Kept: {text}"
said_hide: "Hidden: {text} (places: {n})"
said_allow: "Allowed: {text} (masks lifted: {n})"
said_hide_nothing: "{text} is now a rule, but it hides nothing: no entry that could be published shows it."
said_hide_uncounted: "{text} is now a rule. It is not in the entries that there was time to search; Masks will list any places."
said_hide_allowed: "{text} is now a rule, but the allow list protects it, so it stays public."
said_hide_known: A rule has {text} already.
said_at_least: "{n} or more"
said_entries: "{n} entries"
said_unchanged: Nothing changed.
said_skipped: "Skipped, to be decided one by one: {text}"
said_approve_sections: "Approved: {text} (sections: {n}; the rest stays private)"
said_withdraw_sections: "Withdrawn: {text}, and its sections with it: {n}"
said_cut_remains: It is also in the address or byline, where only Hide reaches.
said_refused: Nothing was changed. {text}
said_undo: Taken back. {text}
said_built: "The public site is built. Entries: {n}"
said_not_built: The public site was left as it was. {text}
refused_stale: The entry has changed since it was shown. Read it again.
refused_no_introduction: This diary has no introduction.
refused_unlisted: The list on this page was not up to date. Read it again, then build.
refused_private: Its author marked it private.
refused_broken: It has an error, which has to be mended first.
refused_ping: A ping is never public.
refused_never_public: It can never be public as it is.
refused_not_unmarked: It is marked public or approved, so withdraw it instead.
refused_no_section: The entry no longer has that section.
refused_target: That entry is gone.
refused_cut_everything: That would leave nothing of the entry. Withdraw it, or pass it over.
refused_cut_empty: "Select a word too: punctuation alone cannot be cut."
refused_cut_private: That is in a private passage, which is never published.
refused_cut_missing: The entry does not have that text. If it holds a mask, select it in the original.
refused_no_cut: The entry has no such cut.
refused_text_empty: That is empty or only punctuation.
refused_text_control: That holds a control character.
refused_text_long: That is too long for a rule. To remove a passage, cut it.
refused_keep: That cannot be listed as a name.
refused_replacement_unusable: The replacement is too long, or holds a control character.
refused_replacement_hidden: The replacement holds text that is hidden itself.
refused_replacement_elsewhere: Another rule in redaction/ gives that text its replacement. Change it there.
refused_term_in_url: That text is in the site's url, which cannot be masked.
refused_term_in_site: The site's own pages use that word. Hide a longer text.
refused_term_in_replacement: That text is in the replacement of another rule.
refused_allow_term: That is one of your terms. Allow it with the word beside it.
refused_undo_none: There is no decision to take back.
refused_undo_overtaken: A later decision or edit has changed the same thing. Decide it anew.
done_approve: Approved just now
done_decline: Passed over just now
done_withdraw: Withdrawn just now
done_cut: A passage was cut
done_restore: A passage was put back
done_undo: Taken back
done_skipped: "Skipped: open it to decide"

names_help: "What may identify someone, likeliest first. Hide masks it in every entry, and Keep lets it stay. Keys: j k, h, r, e."
names_help_static: What may identify someone in the public, waiting and held entries, likeliest first. Decide with forklore hide and forklore keep, or with the buttons of forklore serve.
names_of_wanted: In public, waiting and held entries
names_of_all: In unmarked entries too
names_looking: Looking for names. A long journal takes a while, the first time.
names_too_long: There is too much text to search in every build. Run forklore names or forklore serve.
names_rest: forklore names lists {n} less likely ones.
names_none: No undecided name was found. Reading is still the only way to be sure.
names_elsewhere: Unmarked entries were not searched.
names_here: "Undecided names:"
name_guess: only a guess
name_person: person
name_handle: handle
name_host: host
name_id: id
name_other: other
reason_leftover: part of a hidden name
reason_address: beside an address
reason_honorific: beside an honorific
reason_label: beside a label

masks_help: All that is masked in entries that are public or could be. To lift a false mask, allow its text.
masks_none: Nothing is masked.
masks_term: This is one of your terms, so only a longer phrase can be allowed.
masks_long: This is too long to be allowed.
masks_edge: This cannot be allowed by itself, since the mask reaches past its letters.
masks_rest: "Rarer texts that this rule masks: {n}"

next_help: What the next public build would do to out/public.
next_first: There is no public site yet.
next_same: The public site is up to date
next_pending: "Changes not built: {n}"
next_some: The public site needs building
next_unknown: Comparing with the public site…
next_blocked: The public build is blocked
next_added: Added
next_changed: Changed
next_removed: Removed
next_others: "Lists, feeds and other pages that change with them: {n}"
next_command: Build it with forklore build, or with the button of forklore serve.
build: Build the public site
build_help: This writes out/public on this machine. To deploy, commit site/ and redaction/, or run forklore deploy.

recall_help: What an agent would be given by forklore recall, at the time of this build.
recall_key: Key
recall_date: Date
recall_gist: In the author's words
state_none: "No entry has kind: state."
state_size: Size
state_characters: "{n} characters"
state_budget: budget {n}
state_no_budget: no budget
state_over: Over budget
state_expires: Expires
state_expired: Expired
state_commit: Commit
state_growth: "{n} characters since {time}"
state_no_history: Git holds no history of this file.
in_public: In public
none_public: Nothing of it is public
branch_not_public: not a branch of the public site
title_private: "The title above is from the file, and is private. To publish it:"
gives_title: Names
unquoted: "Quoted records that the public site leaves out: {n}"
said_address_reused: "A public branch moves, and its old address will show another branch: {text}"
said_address_moved: "A public branch moves: {text}"

lasting: Changes to long-lived state
lasting_short: State changes
lasting_since: Instructions, memory, knowledge and posteriors, since you marked them as seen at {time}.
lasting_recent: Instructions, memory, knowledge and posteriors, over the last {n} days of git and what is not committed.
lasting_unknown: "Files with no history in git, whose changes cannot be shown until you first mark them as seen: {n}"
lasting_damaged: The record of what you have seen cannot be read, so git is used instead.
lasting_none: Nothing has changed.
lasting_only: No entry is waiting, but long-lived state has changed.
lasting_added: New
lasting_edited: Edited
lasting_removed: Removed
lasting_unreadable: Unreadable
lasting_mark: Mark all as seen
lasting_harmless: This publishes nothing.
lasting_command: Run forklore seen to mark these as seen. It publishes nothing.
said_seen: Marked the changes to state as seen.
refused_unseen: The state has changed again since you opened this. Read it again.
