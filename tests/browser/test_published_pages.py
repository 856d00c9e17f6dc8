"""The built course in Chromium, opened from file:// with the network blocked."""

import os
import re
from base64 import b64encode
from functools import cache
from pathlib import Path
from unittest.mock import patch
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from photograph_slides import NOTING_TEXT, measure, walk
from playwright.sync_api import expect
from support.pages import PHONE, PROJECTOR, in_a_thread, opened
from support.publishing import code, save, text

from nimtools.course.lessons.notebooks.files import lessons
from nimtools.course.publish.markdown import parse
from nimtools.course.publish.slides.build import build_slides

HOSTILE = "</script><!--<b>$x$"
NAMES = [lesson.stem for lesson in lessons()]

RAW_TEX = r"""() => {
  const found = [...document.querySelectorAll("[data-mjx-error], mjx-container [fill=red]")]
    .map((error) => error.closest("mjx-container").textContent);
  for (const prose of document.querySelectorAll(".prose")) {
    const copy = prose.cloneNode(true);
    copy.querySelectorAll("mjx-container, code, pre").forEach((el) => el.remove());
    found.push(...(copy.textContent.match(/\$[^$]+\$|\\[a-zA-Z]+|@@\d+@@/g) ?? []));
  }
  return found;
}"""

GROWING_BOARD = f'''
import anywidget, traitlets

class Board(anywidget.AnyWidget):
    _esm = """export default {{ render({{ model, el }}) {{
      el.innerHTML = `<div class="nimtools-board"><p role="status"></p><button data-move>Go</button></div>`;
      const [status, button] = el.firstChild.children;
      status.textContent = model.get("title");
      button.onclick = () => {{ status.className = "grown"; button.remove(); }};
    }} }}"""
    _css = ".grown {{ height: 900px }}"
    standalone = traitlets.Bool(True).tag(sync=True)
    title = traitlets.Unicode({HOSTILE!r}).tag(sync=True)
'''


@pytest.fixture(scope="session")
def talk(npm, chromium, tmp_path_factory):
    """A lecturer's own notebook, as a deck with a PDF beside it."""
    folder = tmp_path_factory.mktemp("talk")
    cells = [
        (new_markdown_cell("# A talk\n\nIt costs \\$5 or \\$6. [On](talk.ipynb#Bouton's-sum)"), "slide"),
        (new_markdown_cell("Say $x^2$ aloud."), "notes"),
        (new_code_cell(GROWING_BOARD), "skip"),
        (new_code_cell("Board()"), "subslide"),
        (new_code_cell(f"print({HOSTILE!r})  # {'long ' * 40}"), "subslide"),
        (new_code_cell("Board()"), "fragment"),
        (new_markdown_cell("\n\n".join(["Too tall."] * 20)), "slide"),
        (new_markdown_cell("## Bouton's sum\n\n$$" + " + ".join("x" * 60) + "$$"), "slide"),
    ]
    for cell, slide_type in cells:
        cell.metadata.slideshow = {"slide_type": slide_type}
    nbformat.write(new_notebook(cells=[cell for cell, _ in cells]), folder / "talk.ipynb")
    in_a_thread(build_slides, [folder], folder, pdf=True)
    return folder / "talk.html"


def deck_of(folder, *cells):
    with patch.dict(os.environ, NOTING_TEXT):
        in_a_thread(build_slides, [save(folder / "deck.ipynb", *cells)], folder)
    return folder / "deck.html"


@pytest.fixture(scope="session")
def small_print(npm, chromium, tmp_path_factory):
    drawing = '<svg width="100" viewBox="0 0 200 100"><text y="50" font-size="20">Halved</text></svg>'
    image = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="50" height="50" viewBox="0 0 100 100">'
        '<text y="50" font-size="14">Halved, and then doubled by the slide</text></svg>'
    )
    return deck_of(
        tmp_path_factory.mktemp("small"),
        text("Plain words, and a footer of 17 px", "slide"),
        text('<span style="font-size: 12px">Small</span>', "slide"),
        code(f"from IPython.display import HTML\nHTML({drawing!r})", "slide"),
        code(
            "import matplotlib.pyplot as plt\nplt.subplots(figsize=(3, 2))[1].set_title('Tiny', size=4);",
            "slide",
        ),
        text(f"![A drawing](data:image/svg+xml;base64,{b64encode(image.encode()).decode()})", "slide"),
    )


@pytest.fixture(scope="session")
def pictures(npm, chromium, tmp_path_factory):
    cells = []
    coming = "A figure is coming. " * 8
    for words, size in (coming, (5, 5)), (coming, (9, 3)), (coming + "$" + "1 + " * 14 + "1$", (5, 5)):
        cells.append(text(words, "slide"))
        cells.append(code(f"import matplotlib.pyplot as plt\nplt.subplots(figsize={size});"))
    return deck_of(tmp_path_factory.mktemp("pictures"), *cells)


@cache
def anchors(file):
    return {tag["id"] for tag in parse(file.read_text("utf-8")).select("[id]")}


def broken_links(page):
    broken = []
    for address in page.evaluate("[...document.links].map((link) => link.href)"):
        url = urlsplit(address)
        if url.scheme != "file" or url.fragment.startswith("/"):  # a slide's number
            continue
        file = Path(url2pathname(url.path))
        if not file.is_file() or (url.fragment and unquote(url.fragment) not in anchors(file)):
            broken.append(address)
    return broken


def assert_sound(page):
    assert page.evaluate(RAW_TEX) == []
    assert broken_links(page) == []
    assert page.locator("img:not([alt]), img[alt='A picture drawn by this cell']").count() == 0
    assert (
        page.locator(".live").count() == page.locator(".live > [role=group], .live > .nimtools-board").count()
    )
    assert page.locator(".widget").count() == 0


def assert_a_move_can_be_made(board, press):
    """Also true of a board whose opponent starts, since Playwright waits for a move to be offered."""
    move = board.locator("[data-move]").first
    move.wait_for(state="attached")
    log = board.locator(".nt-log li")
    before = log.count()
    press(move)
    expect(log.nth(before)).to_be_attached()


def test_the_pdf_has_a_page_a_slide(talk):
    """First in the file, so that the browser that prints has closed before the tests' own opens."""
    assert len(re.findall(rb"/Type\s*/Page\b", talk.with_suffix(".pdf").read_bytes())) == 5


@pytest.mark.parametrize("name", NAMES)
def test_a_deck_of_the_course(browser, course_slides, name):
    with opened(browser, course_slides / f"{name}.html") as page:
        assert_sound(page)
        measured = []
        for slide in walk(page):
            measured.append(slide)
            for board in page.locator("section.present .slide-body .nimtools-board").all():
                place = page.evaluate("Reveal.getIndices()")
                board.get_by_label("Show the maths").check()
                measured.append(measure(page))
                page.keyboard.press("Tab")  # after a click, the keys would go to the slides
                assert_a_move_can_be_made(board, lambda move: move.press("Enter"))
                expect(board).not_to_have_attribute("data-turn", "computer")  # its reply may end the game
                for key in ("ArrowRight", "ArrowDown", "ArrowLeft", "Home"):
                    if board.get_attribute("data-turn") == "over":  # the keys have gone back to the slides
                        break
                    page.keyboard.press(key)
                    assert page.evaluate("Reveal.getIndices()") == place
        assert [(slide.number, slide.fault) for slide in measured if slide.fault] == []


@pytest.mark.parametrize("name", ["index", *NAMES])
def test_a_page_of_the_course(browser, course_site, name):
    with opened(browser, course_site / f"{name}.html", PHONE, [course_site / "assets/mathjax.js"]) as page:
        assert_sound(page)
        assert page.locator("details[open]").count() == 0
        assert not re.search(
            r"Run All Cells|Shift\+Enter\W+(The picture|to play)",
            " ".join(page.locator("main > .prose").all_inner_texts()),
        )
        for board in page.locator(".nimtools-board").all():
            assert_a_move_can_be_made(board, lambda move: move.click())
        page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
        for viewport in (PHONE, PROJECTOR):
            page.set_viewport_size(viewport)
            assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def test_the_course_has_boards_and_maths_to_check(course_slides, course_site):
    for folder in (course_slides, course_site):
        page = parse((folder / "01_23_coins.html").read_text("utf-8"))
        assert page.select(".live")
        assert any("$" in prose.text for prose in page.select(".prose"))


@pytest.mark.parametrize("key", ["Space", "ArrowRight"])
def test_one_key_walks_through_the_whole_deck(browser, talk, key):
    with opened(browser, talk) as page:
        visited = []
        for _ in range(5):
            page.keyboard.press(key)
            visited.append(page.evaluate("Reveal.getIndices().h"))
        assert visited == [1, 2, 2, 3, 4]


def test_text_stays_text_and_a_module_is_included_once(browser, talk):
    with opened(browser, talk) as page:
        assert page.locator(".slides [role=status], .printed").all_text_contents() == [HOSTILE] * 3
        assert "It costs $5 or $6." in page.locator(".slide-body").first.text_content()
    assert talk.read_text("utf-8").count("height: 900px") == 1


def test_slides_that_are_too_tall_or_too_wide_shrink(browser, talk):
    with opened(browser, talk) as page:
        slides = list(walk(page))
    assert [slide.scale < 1 for slide in slides] == [False, False, False, True, True]
    assert not any(slide.overflows for slide in slides)


def test_small_text_is_found_wherever_it_is(browser, small_print):
    with opened(browser, small_print) as page:
        slides = list(walk(page))
    # Each figure is shown at 29/16 of its own size, and has 100 pixels to the 72 points of an inch.
    in_figure = 4 * 100 / 72 * 29 / 16
    assert [slide.smallest_size for slide in slides] == pytest.approx([17, 12, 10, in_figure, 14], abs=0.1)
    assert [bool(slide.fault) for slide in slides] == [False, True, True, True, True]


def test_a_tall_picture_goes_beside_its_words_unless_a_formula_needs_the_width(browser, pictures):
    with opened(browser, pictures) as page:
        beside = []
        for _ in walk(page):
            words, picture = (
                page.locator(f".present .slide-body {tag}").bounding_box() for tag in ("p", "img")
            )
            beside.append(words["x"] + words["width"] <= picture["x"])
            assert picture["y"] + picture["height"] <= PROJECTOR["height"]
    assert beside == [True, False, False]


def test_a_board_keeps_the_keys_until_escape_and_its_slide_shrinks_as_it_grows(browser, talk):
    with opened(browser, talk) as page:
        page.keyboard.press("Space")
        page.locator(".present [data-move]").press("Space")
        page.wait_for_function("Reveal.getCurrentSlide().dataset.scale < 0.7")
        page.keyboard.press("Space")
        assert page.evaluate("Reveal.getIndices().h") == 1
        page.keyboard.press("Escape")
        page.keyboard.press("Space")
        assert page.evaluate("[Reveal.getIndices().h, Reveal.isOverview()]") == [2, False]


def test_tab_reaches_the_board_and_not_the_links_of_hidden_slides(browser, talk):
    with opened(browser, talk) as page:
        page.keyboard.press("Space")  # the slide before has a link
        page.keyboard.press("Tab")
        expect(page.locator(".present [data-move]")).to_be_focused()


def test_a_link_to_a_heading_opens_its_slide(browser, talk):
    with opened(browser, talk) as page:
        page.get_by_role("link", name="On").click()
        page.wait_for_selector("section.present h2")
        assert page.evaluate("Reveal.getIndices().h") == 4


def test_the_speaker_view_shows_typeset_notes(browser, talk):
    with opened(browser, talk) as page:
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        notes = popup.value.locator(".speaker-controls-notes .value")
        notes.locator("svg").wait_for()
        assert notes.inner_text().split() == ["Say", "aloud."]
        popup.value.frame_locator("#upcoming-slide iframe").locator(".present .nimtools-board").wait_for()
