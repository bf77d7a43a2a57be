"""The decks that the site offers, with their real recordings, opened as files."""

import pytest
from playwright.sync_api import expect

from tests.browser.servers import projector
from tests.lessons.committed import NUMBERED
from tests.support.decks import OVERFLOWING
from tools.notebooks import explorer_prompts
from tools.site.book import SITE


@pytest.mark.parametrize("source", NUMBERED, ids=lambda path: path.stem)
def test_a_deck_is_one_small_file_whose_slides_fit_and_whose_explorers_move(source, browser):
    path = SITE / "slides" / f"{source.stem}.html"
    assert path.stat().st_size < 10_000_000
    with projector(browser) as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(path.as_uri())
        players = page.locator(".player").all()
        assert len(players) == len(explorer_prompts(source))
        for player in players:
            place = player.evaluate("e => parseInt(e.closest('section').dataset.place)")
            page.evaluate("place => location.hash = place", place)
            expect(player.locator("canvas").first).to_be_visible()
            slider, start = player.get_by_role("slider").first, player.get_attribute("data-frame")
            slider.press("End" if slider.input_value() == "0" else "Home")
            expect(player).not_to_have_attribute("data-frame", start)
        assert page.evaluate(OVERFLOWING) == []
        back = page.get_by_role("link", name="Lesson", exact=True).evaluate("link => link.href")
        assert back == (SITE / "notebooks" / path.name).as_uri()
    assert [url for url in asked if not url.startswith(("data:", path.as_uri()))] == []


@pytest.mark.parametrize(("width", "height"), [(390, 800), (800, 390)])
def test_a_whole_slide_fits_a_phone(browser, width, height):
    with browser.new_page(viewport={"width": width, "height": height}, is_mobile=True) as page:
        page.goto((SITE / "slides" / f"{NUMBERED[5].stem}.html").as_uri())
        box = page.locator("section.current").bounding_box()
        assert box["x"] + box["width"] <= width + 1 and box["y"] + box["height"] <= height + 1
