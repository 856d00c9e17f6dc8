"""A deck in front of a room: the clicker, the speaker view, and the explorer with no Python."""

import re

import pytest
from playwright.sync_api import expect
from support.pages import in_a_thread, opened
from support.publishing import code, save, text

from nimtools.course.publish.slides.build import build_slides

SLIDE = "Reveal.getIndices().h"
NOTE = f"```python\nprint({'long + ' * 40}1)\n```"


@pytest.fixture(scope="session")
def deck(npm, chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("deck")
    cells = [
        text("# Talk\n\nSome words ($x + y$), and $z$.", "slide"),
        text(NOTE, "notes"),
        code(
            "from nimtools import *\nplay(nim(2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 9, 9), opponent='random')",
            "slide",
        ),
        code("explore_period('1 3 4')", "slide"),
        text("The end. [Next](sequel.ipynb)", "slide"),
    ]
    sequel = [
        text("# Sequel", "slide"),
        text("Welcome them back.", "notes"),
        code("from nimtools import *\nplay(nim(7, 8, 9))", "slide"),
    ]
    notebooks = [save(folder / "talk.ipynb", *cells), save(folder / "sequel.ipynb", *sequel)]
    in_a_thread(build_slides, notebooks, folder)
    return folder / "talk.html"


@pytest.fixture
def page(browser, deck):
    with opened(browser, deck, may_load=[deck.with_stem("sequel")]) as page:
        page.keyboard.press("Space")
        yield page


def speaker_view(page):
    """Its window, and its frame of the present slide."""
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    speaker = popup.value.frame_locator("#current-slide iframe")
    speaker.locator("html[data-ready]").wait_for(state="attached")
    return popup.value, speaker


def assert_boards_keep_in_step(page, speaker):
    for mover, moves in ((page, 2), (speaker, 4)):
        mover.locator(".present [data-move]").last.click()
        for screen in (page, speaker):
            expect(screen.locator(".nt-log li")).to_have_count(moves, timeout=30_000)
    expect(speaker.locator(".nt-log li")).to_have_text(page.locator(".nt-log li").all_inner_texts())


@pytest.mark.parametrize("clicked", ["[data-move]", "select", "[type=checkbox]", ".nt-controls button"])
def test_a_clicker_works_after_the_mouse(page, clicked):
    for key, slide in (("ArrowRight", 2), ("ArrowLeft", 0), ("Space", 2), ("PageDown", 2), ("b", 1)):
        page.evaluate("Reveal.slide(1)")
        control = page.locator(f".present {clicked}").first
        if clicked == "select":  # as it is left once its list has closed
            control.dispatch_event("pointerdown")
            control.focus()
        else:
            control.click()
        page.keyboard.press(key)
        assert page.evaluate(SLIDE) == slide
    assert page.evaluate("Reveal.isPaused()") and page.locator("select").first.input_value() == "random"


def test_the_keys_come_back_when_a_game_played_by_keyboard_ends(page):
    page.get_by_label("Opponent").first.select_option("human")
    page.get_by_label("Opponent").first.focus()
    page.keyboard.press("PageDown")
    page.keyboard.press("PageUp")
    assert page.locator("select").first.input_value() == "human"
    while page.locator("[data-move]").count():
        assert page.evaluate(SLIDE) == 1
        page.locator("[data-move]").first.press("Enter")
    page.keyboard.press("ArrowRight")
    assert page.evaluate(SLIDE) == 2


def test_the_speaker_view_and_the_projector_keep_in_step(page):
    page.locator("[data-move]").last.click()
    expect(page.locator(".nt-log li")).to_have_count(2)
    window, speaker = speaker_view(page)
    logs = page.locator(".nt-log li"), speaker.locator(".nt-log li")
    expect(logs[1]).to_have_text(logs[0].all_inner_texts(), timeout=30_000)
    assert page.evaluate(SLIDE) == 1
    speaker.get_by_role("button", name="Restart").click()
    speaker.locator("[data-move]").last.click()
    expect(logs[1]).to_have_count(2)
    expect(logs[0]).to_have_text(logs[1].all_inner_texts())
    page.get_by_role("button", name="Undo").click()
    expect(logs[1]).to_have_count(0)

    page.evaluate("Reveal.slide(0)")
    assert window.locator(".speaker-controls-notes pre").evaluate("pre => pre.scrollWidth <= pre.clientWidth")


def test_the_boards_keep_in_step_after_the_projector_is_reloaded(page):
    _, speaker = speaker_view(page)
    assert_boards_keep_in_step(page, speaker)
    page.reload()
    expect(speaker.locator(".nt-log li")).to_have_count(0, timeout=30_000)
    assert_boards_keep_in_step(page, speaker)


@pytest.mark.parametrize("clicked_in", ["the projector", "the speaker view"])
def test_the_speaker_view_follows_a_link_to_the_next_deck(page, clicked_in):
    page.evaluate("Reveal.slide(3)")
    window, speaker = speaker_view(page)
    (page if clicked_in == "the projector" else speaker).get_by_role("link", name="Next").click()
    for screen in (page, speaker):
        expect(screen.locator(".present h1")).to_have_text("Sequel", timeout=30_000)
    expect(window.locator(".speaker-controls-notes")).to_contain_text("Welcome them back.")
    upcoming = window.frame_locator("#upcoming-slide iframe")
    expect(upcoming.locator(".present .slide-foot")).to_contain_text(re.compile(r"Sequel.*2 / 2", re.S))
    page.keyboard.press("Space")
    assert_boards_keep_in_step(page, speaker)


def test_punctuation_stays_with_its_formula(page):
    page.evaluate("Reveal.slide(0)")
    apart = """(p) => [...Array(60).keys()].filter((k) => {
      p.style.width = `${200 + 5 * k}px`;
      const range = new Range();
      range.selectNode([...p.querySelectorAll("mjx-container")].at(-1).nextSibling);
      return range.getBoundingClientRect().left < p.getBoundingClientRect().left + 2;
    })"""
    assert page.locator(".present .slide-body p").evaluate(apart) == []


def test_the_explorer_in_a_deck(page):
    page.keyboard.press("Space")
    explorer = page.locator(".nimtools-explorer")
    status, box, canvas = (
        explorer.get_by_role("status"),
        explorer.get_by_label("Rule"),
        explorer.locator("canvas"),
    )
    expect(status).to_contain_text("period 7")
    explorer.get_by_role("button", name="0.77").click()
    expect(status).to_contain_text("period 12 from heap 71")
    before = canvas.evaluate("canvas => canvas.toDataURL()")
    explorer.get_by_label("Row width").fill("10")
    assert canvas.evaluate("canvas => canvas.toDataURL()") != before
    canvas.hover(position={"x": canvas.bounding_box()["width"] * 0.36 + 80, "y": 60})
    expect(explorer).to_contain_text("Heap 0 has value 0.")
    assert canvas.evaluate("canvas => parseFloat(getComputedStyle(canvas).fontSize)") >= 16
    explorer.get_by_label("Outcomes only").check()
    expect(status).to_contain_text("outcome period 1 from heap 1")
    page.keyboard.press("Tab")  # the arrow keys turn the slides, until a widget is reached by keyboard
    page.keyboard.press("ArrowRight")
    expect(explorer).to_contain_text("Heap 0 is lost (P).")
    explorer.get_by_label("Outcomes only").uncheck()
    box.click()
    box.fill("banana")
    expect(status).not_to_contain_text("period 12")
    expect(canvas).to_be_hidden()
    box.press("Enter")
    expect(status).to_contain_text("needs Python")
    assert page.evaluate(SLIDE) == 2
