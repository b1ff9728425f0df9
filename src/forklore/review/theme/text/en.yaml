review_banner: Review site
review_warning: It holds private text. Never publish it.
inbox: Inbox
journal: Journal
problems: Problems
recall: Recall
inbox_held: Held for a doubt
held_help: These would be public, but their author may have meant otherwise. Approving one publishes it as it reads here.
doubt_on_line: Line {n}
more_doubts: and {n} more
approve_anyway: Approve anyway
why_held: held for a doubt
inbox_waiting: Waiting for approval
inbox_edited: Edited since approval
inbox_newly_public: Newly public
inbox_withdrawn: Withdrawn
newly_public_help: Public on the author's mark alone. Approve one to mark it as seen.
all_clear: Nothing is waiting for you.
unmarked_count: "Not marked, so private unless you approve them: {n}"
see_all: See all {n}
is_public: Public
is_private: Private
error: Error
original: Original
as_public: As the public would see it
compare_texts: Original and public text
hidden_by: Hidden by
private_passage: private
cut_passage: cut
not_approved: not approved
compacted: The context was compacted here
folds: Thinking and tools, never public ({n})
approve: Approve
withdraw: Withdraw
hide_word: Hide this word
why_marked: marked public
why_approved: approved by the owner
why_waiting: marked public, and waiting for approval
why_edited: edited since approval
why_withdrawn: withdrawn by the owner
why_declined: passed over by the owner
why_unmarked: not marked public
why_private: marked private
why_broken: withheld because of an error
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
