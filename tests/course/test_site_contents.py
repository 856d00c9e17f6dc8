"""What a site makes of a lecturer's own notebooks: cards, folds, text boxes, the search and the manual."""

import base64
import json
import subprocess
import sys
from importlib import metadata
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from PIL import Image
from support.publishing import SOLUTION, cache, code, load, save, text, words  # noqa: F401

import nimtools
from nimtools.course.lessons.errors import CourseError
from nimtools.course.publish.page_code import around_blank
from nimtools.course.publish.site import pyodide
from nimtools.course.publish.site.build import build_site
from nimtools.course.running.browser.lesson import ABSENT

OUT = Path("out")
GUIDE = """# Guide

## Week 1

| Sheet | About | Needs | Time |
|--|--|--|--|
| [C](c.ipynb) | Why [B](b.ipynb) *works* | | 40 min |
| [Gone](gone.ipynb) | Not built | 1 | 5 min |

## Reading

- [B](b.ipynb): a short paper.
- Afterwards, see [D](d.ipynb)."""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def build(**notebooks):
    build_site([save(Path("src", f"{name}.ipynb"), *cells) for name, cells in notebooks.items()], OUT)


def figure(alt, size, **metadata):
    buffer = BytesIO()
    Image.new("RGB", size).save(buffer, "png")
    return text(f"![{alt}](data:image/png;base64,{base64.b64encode(buffer.getvalue()).decode()})", **metadata)


def searched():
    script = (OUT / "assets/search.js").read_text(encoding="utf-8")
    passages = json.loads(script.partition("window.passages = ")[2].strip().removesuffix(";"))
    return [passage for passage in passages if not passage["address"].startswith("manual-")]


def test_the_first_notebook_groups_and_describes_the_others():
    others = {name: [text(f"# {name.upper()}\n\nIts own words.")] for name in "bcd"}
    build(a=[text(GUIDE)], **others)
    front = load(OUT / "index.html")
    assert words(front.select(".site-group h2")) == ["Week 1", "Reading", "Also here"]
    guide, c, b, d = words(front.select(".site-card"))
    assert guide.startswith("Guide")
    assert c == "C Why B works Time 40 min"
    assert (b, d) == ("B a short paper. Reading 1 min", "D Its own words. Reading 1 min")
    assert not front.select(".site-about, .site-game")
    assert words(load(OUT / "d.html").select(".site-sidebar a"))[:4] == ["Guide", "C", "B", "D"]


@pytest.mark.parametrize(
    "listing",
    [
        "- **[B](b.ipynb)**: the *rule*",
        "- **[B](b.ipynb):** the *rule*",
        "- [B](b.ipynb): the *rule*\n\n- Another item",
        "- [B](b.ipynb): the *rule*\n  - An item inside",
    ],
)
def test_a_list_describes_a_notebook_however_it_is_laid_out(listing):
    build(a=[text(f"# Guide\n\n{listing}")], b=[text("# B")])
    card = load(OUT / "index.html").select_one(".site-card[data-name=b]")
    assert words([card]) == ["B the rule Reading 1 min"] and "the <em>rule</em>" in str(card)


def test_the_picture_on_a_card():
    figures = figure("tall", (50, 200)), figure("fits", (160, 90))
    secret = figure("secret", (160, 90), tags=["solution"])
    damaged = text("![damaged](data:image/png;base64,AAAA)")
    hint = text(f"<details><summary>Hint</summary>\n\n{secret.source}\n\n</details>")
    build(a=[secret, hint, damaged, *figures], b=[*figures, figure("chosen", (900, 900), tags=["thumbnail"])])
    assert [image["alt"] for image in load(OUT / "index.html").select(".site-card img")] == ["fits", "chosen"]


@pytest.mark.slow
def test_a_lesson_and_the_front_page_open_on_the_board_even_after_another_is_rebuilt():
    opening = text("# B\n\nWho wins?"), code("from nimtools import nim, play"), code("size = 3", "skip")
    build(
        a=[text("# A")], b=[*opening, code("heap = nim(size)"), code("play(heap)"), code("later = 1", "skip")]
    )
    build(a=[text("# New")])
    page = load(OUT / "b.html")
    parts = [part["class"][0] for part in page.main.find_all(recursive=False)]
    assert parts[:5] == ["prose", "highlight", "live", "folded", "highlight"]
    assert [block.text.split()[0] for block in page.select(".folded pre")] == ["from", "size", "play(heap)"]
    front = load(OUT / "index.html")
    assert words(front.select(".site-game")) == ["Who wins?"]
    (view,) = json.loads(front.select_one("#nimtools-boards").text)["views"]
    assert view["traits"]["title"] == "nim(3)"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# é...\né = ...  # ...\ncheck(é, q)", ("# é...\né = ", "  # ...\ncheck(é, q)")),
        ("x = ...\ncheck(x, f, range(3))", None),
        ("x = ...\ncheck(y, q)", None),
        ("x = [...]\ncheck(x, q)", None),
        ("def f(): ...\ncheck(f, q)", None),
        ("x = ...\ncheck(x, q", None),
    ],
)
def test_a_cell_that_only_names_a_value(source, expected):
    assert around_blank(source) == expected


@pytest.mark.slow
def test_a_text_box_is_only_for_a_question_that_reads_text():
    questions = {
        "Question(3, 'number')": True,
        "Question.move(nim(3, 4, 5), every=True)": True,
        "[1, 2], hint='Count.'": True,
        "Question.function(abs, range(3), 'number')": False,
        "Question({1: 2}, dict)": False,
    }
    cells = [code(f"answer = ...\ncheck(answer, {question})", tags=["exercise"]) for question in questions]
    build(a=[code("from nimtools import *"), *cells])
    exercises = load(OUT / "a.html").select(".nimtools-exercise")
    assert [bool(exercise.input) for exercise in exercises] == list(questions.values())


@pytest.mark.slow
def test_only_a_question_with_a_text_box_loses_its_quotation_marks():
    build(
        a=[
            code("from nimtools import *"),
            text('**Exercise 1** Answer in the style `"NP"`, as for `stalk("LR")`.'),
            code("answer = ...\ncheck(answer, 'PN')", tags=["exercise"]),
            text('**Exercise 2** Return `"N"` or `"P"`.'),
            code("def label(n): ...\ncheck(label, Question.function(abs, [1], 'number'))", tags=["exercise"]),
        ]
    )
    assert words(load(OUT / "a.html").select(".prose code")) == ["NP", 'stalk("LR")', '"N"', '"P"']


def test_the_search_has_sections_and_terms_of_every_lesson_but_no_solutions():
    terms = "## Terms\n\n| Term | Meaning |\n|--|--|\n| **mex** | The least of $$a$$, for \\$5 |"
    build(a=[text("# A\n\nOpening."), text(terms), text(SOLUTION), text("secret", tags=["solution"])])
    build(b=[text("No title.")])
    assert [tuple(passage.values()) for passage in searched()] == [
        ("a.html#A", "A", "A", "Opening."),
        ("a.html#Terms", "A", "Terms", ""),
        ("a.html#Terms", "A", "mex", r"The least of $a$, for \$5"),
        ("b.html#", "b", "b", "No title."),
    ]


def test_the_manual_has_every_public_name_and_no_broken_link():
    build(a=[text("# A")])
    pages = {path.name: load(path) for path in OUT.glob("*.html")}
    docstrings = pages["manual-docstrings.html"]
    assert sorted(words(docstrings.select("main h2"))) == sorted(nimtools.__all__)
    assert "misere" in words(docstrings.select("dt")) and ">>>" not in " ".join(words(docstrings("p")))
    for name, page in pages.items():
        for link in page.select("a[href]:not([href^=http], [download], [href='#site-scratch'])"):
            file, _, anchor = link["href"].partition("#")
            assert not anchor or pages[file or name].find(id=unquote(anchor)), (name, link)
            assert not file or file in pages, (name, link)


def test_all_that_a_site_ships_comes_with_its_licence(npm, monkeypatch):
    monkeypatch.delenv("NIMTOOLS_CACHE")
    build(a=[text("# A")])
    notice = (OUT / "assets/python/NOTICE.txt").read_text(encoding="utf-8")
    shipped = {
        name.split("/")[0]
        for name in ZipFile(OUT / "assets/python/nimtools.zip").namelist()
        if "." in name.partition("/")[2]
    }
    for package in shipped - {"__pycache__"}:
        (licence,) = [file for file in metadata.files(package) if file.name == "LICENSE"]
        assert licence.read_text() in notice
    assert {"traitlets", "mistune"} < shipped and "PYTHON SOFTWARE FOUNDATION LICENSE" in notice
    assert any("LICENSE" in name for name in ZipFile(OUT / "assets/python/libraries.zip").namelist())
    assert "TERMS AND CONDITIONS FOR USE" in (OUT / "assets/mathjax.js").read_text(encoding="utf-8")
    assert "Permission is hereby granted" in (OUT / "assets/search.js").read_text(encoding="utf-8")


def test_a_page_knows_every_public_name_that_needs_a_library_which_it_lacks():
    """One that it did not know would spoil `from nimtools import *`, and so the scratch cell."""
    names = ", ".join(name for name in nimtools.__all__ if name not in ABSENT)
    lacking = "import sys; sys.modules.update(pandas=None, matplotlib=None, networkx=None)"
    result = subprocess.run([sys.executable, "-c", f"{lacking}; from nimtools import {names}"])
    assert result.returncode == 0


def test_a_notebook_may_not_take_the_name_of_a_page_of_the_manual():
    with pytest.raises(CourseError, match="rename manual-reference.ipynb"):
        build(**{"manual-reference": []})


@pytest.mark.parametrize(
    ("release", "pre_release", "expected"),
    [("2.7.0", "2.8.0rc1", "2.7.0"), (None, "2.6.0rc2", "2.6.0rc2"), ("broken", "2.8.0rc1", "2.8.0rc1")],
)
def test_numpy_is_a_release_if_one_works(monkeypatch, cache, release, pre_release, expected):  # noqa: F811
    found = runtime_with(monkeypatch, cache, release, pre_release)
    assert ZipFile(BytesIO(found["python/libraries.zip"])).read("version").decode() == expected
    assert "python/pyodide.js" in found and not any(name.endswith(".mjs") for name in found)


@pytest.mark.parametrize(("wheel", "message"), [(None, "could not fetch NumPy"), ("broken", "does not work")])
def test_with_no_numpy_that_works_the_build_warns(monkeypatch, cache, capsys, wheel, message):  # noqa: F811
    assert runtime_with(monkeypatch, cache, wheel, wheel) == {}
    assert message in capsys.readouterr().err and not (cache / pyodide.PREPARED).exists()


def runtime_with(monkeypatch, cache, release, pre_release):  # noqa: F811
    """A site's Python, when pip finds these versions. Node fails on the one called "broken"."""

    def run(command, cwd, **options):
        if "pip" in command:
            version = pre_release if "--pre" in command else release
            if version:
                with ZipFile(cwd / f"numpy-{version}.whl", "w") as wheel:
                    wheel.writestr("version", version)
            status = 0 if version else 1
        else:
            status = pyodide.NUMPY_FAILED if (cwd / "numpy-broken.whl").exists() else 0
        return subprocess.CompletedProcess(command, status, "", "a reason")

    (cache / pyodide.PREPARED).unlink()
    monkeypatch.setattr(pyodide, "members", lambda package, *names: dict.fromkeys(names, b""))
    monkeypatch.setattr(pyodide.shutil, "which", lambda name: name)
    monkeypatch.setattr(pyodide.subprocess, "run", run)
    return pyodide.runtime()
