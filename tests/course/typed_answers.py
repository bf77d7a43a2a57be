"""Answers as people type them. The notebook's check and the site's are both held to this table."""

import pytest

from evalkit.course import Exercise
from evalkit.course.exercise import CLOSE, PERCENTAGE, UNREADABLE


def exercise_with(answer, *mistakes, **more):
    return Exercise(
        name="f", answer=answer, why="why", hint="", solution="", mistakes=mistakes, **more
    )


RIGHT = "why"
SHARE, DOLLARS, PEOPLE = exercise_with(0.025), exercise_with(3.55), exercise_with(10_000)
CENTS = exercise_with(47.5, in_hundredths=True)
RATES = exercise_with([0.9, 0.6], ([0.6, 0.9], "Swapped"), keys=["precision", "recall"])
TABLE = [
    (SHARE, RIGHT, ["2.5%", "2,5 %", "2.5 per cent", "0,025", ".025", "2.5e-2", "2.5 cents"]),
    (SHARE, RIGHT, ["1 in 40", "1 out of 40", "one: 1/40", "1 chance in 40", "25 per 1,000"]),
    (SHARE, RIGHT, ["x = 0.025", "break-even = 5/(5+195) = 0.025", "about 0.025.", "5% of 0.5"]),
    (SHARE, RIGHT, ["sqrt(0.000625)", "√0.000625", "np.sqrt(1/1600)", "F1 = 0.025", "(5/2)%"]),
    (SHARE, RIGHT, ["an F1 of 0.025", "2.5c", "0.005 x5"]),
    (SHARE, RIGHT, ["p > 0.025", "p ≥ 0.025", "p >= 2.5%", "0.025 (2.5%)", "2.5% (0.025)"]),
    (SHARE, PERCENTAGE, ["2.5"]),
    (SHARE, "0.00025 is not it", ["0.025%"]),
    (DOLLARS, RIGHT, ["$3.55", "3,55 €", "3.55 dollars an order", "$3.55/order", "355 cents"]),
    (DOLLARS, RIGHT, ["(20 x 195 - 70x5) / 1,000", "3,550 ÷ 1 000", "−1 × −3.55", "3.55^1"]),
    (DOLLARS, RIGHT, ["-2**2 + 7.55", "2**-1 + 3.05", "9-4-1.45", "2² minus 0.45", "[3.55]"]),
    (DOLLARS, RIGHT, ["3.55x", "3.55×", "3.55 times", "3.55 (dollars)", "7.1 divided by 2"]),
    (DOLLARS, RIGHT, ["±3.55", "+/- $3.55", "+-3.55", "plus or minus 3.55", "US$3.55", "usd3.55"]),
    (
        DOLLARS,
        RIGHT,
        ["2(1.775)", "(1+1)(1.775)", "4 +-0.45", "7.1/2 = $3.55", "(0)+" * 40 + "3.55"],
    ),
    (DOLLARS, CLOSE, ["3.5"]),
    (DOLLARS, "0.0355 is not it", ["3.55 cents", "3.55%"]),
    (DOLLARS, "The answer is one value", ["3.55 or 4", "3 .55"]),
    (DOLLARS, UNREADABLE, ["abc", " ", "1/0", "(3.55", "3.55)", "3.55 +", "<b>3.55</b>", "3.5.5"]),
    (DOLLARS, UNREADABLE, ["log(3.55)", "9**9**9", "sqrt(-1)", "(1, 2) * 3", "(" * 9000]),
    (PEOPLE, RIGHT, ["10,000 people", "10 000", "10'000", "10k", "10 thousand", "0.01 million"]),
    (PEOPLE, RIGHT, ["10.000,0", "1e4", "n=10000"]),
    (exercise_with(-0.59), RIGHT, ["-$0.59", "$-0.59", "minus 59 cents", "−0,59", "-59¢"]),
    (CENTS, RIGHT, ["47.5", "47.5 cents", "47,5¢", "$0.475", "0.475 dollars", "47.5c"]),
    (RATES, RIGHT, ["0.9 0.6", "0.9,0.6", "0,9 0,6", "0,9; 0,6", "0,9, 0,6", "[0.9, 0.6]"]),
    (RATES, RIGHT, ["90% and 60%", "45/50, 45/75", "9 in 10, 6 in 10", "0.9-0.6", "p=.9 r=.6"]),
    (RATES, RIGHT, ["recall = 0.6, precision = 0.9", "60% recall, 90% precision"]),
    (RATES, RIGHT, ["{'recall': 0.6, 'precision': 0.9}", "precision of 0.9 and recall of 0.6"]),
    (RATES, RIGHT, ["0.9 & 0.6", "0.9 - 0.6", "0.9 > p > 0.6", "0.9 (90%), 0.6 (60%)"]),
    (RATES, RIGHT, ["precision = 45/50 = 0.9, recall = 45/75 = 0.6", "45/50=.9 45/(45+30)=.6"]),
    (RATES, RIGHT, ["F1 = 45/50 F2 = 45/75", "p = 45/50 r = 0.6"]),
    (exercise_with([0.4, 0.4, 0.4]), RIGHT, ["All 0.4", "they are all 40%", "2/5 each"]),
    (RATES, "Swapped", ["0.6 0.9", "recall 0.9, precision 0.6"]),
    (RATES, "[0.9, 0.5] has 1 of its 2", ["0.9 0.5"]),
    (RATES, "The answer is a list with 2", ["0.9", "0.9 0.6 0.3"]),
    (exercise_with([664.0, 1352.0]), RIGHT, ["664, 1,352", "664,1352", "$664 and $1,352"]),
    (exercise_with([200, 500, -300]), RIGHT, ["200 500 -300", "200,500,-300"]),
    (exercise_with([200, 500, -300]), RIGHT, ["+200 +500 -300", "200, +500 and -300"]),
    (exercise_with([[6, 1], [3, 2]]), RIGHT, ["[[6, 1], [3, 2]]", "6,1,3,2", "6 1; 3 2"]),
]
CASES = [
    pytest.param(exercise, text, opening, id=text[:30])
    for exercise, opening, texts in TABLE
    for text in texts
]
