"""Each recipe stays right when a reader swaps in awkward data."""

import ast
import re
import sys
import tempfile
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tests.lessons.committed import cells_of
from tools.notebooks import find_sources

DATA, PLAIN, EVALKIT = "# --- Your data ---", "# --- The recipe ---", "# --- With evalkit ---"


class Recipe(NamedTuple):
    question: str
    introduction: str
    source: str
    output: str

    def run(self, data=(), *, evalkit=True):
        """The names left by a run in which ``data`` replaces the stand-in data."""
        start = self.source.index(PLAIN if PLAIN in self.source else EVALKIT)
        end = None if evalkit else self.source.index(EVALKIT)
        names = {}
        exec(self.source[:start], names)
        names.update({name: value for name, value in dict(data).items() if name in names})
        exec(self.source[start:end], names)
        return names


CELLS = cells_of(*find_sources(["A"]))
RECIPES = [
    Recipe(
        above.source.partition("\n")[0].removeprefix("## "),
        above.source,
        cell.source,
        "".join(output.text for output in cell.outputs),
    )
    for above, cell in zip(CELLS, CELLS[1:], strict=False)
    if cell.cell_type == "code"
]

# Words from a recipe's question: what its plain part finds, and the same from evalkit.
RESULTS = {
    "precision and recall": (
        "*counts, precision, recall, f1",
        "cm.tn, cm.fp, cm.fn, cm.tp, cm.precision(), cm.recall(), cm.f1()",
    ),
    "several classes": (
        "*each, each.mean(), micro",
        "*cm.f1(average=None), cm.f1(average='macro'), cm.f1(average='micro')",
    ),
    "most money": (
        "cuts[best], *value",
        "choice.threshold, *ek.threshold_sweep(actual, y_score).expected_value(values)",
    ),
    "best F-score": ("cuts[best], *f", "choice.threshold, *sweep.fbeta(beta)"),
    "given precision": (
        "cuts[best], recall[best], precision[best]",
        "choice.threshold, choice.score, choice.matrix.precision()",
    ),
    "for a budget": (
        "cuts[best], value[best], flags[best]",
        "choice.threshold, choice.score, choice.matrix.tp + choice.matrix.fp",
    ),
    "stakes differ": (
        "*flagged, *gain",
        "*stakes.decide(probabilities), *stakes.expected_gain(probabilities)",
    ),
    "rebalancing": ("corrected", "moved"),
    "for that value": ("low, high", "interval"),
    "my AUC": ("auc", "sweep.roc_auc()"),
    "really better": ("low, high", "interval"),
    "tune the threshold": (
        "tuned, value",
        "choice.threshold, values.realized(y_test, flagged)",
    ),
    "rows are in a database": ("cuts[best], value[best]", "choice.threshold, choice.score"),
}
OWN_TESTS = ["many labels", "really gain"]
INTERVALS = ["for that value", "really better"]
SWEEPS = ["most money", "best F-score", "given precision", "for a budget", "rows are in a database"]
SCORED = [*SWEEPS, "precision and recall", "for that value", "my AUC"]
LABELLED = [*SCORED, "really better", "tune the threshold"]
LABELS = [(0, 1), ("stay", "leave"), (False, True), (2, 1), (1, 0), (-1, 1)]
PRICES = [(0, -2, 0, 8), (0, -1, 0, 1), (0.3, -0.1, -0.7, 0.1), (0, -9, 0, -1), (0, 0, -5, 0)]


@cache
def recipe_for(words):
    (found,) = [recipe for recipe in RECIPES if words in recipe.question]
    return found


def shuffled_series(column, dtype=None):
    """A Series whose index is not its positions, as after a train-test split."""
    return pd.Series(column, np.random.default_rng(0).permutation(len(column)) + 3, dtype)


CONTAINERS = {
    "list": np.ndarray.tolist,
    "array": np.asarray,
    "series": shuffled_series,
    "nullable": lambda column: shuffled_series(column).convert_dtypes(),
}


def awkward_data(seed, container=np.asarray, rows=40):
    """Data for any recipe, with many tied scores and a different coding for each seed."""
    rng = np.random.default_rng(seed)
    actual = rng.permutation(rows) < rows * 0.3
    scores = np.round(rng.random(rows) * 0.8 + 0.2 * actual, 1)
    labels = LABELS[seed % len(LABELS)]
    columns = {
        "y_true": np.take(labels, actual),
        "y_old": np.take(labels, rng.random(rows) < 0.3),
        "y_new": np.take(labels, scores >= 0.6),
        "y_pred": np.take(labels, scores >= 0.6),
        "y_score": scores.astype("float32" if seed % 4 == 3 else "float64"),
        "probabilities": scores,
        "saving": rng.choice([0, 1000, 2000, 6000], rows),
        "n": rng.integers(0, 5, rows),
    }
    return {
        **{name: container(column) for name, column in columns.items()},
        **dict(zip(["negative", "positive"], labels, strict=True)),
        **dict(zip(["tn", "fp", "fn", "tp"], PRICES[seed % len(PRICES)], strict=True)),
        "X": pd.DataFrame({"score": scores}, shuffled_series(scores).index),
        "threshold": [0.7, 0.0, 1.5][seed % 3],
        "beta": [1, 2, 0.5][seed % 3],
        "budget": [0, 7, 15, 1000][seed % 4],
        "floor": [0.3, 0.4][seed % 2],
    }


def assert_parts_agree(words, data=()):
    names = recipe_for(words).run(data)
    plain, expected = (np.array(eval(f"({code})", names), float) for code in RESULTS[words])
    # Two bootstraps draw differently, so their ends agree to a fraction of the width.
    margin = 0.1 * np.ptp(expected) if words in INTERVALS else 0
    np.testing.assert_allclose(plain, expected, atol=margin + 1e-9)
    return names


@pytest.fixture(autouse=True)
def leave_no_files(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)


def test_every_recipe_is_indexed_and_compared():
    assert re.findall(r"\[(.+)\]\(#", CELLS[0].source) == [r.question for r in RECIPES]
    compared = [r for r in RECIPES if PLAIN in r.source and r not in map(recipe_for, OWN_TESTS)]
    assert list(map(recipe_for, RESULTS)) == compared


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.question)
def test_a_recipe_has_its_question_lesson_data_and_result(recipe):
    assert recipe.question.endswith("?") and DATA in recipe.source
    assert re.search(r"\[lesson \d+\]\(", recipe.introduction)
    assert recipe.output


@pytest.mark.parametrize("words", RESULTS)
def test_plain_part_needs_only_numpy_and_scikit_learn(words, monkeypatch, capsys):
    for name in [name for name in sys.modules if name.split(".")[0] == "evalkit"]:
        monkeypatch.setitem(sys.modules, name, None)
    recipe = recipe_for(words)
    with pytest.raises(ImportError):
        exec(recipe.source, {})
    assert capsys.readouterr().out == recipe.output.partition("evalkit:")[0] != ""
    assert set(re.findall(r"(?m)^(?:import|from) (\w+)", recipe.source)) <= {
        "numpy",
        "sklearn",
        "evalkit",
    }


@pytest.mark.parametrize("words", RESULTS)
def test_parts_agree_on_the_stand_in_data(words):
    assert_parts_agree(words)


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("words", RESULTS)
def test_parts_agree_on_ties_text_labels_and_series(words, container):
    first = list(CONTAINERS).index(container) * len(LABELS)
    for seed in range(first, first + len(LABELS)):
        rows, cut = (1000, {"threshold": 0.7}) if words in INTERVALS else (40, {})
        assert_parts_agree(words, awkward_data(seed, CONTAINERS[container], rows) | cut)


@pytest.mark.parametrize("words", SWEEPS)
def test_scores_that_all_tie_are_flagged_together(words):
    data = awkward_data(0) | {"y_score": np.full(40, 0.5), "budget": 40, "tp": 80}
    assert assert_parts_agree(words, data)["choice"].threshold == 0.5


@pytest.mark.parametrize("words", ["most money", "for a budget", "rows are in a database"])
@pytest.mark.parametrize("tp", [1, 2], ids=["a loss", "a tie"])
def test_flagging_nobody_can_be_best(words, tp, capsys):
    data = {"y_true": [0, 1, 0], "y_score": [0.9, 0.5, 0.1], "n": [3, 3, 3], "tp": tp}
    assert_parts_agree(words, data)
    assert "Flag scores >= inf: 0.00 a case" in capsys.readouterr().out


def test_tuning_can_flag_nobody():
    names = assert_parts_agree("tune the threshold", awkward_data(1, rows=200) | {"tp": -1})
    assert names["tuned"] == np.inf and not names["flagged"].any()


def test_counts_from_a_database_give_the_answer_of_the_rows():
    data = awkward_data(1, rows=500)
    groups = pd.DataFrame({name: data[name] for name in ["y_true", "y_score"]}).value_counts()
    counted = recipe_for("rows are in a database").run(
        data | dict(groups.reset_index(name="n").items())
    )
    whole = recipe_for("most money").run(data)
    np.testing.assert_array_equal(counted["cuts"], whole["cuts"])
    np.testing.assert_allclose(counted["value"], whole["value"], atol=1e-12)


@pytest.mark.parametrize("words", LABELLED)
@pytest.mark.parametrize("stray", ["Leave", None, np.nan])
def test_a_stray_label_stops_the_plain_part(words, stray):
    data = awkward_data(1, np.ndarray.tolist)
    data["y_true"][0] = stray
    with pytest.raises(AssertionError, match="two labels"):
        recipe_for(words).run(data, evalkit=False)


@pytest.mark.parametrize("words", LABELLED)
def test_text_labels_that_were_not_declared_stop_the_plain_part(words):
    with pytest.raises(AssertionError, match="two labels"):
        recipe_for(words).run(awkward_data(1) | {"negative": 0, "positive": 1}, evalkit=False)


@pytest.mark.parametrize("words", [*SCORED, "stakes differ", "rebalancing"])
@pytest.mark.parametrize("fault", ["missing", "missing in a nullable column", "two columns"])
def test_faulty_scores_stop_the_plain_part(words, fault):
    data = awkward_data(0) | {"n": np.ones(40)}
    scores = data["y_score"]
    faulty = {
        "missing": np.r_[np.nan, scores[1:]],
        "missing in a nullable column": pd.Series([None, *scores[1:]], dtype="Float64"),
        "two columns": np.c_[1 - scores, scores],
    }[fault]
    with pytest.raises((AssertionError, ValueError)):
        recipe_for(words).run(data | {"y_score": faulty, "probabilities": faulty}, evalkit=False)


@pytest.mark.parametrize(
    ("words", "data", "message"),
    [
        ("given precision", {"y_score": np.full(10, 0.5)}, "No threshold"),
        ("for a budget", {"budget": 0.1}, "not a share"),
        ("for that value", {"threshold": 0.9}, "Too few"),
        ("rebalancing", {"real": 5}, "is a share"),
        ("stakes differ", {"probabilities": [60, 30, 10, 5]}, "one probability"),
        ("really better", {"y_new": np.linspace(0, 1, 1000)}, "two labels"),
    ],
)
def test_an_impossible_request_stops_the_plain_part(words, data, message):
    with pytest.raises(AssertionError, match=message):
        recipe_for(words).run(data, evalkit=False)


def test_a_file_that_is_read_can_go_to_the_report(tmp_path):
    data, file, page = awkward_data(1, rows=200), tmp_path / "mine.csv", tmp_path / "mine.html"
    pd.DataFrame({"left": data["y_true"], "risk": data["y_score"]}).to_csv(file, index=False)
    read = recipe_for("messy file").run({"file": str(file)})
    columns = {name: read[name] for name in ["y_true", "y_score"]}
    report = recipe_for("one page").run(columns | {"positive": "leave", "path": page})["report"]
    assert report.matrix.tp + report.matrix.fn == (data["y_true"] == "leave").sum()
    assert page.read_text(encoding="utf-8") == report.to_html()


def names_set_in(code):
    nodes = ast.walk(ast.parse(code))
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def test_no_recipe_overwrites_the_data_of_another():
    parts = {r.question: re.split(f"{PLAIN}|{EVALKIT}", r.source, maxsplit=1) for r in RECIPES}
    del parts[recipe_for("messy file").question]  # setting y_true and y_score is its job
    data = set().union(*(names_set_in(given) for given, _ in parts.values()))
    assert not data & set().union(*(names_set_in(work) for _, work in parts.values()))


@pytest.mark.parametrize("words", ["most money", "for a budget"])
def test_both_versions_print_the_same_value_on_a_rounding_edge(words):
    for seed in range(20):  # among 400 rows, a value such as 0.085 is common
        names = recipe_for(words).run(awkward_data(seed, rows=400) | {"budget": 60})
        assert f"{names['value'][names['best']]:.2f}" == f"{names['choice'].score:.2f}"


def test_the_interval_for_auc_covers():
    random, y, covered = np.random.RandomState(0), np.repeat([0, 1], [400, 100]), []
    for _ in range(400):
        data = {"y_true": y, "y_score": random.randn(500) + y}
        names = recipe_for("my AUC").run(data, evalkit=False)
        covered.append(abs(names["auc"] - stats.norm.cdf(0.5**0.5)) <= names["reach"])
    assert 0.92 <= np.mean(covered) <= 0.98


@pytest.mark.parametrize(("recall", "margin"), [(0.5, 0.1), (0.8, 0.05), (0.9, 0.02)])
def test_that_many_labels_give_that_margin(recall, margin):
    names = recipe_for("many labels").run({"expected_recall": recall, "margin": margin})
    assert names["high"] - names["low"] == pytest.approx(2 * margin, rel=0.05)


def test_the_gain_against_a_holdout_is_welchs():
    names = recipe_for("really gain").run()
    welch = stats.ttest_ind(*names["parts"], equal_var=False).confidence_interval()
    ends = [names["lead"] - names["reach"], names["lead"] + names["reach"]]
    assert ends == pytest.approx(welch, abs=0.01)


def test_tuning_in_time_order_never_sees_the_future():
    data = awkward_data(1, rows=500)
    flipped = np.r_[data["y_true"][:400], data["y_true"][400:][::-1]]
    one, other = (
        recipe_for("time order").run(data | {"y_true": y}) for y in (data["y_true"], flipped)
    )
    assert one["cut"] == other["cut"] and one["earned"] != other["earned"]


def test_ignoring_customers_overstates_the_evidence(capsys):
    recipe_for("customers recur").run()
    low, high, grouped_low, grouped_high = map(
        float, re.findall(r"-?\d\.\d+", capsys.readouterr().out)
    )
    assert grouped_low < 0 < low < high < grouped_high


def test_weights_that_add_up_to_one_give_the_answer_of_the_counts():
    counted = recipe_for("rows are in a database").run()
    shares = assert_parts_agree("rows are in a database", {"n": np.divide(counted["n"], 1e6)})
    assert shares["cuts"][shares["best"]] == counted["cuts"][counted["best"]] == 0.3


def test_the_interval_from_counts_is_that_of_the_rows():
    names = recipe_for("from counts").run()
    y_true, y_pred = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], np.ravel(names["fetched"]), axis=1)
    ends = names["ek"].estimate(y_true, y_pred, "f1").loc[0, ["low", "high"]]
    assert [names["low"], names["high"]] == pytest.approx([*ends])


def test_a_promised_floor_allows_the_misses_that_the_binomial_does():
    misses = recipe_for("a promise").run()["choice"].matrix.fn
    assert stats.binom.cdf(misses, 500, 0.05) <= 0.05


def test_abstaining_is_costed_on_other_rows_and_needs_no_calibration():
    names = recipe_for("abstain").run()
    answers, right = names["sure"][1::2] >= names["cut"], names["right"][1::2]
    cost = np.where(answers, 4 * ~right, 1).mean()
    assert -names["testing"].at(names["cut"]).expected_value(names["values"]) == pytest.approx(cost)
    bent = recipe_for("abstain").run({"class_scores": names["class_scores"] ** 3})
    assert np.array_equal(bent["sure"][1::2] >= bent["cut"], answers)
    assert cost < min(1, 4 * (~right).mean())


def test_monitoring_is_not_fooled_by_offers_that_work():
    early = recipe_for("month by month").run()["report"].subgroups.query("metric == 'gain'")[:4]
    scores = np.random.RandomState(1).beta(1, 5, 200_000)
    assert early["estimate"].mean() == pytest.approx(np.mean((10 * scores - 2).clip(0)), abs=0.08)


def test_the_queues_printed_rule_flags_what_the_page_says():
    names = recipe_for("review queue").run()
    flags = names["y_score"] * names["amount"] - names["cost"] >= names["report"].threshold
    assert (
        round(120_000 * np.average(flags, weights=names["stands_for"])) == names["report"].flagged
    )
