"""A lesson's exercises as its page asks them, and keeps each answer with its question from build to build."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ...lessons.notebooks.cells import is_exercise, python_of
from ...lessons.notebooks.definitions import Definitions
from ...lessons.notebooks.lesson import Lesson
from ...lessons.notebooks.stamps import digest, is_lasting
from ...running.cell_names import names_used
from ..document import Cell
from ..page_code import around_blank, closing_check
from ..run_notebook import Report

ONE_STRING = re.compile(r'"[^"]+"')


class PageExercise(NamedTuple):
    name: str
    check: str  # its last statement
    lacks: str  # what it needs that a page does not have; "" if it can be marked there
    around_value: tuple[str, str] | None  # its source before and after the answer, if that is a plain value
    key: str  # its answer is kept under this: the cell's id, if that will last, or else a digest of its words
    question: str  # a digest that changes with its words, its blank or the code that marks it
    wording: list[str]  # the ids of the cells that ask it


def page_exercises(lesson: Lesson, report: Report) -> dict[str, PageExercise]:
    """Each by the id of its cell."""
    owners = {index: exercise for exercise in lesson.exercises for index in exercise.answers}
    definitions = Definitions()
    repeats = Counter[str]()
    found = {}
    for index, cell in enumerate(lesson.cells):
        if not is_exercise(cell):
            definitions.add(python_of(cell))
            continue
        wording = owners[index].words
        repeats[wording] += 1
        marking = definitions.code_for(names_used(python_of(cell)), definitions.count)
        found[cell.id] = PageExercise(
            name=owners[index].name,
            check=closing_check(cell.source),
            lacks=report.lacks.get(cell.id, ""),
            around_value=None if cell.id in report.needs_code else around_blank(cell.source),
            key=cell.id if is_lasting(cell.id) else digest(f"{wording} {repeats[wording]}"),
            question=digest("\n".join([wording, cell.source, *sorted(marking)])),
            wording=[lesson.cells[place].id for place in owners[index].wording],
        )
    return found


def word_for_text_boxes(cells: list[Cell], exercises: Iterable[PageExercise]) -> None:
    """A text box needs no quotation marks, so its question shows `PPN` where the notebook has `"PPN"`."""
    asking = {id for each in exercises if each.around_value and not each.lacks for id in each.wording}
    for cell in cells:
        if cell.id in asking:
            for code in cell.select(":not(pre) > code"):
                if ONE_STRING.fullmatch(code.get_text()):
                    code.string = code.get_text().strip('"')
