"""Lesson 0: its claims, with the model fitted afresh on 20 splits, and its routes' times."""

import re

import numpy as np
import pytest

import evalkit as ek
from tests.stories.halves import held_out_halves
from tests.stories.resamples import earned, stakes
from tools.contents import entry
from tools.notebooks import find_sources, key_of, read_source
from tools.pace import Sitting

CALLS = stakes(8, 92)
SIGNPOST = re.compile(r"(?s)> \*\*One-hour path:\*\*(?:.*?\]\((\d\d|#[^)]+))?")


@pytest.fixture(scope="module")
def sweeps():
    bank = ek.datasets.load_bank()
    y = bank["subscribed"].to_numpy()
    features = bank.drop(columns=["subscribed", "period", "day", "campaign"]).filter(
        regex="^(?!p_)"
    )
    return [ek.threshold_sweep(y[rows], p[:, 1]) for rows, p in held_out_halves(features, y)]


def test_money_f1_and_accuracy_want_thresholds_far_apart(sweeps):
    for sweep in sweeps:
        money, f1, accuracy = (sweep.best(metric).threshold for metric in (CALLS, "f1", "accuracy"))
        assert f1 > 1.5 * money and accuracy > 1.5 * f1


def test_the_losses_hold_on_clients_that_did_not_choose_the_thresholds(sweeps):
    bank = ek.datasets.load_bank()
    for seed in range(20):
        chooses = np.random.RandomState(seed).rand(len(bank)) < 0.5
        old, new = (
            ek.threshold_sweep(bank["subscribed"][rows], bank["p_shuffled"][rows])
            for rows in (chooses, ~chooses)
        )
        money, f1, accuracy = (
            new.at(old.best(metric).threshold).expected_value(CALLS)
            for metric in (CALLS, "f1", "accuracy")
        )
        assert f1 < 0.9 * money and accuracy < 0.5 * money
    for sweep in sweeps:
        assert earned(sweep, "f1", CALLS) < 0.9 * sweep.best(CALLS).score
        assert earned(sweep, "accuracy", CALLS) < 0.5 * sweep.best(CALLS).score


def test_lower_thresholds_waste_most_extra_calls_and_still_earn_more(sweeps):
    for sweep in sweeps:
        high, middle, low = (sweep.at(threshold) for threshold in (0.5, 0.2, 0.1))
        assert high.accuracy() > middle.accuracy() > low.accuracy()
        assert high.f1() < middle.f1() > low.f1()
        assert high.expected_value(CALLS) < middle.expected_value(CALLS) < low.expected_value(CALLS)
        assert low.tp - high.tp < low.fp - high.fp < 11 * (low.tp - high.tp)


def test_calling_nobody_is_nearly_as_accurate_as_the_best_threshold(sweeps):
    for sweep in sweeps:
        assert sweep.at(1).accuracy() > sweep.best("accuracy").score - 0.02


def test_cheaper_catches_raise_moneys_threshold_past_f1s_towards_accuracys(sweeps):
    for sweep in sweeps:
        dear, middling, cheap = (sweep.best(stakes(8, catch)).threshold for catch in (92, 20, 10))
        assert dear < middling < cheap
        assert sweep.best("f1").threshold < cheap


def one_hour_path():
    """The cells that a reader meets by following the signposts from the top of lesson 0."""
    lesson = "00"
    while lesson:
        (source,) = find_sources([lesson])
        cells, lesson, skip_to = read_source(source).cells, None, ""
        for cell in cells:
            if skip_to and f"# {skip_to}\n" not in cell.source + "\n":
                continue
            skip_to = ""
            if "box" not in cell.metadata.get("tags", []):
                yield cell, key_of(source)
            if signpost := SIGNPOST.search(cell.source):
                if not (signpost[1] or "").startswith("#"):
                    lesson = signpost[1]
                    break
                skip_to = signpost[1][1:].replace("-", " ")


def test_the_one_hour_path_takes_an_hour_and_ends_with_the_manager():
    path, cells = Sitting(), []
    for cell, lesson in one_hour_path():
        path.add(cell, lesson)
        cells.append(cell)
    assert "that is the end" in cells[-1].source
    assert any("## Say it to a manager" in cell.source for cell in cells)
    assert path.minutes == 60, path


def test_each_route_states_its_lessons_time_to_within_half_an_hour():
    text = "\n".join(cell.source for cell in read_source(*find_sources(["00"])).cells)
    routes = re.findall(r"(?m)^\| [^|]+ \| ((?:\d+(?:, | to )?)+) \| (\d+½?) \|$", text)
    hours = {}
    for route, _ in routes:
        spans = [[int(end) for end in span.split(" to ")] for span in route.split(", ")]
        lessons = [str(number) for span in spans for number in range(span[0], span[-1] + 1)]
        hours[route] = sum(sum(entry(source).minutes) for source in find_sources(lessons)) / 60
    assert len(routes) >= 4
    stated = {route: float(time.replace("½", ".5")) for route, time in routes}
    assert stated == pytest.approx(hours, abs=0.5)
