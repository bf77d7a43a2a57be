"""Every page narrow and dark, one of each kind wide and light; and the ways of getting about."""

import re

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import evalkit as ek
from tools.contents import by_part
from tools.notebooks import find_sources, notebook_of
from tools.player import recordings
from tools.player.panels import USUAL_TEXT
from tools.site.book import ROOT, SITE

from .visiting import NARROW, WIDE, open_lesson, stem, tagged, visitor

PAGES = [
    path.relative_to(SITE).as_posix()
    for pattern in ("*.html", "notebooks/*.html", "docs/*.html", "reference/*", "evalkit/*/*.html")
    for path in sorted(SITE.glob(pattern))
]
KINDS = ("index", "run", "search", "/00_", "/05_", "/11_", "/A_", "cheat-sheet", "/evalkit.html")
VISITS = [pytest.param(name, NARROW, id=f"{name}-narrow") for name in PAGES] + [
    pytest.param(name, WIDE, id=f"{name}-wide")
    for name in PAGES
    if any(kind in name for kind in KINDS)
]
# Its preloading asks for imported style sheets at the wrong address.
AXE = {"resultTypes": ["violations"], "preload": False}
UNFOLD = """async () => {
  for (const fold of document.querySelectorAll("article details")) fold.open = true;
  for (const image of document.images) image.loading = "eager";
  await Promise.all([...document.images].map((image) => image.decode()));
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""
UNCUED = """() => [...document.querySelectorAll("article *")]
  .filter((box) => box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 1)
  .filter((box) => !box.matches("input, select") && getComputedStyle(box).overflowX !== "visible")
  .filter((box) => !box.parentElement.querySelector(":scope > .scroll-cue:not([hidden])"))
  .map((box) => box.outerHTML.slice(0, 100))"""
# How far each picture's panels have shrunk: as shown, over their own pixels.
SCALES = """(pictures) => pictures.map((picture) => Math.min(...[...picture.children].map(
  (panel) => panel.getBoundingClientRect().height / (panel.naturalHeight ?? panel.height))))"""
PROSE = """() => {
  const copy = document.querySelector("article").cloneNode(true);
  for (const part of copy.querySelectorAll("pre, code, math, script")) part.remove();
  return copy.textContent.replace(/\\s+/g, " ");
}"""


def smallest_texts(source, explorers):
    for number, cell in enumerate(nbformat.read(notebook_of(source), as_version=4).cells):
        if number not in explorers and "ReportForm(" not in cell.source:
            pictures = (
                out for out in cell.get("outputs", []) if "image/png" in out.get("data", {})
            )
            for picture in pictures:  # a report's picture is not measured
                yield picture.metadata["image/png"].get("smallest_text", USUAL_TEXT)


@pytest.mark.parametrize(("name", "device"), VISITS)
def test_a_page_stands_alone_fits_and_is_accessible(browser, address, name, device):
    with visitor(browser, address, **device) as page:
        page.goto(name)
        page.evaluate(UNFOLD)
        expect(page.locator("html")).to_have_attribute("data-theme", device["color_scheme"])
        assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
        assert page.evaluate(UNCUED) == []
        serious = [
            f"{found['id']}: {node['html'][:120]} {node['failureSummary']}"
            for found in Axe().run(page, options=AXE).response["violations"]
            for node in found["nodes"]
            if node["impact"] in ("serious", "critical")
        ]
        assert not serious, "\n".join(serious[:8])


@pytest.mark.parametrize("source", find_sources(), ids=stem)
def test_a_lesson_on_a_phone_is_typeset_readable_and_speaks_of_the_page(browser, address, source):
    with visitor(browser, address, **NARROW) as page:
        open_lesson(page, source)
        page.evaluate(UNFOLD)
        explorers = recordings(source)
        expect(page.locator("form.player[data-frame]")).to_have_count(len(explorers))
        scales = page.locator(".picture").evaluate_all(SCALES)
        for scale, size in zip(scales, smallest_texts(source, explorers), strict=True):
            assert scale * size >= 11
        scales = page.locator(".player-picture").evaluate_all(SCALES)
        for scale, explorer in zip(scales, explorers.values(), strict=True):
            assert scale >= explorer.panels.least_scale - 0.001
        prose = page.evaluate(PROSE)
        assert not re.findall(r"\\\w+|\\\$|\*\*|\]\(", prose), source.stem
        jupyter = r"(?i)Shift\+Enter|Run ▸|run (?:the|each|all its)(?: next)? cell"
        assert not re.findall(jupyter, prose), f"In {source.stem}, tag that cell jupyter-only."
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the notebook").click()
        assert download.value.path().read_bytes() == notebook_of(source).read_bytes()
        assert page.locator(f'a[href="../slides/{source.stem}.html"]').count() == (
            source.stem[0].isdigit()
        )


def test_the_contents_list_the_lessons_by_part_and_every_doc(page):
    page.goto("index.html")
    menu = page.locator("nav.bd-links")
    parts = menu.locator(".caption").all_inner_texts()
    assert parts[: len(by_part())] == list(by_part())
    listed = menu.locator("a").evaluate_all("links => links.map((it) => it.getAttribute('href'))")
    lessons = [f"notebooks/{source.stem}.html" for source in find_sources()]
    assert listed[: len(lessons)] == lessons
    assert {f"docs/{path.stem}.html" for path in ROOT.glob("docs/*.md")} <= set(listed)


def test_the_reference_has_every_public_function_and_class(page):
    for module in (ek, ek.datasets, ek.plots, ek.widgets):
        page.goto(f"reference/{module.__name__}.html")
        public = {name for name in module.__all__ if callable(getattr(module, name))}
        assert public <= set(page.locator(".sig-name").all_text_contents())


def test_a_recipe_is_copied_whole(page):
    (source,) = find_sources(["A"])
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_lesson(page, source)
    recipes = tagged(source, "take-home")
    assert recipes
    for recipe in recipes:
        page.locator(".cell_input", has_text=recipe.source).locator(".copybtn").first.click()
        assert page.evaluate("navigator.clipboard.readText()").strip() == recipe.source


def test_the_form_gives_way_to_its_report(page):
    open_lesson(page, *find_sources(["11"]))
    advice = ek.widgets.ReportForm().report.advice.partition(". ")[0]
    expect(page.locator(".report")).to_contain_text(advice)
    page.get_by_role("link", name="the page that it saves").click()
    expect(page.locator("body")).to_contain_text(advice)


def test_search_by_keyboard(page):
    page.goto("docs/glossary.html")
    page.keyboard.press("Control+k")
    page.keyboard.type("calibration")
    page.keyboard.press("Enter")
    page.wait_for_url("**/search.html?q=calibration")
    page.locator("#search-results").get_by_role("link", name="7. Calibration").first.press("Enter")
    expect(page.locator("article h1")).to_contain_text("7. Calibration")


@pytest.mark.parametrize(
    ("query", "code"),
    [("recall interval", r"estimate\("), ("threshold for a budget", "budget|max_flagged")],
)
def test_search_finds_a_recipe_among_the_first_three_and_opens_at_it(page, query, code):
    page.goto(f"search.html?q={query}")
    first = page.locator("#search-results li:nth-child(-n + 3) a")
    expect(first).to_have_count(3)
    recipe = first.and_(page.locator('[href*="A_recipes.html#"]')).first
    anchor = recipe.get_attribute("href").partition("#")[2]
    recipe.click()
    section = page.locator(f'section[id="{anchor}"]')
    expect(section.locator("h2, h3").first).to_be_in_viewport()
    expect(section.locator(".cell_input").first).to_contain_text(re.compile(code))


@pytest.mark.parametrize(
    ("query", "words"),
    [("breakeven", "break-even"), ("logloss", "log loss"), ("p-value", "p-value")],
)
def test_search_finds_a_phrase_however_it_is_spaced(page, query, words):
    page.goto(f"search.html?q={query}")
    expect(page.locator("#search-results li").first).to_contain_text(words, ignore_case=True)


def test_a_query_stays_text(page):
    page.goto("search.html?q=<img src=qqq>zzzz")
    expect(page.locator("#search-count")).to_contain_text("<img src=qqq>zzzz")


def test_tab_reaches_the_explorer(page):
    page.goto("index.html")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # "Skip to main content"
    slider = page.get_by_role("slider").first
    for _ in range(10):
        if not slider.evaluate("it => it === document.activeElement"):
            page.keyboard.press("Tab")
    expect(slider).to_be_focused()


def test_a_phone_has_the_menu_and_its_contents_give_way_to_the_section(browser, address):
    with visitor(browser, address, **NARROW) as page:
        open_lesson(page, *find_sources(["05"]))
        page.locator(".secondary-toggle:visible").click()
        link = page.locator("dialog[open] .toc-entry a:visible").last
        anchor = link.get_attribute("href")
        link.click()
        expect(page.locator("dialog[open]")).to_have_count(0)
        expect(page.locator(f"section{anchor} > h2")).to_be_in_viewport()
        page.locator(".primary-toggle:visible").click()
        page.locator("nav.bd-links").get_by_role("link", name="Glossary").click()
        expect(page.locator("article h1")).to_contain_text("Glossary")
