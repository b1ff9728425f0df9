"""Every kind of page that both sites have."""

from forklore.site.pages import archive, branches, chats, entries, forks, home, lists, sessions
from forklore.site.pages.page import Page
from forklore.site.view import View

PAGE_KINDS = (
    home.pages,
    entries.pages,
    lists.pages,
    archive.pages,
    sessions.pages,
    branches.pages,
    forks.pages,
    chats.pages,
)


def lay_out(view: View) -> list[Page]:
    return [page for kind in PAGE_KINDS for page in kind(view)]
