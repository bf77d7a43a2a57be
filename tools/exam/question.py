"""What a question is made of, and the one rule that makes it well posed."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from string import ascii_uppercase
from typing import NamedTuple

from .chart import Chart

APART = 3  # units of the last place; each figure is accepted to within one
Table = Sequence[Sequence[object]]  # words and counts; the first row and column are headings
Given = str | Table | Chart


class IllPosed(Exception):
    """These numbers will not do, so others are drawn."""


def require(condition: bool) -> None:
    if not condition:
        raise IllPosed


class Form(NamedTuple):
    places: int
    words: str
    unit: str = ""


SHARE = Form(3, "Give a number from 0 to 1, to 3 decimal places.")
DECIMAL = Form(3, "Give 3 decimal places.")
TENTHS = Form(1, "Give 1 decimal place.")
CENTS = Form(2, "Give dollars to 2 decimal places, with a minus sign for a loss.", "$")
AMOUNT = Form(2, "Give dollars to 2 decimal places, as a positive number.", "$")
DOLLARS = Form(0, "Give whole dollars, with a minus sign for a loss.", "$")
COUNT = Form(0, "Give a whole number.")


@dataclass(frozen=True)
class Number:
    """A part that is answered with a number. ``slips`` are wrong answers, each with its cause."""

    ask: str
    form: Form
    value: float
    working: str
    slips: Sequence[tuple[float, str]]

    @property
    def answer(self) -> float:
        return round(self.value, self.form.places)

    @property
    def tolerance(self) -> float:
        return 10.0**-self.form.places if self.form.places else 0

    @property
    def accepted(self) -> tuple[float, float]:
        return self.answer - self.tolerance, self.answer + self.tolerance

    def digits(self, value: float) -> str:
        return f"{value:z.{self.form.places}f}"

    def check(self) -> None:
        figures = [self.value, *(value for value, _ in self.slips)]
        require(all(map(math.isfinite, figures)))
        units = [figure * 10**self.form.places for figure in figures]
        require(abs(units[0]) >= 10)  # two significant figures, and never zero
        # A whole number is exact, and any other is not halfway between two roundings.
        require(abs(units[0] - round(units[0])) < (0.499 if self.form.places else 1e-6))
        require(all(abs(round(a) - round(b)) >= APART for a, b in combinations(units, 2)))


@dataclass(frozen=True)
class Choice:
    """A part that is answered with the option of most merit, which must lead by ``margin``."""

    ask: str
    merits: Mapping[str, float]
    margin: float
    working: str
    slips: Sequence[tuple[str, str]] = ()

    @property
    def options(self) -> list[str]:
        return list(self.merits)

    @property
    def answer(self) -> str:
        return max(self.merits, key=self.merits.__getitem__)

    def letter(self, option: str) -> str:
        return ascii_uppercase[self.options.index(option)]

    def check(self) -> None:
        require(all(map(math.isfinite, self.merits.values())))
        right = top(self.merits, self.margin)
        require(all(option != right for option, _ in self.slips))


def top(merits: Mapping[str, float], margin: float = 1e-6) -> str:
    """The name with most merit. A near tie is ill posed."""
    first, second = sorted(merits, key=merits.__getitem__, reverse=True)[:2]
    require(merits[first] - merits[second] >= margin)
    return first


def one_of(ask: str, options: Mapping[str, str], right: int, working: str) -> Choice:
    """A choice among ``options``, each with what to tell a student who picks it wrongly."""
    merits = {option: float(place == right) for place, option in enumerate(options)}
    slips = [(option, said) for option, said in options.items() if not merits[option]]
    return Choice(ask, merits, 1, working, slips)


def yes_if_above(
    ask: str, figure: float, limit: float, margin: float, working: str, yes: str, no: str
) -> Choice:
    """Yes if ``figure`` is above ``limit``. ``yes`` and ``no`` are said when each is wrong."""
    slip = ("No", no) if figure > limit else ("Yes", yes)
    return Choice(ask, {"Yes": figure, "No": limit}, margin, working, [slip])


@dataclass(frozen=True)
class Question:
    """A setting and two parts. Neither part refers to the other, as a quiz may part them."""

    givens: Sequence[Given]
    number: Number
    choice: Choice

    def check(self) -> None:
        """Raise IllPosed for a tie, a slip that earns the mark, or an answer in plain sight."""
        self.choice.check()
        self.number.check()
        printed = str([given for given in self.givens if not isinstance(given, Chart)])
        printed += self.number.ask + self.choice.ask + str(self.choice.options)
        for digits, percent in re.findall(r"(\d[\d,]*(?:\.\d+)?)(%?)", printed):
            figure = float(digits.replace(",", "")) / (100 if percent else 1)
            require(abs(figure - abs(self.number.answer)) > self.number.tolerance + 1e-9)
