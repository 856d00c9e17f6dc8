"""`nimtools site`: a page and a download for each lesson; then the front page, the manual and the search."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...lessons.errors import CourseError
from ...lessons.folders.solutions import solutions_sentence
from ...lessons.notebooks.files import as_file, lessons, tidy
from ...lessons.notebooks.lesson import Lesson
from ..document import Document
from ..markdown import parse
from ..npm import mathjax
from ..page_code import page_code
from ..published import PublishedLessons
from ..run_notebook import Report
from ..templating import render
from .cards import card_of, in_sight
from .contents import grouped
from .exercises import page_exercises, word_for_text_boxes
from .manual import manual_pages
from .opening import opening_of
from .pyodide import runtime
from .search import passages, search_script

COURSE = "Nim and the Sprague–Grundy theory"


def build_site(
    paths: Sequence[Path],
    out: Path,
    *,
    solutions: bool | None = None,
    title: str | None = None,
    replace: bool = False,
) -> None:
    downloads = ["downloads/{}.ipynb", "downloads/{}.js"]
    published = PublishedLessons(paths, out, "site", solutions, replace, required=downloads)
    folder = published.folder
    if title is not None:
        folder.notes["title"] = title.strip()
    front_page = _front_page(published)
    folder.claim(f"{name}.html" for name in [front_page, *manual_pages()])
    with folder.staging(answers=""):
        python = runtime()
        for name in folder.written:
            if python and name.startswith("assets/python/") and folder.intact(name):
                folder.remove(name)  # those that are still used are saved again
        for name, content in {"mathjax.js": mathjax().encode(), **python}.items():
            folder.save(f"assets/{name}", content)
        for path, lesson, report in published.run_changed(python=bool(python)):
            _add_lesson(published, path, lesson, report)
        _write_pages(published, front_page)
    print(f"Open {out / front_page}.html in a browser, or add --serve to check answers there.")
    print(f"Wrote the site to {out}. {solutions_sentence(out, folder.choice)}")


def _front_page(published: PublishedLessons) -> str:
    """Its name. A lesson may take "index" from it, but may not take a name from the manual."""
    taken = {name.casefold() for name in published.notes}
    for name in taken.intersection(manual_pages()):
        raise CourseError(f"{name}.html is a page of the manual: rename {name}.ipynb.")
    name = "index"
    while name in taken:
        name = f"contents-{name}"
    return name


def _add_lesson(published: PublishedLessons, path: Path, lesson: Lesson, report: Report) -> None:
    """Keep what its page shows, note what other pages say of it, and save its download."""
    code: list[str] = []  # all that the page may run, but for exercises and solutions
    upto = {}  # for each cell that the page can run, how much of that code comes first
    for node in lesson.cells:
        if report.rehearse and not report.lacks.get(node.id):
            upto[node.id] = len(code)
        code += page_code(node)
    document = Document(lesson.notebook, path, twins=upto)
    opening = opening_of(document.cells)
    shown = {cell.id for cell in document.cells if report.rehearse}
    exercises = {id: exercise for id, exercise in page_exercises(lesson, report).items() if id in shown}
    word_for_text_boxes(document.cells, exercises.values())
    data = {"cells": code} if report.rehearse else {}
    body = render("lesson.html", opening=opening, exercises=exercises, upto=upto, **data)
    note = published.keep(document, body, data)

    text = in_sight(document.cells)
    note["card"] = card_of(document.cells, text, opening)
    note["passages"] = passages(text)
    for id, exercise in exercises.items():
        if exercise.lacks:
            note["warnings"].append(
                f"{exercise.name} needs {exercise.lacks}, so it cannot be checked on the site."
            )
        else:
            note["exercises"].append({"cell": id, "key": exercise.key, "question": exercise.question})

    tidy(lesson.notebook)
    download = as_file(lesson.notebook)
    published.folder.save(f"downloads/{path.stem}.ipynb", download)
    published.folder.save(
        f"downloads/{path.stem}.js", f"notebook = {json.dumps(download.decode())};".encode()
    )


def _write_pages(published: PublishedLessons, front_page: str) -> None:
    """Every page lists the others, so this comes once all the lessons have been run."""
    folder = published.folder
    notes = published.notes
    manual = manual_pages()
    groups = grouped(notes)
    is_the_course = any(path.stem[0].isdigit() and path.stem in notes for path in lessons())
    first_title = parse(next(iter(notes.values()))["title"]).get_text()
    site = {
        "title": folder.notes.get("title") or (COURSE if is_the_course else first_title),
        "is_the_course": is_the_course,
        "front_page": front_page,
        "lessons": {name: note["title"] for name, note in notes.items()},
        "groups": groups,
        "manual": {name: page.outline["title"] for name, page in manual.items()},
    }
    frame: dict[str, Any] = {"site": site, "published": [*notes, *manual]}
    published.write_pages("page.html", **frame)
    searched = [(name, note["title"], note.get("passages", [])) for name, note in notes.items()]
    for name, page in manual.items():
        html = render("manual.html", name=name, note=page.outline, body=page.body, **frame)
        folder.save(f"{name}.html", html.encode())
        searched.append((name, f"Manual: {page.outline['title']}", page.passages))
    folder.save("assets/search.js", search_script(searched).encode())
    front = render("front.html", name="", **frame, **_first_game(published))
    folder.save(f"{front_page}.html", front.encode())


def _first_game(published: PublishedLessons) -> dict[str, Any]:
    """The `question` of the first lesson that opens on a board, and the `data` of that board alone."""
    for name, note in published.notes.items():
        question = note.get("card", {}).get("question")
        kept = published.kept(name) if question else None
        if kept:
            view = kept["data"]["views"][0]
            if view["traits"].get("standalone"):  # the front page has no Python to run any other widget
                return {
                    "question": question,
                    "data": {"modules": kept["data"]["modules"][:1], "views": [view]},
                }
    return {"question": ""}
