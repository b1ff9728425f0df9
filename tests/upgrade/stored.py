"""What a journal means to the Forklore that is installed, seen through promised interfaces only.

Each folder here holds a journal that one release made, and what that release saw in it. To add a
release, make a journal with it, and with that release installed run:

    python tests/upgrade/stored.py tests/upgrade/v2

Never run it again for a folder that is committed.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from lxml import etree, html

ATOM = "{http://www.w3.org/2005/Atom}"
INBOX = ("waiting", "edited", "newly_public", "withdrawn")
INTERNAL = ("assets/", "search/index/", ".forklore-site")


def forklore(root, *arguments):
    command = [sys.executable, "-m", "forklore", "-C", root, *arguments]
    done = subprocess.run(command, input="", capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def meaning(root):
    subprocess.run([sys.executable, "build.py"], cwd=root, check=True, capture_output=True)
    site = root / "out/public"
    files = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    listed, public = (
        {row.pop("key"): row for row in json.loads(forklore(root, "list", "--json", *flags))}
        for flags in ([], ["--public"])
    )
    status = json.loads(forklore(root, "status", "--json"))
    return {
        "entries": listed,
        "public entries": public,
        "inbox": {group: [item["key"] for item in status[group]] for group in INBOX},
        "addresses": [file for file in files if not file.startswith(INTERNAL)],
        "feed ids": {
            file: [each.text for each in etree.parse(site / file).iter(f"{ATOM}id", "guid")]
            for file in files
            if file.endswith(("feed.xml", "rss.xml"))
        },
        "public words": {key: words(site, row["url"]) for key, row in public.items()},
        "review words": {
            key: words(root / "out/review", row["url"]) for key, row in listed.items()
        },
        "theme": {
            file: [each.text_content() for each in page(site / file).xpath("//dl[@id]/dd")]
            for file in ("diary/2026-03-01/index.html", "pages/about/index.html", "index.html")
        },
    }


def page(path):
    return html.fromstring(path.read_text("utf-8"))


def words(site, url):
    """The text of the entry or record at an address."""
    address, _, anchor = url.partition("#")
    within = f"//*[@id='{anchor}']" if anchor else ""
    found = page(site / address / "index.html").xpath(f"{within}//*[@class='prose']")
    return " ".join(found[0].text_content().split()) if found else ""


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        seen = meaning(shutil.copytree(folder / "journal", Path(scratch, "journal")))
    (folder / "meaning.json").write_text(json.dumps(seen, ensure_ascii=False, indent=1) + "\n")
