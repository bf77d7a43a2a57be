"""Questions on lesson 16, language models."""

from ..draw import Dice
from ..question import AMOUNT, SHARE, Choice, Number, Question
from .common import MODELS, num, priced, usd


def invoice_prompts(dice: Dice) -> Question:
    """Score prompts without dropping their invalid answers, and price them."""
    total, wrong_cost, person = dice.whole(400, 800, 100), dice.whole(4, 12), dice.whole(1, 3)
    slips = {name: (dice.whole(10, 60), dice.whole(15, 120)) for name in MODELS}
    costs = {
        name: wrong * wrong_cost + invalid * person for name, (wrong, invalid) in slips.items()
    }
    wrong, invalid = slips["Alder"]
    right = total - wrong - invalid
    return Question(
        [
            "Three prompts sort the same invoices into accounts. An answer that names no account "
            f"is invalid. A wrong account costs {usd(wrong_cost)} to put right. After an invalid "
            f"answer, a clerk sorts the invoice for {usd(person)}.",
            [
                ["Prompt", "Right", "Wrong", "Invalid"],
                *([name, total - sum(counts), *counts] for name, counts in slips.items()),
            ],
        ],
        Number(
            "What is the accuracy of the prompt Alder itself, without the clerk?",
            SHARE,
            right / total,
            f"Every invoice counts: {right} / {total}.",
            [
                (right / (right + wrong), "You dropped the invalid answers. Count them."),
                (1 - wrong / total, "You counted the invalid answers as right."),
            ],
        ),
        Choice(
            "With the clerk, which prompt costs least?",
            {name: -cost for name, cost in costs.items()},
            10,
            f"Price the wrong answers and the invalid ones. In all, {priced(costs)}.",
        ),
    )


def listing_cascade(dice: Dice) -> Question:
    """Price a cascade, and decide which rows are worth passing on."""
    call, mistake = dice.whole(1, 4) / 100, dice.whole(10, 60, 5) / 100
    unsure, sure = dice.whole(2000, 4000, 500), dice.whole(5000, 8000, 500)
    cheap = dice.whole(450, 900, 10), dice.whole(300, 800, 10)
    dear = dice.whole(150, 400, 10), dice.whole(50, 250, 10)
    cascade = (dear[0] + cheap[1]) * mistake + unsure * call
    costs = {
        "The cheap model alone": sum(cheap) * mistake,
        "The cascade": cascade,
        "The language model alone": sum(dear) * mistake + (unsure + sure) * call,
    }
    return Question(
        [
            "A marketplace checks its listings. A cheap model is free to run, and a call to a "
            f"language model costs {usd(call)}. A mistake costs {usd(mistake)}. A cascade passes "
            "on only the listings of which the cheap model is unsure.",
            [
                ["The cheap model is", "Listings", "Its mistakes", "Language model's mistakes"],
                ["Unsure", unsure, cheap[0], dear[0]],
                ["Sure", sure, cheap[1], dear[1]],
            ],
        ],
        Number(
            "What does the cascade cost on all these listings?",
            AMOUNT,
            cascade,
            f"({dear[0]} + {cheap[1]}) × {num(mistake)} for the mistakes, and {unsure:,} × "
            f"{num(call)} for the calls.",
            [
                (cascade - unsure * call, "You left out the calls."),
                (cascade + sure * call, "Only the listings that are passed on need a call."),
                (
                    cascade + cheap[0] * mistake,
                    "The cheap model's answer is not used on the listings that it passes on.",
                ),
            ],
        ),
        Choice(
            "Which system costs least?",
            {name: -cost for name, cost in costs.items()},
            3,
            f"In all, {priced(costs)}.",
        ),
    )


TEMPLATES = [invoice_prompts, listing_cascade]
