"""Times decisions in Chromium, from a key to the first frame that shows its result."""

import os
import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

_PATIENCE_MS = 30_000
_PAUSE_MS = 700  # far less than a rebuild takes, so one is running at nearly every decision
_STOPWATCH = """
window.decisions = [];
let pressed;
addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
document.addEventListener("decided", ({ detail }) => {
  const number = detail.decision || detail.undone;
  const done = () => decisions.push([number, performance.now() - pressed]);
  requestAnimationFrame(() => setTimeout(done));
});
"""


def decision_times(command: Sequence[str], root: Path, rounds: int) -> dict[str, list[float]]:
    """Seconds, by kind of decision. `command` starts the server."""
    program = shutil.which(os.environ.get("FORKLORE_CHROMIUM", "chromium"))
    with (
        subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout
            url = next(filter(None, (re.search(r"http://\S+", line) for line in server.stdout)))[0]
            page = playwright.chromium.launch(executable_path=program).new_page()
            page.set_default_timeout(_PATIENCE_MS)
            page.add_init_script(_STOPWATCH)
            page.goto(url + "_review/queue/marked/")
            times: dict[str, list[float]] = defaultdict(list)
            for _ in range(rounds):
                for name, seconds in _round(page).items():
                    times[name].append(seconds)
            return times
        finally:
            server.terminate()


def _round(page: Page) -> dict[str, float]:
    def timed(key: str, then: str) -> float:
        page.wait_for_timeout(_PAUSE_MS)
        page.keyboard.press(key)
        page.wait_for_function("() => decisions.length")
        done = page.evaluate("decisions.pop()")
        if not (done[0] and page.locator(f".item {then}").count()):
            raise SystemExit(f"No result: `{key}` did not lead to {then}.")
        return float(done[1]) / 1000

    def select(paragraph: int) -> None:
        script = """(paragraphs, n) => {
            const texts = paragraphs.map((each) => each.firstChild);
            const text = texts.filter((node) => node.data?.trim().length > 20).at(n);
            getSelection().setBaseAndExtent(text, 0, text, 20);
        }"""
        page.locator(".item .prose").first.locator("p").evaluate_all(script, paragraph)

    page.keyboard.press("j")
    page.wait_for_selector(".item [data-status=marked]")
    times = {"approve": timed("a", "[data-status=approved]")}
    select(0)
    times["cut"] = timed("c", "[data-cut]")
    select(-1)
    times["hide"] = timed("h", "mark.redacted")
    times["withdraw"] = timed("w", "[data-status=withdrawn]")
    times["undo"] = timed("u", "[data-status=approved]")
    return times
