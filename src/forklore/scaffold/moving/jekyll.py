"""A Jekyll site: its posts, its collections, its pages and its pictures."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase

from forklore import permalinks
from forklore.scaffold.moving.config import Config, read_config
from forklore.scaffold.moving.plan import (
    MADE_HERE,
    MADE_HERE_WHY,
    PICTURES,
    Plan,
    kind_of_pages,
    pictures,
    stem,
    writing,
)
from forklore.scaffold.moving.survey import Survey, first_parts, inner, lies_in, markdown, way_to
from forklore.sources import SourceFolder
from forklore.support.files import matcher

_CONFIGS = ("_config.yml", "_config.yaml", "_config.toml")
_MENUS = ("pages", "tabs")  # where themes keep their fixed pages
_POST = "[0-9]*-[0-9]*-[0-9]*-*"  # Jekyll publishes no other file in _posts


@dataclass(frozen=True)
class _Shelved:
    """A folder whose files get their addresses in one way."""

    name: str
    path: str
    type: str  # posts, pages or a collection's name, as `defaults` has them
    base: str  # where :path starts


def plan(survey: Survey) -> Plan | None:
    files = [name for name in _CONFIGS if (survey.top / name).is_file()][:1]
    # Hexo's configuration has the same name.
    if not (files or survey.under("_posts")) or (survey.top / "scaffolds").is_dir():
        return None
    config = read_config(survey, dict.fromkeys(files, ""))
    found = Plan(survey, "a Jekyll site", facts=_facts(config), builder="Jekyll")
    site = _Jekyll(found, config, _joined(".", config["source"].text))
    site.leave_out()
    found.folders += filter(None, map(site.source, site.shelves()))
    return found if found.folders else None


def _facts(config: Config) -> dict[str, str]:
    url, base = config["url"].text.rstrip("/"), config["baseurl"].text.strip("/")
    return {
        "title": config["title"].text or config["name"].text,
        "description": config["description"].text,
        "url": url and f"{url.removesuffix('/' + base)}/{base}",
        "language": config["lang"].text or config["locale"].text or config["language"].text,
        "timezone": config["timezone"].text,
        "author": config["author"].person or config["social"]["name"].text,
    }


def _is_a_list(name: str) -> bool:
    return name in MADE_HERE or name.endswith("-archive")


def _joined(folder: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder, name.strip("/")))


@dataclass(frozen=True)
class _Jekyll:
    plan: Plan
    config: Config
    top: str

    @property
    def collected(self) -> str:
        return _joined(self.top, self.config["collections_dir"].text)

    @property
    def collections(self) -> dict[str, Config]:
        given = self.config["collections"]
        return given.pairs() or {each.text: Config() for each in given.items() if each.text}

    def leave_out(self) -> None:
        plan, top = self.plan, self.top
        files = plan.survey.under(top)
        plan.leave("drafts", plan.folders_named("_drafts", within=top))
        for each in self.config["exclude"].items():
            path = _joined(top, each.text) + "/" * each.text.endswith("/")
            plan.leave("Jekyll excludes them", _matching(files, path) if each.text else ())
        plan.leave("made by tools", _matching(files, _joined(top, "vendor") + "/"))
        if built := self.config["destination"].text:
            plan.leave("made by tools", _matching(files, _joined(".", built) + "/"))
        for name, collection in self.collections.items():
            if name != "posts" and not collection["output"].on:
                folder = _joined(self.collected, f"_{name}") + "/"
                plan.leave("Jekyll does not publish them", _matching(files, folder))
        plan.leave_the_usual(top)
        at_top = [name for name in markdown(files) if "/" not in inner(name, top)]
        homes = [_joined(top, name) for name in (".", *_MENUS, *(f"_{n}" for n in _MENUS))]
        pages = [name for name in markdown(files) if (posixpath.dirname(name) or ".") in homes]
        plan.leave(MADE_HERE_WHY, (name for name in pages if _is_a_list(stem(name).lower())))
        for name in ("tags", "categories"):
            plan.leave(MADE_HERE_WHY, _matching(files, _joined(top, name) + "/"))
        plan.leave("a project's paperwork", (name for name in at_top if stem(name) == "README"))

    def shelves(self) -> list[_Shelved]:
        found = list(self._shelves())
        for default in self.config["defaults"].items():
            for path in self._scope(default) if default["values"]["permalink"] else ():
                holders = [each for each in found if lies_in(path, each.path)]
                outer = max(holders, key=lambda each: len(each.path.strip(".")), default=None)
                if not outer or outer.path == path or not self._applies(default, outer.type):
                    continue
                if (self.plan.survey.top / path).is_dir():
                    name = posixpath.basename(path).lstrip("_")
                    found.append(_Shelved(name, path, outer.type, outer.base))
                elif "*" in path or path in self.plan.survey.files:
                    cause = "A `permalink` for one file or for a pattern of them is not followed."
                    remedy = "Before you publish, put it in each file's front matter."
                    written = default["scope"]["path"].text
                    self.plan.problems.append(default.warning(written, cause, remedy))
        return found

    def _shelves(self) -> Iterator[_Shelved]:
        top = self.top
        for folder in self.plan.folders_named("_posts", within=self.collected):
            path = folder.removesuffix("/")
            above = inner(path, self.collected).split("/")[:-1]
            if not any(part.startswith("_") for part in above):
                yield _Shelved("-".join([*above, "posts"]), path, "posts", path)
        for name in self.collections:
            if name != "posts":
                path = _joined(self.collected, f"_{name}")
                yield _Shelved(name, path, name, path)
        # A link to /assets/a.png finds a source that is called assets.
        included = [each.text.strip("/") for each in self.config["include"].items()]
        for part in first_parts(inner(name, top) for name in self.plan.kept(top)):
            name = part.removesuffix("/")
            own = name == "_posts" or name[1:] in self.collections
            if name != part and (not name.startswith("_") or (name in included and not own)):
                yield _Shelved(name.lstrip("_"), _joined(top, name), "pages", top)
        yield _Shelved("pages", top, "pages", top)

    def source(self, shelf: _Shelved) -> SourceFolder | None:
        files = self._published(shelf)
        texts = markdown(files)
        author = self._default(shelf, "author").person or self.plan.facts["author"]
        if not texts:
            if shelf.type != "pages" or shelf.path == self.top or not pictures(files):
                return None
            exclude = self.plan.excludes(shelf.path, "_*", *self._standing(shelf.path))
            return SourceFolder(shelf.name, shelf.path, PICTURES, exclude)
        kind = kind_of_pages(texts) if shelf.name in _MENUS else ""
        return SourceFolder(
            name=shelf.name,
            path=shelf.path,
            include=writing(texts, _POST if shelf.type == "posts" else "*"),
            exclude=self.plan.excludes(shelf.path, "_*", *self._standing(shelf.path)),
            kind="article" if shelf.type == "posts" else kind,
            author=author,
            dialect="jekyll",
            permalink=self._permalink(shelf),
        )

    def _published(self, shelf: _Shelved) -> list[str]:
        """Its files that Jekyll would publish. The plan is told of the others."""
        plan, path = self.plan, shelf.path
        if self._default(shelf, "published").off:
            texts = markdown(self._own(shelf))
            whole = shelf.type != "pages" and texts
            plan.leave("Jekyll does not publish them", [f"{path}/"] if whole else texts)
        for default in self.config["defaults"].items():
            if default["values"]["published"].off and self._applies(default, shelf.type):
                for scope in (each for each in self._scope(default) if not lies_in(path, each)):
                    unpublished = _matching(plan.survey.under(path), scope)
                    plan.leave("Jekyll does not publish them", unpublished)
        files = self._own(shelf)
        if shelf.type == "posts":
            undated = [name for name in markdown(files) if not fnmatchcase(stem(name), _POST)]
            plan.leave("Jekyll does not publish them", undated)
            files = [name for name in files if name not in undated]
        html = (name for name in files if name.endswith(".html") and stem(name) not in MADE_HERE)
        plan.leave("HTML, which Forklore does not read", html)
        return files

    def _own(self, shelf: _Shelved) -> list[str]:
        """Each folder at the top is a shelf of its own."""
        other = "^_|/" if shelf.path == self.top else "^_|/_"
        kept = self.plan.kept(shelf.path)
        return [name for name in kept if not re.search(other, inner(name, shelf.path))]

    def _standing(self, path: str) -> Iterator[str]:
        """What the site excludes in `path`, now or later."""
        for each in self.config["exclude"].items():
            whole = _joined(self.top, each.text)
            if re.search(r"\*\.\w+$", each.text) and not matcher(writing([".markdown"]))(whole):
                continue  # a type that is not included
            if each.text.startswith("*"):
                yield each.text
            elif each.text and whole != path and lies_in(whole, path) and ".." not in whole:
                yield "/" + inner(whole, path)

    def _permalink(self, shelf: _Shelved) -> str:
        style = self.config["permalink"]
        given = self._default(shelf, "permalink")
        if shelf.type != "pages":
            given = given or self.collections.get(shelf.type, Config())["permalink"]
        if shelf.type == "posts":
            given = given or style or Config("date")
        start = "/:path/:basename" if shelf.type == "pages" else "/:collection/:path"
        written = given.text or start + permalinks.jekyll_ending(style.text or "date")
        if shelf.type == "pages":  # a page's :path is its folder alone
            written = written.replace(":path", "{folder}")
        pattern = permalinks.from_jekyll(written.replace(":collection", shelf.type))
        if unknown := re.search(r":\w+", pattern):
            self.plan.problems.append(given.no_match(unknown[0], shelf.name))
            return ""
        pattern = pattern.replace("{folder}", f"{inner(shelf.path, shelf.base)}/{{folder}}")
        if shelf.type == "posts":  # the folders above _posts are categories
            above = inner(posixpath.dirname(shelf.base), self.collected).lower()
            pattern = re.sub(r"(?=\{\w*categories\})", lambda _: f"{above}/", pattern)
        return re.sub("/+", "/", pattern).lstrip("/")

    def _default(self, shelf: _Shelved, key: str) -> Config:
        """The longest path wins, then one with a type, then the last."""
        fitting = [
            (len(path.strip(".")), bool(default["scope"]["type"]), number, default["values"][key])
            for number, default in enumerate(self.config["defaults"].items())
            if default["values"][key] and self._applies(default, shelf.type)
            for path in self._scope(default)
            if lies_in(shelf.path, path)
        ]
        return max(fitting, key=lambda each: each[:3])[3] if fitting else Config()

    def _scope(self, default: Config) -> list[str]:
        path = default["scope"]["path"].text.removesuffix("/*").removesuffix("/**")
        return list(dict.fromkeys(_joined(top, path) for top in (self.top, self.collected)))

    @staticmethod
    def _applies(default: Config, type_: str) -> bool:
        return default["scope"]["type"].text in ("", type_, type_.removesuffix("s"))


def _matching(files: list[str], pattern: str) -> list[str]:
    """The outermost files and folders that start with a path or fit a glob, as Jekyll matches."""
    found = {}
    for file in files if pattern != "." else ():
        for name in way_to(file):
            if name.startswith(pattern) or fnmatchcase(name.rstrip("/"), pattern.rstrip("/")):
                found[name] = True
                break
    return list(found)
