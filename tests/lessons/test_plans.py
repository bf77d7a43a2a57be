"""The teaching guide's times are those that the rule of pace gives."""

import re

from evalkit.course import Exercise, Quiz
from tools import pace
from tools.contents import entry
from tools.notebooks import NOTEBOOKS, SOURCES

from .committed import NUMBERED

GUIDE = (NOTEBOOKS.parent / "docs" / "teaching.md").read_text(encoding="utf-8")
LESSON = re.compile(r"\[(?:\d+\.(\d)|[^\]]+)\]\(\.\./notebooks/(\w+)\.ipynb\)")  # [8.1] is a part


def rows(text):
    """The first two cells of each row that starts with minutes."""
    found = re.findall(r"(?m)^\| (\d+(?: \+ \d+)*) \| ([^|]*)\|", text)
    return [([*map(int, minutes.split(" + "))], lessons) for minutes, lessons in found]


def test_the_guide_states_the_rule_s_own_rates():
    rule = " ".join(re.findall(r"(?m)^> (.*)", GUIDE))
    assert [*map(int, re.findall(r"\d+", rule))] == [
        pace.WORDS_A_MINUTE,
        pace.CODE_LINES_A_MINUTE,
        Exercise.minutes,
        Quiz("15").exercises["memo"].minutes,
        pace.LONGEST_SITTING,
    ]


def test_each_row_takes_as_long_as_its_lessons():
    timed = [(stated, LESSON.findall(cell)) for stated, cell in rows(GUIDE) if "](" in cell]
    assert len(timed) >= len(NUMBERED) / 2
    for stated, lessons in timed:
        minutes = []
        for part, name in lessons:
            sittings = entry(SOURCES / f"{name}.py").minutes
            minutes += [sittings[int(part) - 1]] if part else sittings
        assert stated in (minutes, [sum(minutes)]), lessons


def test_each_plan_takes_as_long_as_its_heading_says():
    plans = re.findall(r"(?ms)^### [^\n]* (\d+) minutes$(.+?)(?=^#)", GUIDE)
    assert len(plans) == 2
    for total, text in plans:
        assert int(total) == sum(sum(stated) for stated, _ in rows(text))
