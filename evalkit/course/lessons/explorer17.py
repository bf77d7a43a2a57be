"""Lesson 17's explorer: what a holdout can detect, and what it costs."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from scipy.special import ndtr

from ..._support.formats import money
from ...plots.style import METRIC_LINES, SERIES_COLOURS
from ...widgets.base import Explorer
from ...widgets.controls import count_slider, round_limits, slider
from ...widgets.panels import dot, value_axis

WOULD_LEAVE, WORTH, OFFER = 0.4, 10, 2  # the lesson's hand example
SHARES = np.linspace(0.05, 0.95, 91)


def trial(flagged: int, held: Any, persuaded: float) -> dict[str, Any]:
    """An offer's true value, and the margin, power and cost of holding out the share ``held``."""
    still_leave = WOULD_LEAVE * (1 - persuaded)
    value = round(WORTH * (WOULD_LEAVE - still_leave) - OFFER, 9)
    variance = WOULD_LEAVE * (1 - WOULD_LEAVE) / held + still_leave * (1 - still_leave) / (1 - held)
    error = WORTH * np.sqrt(variance / flagged)
    power = ndtr(abs(value) / error - 2)
    return {"value": value, "margin": 2 * error, "power": power, "cost": flagged * held * value}


class HoldoutExplorer(Explorer):
    """Withhold a $2 offer from some flagged customers, of whom 40% would leave without it."""

    question = "How many flagged customers should go without the offer?"

    def __init__(self) -> None:
        super().__init__(
            {
                "held": slider("Share held out", 0.2, 0.05, 0.95, 0.05, readout=".0%"),
                "flagged": count_slider("Customers flagged", 1000, 500, 10_000, 500),
                "persuaded": slider("Leavers persuaded", 0.75, 0.25, 1, 0.05, readout=".0%"),
            }
        )

    def _draw(self, figure: Figure) -> list[Artist]:
        figure.subplots_adjust(wspace=0.52)
        left, self._bill = figure.subplots(1, 2)
        for ax, title in (left, "Value, give or take"), (self._bill, "What the holdout costs"):
            ax.set(xlim=(0, 1), xlabel="Share held out", title=title)
            ax.xaxis.set_major_formatter(PercentFormatter(1))
        value_axis(left, "$", "Value of an offer")
        left.set_ylim(-3.2, 4.2)
        green = METRIC_LINES["value"]["color"]
        (self._band,) = left.fill([0], [0], color=green, alpha=0.2, linewidth=0)
        (self._interval,) = left.plot([], [], color=green, linewidth=4)
        scale = value_axis(self._bill, "$", "Profit given up")
        (self._costs,) = self._bill.plot([], [], color=SERIES_COLOURS[0])
        self._value, self._cost = dot(left, green), dot(self._bill, SERIES_COLOURS[0])
        return [self._band, self._interval, self._value, *scale, self._costs, self._cost]

    def _update(self, setting: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        found, every = trial(**setting), trial(setting["flagged"], SHARES, setting["persuaded"])
        held, value, margin = setting["held"], found["value"], found["margin"]
        edges = np.r_[value + every["margin"], value - every["margin"][::-1]]
        self._band.set_xy(np.c_[np.r_[SHARES, SHARES[::-1]], edges])
        self._interval.set_data([held, held], [value - margin, value + margin])
        self._value.set_data([held], [value])
        self._costs.set_data(SHARES, every["cost"])
        self._cost.set_data([held], [found["cost"]])
        self._bill.set_ylim(round_limits(every["cost"].min(), every["cost"].max()))
        return _in_words(round(held * setting["flagged"]), **found), found


def _in_words(people: int, value: float, margin: float, power: float, cost: float) -> str:
    seen = (
        f"An offer really earns {money(value, '$', 2)}. With {people:,} customers held out, you "
        f"would measure that to within {money(margin, '$', 2)}"
    )
    if value == 0:
        return f"{seen}. There is no gain or loss to detect, and the holdout costs nothing."
    chance = "over 99%" if power > 0.99 else f"{power:.0%}"
    result, bill = ("pays", "costs") if value > 0 else ("loses money", "saves")
    return (
        f"{seen}, and {chance} of such trials would show that it {result}. "
        f"The holdout {bill} {money(abs(cost), '$', 0)}."
    )
