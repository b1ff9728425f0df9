"""Where an entry is on the public site, or would be."""

from collections import defaultdict
from functools import cached_property

from forklore.gate.decisions import Decisions
from forklore.gate.members import chronological, member_of
from forklore.markup.prose import Rendition
from forklore.model import Entry
from forklore.site.assemble.addressing import page_addresses
from forklore.site.assemble.assembly import Assembly, assemble
from forklore.site.member import Member


def _naming(shown: Rendition) -> object:
    return shown.name, shown.slug, shown.route


class Places:
    def __init__(self, public: Assembly) -> None:
        self._public = public
        self.journal_keys = {key: each.written.key for key, each in public.filler.members.items()}
        self.public_keys = {own: key for key, own in self.journal_keys.items()}

    def address(self, decisions: Decisions, entry: Entry) -> str:
        """A record that is not public yet gives its timeline's first page."""
        shown = decisions.renditions[entry.key].redacted
        built = self._public.filler.members.get(self.public_keys.get(entry.key, ""))
        if built and _naming(built.shown) == _naming(shown):
            return self._public.view.entries[built.key].url
        member = member_of(entry, shown, "", None)
        if entry.is_record:
            return assemble([member], self._public.filler.setup).view.entries[""].url
        rivals = [member, *(each for each in self._by_name[shown.name] if each is not built)]
        entries = decisions.journal.entries
        rivals.sort(key=lambda each: chronological(entries[each.written.key], each.shown))
        return page_addresses(rivals)[""]

    @cached_property
    def _by_name(self) -> dict[str, list[Member]]:
        members = defaultdict(list)
        for member in self._public.filler.members.values():
            members[member.shown.name].append(member)
        return members
