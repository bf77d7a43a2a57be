# %% [markdown] tags=["slide"]
# # 8. Honest thresholds
#
# Many analysts share one churn model. Each takes 100 customers that it has never seen, picks the
# threshold that earns most on them, and reports the result: \$0.58 a customer, on average. Put
# to work on other customers, their thresholds earn \$0.42. Nobody cheated, and the arithmetic is
# right. **Where did the money go?**
# :figures: sample_size, tuning.claimed.mean(), tuning.delivered.mean()

# %% [markdown]
# A number measured on a sample is part truth and part luck. By the end of this lesson you
# will be able to:
#
# - tune a threshold without flattering it, and tell when not to tune;
# - put an interval round a result, by hand and with evalkit;
# - tell whether one model really beats another, and how many rows that takes.
#
# Part 1 takes about 40 minutes, part 2 about 25, and part 3 about 25. They build on
# [calibration](07_calibration_and_base_rates.ipynb).

# %% [markdown] tags=["jupyter-only"]
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first: the outputs are kept, but Python has forgotten them.*

# %%
import numpy as np
import pandas as pd

import evalkit as ek
from evalkit.course import Quiz, show, table
from evalkit.course.lessons import pictures08 as pictures

ek.plots.use_style()
quiz = Quiz("08")

# %% [markdown] tags=["slide"]
# ## Part 1: Why does a tuned result disappoint?
#
# To **tune** a threshold is to try every one on some labelled rows, and keep the best. That gives
# us two figures to compare. What the threshold earns on those same rows is what the analyst
# *claims*. What it earns on all the other customers is what it *delivers*.
#
# The customers are the artificial ones in `churn`, at our usual prices: a true positive earns \$8, and a
# false positive costs \$2.
# :figures: values.tp, values.fp

# %% [markdown]
# The function `analyst` draws one sample of customers, tunes a threshold on it, and returns both
# figures. We call it 200 times, with a different random sample each time.
# :figures: len(tuning)

# %%
churn = ek.datasets.load_churn()
y, p = churn["churned"].to_numpy(), churn["p_logistic"].to_numpy()
values = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=8)
sample_size = 100


def draw(size, seed):
    return np.random.default_rng(seed).choice(len(y), size, replace=False)


def analyst(seed, cut=None):
    rows = draw(sample_size, seed)
    if cut is None:  # tune it
        cut = ek.threshold_sweep(y[rows], p[rows]).best(values).threshold
    earns = np.where(y == 1, 8, -2) * (p >= cut)  # on each customer
    return {"claimed": earns[rows].mean(), "delivered": np.delete(earns, rows).mean()}


# %% tags=["same-slide"]
tuning = pd.DataFrame([analyst(seed) for seed in range(200)])
table({"mean": tuning.mean(), "lowest": tuning.min(), "highest": tuning.max()}, "$.2f")

# %% [markdown] tags=["slide"]
# ### The winner is usually lucky
#
# To see why the claims are too high, take the smallest possible contest. Two thresholds are each
# truly worth 40 cents. A small sample measures each one 10 cents too high or too low, as if by
# tossing a coin. We report whichever measures higher. The two coins can fall in four equally
# likely ways.
#
# | the luck | low, low | low, high | high, low | high, high |
# | :-- | --: | --: | --: | --: |
# | the first measures | 30 | 30 | 50 | 50 |
# | the second measures | 30 | 50 | 30 | 50 |
# | **we report** | **30** | **50** | **50** | **50** |
#
# On average we report 45. Each measurement is fair, but their maximum is too high. This is
# the **winner's curse**.

# %% [markdown] tags=["box"]
# The winner's curse: the best of several fair measurements is too high
#
# **Assume** that thresholds $1, \dots, m$ are truly worth $v_1, \dots, v_m$, and that a sample
# measures each fairly: $E[\hat v_j] = v_j$, where $E$ is the average over samples. Let $w$ be
# the winner, the threshold with the largest $\hat v_j$.
#
# **Then** $E[\hat v_w] \ge \max_j v_j \ge E[v_w]$. On average the winner claims at least what
# the best threshold is worth, and delivers at most that.
#
# **Proof.** Let $b$ be the truly best threshold. In every sample $\hat v_w \ge \hat v_b$,
# because $w$ won, and $v_w \le v_b$, because $b$ is best. Average both over samples, and use
# $E[\hat v_b] = v_b$. ∎
#
# Rows that had no say in $w$ measure it fairly again. Nothing here is special to thresholds:
# it holds for choosing among models too.

# %% [markdown]
# Tuning is the same contest, held among all the thresholds at once. If that is where the money
# went, then the gap between claimed and delivered should vanish when there is no contest. So give
# the same analysts the same customers, and forbid tuning: everybody cuts at break-even, 0.2.
# :figures: values.break_even()

# %% tags=["slide"]
quiz.poll("tune_or_not")
# :figures: sample_size, sample_size

# %% tags=["slide", "answer", "box"]
untuned = pd.DataFrame([analyst(seed, cut=0.2) for seed in range(200)])

rows = {}
for name, results in {"tuned": tuning, "break-even": untuned}.items():
    gap = results["claimed"] - results["delivered"]
    rows[name] = {**results.mean(), "gap": gap.mean(), "give or take": 2 * gap.sem()}
gaps = pd.DataFrame(rows).T
table(gaps, "$.3f", title="Means of 200 analysts, with 100 customers each")

# %% [markdown] tags=["same-slide", "answer"]
# The money never existed. Without tuning, the luck averages out and the gap goes. Tuning claims
# \$0.58 and delivers \$0.42, which is less than the \$0.46 of not tuning at all.
# :figures: tuning.claimed.mean(), tuning.delivered.mean(), untuned.delivered.mean()

# %% [markdown] tags=["slide"]
# Our 200 analysts are a sample too, so each gap has a "give or take", as in lesson 5. Recall that a
# mean's **standard error** is how far it typically moves from one sample to the next:
#
# $$\text{standard error} = \frac{\text{standard deviation of the results}}{\sqrt{\text{number of results}}}$$
#
# Luck seldom moves a mean by more than two standard errors, and that is the give or take.
# :figures: len(tuning)

# %% [markdown]
# The tuned analysts' gaps have a standard deviation of \$0.25. Dividing by $\sqrt{200}$ gives a standard
# error of \$0.018, and twice that is about \$0.04. Their mean gap is several times larger, so it is real.
# The other gap is within its give or take, so it may be nothing but luck.
# :figures: (tuning.claimed - tuning.delivered).std(), len(tuning), (tuning.claimed - tuning.delivered).sem()
# :figures: gaps.loc["tuned", "give or take"]

# %% [markdown]
# On the left of the explorer is one analyst, with a value curve for the rows that they tuned on
# and another for the rest. On the right, each dot is an analyst, or *draw*. Predict each result,
# then try it, and press Reset in between.
#
# 1. Step through draws 1, 2 and 3. Does *every* analyst claim too much?
# :try: draw=1; draw=2; draw=3
# 2. Tune on 20 rows, then on 2,000. Which mean moves further, claimed or delivered?
# :try: rows=20; rows=2000
# 3. Try 200 rows, then 500. How does tuning compare with break-even?
# :try: rows=200; rows=500
# :figures: 2000, 200, 500

# %% tags=["slide"]
ek.widgets.TuningExplorer(y, p, values=values)

# %% [markdown] tags=["answer"]
# Draws 1 and 3 claim too *little*, so it is only the average that is too high. Going from the
# smallest sample to the largest, the mean claim falls from \$0.76 to \$0.50, while the value
# delivered rises only from \$0.32 to \$0.47. So more rows mostly make the claim more honest. For
# this model, whose scores are roughly calibrated, tuning needs about 500 rows just to catch up
# with break-even.
# :figures: tried(rows=20)["claimed"], tried(rows=2000)["claimed"]
# :figures: tried(rows=20)["delivered"], tried(rows=2000)["delivered"], 500

# %% [markdown] tags=["slide"]
# ### Three jobs, three sets of rows
#
# The cure is to measure on rows that had no say in the choice.
#
# - The **training set** fits the model.
# - The **validation set** chooses the threshold, and anything else that you choose.
# - The **test set** measures the result, once. If you change something after looking at it, it has
#   become a validation set.

# %% [markdown] tags=["slide"]
# Three sets take a lot of rows. **Cross-validation** lets the training rows do the validating too. Cut
# them into equal parts, called **folds**, and let each fold take a turn at being left out.
#
# | turn | fold A | fold B | fold C |
# | :-- | :-: | :-: | :-: |
# | 1 | **score** | fit | fit |
# | 2 | fit | **score** | fit |
# | 3 | fit | fit | **score** |
#
# In each turn, we fit a model to two folds and use it to score the third. So every row ends up
# with an *out-of-fold* score, from a model that never saw it, and we can tune on all of those
# scores.

# %% [markdown]
# Five folds are usual, and `churn`'s ready-made scores were made this way. To see the whole routine, we
# set half of the customers aside as a test set, and fit lesson 7's two logistic regressions to the rest.
# The plain one is roughly calibrated. The one with class weights scores far too high.

# %% tags=["box"]
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X = pd.get_dummies(churn.loc[:, "account_length":], drop_first=True).to_numpy(float)
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.5, stratify=y, random_state=0
)


def logistic(**options):
    model = LogisticRegression(solver="newton-cholesky", **options)
    return make_pipeline(StandardScaler(), model)


models = {"plain": logistic(), "weighted": logistic(class_weight="balanced")}
print(f"{len(y_train):,} training rows and {len(y_test):,} test rows")

# %% [markdown] tags=["slide"]
# scikit-learn has two wrappers that change where a model's `predict` cuts.
# `FixedThresholdClassifier` takes the threshold that you give it. `TunedThresholdClassifierCV`
# tunes one by cross-validation, and then refits the model on all the training rows.

# %% [markdown]
# The tuner needs two things from us. The first is our prices, which `value_scorer` wraps up for
# it; without them it tunes for balanced accuracy. The second is a list of thresholds to try, from
# 0 to 1. Its own list stops at the highest score, so it would never try flagging nobody.

# %% tags=["same-slide", "show-code"]
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV

scorer, grid = ek.value_scorer(values), np.arange(101) / 100
fixed, tuned = {}, {}
for name, model in models.items():
    fixed[name] = FixedThresholdClassifier(model, threshold=values.break_even())
    tuned[name] = TunedThresholdClassifierCV(model, scoring=scorer, thresholds=grid)
    fixed[name].fit(X_train, y_train)
    tuned[name].fit(X_train, y_train)

# %% tags=["slide", "box"]
rows = [
    {
        "model": name,
        "tuned threshold": f"{tuned[name].best_threshold_:.2f}",
        "value, tuned": scorer(tuned[name], X_test, y_test),
        "value at break-even": scorer(fixed[name], X_test, y_test),
    }
    for name in models
]
table(rows, "$.2f", title="Churn: value per customer on the test set")

# %% [markdown] tags=["same-slide"]
# Tuning rescues the weighted model. Its scores are too high, but they are in a good order, and
# the tuner simply cuts them higher up. For the plain model, tuning adds just a few cents.

# %% [markdown]
# Report these values from the test set. Do not report the tuner's own `best_score_`, which is the
# winner of a contest and so suffers from the winner's curse.
#
# Are the plain model's few extra cents real? To find out, we repeat the whole routine on twenty
# other splits. Tuning adds about one cent on average, and sometimes it loses, so most of that
# lead was the luck of one split. To judge a *method*, try it on many splits.

# %% tags=["box"]
from sklearn.model_selection import cross_val_predict


def lead_of_tuning(seed):
    train, test = train_test_split(range(len(y)), test_size=0.5, random_state=seed)
    unseen = cross_val_predict(logistic(), X[train], y[train], method="predict_proba")
    cut = ek.threshold_sweep(y[train], unseen[:, 1]).best(values).threshold
    scores = logistic().fit(X[train], y[train]).predict_proba(X[test])[:, 1]
    earns = [values.realized(y[test], scores >= each) for each in (cut, 0.2)]
    return earns[0] - earns[1]


leads = pd.Series([lead_of_tuning(seed) for seed in range(1, 21)])
spread = {"lowest": [leads.min()], "mean": [leads.mean()], "highest": [leads.max()]}
table(spread, "$.2f", title="The plain model, tuned minus break-even, over 20 splits")

# %% [markdown] tags=["slide"]
# ### Many thresholds are nearly the best
#
# Why does tuning add so little? A customer who scores near the best threshold is only just worth
# an offer, so it hardly matters whether they get one. That makes the value curve rounded at the
# top. `near_best` finds the thresholds that earn nearly as much as the peak.

# %% tags=["same-slide"]
everyone = ek.threshold_sweep(y, p)
lowest, highest = everyone.near_best(values, within=0.05)

pictures.plateau(everyone, values, lowest, highest)
show("Any threshold in the band, 0.12 to 0.21, comes within five cents of the peak.")
# :figures: lowest, highest

# %% [markdown]
# The band shows how much room you have, and break-even is inside it. Choose a round number in the band
# that you can explain, and spend your effort on the prices or the model.

# %% [markdown] tags=["slide"]
# ### Split the way the model will be used
#
# A test set is fair only if it is as new to the model as real cases will be. Any route by which a model
# learns what it could not know in use is called **leakage**. Shuffling the rows opens two such routes:
#
# - If a customer has several rows, the model is tested on people whom it has met. Split **by group**.
# - If the world drifts, the model is trained on the future. Split **by time**.

# %% tags=["slide", "box"]
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit

owners = list("ABACABDACBEA")
folds = {
    "KFold, shuffled": KFold(3, shuffle=True, random_state=0).split(owners),
    "GroupKFold": GroupKFold(3).split(owners, groups=owners),
    "TimeSeriesSplit": TimeSeriesSplit(2).split(owners),
}
pictures.splits(owners, {name: list(each)[-1] for name, each in folds.items()})
show("A group split holds out whole customers. A time split holds out the future.")

# %% [markdown]
# The picture shows one turn of each of scikit-learn's three splitters. To make the tuner split by
# time, pass it `cv=TimeSeriesSplit()`. To split by group, pass it
# `cv=list(GroupKFold().split(X, y, groups))`, where `groups` holds each row's customer. Set your
# test rows aside by the same rule.
#
# How much can it matter? The real calls in `bank` were scored twice: from shuffled folds, and by
# models that saw only earlier periods. Period 1 has no past to learn from, so we price periods 2
# to 5. `values.realized` takes the labels and the flags, and gives the value per case.

# %% tags=["slide"]
calls = ek.datasets.load_bank().query("period > 1")
for split, column in {"shuffled": "p_shuffled", "by time": "p_forward"}.items():
    value = values.realized(calls["subscribed"], calls[column] >= 0.2)
    print(f"The same bank calls, split {split}: ${value:.2f} a client")

# %% [markdown] tags=["same-slide"]
# The shuffled split promises nearly twice as much, because its model learnt from calls that
# had not yet been made.

# %% [markdown] tags=["slide"]
# ### Recap of part 1
#
# - The best of many measurements is too high. That is the **winner's curse**.
# - Tune on a **validation set**, or by **cross-validation**, and report on a **test set**.
# - With few rows and calibrated scores, break-even can beat tuning.
# - Prevent **leakage**: split by group when rows are related, and by time when the world drifts.

# %% [markdown]
# ### Exercises for part 1

# %% [markdown] tags=["jupyter-only"]
# Replace each `...` and run the cell. The check says whether you are right, and why.

# %% [markdown]
# **1. The winner's curse.** Now *three* thresholds are each worth 40 cents, and each is measured
# as 30 or 50 by its own toss of a coin. You report the highest. How many cents do you
# report, on average?

# %%
reported = ...
quiz.check("reported", reported)

# %% [markdown]
# **2. Choose a split.** A clinic has 6,000 X-rays of 900 patients, all taken in one month on one
# machine. The model will be used on new patients. Should the split be `"shuffled"`,
# `"by time"` or `"by group"`?
# :figures: 6000, 900

# %%
clinic_split = ...
quiz.check("clinic_split", clinic_split)

# %% [markdown]
# **3. A function.** Find the threshold with the best F1 on the validation set, and return
# the F1 that it delivers on the test set. All four arguments are NumPy arrays. This one needs Python.


# %%
def honest_f1(y_valid, score_valid, y_test, score_test):
    return ...


quiz.check("honest_f1", honest_f1)

# %% [markdown]
# **4. New data.** Use `best` to tune a threshold for reviewing `loans` on the first 1,000
# rows, with `p_logistic` predicting `bad`, at the prices below. What does it deliver on the
# rest, in dollars a loan? This one needs Python.
# :figures: len(first)

# %%
loans = ek.datasets.load_loans()
first, rest = loans.iloc[:1000], loans.iloc[1000:]
reviews = ek.ValueMatrix.binary(tn=0, fp=-600, fn=0, tp=4400)

loans_delivered = ...
quiz.check("loans_delivered", loans_delivered)

# %% [markdown]
# This is a good place to stop. You can now measure a result fairly, and part 2 asks how precise that
# measurement is.

# %% [markdown] tags=["slide"]
# ## Part 2: How much of a result is luck?
#
# Lesson 5's *campaign* caught 11 of its 20 leavers, a recall of 0.55. Another model was tested on five
# frauds, and caught all five. **What could their true recalls be?**
#
# Another sample would have given another recall, so the honest answer is a range, called a
# **confidence interval**. No method can be right every time. A 95% interval comes from a method
# whose range contains the true value for about 19 samples out of 20.
# :figures: 11 / 20, 0.95

# %% [markdown] tags=["slide"]
# ### An interval for a share
#
# Recall, precision and accuracy are all shares: $k$ successes out of $n$. Write 1 for a success
# and 0 for a failure, and a share is just a mean, so part 1's standard error applies. If the true
# share is $r$, those 1s and 0s have a standard deviation of $\sqrt{r(1 - r)}$, and so
#
# $$\text{standard error of a share} = \sqrt{r(1 - r)/n}$$
#
# We do not know $r$, so the quick method uses the measured share instead. For the campaign, that gives
# $\sqrt{0.55 \times 0.45 / 20} = 0.11$. Two standard errors each way make an interval from 0.33 to 0.77.
# :figures: 11 / 20, 9 / 20, (11 * 9 / 20**3) ** 0.5
# :figures: 11 / 20 - 2 * (11 * 9 / 20**3) ** 0.5, 11 / 20 + 2 * (11 * 9 / 20**3) ** 0.5

# %% [markdown] tags=["slide"]
# For five out of five, the quick method gives a standard error of zero, as if the model were
# certainly perfect. That cannot be right.
#
# So turn the question round. Suppose that the true recall is some number, work out the standard
# error from *that* number, and ask whether our result is within two standard errors of it. If the
# true recall is 0.8, the standard error is $\sqrt{0.8 \times 0.2 / 5} = 0.18$, and our result of
# 1 is quite plausible.
# :figures: 0.8, 0.8, 1 - 0.8, (0.8 * 0.2 / 5) ** 0.5

# %% [markdown] tags=["slide"]
# Try lower and lower recalls, until our result stops being plausible.
#
# | if the true recall is | our result, 1, is off by | two standard errors are | plausible? |
# | --: | --: | --: | :-- |
# | 0.8 | 0.20 | 0.36 | yes |
# | 5/9 = 0.56 | 0.44 | 0.44 | only just |
# | 0.4 | 0.60 | 0.44 | no |
#
# The true recalls that pass this test, from 0.56 to 1, make up the **Wilson interval**.
# :figures: 0.8, 1 - 0.8, 2 * (0.8 * 0.2 / 5) ** 0.5
# :figures: wilson(5, 5)[0], 1 - wilson(5, 5)[0], 2 * (5 / 9 * 4 / 9 / 5) ** 0.5
# :figures: 0.4, 1 - 0.4, 2 * (0.4 * 0.6 / 5) ** 0.5, wilson(5, 5)[0]

# %% [markdown]
# That range is wide, and it should be. A model that catches only seven frauds in ten would still catch all
# five with a chance of $0.7^5 = 0.17$, which is as likely as throwing a six.
# :figures: 7 / 10, 0.7**5

# %% [markdown] tags=["slide"]
# You need not search for the ends. At each end, the result is off by exactly two standard errors.
# That is a quadratic equation in $r$, and for $k$ successes out of $n$ its two solutions are
#
# $$\frac{k + 2 \pm 2\sqrt{k(n - k)/n + 1}}{n + 4}$$
#
# For five of five that is $(7 \pm 2)/9$, as we found. The middle of the interval is the share that you would
# get by adding two successes and two failures.

# %% [markdown]
# We used 2 standard errors to keep the arithmetic easy. SciPy uses the more exact 1.96, so its ends can
# differ slightly from ours.
# :figures: 1.96

# %% tags=["same-slide"]
from scipy.stats import binomtest


def wilson(k, n):
    reach = 2 * np.sqrt(k * (n - k) / n + 1)
    return np.array([k + 2 - reach, k + 2 + reach]) / (n + 4)


for k, n in [(11, 20), (5, 5)]:
    check = binomtest(k, n).proportion_ci(method="wilson")
    print(f"{k} of {n}: by hand {wilson(k, n).round(2)}, SciPy {np.round(check, 2)}")

# %% [markdown] tags=["slide"]
# ### An interval for anything: the bootstrap
#
# F1 is not a simple share, or even a mean, so neither Wilson's formula nor lesson 5's give or
# take suits it. We would like one method that works for every metric.
#
# If we could collect many more samples, we would simply see how much the result varies. We have
# only one, so we let it stand in for all the customers, and draw new samples from it. To
# **resample** is to pick a row at random, note it and put it back, until we have as many rows as
# before. Some rows get picked twice, and others not at all.

# %% [markdown] tags=["slide"]
# Here is what five customers earned, in dollars, and two resamples of them.
#
# | | the five customers | their mean |
# | :-- | :-- | --: |
# | our sample | 8, 8, 0, 0, −2 | 2.8 |
# | a resample | 8, 0, 0, −2, −2 | 0.8 |
# | another | 8, 8, 8, 0, 0 | 4.8 |
#
# The **bootstrap** does this thousands of times, and works out the metric for each resample. Drop
# the lowest and the highest results, and the middle 95% that remain are the interval.
# :figures: np.mean([8, 8, 0, 0, -2]), np.mean([8, 0, 0, -2, -2]), np.mean([8, 8, 8, 0, 0]), 0.95

# %% [markdown]
# Let us bootstrap the campaign's value. Of its 100 customers, 11 earned \$8, two cost \$2, and
# the other 87 changed nothing. The histogram shows the means of ten thousand resamples.
# :figures: len(earned), earned.max(), earned.min()

# %% tags=["slide"]
earned = np.repeat([8, -2, 0], [11, 2, 87])
means = np.random.RandomState(0).choice(earned, size=(10_000, 100)).mean(axis=1)
middle = np.quantile(means, [0.025, 0.975])

pictures.resampled_values(means, *middle)
show("We measured $0.84, but the true value could be from 0.4 to 1.4 dollars.")
# :figures: earned.mean(), middle[0], middle[1]

# %% [markdown] tags=["slide"]
# ### What `estimate` does
#
# The bootstrap fails on our five frauds. The sample has no misses, so no resample has any, and
# every resample has a recall of 1. Once again the interval has no width. evalkit's `estimate`
# mends this with two changes to the bootstrap.
#
# **First, it weighs the rows instead of picking them.** A resample counts each row 0, 1, 2 or
# more times. `estimate` gives each row a random **weight**, which is also 1 on average, but need
# not be a whole number. No row ever drops out, so a rare kind of row cannot vanish. One set of
# weights is called a *draw*.

# %% [markdown] tags=["slide"]
# **Second, it adds one imagined row.** A small sample may lack some kind of case by sheer luck,
# so we ask what the next row could do to the result. In half of the draws, we add the row that
# would hurt it most. For recall, that is a miss. In the other half, we add the row that would
# help it most, which is a catch. The imagined row gets a random weight like any other.

# %% [markdown] tags=["slide"]
# Here is one draw for the five frauds, in which the imagined row is a miss.
#
# | | catch | catch | catch | catch | catch | imagined miss |
# | :-- | --: | --: | --: | --: | --: | --: |
# | weight | 0.3 | 1.6 | 0.8 | 2.1 | 0.2 | 1.0 |
#
# The catches' weights add up to 5, and all the weights to 6, so this draw's recall is 5/6 = 0.83.
# As with the bootstrap, we make thousands of draws and keep the middle 95% of the results.
# :figures: 0.3, 1.6, 0.8, 2.1, 0.2, 1.0, (0.3 + 1.6 + 0.8 + 2.1 + 0.2) / 6, 0.95

# %% [markdown] tags=["slide"]
# We can do all this in four lines of NumPy. Its `exponential` gives positive random numbers that
# average 1, and vary about as much as a resample's counts do. Each line of `weights` is one draw.

# %% tags=["same-slide", "show-code"]
weights = np.random.RandomState(0).exponential(size=(10_000, 6))
caught = np.ones((10_000, 6))
caught[::2, 5] = 0  # in every other draw, the imagined sixth row is a miss
recalls = (weights * caught).sum(axis=1) / weights.sum(axis=1)

five = ek.estimate(y_true=[1] * 5, y_pred=[1] * 5, metrics="recall").iloc[0]
print("By hand: {:.2f} to {:.2f}".format(*np.quantile(recalls, [0.025, 0.975])))
print(f"evalkit: {five['low']:.2f} to {five['high']:.2f}")

# %% [markdown]
# The two agree, and both are close to the Wilson interval. Unlike Wilson's formula, though, this
# recipe works for any metric. The imagined row matters only when some kind of case is scarce.
# Among hundreds of mistakes, one more changes little, and you get much the same as the bootstrap.
#
# To use `estimate`, give it the labels, the decisions and the metrics that you want. Here is the
# campaign, with one row for each customer.

# %%
left, offered = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], [78, 2, 9, 11], axis=1)
table(ek.estimate(left, offered, {"value": values, "recall": "recall"}), ".2f")

# %% [markdown] tags=["slide"]
# ### When rows are related
#
# All these intervals assume that every row is a fresh piece of evidence. That is false when one
# customer has several rows, because those rows tend to be right or wrong together.
#
# To see the harm, let the F1 of all of `churn` be the truth. We draw forty samples of 200
# customers, and count how many of their intervals miss it. Then we try the extreme case, in which
# each customer's row is copied five times.
# :figures: 200


# %% tags=["slide", "box"]
def error(seed, copies=1, grouped=False):
    """One sample's interval for F1, minus the F1 of all the customers."""
    rows = np.repeat(draw(200, seed), copies)
    found = ek.estimate(y[rows], p[rows] >= 0.2, "f1", groups=rows if grouped else None)
    return found.loc[0, ["low", "high"]].to_numpy(float) - everyone.at(0.2).f1()


trials = {
    "unrelated rows": {},
    "five rows each": {"copies": 5},
    "five rows each, with groups=": {"copies": 5, "grouped": True},
}
errors = {
    name: [error(seed, **how) for seed in range(40)] for name, how in trials.items()
}
pictures.intervals(errors, "F1")
show("Each upright line is an interval. The dark ones miss the true F1, at 0.")

# %% [markdown]
# In the top panel, about one interval in 20 misses, as promised. In the middle panel, the copies
# look like five times the evidence, although they tell us nothing new. The intervals shrink, and
# far too many miss.
#
# The bottom panel shows the cure. Pass `groups=` with each row's customer, and `estimate` draws
# one weight for each customer, which all of that customer's rows share.
#
# An interval allows for the luck of the sample, but not for the winner's curse. So you must still
# measure on rows that did not tune the threshold.

# %% [markdown] tags=["slide"]
# ### Recap of part 2
#
# - Give every result a **confidence interval**. For a share, use the **Wilson interval**.
# - The **bootstrap** works for any metric, but it cannot see what a small sample lacks. `estimate`
#   adds an imagined row to allow for that.
# - Related rows hold less evidence than they seem to, so pass `groups=`.

# %% [markdown]
# ### Exercises for part 2
#
# **5. By hand.** A model flags 16 payments, and 12 of them are frauds. What is the Wilson interval for its
# precision? Give `[low, high]`, to two decimals.

# %%
precision_range = ...
quiz.check("precision_range", precision_range)

# %% [markdown]
# **6. One draw.** A model flags four payments. In one of `estimate`'s draws, its three catches weigh 0.5,
# 1.5 and 2, its false alarm weighs 1, and the imagined row weighs 3. What is this draw's precision if the
# imagined row hurts as much as it can, and if it helps as much as it can? Give `[hurts, helps]`.
# :figures: catch_weights[0], catch_weights[1]

# %%
catch_weights, alarm_weight, imagined_weight = [0.5, 1.5, 2], 1, 3

one_draw = ...
quiz.check("one_draw", one_draw)

# %% [markdown]
# **7. Related rows.** A model is right on 80% of 400 rows. You then learn that there are only 100
# customers, and that each one's row was copied four times. What is the honest standard error of that
# accuracy, as a share? Use the quick method.
# :figures: share_right, row_count, customer_count

# %%
share_right, row_count, customer_count = 0.8, 400, 100

honest_error = ...
quiz.check("honest_error", honest_error)

# %% [markdown]
# This is a good place to stop. You can now say how precise one result is, and part 3 compares two.

# %% [markdown] tags=["slide"]
# ## Part 3: Is one model really better?
#
# One model scores a little higher than another on the same cases. Is that skill, or luck?

# %% [markdown] tags=["slide"]
# ### Count the disagreements
#
# Two teams each test a new model against an old one on 100 cases. Both find that accuracy rises from 80%
# to 86%. A **table of disagreements** shows where those six extra right answers came from.
#
# | | both right | only new right | only old right | both wrong |
# | :-- | --: | --: | --: | --: |
# | first team | 80 | **6** | **0** | 14 |
# | second team | 73 | **13** | **7** | 7 |
# :figures: 73 + 13 + 7 + 7, (73 + 7) / 100, (73 + 13) / 100

# %% tags=["same-slide"]
quiz.poll("two_teams")

# %% [markdown] tags=["slide"]
# The cases on which the models agree cannot tell us which is better. Only the disagreements can.
# Suppose for a moment that the two models are equally good. Then each is as likely as the other
# to win a disagreement, like the toss of a fair coin. How often would coins give a result as
# lopsided as each team's?
#
# - Six coins can fall in $2^6 = 64$ ways. In one way the new model wins all six, and in one the
#   old model does, which would surprise us just as much. So **6 to 0** has a chance of
#   $2/64 = 0.031$.
# - Twenty coins split **13 to 7**, or more unevenly, with a chance of 0.26. That is no surprise
#   at all.
#
# That chance is the **p-value**, and this way of finding it is **McNemar's test**.
# :figures: binomtest(6, 6).pvalue, binomtest(13, 20).pvalue

# %% tags=["slide"]
pictures.coin_tosses([(6, 0), (13, 7)])
show("What fair coins do. The dark bars are as lopsided as the team's result, or more.")

# %% [markdown]
# The p-value is the total of the dark bars, on both sides. To find a bar's height, count the ways
# to get that many wins. With six coins, there are 6 ways to win exactly five, because any one of
# the six could be the loss. So that bar is 6/64, and a split of 5 to 1 would have a p-value of
# $2 \times (1 + 6)/64 = 0.22$.
# :figures: binomtest(5, 6).pvalue
#
# For larger numbers, Python's `comb(20, 13)` counts the ways to win 13 tosses out of 20. SciPy's
# `binomtest` does the whole sum.

# %%
from math import comb

by_hand = 2 * sum(comb(20, wins) for wins in range(13, 21)) / 2**20
print(f"13 to 7: by hand {by_hand:.3f}, SciPy {binomtest(13, 20).pvalue:.3f}")

# %% [markdown] tags=["slide"]
# By custom, a p-value under 0.05 counts as evidence of a real difference. It is easy to read too much into
# one, so keep three things in mind:
# :figures: 0.05
#
# - A p-value is **not** the chance that the models are equal. It is how often equal models would give a
#   result this lopsided.
# - A large one does not show that they are equal, only that these rows cannot tell.
# - A small one does not show that the gap is large enough to matter.

# %% [markdown] tags=["same-slide", "answer"]
# So the first team has good evidence that its new model is better, and the second team does not.

# %% [markdown]
# Now try the test on two models of `churn`, the logistic regression and the boosted trees. We cut
# both at break-even, on the same 200 customers. `pd.crosstab` makes the table of disagreements.
# :figures: len(sample)

# %% tags=["show-code"]
sample = churn.iloc[draw(200, 0)]
flags = {name: sample[f"p_{name}"] >= 0.2 for name in ("logistic", "boosted")}

right = {name: flagged == sample["churned"] for name, flagged in flags.items()}
both = pd.crosstab(right["boosted"], right["logistic"])
wins, losses = both.loc[True, False], both.loc[False, True]

p_value = binomtest(wins, wins + losses).pvalue
print(f"Boosted wins the disagreements by {wins} to {losses}, and p = {p_value:.7f}")

# %% [markdown] tags=["slide"]
# ### How much better, in money?
#
# McNemar's test counts every mistake alike, but ours have prices. Does the boosted model earn more
# than the logistic one? Here is each model's value on the same 200 customers, with its own interval.
# :figures: len(sample)

# %% tags=["same-slide"]
for name, flagged in flags.items():
    found = ek.estimate(sample["churned"], flagged, values).iloc[0]
    print("{}: ${estimate:.2f}, interval {low:.1f} to {high:.1f}".format(name, **found))

# %% tags=["same-slide"]
quiz.poll("overlap")

# %% [markdown] tags=["slide"]
# Each interval is wide mostly because a sample may happen to hold many leavers, or few. But that
# luck is shared: a sample with many leavers is good for both models.
#
# The **paired bootstrap** takes the shared luck out. In each draw, it prices both models with the
# same weights, and keeps only the difference. As in McNemar's test, the customers on whom they
# agree cancel. `bootstrap_difference` gives the interval for the first set of flags minus the
# second.

# %% tags=["same-slide", "show-code", "answer"]
low, high = ek.bootstrap_difference(
    sample["churned"], flags["boosted"], flags["logistic"], values
)
print(f"Boosted minus logistic: {low:.1f} to {high:.1f}")

# %% [markdown] tags=["same-slide", "answer"]
# The whole interval is above zero, so the boosted model earns more. Had it included zero, these
# customers could not have told us. Two separate intervals can overlap even when the gap is clear,
# so always ask for the interval of the difference.

# %% [markdown] tags=["slide"]
# ### How many rows does it take?
#
# How many rows does it take to show that a gap like the second team's is real?
#
# Score each disagreement +1 if the new model wins it, and −1 if it loses. The total is the new
# model's *lead*. For equal models, these scores have a standard deviation of 1, so the mean of
# $m$ of them has a standard error of $1/\sqrt{m}$. The lead is $m$ times that mean, so luck
# typically moves it by $\sqrt{m}$, and seldom by more than $2\sqrt{m}$.

# %% [markdown] tags=["slide"]
# Suppose that the second team's model really is as good as it looked, and that they label more
# rows.
#
# | rows | disagreements, $m$ | expected lead | luck can reach $2\sqrt{m}$ |
# | --: | --: | --: | --: |
# | 100 | 20 | 6 | 9 |
# | 400 | 80 | 24 | 18 |
# :figures: 100, 4 * 100
#
# With four times the rows, the real lead is four times as large, but the reach of luck has only
# doubled. That is why enough rows will reveal any real gap.

# %% [markdown] tags=["slide"]
# Now do the same with letters. Say that the models disagree on a share $d$ of $n$ rows, and that
# their accuracies differ by $g$. The expected lead is $gn$, and luck can reach $2\sqrt{dn}$. Set
# those equal and square both sides, and you get $n = 4d/g^2$.
#
# That many rows are not quite enough, because half of all samples give less than the expected
# lead. Twice as many leave room for some bad luck, and reveal the gap about four times in five:
#
# $$\text{rows needed} \approx \frac{8d}{g^2}$$
#
# The second team's models disagree on a fifth of the rows, and differ by six points of accuracy.
# So it needs about $8 \times 0.2 / 0.06^2 = 444$ rows.
# :figures: disagree, lead, 8 * disagree / lead**2

# %% [markdown] tags=["slide"]
# To check the rule, we simulate ten thousand such teams at each size, all with a new model that
# really is better. The share of them whose p-value is small enough to show it is called the
# test's **power**.

# %% tags=["same-slide", "box"]
from scipy.stats import binom

disagree, lead = 0.2, 0.06
chances = [(disagree + lead) / 2, (disagree - lead) / 2, 1 - disagree]

power = {}
for size in (100, 222, 444, 1000):
    new, old, _ = np.random.RandomState(0).multinomial(size, chances, 10_000).T
    power[size] = np.mean(2 * binom.cdf(np.minimum(new, old), new + old, 0.5) < 0.05)
table({"rows": list(power), "teams that find the gap": list(power.values())}, ".0%")

# %% [markdown]
# On 100 rows, most teams would miss a gap that is really there. The next two lines bear out our
# sum: about half find it at $4d/g^2$ rows, and four in five at twice that. Because $g$ is
# squared, a gap half as large takes four times as many rows. Do this sum before you pay for
# labels.
# :figures: min(power)

# %% [markdown] tags=["slide"]
# ### Recap of part 3
#
# - Compare two models on the same rows, and look at where they disagree.
# - **McNemar's test** gives a **p-value**: how often equal models would split their disagreements
#   this unevenly.
# - The **paired bootstrap** gives an interval for the gap, in money or in any other metric.
# - A gap half as large takes four times as many rows to see.

# %% [markdown]
# ### Exercises for part 3
#
# **8. McNemar's test.** Two models label the same 50 photographs. Both are right on 38 and both are wrong on
# 4. Only the new one is right on 7, and only the old one on 1. What is the p-value?

# %%
photo_p_value = ...
quiz.check("photo_p_value", photo_p_value)

# %% [markdown]
# **9. Plan a test.** You expect two models to disagree on 10% of cases, and you care about a gap in accuracy
# as small as 91% against 89%. By this lesson's rule, how many rows should you label?
# :figures: they_disagree, accuracies[0], accuracies[1]

# %%
they_disagree, accuracies = 0.1, [0.91, 0.89]

rows_needed = ...
quiz.check("rows_needed", rows_needed)

# %% [markdown]
# **10. A judgement.** Exercise 4 tuned a threshold on the loans in `first`. Compare it with
# break-even on the loans in `rest`, at the prices in `reviews`. Going by a paired 95% confidence
# interval, which is better: `"tuned"`, `"break-even"` or `"cannot tell"`? This one needs Python.
# :figures: 0.95

# %%
better_rule = ...
quiz.check("better_rule", better_rule)

# %% [markdown]
# ## More practice
#
# **11. Repair it.** This file has three rows for each customer. The model copies the label of
# the most similar training row, and cross-validation says that it finds nearly every leaver.
# Find the leakage, and mend the five folds. What is its mean recall on new customers, to two
# decimals? This one needs Python.

# %%
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

who = np.tile(np.arange(2000), 3)  # the customer in each row
copycat = make_pipeline(StandardScaler(), KNeighborsClassifier(1))
splitter = KFold(5, shuffle=True, random_state=0)
leaky = cross_val_score(copycat, X[who], y[who], cv=splitter, scoring="recall")
print(f"Cross-validated recall: {leaky.mean():.2f}")

mended_recall = ...
quiz.check("mended_recall", mended_recall)

# %% [markdown]
# ## Take it home
#
# For scores from a model that trained on none of these rows. If a customer can have several
# rows, put their ids in `ids`. If the rows are in date order, tune on the earlier ones instead.

# %%
import numpy as np
from sklearn.model_selection import GroupShuffleSplit

import evalkit as ek

data = ek.datasets.load_churn()
y_true, y_score = np.asarray(data["churned"]), np.asarray(data["p_logistic"])  # yours
ids = np.arange(len(y_true))  # whose row each is; here, no two are related
prices = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=8)  # your prices, as gains

halves = GroupShuffleSplit(test_size=0.5, random_state=0)
valid, test = next(halves.split(y_true, groups=ids))
threshold = ek.threshold_sweep(y_true[valid], y_score[valid]).best(prices).threshold
found = ek.estimate(y_true[test], y_score[test] >= threshold, prices, groups=ids[test])
value, low, high = found.loc[0, ["estimate", "low", "high"]]
print(f"Flag scores from {threshold}")
print(f"Expect {value:.2f} a case (95% interval {low:.2f} to {high:.2f})")

# %% [markdown]
# ## Further reading
#
# - Gavin Cawley and Nicola Talbot, [On Over-fitting in Model Selection and Subsequent Selection
#   Bias in Performance Evaluation](https://jmlr.csail.mit.edu/papers/v11/cawley10a.html) (2010).
#   The winner's curse can be as large as the differences between learning algorithms.
# - Thomas Dietterich, "Approximate statistical tests for comparing supervised classification learning
#   algorithms", *Neural Computation* 10 (1998). Tries five tests, and finds that McNemar's seldom reports a
#   difference that is not there.
# - Tim Hesterberg, [What Teachers Should Know about the
#   Bootstrap](https://research.google/pubs/pub44859/) (2015). How it works, and why the plain
#   bootstrap's interval is too short on small samples.
# - Sayash Kapoor and Arvind Narayanan, [Leakage and the Reproducibility Crisis in ML-based
#   Science](https://reproducible.cs.princeton.edu). Leakage in published work, field by field.

# %% [markdown]
# **Next:** what if you cannot act on every case that pays, or some are worth more than others?
# [9. Budgets and stakes](09_budgets_and_stakes.ipynb)
#
# *Data: `churn` and `loans` come from the R package modeldata. `bank` is Bank Marketing (Moro,
# Rita and Cortez, 2014). See [the credits](../evalkit/datasets/CREDITS.md).*
