"""A learner's answers on the website survive a slip, a second tab, a new build and a change of browser."""

import json

import nbformat
import pytest
from playwright.sync_api import expect
from support.learners import cell_called, exercise, lesson, nbstripout, save
from support.pages import PHONE, code_box, in_a_thread, served, verdict_on, visit

from nimtools.course.lessons.notebooks.cells import verdict
from nimtools.course.publish.site.build import build_site

SUM = exercise("sum", "Find the nim-sum of 21, 13 and 11.", 19)
MEX = exercise("mex", "What is the mex of nothing?", 0, number=2)
ANSWER = "answer = 19  # </script><b>\ncheck(answer, question_sum)"
BLANK = SUM[2].source


@pytest.fixture(scope="module")
def address(npm, chromium, tmp_path_factory):
    """A site whose pages stand for several builds of one lesson."""
    folder = tmp_path_factory.mktemp("answers")
    versions = {
        "sheet": lesson(*SUM, *MEX),
        "renumbered": lesson(*MEX, *exercise("sum", "Find the nim-sum of 21, 13 and 11.", 19, number=3)),
        "corrected": lesson(*exercise("sum", "Find the nim-sum of 21, 13 and 11.", 20), *MEX),
        "dropped": lesson(*MEX),
    }
    for name, cells in {"stripped": SUM + MEX, "shifted": MEX + SUM}.items():
        versions[name] = nbformat.from_dict(json.loads(json.dumps(lesson(*cells))))
        nbstripout(versions[name])
    paths = [save(folder / f"{name}.ipynb", notebook) for name, notebook in versions.items()]
    in_a_thread(build_site, paths, folder / "course")
    with served(folder / "course") as address:
        yield address


@pytest.fixture
def tab(browser, address):
    """A function that opens a page in a new tab of the same browser, or of another."""
    contexts, errors = {}, []

    def tab(name, in_browser="mine"):
        if in_browser not in contexts:
            contexts[in_browser] = browser.new_context(viewport=PHONE)
        page = contexts[in_browser].new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        visit(page, f"{address}{name}.html")
        return page

    yield tab
    for context in contexts.values():
        context.close()
    assert errors == []


def editor(page, number=0):
    return page.locator(".nimtools-exercise").nth(number)


def box(page, number=0):
    return code_box(editor(page, number))


def press(place, name):
    place.get_by_role("button", name=name).click()


def stored(page, lesson):
    return page.evaluate("key => localStorage.getItem(key)", f"nimtools:/course/:{lesson}")


def open_with(tab, name, record):
    tab("index").evaluate(
        "([key, text]) => localStorage.setItem(key, text)", [f"nimtools:/course/:{name}", record]
    )
    return tab(name)


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path()


def test_start_again_can_be_undone_even_after_a_reload(tab):
    box(page := tab("sheet")).fill(ANSWER)
    for _ in range(2):
        press(editor(page), "Start again")
    expect(box(page)).to_have_value(BLANK)
    box(page).fill("a second try")
    page.reload()
    for expected in (ANSWER, "a second try", ANSWER):
        press(editor(page), "Other version")
        expect(box(page)).to_have_value(expected)


def test_each_version_keeps_its_verdict(tab):
    exercise = editor(tab("sheet"))
    expect(verdict_on(exercise, ANSWER.replace("19", "20"))).to_have_attribute("data-status", "wrong")
    press(exercise, "Start again")
    expect(verdict_on(exercise, ANSWER)).to_have_attribute("data-status", "correct")
    for expected in ("wrong", "correct"):
        press(exercise, "Other version")
        expect(exercise.get_by_role("status")).to_have_attribute("data-status", expected)


def test_a_second_tab_follows_the_first_and_never_overwrites_it(tab):
    first, second = tab("sheet"), tab("sheet")
    box(first).fill(ANSWER)
    expect(box(second)).to_have_value(ANSWER)
    # A tab that was asleep hears of no change, and nor does the tab that makes one.
    newer = stored(first, "sheet").replace("19", "20")
    second.evaluate("text => localStorage.setItem('nimtools:/course/:sheet', text)", newer)
    box(second).press("x")
    press(editor(second), "Other version")
    expect(box(first)).to_have_value(ANSWER.replace("19", "20"))


def test_a_verdict_lasts_as_long_as_its_question(tab):
    page = tab("sheet")
    expect(verdict_on(editor(page), ANSWER)).to_have_attribute("data-status", "correct")
    record = stored(page, "sheet")
    expect(editor(open_with(tab, "renumbered", record), 1).get_by_role("status")).to_contain_text("Correct")

    corrected = open_with(tab, "corrected", record)
    expect(box(corrected)).to_have_value(ANSWER)
    expect(editor(corrected).get_by_role("status")).to_contain_text("Check it again")
    contents = tab("index")
    expect(contents.locator("[data-lesson=sheet]")).to_contain_text("1 of 2")
    expect(contents.locator("[data-lesson=corrected]")).to_contain_text("0 of 2 exercises right, 1 to check")

    for it, status in ((page, "correct"), (corrected, "")):
        notebook = nbformat.read(downloaded(it, it.get_by_role("link", name="Download")), 4)
        cell = cell_called(notebook, "work-sum")
        assert (cell.source, verdict(cell)[0]) == (ANSWER, status)

    dropped = open_with(tab, "dropped", record)
    expect(dropped.locator(".site-strays pre")).to_have_text(ANSWER)
    assert "answer = 19" in downloaded(dropped, dropped.get_by_role("link", name="Download")).read_text(
        "utf-8"
    )


def test_an_answer_stays_with_its_question_when_ids_shift(tab):
    box(page := tab("stripped")).fill(ANSWER)
    shifted = open_with(tab, "shifted", stored(page, "stripped"))
    expect(box(shifted, 0)).to_have_value(MEX[2].source)
    expect(box(shifted, 1)).to_have_value(ANSWER)


@pytest.mark.parametrize(("name", "cell"), [("sheet", "work-sum"), ("stripped", "4")])
def test_answers_of_format_1_open(tab, name, cell):
    answers = {
        cell: {"code": ANSWER, "status": "correct", "text": "Correct."},
        "nimtools-scratch": {"code": "6"},
    }
    page = open_with(tab, name, json.dumps({"format": 1, "answers": answers}))
    box(page, 1).fill("answer = 0")
    page.reload()
    assert [it.input_value() for it in page.locator("textarea").all()] == [ANSWER, "answer = 0", "6"]
    expect(editor(page).get_by_role("status")).to_contain_text("Check it again")


def test_a_stored_answer_is_in_the_text_box_only_if_all_of_it_fits(tab):
    def stored_as(code):
        record = {"format": 2, "answers": {"work-sum": {"code": code}}}
        return editor(open_with(tab, "sheet", json.dumps(record))).get_by_role("textbox")

    expect(stored_as(BLANK.replace("...", "19"))).to_have_value("19")
    expect(stored_as(BLANK.replace("...", '"1, 2"'))).to_have_value("1, 2")
    for value in ("21 ^ 13 ^ 11", "19  # by hand", '"a" + "b"'):
        expect(stored_as(BLANK.replace("...", value))).to_have_value(BLANK.replace("...", value))


def test_all_answers_go_to_another_browser_and_displace_nothing(tab, tmp_path):
    box(tab("sheet")).fill(ANSWER)
    box(tab("dropped")).fill("answer = 0")
    contents = tab("index")
    file = downloaded(contents, contents.get_by_role("button", name="Save my answers"))

    box(page := tab("sheet", "other")).fill("typed here")
    contents = tab("index", "other")
    damaged = file.read_text("utf-8").replace('"code"', '"cod"', 1)
    for text, words in (
        ("{", "nothing was"),
        (damaged, "nothing was"),
        (file.read_text("utf-8"), "Loaded 2"),
    ):
        (tmp_path / "answers.json").write_text(text, "utf-8")
        with contents.expect_file_chooser() as chooser:
            press(contents, "Load answers")
        chooser.value.set_files(tmp_path / "answers.json")
        expect(contents.locator(".site-answers [role=status]")).to_contain_text(words)
    expect(box(tab("dropped", "other"))).to_have_value("answer = 0")
    expect(box(page)).to_have_value(ANSWER)
    press(editor(page), "Other version")
    expect(box(page)).to_have_value("typed here")


def test_a_file_of_answers_that_cannot_be_read_is_reported(tab, tmp_path):
    contents = tab("index")
    contents.evaluate("() => { File.prototype.text = () => Promise.reject(new Error('unreadable')); }")
    (tmp_path / "answers.json").write_text("{}", "utf-8")
    with contents.expect_file_chooser() as chooser:
        press(contents, "Load answers")
    chooser.value.set_files(tmp_path / "answers.json")
    expect(contents.locator(".site-answers [role=status]")).to_contain_text("could not be read")
