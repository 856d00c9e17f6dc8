"""The site with its own Python, served from a sub-path of a plain static server."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect
from support.pages import LAPTOP, PHONE, assert_accessible, in_a_thread, opened, served, verdict_on, visit
from support.publishing import save, text
from support.trying_exercises import tagged, worked_code

from nimtools import Question, check, subtraction
from nimtools.course.lessons.notebooks.files import lessons, read
from nimtools.course.publish.site.build import build_site

PATIENT = {"timeout": 120_000}
TAUGHT = [path for path in lessons() if path.name[:2].isdigit()]


@pytest.fixture(scope="module")
def address(course_site):
    with served(course_site) as address:
        yield address


@contextmanager
def at(browser, address, name):
    """A page at phone width. On leaving, assert that it had no script error and asked no other host."""
    problems = []
    with browser.new_context(viewport=PHONE) as context:
        context.on(
            "request", lambda it: it.url.startswith((address, "blob:", "data:")) or problems.append(it.url)
        )
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error.message))
        visit(page, f"{address}{name}.html")
        yield page
    assert problems == []


def solutions(path):
    cells = read(path).cells
    return {cell.id: worked_code(cells[i + 1])[0] for i, cell in enumerate(cells) if tagged(cell, "exercise")}


@pytest.mark.everyday
def test_one_lesson_from_its_notebook_to_its_verdicts(npm, browser, tmp_path):
    in_a_thread(build_site, [TAUGHT[1]], tmp_path / "site")
    with served(tmp_path / "site") as address:
        assert_every_worked_solution_is_correct_and_is_kept(browser, address, TAUGHT[1])


@pytest.mark.parametrize("path", TAUGHT, ids=lambda path: path.stem)
def test_a_lesson_of_the_whole_site(browser, address, path):
    assert_every_worked_solution_is_correct_and_is_kept(browser, address, path)


def assert_every_worked_solution_is_correct_and_is_kept(browser, address, path):
    worked = solutions(path)
    with at(browser, address, path.stem) as page:
        assert not page.workers
        assert_accessible(page)
        for editor, code in zip(page.locator(".nimtools-exercise").all(), worked.values(), strict=True):
            verdict = verdict_on(editor, code)
            assert verdict.get_attribute("data-status") == "correct", verdict.inner_text()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        page.reload()
        expect(page.locator(".nimtools-exercise [data-status=correct]")).to_have_count(len(worked))
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the notebook").click()
        mine = read(download.value.path())
        assert {cell.id: cell.source for cell in mine.cells if tagged(cell, "exercise")} == worked
        visit(page, f"{address}index.html")
        expect(page.locator(f"[data-lesson='{path.stem}']")).to_contain_text(
            f"{len(worked)} of {len(worked)}"
        )


def test_wrong_answers_and_endless_loops(browser, address):
    with at(browser, address, "01_23_coins") as page:
        _, move, function, *_ = page.locator(".nimtools-exercise").all()
        said = repr(check(21, Question.move(subtraction(1, 2, 3)(23))))
        assert verdict_on(move, "answer = 21").inner_text().startswith(f"✗ {said}")
        assert "NameError" in verdict_on(move, "answer = twenty").inner_text()
        assert "SyntaxError" in verdict_on(move, "answer = (").inner_text()
        for loop in ("while True: print('<b>')", "import time; time.sleep(99)"):
            assert (
                "ran out of time"
                in verdict_on(function, f"def backward_induction(takes, last):\n    {loop}").inner_text()
            )
        assert "restarted" in verdict_on(move, "answer = sum(range(10**12))").inner_text()
        assert (
            verdict_on(move, "answer = 20\ncheck(answer, question_2)\nprint(1)").get_attribute("data-status")
            == "correct"
        )


def tab_to(page, selector):
    while not page.evaluate("selector => document.activeElement.matches(selector)", selector):
        page.keyboard.press("Tab")


def test_a_lesson_by_keyboard_alone(browser, address):
    with at(browser, address, TAUGHT[1].stem) as page:
        for name, code in solutions(TAUGHT[1]).items():
            tab_to(page, f"[data-id='{name}'] :is(textarea, .nt-switch)")
            if page.locator(f"[data-id='{name}'] textarea").is_hidden():
                page.keyboard.press("Enter")  # on "Use Python"
            page.keyboard.press("Control+a")
            page.keyboard.press("Delete")
            for line in code.partition("\ncheck(")[0].strip().splitlines():
                page.keyboard.press("Shift+Home")  # the editor's own indent is typed over
                page.keyboard.type(f"{line}\n" if line else "\n")
            page.keyboard.press("Shift+Enter")
            expect(page.locator(f"[data-id='{name}'] [role=status]")).to_have_attribute(
                "data-status", "correct", **PATIENT
            )


def test_the_drill_the_explorer_and_the_scratch_cell(browser, address):
    with at(browser, address, "05_periodicity") as page:
        drill = page.locator(".nimtools-practice")
        asked = drill.locator("[aria-live]").inner_text()
        drill.get_by_role("button", name="Show the working").click()
        expect(drill.locator(".nt-working")).to_contain_text("heap", **PATIENT)
        assert drill.locator("[aria-live]").inner_text() == asked
        assert {*re.findall(r"\d+", asked)} & {*re.findall(r"\d+", drill.locator(".nt-working").inner_text())}
        drill.get_by_role("button", name="Next problem").click()
        expect(drill).to_contain_text("Problem 2", **PATIENT)
        drill.get_by_role("textbox").fill("99999")
        drill.get_by_role("button", name="Check").click()
        expect(drill.get_by_role("status")).to_have_attribute("data-status", "wrong", **PATIENT)

        explorer = page.locator(".nimtools-explorer")
        for rule, words in (("1 2 5", "period 3 from heap 0"), ("banana", "not a rule")):
            explorer.get_by_label("Rule").fill(rule)
            explorer.get_by_label("Rule").press("Enter")
            expect(explorer.get_by_role("status")).to_contain_text(words, **PATIENT)

        scratch = page.locator(".nimtools-scratch")
        scratch.get_by_role("button", name="Run").click()
        scratch.locator("[data-move]").first.click(**PATIENT)
        expect(scratch.locator(".nt-log li")).to_have_count(2, **PATIENT)
        expect(scratch.locator(".printed")).to_contain_text("heap 2: 12 → 8")
        assert "JupyterLab" in verdict_on(scratch, "plot_values(nim)").inner_text()


@pytest.mark.parametrize("path", TAUGHT, ids=lambda path: path.stem)
def test_a_lesson_opens_on_its_question_and_its_board(page, address, path):
    page.set_viewport_size(LAPTOP)
    visit(page, f"{address}{path.stem}.html")
    expect(page.locator("h1")).to_be_in_viewport(ratio=1)
    expect(page.locator(".nimtools-board [data-control]").first).to_be_in_viewport()
    expect(page.locator("main .highlight", has_text="import").first).to_be_hidden()


def test_answers_in_a_later_format_are_left_alone(browser, address):
    with at(browser, address, "00_start_here") as page:
        key, later = "nimtools:/course/:00_start_here", json.dumps({"format": 3})
        page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, later])
        page.locator(".nimtools-exercise input").fill("1")
        expect(page.get_by_text("will not keep your work").first).to_be_visible()
        assert page.evaluate("key => localStorage.getItem(key)", key) == later


def test_from_disk_the_notebook_downloads_and_the_page_says_how_to_serve(browser, course_site):
    others = [course_site / "assets/mathjax.js", course_site / "downloads/04_sums_of_games.js"]
    with opened(
        browser, course_site / "04_sums_of_games.html", {"width": 390, "height": 800}, others
    ) as page:
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the notebook").click()
        assert download.value.suggested_filename == "04_sums_of_games.ipynb"
        assert (
            download.value.path().read_bytes()
            == (course_site / "downloads/04_sums_of_games.ipynb").read_bytes()
        )
        page.locator(".nimtools-exercise input").first.fill("1")
        page.get_by_role("button", name="Check").first.click()
        expect(page.locator(".nimtools-exercise [role=status]").first).to_contain_text("--serve")
        hidden = """() => [...document.querySelectorAll("main :is(.rich, .rich > div, table)")]
          .filter((node) => getComputedStyle(node).overflowX == "auto")
          .filter((node) => node.scrollWidth > node.clientWidth + 2)
          .map((node) => getComputedStyle(node, "::before").content.includes("scroll"))"""
        assert all(signs := page.evaluate(hidden)) and signs
        tables = page.locator("table:has(th:text-is('binary'))").all()
        assert tables and all(table.bounding_box()["width"] < 390 for table in tables)


@pytest.mark.parametrize("name", ["index", *(path.stem for path in lessons() if path not in TAUGHT)])
def test_a_page_with_no_exercises_is_accessible(browser, address, name):
    with at(browser, address, name) as page:
        assert_accessible(page)


def test_serve(npm, chromium, tmp_path):
    save(tmp_path / "a.ipynb", text("# Served"))
    command = [sys.executable, "-m", "nimtools", "site", "a.ipynb", "--serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            with urlopen(f"{address}assets/python/pyodide.js") as response:
                assert response.headers["Content-Type"] == "text/javascript"
        finally:
            server.terminate()
