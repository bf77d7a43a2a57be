"""How long a lesson takes, by the teaching guide's rule: ``python -m tools.pace [05 ...]``."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path

from nbformat import NotebookNode

from evalkit.course import Quiz

from .notebooks import find_sources, key_of, read_source

WORDS_A_MINUTE = 120
CODE_LINES_A_MINUTE = 6
LONGEST_SITTING = 45
EXTRAS = ("More practice", "Take it home", "Further reading")


@dataclass
class Sitting:
    """What a learner reads and does on the main line of a lesson, or of one of its parts."""

    words: int = 0
    code_lines: int = 0
    predictions: int = 0  # polls, and an explorer's prompts: a minute each
    exercise_minutes: int = 0

    def add(self, cell: NotebookNode, lesson: str) -> None:
        if cell.cell_type == "markdown":
            self.words += sum(bool(re.search(r"\w", word)) for word in cell.source.split())
            if re.search(r"Predict\b", cell.source):
                self.predictions += len(re.findall(r"(?m)^\d\. ", cell.source))
        elif asked := re.search(r'quiz\.check\("(\w+)"', cell.source):
            self.exercise_minutes += Quiz(lesson).exercises[asked[1]].minutes
        elif cell.source.startswith("quiz.poll("):
            self.predictions += 1
        else:
            self.code_lines += sum(bool(line.strip()) for line in cell.source.splitlines())

    @property
    def minutes(self) -> int:
        """Rounded up to five."""
        reading = self.words / WORDS_A_MINUTE + self.code_lines / CODE_LINES_A_MINUTE
        return 5 * ceil((reading + self.predictions + self.exercise_minutes) / 5)


def sittings(source: Path) -> list[Sitting]:
    """One for each "## Part" of a lesson. Boxes and the closing extras are not counted."""
    found, counting = [Sitting()], True
    for cell in read_source(source).cells:
        text = cell.source if cell.cell_type == "markdown" else ""
        for level, title in re.findall(r"(?m)^(###?) (.*)", text):
            counting = not title.startswith(EXTRAS) and (counting or level == "##")
            if level == "##" and re.match(r"Part [2-9]", title):
                found.append(Sitting())
        if counting and "box" not in cell.metadata.get("tags", []):
            found[-1].add(cell, key_of(source))
    return found


def main(prefixes: Sequence[str]) -> None:
    for source in find_sources(prefixes):
        for sitting in sittings(source):
            print(f"{source.stem}: {sitting.minutes} minutes, {sitting}")


if __name__ == "__main__":
    main(sys.argv[1:])
