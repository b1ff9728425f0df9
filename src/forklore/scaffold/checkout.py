"""Whether the checkout that CI makes of a journal holds its sources."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from forklore.problems import first_few
from forklore.scaffold.hook import repository_of
from forklore.sources import SourceFolder


@dataclass(frozen=True)
class Checkout:
    outside: tuple[str, ...]  # the names of sources
    nested: tuple[str, ...]  # in a repository of their own, inside the journal's

    @property
    def notes(self) -> tuple[str, ...]:
        notes = []
        if self.outside:
            notes.append(
                f"CI cannot build until it checks out {first_few(self.outside)}, outside the "
                "journal's repository: see docs/deploying.md in Forklore."
            )
        if self.nested:
            notes.append(
                f"CI must check out {first_few(self.nested)} as a submodule, with a key if that "
                "is private: see docs/deploying.md in Forklore."
            )
        return tuple(notes)


def checkout_of(root: Path, folders: Iterable[SourceFolder]) -> Checkout:
    """`root` is resolved, and need not exist yet."""
    top = repository_of(next(each for each in (root, *root.parents) if each.is_dir())) or root
    paths = {each.name: (root / each.path).resolve() for each in folders if each.name}
    outside = [name for name, path in paths.items() if not path.is_relative_to(top)]
    homes = {name: repository_of(path) for name, path in paths.items() if name not in outside}
    nested = [n for n, home in homes.items() if home and home != top and home.is_relative_to(top)]
    return Checkout(tuple(outside), tuple(nested))
