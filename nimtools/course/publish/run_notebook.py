"""Run a notebook that is to be published."""

import ast
import json
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from ..lessons.errors import CourseError
from ..lessons.notebooks.cells import is_exercise, tagged, verdict, worked_code
from ..lessons.notebooks.files import WIDGET_VIEW
from ..lessons.notebooks.lesson import Lesson
from . import in_kernel
from .page_code import around_blank, closing_check, page_code

CELL_SECONDS = 600
PROJECTED_STYLE = {"font.size": 12}  # Matplotlib's usual size is 10 points.
# In the kernel, this expression is the module `in_kernel`. Unlike an import, it adds no name to the lesson's.
IN_KERNEL = f"__import__({in_kernel.__name__!r}, fromlist='*')"
# This one runs some statements and then gives the value of an expression, on a copy of the lesson's names.
RUN_APART = "(lambda names: exec({statements!r}, names) or eval({last!r}, names))(dict(globals()))"


@dataclass
class Report:
    """What a run finds out. With `rehearse`, it also tries each exercise as a web page would."""

    rehearse: bool = False
    faults: list[str] = field(default_factory=list)  # in worked solutions
    read: set[str] = field(default_factory=set)  # files, named from the notebook's folder
    lacks: dict[str, str] = field(default_factory=dict)  # by cell id: what a page would need, to run the cell
    needs_code: set[str] = field(default_factory=set)  # ids of exercises whose question does not read text


def run(
    notebook: NotebookNode, path: Path, report: Report | None = None, projected: bool = False
) -> NotebookNode:
    """Give the notebook fresh outputs and widget state, from this interpreter, run in its own folder.

    If it is to be `projected`, its figures have larger text.
    """
    report = report or Report()
    if any(cell.cell_type == "code" for cell in notebook.cells):
        with TemporaryDirectory() as folder:
            file = Path(folder, "report.json")
            _execute(notebook, path, report, file, projected)
            findings = json.loads(file.read_bytes())
        report.read.update(findings["read"])
        report.lacks.update(findings["lacks"])
        report.needs_code.update(findings["needs_code"])
    return notebook


def _execute(notebook: NotebookNode, path: Path, report: Report, file: Path, projected: bool) -> None:
    lesson = Lesson(notebook)
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=CELL_SECONDS,
        coalesce_streams=True,
        extra_arguments=[
            "--InlineBackend.figure_formats=retina",
            f"--InlineBackend.rc={PROJECTED_STYLE if projected else {}}",
            "--HistoryManager.hist_file=:memory:",
            f"--IPKernelApp.exec_lines={IN_KERNEL}.note_files_read()",
        ],
    )
    # With no folders to search, "python3" is the running interpreter, whatever kernels are installed.
    client.create_kernel_manager().kernel_spec_manager.kernel_dirs = []
    try:
        # Cell by cell, because `client.execute` turns Ctrl-C into an AssertionError.
        with client.setup_kernel(cwd=str(path.resolve().parent), stderr=subprocess.DEVNULL):
            for index in range(len(notebook.cells)):
                _execute_cell(client, lesson, index, report)
            client.set_widgets_metadata()
            _run_aside(client, f"{IN_KERNEL}.report({str(file)!r})")
        return
    except CellExecutionError as error:
        reason = f"{error.ename}: {error.evalue}".partition("\n")[0]
    except CellTimeoutError:
        reason = f"it was still running after {CELL_SECONDS} seconds"
    except DeadKernelError:
        reason = "the kernel died"
    except RuntimeError as error:
        raise CourseError(f"No kernel would start for {path} ({error}): reinstall ipykernel.") from error
    cell = notebook.cells[index]
    first_line = cell.source.strip().partition("\n")[0]
    remedy = "Fix the cell, or tag it raises-exception if the error is meant."
    if tagged(cell, "exercise"):
        remedy = (
            "An exercise must run as it is handed out: fix the cell, or put `...` in place of its answer."
        )
    raise CourseError(f"{path} failed in cell {index + 1} (`{first_line}`): {reason}. {remedy}")


def _execute_cell(client: NotebookClient, lesson: Lesson, index: int, report: Report) -> None:
    cell = lesson.cells[index]
    if is_exercise(cell) and report.rehearse:
        # What its worked solution needs is what a learner's answer is likely to need.
        solutions = [place for each in lesson.exercises if index in each.answers for place in each.solution]
        code = "\n".join([cell.source, *(worked_code(lesson.cells[place]) for place in solutions)])
        _rehearse_later(client, index, code, names="globals()")
        if around_blank(cell.source):
            call = closing_check(cell.source)
            _run_aside(client, f"{IN_KERNEL}.note_whether_text_is_read({cell.id!r}, {call!r}, globals())")
    client.execute_cell(cell, index)
    for output in cell.get("outputs", []):
        # The tag raises-exception is there for a learner's slip, not for the author's.
        if output.output_type == "error" and is_exercise(cell):
            raise CellExecutionError.from_cell_and_msg(cell, output)
        if report.rehearse and WIDGET_VIEW in output.get("data", {}):
            _rehearse_later(client, index, cell.source, names="None")
    fault = try_solution(client, index) if tagged(cell, "solution") else ""
    if fault:
        report.faults.append(f"the worked solution of {lesson.name_at(index)} {fault}")


def _rehearse_later(client: NotebookClient, index: int, code: str, names: str) -> None:
    """Have the kernel note code that a page will run. `names` is an expression for the kernel to work out."""
    before = [source for cell in client.nb.cells[:index] for source in page_code(cell)]
    _run_aside(client, f"{IN_KERNEL}.note_cell({client.nb.cells[index].id!r}, {before!r}, {code!r}, {names})")


def _run_aside(client: NotebookClient, code: str) -> NotebookNode:
    """Run a cell that is not the notebook's. The client puts it in the notebook, so take it out."""
    first = client.nb.cells[0]
    cell = new_code_cell(code, metadata={"tags": ["raises-exception"]})
    client.execute_cell(cell, 0, store_history=False)
    client.nb.cells[0] = first
    return cast(NotebookNode, cell)


def try_solution(client: NotebookClient, index: int) -> str:
    """What is wrong with the solution in this cell, if anything. Its code runs on a copy of the names."""
    solution = client.nb.cells[index]
    trial = solution  # the cell whose output holds the verdict
    code = worked_code(solution) if solution.cell_type == "markdown" else ""
    if code:
        try:
            statements = ast.parse(code).body
        except SyntaxError as error:
            return f"is not Python ({error.msg})."
        lines = [ast.unparse(statement) for statement in statements]
        last = lines.pop() if lines else "None"
        trial = _run_aside(client, RUN_APART.format(statements="\n".join(lines), last=last))
    status, text = verdict(trial)
    return "" if status in ("", "correct") else f"is not marked correct. {text}"
