"""An exercise on a page. Its verdicts and their words all come from its declaration."""

import re
from textwrap import dedent
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from evalkit.course import Exercise, Quiz, typed
from evalkit.course.matching import entries, shown
from evalkit.course.notes import inline
from evalkit.course.quiz import OPENINGS

from .parts import render

CHECK = re.compile(r'\s*quiz\.check\(\s*"(\w+)"[^\n]*$')
FAR_OFF = 1e300  # a number that no rule knows
NEEDS_PYTHON = "This one needs Python."
NO_FORM = (
    '<p>Try it <a href="../run.html">in the notebook</a>, or think it through and compare.</p>'
)


def needs_python(question: str) -> bool:
    return NEEDS_PYTHON in " ".join(question.split())


def works_on_a_page(cell: NotebookNode, question: str, quiz: Quiz) -> bool:
    """Whether a page can check this exercise, and its question gives all that it takes."""
    exercise = _exercise_of(cell, quiz)
    return (exercise.is_numeric() or bool(exercise.choices)) and not needs_python(question)


def exercise_cells(cell: NotebookNode, quiz: Quiz, *, has_form: bool) -> list[NotebookNode]:
    """What the cell gives, without its check; then the form, the hint and the solution."""
    exercise = _exercise_of(cell, quiz)
    cell.source, cell.outputs = CHECK.sub("", cell.source), cell.outputs[:-1]
    if has_form:  # the form stands in for the gap
        gap = rf"(?m)^{exercise.name} = [][(){{}}., ]*(#.*)?$"
        cell.source = re.sub(gap, "", cell.source).strip()
    markdown = [  # only Markdown can open a fold in one block and close it in another
        f'<div class="exercise">{form(exercise) if has_form else NO_FORM}',
        f"<details><summary>Hint</summary><p>{inline(exercise.hint)}</p></details>",
        "<details><summary>Solution</summary>",
        f"```python\n{dedent(exercise.solution).strip()}\n```",
        f"<p>{inline(exercise.why)}</p></details></div>",
    ]
    return [cell] * bool(cell.source) + [new_markdown_cell("\n\n".join(markdown))]


def form(exercise: Exercise) -> str:
    """HTML on one line, since a blank one would hand the rest back to Markdown."""
    size = len(entries(exercise.answer))
    html = render("form.html", exercise=exercise, size=size, checks=_checks(exercise))
    return re.sub(r"\n\s*", " ", html)


def _exercise_of(cell: NotebookNode, quiz: Quiz) -> Exercise:
    if check := CHECK.search(cell.source):
        return quiz.exercises[check[1]]
    raise SystemExit(f"End this exercise's cell with its `quiz.check(...)`:\n{cell.source}")


def _checks(exercise: Exercise) -> dict[str, Any]:
    """The rules, and what the notebook's check says to each kind of answer that hits none."""

    def verdict(status: str, message: str) -> dict[str, str]:
        return {"status": status, "html": f"<b>{OPENINGS[status][0]}</b> {inline(message)}"}

    if exercise.choices:
        return {"choices": {word: verdict(*exercise.judge(word)) for word in exercise.choices}}
    answer = entries(exercise.answer)
    size = len(answer)

    def partly(right: int) -> dict[str, str]:
        given = [*answer[:right], *[FAR_OFF] * (size - right)]
        return verdict("wrong", exercise.judge(given).message.replace(shown(given), "{given}"))

    return {
        "reading": {
            "size": size,
            "keys": [*map(str, exercise.keys)],
            "rewrites": typed.rewrites(size, exercise.in_hundredths),
            "separators": typed.separators(size),
            "forAll": typed.FOR_ALL,
            "token": typed.TOKEN,
            "scales": typed.SCALES,
        },
        "rules": [
            {"targets": rule["targets"], **verdict(rule["status"], rule["message"])}
            for rule in exercise.rules()
        ],
        "wrongSize": verdict(*exercise.judge([])),
        "unreadable": verdict(*exercise.judge("?")),
        "byEntriesRight": [partly(right) for right in range(size)],
    }
