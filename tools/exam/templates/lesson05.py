"""Questions on lesson 5, value matrices."""

from itertools import accumulate
from math import sqrt

from ..draw import Dice
from ..question import (
    AMOUNT,
    CENTS,
    SHARE,
    Choice,
    Number,
    Question,
    one_of,
    require,
)
from . import slips
from .common import MODELS, num, pct, priced, usd


def cold_chain(dice: Dice) -> Question:
    """Price two models, and compare them with both policies that need none."""
    total, warm = dice.whole(500, 1000, 100), dice.whole(60, 140, 10)
    cost = dice.whole(6, 30)
    saving = cost * dice.choice([2, 2, 3, 5, 8, 15, 25]) + dice.whole(1, 9)
    counts = {name: (dice.whole(warm // 2, warm - 8), dice.whole(40, 160)) for name in MODELS[:2]}
    flags = {**counts, "Repack every crate": (warm, total - warm), "Repack none": (0, 0)}
    values = {name: (tp * (saving - cost) - fp * cost) / total for name, (tp, fp) in flags.items()}
    tp, fp = counts["Alder"]
    return Question(
        [
            f"A fish exporter can repack a crate in fresh ice for {usd(cost)}. If the crate would "
            f"have spoiled, that always saves its {usd(saving)} of fish. Two models flag crates "
            "for repacking, and were tested on the same crates.",
            [
                ["Model", "TN", "FP", "FN", "TP"],
                *(
                    [name, total - warm - fp, fp, warm - tp, tp]
                    for name, (tp, fp) in counts.items()
                ),
            ],
        ],
        Number(
            "What is Alder's expected value per crate, against repacking none?",
            CENTS,
            values["Alder"],
            f"A catch gains {usd(saving - cost)} and a false alarm loses {usd(cost)}: "
            f"({tp} × {saving - cost} − {fp} × {cost}) / {total:,}.",
            [
                (
                    (tp * saving - fp * cost) / total,
                    "A catch has to be repacked too. Take the cost from its saving.",
                ),
                (values["Alder"] - (warm - tp) * saving / total, slips.COUNTED_TWICE),
                (values["Alder"] * total, "That is the total. Divide it among all the crates."),
            ],
        ),
        Choice(
            "Which policy has the highest expected value?",
            values,
            0.1,
            f"Per crate, {priced(values)}.",
        ),
    )


def reminder_calls(dice: Dice) -> Question:
    """Find break-even when acting works only some of the time."""
    cost, worth, works = dice.whole(3, 12), dice.whole(60, 150, 5), dice.share(25, 75, 5)
    saving = works * worth
    cut = cost / saving
    risks = sorted((risk / 100 for risk in dice.sample(range(4, 45), 3)), reverse=True)
    require(cut < 0.45 and all(abs(risk - cut) > 0.01 for risk in risks))
    options = [
        "None of them",
        "Only the likeliest to miss",
        "The two likeliest to miss",
        "All three",
    ]
    gains = dict(
        zip(options, [0, *accumulate(risk * saving - cost for risk in risks)], strict=True)
    )
    return Question(
        [
            f"A dentist loses {usd(worth)} when a patient misses an appointment. A reminder call "
            f"costs {usd(cost)}. A trial with a control group found that it brings in {pct(works)} "
            "of those who would have missed, and changes nothing for the others.",
        ],
        Number(
            "Above what chance of a missed appointment does a call pay?",
            SHARE,
            cut,
            f"Calling someone who would miss saves {num(works)} × {worth} = {usd(saving)} on "
            "average. "
            f"The loss is {cost} and the gain {num(saving - cost)}: {cost} / ({cost} + "
            f"{num(saving - cost)}).",
            [
                (cost / worth, "You assumed that every call works. Predicting is not preventing."),
                (cost / (saving - cost), slips.ODDS_FOR_BREAK_EVEN),
                (cost / (saving + cost), "A catch needs a call too. Take its cost from the gain."),
                (1 - cut, slips.GAIN_ON_TOP),
            ],
        ),
        Choice(
            f"Three patients' true chances of missing are {risks[0]:.2f}, {risks[1]:.2f} "
            f"and {risks[2]:.2f}. Whom should the dentist call?",
            gains,
            0.1,
            f"Call everybody from break-even, {num(cut)}, up.",
        ),
    )


def leaking_pipes(dice: Dice) -> Question:
    """Find the fault, if there is one, in a colleague's value matrix."""
    cost, saving, p = dice.whole(40, 190, 10), dice.whole(450, 1500, 50), dice.share(5, 45)
    fault = dice.whole(0, 3)
    fp, fn, tp = [
        (-cost, -saving, -cost),
        (-cost, -saving, saving - cost),
        dice.choice([(-cost, 0, saving), (-cost, -saving, 0)]),
        (-saving, -cost, -cost),
    ][fault]
    return Question(
        [
            f"A water company can survey a pipe for {usd(cost)}. If the pipe leaks, the survey "
            f"always prevents {usd(saving)} of damage. A colleague has written this value matrix.",
            [
                ["", "Not surveyed", "Surveyed"],
                ["Sound pipe", usd(0), usd(fp)],
                ["Leaking pipe", usd(fn), usd(tp)],
            ],
        ],
        Number(
            f"A pipe leaks with probability {p:.2f}. At the company's prices, what does surveying "
            "it earn on average, against leaving it?",
            CENTS,
            p * saving - cost,
            f"It gains {usd(saving - cost)} on a leak and loses {usd(cost)} otherwise: "
            f"{num(p)} × {saving - cost:,} − {num(1 - p)} × {cost}.",
            [
                (2 * p * saving - cost, slips.COUNTED_TWICE),
                (p * saving - (1 - p) * cost, "A leaking pipe needs its survey too."),
                (p * (saving - cost), "You left out the surveys that are wasted on sound pipes."),
            ],
        ),
        one_of(
            "What, if anything, is wrong with the colleague's matrix?",
            {
                "Nothing: it leads to the right decisions": (
                    "Ask of each row what difference a survey makes."
                ),
                "The damage is counted twice": (
                    "That would charge for a miss and also credit a catch."
                ),
                "The survey of a leaking pipe is not paid for": (
                    "That would make the gain equal to the whole damage."
                ),
                "Its rows and columns are swapped": "That would put the damage on a sound pipe.",
            },
            fault,
            f"Only the difference within each row counts. The loss should be {usd(cost)} and the "
            f"gain {usd(saving - cost)}. This matrix has {usd(-fp)} and {usd(tp - fn)}.",
        ),
    )


def meter_visits(dice: Dice) -> Question:
    """Put a give or take on an expected value, and say whether the profit could be luck."""
    total, tp, fp = dice.choice([400, 900, 1600]), dice.whole(15, 45), dice.whole(60, 200, 5)
    loss, gain = dice.whole(10, 30, 5), dice.whole(60, 200, 10)
    mean, square = (tp * gain - fp * loss) / total, (tp * gain**2 + fp * loss**2) / total
    deviation = sqrt(square - mean**2)
    margin = 2 * deviation / sqrt(total)
    require(abs(abs(mean) / margin - 1) > 0.2)
    return Question(
        [
            f"A power company tests a model on {total:,} meters, at a threshold fixed beforehand. "
            f"It makes {tp} catches, which gain {usd(gain)} each, and {fp} false alarms, which "
            f"lose {usd(loss)} each. The other meters earn nothing.",
        ],
        Number(
            "What is the give or take, of two standard errors, on its value per meter?",
            AMOUNT,
            margin,
            f"The mean is {num(mean)} and the mean square {num(square)}, so the standard deviation "
            f"is {num(deviation)}. Divide by the root of {total:,}, and double.",
            [
                (margin / 2, "That is one standard error. The give or take is two."),
                (deviation, "That is the standard deviation, which describes single meters."),
                (2 * deviation / total, "Divide by the root of the number of meters."),
            ],
        ),
        one_of(
            "At these prices, what does the test show?",
            {
                "The model makes money": "That needs the whole range to lie above zero.",
                "The model loses money": "That needs the whole range to lie below zero.",
                "It is too small to tell": "That is so only when the range includes zero.",
            },
            0 if mean > margin else 1 if mean < -margin else 2,
            f"The value per meter is {num(mean)}, give or take {num(margin)}.",
        ),
    )


TEMPLATES = [cold_chain, reminder_calls, leaking_pipes, meter_visits]
