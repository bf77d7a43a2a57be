"""Build the site from nothing, and measure it in Chromium. The exit status is 1 on a miss."""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from statistics import median
from time import perf_counter

from playwright.sync_api import Browser, sync_playwright

from benchmarks.measure import Row

from ..notebooks import find_sources
from ..player.cache import FOLDER as RECORDINGS
from .book import ROOT, SITE
from .server import serving

BYTES_LOADED = """() => ["navigation", "resource"]
  .flatMap((kind) => performance.getEntriesByType(kind))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""
# Up to ten stops of each control, each timed from the event until the browser has painted it.
MOVES = """async (form) => {
  const picture = form.querySelector(".player-picture"), times = [];
  for (const control of form.querySelectorAll("input, select")) {
    const start = control.value, stops = control.length ?? Number(control.max) + 1;
    for (let stop = 0; stop < stops; stop += Math.ceil(stops / 10)) {
      const drawn = new Promise((done) => new MutationObserver(() => {
        if (picture.ariaBusy === "false") requestAnimationFrame(() => setTimeout(done));
      }).observe(picture, { attributes: true }));
      const began = performance.now();
      control.value = stop;
      control.dispatchEvent(new Event("input", { bubbles: true }));
      await drawn;
      if (form.matches(".player-lost")) throw new Error("A frame did not load.");
      times.push(performance.now() - began);
    }
    control.value = start;
  }
  return times;
}"""


def build_time() -> Row:
    if RECORDINGS.exists():
        shutil.rmtree(RECORDINGS)
    start = perf_counter()
    subprocess.run([sys.executable, "-m", "tools.site"], cwd=ROOT, check=True)
    return Row("Build, from nothing", (perf_counter() - start) / 60, "min", must=10, at_most=True)


def site_size() -> Row:
    sizes = [path.stat().st_size for path in SITE.rglob("*") if path.is_file()]
    return Row("Site", sum(sizes) / 1e6, "MB", f"{len(sizes):,} files", must=200, at_most=True)


def in_browser(browser: Browser, address: str) -> Iterator[Row]:
    loads, moves = {}, []
    for name in ["index", "search", *(f"notebooks/{source.stem}" for source in find_sources())]:
        # A page of its own has an empty cache.
        with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
            page.goto(f"{address}{name}.html", wait_until="networkidle")
            loads[name] = page.evaluate(BYTES_LOADED) / 1e6
            for player in page.locator("form.player").all():
                player.hover()  # which fetches the frames that one move can reach
                page.wait_for_timeout(1000)
                moves += player.evaluate(MOVES)
    heaviest = max(loads, key=loads.__getitem__)
    detail = f"{heaviest}; median {median(loads.values()):.2f}"
    yield Row("First load, heaviest page", loads[heaviest], "MB", detail, must=1.5, at_most=True)
    detail = f"of {len(moves)}; median {median(moves):.0f}"
    yield Row("A move, slowest", max(moves), "ms", detail, must=50, at_most=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.site.measure", description=__doc__)
    parser.add_argument("--built", action="store_true", help="measure build/site as it stands")
    built = parser.parse_args().built
    installed = shutil.which("chromium") or shutil.which("chromium-headless-shell")
    chromium = os.environ.get("CHROMIUM") or installed
    if chromium is None:
        parser.error("put chromium on PATH, or set CHROMIUM to a Chrome executable")
    if built and not (SITE / "index.html").exists():
        parser.error("there is no site: leave out --built")
    rows = [site_size()] if built else [build_time(), site_size()]
    with serving(SITE) as address, sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=chromium, args=quiet)
        rows += in_browser(browser, address)
        print(f"Chromium {browser.version}, {os.cpu_count()} CPUs", *rows, sep="\n")
    return int(any(row.missed for row in rows))


if __name__ == "__main__":
    sys.exit(main())
