# %% [markdown]
# # A. Recipes
#
# Find your question, copy the cell under it, and put in your own data.
#
# **Measure**
#
# - [What are my precision and recall?](#What-are-my-precision-and-recall?)
# - [What is my F1 with several classes?](#What-is-my-F1-with-several-classes?)
#
# **Choose a threshold**
#
# - [Which threshold makes the most money?](#Which-threshold-makes-the-most-money?)
# - [Which threshold gives the best F-score?](#Which-threshold-gives-the-best-F-score?)
# - [How much can I catch at a given precision?](#How-much-can-I-catch-at-a-given-precision?)
# - [Which threshold keeps a promise about recall?](#Which-threshold-keeps-a-promise-about-recall?)
# - [What is the best threshold for a budget?](#What-is-the-best-threshold-for-a-budget?)
# - [Which threshold suits each of several labels?](#Which-threshold-suits-each-of-several-labels?)
#
# **Act on probabilities**
#
# - [Which cases are worth acting on when the stakes differ?](#Which-cases-are-worth-acting-on-when-the-stakes-differ?)
# - [When should a model with many classes abstain?](#When-should-a-model-with-many-classes-abstain?)
# - [How do I correct probabilities after rebalancing?](#How-do-I-correct-probabilities-after-rebalancing?)
#
# **Check it**
#
# - [What is the confidence interval for that value?](#What-is-the-confidence-interval-for-that-value?)
# - [What is the interval for my recall or precision?](#What-is-the-interval-for-my-recall-or-precision?)
# - [What is the interval for my AUC?](#What-is-the-interval-for-my-AUC?)
# - [Is the new model really better?](#Is-the-new-model-really-better?)
# - [Is it better when the same customers recur?](#Is-it-better-when-the-same-customers-recur?)
# - [How do I tune the threshold without fooling myself?](#How-do-I-tune-the-threshold-without-fooling-myself?)
# - [How do I tune it when the rows come in time order?](#How-do-I-tune-it-when-the-rows-come-in-time-order?)
#
# **Buy labels, and watch it in use**
#
# - [How many labels do I need?](#How-many-labels-do-I-need?)
# - [How do I audit a filter?](#How-do-I-audit-a-filter?)
# - [Is my threshold still working, month by month?](#Is-my-threshold-still-working,-month-by-month?)
# - [What did acting really gain?](#What-did-acting-really-gain?)
#
# **Data in, decision out**
#
# - [What if my rows are in a database?](#What-if-my-rows-are-in-a-database?)
# - [How do I get an interval from counts in a database?](#How-do-I-get-an-interval-from-counts-in-a-database?)
# - [How do I read a messy file of predictions?](#How-do-I-read-a-messy-file-of-predictions?)
# - [How do I put the decision on one page?](#How-do-I-put-the-decision-on-one-page?)
# - [How do I fill a review queue by amount, from a weighted sample?](#How-do-I-fill-a-review-queue-by-amount,-from-a-weighted-sample?)
# - [Should we switch to another model?](#Should-we-switch-to-another-model?)

# %% [markdown]
# Every cell stands alone, in any order, and its parts are marked:
#
# - **Your data** is the only part to edit. Lists, NumPy arrays and pandas Series all work, and
#   labels may be text. Rows pair by position, so take your columns from one table.
# - **The recipe** needs only NumPy and scikit-learn. It stops on a missing score, or on a
#   label that is not one of the two you named.
# - **With evalkit** gets the same answer again. If you do not have evalkit, leave it off.
#
# Use scores from cases that the model was not trained on. A higher score means more likely
# positive, and a case is flagged when `score >= threshold`. Copy a threshold in full, since
# rounding it can change who is flagged. And expect a little less from it than it earned on the
# rows that chose it.

# %% [markdown]
# ## What are my precision and recall?
#
# Counts the four outcomes at one threshold. Precision is the share of flags that are right, and
# recall the share of positives that are flagged. If nobody is flagged, precision is undefined,
# and prints as `nan`.
#
# *Explained in [lesson 2](02_precision_recall_fbeta.ipynb).*

# %%
import numpy as np
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

# --- Your data ---
y_true = [1, 1, 0, 1, 0, 0, 1, 0, 0, 0]
y_score = [0.9, 0.8, 0.7, 0.6, 0.6, 0.4, 0.3, 0.3, 0.1, 0.1]
negative, positive = 0, 1  # your two labels, such as "stay", "leave"
threshold = 0.6

# --- The recipe ---
assert set(y_true) == {negative, positive}, "y_true must hold just your two labels"
actual = np.asarray(y_true) == positive
flagged = np.asarray_chkfinite(y_score) >= threshold  # refuses a missing score
counts = confusion_matrix(actual, flagged).ravel()
precision, recall, f1, _ = precision_recall_fscore_support(
    actual, flagged, average="binary", zero_division=np.nan
)
print("TN {}, FP {}, FN {}, TP {}".format(*counts))
print(f"Precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")

# --- With evalkit ---
import evalkit as ek

cm = ek.threshold_sweep(y_true, y_score, pos_label=positive).at(threshold)
print(f"evalkit: {cm.precision():.3f}, {cm.recall():.3f}, {cm.f1():.3f}")

# %% [markdown]
# ## What is my F1 with several classes?
#
# Macro F1 gives every class the same say, so a rare class that the model fails on pulls it down.
# Micro F1 gives every case the same say, and with one label a case it equals accuracy. Report
# the per-class scores beside either.
#
# *Explained in [lesson 3](03_micro_and_macro_averaging.ipynb).*

# %%
from sklearn.metrics import f1_score

# --- Your data ---
y_true = ["cat", "cat", "cat", "cat", "dog", "dog", "dog", "bird"]
y_pred = ["cat", "cat", "cat", "dog", "dog", "dog", "dog", "cat"]

# --- The recipe ---
classes = sorted({*y_true, *y_pred})
each = f1_score(y_true, y_pred, labels=classes, average=None)
micro = f1_score(y_true, y_pred, average="micro")
for name, f1 in zip(classes, each, strict=True):
    print(f"{name}: {f1:.3f}")
print(f"Macro F1 {each.mean():.3f}, micro F1 {micro:.3f}")

# --- With evalkit ---
import evalkit as ek

cm = ek.confusion_matrix(y_true, y_pred)
print(f"evalkit: {cm.f1(average='macro'):.3f}, {cm.f1(average='micro'):.3f}")

# %% [markdown]
# ## Which threshold makes the most money?
#
# Prices every threshold, and keeps the best. `roc_curve` does the counting: at each threshold,
# `tpr` is the share of positives flagged and `fpr` the share of negatives. A threshold of `inf`
# means that flagging nobody is best.
#
# *Explained in [lesson 5](05_value_matrices.ipynb).*

# %%
import numpy as np
from sklearn.metrics import roc_curve

# --- Your data ---
y_true = [1, 1, 0, 1, 0, 0, 1, 0, 0, 0]
y_score = [0.9, 0.8, 0.7, 0.6, 0.6, 0.4, 0.3, 0.3, 0.1, 0.1]
negative, positive = 0, 1  # your two labels, such as "stay", "leave"
tn, fp, fn, tp = 0, -2, 0, 8  # the value of each outcome; costs are negative

# --- The recipe ---
assert set(y_true) == {negative, positive}, "y_true must hold just your two labels"
actual = np.asarray(y_true) == positive
fpr, tpr, cuts = roc_curve(actual, y_score, drop_intermediate=False)
hits, alarms = np.rint(tpr * actual.sum()), np.rint(fpr * (~actual).sum())
total = (alarms[-1] - alarms) * tn + alarms * fp + (hits[-1] - hits) * fn + hits * tp
value = total / len(actual)
best = value.round(10).argmax()  # among equals, the fewest flags
print(f"Flag scores >= {cuts[best]}: {value[best]:.2f} a case")
print(f"Flagging nobody gives {value[0]:.2f}, and everybody {value[-1]:.2f}")

# --- With evalkit ---
import evalkit as ek

values = ek.ValueMatrix.binary(tn=tn, fp=fp, fn=fn, tp=tp)
choice = ek.threshold_sweep(y_true, y_score, pos_label=positive).best(values)
print(f"evalkit: {choice.threshold}, {choice.score:.2f}")

# %% [markdown]
# ## Which threshold gives the best F-score?
#
# For when you have no prices. An F-score has [prices of its own](06_what_metrics_assume.ipynb),
# which may not be yours, so check that it beats flagging everybody by enough to matter.
#
# *Explained in [lesson 4](04_threshold_sweeps.ipynb).*

# %%
import numpy as np
from sklearn.metrics import roc_curve

# --- Your data ---
y_true = [1, 1, 0, 1, 0, 0, 1, 0, 0, 0]
y_score = [0.9, 0.8, 0.7, 0.6, 0.6, 0.4, 0.3, 0.3, 0.1, 0.1]
negative, positive = 0, 1  # your two labels, such as "stay", "leave"
beta = 1  # 2 favours recall, and 0.5 favours precision

# --- The recipe ---
assert set(y_true) == {negative, positive}, "y_true must hold just your two labels"
actual = np.asarray(y_true) == positive
fpr, tpr, cuts = roc_curve(actual, y_score, drop_intermediate=False)
caught, alarms = tpr * actual.sum(), fpr * (~actual).sum()
f = (1 + beta**2) * caught / (beta**2 * actual.sum() + caught + alarms)
best = f.round(12).argmax()  # among equals, the fewest flags
print(f"Flag scores >= {cuts[best]}: F-score {f[best]:.3f}")
print(f"Flagging everybody gives {f[-1]:.3f}")

# --- With evalkit ---
import evalkit as ek

sweep = ek.threshold_sweep(y_true, y_score, pos_label=positive)
choice = sweep.best(lambda s: s.fbeta(beta))
print(f"evalkit: {choice.threshold}, {choice.score:.3f}")

# %% [markdown]
# ## How much can I catch at a given precision?
#
# Finds the highest recall among the thresholds that are precise enough. Precision can dip and
# recover as the threshold falls, so this looks at all of them. A floor that is only just met
# here will often be missed on new cases: the next recipe leaves the room that a promise needs.
#
# *Explained in [lesson 9](09_budgets_and_stakes.ipynb).*

# %%
import numpy as np
from sklearn.metrics import precision_recall_curve

# --- Your data ---
y_true = [1, 1, 0, 1, 0, 0, 1, 0, 0, 0]
y_score = [0.9, 0.8, 0.7, 0.6, 0.6, 0.4, 0.3, 0.3, 0.1, 0.1]
negative, positive = 0, 1  # your two labels, such as "stay", "leave"
floor = 0.55  # the lowest precision you can accept

# --- The recipe ---
assert set(y_true) == {negative, positive}, "y_true must hold just your two labels"
actual = np.asarray(y_true) == positive
precision, recall, cuts = precision_recall_curve(actual, y_score)
allowed = np.flatnonzero(precision[:-1] >= floor)  # the last point has no threshold
assert allowed.size, "No threshold is that precise"
best = max(allowed, key=lambda i: (recall[i], cuts[i]))
print(f"Flag scores >= {cuts[best]}: recall {recall[best]:.3f}")
print(f"Precision there is {precision[best]:.3f}")

# --- With evalkit ---
import evalkit as ek

sweep = ek.threshold_sweep(y_true, y_score, pos_label=positive)
choice = sweep.best("recall", min_precision=floor)
print(f"evalkit: {choice.threshold}, {choice.score:.3f}")

# %% [markdown]
# ## Which threshold keeps a promise about recall?
#
# Needs evalkit. A threshold that just reaches a recall floor here falls short on new cases about
# half the time. With `confidence`, the floor holds on new cases that surely. If there are too few
# positives to promise anything, it says so. `min_specificity` and `min_precision` work alike.
#
# *Explained in [lesson 9](09_budgets_and_stakes.ipynb).*

# %%
import numpy as np

import evalkit as ek

# --- Your data ---
y_true = np.repeat([0, 1], [2000, 500])
y_score = (np.random.RandomState(0).randn(2500) + 2.5 * y_true).round(3)
positive = 1  # the label that you want to catch
floor = 0.95  # the lowest recall you can accept

# --- With evalkit ---
sweep = ek.threshold_sweep(y_true, y_score, pos_label=positive)
for name, confidence in {"Met on these rows": None, "Promised": 0.95}.items():
    choice = sweep.best("precision", min_recall=floor, confidence=confidence)
    recall = choice.matrix.recall()
    print(f"{name}: from {choice.threshold}, with a recall of {recall:.3f} here")

# %% [markdown]
# ## What is the best threshold for a budget?
#
# Finds the most valuable threshold when you can only act on so many. Scale the budget to the number of rows
# that you pass in. Some may be left unspent, because more flags would lose money, or because
# cases with the same score do not all fit. A random part of such a block may still pay:
# [the report](#How-do-I-put-the-decision-on-one-page?) says how many to draw.
#
# *Explained in [lesson 9](09_budgets_and_stakes.ipynb).*

# %%
import numpy as np
from sklearn.metrics import roc_curve

# --- Your data ---
y_true = [1, 1, 0, 1, 0, 0, 1, 0, 0, 0]
y_score = [0.9, 0.8, 0.7, 0.6, 0.6, 0.4, 0.3, 0.3, 0.1, 0.1]
negative, positive = 0, 1  # your two labels, such as "stay", "leave"
tn, fp, fn, tp = 0, -2, 0, 8  # the value of each outcome; costs are negative
budget = 4  # the most cases you can flag among these rows

# --- The recipe ---
assert set(y_true) == {negative, positive}, "y_true must hold just your two labels"
assert budget == int(budget) >= 0, "budget is a number of cases, not a share"
actual = np.asarray(y_true) == positive
fpr, tpr, cuts = roc_curve(actual, y_score, drop_intermediate=False)
hits, alarms = np.rint(tpr * actual.sum()), np.rint(fpr * (~actual).sum())
total = (alarms[-1] - alarms) * tn + alarms * fp + (hits[-1] - hits) * fn + hits * tp
value = total / len(actual)
flags = hits + alarms
best = value[flags <= budget].round(10).argmax()  # flags only rise along the curve
print(f"Flag scores >= {cuts[best]}: {value[best]:.2f} a case, {flags[best]:.0f} flags")

# --- With evalkit ---
import evalkit as ek

values = ek.ValueMatrix.binary(tn=tn, fp=fp, fn=fn, tp=tp)
sweep = ek.threshold_sweep(y_true, y_score, pos_label=positive)
choice = sweep.best(values, max_flagged=budget)
print(f"evalkit: {choice.threshold}, {choice.score:.2f}")

# %% [markdown]
# ## Which threshold suits each of several labels?
#
# Needs evalkit. When a row can carry any number of labels, one threshold seldom suits both the
# common and the rare. This tunes each label's own for F1 on half of the rows, and scores it on
# the other half. A label with only a few positives is safer left at a shared threshold.
#
# *This joins two ideas: several labels a row, from [lesson 3](03_micro_and_macro_averaging.ipynb),
# and tuning one threshold, from [lesson 4](04_threshold_sweeps.ipynb).*

# %%
import numpy as np

import evalkit as ek

# --- Your data ---
label_names = ["sea", "sun", "snow"]
random = np.random.RandomState(0)
tags = random.rand(4000, 3) < [0.4, 0.1, 0.03]  # a column for each label, in no order
tag_scores = 1 / (1 + np.exp([1, 3, 4] - 2 * tags - random.randn(4000, 3)))

# --- With evalkit ---
truth, scores = np.asarray(tags), np.asarray(tag_scores)
for column, name in enumerate(label_names):
    tuning = ek.threshold_sweep(truth[::2, column], scores[::2, column])
    testing = ek.threshold_sweep(truth[1::2, column], scores[1::2, column])
    cut = tuning.best("f1").threshold
    own, shared = testing.at(cut).f1(), testing.at(0.5).f1()
    print(f"{name}: from {tuning.spelled(cut)}, F1 {own:.2f} ({shared:.2f} at 0.5)")

# %% [markdown]
# ## Which cases are worth acting on when the stakes differ?
#
# Act when the probability, times what acting would save, covers the cost. With one saving for
# all, that is the break-even threshold, cost / saving. It needs no outcomes, but it does need
# [calibrated probabilities](07_calibration_and_base_rates.ipynb). Below, the likeliest case is
# not worth a flag.
#
# *Explained in [lesson 9](09_budgets_and_stakes.ipynb).*

# %%
import numpy as np

# --- Your data ---
probabilities = [0.60, 0.30, 0.10, 0.05]
saving = [500, 4_000, 2_000, 20_000]  # if flagged and positive; or one number for all
cost = 600  # of one flag, needed or not

# --- The recipe ---
p = np.asarray(probabilities, dtype=float)
assert p.ndim == 1 and ((p >= 0) & (p <= 1)).all(), "Give one probability a case"
gain = p * np.asarray_chkfinite(saving, dtype=float).ravel() - cost
flagged = gain.round(10) >= 0
print(f"Flag the rows at positions {np.flatnonzero(flagged)}")
print(f"Expected gain: {gain[flagged].sum():,.0f} in all")

# --- With evalkit ---
import evalkit as ek

stakes = ek.RowValues(tn=0, fp=-cost, fn=0, tp=np.subtract(saving, cost))
print(f"evalkit: {np.flatnonzero(stakes.decide(probabilities))}")

# %% [markdown]
# ## When should a model with many classes abstain?
#
# Needs evalkit. The model answers when its top probability is high enough, and asks a person
# otherwise. This tunes that cut on half of the rows, so it needs no calibration, and costs it on the
# other half. Use it only if it beats both baselines. It assumes that every wrong answer costs the
# same, and that the person is right.
#
# *Explained in [lesson 10](10_many_classes_many_actions.ipynb).*

# %%
import numpy as np

import evalkit as ek

# --- Your data ---
jobs = ek.datasets.load_jobs().sample(frac=1, random_state=0)  # rows in no order
class_names = ["VF", "F", "M", "L"]  # in the order of the columns: model.classes_
y_true, class_scores = jobs["length"], jobs[["p_VF", "p_F", "p_M", "p_L"]]
wrong_cost, ask_cost = 4, 1

# --- With evalkit ---
assert set(y_true) <= set(class_names), "class_names must name every class"
scores = np.asarray_chkfinite(class_scores)
right = np.asarray(class_names)[scores.argmax(axis=1)] == np.asarray(y_true)
sure = scores.max(axis=1)
# To "flag" a case is to let the model answer it, and a positive is a right answer.
values = ek.ValueMatrix.binary(tn=-ask_cost, fp=-wrong_cost, fn=-ask_cost, tp=0)
cut = ek.threshold_sweep(right[::2], sure[::2]).best(values).threshold
testing = ek.threshold_sweep(right[1::2], sure[1::2])
for name, bar in {f"Answer from {cut}": cut, "Never ask": 0, "Always ask": 2}.items():
    cm = testing.at(bar)
    asked = (cm.tn + cm.fn) / cm.counts.sum()
    print(f"{name}: costs {-cm.expected_value(values):.2f} a case, asks {asked:.0%}")

# %% [markdown]
# ## How do I correct probabilities after rebalancing?
#
# A model trained on rebalanced classes overstates the rare one. This moves its probabilities to
# the real prevalence. It is exact for a calibrated model whose rows were dropped at random
# within each class. It cannot mend a change in the cases themselves.
#
# *Explained in [lesson 7](07_calibration_and_base_rates.ipynb).*

# %%
import numpy as np

# --- Your data ---
probabilities = [0.10, 0.50, 0.90, 0.99]
trained, real = 0.50, 0.05  # the share of positives in training, and in real life

# --- The recipe ---
p = np.asarray(probabilities, dtype=float)
assert p.ndim == 1 and ((p >= 0) & (p <= 1)).all(), "Give one probability a case"
assert 0 < trained < 1 and 0 < real < 1, "A prevalence is a share, such as 0.05"
yes, no = p * real / trained, (1 - p) * (1 - real) / (1 - trained)
corrected = yes / (yes + no)
print(f"Corrected: {corrected.round(3)}")

# --- With evalkit ---
import evalkit as ek

moved = ek.correct_probabilities(
    probabilities, from_prevalence=trained, to_prevalence=real
)
print(f"evalkit: {moved.round(3)}")

# %% [markdown]
# ## What is the confidence interval for that value?
#
# Gives a bootstrap interval: the range that the value covers when the rows are redrawn at
# random. It assumes unrelated rows, ten or more of each outcome, and a threshold that was
# chosen on *other* rows; the next recipe needs only the last of those. evalkit also allows for a
# rare mistake that the sample may have missed, so its interval can be a little wider.
#
# *Explained in [lesson 8](08_honest_thresholds.ipynb).*

# %%
import numpy as np
from sklearn.metrics import confusion_matrix

# --- Your data ---
y_true = np.repeat([0, 0, 1, 1], [780, 20, 90, 110])
y_score = np.repeat([0.1, 0.7, 0.1, 0.7], [780, 20, 90, 110])
negative, positive = 0, 1  # your two labels, such as "stay", "leave"
tn, fp, fn, tp = 0, -2, 0, 8  # the value of each outcome; costs are negative
threshold = 0.2

# --- The recipe ---
assert set(y_true) == {negative, positive}, "y_true must hold just your two labels"
actual = np.asarray(y_true) == positive
counts = confusion_matrix(actual, np.asarray_chkfinite(y_score) >= threshold).ravel()
assert counts.min() >= 10, "Too few of one outcome: use the next recipe"
size, prices = counts.sum(), [tn, fp, fn, tp]
redrawn = np.random.RandomState(0).multinomial(size, counts / size, size=2000)
low, high = np.percentile(redrawn @ prices / size, [2.5, 97.5])
print(f"{counts @ prices / size:.2f} a case; 95% interval {low:.2f} to {high:.2f}")

# --- With evalkit ---
import evalkit as ek

values = ek.ValueMatrix.binary(tn=tn, fp=fp, fn=fn, tp=tp)
cm = ek.threshold_sweep(y_true, y_score, pos_label=positive).at(threshold)
interval = ek.bootstrap_interval(cm, values)
print(f"evalkit: {interval[0]:.2f} to {interval[1]:.2f}")

# %% [markdown]
# ## What is the interval for my recall or precision?
#
# Needs evalkit. `estimate` gives a confidence interval for recall, precision or any other metric,
# even when there are few cases and every positive was caught.
# `by` gives each site its own rows, and `groups` says which rows are related, such as two tests
# of one patient. Leave out either if you have no such column.
#
# *Explained in [lesson 8](08_honest_thresholds.ipynb).*

# %%
import numpy as np

import evalkit as ek

# --- Your data ---
y_true = np.repeat([1, 0, 0, 1, 1, 0, 0], [24, 6, 90, 14, 4, 10, 72])
y_pred = np.repeat([1, 1, 0, 1, 0, 1, 0], [24, 6, 90, 14, 4, 10, 72])
positive = 1  # the label that you want to catch
site = np.repeat(["north", "south"], [120, 100])
patient = np.arange(220) // 2

# --- With evalkit ---
wanted = ["recall", "specificity", "precision"]
found = ek.estimate(y_true, y_pred, wanted, pos_label=positive, by=site, groups=patient)
for row in found.itertuples():
    print(f"{row.by} {row.metric}: {row.estimate:.2f}, {row.low:.2f} to {row.high:.2f}")

# %% [markdown]
# ## What is the interval for my AUC?
#
# AUC is the mean, over the positives, of the share of negatives that each outscores, and the
# other way round. The spread of those shares gives its standard error, by DeLong's method. It
# assumes unrelated rows, and is too narrow with only a few dozen positives and an AUC near 1.
#
# *AUC itself is explained in [lesson 4](04_threshold_sweeps.ipynb). No lesson derives this interval.*

# %%
import numpy as np

# --- Your data ---
y_true = np.repeat([0, 1], [800, 200])
y_score = np.random.RandomState(0).randn(1000) + y_true
negative, positive = 0, 1  # your two labels, such as "stay", "leave"

# --- The recipe ---
assert set(y_true) == {negative, positive}, "y_true must hold just your two labels"
actual = np.asarray(y_true) == positive
scores = np.asarray_chkfinite(y_score, dtype=float).reshape(len(actual))
shares = []
for mine, rivals in [(actual, ~actual), (~actual, actual)]:
    ordered = np.sort(scores[rivals])
    below = [ordered.searchsorted(scores[mine], side) for side in ("left", "right")]
    shares.append(np.mean(below, axis=0) / len(ordered))  # a tie counts half
auc = shares[0].mean()
reach = 1.96 * np.sqrt(sum(share.var(ddof=1) / len(share) for share in shares))
print(f"AUC {auc:.3f}; 95% interval {auc - reach:.3f} to {min(auc + reach, 1):.3f}")

# --- With evalkit ---
import evalkit as ek

sweep = ek.threshold_sweep(y_true, y_score, pos_label=positive)
print(f"evalkit: {sweep.roc_auc():.3f}")

# %% [markdown]
# ## Is the new model really better?
#
# Compares two models' decisions on the same cases, so that the luck they share cancels. If the
# interval includes 0, as it does here, these rows do not settle it. The two versions redraw
# differently, so on other data their intervals can differ a little.
#
# *Explained in [lesson 8](08_honest_thresholds.ipynb).*

# %%
import numpy as np

# --- Your data ---
y_true = np.repeat([0, 0, 0, 1, 1, 1, 1], [740, 40, 20, 70, 25, 10, 95])
y_old = np.repeat([0, 0, 1, 0, 0, 1, 1], [740, 40, 20, 70, 25, 10, 95])  # labels,
y_new = np.repeat([0, 1, 1, 0, 1, 0, 1], [740, 40, 20, 70, 25, 10, 95])  # not scores
negative, positive = 0, 1  # your two labels, such as "stay", "leave"
tn, fp, fn, tp = 0, -2, 0, 8  # the value of each outcome; costs are negative

# --- The recipe ---
assert {*y_true, *y_old, *y_new} == {negative, positive}, "Use just your two labels"
actual, old, new = (np.array([y_true, y_old, y_new]) == positive).astype(int)
prices = np.array([[tn, fp], [fn, tp]])
lead = prices[actual, new] - prices[actual, old]  # case by case
size, (amounts, counts) = len(lead), np.unique(lead, return_counts=True)
redrawn = np.random.RandomState(0).multinomial(size, counts / size, size=2000)
low, high = np.percentile(redrawn @ amounts / size, [2.5, 97.5])
print(f"New minus old: {lead.mean():.2f} a case; 95% interval {low:.2f} to {high:.2f}")

# --- With evalkit ---
import evalkit as ek

values = ek.ValueMatrix.binary(tn=tn, fp=fp, fn=fn, tp=tp)
interval = ek.bootstrap_difference(y_true, y_new, y_old, values, pos_label=positive)
print(f"evalkit: {interval[0]:.2f} to {interval[1]:.2f}")

# %% [markdown]
# ## Is it better when the same customers recur?
#
# Needs evalkit. Many rows from a few customers say less than as many rows from many. Pass the
# column that relates them as `groups`. Below, the new model is better for 12 customers and worse
# for 8. Counted by rows that looks like a clear win; counted by customers it is an open question.
#
# *Explained in [lesson 8](08_honest_thresholds.ipynb).*

# %%
import numpy as np

import evalkit as ek

# --- Your data ---
customer = np.repeat(np.arange(60), 50)
y_true = np.arange(3000) % 3 == 0
hard = np.arange(3000) % 2 == 0
y_old = y_true != (hard & (customer < 12))  # labels, not scores
y_new = y_true != (hard & (customer >= 52))
positive = 1  # the label that you want to catch

# --- With evalkit ---
for name, groups in {"Ignoring customers": None, "By customer": customer}.items():
    low, high = ek.bootstrap_difference(
        y_true, y_new, y_old, "f1", pos_label=positive, groups=groups
    )
    print(f"{name}: new minus old F1 is {low:.2f} to {high:.2f}")

# %% [markdown]
# ## How do I tune the threshold without fooling myself?
#
# Chooses the threshold by cross-validation on the training rows, then values it on rows that
# played no part. It assumes unrelated rows: if yours come in time order, use the next
# recipe. scikit-learn's `TunedThresholdClassifierCV` packs the tuning into an estimator, but
# it can still flag a few cases when flagging nobody is best.
#
# *Explained in [lesson 8](08_honest_thresholds.ipynb).*

# %%
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_curve
from sklearn.model_selection import cross_val_predict, train_test_split

# --- Your data ---
y_true = np.repeat([0, 1], [800, 200])
X = np.random.default_rng(0).normal(size=(1000, 2)) + y_true[:, None]
model = LogisticRegression()  # any classifier or pipeline with predict_proba
negative, positive = 0, 1  # your two labels, such as "stay", "leave"
tn, fp, fn, tp = 0, -2, 0, 8  # the value of each outcome; costs are negative

# --- The recipe ---
assert set(y_true) == {negative, positive}, "y_true must hold just your two labels"
y = (np.asarray(y_true) == positive).astype(int)
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
scores = cross_val_predict(model, X_train, y_train, method="predict_proba")[:, 1]
fpr, tpr, cuts = roc_curve(y_train, scores, drop_intermediate=False)
gain = y_train.mean() * tpr * (tp - fn) - (1 - y_train.mean()) * fpr * (tn - fp)
tuned = cuts[gain.round(10).argmax()]  # the most gained over flagging nobody
flagged = model.fit(X_train, y_train).predict_proba(X_test)[:, 1] >= tuned
value = confusion_matrix(y_test, flagged, normalize="all").ravel() @ [tn, fp, fn, tp]
print(f"A threshold near {tuned:.2g} earns {value:.2f} a case on the test rows")

# --- With evalkit ---
import evalkit as ek

values = ek.ValueMatrix.binary(tn=tn, fp=fp, fn=fn, tp=tp)
choice = ek.threshold_sweep(y_train, scores).best(values)
print(f"evalkit: {choice.threshold:.2g}, {values.realized(y_test, flagged):.2f}")

# %% [markdown]
# ## How do I tune it when the rows come in time order?
#
# Needs evalkit. Each step fits on the distant past, chooses a threshold on the recent past, and
# is valued on what came next, as it would be in use. Sort the rows by time first, oldest at the top.
#
# *Explained in [lesson 15](15_capstone.ipynb).*

# %%
import numpy as np
from sklearn.linear_model import LogisticRegression

import evalkit as ek

# --- Your data ---
random = np.random.RandomState(0)
y_true = (random.rand(3000) < np.linspace(0.1, 0.3, 3000)).astype(int)
X = random.randn(3000, 2) + y_true[:, None]
model = LogisticRegression()  # any classifier or pipeline with predict_proba
positive = 1  # the label that you want to catch
tn, fp, fn, tp = 0, -2, 0, 8  # the value of each outcome; costs are negative

# --- With evalkit ---
values = ek.ValueMatrix.binary(tn=tn, fp=fp, fn=fn, tp=tp)
actual = np.asarray(y_true) == positive
blocks = np.array_split(np.arange(len(actual)), 5)
for step in (2, 3, 4):
    start, recent, coming = blocks[step - 1][0], blocks[step - 1], blocks[step]
    scores = model.fit(X[:start], actual[:start]).predict_proba(X)[:, 1]
    cut = ek.threshold_sweep(actual[recent], scores[recent]).best(values).threshold
    earned = values.realized(actual[coming], scores[coming] >= cut)
    print(f"Block {step + 1}: a threshold near {cut:.2f} earns {earned:.2f} a case")

# %% [markdown]
# ## How many labels do I need?
#
# Recall is measured on the positives alone, so first find how many of those give the margin that
# you want, then how many random cases hold that many. This is a rough guide: aim higher if the
# rate is near 1, or if rows are related.
#
# *It turns round the interval for a share, which [lesson 8](08_honest_thresholds.ipynb) explains.*

# %%
import numpy as np

# --- Your data ---
expected_recall, margin = 0.8, 0.05  # 0.8, give or take 0.05
real = 0.1  # the share of positives

# --- The recipe ---
assert 0 < expected_recall < 1 and 0 < margin < 1 and 0 < real < 1, "Give shares"
needed = int(np.ceil(1.96**2 * expected_recall * (1 - expected_recall) / margin**2))
print(f"{needed:,} positives, which takes about {needed / real:,.0f} random cases")

# --- With evalkit ---
import evalkit as ek

caught = np.arange(needed) < round(expected_recall * needed)
low, high = ek.estimate(np.ones(needed), caught, "recall").loc[0, ["low", "high"]]
print(f"evalkit: they would give {low:.2f} to {high:.2f}")

# %% [markdown]
# ## How do I audit a filter?
#
# Needs evalkit. Label a random sample of the flagged cases, and another of the rest. The raw counts
# then overstate recall, since each unflagged row stands for many more. Say what the sample was
# drawn by, and how many cases each kind had in all.
#
# *Explained in [lesson 14](14_scarce_and_noisy_labels.ipynb).*

# %%
import numpy as np

import evalkit as ek

# --- Your data ---
y_true = np.repeat([1, 0, 1, 0], [170, 30, 8, 392])  # what the checkers found
y_pred = np.repeat([1, 1, 0, 0], [170, 30, 8, 392])  # what the filter said
positive = 1  # the label that you want to catch
in_all = {1: 4_000, 0: 96_000}  # how often the filter gave each label

# --- With evalkit ---
wanted = ["precision", "recall", "prevalence"]
found = ek.estimate(
    y_true, y_pred, wanted, pos_label=positive, strata=y_pred, population=in_all
)
for row in found.itertuples():
    print(f"{row.metric}: {row.estimate:.2f}, {row.low:.2f} to {row.high:.2f}")
raw = ek.confusion_matrix(y_true, y_pred, pos_label=positive).recall()
print(f"The raw counts would claim a recall of {raw:.2f}")

# %% [markdown]
# ## Is my threshold still working, month by month?
#
# Needs evalkit. Acting changes the outcomes: a leaver whom you kept is recorded as a false alarm.
# So leave a random share of all cases alone, whatever they score, and monitor on those. Dates band
# themselves, and a run of recent losses reaches the headline. The share flagged needs no outcomes,
# so you can watch that at once.
#
# *Explained in [lesson 11](11_your_own_model.ipynb).*

# %%
import numpy as np

import evalkit as ek

# --- Your data ---
random = np.random.RandomState(0)
day = random.randint(181, size=60_000)
date = np.datetime64("2025-01-01") + day.astype("timedelta64[D]")
y_score = random.beta(1, 5, 60_000)
left_alone = random.rand(60_000) < 0.1  # drawn at random, before anyone acted
y_true = random.rand(60_000) < y_score * np.where(day < 120, 1, 0.3)
y_true &= left_alone | (y_score < 0.2)  # here, whoever got an offer stayed
positive = 1  # the label that you want to catch
tn, fp, fn, tp = 0, -2, 0, 8  # the value of each outcome; costs are negative
threshold = 0.2

# --- With evalkit ---
values = ek.ValueMatrix.binary(tn=tn, fp=fp, fn=fn, tp=tp)
assert set(left_alone) <= {True, False}, "left_alone must hold True and False"
rows = np.asarray(left_alone, dtype=bool)
truth, scores, when = (np.asarray(each)[rows] for each in (y_true, y_score, date))
report = ek.decision_report(
    truth, scores, values, pos_label=positive, threshold=threshold, by=when
)
for row in report.subgroups.query("metric == 'gain'").itertuples():
    print(f"{row.by}: {row.estimate:.2f} a case, {row.low:.2f} to {row.high:.2f}")
print(report.advice.replace(". ", ".\n"))

# %% [markdown]
# ## What did acting really gain?
#
# A value matrix assumes that the action works. To measure that, leave a random part of the flagged
# cases alone, and compare what the two parts earned. Count everything in `earnings`, with the cost
# of acting taken off. It assumes unrelated rows, and some hundreds in each part.
#
# *Explained in [lesson 17](17_after_launch.ipynb).*

# %%
import numpy as np

# --- Your data ---
# One row for each flagged customer: one who stays is worth 10, and an offer costs 2.
acted = np.repeat([True, True, False, False], [1440, 360, 110, 90])  # drawn at random
earnings = np.repeat([8, -2, 10, 0], [1440, 360, 110, 90])

# --- The recipe ---
assert set(acted) == {True, False}, "acted must hold both True and False"
chosen, amounts = np.asarray(acted, dtype=bool), np.asarray_chkfinite(earnings, float)
parts = amounts[chosen], amounts[~chosen]
lead = parts[0].mean() - parts[1].mean()
reach = 1.96 * np.sqrt(sum(part.var(ddof=1) / len(part) for part in parts))
print(f"Gain: {lead:.2f} a flag; 95% interval {lead - reach:.2f} to {lead + reach:.2f}")

# %% [markdown]
# ## What if my rows are in a database?
#
# Leave them there. Every metric here depends only on counts, so fetch those and pass them as
# `sample_weight`. If there are too many distinct scores, round them *down* in the query, so that
# each threshold still flags the same rows.
#
# ```sql
# SELECT label, score, COUNT(*) AS n FROM predictions GROUP BY label, score
# ```
#
# *Sweeps of counts are explained in [lesson 4](04_threshold_sweeps.ipynb).*

# %%
import numpy as np
from sklearn.metrics import roc_curve

# --- Your data ---
y_true = [0, 1, 0, 1, 0, 1]
y_score = [0.1, 0.1, 0.3, 0.3, 0.8, 0.8]
n = [700_000, 30_000, 120_000, 50_000, 20_000, 80_000]
negative, positive = 0, 1  # your two labels, such as "stay", "leave"
tn, fp, fn, tp = 0, -2, 0, 8  # the value of each outcome; costs are negative

# --- The recipe ---
assert set(y_true) == {negative, positive}, "y_true must hold just your two labels"
actual, weight = np.asarray(y_true) == positive, np.asarray(n, dtype=float)
fpr, tpr, cuts = roc_curve(
    actual, y_score, sample_weight=weight, drop_intermediate=False
)
hits, alarms = tpr * (weight @ actual), fpr * (weight @ ~actual)
total = (alarms[-1] - alarms) * tn + alarms * fp + (hits[-1] - hits) * fn + hits * tp
value = total / weight.sum()
best = value.round(10).argmax()  # among equals, the fewest flags
print(f"Flag scores >= {cuts[best]}: {value[best]:.2f} a case")

# --- With evalkit ---
import evalkit as ek

values = ek.ValueMatrix.binary(tn=tn, fp=fp, fn=fn, tp=tp)
sweep = ek.threshold_sweep(y_true, y_score, pos_label=positive, sample_weight=n)
choice = sweep.best(values)
print(f"evalkit: {choice.threshold}, {choice.score:.2f}")

# %% [markdown]
# ## How do I get an interval from counts in a database?
#
# Needs evalkit. Four counts are enough, if the rows are unrelated and each counts once. They must be
# numbers of rows, not sums of weights or amounts: for those, fetch the rows and use `estimate`.
#
# ```sql
# SELECT label, score >= 0.3 AS flagged, COUNT(*) FROM predictions GROUP BY 1, 2 ORDER BY 1, 2
# ```
#
# *Explained in [lesson 8](08_honest_thresholds.ipynb).*

# %%
import evalkit as ek

# --- Your data ---
fetched = [[7_000, 1_400], [300, 1_300]]  # [[TN, FP], [FN, TP]]; 0 for a missing row

# --- With evalkit ---
cm = ek.ConfusionMatrix(fetched)
for name in ("recall", "precision", "f1"):
    low, high = ek.bootstrap_interval(cm, name)
    print(f"{name}: {low:.3f} to {high:.3f}")

# %% [markdown]
# ## How do I read a messy file of predictions?
#
# Needs evalkit. It reads CSV, TSV, xlsx, JSON Lines and Parquet, and copes with a title line,
# semicolons, decimal commas, and stray spaces or capitals, all of which this sample has. A row that it cannot read
# is an error, never a dropped case. Add `keep=["site", "customer"]` to get other columns too.
#
# *[The manual](../docs/reading-files.md) lists what it reads, and
# [lesson 11](11_your_own_model.ipynb) says what to do next.*

# %%
import io

import evalkit as ek

# --- Your data ---
# In place of this sample, give a path: file = "predictions.xlsx"
file = io.BytesIO(b"March export\nLeft;Risk\nyes;0,9\nno;0,25\n YES ;0,6\nyes;0,7\n")
label_column, score_column = "left", "risk"

# --- With evalkit ---
rows = ek.read_predictions(file, y_true=label_column, y_score=score_column)
y_true, y_score = rows["y_true"], rows["y_score"]
print(f"{len(rows)} rows, with labels {sorted(set(y_true))}")
print(f"Scores run from {y_score.min()} to {y_score.max()}")

# %% [markdown]
# ## How do I put the decision on one page?
#
# Needs evalkit. It chooses a threshold, values it on rows that did not choose it, and saves one
# HTML page that you can print or send. Add `max_flagged=` for a budget, `prevalence=` if the rows
# were rebalanced, `threshold=` to judge the one in use, `groups=` for related rows or `by=` for
# subgroups. In a notebook, end a cell with `report` to see the page.
#
# *Explained in [lesson 11](11_your_own_model.ipynb).*

# %%
import tempfile
from pathlib import Path

import evalkit as ek

# --- Your data ---
churn = ek.datasets.load_churn()
y_true, y_score = churn["churned"], churn["p_logistic"]
positive = 1  # the label that you want to catch
tn, fp, fn, tp = 0, -2, 0, 8  # the value of each outcome; costs are negative
path = Path(tempfile.mkdtemp()) / "decision.html"  # where to save the page

# --- With evalkit ---
values = ek.ValueMatrix.binary(tn=tn, fp=fp, fn=fn, tp=tp)
report = ek.decision_report(y_true, y_score, values, pos_label=positive)
report.save(path)
print(f"Flag scores >= {report.threshold}: {report.flagged:,} cases")
print(f"Worth {report.value:.2f} a case", *report.warnings, sep="\n")

# %% [markdown]
# ## How do I fill a review queue by amount, from a weighted sample?
#
# Needs evalkit. When a miss costs the case's own amount, the page cuts on expected loss, and prints
# the rule as a formula. `volume` and `per` put the budget and the totals in your units. The scores
# must be probabilities. If every row counts alike, set `stands_for` to `None`.
#
# *Explained in [lesson 11](11_your_own_model.ipynb).*

# %%
import numpy as np

import evalkit as ek

# --- Your data ---
loans = ek.datasets.load_loans().query("bad == 1 or index % 5 == 0")
y_true, y_score, amount = loans["bad"], loans["p_logistic"], loans["amount"]
stands_for = np.where(y_true == 1, 1, 5)  # every bad loan was kept, and 1 good in 5
positive = 1  # the label that you want to catch
cost = 150  # of one review, needed or not
desk = {"volume": 120_000, "per": "month", "max_flagged": 6_000, "case": "loan"}

# --- With evalkit ---
stakes = ek.RowValues(tn=0, fp=-cost, fn=np.negative(amount), tp=-cost)
options = {"pos_label": positive, "sample_weight": stands_for, "action": "review"}
report = ek.decision_report(y_true, y_score, stakes, **options, **desk)
print(report.advice.replace(". ", ".\n"), *report.warnings, sep="\n")
print(f"Review if score * amount - {cost} >= {report.threshold}")

# %% [markdown]
# ## Should we switch to another model?
#
# Needs evalkit. Put the model in use first. Each may give scores or plain flags, for the same rows.
# Each gets its best rule, and a paired interval for its gain that allows for the number of rivals.
# If it is too close to call, `report.rows_needed` says about how many rows would settle it.
#
# *Explained in [lesson 11](11_your_own_model.ipynb).*

# %%
import evalkit as ek

# --- Your data ---
churn = ek.datasets.load_churn()
y_true = churn["churned"]
models = {
    "in use": churn["p_logistic"],
    "trees": churn["p_boosted"],
    "four calls": churn["number_customer_service_calls"] >= 4,
}
positive = 1  # the label that you want to catch
tn, fp, fn, tp = 0, -2, 0, 8  # the value of each outcome; costs are negative

# --- With evalkit ---
values = ek.ValueMatrix.binary(tn=tn, fp=fp, fn=fn, tp=tp)
report = ek.decision_report(y_true, models, values, pos_label=positive)
for row in report.models.iloc[1:].itertuples():
    print(f"{row.Index}: {row.gain:+.2f} a case, {row.low:+.2f} to {row.high:+.2f}")
print(f"Verdict: {report.verdict}. Use {report.model!r}.")

# %% [markdown]
# **Next:** if your scores come from Keras or PyTorch, see
# [B. The same F-score in three frameworks](B_frameworks.ipynb).
#
# *The prices and most of the stand-in data are made up. `churn` (artificial), `loans` and `jobs` come from the R
# package modeldata: see [the credits](../evalkit/datasets/CREDITS.md).*
