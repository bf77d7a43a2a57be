"""An exercise, and the judging of an answer to it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

import numpy as np

from .matching import Target, agrees, by_key, entries, hits, is_number, plain, shown, targets
from .typed import read_typed

CLOSE = (
    "That is close, but not close enough. Check your method, round only at the end, and keep "
    "three significant figures."
)
PERCENTAGE = "That is a percentage. Give it as a share: divide by 100."
SIGN = "The size is right and the sign is not. Read again which way the question counts."
NO_RETURN = "A function gives `None` when it ends without a `return`."
UNREADABLE = "That is not a number or a calculation. Try a form such as 0.25, 25% or (3 + 2) / 20."


class Verdict(NamedTuple):
    status: str  # "untouched", "right" or "wrong"
    message: str


class Rule(TypedDict):
    """The verdict on any answer whose entries all hit their targets."""

    targets: list[Target]
    status: str
    message: str


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A question, with what it takes to judge an answer and to explain a wrong one.

    Parameters
    ----------
    name
        The variable that the learner sets.
    answer
        A number, a word, a list of those, or a function. An ``int`` is a count and must be
        exact. A ``float`` must be right to three significant figures.
    why, hint, solution
        What a right answer shows; a nudge; and code, with its own imports, that sets ``name``.
    mistakes
        Typical wrong answers, each with what it reveals. They are functions if the answer is.
    tolerance
        How far off a number may be instead, as when it is worked out from rounded figures.
    keys
        The names of the answer's entries, in order. A dict is read by them, never by position.
    in_hundredths
        Whether the question asks for cents or per cent, so that "47.5 cents" is 47.5.
    choices
        The words to choose from, if the answer is a word.
    inputs
        Tuples of arguments on which to call the learner's function.
    find_fault
        For a question with many right answers: it says what is wrong, or returns None.
        It is called as ``find_fault(given)``, or with ``inputs`` as
        ``find_fault(result, *arguments)`` for each call. ``answer`` is then not needed.
    minutes
        How long it should take, which counts towards the time that the lesson states.
    """

    name: str
    answer: Any = None
    why: str
    hint: str
    solution: str
    mistakes: Sequence[tuple[Any, str]] = ()
    tolerance: float | None = None
    keys: Sequence[str] = ()
    in_hundredths: bool = False
    choices: Sequence[str] = ()
    inputs: Sequence[tuple[Any, ...]] = ()
    find_fault: Callable[..., str | None] | None = None
    minutes: int = 3

    def judge(self, given: Any) -> Verdict:
        if _is_blank(given):
            return self._untouched()
        try:
            fault = self._function_fault(given) if self.inputs else self._value_fault(given)
        except _LeftBlank:
            return self._untouched()
        except _Failed as failure:
            fault = str(failure)
        except Exception as error:  # a learner may hand in anything, and Run All must go on
            fault = f"The check could not use that. {type(error).__name__}: {error}"
        return Verdict("wrong", fault) if fault else Verdict("right", self.why)

    def rules(self) -> list[Rule]:
        """The check as plain data: the answer, each slip, then near misses. The first hit decides.

        It is empty if judging takes Python: a function, or a question with ``find_fault``.
        """
        if self.inputs or self.find_fault:
            return []
        answer = entries(self.answer)
        wrong = [(self._slip_targets(slip), said) for slip, said in self.mistakes]
        if all(map(is_number, answer)):
            wrong += self._near_misses(answer)
        return [
            Rule(targets=targets(answer, self.tolerance), status="right", message=self.why),
            *(Rule(targets=wanted, status="wrong", message=said) for wanted, said in wrong),
        ]

    def is_numeric(self) -> bool:
        """Whether the answer is a number or a few, which may be typed as text."""
        return bool(self.rules()) and all(map(is_number, entries(self.answer)))

    def advice(self) -> str:
        """How exact to be, where the question need not say."""
        rounds = self._is_measured() and self.tolerance is None and not self.find_fault
        return "Keep three significant figures." if rounds else ""

    def _is_measured(self) -> bool:
        return any(isinstance(entry, float) for entry in entries(self.answer))

    def _untouched(self) -> Verdict:
        return Verdict("untouched", f"Replace the `...` and run the cell. {self.advice()}".strip())

    def _slip_targets(self, slip: Any) -> list[Target]:
        parts = entries(slip)
        return targets([float(part) for part in parts] if self._is_measured() else parts)

    def _near_misses(self, answer: list[float]) -> list[tuple[list[Target], str]]:
        misses = [(targets([-entry for entry in answer], self.tolerance), SIGN)]
        if not self._is_measured():
            return misses
        misses.append(([targets(entry, 0.05 * abs(entry))[0] for entry in answer], CLOSE))
        for slip, said in self.mistakes:  # a slip, worked out from rounded figures or cut short
            if self.tolerance:
                misses.append((targets(slip, self.tolerance), said))
            misses.append((targets([float(f"{entry:.2g}") for entry in entries(slip)]), said))
        if all(abs(entry) <= 1 for entry in answer):
            misses.append(
                ([targets(100 * entry, 5 * abs(entry))[0] for entry in answer], PERCENTAGE)
            )
        return misses

    def _value_fault(self, given: Any) -> str | None:
        if given is None:
            return f"`{self.name}` is `None`. {NO_RETURN}"
        if self.find_fault:
            fault = self.find_fault(given)
            slips = (said for slip, said in self.mistakes if agrees(given, slip))
            return fault and next(slips, fault)
        if isinstance(given, tuple) and len(given) > 1 and len(entries(self.answer)) == 1:
            return "The answer is one value, and in Python a comma makes two. Write 0.8 or 10000."
        given = plain(by_key(given, self.keys))
        if isinstance(given, dict):
            return self._ask_for_keys()
        if self.is_numeric() and any(isinstance(entry, str) for entry in entries(given)):
            given = self._read("; ".join(map(str, entries(given))))
        for rule in self.rules():
            if hits(given, rule["targets"]):
                return None if rule["status"] == "right" else rule["message"]
        return self._describe_miss(given)

    def _read(self, text: str) -> float | list[float]:
        numbers = read_typed(text, len(entries(self.answer)), self.keys, self.in_hundredths)
        if numbers is None:
            raise _Failed(UNREADABLE)
        return numbers[0] if len(numbers) == 1 else numbers

    def _ask_for_keys(self) -> str:
        if not self.keys:
            return "Give the numbers without names: in a list, in the order of the question."
        return f"Use the keys {', '.join(map(repr, self.keys))}, or give a list in that order."

    def _describe_miss(self, given: Any) -> str:
        parts, answer = entries(given), entries(self.answer)
        if len(parts) != len(answer):
            return f"The answer is {_shape_in_words(self.answer)}."
        if isinstance(answer[0], str | bool):
            choices = ", ".join(f'`"{word}"`' for word in self.choices) or "those in the question"
            return f"{shown(given)} is not it. The choices are {choices}."
        if not all(map(is_number, parts)):
            return UNREADABLE
        right = sum(map(hits, parts, ([aim] for aim in targets(answer, self.tolerance))))
        if right:
            return f"{shown(given)} has {right} of its {len(answer)} entries right."
        return f"{shown(given)} is not it. Open the hint, and check your working step by step."

    def _function_fault(self, function: Any) -> str | None:
        if not callable(function):
            return f"Pass the function itself, `{self.name}`, without calling it."
        results = [
            by_key(run(function, *arguments, shown_as=self._call_text(arguments)), self.keys)
            for arguments in self.inputs
        ]
        for arguments, result in zip(self.inputs, results, strict=True):
            if fault := self._result_fault(result, arguments):
                return " ".join([*self._slips_like(results)[:1], fault])
        return None

    def _result_fault(self, result: Any, arguments: tuple[Any, ...]) -> str | None:
        gave = f"{self._call_text(arguments)} gave {shown(result)}"
        if self.find_fault:
            fault = self.find_fault(result, *deepcopy(arguments))
            return fault and f"{gave}. {fault}"
        expected = _call(self.answer, arguments)
        if isinstance(plain(result), dict) and not isinstance(expected, Mapping):
            return f"{gave}. {self._ask_for_keys()}"
        right = agrees(result, expected, self.tolerance)
        return None if right else f"{gave}, where {shown(expected)} is right."

    def _slips_like(self, results: list[Any]) -> list[str]:
        return [
            said
            for slip, said in self.mistakes
            if all(map(agrees, results, (_call(slip, arguments) for arguments in self.inputs)))
        ]

    def _call_text(self, arguments: tuple[Any, ...]) -> str:
        return f"`{self.name}({', '.join(map(shown, arguments))})`"


def run(function: Callable[..., Any], *arguments: Any, shown_as: str = "Your function") -> Any:
    """Call a learner's function. If it fails or returns nothing, the check ends and says so."""
    try:
        result = _call(function, arguments)
    except Exception as error:  # the learner's own code may raise anything
        raise _Failed(f"{shown_as} raised {type(error).__name__}: {error}") from error
    if _is_blank(result):
        raise _LeftBlank
    if result is None:
        raise _Failed(f"{shown_as} returns nothing. {NO_RETURN}")
    return result


class _LeftBlank(Exception):
    """The learner's function still returns ``...``."""


class _Failed(Exception):
    """The answer cannot be judged, for the reason given."""


def _shape_in_words(answer: Any) -> str:
    rows, size = plain(answer), len(entries(answer))
    if size == 1:
        return "one value"
    if isinstance(rows[0], list):
        return f"a list of {len(rows)} rows, with {size} entries in all"
    return f"a list with {size} entries"


def _is_blank(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    return any(map(_is_blank, value)) if isinstance(value, list | tuple) else value is Ellipsis


def _call(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    with np.errstate(all="ignore"):  # 0/0 may be the very case under test
        result = function(*deepcopy(arguments))
        return list(result) if isinstance(result, Iterator) else result  # it is read twice
