# %% [markdown] tags=["slide"]
# # 7. Calibration and base rates
#
# A bank has two models that say which clients to telephone. They have the same AUC, and
# both are cut at break-even. One makes money and the other loses it. **What is wrong with
# the second, and can it be mended without retraining?**

# %% [markdown]
# Break-even is a probability, so it works only if the scores are probabilities too. By the
# end of this lesson you will be able to:
#
# - check whether a model's scores are the chances that they claim to be;
# - mend scores that are not, and tell when mending will not pay;
# - restate a result for a new prevalence, which is also called a base rate.
#
# Part 1 takes about 35 minutes, and part 2 about 30. They build on
# [value matrices](05_value_matrices.ipynb).

# %% [markdown] tags=["jupyter-only"]
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first: the outputs are kept, but Python has forgotten them.*

# %%
import numpy as np
import pandas as pd

import evalkit as ek
from evalkit.course import Quiz, show, table
from evalkit.course.lessons import pictures07 as pictures

ek.plots.use_style()
quiz = Quiz("07")

# %% [markdown] tags=["slide"]
# ## Part 1: Can you trust a score?
#
# `bank` holds 45,211 real sales calls, each of which ended in a yes or a no. To keep the sums
# familiar, we borrow lesson 5's prices: a yes earns \$8 and a no loses \$2, so break-even is 0.2.
# :figures: len(bank), values.tp, values.fp, values.break_even()
#
# The *plain* model was trained on the calls as they came. The other model's training rows were
# first **rebalanced**, so that the two classes were equally common, which is a popular thing to
# do when one class is rare. The method was **undersampling**: calls that ended in no were thrown
# away at random, until half of those left were yeses.

# %%
bank = ek.datasets.load_bank()
yes = bank["subscribed"]
models = {"plain": bank["p_shuffled"], "undersampled": bank["p_undersampled"]}
values = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=8)

# %% tags=["same-slide"]
pictures.compare("Bank", yes, models, values)

# %% [markdown]
# Look at the mean scores. About 12% of the clients say yes, and the plain model's scores average
# 0.12. The undersampled model's scores average 0.42, as if yeses were more than three times as
# common as they are. A histogram shows what that does to the calls.
# :figures: yes.mean(), models["plain"].mean(), models["undersampled"].mean()

# %% tags=["slide"]
pictures.score_histograms(models, values.break_even())
show("Undersampling slides the scores to the right, so most clients pass break-even.")

# %% [markdown] tags=["slide"]
# ### Does a score mean what it says?
#
# A model is **calibrated** if, of the cases that it scores 0.2, a fifth are positive, and
# likewise for every other score. To check **calibration**, group the cases by score, and count.
# Here are ten made-up calls.
# :figures: p[0]
#
# | score | calls | yeses | share of yeses | verdict |
# | --: | --: | --: | --: | :-- |
# | 0.2 | 5 | 1 | 0.2 | as promised |
# | 0.8 | 5 | 2 | 0.4 | the score is too high |
# :figures: p[0], y[p == 0.2].mean(), p[-1], y[p == 0.8].mean()

# %% [markdown]
# Real scores seldom repeat, so scikit-learn's `calibration_curve` groups them into ranges, called
# *bins*. For each bin it gives the share of yeses and the mean score.

# %%
from sklearn.calibration import calibration_curve

p = np.repeat([0.2, 0.8], 5)
y = np.array([1, 0, 0, 0, 0, 1, 1, 0, 0, 0])

happened, said = calibration_curve(y, p, n_bins=2)
print(f"The model said {said}, and what happened was {happened}")

# %% [markdown] tags=["slide"]
# Plot what happened against what the model said, and you have a **reliability diagram**. A
# calibrated model follows the diagonal.

# %% tags=["same-slide"]
diagram = ek.plots.reliability(yes, models)
pictures.mark_break_even(diagram, values.break_even())
show("The bank's calls, in bins. Below the diagonal, the scores are too high.")

# %% [markdown]
# Each dot is a bin. The upright line through it shows how far luck alone could have moved it, so
# the line is long where a bin holds few calls.
#
# A call pays only if its real chance of a yes is at least 0.2, which is the dotted line. Follow
# that line across. The undersampled model does not reach it until its score is about 0.6, and yet
# we call everybody who scores one fifth or more. All the calls in between lose money on average.
#
# AUC never noticed, because it looks only at the order of the scores. The plain model is not
# perfect either, but it stays far closer to the diagonal.
# :figures: values.break_even()
# :figures: np.interp(0.2, *calibration_curve(yes, models["undersampled"], n_bins=10))

# %% [markdown] tags=["slide"]
# ### One number for a set of probabilities
#
# To compare models, it helps to have one number in place of a diagram. Write each outcome as 1
# for yes and 0 for no. Charge the model a penalty for each case, which grows as the score gets
# further from the outcome, and take the mean. There are two common ways to charge.
#
# - The **Brier score** charges the square of the gap between the score and the outcome.
# - **Log loss** first finds the probability that the model gave to what really happened: the
#   score after a yes, and 1 minus the score after a no. It charges minus the natural logarithm of
#   that, which is zero for a probability of 1 and grows as the probability shrinks.

# %% [markdown] tags=["slide"]
# Here are the charges for our ten calls. For both measures, lower is better.
#
# | score | outcome | calls | Brier charge | log loss charge |
# | --: | :-- | --: | --: | --: |
# | 0.2 | no | 4 | $0.2^2 = 0.04$ | $-\ln 0.8 = 0.22$ |
# | 0.2 | yes | 1 | $0.8^2 = 0.64$ | $-\ln 0.2 = 1.61$ |
# | 0.8 | no | 3 | $0.8^2 = 0.64$ | $-\ln 0.2 = 1.61$ |
# | 0.8 | yes | 2 | $0.2^2 = 0.04$ | $-\ln 0.8 = 0.22$ |
# | **mean** | | | **0.28** | **0.78** |
# :figures: p[1], p[1], p[1] ** 2, 1 - p[1], -np.log(1 - p[1])
# :figures: p[0], 1 - p[0], (1 - p[0]) ** 2, p[0], -np.log(p[0])
# :figures: p[9], p[9], p[9] ** 2, 1 - p[9], -np.log(1 - p[9])
# :figures: p[5], 1 - p[5], (1 - p[5]) ** 2, p[5], -np.log(p[5])
# :figures: brier_score_loss(y, p), log_loss(y, p)

# %%
from sklearn.metrics import brier_score_loss, log_loss

print(f"Brier score {brier_score_loss(y, p):.2f}, log loss {log_loss(y, p):.2f}")

# %% [markdown] tags=["slide"]
# Both are **proper scoring rules**, which means that on average you do best by stating the true
# probability. Take the five calls that scored 0.8. Two of them said yes, and no other score does
# as well as two fifths.
# :figures: p[-1]
#
# | if we score all five at | 0.2 | **0.4** | 0.6 | 0.8 |
# | :-- | --: | --: | --: | --: |
# | their Brier score is | 0.28 | **0.24** | 0.28 | 0.40 |
# :figures: 0.2, y[5:].mean(), 0.6, p[-1]
# :figures: np.mean((y[5:] - 0.2) ** 2), y[5:].var(), np.mean((y[5:] - 0.6) ** 2), np.mean((y[5:] - 0.8) ** 2)

# %% [markdown]
# The two measures differ most over confident mistakes. If the model is all but certain of a yes
# and the client says no, the Brier score charges at most 1, while log loss has no ceiling.
#
# Neither number means much until you have a baseline to compare it with.

# %% tags=["slide"]
quiz.poll("lazy_model")
# :figures: yes.mean()

# %% tags=["slide", "answer", "box"]
rivals = {**models, "lazy": np.full(len(yes), yes.mean())}
charges = {
    "model": list(rivals),
    "Brier": [brier_score_loss(yes, score) for score in rivals.values()],
    "log loss": [log_loss(yes, score) for score in rivals.values()],
}
table(charges, title="Bank: the lazy model scores every client at the prevalence")

# %% [markdown] tags=["same-slide", "answer"]
# The lazy model is perfectly calibrated, and yet it is no use for choosing clients. The plain model
# beats it by telling them apart. So these measures reward **both calibration and ranking**.

# %% [markdown]
# To judge calibration alone, read the diagram. You may also meet the *expected calibration
# error*, which is the mean distance of the dots from the diagonal, with fuller bins counting for
# more. The lazy model gets a perfect zero for it, so never use it on its own.

# %% [markdown] tags=["slide"]
# ### Two ways for scores to go wrong
#
# The **odds** of a probability $p$ are $p / (1 - p)$, the number of yeses for each no. A
# probability of one fifth means one yes to four noes, so its odds are 1/4. To go back to a
# probability, take odds / (1 + odds).
#
# Two common faults are easy to describe in odds. A model that expects too many yeses *multiplies*
# all the odds by some number. An overconfident model *sharpens* them, by raising them to a power.
#
# | | probability | its odds | new odds | new score |
# | :-- | --: | --: | --: | --: |
# | **Multiply** the odds by 4 | 0.2 | 1/4 | 1 | 0.5 |
# | | 0.8 | 4 | 16 | 0.94 |
# | **Sharpen** by squaring them | 0.2 | 1/4 | 1/16 | 0.06 |
# | | 0.8 | 4 | 16 | 0.94 |
# :figures: p[0], 1 / 2, p[-1], 16 / 17, p[0], 1 / 17, p[-1], 16 / 17

# %% [markdown]
# In the table, multiplying raised both scores. Sharpening lowered the low score and raised the
# high one, so that the model sounds surer than it should. We call the power the *sharpness*, and
# a sharpness of 1 changes nothing.

# %% [markdown]
# The explorer lets you give the plain model each fault. Beside the reliability diagram is the value
# curve, on which a cross marks what you earn by cutting at break-even.
# Predict each result, then try it, and press Reset in between.
#
# 1. Multiply the odds by 7.5. What happens to the AUC, the green value curve and the cross?
# 2. Set the sharpness to 3. Does an overconfident model make more calls, or fewer?
# 3. Set break-even to 0.5, then the sharpness to 3. What does overconfidence cost now?
# :figures: too_high, 0.5
# :try: odds=7.5
# :try: sharpness=3
# :try: break_even=0.5; break_even=0.5, sharpness=3

# %% tags=["slide"]
ek.widgets.CalibrationExplorer(yes, models["plain"], values=values)

# %% [markdown] tags=["answer"]
# Multiplying keeps the clients in the same order, so the AUC and the curve stand still. Only the
# cross moves, because more clients now pass break-even and are called.
#
# Sharpening lowers every score that is under one half. Some of those fall below break-even, so
# fewer clients are called.
#
# But under sharpening, a score below one half stays below it, and a score above stays above. So
# when break-even is one half, exactly the same clients are called, and the fault costs nothing. A
# wrong score costs money only when it changes a decision.

# %% [markdown] tags=["slide"]
# ### The odds correction
#
# Undersampling is a fault of the first kind. The bank has 7.5 noes for each yes, so to balance
# the classes we kept only 10 noes out of every 75.
#
# Now picture a group of similar clients, of whom 40 said yes and 75 said no. The model saw all 40
# yeses but only 10 of the noes. So it learnt odds of 4, which is a score of 0.8.
# :figures: too_high, p[-1]
#
# To undo that, divide the odds by 7.5. That gives odds of 0.53, or a probability of 0.35, which is
# indeed 40 out of 115.
# :figures: too_high, mended, mended / (1 + mended), 40 + 75

# %% [markdown] tags=["slide"]
# Every group lost the same share of its noes, so all the odds are too high by the same factor.
# That includes the odds of the prevalence itself, which gives us a way to find the factor.
# Undoing it is called the **odds correction**:
#
# $$\text{corrected odds} = \text{model's odds} \times \frac{\text{real prevalence's odds}}{\text{training prevalence's odds}}$$


# %% tags=["same-slide", "show-code"]
def odds(p):
    return p / (1 - p)


too_high = odds(0.5) / odds(yes.mean())  # half of the training rows said yes
mended = odds(0.8) / too_high
print(f"The odds are {too_high:.1f} times too high")
print(f"A score of 0.8 becomes {mended / (1 + mended):.2f}")

# %% [markdown] tags=["slide"]
# This works because the noes were dropped at random, so those that remained look like the rest. A
# change in prevalence that leaves each class looking as it did is called **label shift**. If the
# scores were calibrated before such a shift, the corrected scores are calibrated after it.

# %% [markdown] tags=["box"]
# Theorem: under label shift, the odds correction keeps scores calibrated
#
# **Assume** that the scores are calibrated at prevalence $\pi$, and that the prevalence moves to
# $\pi'$ while each class keeps its spread of scores. Neither prevalence is 0 or 1.
#
# **Then** among the cases that score $s$, the new odds of a positive are
# $\text{odds}(s) \times \text{odds}(\pi') / \text{odds}(\pi)$.
#
# **Proof.** Let a share $a$ of the positives and $b$ of the negatives score $s$. Calibration says
# that at that score, positives and negatives stand in the ratio
#
# $$\text{odds}(s) = \frac{\pi\,a}{(1 - \pi)\,b} = \text{odds}(\pi) \times \frac{a}{b}$$
#
# The shift changes neither $a$ nor $b$, so the new ratio is $\text{odds}(\pi') \times a / b$. Put in
# $a / b = \text{odds}(s) / \text{odds}(\pi)$. ∎

# %% [markdown]
# scikit-learn has no function for the correction. evalkit corrects a whole column at once.

# %% tags=["slide", "show-code"]
corrected = ek.correct_probabilities(
    models["undersampled"], from_prevalence=0.5, to_prevalence=yes.mean()
)
pictures.compare("Bank", yes, {**models, "corrected": corrected}, values)

# %% [markdown] tags=["same-slide"]
# That settles the puzzle. A loss of \$0.61 a client becomes a gain of \$0.27, with no
# retraining.
# :figures: values.realized(yes, models["undersampled"] >= 0.2)
# :figures: values.realized(yes, corrected >= 0.2)

# %% [markdown]
# The correction kept the clients in the same order, so all that it did was move the cross along
# the value curve. No repair that keeps the order can earn more than the peak of that curve. We
# could have reached much the same point by leaving the scores alone, and cutting them at their
# best threshold.
#
# Notice, too, that undersampling bought us nothing. After all that work, the corrected model
# earns no more than the plain one did.

# %% [markdown] tags=["slide"]
# ### Recap of part 1
#
# - Cutting at break-even needs **calibration**. AUC cannot check that, but a **reliability diagram** can.
# - The **Brier score** and **log loss** are **proper scoring rules**. They judge calibration and
#   ranking together.
# - **Undersampling** multiplies the **odds**. The **odds correction** divides them back.

# %% [markdown]
# ### Exercises for part 1

# %% [markdown] tags=["jupyter-only"]
# Replace each `...` and run the cell. The check says whether you are right, and why.

# %% [markdown]
# **1. By hand.** A forecaster puts the chance of rain on four days at 0.9, 0.6, 0.2 and 0.1. It rains
# on the first day and the third. What is the Brier score?
# :figures: forecasts[0], forecasts[1], forecasts[2], forecasts[3]

# %%
forecasts, outcomes = [0.9, 0.6, 0.2, 0.1], [1, 0, 1, 0]

brier = ...
quiz.check("brier", brier)

# %% [markdown]
# **2. By hand.** A fraud model was trained on equal numbers of frauds and honest orders. In
# the shop, 2% of orders are frauds. The model scores an order 0.9. Under label shift, what is
# the probability that it is a fraud?
# :figures: in_the_shop, score

# %%
score, in_training, in_the_shop = 0.9, 0.5, 0.02

fraud_chance = ...
quiz.check("fraud_chance", fraud_chance)

# %% [markdown]
# **3. A judgement.** In `loans`, the outcome is in `bad` and the score is in `p_logistic`. You
# review every loan from break-even up, at the prices in `reviews`. A colleague offers to mend the
# scores in a way that keeps their order. What is the most that this could add to what you earn on
# these loans, in dollars a loan? Would you promise that much? This one needs Python.

# %%
loans = ek.datasets.load_loans()
reviews = ek.ValueMatrix.binary(tn=0, fp=-600, fn=0, tp=4400)

most_to_gain = ...
quiz.check("most_to_gain", most_to_gain)

# %% [markdown]
# This is a good place to stop. In part 1 we changed the prevalence ourselves, and in part 2 the world
# changes it for us.

# %% [markdown] tags=["slide"]
# ## Part 2: What if the prevalence changes?
#
# ### The same model in a new market
#
# Lesson 5's *campaign* flags 55% of the customers who would leave, and 2.5% of the loyal ones. Where
# it was tested, 20% of customers leave. **Will it still pay in a region where only 5% do?**
# :figures: campaign.recall(), 1 - campaign.specificity(), prevalences[0], prevalences[1]

# %% [markdown] tags=["slide"]
# Assume label shift: leavers are rarer in the new region, but both leavers and loyal customers
# look as they did. Then the model's recall and its false positive rate stay the same. Take 100
# customers there. As before, a catch earns \$8 and a false alarm loses \$2.
# :figures: matrices[1].counts.sum(), values.tp, values.fp
#
# - Of the 5 leavers, the model catches $5 \times 0.55 = 2.75$, which earns \$22.
# - Of the 95 others, it flags $95 \times 0.025 = 2.375$, which loses \$4.75.
#
# So it still pays, but only \$0.17 a customer, where it used to earn \$0.84.
# :figures: campaign.recall(), matrices[1].tp, 8 * matrices[1].tp
# :figures: 1 - campaign.specificity(), matrices[1].fp, 2 * matrices[1].fp
# :figures: matrices[1].expected_value(values), campaign.expected_value(values)

# %% [markdown]
# In evalkit, `at_prevalence` does this by scaling each row of a confusion matrix to its new total.

# %%
campaign = ek.ConfusionMatrix.binary(tn=78, fp=2, fn=9, tp=11)
prevalences = [0.2, 0.05, 0.01]
matrices = [campaign.at_prevalence(prevalence) for prevalence in prevalences]

# %% tags=["slide", "box"]
columns = {
    "prevalence": prevalences,
    "recall": [cm.recall() for cm in matrices],
    "precision": [cm.precision() for cm in matrices],
    "value": [cm.expected_value(values) for cm in matrices],
}
table(columns, {"prevalence": ".0%", "value": "$.3f"}, title="The campaign, moved")

# %% [markdown] tags=["same-slide"]
# Recall stays put, but precision collapses. Precision is the chance that an offer reaches a
# leaver. At a prevalence of 1% that chance is below break-even, and so the offers lose money.
# :figures: prevalences[2]

# %% [markdown]
# So a precision or a value that was measured in another market, or on rebalanced rows, does not carry
# over. Restate it at your own prevalence before you quote it.

# %% [markdown] tags=["slide"]
# ### Estimating a prevalence without labels
#
# You may not know the new prevalence for months, but you can count the flags today. Suppose that the
# campaign's model flags 7.75% of a new region.
#
# If nobody there were leaving, it would flag 2.5%. If everybody were, it would flag 55%. Our 7.75% is a
# tenth of the way from the first to the second, so about a tenth of the customers are leaving.
# :figures: campaign.at_prevalence(0.1).counts[:, 1].sum() / 100, 1 - campaign.specificity()
# :figures: campaign.recall(), campaign.at_prevalence(0.1).counts[:, 1].sum() / 100
#
# $$\text{prevalence} = \frac{\text{share flagged} - \text{false positive rate}}{\text{recall} - \text{false positive rate}}$$

# %% [markdown] tags=["slide"]
# This is Rogan and Gladen's estimate, and it too assumes label shift. To test it, we measure the two
# rates on half of `bank`. From the other half, we make up a batch in which 30% say yes, and pretend not
# to know that.
# :figures: yes[batch.index].mean()

# %%
from sklearn.model_selection import train_test_split

known_p, new_p, known_yes, new_yes = train_test_split(
    models["plain"], yes, test_size=0.5, random_state=0
)
batch = pd.concat([new_p[new_yes == 1].head(1500), new_p[new_yes == 0].head(3500)])

# %% tags=["same-slide", "show-code"]
known = ek.confusion_matrix(known_yes, known_p >= 0.2)
recall, alarm_rate = known.recall(), 1 - known.specificity()

estimate = ((batch >= 0.2).mean() - alarm_rate) / (recall - alarm_rate)
print(f"True prevalence {1500 / len(batch):.2f}, estimate {estimate:.2f}")
print(f"Mean score {batch.mean():.2f}")

# %% [markdown]
# The estimate is close, though on other batches it can miss by several percentage points. It is
# noisiest when the batch is small, or when the model is weak, because then the formula divides by
# a small number.
#
# Why not simply average the scores? The last line shows that this does much worse. The model
# learnt its scores where yeses were rare, and it does not know that they have become common.

# %% [markdown] tags=["slide"]
# ### When more than the prevalence changes
#
# So far we made the label shift ourselves. Real change over time is called **drift**, and it need
# not be so tidy. The calls in `bank` are in date order, in five periods. We score the fifth with
# a model that was trained on the first four, whose scores are in `p_forward`.

# %% tags=["same-slide"]
earlier = bank["period"] < 5
past, now = yes[earlier].mean(), yes[~earlier].mean()
last = bank[~earlier]

print(f"Prevalence in periods 1 to 4: {past:.3f}. In period 5: {now:.3f}")
print(f"The model's mean score in period 5: {last['p_forward'].mean():.3f}")

# %% tags=["slide"]
quiz.poll("real_drift")
# :figures: past, now, now, now, now, last["p_forward"].mean()

# %% [markdown]
# Let us draw the reliability diagram before and after the correction. Most of these scores are
# low, so bins of equal width would leave some nearly empty. With `strategy="quantile"`, each bin
# holds the same number of calls instead.

# %% tags=["slide", "answer"]
moved = ek.correct_probabilities(
    last["p_forward"], from_prevalence=past, to_prevalence=now
)
forward = {"as trained": last["p_forward"], "corrected": moved}

ek.plots.reliability(last["subscribed"], forward, strategy="quantile")
show("In period 5 most scores start too low, and the correction sends most too high.")

# %% [markdown] tags=["same-slide", "answer"]
# The corrected scores average 0.43, against a true 0.32. The correction has overshot, even though we
# gave it the true prevalence.
# :figures: moved.mean(), now

# %% [markdown] tags=["slide"]
# So this was more than label shift. Under label shift, the calls that end in no would look as
# they did. Do they? Take two kinds of call: those with no record of the type of phone, and those
# made in October. The last two columns give each kind's share of the old noes, from training, and
# of the new noes, from period 5.

# %% tags=["same-slide", "box"]
kinds = {
    "phone unknown": bank["contact"] == "unknown",
    "October": bank["month"] == "oct",
}
no = yes == 0
changes = [
    {
        "kind of call": name,
        "training calls": (kind & earlier).sum(),
        "said yes": yes[kind & earlier].mean(),
        "of old noes": kind[no & earlier].mean(),
        "of new noes": kind[no & ~earlier].mean(),
    }
    for name, kind in kinds.items()
]
table(changes, ".1%", title="Bank: the noes do not look as they did")

# %% [markdown]
# Read the table from the left. In training, calls to an unknown phone hardly ever ended in yes,
# so the model scores them low. October's calls mostly did, so it scores them high, on the
# evidence of just 80 calls.
#
# By period 5, the low-scoring kind had almost vanished from the noes, and the high-scoring kind
# had become far more common. So even the noes scored higher than they used to. Our correction
# assumed that they had not changed, and raised the scores too far.
#
# October also explains why each curve dips at its last dot. Those calls get the highest scores of
# all, and this time they did not deserve them.
#
# When the cases themselves change, two prevalences are not enough to mend the scores. You need fresh
# labels, and then you can retrain the model or recalibrate it.

# %% [markdown] tags=["slide"]
# ### Recalibration: learn the repair from labels
#
# Of part 1's ten calls, those that scored 0.8 said yes 40% of the time. The obvious repair is to say
# 0.4 whenever the model says 0.8. To **recalibrate** is to learn such a repair for every score, on rows
# that the model did not train on. scikit-learn has two methods:
# :figures: p[-1], happened[1], happened[1], p[-1]
#
# - `"sigmoid"` fits an S-shaped curve. It has just two numbers to learn, so it needs few labels.
# - `"isotonic"` fits any rising staircase. It can mend more shapes, but it needs more labels.

# %% [markdown] tags=["slide"]
# To try it, we fit logistic regressions to half of `churn`, and price them on the other half. We
# spoil one with **class weights**, which rebalance without dropping any rows: each leaver counts
# for more in training, until the two classes weigh the same.

# %% [markdown]
# The code first prepares the data. `get_dummies` turns text columns into 0s and 1s, `stratify`
# gives both halves the same prevalence, and `StandardScaler` puts the columns on one scale.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

churn = ek.datasets.load_churn()
X = pd.get_dummies(churn.loc[:, "account_length":], drop_first=True)
X_train, X_test, y_train, y_test = train_test_split(
    X, churn["churned"], test_size=0.5, stratify=churn["churned"], random_state=0
)


def logistic(**options):
    model = LogisticRegression(solver="newton-cholesky", **options)
    return make_pipeline(StandardScaler(), model)


# %% [markdown]
# `CalibratedClassifierCV` wraps a model. It cuts the training rows into five parts, and takes turns at
# fitting the model on four parts and the repair on the fifth. Its default method is the sigmoid.

# %% tags=["same-slide", "show-code"]
from sklearn.calibration import CalibratedClassifierCV

candidates = {
    "weighted": logistic(class_weight="balanced"),
    "weighted + sigmoid": CalibratedClassifierCV(logistic(class_weight="balanced")),
    "plain": logistic(),
    "plain + sigmoid": CalibratedClassifierCV(logistic()),
}
scores = {
    name: model.fit(X_train, y_train).predict_proba(X_test)[:, 1]
    for name, model in candidates.items()
}

# %% tags=["slide"]
pictures.compare("Churn's test half", y_test, scores, values)

# %% [markdown] tags=["same-slide"]
# Like undersampling, class weights barely touch the AUC, but they push the scores far too high.
# Recalibration brings them back, without being told what went wrong.

# %% [markdown]
# Recalibration does next to nothing for the plain model. As we saw in part 1, a repair that keeps
# the order of the scores can at best take you to the peak of the value curve. The plain model's
# best threshold is already close to break-even, so there is little to win.

# %% [markdown] tags=["slide"]
# ### Recap of part 2
#
# - Precision and value depend on the prevalence, so restate them for the place where the model is used.
# - You can estimate a new prevalence from the share of cases that are flagged.
# - Both steps assume **label shift**, and real **drift** can be more than that.
# - With fresh labels you can **recalibrate**, whether the cause was drift, **class weights** or
#   something unknown.

# %% [markdown]
# ### Exercises for part 2
#
# **4. By hand.** A spam filter has a recall of 90% and a false positive rate of 10%. In a new mailbox it
# flags 18% of the messages. Under label shift, what share of the messages are spam, and what is the
# filter's precision there? Give `[prevalence, precision]`.
# :figures: spam_recall, spam_alarms, spam_flagged

# %%
spam_recall, spam_alarms, spam_flagged = 0.9, 0.1, 0.18

new_mailbox = ...
quiz.check("new_mailbox", new_mailbox)

# %% [markdown]
# **5. A function.** Write a function that estimates a new batch's prevalence from the share
# flagged, and the model's recall and specificity. (Specificity is 1 minus the false positive
# rate.) If luck pushes the estimate below 0, return 0, and if above 1, return 1. This one needs
# Python.


# %%
def estimate_prevalence(flagged, recall, specificity):
    return ...


quiz.check("estimate_prevalence", estimate_prevalence)

# %% [markdown]
# **6. Fit a model.** Naive Bayes is a quick model whose probabilities are often poor. Fit it on
# `X_train`, once as it is and once inside `CalibratedClassifierCV` with the isotonic method. Give
# the two Brier scores on `X_test`, as `[before, after]`. Draw their reliability diagrams too.
# This one needs Python.

# %%
from sklearn.naive_bayes import GaussianNB

bayes = GaussianNB()

bayes_briers = ...
quiz.check("bayes_briers", bayes_briers)

# %% [markdown]
# ## More practice
#
# **7. New data.** In `credit`, 30% of the loans are bad, because bad ones were collected on
# purpose. Suppose that only 5% of a bank's real applicants are bad. Correct `p_logistic` for
# that, and refuse applicants from break-even up. Then restate the confusion matrix at the bank's
# prevalence too. What is the cost per applicant, as a positive number? The outcome is in `bad`.
# This one needs Python.
# :figures: credit["bad"].mean(), at_the_bank

# %%
credit = ek.datasets.load_credit()
lending = ek.ValueMatrix.binary(tn=0, fp=-1, fn=-5, tp=0)
in_the_sample, at_the_bank = 0.3, 0.05

real_cost = ...
quiz.check("real_cost", real_cost)

# %% [markdown]
# ## Take it home
#
# For a model trained on rebalanced rows. Judge it on rows that were *not* rebalanced.

# %%
from sklearn.metrics import brier_score_loss

import evalkit as ek

data = ek.datasets.load_bank()[["subscribed", "p_undersampled"]]
truth, raw = data["subscribed"], data["p_undersampled"]  # your labels and scores
my_values = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=8)  # your prices, as gains

# The prevalence in training, and where the model is used.
adjusted = ek.correct_probabilities(raw, from_prevalence=0.5, to_prevalence=0.117)
for version, chances in {"raw": raw, "corrected": adjusted}.items():
    earns = my_values.realized(truth, my_values.decide(chances))  # from break-even up
    charge = brier_score_loss(truth, chances)
    print(f"{version}: Brier score {charge:.3f}, {earns:.2f} a case")

# %% [markdown]
# ## Further reading
#
# - Charles Elkan, "The foundations of cost-sensitive learning", *IJCAI* (2001). Derives the odds
#   correction, and argues for moving the threshold over rebalancing the training rows.
# - Marco Saerens, Patrice Latinne and Christine Decaestecker, "Adjusting the outputs of a
#   classifier to new a priori probabilities", *Neural Computation* 14 (2002). Estimates a new
#   prevalence and corrects the scores together, with no new labels.
# - Tilmann Gneiting and Adrian Raftery, "Strictly proper scoring rules, prediction, and
#   estimation", *Journal of the American Statistical Association* 102 (2007). The general theory
#   behind the Brier score and log loss, for the mathematically minded.

# %% [markdown]
# **Next:** why not forget calibration, and always take the best threshold from the sweep?
# [8. Honest thresholds](08_honest_thresholds.ipynb)
#
# *Data: `bank` is Bank Marketing (Moro, Rita and Cortez, 2014). `churn` and `loans` come from
# the R package modeldata. `credit` is Statlog German Credit (Hofmann, 1994). See
# [the credits](../evalkit/datasets/CREDITS.md).*
