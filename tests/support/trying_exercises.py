"""Run a lesson as publishing does, and try each exercise on the way, inside the lesson's kernel."""

import ast
import re
import tomllib
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from nimtools.course.lessons.notebooks.cells import tagged
from nimtools.course.lessons.notebooks.files import read

HERE = "__import__('trying_exercises')"  # this module, without adding a name to the lesson's


@dataclass
class Run:
    notebook: NotebookNode  # with its outputs, and with no trace of the trials
    trials: list[NotebookNode]  # a cell for each exercise, which holds an error if the trial failed


def worked_code(solution):
    return re.findall(r"```python\n(.*?)```", solution.source.partition("Solution</summary>")[2], re.DOTALL)


def attempts_at(path):
    """What students really answer in this lesson: {question's name: [[code, words of the reply], ...]}."""
    file = Path(__file__).parents[1] / "lessons" / "attempts" / f"{path.stem}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}


def run_trying_exercises(path):
    from nimtools.course.publish.run_notebook import run  # slow to import, and the kernel has no use for it

    notebook = read(path)
    own, trials, attempts = notebook.cells, [], attempts_at(path)
    cells = [new_code_cell(f"__import__('sys').path.append({str(Path(__file__).parent)!r})")]
    for cell, following in pairwise([*own, new_code_cell()]):
        if tagged(cell, "exercise"):
            worked = worked_code(following) if tagged(following, "solution") else []
            arguments = cell.source, worked, attempts
            source = f"{HERE}.try_exercise(*{arguments!r}, globals())"
            trials.append(new_code_cell(source, metadata={"tags": ["raises-exception"]}))
            cells += [trials[-1], cell, new_code_cell(f"{HERE}.forget_answers(globals())")]
        elif tagged(cell, "marker"):
            cells += [new_code_cell(f"{HERE}.note_names(globals())"), cell]
        else:
            cells.append(cell)
    if trials:
        notebook.cells = cells
    run(notebook, path)
    notebook.cells = own
    return Run(notebook, trials)


# The rest runs in the kernel.

lessons_own_names, before_marker = set(), {}


def note_names(names):
    before_marker.clear()
    before_marker.update(names)


def evaluate(source, names):
    """Run a cell, and return the value of its last expression as a notebook would show it."""
    body = ast.parse(source).body
    last = body.pop() if isinstance(body[-1], ast.Expr) else None
    exec(compile(ast.Module(body, []), "<cell>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names) if last else None


def last_statement(source):
    return ast.unparse(ast.parse(source).body[-1])


def try_exercise(exercise, worked, attempts, names):
    """Each attempt runs in a copy of the lesson's names."""
    lessons_own_names.update(names)
    untouched = dict(names)
    assert evaluate(exercise, untouched).status == "not attempted", exercise

    assert len(worked) == 1, f"a solution with one block of code must follow\n{exercise}"
    assert last_statement(worked[0]) == last_statement(exercise), "the solution must face the same check"
    solved = dict(names)
    verdict = evaluate(worked[0], solved)
    assert verdict.status == "correct", f"{verdict}\n{worked[0]}"

    overwritten = [
        name for name in names if solved[name] is not names[name] or untouched[name] is not names[name]
    ]
    assert not overwritten, f"an answer must not replace the lesson's own {overwritten}"

    for nonsense in ("None", "'banana'", "-7.5"):
        assert evaluate(exercise.replace("...", nonsense), dict(names)).status == "wrong", exercise

    if before_marker:
        question = ast.parse(exercise).body[-1].value.args[1].id
        made = [
            name for name in names if names[name] is not before_marker.get(name, names) and name[0] != "_"
        ]
        assert made == [question], f"the marker must leave only {question}, not {made}"
        before_marker.clear()
        try_attempts(attempts.get(question, []), question, untouched)


def try_attempts(attempts, question, names):
    """Each attempt is code whose last expression is the answer. Wrong ones must get replies that differ."""
    replies = set()
    for code, words in attempts:
        verdict = names["check"](evaluate(code, dict(names)), names[question])
        assert words in repr(verdict) and bool(verdict) == words.startswith("Correct"), f"{code}: {verdict}"
        replies |= set() if verdict else {verdict.message}
    assert len(replies) >= 2, f"{question} needs two wrong attempts, with different replies"


def forget_answers(names):
    """Remove the names that an exercise made, so that a later cell that needs one fails."""
    for name in names.keys() - lessons_own_names:
        del names[name]
