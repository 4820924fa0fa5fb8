"""The milliseconds that the practice page takes to show a question, and to check it. Usage: PAGE."""

import shutil
import statistics
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

TIMED = """() => course.items.filter(item => item.level).flatMap(item => {
    const timed = action => {
        const start = performance.now();
        action();
        document.body.offsetHeight;
        return performance.now() - start;
    };
    const shown = timed(() => ask(item));
    document.querySelectorAll(".boxes fieldset:not(.step) :is(input, textarea)").forEach(input => input.value = "1");
    return [[shown, timed(() => document.querySelector(".boxes .main").click())]];
})"""

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(
        viewport={"width": 360, "height": 640}
    )
    page.goto(Path(sys.argv[1]).resolve().as_uri())
    page.wait_for_selector(".question")
    for name, times in zip(("shows a problem", "checks a reply"), zip(*page.evaluate(TIMED), strict=True), strict=True):
        print(f"The page {name} in {statistics.median(times):.1f} ms at the median, and {max(times):.1f} ms at worst.")
