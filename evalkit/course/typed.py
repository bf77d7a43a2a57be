"""Read an answer as people type one: "2.5%", "1 in 40", "20 x 195", "0,9 0,6", "10,000 people".

The site's ``typed.js`` takes its rewrites from here, and is tested on the same table of cases.
"""

import math
import re
from collections.abc import Sequence

from .._support.numbers import readings

Rewrite = tuple[str, str]  # a pattern that means the same in JavaScript, and its replacement

HUNDREDTH = r"%|¢|(?<![a-z])(per ?cent(age points?)?|cents?)\b|(?<=\d) ?c$"
OPERAND = r"(?= ?[-(√.\d])"
WORD = r"(?<![\d.])[a-zà-ÿ_][\wà-ÿ]*([-'’][a-z]\w*)*"
FIGURE = r"(?<![\d.])\({0,2}\.?\d[\d.]*(,\d{3})*%?\){0,2}"
WORDING: list[Rewrite] = [
    (r"\b(us|usd|eur|gbp)(?=[$\d])", ""),
    (r"(?<![\d%)])(?<![\d%)] )(±|\+/?-|\bplus or minus\b)", ""),  # a give or take
    (r"(?<=[\d%]) ?\([\d.,]+ ?%\)|(?<=%) ?\([\d.,]+\)", ""),  # said again, as in 0.75 (75%)
    (r"&|\band\b|[≤≥→]|->|(?<=[\d%]) ?[<>]=?(?!/)|[<>]=?(?= ?[-$.\d])", ";"),
    (r"[$€£]|\b(np|math)\.|\.(?= |$)", ""),
    (r"\b(?!x\d)[a-z_]+\d\w*\b(?!\()", " "),  # a name, such as F1
    (r"(?<=\d)(?=[a-z])(?!e[-+]?\d)", " "),
    (r"[−–]|\b(minus|negative)\b", "-"),
    (r"\bplus\b", "+"),
    (r"\^", "**"),
    (r"²|\bsquared\b", "**2"),
    (r"\bsqrt\b", "√"),
    (HUNDREDTH, "%"),
    (rf"(?<=%) ?of\b|([×·]|(?<=[\d)%]) ?x|\btimes\b){OPERAND}", "*"),
    (rf"÷|(?<=[\d)] )([a-z]+ )?(in|out of|of|per|over|divided by)\b{OPERAND}", "/"),
    (r"(?<=\d) (k|thousand)\b", "K"),
    (r"(?<=\d) million\b", "M"),
    (r"(?<=[\d)])\(", "*("),
    (rf"{FIGURE}( ?[-+*/] ?{FIGURE})+ ?=(?= ?-?\.?\d)", " "),  # the working before a result
    (r"[a-z]\w*\(", "?"),  # any other function is refused, and not passed over as a word
    (rf"(/ ?)?{WORD}|×|[\"'{{}}≈~]", " "),  # names and units
    (r"\( *\)", " "),
]
IN_HUNDREDTHS: list[Rewrite] = [(HUNDREDTH, " "), (r"\$", "100*"), (r" ?dollars?\b", "*100")]
ONE_NUMBER: list[Rewrite] = [(r".*[=:](?= *[-+(√.\d])", ""), (r"(?<=\d) (?=\d{3}(?!\d))", "'")]
# While a list has too few entries, each of these in turn is taken to stand between two.
SEPARATORS: list[Rewrite] = [
    (r"[=:]", ";"),
    (r",", ";"),
    (r"(?<=[\d%]) +(?=[-+]\d)|(?<=[\d%])-(?=\d)", ";"),
    (r"(?<=[\d%]) - (?=\.?\d)", ";"),
]
FOR_ALL = r"\b(all|both|each)\b"  # one number then stands for the whole list
TOKEN = r"\.?\d+([.,']\d+)*(e[-+]?\d+)?|\*\*|\S"
SCALES = {"%": 0.01, "K": 1e3, "M": 1e6}


def rewrites(size: int, in_hundredths: bool) -> list[Rewrite]:
    """What turns the words for ``size`` numbers into arithmetic."""
    return IN_HUNDREDTHS * in_hundredths + WORDING + ONE_NUMBER * (size == 1)


def separators(size: int) -> list[Rewrite]:
    return SEPARATORS if size > 1 else SEPARATORS[:1]


def read_typed(
    text: str, size: int, keys: Sequence[str] = (), in_hundredths: bool = False
) -> list[float] | None:
    """The numbers in ``text``, of which ``size`` are expected, or None if it cannot be read.

    If it names all the ``keys``, the numbers are put in the order of those.
    """
    text = " ".join(text.lower().split())
    for_all = re.search(FOR_ALL, text)
    text, order = _without_keys(text, keys)
    for pattern, instead in rewrites(size, in_hundredths):
        text = re.sub(pattern, instead, text)
    found = []
    for pattern, instead in separators(size):
        text = re.sub(pattern, instead, text)
        found.append(_Arithmetic(text).numbers())
    fitting = [numbers for numbers in found if numbers and len(numbers) == size]
    if fitting and order:
        return [fitting[0][place] for place in order]
    numbers = next(filter(None, fitting + found), None)
    return numbers * size if for_all and numbers and len(numbers) == 1 else numbers


def _without_keys(text: str, keys: Sequence[str]) -> tuple[str, list[int]]:
    """The text less its names, and the place among them at which each key stood."""
    names = [key.lower() for key in map(str, keys) if re.search("[a-zA-Z]", key)]
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = rf"(?<!\w)(?:{either})(?!\w)"
    named = re.findall(pattern, text)
    if len(names) < len(keys) or sorted(named) != sorted(names):
        return text, []
    return re.sub(pattern, ";", text), [named.index(name) for name in names]


class _Arithmetic:
    """Calculations in a row. Brackets may hold one calculation, or a row of their own."""

    def __init__(self, text: str) -> None:
        self._tokens = [token[0] for token in re.finditer(TOKEN, text)]

    def numbers(self) -> list[float] | None:
        try:
            numbers = self._row()
        except (ArithmeticError, IndexError, RecursionError, ValueError):
            return None
        return numbers if not self._tokens and all(map(math.isfinite, numbers)) else None

    def _take(self, *wanted: str) -> str:
        return self._tokens.pop(0) if self._tokens and self._tokens[0] in wanted else ""

    def _row(self) -> list[float]:
        numbers = []
        while self._tokens and self._tokens[0] not in ")]":
            numbers += [] if self._take(",", ";") else self._sum()
        return numbers

    def _sum(self) -> list[float]:
        value = self._product()
        while sign := self._take("+", "-"):
            (left,), (right,) = value, self._product()
            value = [left + right if sign == "+" else left - right]
        return value

    def _product(self) -> list[float]:
        value = self._signed()
        while sign := self._take("*", "/"):
            (left,), (right,) = value, self._signed()
            value = [left * right if sign == "*" else left / right]
        return value

    def _signed(self) -> list[float]:
        if sign := self._take("+", "-", "√"):
            (inner,) = self._signed()
            return [math.sqrt(inner) if sign == "√" else -inner if sign == "-" else inner]
        value = self._operand()
        if scale := self._take(*SCALES):
            value = [entry * SCALES[scale] for entry in value]
        if self._take("**"):
            (base,), (power,) = value, self._signed()
            return [math.pow(base, power)]
        return value

    def _operand(self) -> list[float]:
        if opening := self._take("(", "["):
            inside = self._row()
            if not self._take(")" if opening == "(" else "]"):
                raise ValueError("A bracket is left open.")
            return inside
        return [[*readings(self._tokens.pop(0)).values()][0]]
