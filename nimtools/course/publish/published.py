"""The lessons in a published folder, from this build and earlier ones, kept consistent as a whole.

A lesson is run only when it has changed. What the run gave its page to show is kept in a hidden file, so
that the page can be made again when the lessons around it change. The folder's record has a note on each
lesson: its headings, whether it has solutions, and what it was made from.
"""

import hashlib
import json
import os
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ..lessons.blanks import refuse_answers, refuse_faulty_solutions
from ..lessons.errors import CourseError
from ..lessons.folders.out_folder import OutFolder, digest
from ..lessons.folders.solutions import holds_solutions, refuse_solutions
from ..lessons.handouts import hand_out
from ..lessons.notebooks.cells import exercises, verdict
from ..lessons.notebooks.files import DEFAULT_FOLDER, collect, lessons, read, readable_notebooks
from ..lessons.notebooks.lesson import Lesson
from .document import Document, outline
from .markdown import markdown
from .run_notebook import Report, run
from .templating import render

PACKAGE = Path(__file__).parents[2]
CODE_ENDINGS = (".py", ".js", ".css", ".html")
KEPT_FORMAT = 1  # raise it when what is kept would no longer work with the templates and scripts around it
PACKAGED = "the packaged lesson"


class PublishedLessons:
    """Beside its page, a lesson always has its `required` files, and may have `optional` ones.

    Each is a pattern, such as "{}.pdf". If `solutions` is None, the folder stays as it was made. With
    `replace`, a page may give way to one from another notebook of the same name.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        out: Path,
        command: str,
        solutions: bool | None,
        replace: bool,
        required: Sequence[str] = (),
        optional: Sequence[str] = (),
    ) -> None:
        self.named = {path.stem: path for path in collect(paths)}
        if not paths:
            _say_the_course_is_built()
        self.folder = OutFolder(out, command, solutions, self.named.values())
        self.solutions = self.folder.choice.solutions
        self.may_show_answers = command == "slides" and self.solutions  # as a lecturer's own slides may
        load = read if self.may_show_answers else partial(hand_out, solutions=self.solutions)
        self.notebooks = {name: load(path) for name, path in self.named.items()}
        self.kept_file = f".nimtools-{command}-runs/{{}}.json"
        self.required = ["{}.html", *required, self.kept_file]
        self.patterns = [*self.required, *optional]
        self.code = [digest(path) for path in sorted(PACKAGE.rglob("*.*")) if path.suffix in CODE_ENDINGS]

        earlier = self.folder.notes.get("lessons") or self._lessons_without_notes()
        staying = [name for name in earlier if f"{name}.html" in self.folder.written or name in self.named]
        self.withdrawn = [name for name in earlier if name not in staying]
        self.notes: dict[str, Any] = {
            name: earlier.get(name, {}) for name in _in_order(staying, [*self.named])
        }
        self.folder.notes["lessons"] = self.notes
        self.folder.notes["solutions"] = self.solutions
        self.folder.claim(pattern.format(name) for name in self.named for pattern in self.required)
        if not replace:
            self._refuse_other_sources()
        if not self.solutions and self.folder.choice.is_recorded:
            replaced = [out / file for file in self._intact([*self.named, *self.withdrawn])]
            refuse_solutions(out, [*replaced, self.folder.scratch])

    def _lessons_without_notes(self) -> dict[str, Any]:
        """The lessons that format 1 wrote, or a build that was stopped. A download gives its headings."""
        found = {}
        for name in (file.removesuffix(".html") for file in self.folder.written if file.endswith(".html")):
            download = f"downloads/{name}.ipynb"
            if download in self.folder.written or self.folder.command == "slides":
                texts = []
                for _, notebook in readable_notebooks([self.folder.out / download]):
                    texts = [
                        markdown(cell.source, {}) for cell in notebook.cells if cell.cell_type == "markdown"
                    ]
                found[name] = {**outline(texts, name), "exercises": []}
        return found

    def _source(self, name: str) -> str:
        """Where a named lesson comes from. A path starts at the folder, so that the two can move together."""
        path = self.named[name].resolve()
        out = self.folder.out.resolve()
        if path in map(Path.resolve, lessons()):
            return PACKAGED
        return Path(os.path.relpath(path, out) if path.drive == out.drive else path).as_posix()

    def _refuse_other_sources(self) -> None:
        for name, path in self.named.items():
            page = self.folder.out / f"{name}.html"
            source = self._source(name)
            earlier = self.notes[name].get("source", source)  # earlier releases did not note it
            if earlier != source and page.exists():
                was = earlier if earlier == PACKAGED else (self.folder.out / earlier).resolve()
                raise CourseError(
                    f"{page} was built from {was}, and not from {source if source == PACKAGED else path}: "
                    "give --replace to replace it, or choose another --out."
                )

    def _files_of(self, names: list[str]) -> list[str]:
        return [pattern.format(name) for name in names for pattern in self.patterns]

    def _intact(self, names: list[str]) -> list[str]:
        return [file for file in self._files_of(names) if self.folder.intact(file)]

    def _key(self, name: str) -> str:
        """A digest of all that the lesson's files are made from, but for the local files that it reads."""
        cells = [
            [cell.cell_type, cell.id, cell.source, cell.metadata, cell.get("attachments")]
            for cell in self.notebooks[name].cells
        ]
        return _digest_of(self.code, self.solutions, self._source(name), cells)

    def is_up_to_date(self, name: str, python: bool = False) -> bool:
        """Whether running the lesson again would give the files that are there."""
        note = self.notes[name]
        beside = self.named[name].parent
        return (
            note.get("key") == self._key(name)
            and note.get("python") == python
            and all(pattern.format(name) in self.folder.written for pattern in self.required)
            and all(digest(beside / file) == was for file, was in note["read"].items())
        )

    def run_changed(self, python: bool) -> Iterator[tuple[Path, Lesson, Report]]:
        """Run each named lesson that has changed. Its old files go, so that none is left out of date.

        With `python`, it is for a page that can run code. Call `keep` for each before taking the next.
        """
        stale = [name for name in self.named if not self.is_up_to_date(name, python)]
        for file in self._intact(stale + self.withdrawn):
            self.folder.remove(file)
        for name, path in self.named.items():
            if name in stale:
                called = f"{PACKAGED} {path.name}" if self._source(name) == PACKAGED else path
                print(f"[{stale.index(name) + 1}/{len(stale)}] Running {called}")
                report = Report(rehearse=python)
                yield path, self._run(name, report), report
            for warning in self.notes[name]["warnings"]:
                print(f"Warning: in {path}, {warning}", file=sys.stderr)
        say("Unchanged, so not run again", [name for name in self.named if name not in stale])
        say("Kept from an earlier build", [f"{name}.html" for name in self.notes if name not in self.named])
        edited = [
            file
            for file in self._files_of(stale + self.withdrawn)
            if file in self.folder.written and file not in self.folder.changes
        ]
        say("Out of date, but kept because you edited them", edited)

    def _run(self, name: str, report: Report) -> Lesson:
        """Run one lesson, and begin a new note on it."""
        path = self.named[name]
        key = self._key(name)
        notebook = run(self.notebooks[name], path, report, projected=self.folder.command == "slides")
        refuse_faulty_solutions(path, report.faults)
        if not self.may_show_answers:
            refuse_answers(notebook, path)
        shows_answers = any(verdict(cell)[0] != "not attempted" for _, cell in exercises(notebook))
        self.notes[name] = {
            "source": self._source(name),
            "key": key,
            "read": {file: digest(path.parent / file) for file in sorted(report.read)},
            "python": report.rehearse,
            "solutions": holds_solutions(notebook) or (self.may_show_answers and shows_answers),
            "exercises": [],
            "warnings": [],
        }
        return Lesson(notebook)

    def keep(self, document: Document, body: str, data: dict[str, Any]) -> Any:
        """Keep what a lesson's page shows, and what its scripts are told. Returns the lesson's note."""
        name = document.path.stem
        data = {"lesson": name, "modules": document.modules, "views": document.views, **data}
        kept = {"format": KEPT_FORMAT, "body": body, "data": data}
        self.folder.save(self.kept_file.format(name), json.dumps(kept).encode())
        note = self.notes[name]
        note |= document.outline
        note["read"] |= {file: digest(document.path.parent / file) for file in sorted(document.images)}
        return note

    def kept(self, name: str) -> Any:
        """The `body` and `data` that were kept of a lesson; None if this release has none that it can use."""
        file = self.kept_file.format(name)
        if not self._is_ours(file):
            return None
        kept = json.loads(self.folder.latest(file).read_bytes())
        return kept if kept["format"] == KEPT_FORMAT else None

    def _is_ours(self, file: str) -> bool:
        return file in self.folder.changes or self.folder.intact(file)

    def write_pages(self, template: str, **surroundings: Any) -> None:
        """Make the page of each lesson that has been run, or whose surroundings have changed.

        A page that has been edited is left as it is.
        """
        frame = _digest_of(surroundings)
        left = []
        for name, note in self.notes.items():
            page = f"{name}.html"
            if note.get("frame") == frame:
                continue
            kept = self.kept(name)
            if not kept:
                left.append(page)
            elif self._is_ours(page) or page not in self.folder.written:
                self.folder.save(
                    page, render(template, name=name, note=note, **kept, **surroundings).encode()
                )
                note["frame"] = frame
        say("Their links may be out of date until you build them again", left)


def _digest_of(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()


def _say_the_course_is_built() -> None:
    message = "Building the packaged course, as no notebook is named."
    if os.path.isdir(DEFAULT_FOLDER):
        message += f" To build your own copy, add {DEFAULT_FOLDER} to the command."
    print(message)


def say(what: str, names: list[str]) -> None:
    if names:
        print(f"{what}: {', '.join(names)}")


def _in_order(earlier: list[str], named: list[str]) -> list[str]:
    """The order named, if that covers the folder; otherwise each new lesson goes in by its name."""
    if set(earlier) <= set(named):
        return named
    order = list(earlier)
    for name in named:
        if name not in earlier:
            place = next((place for place, other in enumerate(order) if other > name), len(order))
            order.insert(place, name)
    return order
