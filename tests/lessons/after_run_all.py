"""Further tests of each notebook, in the kernel in which nbval has just run it.

So a lesson starts one kernel and runs twice: from the top, and then from last cell to first.
"""

import pytest
from nbformat.v4 import output_from_msg
from nbval.plugin import IPyNbFile

from tests.lessons.committed import TEACHING, tagged
from tools.notebooks import SOURCES, figure_faults, probe_code
from tools.solutions import verdict_of, with_solutions

OUTPUTS = {"stream", "display_data", "execute_result", "error"}


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        cells = [*report.result]
        checks = [explorers_move_and_figures_are_true, cells_can_be_run_again]
        if SOURCES / f"{collector.path.stem}.py" in TEACHING:
            checks.append(solutions_are_judged_right)
        report.result += [
            AfterRunAll.from_parent(collector, name=check.__name__, check=check, cells=cells)
            for check in checks
        ]
    return report


class AfterRunAll(pytest.Item):
    def __init__(self, check, cells, **node):
        super().__init__(**node)
        self.check, self.cells = check, cells
        self.source = SOURCES / f"{self.path.stem}.py"

    def runtest(self):
        for cell in self.cells:
            if cell.test_outputs is None:  # deselected
                cell.runtest()
        if found := self.check(self):
            pytest.fail("\n\n".join(found), pytrace=False)

    def reportinfo(self):
        return self.path, 0, f"{self.path.name}::{self.name}"

    def run(self, code):
        outputs = []

        def keep(message):
            if message["msg_type"] in OUTPUTS:
                outputs.append(output_from_msg(message))

        self.parent.kernel.kc.execute_interactive(code, output_hook=keep, timeout=600)
        for output in outputs:
            if output.output_type == "error":
                pytest.fail("\n".join([code[:500], *output.traceback]), pytrace=False)
        return outputs


def printed(outputs):
    return "".join(output.get("text", "") for output in outputs)


def shown(outputs):
    data = [output.data for output in outputs if "data" in output]
    return printed(outputs), [(each.get("text/plain"), each.get("image/png")) for each in data]


def explorers_move_and_figures_are_true(lesson):
    outputs = lesson.run(probe_code(lesson.source))
    if strays := [str(output)[:500] for output in outputs if output.get("name") != "stdout"]:
        return strays
    return figure_faults(lesson.source, lesson.parent.nb.cells, printed(outputs))


def cells_can_be_run_again(lesson):
    """A take-home cell must do so alone, in an empty namespace."""

    def again(cell):
        return f"exec({cell.source!r}, {{}})" if tagged([cell], "take-home") else cell.source

    return [
        f"This cell gave another output when run again:\n{first.cell.source}"
        for first in reversed(lesson.cells)
        if shown(lesson.run(again(first.cell))) != shown(first.test_outputs)
    ]


def solutions_are_judged_right(lesson):
    exercises = tagged(with_solutions(lesson.source).cells, "exercise")
    for cell in exercises:
        cell.outputs = lesson.run(cell.source)
    return [
        f"This solution fails its check:\n{cell.source}\n{verdict_of(cell)}"
        for cell in exercises
        if not verdict_of(cell).startswith("Right.")
    ]
