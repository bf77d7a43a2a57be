"""The capstone's worked solution, for the tests that look inside it."""

from functools import cache
from textwrap import dedent

import matplotlib.pyplot as plt

from evalkit.course import Quiz
from tests.lessons.committed import cells_of
from tools.notebooks import find_sources


@cache
def worked():
    """Every name that the worked steps set, after the cells that only define things for them."""
    cells, names = cells_of(*find_sources(["15"])), {}
    definitions = [cell.source for cell in cells if cell.cell_type == "code" and not cell.outputs]
    solutions = [dedent(step.solution) for step in Quiz("15").exercises.values()]
    with plt.rc_context():
        exec("\n".join(definitions + solutions), names)
    return names
