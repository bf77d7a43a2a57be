"""Questions on lesson 6, what metrics assume."""

from itertools import accumulate

from ..draw import Dice
from ..question import (
    AMOUNT,
    SHARE,
    Choice,
    Number,
    Question,
    require,
    top,
    yes_if_above,
)
from . import slips
from .common import f_beta, listed, num, usd


def hidden_prices(dice: Dice) -> Question:
    """Find the break-even inside an F-score, and compare it with the real one."""
    beta, best = dice.choice([1.5, 2, 3]), dice.share(45, 88)
    loss, gain = dice.whole(4, 30), dice.whole(40, 200, 5)
    hidden, real = best / (1 + beta**2), loss / (loss + gain)
    require(not 0.7 < hidden / real < 1.4)
    many, few = "Too many: it flags vans that do not pay", "Too few: it leaves vans that would pay"
    return Question(
        [
            "A courier services the vans that are likely to break down, by calibrated scores. It "
            f"tuned the threshold for F-beta, with a beta of {beta}. The best F-beta was "
            f"{best:.2f}. "
            f"In truth a false alarm loses {usd(loss)}, and a catch gains {usd(gain)} after all "
            "costs.",
        ],
        Number(
            "What break-even has the courier accepted by tuning for that metric?",
            SHARE,
            hidden,
            f"At its best score F, F-beta breaks even at F / (1 + β²): {best:.2f} / "
            f"{num(1 + beta**2)}.",
            [
                (best / 2, slips.HALF_OF_F),
                (best / (1 + beta), slips.BETA_NOT_SQUARED),
                (best / beta**2, slips.BETA_SQUARED_ALONE),
                (real, "That is the real break-even. The metric was never told the prices."),
            ],
        ),
        Choice(
            "At the real prices, does the tuned threshold flag too many vans or too few?",
            {many: real, few: hidden},
            0.02,
            f"The metric flags from {num(hidden)} up. A flag really pays from {loss} / ({loss} + "
            f"{gain}) = {num(real)}.",
            [(few if real > hidden else many, "The lower the break-even, the more is flagged.")],
        ),
    )


def price_of_a_metric(dice: Dice) -> Question:
    """Work out F1's regret, and test the advice to prefer it to accuracy."""
    total, positives = 1000, dice.whole(100, 140, 10)
    tps = accumulate([dice.whole(25, 40), dice.whole(22, 32), dice.whole(10, 18), dice.whole(5, 9)])
    fps = accumulate(
        [dice.whole(4, 12), dice.whole(33, 50), dice.whole(70, 110), dice.whole(130, 220)]
    )
    rows = dict(zip(["0.6", "0.4", "0.2", "0.1"], zip(tps, fps, strict=True), strict=True))
    loss, gain = (
        dice.whole(10, 40, 2),
        dice.choice([dice.whole(10, 40, 2), dice.whole(150, 400, 10)]),
    )
    values = {cut: (tp * gain - fp * loss) / total for cut, (tp, fp) in rows.items()}
    f1 = {cut: f_beta(tp, fp, positives - tp) for cut, (tp, fp) in rows.items()}
    by_f1, by_accuracy = top(f1, 0.015), top({cut: tp - fp for cut, (tp, fp) in rows.items()}, 2)
    best, earned = values[top(values, 0.05)], values[by_f1]
    return Question(
        [
            f"A brewery tests a model on {total:,} kegs, of which {positives} are tainted. Against "
            f"flagging none, a catch gains {usd(gain)} after all costs, and a false alarm loses "
            f"{usd(loss)}. Only these four thresholds can be used.",
            [
                ["Threshold", "TP", "FP", "FN"],
                *([cut, tp, fp, positives - tp] for cut, (tp, fp) in rows.items()),
            ],
        ],
        Number(
            "What is the regret, per keg, of choosing the threshold by F1?",
            AMOUNT,
            best - earned,
            f"F1 peaks at {by_f1}, with {num(f1[by_f1])}. The values per keg are {listed(values)}. "
            f"The regret is the best of them less {num(earned)}.",
            [
                (earned, slips.EARNED_FOR_REGRET),
                (best, slips.BEST_FOR_REGRET),
                ((best - earned) * total, "That is the total. Divide it among all the kegs."),
            ],
        ),
        yes_if_above(
            "An adviser says: “The classes are imbalanced, so tuning for F1 will earn more than "
            "tuning for accuracy.” Does it, here?",
            earned,
            values[by_accuracy],
            0.05,
            f"F1 picks {by_f1}, which earns {num(earned)} a keg. Accuracy picks {by_accuracy}, "
            f"which earns {num(values[by_accuracy])}.",
            yes="Rarity is not a price. The stakes here are near the equal ones that accuracy "
            "assumes.",
            no="Accuracy prices both mistakes alike, and here a catch pays for F1's extra false "
            "alarms.",
        ),
    )


def fitted_prices(dice: Dice) -> Question:
    """Say what a regression's four prices do and do not settle."""
    tn, fn = dice.whole(2, 9), -dice.whole(8, 30)
    loss, gain = dice.whole(10, 19), dice.whole(35, 70)
    fp, tp = tn - loss, fn + gain
    up, down = dice.whole(21, 30), dice.whole(10, 20)
    same = (tn + up, fp + up, fn - down, tp - down)
    columns = (tn + up, fp + down, fn + up, tp + down)
    diagonal = (tn + down, fp, fn, tp - down)
    sets = dict(
        zip(
            ["First set", "Second set", "Third set"],
            dice.sample([same, columns, diagonal], 3),
            strict=True,
        )
    )
    cuts = {name: (a - b) / (a - b + d - c) for name, (a, b, c, d) in sets.items()}
    cut = loss / (loss + gain)
    return Question(
        [
            "An analyst estimates the prices inside a metric by regression, and gets the top row "
            "of this table. Three colleagues offer other sets of prices.",
            [
                ["", "TN", "FP", "FN", "TP"],
                *(
                    [name, *map(num, row)]
                    for name, row in {"The analyst's": (tn, fp, fn, tp), **sets}.items()
                ),
            ],
        ],
        Number(
            "What break-even do the analyst's prices imply?",
            SHARE,
            cut,
            f"The loss is TN − FP = {loss}, and the gain is TP − FN = {gain}: {loss} / "
            f"{loss + gain}.",
            [
                (
                    fp / (fp + fn),
                    "You read off the prices of the two mistakes. Only differences within a row "
                    "count.",
                ),
                (loss / gain, slips.ODDS_FOR_BREAK_EVEN),
                (1 - cut, slips.GAIN_ON_TOP),
            ],
        ),
        Choice(
            "Which set would always make the same decisions as the analyst's?",
            {name: -abs(other - cut) for name, other in cuts.items()},
            0.02,
            f"Only the loss and the gain decide. The analyst's break-even is {num(cut)}. "
            f"{listed(cuts)}.",
            [
                (
                    name,
                    "That adds a constant to each prediction's column. Only a true class's row can "
                    "be shifted.",
                )
                for name, row in sets.items()
                if row == columns
            ],
        ),
    )


TEMPLATES = [hidden_prices, price_of_a_metric, fitted_prices]
