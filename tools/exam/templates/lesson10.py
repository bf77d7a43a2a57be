"""Questions on lesson 10, many classes and many actions."""

import numpy as np

from ..draw import Dice
from ..question import AMOUNT, SHARE, Choice, Number, Question, require, top
from . import slips
from .common import negated, num, pct, priced, usd


def timber_grades(dice: Dice) -> Question:
    """Take the decision with the lowest expected cost, which is not the likeliest class."""
    grades = ["Fine", "Plain", "Rough"]
    first, second = dice.whole(10, 60, 5), dice.whole(10, 45, 5)
    p = dice.sample([first / 100, second / 100, (100 - first - second) / 100], 3)
    require(min(p) >= 0.1)
    costs = [[0 if i == j else dice.whole(2, 18) for j in range(3)] for i in range(3)]
    require(costs[0][2] > max(costs[0][1], costs[1][2]))  # two grades out is dearer than one
    require(costs[2][0] > max(costs[2][1], costs[1][0]))
    actions = [f"Sell as {grade.lower()}" for grade in grades]
    expected = {
        action: sum(p[i] * costs[i][j] for i in range(3)) for j, action in enumerate(actions)
    }
    likeliest, best = top(dict(zip(actions, p, strict=True))), top(negated(expected))
    terms = " + ".join(f"{num(p[i])} × {costs[i][actions.index(best)]}" for i in range(3))
    ignores = "That is for the likeliest class, which ignores the costs."
    return Question(
        [
            "A sawmill sells each plank as one of three grades. The table gives the cost of each "
            "decision, and a calibrated model's probabilities for one plank.",
            [
                ["", "Probability", *actions],
                *(
                    [f"Really {grade.lower()}", f"{p[i]:.2f}", *map(usd, costs[i])]
                    for i, grade in enumerate(grades)
                ),
            ],
        ],
        Number(
            "What is the expected cost of the best decision for this plank?",
            AMOUNT,
            expected[best],
            f"Go down each column. The lowest is {terms}.",
            [
                (expected[likeliest], ignores),
                (min(sum(p[j] * row[j] for j in range(3)) for row in costs), slips.ALONG_THE_ROWS),
            ],
        ),
        Choice(
            "Which decision is best?",
            negated(expected),
            0.2,
            f"{priced(expected)}.",
            [(likeliest, ignores)],
        ),
    )


def ask_a_moderator(dice: Dice) -> Question:
    """Find the band in which the reject option pays."""
    miss, block, fee = dice.whole(20, 60, 2), dice.whole(7, 19), dice.whole(2, 6)
    p = dice.choice([dice.share(2, 25), dice.share(10, 90)])
    low, high = fee / miss, 1 - fee / block
    require(high - low > 0.2)
    costs = {"Publish it": p * miss, "Ask the moderator": fee, "Remove it": (1 - p) * block}
    return Question(
        [
            f"A site screens adverts with calibrated scores. Publishing a scam costs {usd(miss)}, "
            f"and removing an honest advert costs {usd(block)}. The site can also ask a "
            f"moderator, who is always right, for a fee of {usd(fee)}.",
        ],
        Number(
            "Above what probability of a scam is removing an advert cheaper than asking?",
            SHARE,
            high,
            f"Removing costs {block} × (1 − p), which falls to the fee at p = 1 − {fee} / {block}.",
            [
                (fee / block, "Removing is a mistake when the advert is honest: use 1 − p, not p."),
                (1 - low, "You used the cost of the other mistake. The band is not symmetric."),
                (
                    block / (block + fee),
                    "The fee is paid whatever the truth. Compare the expected cost with the fee "
                    "itself.",
                ),
                (block / (block + miss), "That is the break-even with no moderator."),
            ],
        ),
        Choice(
            f"An advert is a scam with probability {p:.2f}. Which action is cheapest on average?",
            negated(costs),
            0.3,
            f"{priced(costs)}.",
        ),
    )


def second_opinion(dice: Dice) -> Question:
    """Put a person's mistakes in their column, and see whether they are worth asking."""
    miss, scrap, p = dice.whole(200, 500, 20), dice.whole(60, 150, 10), dice.share(10, 50)
    fee, wrong, expert = dice.whole(8, 30), dice.share(10, 30, 5), dice.whole(35, 80)
    mistake = p * miss + (1 - p) * scrap
    costs = {
        "Decide without asking": min(p * miss, (1 - p) * scrap),
        "Ask the apprentice": fee + wrong * mistake,
        "Ask the expert": expert,
    }
    return Question(
        [
            f"A foundry must ship or scrap a casting that is flawed with probability {p:.2f}. "
            f"Shipping a flawed one costs {usd(miss)}, and scrapping a sound one {usd(scrap)}.",
            f"It can hand the decision to an apprentice, for {usd(fee)}, who is wrong on "
            f"{pct(wrong)} of "
            f"flawed castings and the same share of sound ones. An expert charges {usd(expert)} "
            "and is never wrong.",
        ],
        Number(
            "What is the whole expected cost of asking the apprentice?",
            AMOUNT,
            costs["Ask the apprentice"],
            f"The fee, plus the mistakes in each row: {fee} + {num(wrong)} × ({num(p)} × {miss} + "
            f"{num(1 - p)} × {scrap}).",
            [
                (wrong * mistake, "You priced the mistakes but dropped the fee."),
                (fee + wrong * p * miss, "The apprentice also scraps some sound castings."),
                (
                    fee + wrong * (miss + scrap) / 2,
                    "Weight each mistake by the probability of its row.",
                ),
            ],
        ),
        Choice(
            "Which is cheapest on average?",
            negated(costs),
            2,
            f"Without asking, take the cheaper of shipping, {usd(p * miss)}, and scrapping, "
            f"{usd((1 - p) * scrap)}. {priced(costs)}.",
        ),
    )


def olive_grades(dice: Dice) -> Question:
    """Work out weighted kappa, and see what its symmetric costs leave out."""
    grades = ["Low", "Middle", "High"]
    steps = np.arange(3) - np.arange(3)[:, None]  # above zero where the grade given is too high
    sizes = {0: (8, 20), 1: (1, 6), 2: (0, 2)}
    counts = np.array([[dice.whole(*sizes[abs(step)]) for step in row] for row in steps])
    total, rows, columns = counts.sum(), counts.sum(axis=1), counts.sum(axis=0)
    by_chance = np.outer(rows, columns) / total
    over, under = dice.sample(range(2, 13), 2)
    bills = {
        "Grading too high": float(over * (counts * steps.clip(0)).sum()),
        "Grading too low": float(under * (counts * (-steps).clip(0)).sum()),
    }

    def kappa(costs: np.ndarray) -> float:
        return float(1 - (counts * costs).sum() / (by_chance * costs).sum())

    return Question(
        [
            f"A model grades {total} crates of olives. Each step too high costs the grower "
            f"{usd(over)}, and each step too low costs {usd(under)}.",
            [
                ["", *(f"Graded {grade.lower()}" for grade in grades)],
                *([f"Really {grades[i].lower()}", *counts[i].tolist()] for i in range(3)),
            ],
        ],
        Number(
            "What is the model's weighted kappa, with the squared steps as costs?",
            SHARE,
            kappa(steps**2),
            f"The squared steps add up to {(counts * steps**2).sum()}. By chance, a cell holds its "
            f"row's total times its column's, over {total}, and they add up to "
            f"{num((by_chance * steps**2).sum())}. Take the ratio from 1.",
            [
                (kappa(steps != 0), "You charged 1 for every mistake. Two steps out costs 4."),
                (kappa(abs(steps)), "You charged 2 for two steps. Square the steps."),
                (1 - kappa(steps**2), "That is the ratio of the two costs. Take it from 1."),
            ],
        ),
        Choice(
            "At the grower's own prices, which kind of mistake costs more in total?",
            bills,
            5,
            f"Count the steps in each direction, and price them. {priced(bills)}.",
        ),
    )


TEMPLATES = [timber_grades, ask_a_moderator, second_opinion, olive_grades]
