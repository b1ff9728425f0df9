"""A Hugo site: each section, its other pages, and the folders that it serves pictures from."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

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
from forklore.scaffold.moving.survey import Survey, first_parts, inner, markdown
from forklore.sources import CONTENT, SourceFolder
from forklore.support import limits

_TYPES = ("toml", "yaml", "yml", "json")
_PARTS = ("hugo", "config", "permalinks", "params", "languages", "module", "taxonomies")
_HIDES = re.compile(r"""\bdraft["']?\s*[:=]\s*["']?true|\brender\W+(never|false|link)""", re.I)
_FRONT = re.compile(r"\W*?(---|\+\+\+).*?\n\1|\s*\{.*?\n\}", re.DOTALL)
_ARTICLES = ("post", "posts", "blog")
_UNPUBLISHED = "Hugo does not publish them"


def config_files(top: Path) -> dict[str, str]:
    """With the key that each one's values go under."""
    found = [f"{n}.{t}" for n in _PARTS[:2] for t in _TYPES if (top / f"{n}.{t}").is_file()]
    files = dict.fromkeys(found[:1], "")
    for name in (f"config/{e}/{part}" for e in ("_default", "production") for part in _PARTS):
        key = "" if name.endswith(_PARTS[:2]) else posixpath.basename(name)
        files |= {f"{name}.{t}": key for t in _TYPES if (top / f"{name}.{t}").is_file()}
    return files


def plan(survey: Survey) -> Plan | None:
    files = config_files(survey.top)
    if not any(_is_hugos(survey, name) for name in files):
        return None
    config = read_config(survey, files)
    default = config["defaultContentLanguage"].text or "en"
    found = Plan(survey, "a Hugo site", facts=_facts(config, default), builder="Hugo")
    tops: dict[str, str] = {}  # each folder of content, and its language
    for code in (default, *config["languages"].pairs()):
        written = config["languages"][code]["contentDir"].text or config["contentDir"].text
        if code.lower() not in _disabled(config):
            tops.setdefault(posixpath.normpath(written or CONTENT), code)
    for top, code in tops.items():
        _leave_out(found, config, top)
        prefixed = code != default or config["defaultContentLanguageInSubdir"].on
        for folder in _sources(found, config, top, f"{code.lower()}/" * prefixed, set(tops)):
            own = replace(folder, name=f"{code}-{folder.name}", lang=code)
            found.folders.append(folder if code == default else own)
    for name in ("static", "assets"):
        for each in config[f"{name}Dir"].items()[:1] or [Config(name)]:
            if pictures(survey.under(path := posixpath.normpath(each.text or name))):
                found.folders.append(SourceFolder(name, path, PICTURES, (".*",)))
    _warn(found, config)
    return found if found.folders else None


def _is_hugos(survey: Survey, name: str) -> bool:
    """Many programs have a config.toml."""
    if not name.startswith("config."):
        return "hugo." in name or "_default" in name
    if (survey.top / "archetypes").is_dir():
        return True
    try:
        head = (survey.top / name).read_bytes().replace(b"\0", b"")
    except OSError:
        return False
    telling = rb"(?i)\bcontentDir\b|\blanguageCode\b"
    if (survey.top / CONTENT).is_dir():
        telling += rb"|\bbaseURL\b|\bpermalinks\b|\btitle\b"
    return bool(re.search(telling, head)) and not re.search(rb"(?m)^base_url", head)  # Zola's


def _facts(config: Config, default: str) -> dict[str, str]:
    own = config["languages"][default]
    params = config["params"]
    language = config["defaultContentLanguage"] or config["languageCode"] or config["locale"]
    return {
        "title": (own["title"] or config["title"]).text,
        "description": (own["params"]["description"] or params["description"]).text,
        "url": config["baseURL"].text,
        "language": language.text,
        "timezone": config["timeZone"].text,
        "author": params["author"].person or config["author"].person,
    }


def _disabled(config: Config) -> list[str]:
    return [each.text.lower() for each in config["disableLanguages"].items()]


def _leave_out(found: Plan, config: Config, top: str) -> None:
    found.leave_the_usual(top)
    texts = markdown(found.survey.under(top))
    for each in config["ignoreFiles"].items():
        try:
            ignored = re.compile(each.text or "$^")
        except re.error:
            _not_followed(found, config, "ignoreFiles", private=True)
        else:
            whole = {name: (found.survey.top / name).as_posix() for name in texts}
            found.leave(_UNPUBLISHED, (name for name in texts if ignored.search(whole[name])))
    off = tuple(f".{code}.md" for code in _disabled(config))
    found.leave(_UNPUBLISHED, (name for name in texts if name.lower().endswith(off)))
    for name in texts:
        home = posixpath.dirname(name) + "/"
        if stem(name) == "index" and home != f"{top}/":  # the rest of a bundle is no page
            inside = (each for each in texts if each.startswith(home) and each != name)
            found.leave(_UNPUBLISHED, (n for n in inside if not n.startswith(f"{home}index.")))
        elif stem(name) == "_index":
            head = found.survey.head(name, limits.FRONT_MATTER_CHARACTERS)
            front = _FRONT.match(head.replace(b"\0", b"").decode(errors="replace"))
            if front and _HIDES.search(front[0].partition("cascade")[2]):
                found.leave(_UNPUBLISHED, [home])
    lists = {*MADE_HERE, *(each.text for each in config["taxonomies"].pairs().values())}
    for part in first_parts(inner(name, top) for name in texts):
        own = [stem(name) for name in texts if name.startswith(f"{top}/{part}")]
        if re.split("[./]", part)[0].lower() in lists and (
            "/" not in part or set(own) <= {"index", "_index"}
        ):
            found.leave(MADE_HERE_WHY, [f"{top}/{part}"])
    html = (name for name in found.kept(top) if name.endswith((".html", ".adoc", ".org", ".rst")))
    found.leave("not Markdown", html)


def _sources(
    found: Plan, config: Config, top: str, prefix: str, tops: set[str]
) -> Iterator[SourceFolder]:
    """In the journal's own content/, only a section with rules of its own becomes a source."""
    in_place = found.survey.top / top == found.survey.journal / CONTENT
    rest = texts = markdown(found.kept(top))
    common = SourceFolder(author=found.facts["author"], dialect="hugo")
    for part in first_parts(inner(name, top) for name in texts):
        section, path = part.removesuffix("/"), f"{top}/{part}".removesuffix("/")
        own = [name for name in texts if name.startswith(f"{path}/")]
        if not own or f"{path}/index.md" in own:
            continue
        rest = [name for name in rest if not name.startswith(f"{path}/")]
        exclude = found.excludes(path)
        needless = not _given(config, section) and not any(each.startswith("/") for each in exclude)
        if path in tops or (in_place and needless):
            continue
        nested = any(stem(name) == "_index" and "/" in inner(name, path) for name in own)
        yield replace(
            common,
            name=section,
            path=path,
            include=writing(own),
            exclude=exclude,
            kind="article" if section.lower() in _ARTICLES else "",
            permalink=_permalink(found, config, section, prefix, nested),
        )
    if rest or in_place:
        yield replace(
            common,
            name="pages",
            path=top,
            include=writing(rest),
            exclude=found.excludes(top),
            kind=kind_of_pages(rest),
            permalink=_permalink(found, config, "", prefix, nested=False),
        )


def _given(config: Config, section: str) -> Config:
    patterns, key = config["permalinks"], section or "/"
    return patterns["page"][key] or (patterns[key] if patterns[key].text else Config())


def _permalink(found: Plan, config: Config, section: str, prefix: str, nested: bool) -> str:
    given = _given(config, section)
    pattern = permalinks.from_hugo(given.text, section, nested)
    if unknown := re.search(r":[\w\[\]:]+", pattern):
        found.problems.append(given.no_match(unknown[0], section or "pages"))
        return ""
    if config["uglyURLs"].on or config["uglyURLs"][section].on:
        pattern = pattern.removesuffix("/").removesuffix(".html") + ".html"
    return prefix + pattern


def _warn(found: Plan, config: Config) -> None:
    for key in ("disablePathToLower", "removePathAccents"):
        if config[key].on:
            _not_followed(found, config, key)
    if isinstance(config["permalinks"].value, list) and config["permalinks"]:
        _not_followed(found, config, "permalinks")
    if any(each.text == ":filename" for each in config["frontmatter"]["date"].items()):
        _not_followed(found, config, ":filename")
    if _HIDES.search(str(config["cascade"].value)):
        _not_followed(found, config, "cascade", private=True)
    if any(m["target"].text.startswith(CONTENT) for m in config["module"]["mounts"].items()):
        _not_followed(found, config, "mounts", private=True)
    endings = tuple(f".{code}.md" for code in config["languages"].pairs())
    if translated := next((name for name in found.kept() if name.endswith(endings)), ""):
        cause = f"A language in a file's name, as in {translated}, stays in its address."
        remedy = "To keep an old address, give it as `url` in that file's front matter."
        found.problems.append(config.warning("languages", cause, remedy))


def _not_followed(found: Plan, config: Config, key: str, private: bool = False) -> None:
    effect = "pages that Hugo kept back may be read" if private else "addresses may differ"
    remedy = "Add them to the source's `exclude`" if private else "Compare them in the review site"
    cause = f"`{key}` is not followed as it is written here, so {effect}."
    found.problems.append(config.warning(key, cause, f"{remedy} before you approve any."))
