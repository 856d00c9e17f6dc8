"""Finding one's way on the website: the front page, the sidebar, the search and the themes."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.pages import LAPTOP, PHONE, assert_accessible, in_a_thread, opened, served, visit
from support.publishing import save, text

from nimtools.course.publish.site.build import build_site

LESSON = "07_wythoff_and_chomp"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def site(npm, chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("finding")
    own = save(folder / "own.ipynb", text(f"# Own\n\n## Zebra `{MARKUP}`\n\nZebras `{MARKUP}` cost $x^2$."))
    in_a_thread(build_site, [*map(Path, ["0", "7", "glossary"]), own], folder / "course")
    return folder / "course"


@pytest.fixture(scope="module")
def address(site):
    with served(site) as address:
        yield address


@pytest.fixture
def go(page, address):
    """A function that opens a page. Nothing may be asked of another host."""
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    def go(name, viewport=LAPTOP):
        page.set_viewport_size(viewport)
        visit(page, f"{address}{name}.html")

    yield go
    assert [url for url in requests if not url.startswith((address, "data:"))] == []


def search(page, words):
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill(words)
    return page.get_by_role("dialog").get_by_role("link")


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_first_screen_says_what_this_is_and_has_a_game(page, go, viewport):
    go("index", viewport)
    coin = page.locator("[data-move]").last
    for part in (page.locator(".site-about"), page.get_by_role("link", name="Start the course"), coin):
        expect(part).to_be_in_viewport(ratio=1)
    expect(page.locator(".site-game")).to_contain_text("23 coins")
    coin.click()
    expect(page.locator(".nt-log li")).to_have_count(2)
    assert not page.workers


def test_a_card_describes_its_lesson(page, go):
    go("index")
    card = page.locator(f"[data-name='{LESSON}']")
    expect(card).to_contain_text(re.compile(r"Knowing who wins.*Time \d+ min\s+\d+ exercises", re.DOTALL))
    assert card.locator("img").evaluate("image => image.naturalWidth") > 300
    card.click()
    expect(page.locator("h1")).to_contain_text("Wythoff")


def test_a_lesson_opens_on_its_board_with_the_set_up_folded(page, go):
    go(LESSON)
    expect(page.locator(".nimtools-board svg").first).to_be_in_viewport(ratio=1)
    imports = page.locator(".highlight", has_text="from nimtools import").first
    expect(imports).to_be_hidden()
    page.get_by_text("Show the set-up code").click()
    expect(imports).to_be_visible()


def test_the_sidebar_follows_the_reader_and_the_front_page_carries_on_from_there(page, go):
    go(LESSON)
    expect(page.locator(".site-sidebar [aria-current]")).to_have_text(["7. Wythoff's game and Chomp"])
    page.locator("h2#Chomp").evaluate("heading => heading.scrollIntoView()")
    expect(page.locator("[aria-current=location]")).to_have_text("Chomp")
    expect(page.locator("[aria-current=location]")).to_be_in_viewport()
    go("glossary")
    go("index")
    page.get_by_role("link", name="Carry on: 7. Wythoff").click()
    expect(page.locator("h2#Chomp")).to_be_in_viewport()


def test_on_a_phone_the_sidebar_is_a_menu(page, go):
    go(LESSON, PHONE)
    sidebar, menu = page.locator(".site-sidebar"), page.get_by_role("button", name="Menu")
    expect(sidebar).to_be_hidden()
    menu.click()
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(sidebar).to_be_hidden()
    menu.click()
    sidebar.get_by_role("link", name="Chomp", exact=True).click()
    expect(sidebar).to_be_hidden()
    expect(page.locator("h2#Chomp")).to_be_in_viewport()


def test_a_search_for_beatty_leads_to_its_section(page, go):
    go("index")
    results = search(page, "Beatty")
    expect(results.first.locator("b")).to_have_text("Beatty's theorem")
    assert_accessible(page)
    results.filter(has_text="7. Wythoff").first.click()
    expect(page.get_by_role("heading", name="Beatty's theorem")).to_be_in_viewport()


def test_a_search_finds_a_term_of_the_glossary(page, go):
    go(LESSON)
    result = search(page, "strategy stealing").filter(has_text="Glossary").first
    expect(result).to_contain_text("proves that the first player wins")
    result.click()
    expect(page.locator(":target")).to_have_text("S")


def test_a_search_finds_an_exercise_by_its_number(page, go):
    go(LESSON)
    expect(search(page, "exercise 7.3").first).to_contain_text("Exercise 7.3")


@pytest.mark.parametrize(
    "name, typed", [("nim", "nim"), ("nim", "nim()"), ("play", "play"), ("Game", "game")]
)
def test_a_search_finds_a_function_whose_name_is_a_common_word(page, go, name, typed):
    go(LESSON)
    results = search(page, typed)
    expect(results.first).to_be_visible()
    addresses = results.evaluate_all("links => links.map((link) => link.getAttribute('href'))")
    assert f"manual-docstrings.html#{name.lower()}" in addresses[:4]


def test_on_a_phone_an_editor_shows_all_of_its_starter(page, go):
    go(LESSON, PHONE)
    editors = page.locator("textarea").filter(visible=True).all()
    assert len(editors) > 1
    for editor in editors:
        assert editor.evaluate(
            "box => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight"
        )


def test_an_editor_shows_no_indentation_that_is_not_in_the_code(page, go):
    go(LESSON, PHONE)
    editor = page.locator("textarea").filter(visible=True).first
    line = "abcdefghijkl\n"
    editor.fill(3 * line)
    carets = []
    for height in (20, 42):  # the middles of the first two lines
        editor.click(position={"x": 100, "y": height})
        carets.append(editor.evaluate("box => box.selectionStart"))
    assert carets[1] == carets[0] + len(line)


def test_a_lesson_prints_as_a_chapter(page, go):
    go(LESSON)
    expect(page.locator(".nimtools-board").first).to_be_visible()
    page.emulate_media(media="print")
    expect(page.locator(".nimtools-board .nt-drawing").first).to_be_visible()
    expect(page.locator("nav, summary, input, .nt-run, .nt-controls").filter(visible=True)).to_have_count(0)


def test_a_search_by_keyboard_finds_a_docstring(page, go):
    go(LESSON)
    page.keyboard.press("Control+k")
    page.keyboard.type("counterexample claim")
    expect(page.get_by_role("dialog")).to_contain_text("Functions and classes")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"manual-\w+\.html#\w"))
    expect(page.locator(":target")).to_be_in_viewport()


def test_a_search_forgives_spelling_and_keeps_text_as_text(page, go):
    go("glossary")
    for words, found in (("misere", "isère"), ("Wythof", "Wythoff"), ("Beaty", "Beatty"), ("zebra", MARKUP)):
        expect(search(page, words).first).to_contain_text(found)
        expect(page.locator("dialog img")).to_have_count(0)
        page.keyboard.press("Escape")
    expect(page.locator("dialog mjx-container")).to_have_count(1)
    expect(search(page, "<b>qqqq")).to_have_count(0)
    expect(page.get_by_role("dialog")).to_contain_text("Nothing was found for “<b>qqqq”")


def test_a_search_says_that_it_is_loading_and_tries_again_after_a_failure(page, go):
    go("glossary")
    status = page.get_by_role("dialog").get_by_role("status")
    held = []  # requests for the search's script, each waiting to be answered
    page.route("**/search.js", lambda route: held.append(route))

    def next_request():
        expect(status).to_have_text("Loading the search…")
        while not held:
            page.wait_for_timeout(10)
        return held.pop()

    results = search(page, "Beatt")
    next_request().abort()
    expect(status).to_contain_text("could not be loaded")
    page.keyboard.type("y")
    next_request().continue_()
    expect(results.first).to_contain_text("Beatty")


def test_the_front_page_plays_and_searches_from_disk(browser, site):
    scripts = [site / "assets/mathjax.js", site / "assets/search.js"]
    with opened(browser, site / "index.html", LAPTOP, scripts) as page:
        page.locator("[data-move]").first.click()
        expect(page.locator(".nt-log li")).to_have_count(2)
        expect(search(page, "Beatty").first).to_contain_text("Beatty")


@pytest.mark.parametrize("name", ["index", LESSON, "manual-docstrings"])
def test_both_themes_are_accessible_and_the_choice_is_kept(page, go, name):
    page.emulate_media(color_scheme="dark")
    go(name)
    switch = page.get_by_role("button", name="Dark theme")
    expect(switch).to_have_attribute("aria-pressed", "true")
    assert_accessible(page)
    switch.click()
    go(name, PHONE)
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_preferences_in_a_later_format_are_left_alone(page, go):
    key, later = "nimtools-reader:/course/", json.dumps({"format": 2})
    go("glossary")
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, later])
    page.get_by_role("button", name="Dark theme").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert page.evaluate("key => localStorage.getItem(key)", key) == later
