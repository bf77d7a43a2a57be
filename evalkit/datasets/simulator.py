"""Simulated scores, for when the true probability of each row must be known."""

import math
from numbers import Integral

import numpy as np
import pandas as pd

from .._support.inputs import as_number, as_share
from .._support.sampling import as_generator

HUGE = 1e100  # three such settings can be multiplied without overflow


def simulate(
    n: int = 1000,
    *,
    prevalence: float = 0.2,
    separation: float = 1.5,
    bias: float = 0.0,
    sharpness: float = 1.0,
    random_state: int | np.random.Generator | None = 0,
) -> pd.DataFrame:
    """Simulate labels, a model's scores, and the probabilities it should have given.

    Each row has one hidden measurement, drawn from a normal distribution with standard deviation
    1 whose mean depends on the label. Bayes' rule turns the measurement into ``p_true``, and the
    model reports ``sigmoid(sharpness * logit(p_true) + bias)``. By default it is calibrated.

    Parameters
    ----------
    n
        Number of rows, at least 1.
    prevalence
        Chance that a row is positive, strictly between 0 and 1. The share in a sample varies
        around it, and a small sample may lack a class.
    separation
        Distance between the two means, at least 0. The AUC is about 0.5 at 0, 0.76 at 1, 0.86 at
        1.5 and 0.98 at 3.
    bias
        Added to the log odds: above 0 the scores run high, below 0 low.
    sharpness
        Multiplies the log odds, at least 0: above 1 is overconfident, below 1 too cautious, and 0
        gives every row the same score.
    random_state
        A seed, a NumPy generator, or None for new rows at every call. For one seed, ``bias`` and
        ``sharpness`` change only ``y_score``, and ``separation`` leaves the labels alone.

    Returns
    -------
    DataFrame of shape (n, 3)
        ``y_true`` (0 or 1), ``y_score`` and ``p_true``. Extreme settings can round a probability
        to exactly 0 or 1.

    Examples
    --------
    >>> honest = simulate(500)
    >>> honest.columns.tolist()
    ['y_true', 'y_score', 'p_true']
    >>> honest["y_score"].equals(honest["p_true"])
    True
    >>> inflated = simulate(500, bias=1.0)
    >>> bool((inflated["y_score"] > inflated["p_true"]).all())
    True
    """
    if isinstance(n, bool) or not isinstance(n, Integral) or n < 1:
        raise ValueError(f"n must be an integer of at least 1, such as 1000; got {n!r}.")
    prevalence, rng = as_share(prevalence, "prevalence"), as_generator(random_state)
    separation = as_number(separation, "separation", 0, HUGE)
    bias = as_number(bias, "bias", -HUGE, HUGE)
    sharpness = as_number(sharpness, "sharpness", 0, HUGE)

    y_true = (rng.random(n) < prevalence).astype(np.int64)
    measurement = rng.standard_normal(n) + separation * (y_true - 0.5)

    # With means at -d/2 and +d/2, the log likelihood ratio at x is d * x.
    log_odds = math.log(prevalence / (1 - prevalence)) + separation * measurement
    with np.errstate(over="ignore", under="ignore"):
        p_true, y_score = 1 / (1 + np.exp([-log_odds, -(sharpness * log_odds + bias)]))
    return pd.DataFrame({"y_true": y_true, "y_score": y_score, "p_true": p_true})
