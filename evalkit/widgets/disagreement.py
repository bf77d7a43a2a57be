"""Drag one threshold, and watch accuracy, F1 and money disagree about it."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from .._support.formats import decimals_for, percent, rate
from .._support.money_words import per_case
from ..formulas import Cells, flagged_share
from ..plots.style import INK, METRIC_LINES, PALE, legend, money_ticks, round_up, signed
from ..series import Metric, curve, evaluate
from ..sweep import ThresholdSweep
from .controls import ThresholdSlider, by_role, on_a_step, slider
from .panels import SweepCurve, dot
from .priced import PricedExplorer

NAMES = {"accuracy": "Accuracy", "f1": "F1", "value": "Money"}


def three_verdicts(
    sweep: ThresholdSweep, thinned: ThresholdSweep, metrics: dict[str, Metric], threshold: float
) -> dict[str, Any]:
    """Each metric's score at ``threshold``, and the threshold that it would have chosen."""
    cm = sweep.at(threshold)
    return {
        **{name: evaluate(cm, metric, name) for name, metric in metrics.items()},
        "flagged_share": float(flagged_share(cm.cells)),
        "best": {name: thinned.best(metric).threshold for name, metric in metrics.items()},
    }


class DisagreementExplorer(PricedExplorer):
    """One threshold, judged three ways. A second slider sets what a catch is worth.

    Parameters
    ----------
    y_true, y_score : array-like
        Each case's true class, and its score for the positive class.
    values : ValueMatrix, optional
        The other three prices, and where the second slider starts.
    pos_label : label, optional
        The positive class, if the labels do not make it plain.
    sample_weight : array-like, optional
        How much each case counts.
    unit : str, default "$"
        What goes before amounts.

    Examples
    --------
    >>> explorer = DisagreementExplorer([1, 0, 1, 0], [0.9, 0.6, 0.3, 0.1])
    >>> explorer.set(threshold=0.8)
    >>> explorer.readout["accuracy"], explorer.readout["value"]
    (0.75, 2.0)
    >>> explorer.readout["best"]
    {'accuracy': 0.9, 'f1': 0.3, 'value': 0.3}
    """

    question = "Do accuracy, F1 and money want the same threshold?"

    def _controls(self, prices: Cells) -> dict[str, Any]:
        reach = round_up(4 * np.abs(prices).max()) or 1
        worthless = min(prices.fn, prices.tp)  # no better than a miss
        catch = prices.tp, worthless, worthless + reach, reach / 50
        return {
            "threshold": ThresholdSlider(self._sweep),
            "tp": slider("Value of a catch", *catch, readout=f",.{decimals_for(catch)}f"),
        }

    def _draw(self, figure: Figure) -> list[Artist]:
        figure.subplots_adjust(left=0.235, right=0.97, bottom=0.15, top=0.9, hspace=0.3)
        axes = figure.subplots(3, 1, sharex=True)
        self._strips = {
            name: _Strip(ax, self._thinned, name) for name, ax in zip(NAMES, axes, strict=True)
        }
        axes[0].yaxis.set_major_formatter(PercentFormatter(1))
        money_ticks(axes[2].yaxis, self._unit)
        keys = {"your threshold": self._strips["accuracy"].cut, "best threshold": dot(axes[0])}
        legend(axes[0], [*keys.values()], [*keys])
        return [artist for strip in self._strips.values() for artist in strip.moving]

    def _update(self, setting: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        threshold = on_a_step(setting["threshold"], self.controls["threshold"].step)
        prices = self.prices._replace(tp=setting["tp"])
        metrics: dict[str, Metric] = {"accuracy": "accuracy", "f1": "f1", "value": by_role(prices)}
        found = three_verdicts(self._sweep, self._thinned, metrics, threshold)
        each = per_case(self._thinned.at(np.inf).cells, prices, self._unit)
        texts = percent(found["accuracy"]), rate(found["f1"]), each(found["value"])
        for (name, strip), text in zip(self._strips.items(), texts, strict=True):
            strip.show(metrics[name], found["best"][name], threshold, text)
        peaks = [
            "with nobody flagged" if peak == np.inf else f"at {self._sweep.spelled(peak)}"
            for peak in found["best"].values()
        ]
        return (
            f"A threshold of {threshold:.15g} flags {percent(found['flagged_share'])} of cases: "
            f"accuracy {texts[0]}, F1 {texts[1]}, and {texts[2]} a case. "
            f"Accuracy is best {peaks[0]}, F1 {peaks[1]}, and money {peaks[2]}."
        ), found


class _Strip:
    """One metric across the thresholds: its curve, its peak, the cut, and its score there."""

    def __init__(self, ax: Axes, sweep: ThresholdSweep, name: str) -> None:
        self._ax, self._sweep = ax, sweep
        self._curve = SweepCurve(ax, sweep, **METRIC_LINES[name])
        colour = METRIC_LINES[name]["color"]
        ax.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
        ax.grid(axis="y", color=PALE)
        ax.label_outer()
        # On the left, which is the part that a phone shows first.
        ax.text(-0.305, 0.62, NAMES[name], color=colour, size=14, transform=ax.transAxes)
        self._score = ax.text(-0.305, 0.15, "", color=colour, size=18, transform=ax.transAxes)
        self.cut = ax.axvline(0, color=INK, linewidth=2, clip_on=False)
        scale = [ax.yaxis, ax.spines["bottom"]]  # the spine must cover the lowest grid line
        self.moving = [*scale, self._curve.line, self._curve.dot, self.cut, self._score]

    def show(self, metric: Metric, best: float, threshold: float, text: str) -> None:
        heights = curve(self._sweep, metric, "metric")
        peak = heights[self._sweep._row_at(best)]
        self._curve.show(self._sweep, heights, best, peak)
        self.cut.set_xdata([self._curve.in_view(threshold)] * 2)
        self._score.set(text=signed(text), size=18 * min(1, 7 / len(text)))
        # A strip is low, so its curve must fill it for the peak to show.
        low, high = np.nanmin([0, *heights]), np.nanmax([0, *heights])
        self._ax.set_ylim(low, high + 0.15 * (high - low or 1))
