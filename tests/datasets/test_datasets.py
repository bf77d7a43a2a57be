import itertools
from importlib.resources import files
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from evalkit.datasets import (
    load_bank,
    load_churn,
    load_credit,
    load_diabetes,
    load_entities,
    load_jobs,
    load_loans,
    load_prompt_examples,
    load_prompts,
    load_reviews,
    load_searches,
    load_shoppers,
    simulate,
)

LOADERS = [load_churn, load_loans, load_jobs, load_credit, load_bank, load_diabetes, load_reviews]
LENGTHS = ["VF", "F", "M", "L"]


def logit(p):
    return np.log(p / (1 - p))


def refit(features, y):
    """Out-of-fold probabilities from the kind of model a learner would write."""
    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return cross_val_predict(model, pd.get_dummies(features), y, cv=folds, method="predict_proba")


@pytest.mark.parametrize(
    ("load", "shape", "first_columns"),
    [
        (load_churn, (5000, 16), "churned p_logistic p_boosted"),
        (load_loans, (9857, 13), "bad p_logistic amount rate"),
        (load_jobs, (4331, 12), "length p_VF p_F p_M p_L"),
        (load_credit, (1000, 22), "bad p_logistic amount"),
        (load_bank, (45211, 20), "subscribed period p_shuffled p_forward p_undersampled"),
        (load_diabetes, (4741, 9), "diabetes p_logistic p_screening diagnosed group"),
        (load_reviews, (3708, 24), "negative p_distilbert vader review rating_1"),
        (load_prompt_examples, (30, 5), "negative p_plain plain open text"),
        (load_shoppers, (23570, 4), "returned days_to_return joined cds"),
        (load_entities, (16250, 4), "tag bert sentence report"),
        (load_searches, (1352, 4), "grade rank_tfidf rank_minilm query"),
    ],
)
def test_shape_and_columns(load, shape, first_columns):
    table, names = load(), first_columns.split()
    assert table.shape == shape
    assert table.columns[: len(names)].tolist() == names
    with_gaps = ["p_forward", "p_screening", "days_to_return"]
    assert table.drop(columns=with_gaps, errors="ignore").notna().all(axis=None)


@pytest.mark.parametrize(
    ("load", "prevalence"),
    [
        (load_churn, 0.1414),
        (load_loans, 0.0525),
        (load_credit, 0.3),
        (load_bank, 0.117),
        (load_diabetes, 0.1934),
        (load_reviews, 0.3323),
    ],
)
def test_prevalence(load, prevalence):
    y = load().iloc[:, 0]
    assert y.dtype == np.int64
    assert set(y) == {0, 1}
    assert y.mean() == pytest.approx(prevalence, abs=1e-4)


@pytest.mark.parametrize(
    ("load", "score", "auc"),
    [
        (load_churn, "p_logistic", 0.824),
        (load_churn, "p_boosted", 0.928),
        (load_loans, "p_logistic", 0.752),
        (load_credit, "p_logistic", 0.792),
        (load_bank, "p_shuffled", 0.762),
        (load_bank, "p_undersampled", 0.762),
        (load_bank, "p_forward", 0.707),
        (load_diabetes, "p_logistic", 0.773),
        (load_diabetes, "p_screening", 0.729),
        (load_reviews, "p_distilbert", 0.879),
    ],
)
def test_auc(load, score, auc):
    table = load().dropna(subset=score)
    assert roc_auc_score(table.iloc[:, 0], table[score]) == pytest.approx(auc, abs=1e-3)


@pytest.mark.parametrize("load", LOADERS)
def test_scores_have_four_decimals_and_finite_log_odds(load):
    scores = load().filter(regex="^p_").to_numpy()
    scores = scores[~np.isnan(scores)]
    assert 0 < scores.min() < scores.max() < 1
    np.testing.assert_array_equal(scores, scores.round(4))


@pytest.mark.parametrize("load", LOADERS)
def test_changing_a_table_does_not_reach_the_next_caller(load):
    table = load()
    table.iloc[0, 1] = -1
    assert load().iloc[0, 1] > 0


@pytest.mark.parametrize("load", [load_churn, load_loans, load_credit])
def test_shipped_features_reproduce_the_logistic_scores(load):
    table = load()
    features = table.iloc[:, 1:].filter(regex="^(?!p_)")
    p = refit(features, table.iloc[:, 0])[:, 1]
    assert np.abs(p - table["p_logistic"]).mean() < 0.02


def test_job_probabilities_sum_to_one_and_match_their_classes():
    jobs = load_jobs()
    p = jobs[[f"p_{name}" for name in LENGTHS]].to_numpy()
    np.testing.assert_allclose(p.sum(axis=1), 1, rtol=0, atol=1e-12)
    likeliest = np.array(LENGTHS)[p.argmax(axis=1)]
    assert f1_score(jobs["length"], likeliest, average="micro") == pytest.approx(0.746, abs=1e-3)
    assert f1_score(jobs["length"], likeliest, average="macro") == pytest.approx(0.642, abs=1e-3)


def test_bank_is_in_date_order_and_hides_the_leak():
    bank = load_bank()
    assert bank["period"].is_monotonic_increasing
    assert bank.groupby("period").size().tolist() == [9043, 9042, 9042, 9042, 9042]
    np.testing.assert_array_equal(bank["p_forward"].isna(), bank["period"] == 1)
    assert "duration" not in bank


def test_duration_comes_last_and_only_on_request():
    bank = load_bank(duration=True)
    pd.testing.assert_frame_equal(bank.iloc[:, :-1], load_bank())
    assert roc_auc_score(bank["subscribed"], bank["duration"]) == pytest.approx(0.808, abs=1e-3)


def test_odds_correction_undoes_the_undersampling():
    bank = load_bank()
    prevalence = bank["subscribed"].mean()
    corrected = 1 / (1 + np.exp(-logit(bank["p_undersampled"]) - logit(prevalence)))
    assert bank["p_undersampled"].mean() > 3 * prevalence
    assert corrected.mean() == pytest.approx(prevalence, abs=0.002)


@pytest.mark.parametrize("score", ["p_logistic", "p_screening"])
def test_diabetes_scores_come_from_four_features_and_not_the_group(score):
    adults = load_diabetes().dropna(subset=score)
    p = refit(adults[["age", "bmi", "waist", "sex"]], adults["diabetes"])[:, 1]
    assert np.abs(p - adults[score]).mean() < 0.001


def test_only_the_undiagnosed_are_screened():
    adults = load_diabetes()
    diagnosed = adults["diagnosed"] == 1
    assert adults["p_screening"].isna().equals(diagnosed)
    assert adults["diabetes"][diagnosed].all()
    assert (adults["age"].min(), adults["age"].max(), adults["group"].nunique()) == (20, 80, 6)


def test_prompts_hold_rows_of_reviews_and_only_plain_was_put_to_the_odd_ones():
    prompts, reviews = load_prompts(), load_reviews()
    assert prompts.shape == (1000, 17)
    reviews["votes"] = (reviews.filter(like="rating_") < 0).sum(axis=1)
    rows = [table.value_counts(["review", "votes", "negative"]) for table in (prompts, reviews)]
    assert (rows[0] <= rows[1][rows[0].index]).all()
    assert prompts.filter(regex="^plain|_plain|run_|tfidf").notna().all(axis=None)
    others = prompts.filter(regex="either|three|strict|complaint")
    assert others.notna().eq(prompts["review"] % 2 == 0, axis=0).all(axis=None)


def test_a_shopper_returned_if_the_second_order_came_within_a_year():
    shoppers = load_shoppers()
    np.testing.assert_array_equal(shoppers["returned"], shoppers["days_to_return"].between(1, 365))


def test_no_two_sentences_share_a_rank_in_one_search():
    searches = load_searches()
    assert searches["query"].nunique() == 87
    for rank in "rank_tfidf", "rank_minilm":
        assert not searches.duplicated(["query", rank]).any()


def test_a_sentence_is_negative_by_a_strict_majority():
    reviews = load_reviews()
    votes = (reviews.filter(like="rating_") < 0).sum(axis=1)
    np.testing.assert_array_equal(reviews["negative"], votes > 10)
    assert (votes == 10).any()


def test_the_order_of_the_ratings_is_not_random():
    reviews = load_reviews()
    agreement = (reviews.filter(like="rating_") < 0).eq(reviews["negative"], axis=0).mean()
    assert agreement["rating_20"] > agreement.median() + 0.05


def test_low_vader_scores_mean_negative():
    reviews = load_reviews()
    assert roc_auc_score(reviews["negative"], -reviews["vader"]) == pytest.approx(0.774, abs=1e-3)


def test_every_file_is_credited():
    package = files("evalkit.datasets")
    lines = (package / "CREDITS.md").read_text(encoding="utf-8").splitlines()
    headings = " ".join(line for line in lines if line.startswith("## "))
    for file in (package / "data").iterdir():
        assert file.name.removesuffix(".csv.gz") in headings


@pytest.mark.parametrize(("prevalence", "separation"), [(0.2, 1.5), (0.05, 3), (0.7, 1), (0.5, 0)])
def test_simulation_is_calibrated_with_the_stated_prevalence_and_auc(prevalence, separation):
    data = simulate(200_000, prevalence=prevalence, separation=separation)
    assert data["y_true"].mean() == pytest.approx(prevalence, abs=0.005)
    auc = NormalDist().cdf(separation / np.sqrt(2))
    assert roc_auc_score(data["y_true"], data["y_score"]) == pytest.approx(auc, abs=0.005)
    observed, stated = calibration_curve(
        data["y_true"], data["p_true"], n_bins=5, strategy="uniform"
    )
    np.testing.assert_allclose(observed, stated, atol=0.03)


def test_bias_and_sharpness_distort_only_the_score():
    honest, distorted = simulate(), simulate(bias=-0.7, sharpness=1.8)
    pd.testing.assert_frame_equal(honest.drop(columns="y_score"), distorted.drop(columns="y_score"))
    expected = 1.8 * logit(honest["p_true"]) - 0.7
    np.testing.assert_allclose(logit(distorted["y_score"]), expected, atol=1e-9)


def test_separation_leaves_the_labels_alone():
    assert simulate(separation=0.5)["y_true"].equals(simulate(separation=3)["y_true"])


def test_seeds():
    assert simulate().equals(simulate())
    assert simulate(random_state=7).equals(simulate(random_state=np.random.default_rng(7)))
    assert not simulate().equals(simulate(random_state=1))
    assert not simulate(random_state=None).equals(simulate(random_state=None))


def test_numpy_scalars_are_accepted():
    assert simulate(np.int32(1), prevalence=np.float32(0.5)).equals(simulate(1, prevalence=0.5))


def test_extreme_settings_give_probabilities_without_warnings():
    sizes = [0, 1e-300, 50, 1e100]
    settings = itertools.product([5e-324, 0.5, 1 - 1e-16], sizes, sizes, [-1e100, 0, 1e100])
    for prevalence, separation, sharpness, bias in settings:
        with np.errstate(all="raise"):
            data = simulate(
                20, prevalence=prevalence, separation=separation, sharpness=sharpness, bias=bias
            )
        assert ((data >= 0) & (data <= 1)).all(axis=None)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("n", [0, -1, 2.5, 1e3, "10", True, None]),
        ("prevalence", [0, 1, 20, -0.1, np.nan, "0.2", [0.2]]),
        ("separation", [-1, np.inf, None]),
        ("bias", [np.nan, -np.inf]),
        ("sharpness", [-1, np.inf]),
        ("random_state", [-1, 0.5, "seed"]),
    ],
)
def test_bad_arguments_are_named(name, values):
    for value in values:
        with pytest.raises(ValueError, match=f"^{name} "):
            simulate(**{name: value})
