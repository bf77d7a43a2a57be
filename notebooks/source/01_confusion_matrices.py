# %% [markdown] tags=["slide"]
# # 1. Confusion matrices
#
# A lender has a model that warns of bad loans. On 9,857 real loans, its prediction is right
# 94.7% of the time. **Is it any good?**
# :figures: len(loans), lender.accuracy()

# %% [markdown]
# One number cannot tell you, because there are two ways to be right and two ways to be wrong. In
# this lesson you will count all four, and check an accuracy against having no model at all.
# It takes about 45 minutes.

# %% [markdown] tags=["jupyter-only"]
# Run each cell with Shift+Enter. *Opened a saved copy? Choose **Run ▸ Run All Cells** first.*

# %%
import numpy as np

import evalkit as ek
from evalkit.course import Quiz, show
from evalkit.course.lessons import pictures01 as pictures  # these only draw

ek.plots.use_style()
quiz = Quiz("01")

# %% [markdown] tags=["slide"]
# ## Four outcomes
#
# Start with something small enough to count. A company wants to find the customers who are about
# to leave, and send them an offer to stay.
#
# The class that we are looking for, the leavers, is called **positive**, even though it is bad
# news. When the model predicts positive for a case, we say that it **flags** the case.

# %% [markdown] tags=["slide"]
# | outcome | the customer | the model | in plain words |
# | :-- | :-- | :-- | :-- |
# | **true negative**, TN | stays | does not flag | rightly left alone |
# | **false positive**, FP | stays | flags | a false alarm |
# | **false negative**, FN | leaves | does not flag | a miss |
# | **true positive**, TP | leaves | flags | a catch |
#
# In each name, *positive* or *negative* is what the model said, and *true* or *false* is whether it
# was right. So a false *negative* is really a positive case.

# %% [markdown]
# Here are ten customers, with 1 for positive. `y_true` is what each one did, and `y_pred` is
# what the model predicted. Find its three mistakes. Which are false alarms?

# %% tags=["show-code"]
y_true = np.array([0, 0, 1, 0, 1, 0, 0, 1, 0, 1])
y_pred = np.array([0, 0, 1, 1, 0, 0, 0, 1, 1, 1])

# %% tags=["slide"]
pictures.ten_customers(y_true, y_pred)
show("Of ten customers, two loyal ones were flagged, and one leaver was not.")

# %% [markdown] tags=["slide"]
# Count the outcomes in a square, with a row for each true class and a column for each
# prediction, and you have a **confusion matrix**.

# %% tags=["same-slide", "show-code"]
counts = np.zeros((2, 2), dtype=int)
for true, predicted in zip(y_true, y_pred, strict=True):
    counts[true, predicted] += 1  # row, then column
print(counts)

# %% [markdown]
# That loop is the whole idea: every case lands in exactly one cell. scikit-learn gives the same
# square, `[[TN, FP], [FN, TP]]`. So does evalkit, this course's
# small package, which also labels the axes.

# %% tags=["show-code"]
from sklearn.metrics import confusion_matrix

print(confusion_matrix(y_true, y_pred))
ek.confusion_matrix(y_true, y_pred)

# %% [markdown] tags=["slide"]
# ### The campaign
#
# The full list has 100 customers, of whom 20 are about to leave. The model flags 13. We will call
# this example *the campaign*.
# :figures: campaign.counts.sum()

# %% tags=["same-slide"]
campaign = ek.ConfusionMatrix.binary(tn=78, fp=2, fn=9, tp=11)
pictures.dots_and_counts(campaign)
show("The campaign's customers, one dot each. Blue is right and orange is wrong.")

# %% [markdown]
# The bottom row adds up to the 20 leavers, and the right-hand column to the 13 flags. A different
# model could change the column totals, but never the row totals.

# %% [markdown] tags=["slide"]
# ## Accuracy and its baseline
#
# **Accuracy** is the share of all cases that are right. For the campaign,
#
# $$\text{accuracy} = \frac{TN + TP}{\text{all cases}} = \frac{78 + 11}{100} = 0.89$$
# :figures: campaign.counts.sum(), campaign.accuracy()

# %% [markdown]
# It is what a scikit-learn classifier's `score` method gives you. Now back to the lender, whose
# model gives each loan a probability of going bad, `p_logistic`. A loan is flagged when that
# reaches one half.

# %%
loans = ek.datasets.load_loans()
lender = ek.confusion_matrix(loans["bad"], loans["p_logistic"] >= 0.5)
print(f"The lender's accuracy: {lender.accuracy():.2%}")

# %% tags=["slide"]
quiz.poll("bad_loans_caught")
# :figures: len(loans), loans["bad"].sum(), lender.accuracy(), lender.accuracy() * loans["bad"].sum(), lender.accuracy()

# %% tags=["slide", "answer"]
pictures.loan_outcomes(lender)
show("The model flags 2 loans, both of them good, and misses all 517 bad ones.")
# :figures: lender.fn

# %% [markdown] tags=["slide"]
# The share of cases that are positive is the **prevalence**, or base rate. Only 5.25% of these
# loans are bad, so flagging nobody is right 94.75% of the time.
#
# The accuracy that you get with no model, by always predicting the commonest class, is the
# **baseline**. That settles the puzzle: the lender's model does not beat it.
# :figures: loans["bad"].mean(), 1 - loans["bad"].mean()
#
# **An accuracy means nothing until you know the baseline.** The campaign's 89% is lower, yet it is
# well ahead of its own baseline of 80%.
# :figures: campaign.accuracy(), campaign.normalize("all")[0].sum()

# %% [markdown]
# The lender's probabilities may still be useful, because we could flag loans from a lower
# probability than one half. [Lesson 4](04_threshold_sweeps.ipynb) tries that.

# %% [markdown]
# > **One-hour path:** go on to [lesson 2](02_precision_recall_fbeta.ipynb).

# %% [markdown] tags=["slide"]
# ## Check the axes
#
# scikit-learn and this course put the true classes in rows. Some books put the predictions
# there, and some list the positive class first.

# %% tags=["same-slide"]
pictures.three_layouts(campaign)
show("All three are the campaign. The top right cell is FP in one and FN in the next.")

# %% [markdown]
# Swapping rows for columns leaves the right answers where they were, so nothing looks wrong, yet
# it trades the misses for the false alarms. You can do it by accident, by passing `y_pred` before
# `y_true`.
#
# So read the axis labels before the numbers. If they are missing, look for a total that you know,
# such as the campaign's 20 leavers.

# %% [markdown] tags=["slide"]
# ## Shares of what?
#
# Are the campaign's 11 catches a lot? It depends on what you divide by.
#
# | divide by | the catches | the question it answers |
# | :-- | :-- | :-- |
# | all cases | 11 / 100 = 0.11 | How often does this outcome happen? |
# | the row | 11 / 20 = 0.55 | Of those who leave, how many do we flag? |
# | the column | 11 / 13 = 0.846 | Of those we flag, how many leave? |
# :figures: campaign.counts.sum(), campaign.normalize("all")[1, 1], campaign.recall(), campaign.precision()

# %% [markdown]
# Divide each row by its own total and you have the **row shares**, and likewise the **column
# shares**. In scikit-learn and evalkit, the table's three choices are called `"all"`, `"true"` and
# `"pred"`.

# %% tags=["show-code"]
row_totals = campaign.counts.sum(axis=1, keepdims=True)  # add along each row
print(campaign.counts / row_totals)  # the same as campaign.normalize("true")

# %% tags=["slide"]
pictures.three_normalisations(campaign)
show("The same 11 catches are 11% of customers, 55% of leavers and 84.6% of flags.")
# :figures: campaign.normalize("all")[1, 1], campaign.recall(), campaign.precision()

# %% [markdown]
# Each outlined group adds up to 100%, which is how to tell the three apart in somebody else's
# report. Notice that a flag is usually right, *and* the model misses nearly half of the leavers.
# :figures: campaign.normalize("all").sum()

# %% [markdown] tags=["box"]
# Other names that you will meet
#
# Statisticians call a false positive a **type I error**, and a false negative a **type II
# error**. Swapping rows for columns is **transposing** the matrix, and dividing it by its totals
# is **normalising** it. When one class is far rarer than the other, people speak of **class
# imbalance**.

# %% [markdown] tags=["slide"]
# ## Same model, different prevalence
#
# Prevalence changes from one market to the next. Suppose that the campaign's model keeps its row
# shares: it still flags 55% of leavers, and leaves 97.5% of loyal customers alone.
# :figures: campaign.recall(), campaign.specificity()

# %% tags=["same-slide"]
quiz.poll("rarer_leavers")
# :figures: rare.normalize("all")[1].sum(), leaves.mean(), campaign.accuracy(), campaign.specificity()

# %% [markdown] tags=["slide", "answer"]
# Take 4,000 customers, of whom 40 leave. The model catches 55% of the 40, which is 22. It leaves
# alone 97.5% of the other 3,960, which is 3,861. Add the two and divide by all the customers, and
# you have the accuracy. That is the same as weighting each row's success by its share of the
# customers:
# :figures: 4000, campaign.recall(), campaign.specificity(), 4000 * rare.normalize("all")[0].sum(), 4000 * rare.normalize("all")[0, 0]
#
# $$0.99 \times 0.975 + 0.01 \times 0.55 = 0.971$$
# :figures: rare.normalize("all")[0].sum(), rare.specificity(), rare.normalize("all")[1].sum(), rare.recall(), rare.accuracy()

# %% tags=["same-slide", "show-code", "answer"]
rare = campaign.at_prevalence(0.01)  # rescales the two rows
print(f"Accuracy {rare.accuracy():.1%}")
print(f"Flags that are right: {rare.normalize('pred')[1, 1]:.0%}")

# %% [markdown] tags=["same-slide", "answer"]
# Accuracy went up, yet the model now loses to the baseline of 99%. The column shares moved too:
# 84.6% of flags used to be right, and now only 18% are.
# :figures: rare.normalize("all")[0].sum(), campaign.precision(), rare.precision()

# %% [markdown]
# The explorer shows the campaign on the left, and on the right the same model at a *what-if*
# prevalence. Predict each result, then try it, and press Reset in between.
#
# 1. Lower the what-if prevalence to 0.1, 0.05 and 0.04. Where does the model lose to the baseline?
# :figures: 0.1, 0.05, 0.04
# :try: prevalence=0.1; prevalence=0.05; prevalence=0.04
# 2. Raise FP to 10, 11 and 12. Where does the campaign tie with its baseline, and why?
# :try: fp=10; fp=11; fp=12
# 3. Double both FN and TP, to 18 and 22. Which of the two accuracies changes?
# :try: fn=18, tp=22

# %% tags=["slide"]
leaves = np.repeat([0, 0, 1, 1], [78, 2, 9, 11])  # one row for each customer
flagged = np.repeat([0, 1, 0, 1], [78, 2, 9, 11])
ek.widgets.ConfusionExplorer(leaves, flagged, prevalence=0.4)

# %% [markdown] tags=["answer"]
# Compared with flagging nobody, each catch is one more right answer and each false alarm is one
# fewer. So the model is ahead only while TP is greater than FP. As leavers get rarer, there are
# fewer to catch. With 20 leavers to 440 loyal customers, the model has 11 catches and 11 false
# alarms, and only ties.
# :figures: 20 * campaign.recall() / (1 - campaign.specificity())
#
# Doubling a whole row changes the prevalence and not the model, so the what-if
# accuracy stays where it was.

# %% tags=["slide"]
pictures.accuracy_by_prevalence(campaign)
show("One model scores anywhere from 55% to 97.5%, depending only on the prevalence.")
# :figures: campaign.recall(), campaign.specificity()

# %% [markdown]
# The baseline is a V, because the commonest class changes halfway. The model beats it only in the
# shaded part. It may still be useful elsewhere, because a customer kept can be worth many wasted
# offers. Accuracy counts every mistake alike, and [lesson 5](05_value_matrices.ipynb) gives each
# its own price.

# %% [markdown] tags=["box"]
# When does a model beat flagging nobody?
#
# **Assume** that a model flags a share $r$ of the positives and a share $f$ of the negatives,
# not both zero, whatever the prevalence $p$.
#
# **Result.** Its accuracy is $p\,r + (1 - p)(1 - f)$. That beats flagging nobody exactly when
#
# $$p > \frac{f}{f + r}$$
#
# **Proof.** True positives are a share $p\,r$ of all cases, and true negatives a share
# $(1 - p)(1 - f)$. Accuracy is their sum. Take away the $1 - p$ of flagging nobody, and
# $p\,r - (1 - p)f$ is left: true positives less false positives. That is above zero when
# $p\,(r + f) > f$.
#
# So a model that raises any false alarms loses on accuracy once positives are rare enough. The
# assumption can fail: a new market may have different *kinds* of leaver, as well as fewer.

# %% [markdown] tags=["slide"]
# ## More than two classes
#
# Give each class a row and a column. The right answers lie on the diagonal, and every other cell
# is one particular mistake.
#
# Here a model predicts whether each of 4,331 real computing jobs will be very fast (VF), fast (F),
# moderate (M) or long (L). We take each job's likeliest class.
# :figures: len(jobs)

# %% tags=["same-slide", "show-code"]
jobs = ek.datasets.load_jobs()
lengths = np.array(["VF", "F", "M", "L"])
likeliest = lengths[jobs[["p_VF", "p_F", "p_M", "p_L"]].to_numpy().argmax(axis=1)]

scheduler = ek.confusion_matrix(jobs["length"], likeliest, labels=lengths)
baseline = (jobs["length"] == "VF").mean()  # the commonest class
print(f"Accuracy {scheduler.accuracy():.0%}, against a baseline of {baseline:.0%}")

# %% tags=["slide"]
ek.plots.confusion_matrix(scheduler, normalize="true")
show("Only 26% of moderate jobs are recognised; 58% are taken for fast ones.")
# :figures: scheduler.normalize("true")[2, 2], scheduler.normalize("true")[2, 1]

# %% [markdown]
# The model is well ahead of its baseline, but it gets most moderate jobs wrong. The darkest orange
# cell shows that it *confuses* them with fast ones, so start improving it there.

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# - A **confusion matrix** counts the four outcomes. Check which axis is the truth.
# - Report **accuracy** beside its **baseline**. When positives are rare, doing nothing scores well.
# - **Row shares** say what happens to each class. **Column shares** say how far to trust each
#   prediction.
# - Accuracy and column shares move with the **prevalence**, even when the model stays the same.

# %% [markdown]
# ## Exercises
#
# Answer with a number or a calculation, and the check will name any common slip. A count must be
# exact, and any other number right to three significant figures, like `0.0123`.

# %% [markdown] tags=["jupyter-only"]
# Replace each `...` and run the cell. If you are stuck, click **Hint**, or run
# `quiz.solution("spam_counts")` with that exercise's name.

# %% [markdown]
# **1. By hand.** A filter sorted 12 emails, and 1 means spam. Give its confusion matrix in this
# course's layout, like `[[1, 2], [3, 4]]`.
#
# ```text
# is spam   0 1 0 0 1 1 0 1 0 1 0 0
# blocked   0 0 0 1 1 0 0 1 0 0 0 0
# ```

# %%
spam_counts = ...
quiz.check("spam_counts", spam_counts)

# %% [markdown]
# **2. By hand.** In this table for a made-up screening test, "Reference" means the truth. What
# share of the ill people does the test catch?
#
# ```text
#           Reference
# Prediction  ill  well
#       ill    30   120
#       well   10   840
# ```

# %%
share_caught = ...
quiz.check("share_caught", share_caught)

# %% [markdown]
# **3. A judgement.** In a sample of real loans, a model flags 135 of the 300 bad ones and 85 of
# the 700 good ones. A report says, "Most of the applicants we flag will turn out bad." The sample
# was picked to hold many bad loans. If only 1 applicant in 20 is really bad, what share of the
# flags will be right? Would you let the sentence stand?
# :figures: 135, 300, 700

# %%
flags_right = ...
quiz.check("flags_right", flags_right)

# %% [markdown]
# **4. In NumPy.** Write a function that takes a confusion matrix, as an array with any number of
# classes, and returns the accuracy of its baseline. This one needs Python.


# %%
def baseline_accuracy(counts):
    return ...


quiz.check("baseline_accuracy", baseline_accuracy)

# %% [markdown]
# **5. New data.** `bank` holds 45,211 real sales calls. `subscribed` is 1 if the client said yes,
# and `p_shuffled` is a model's probability of that. What is the model's accuracy minus its
# baseline? Give a share, to four decimals. This one needs Python.
# :figures: len(bank)

# %%
bank = ek.datasets.load_bank()
said_yes, predicted_yes = bank["subscribed"], bank["p_shuffled"] >= 0.5

bank_lead = ...
quiz.check("bank_lead", bank_lead)

# %% [markdown]
# ## Take it home
#
# Put in your own labels and predictions, from data that the model was not trained on. This
# works for any number of classes.

# %%
import evalkit as ek

data = ek.datasets.load_churn()
my_labels, my_predictions = data["churned"], data["p_logistic"] >= 0.5  # yours go here

matrix = ek.confusion_matrix(my_labels, my_predictions)
no_model = matrix.counts.sum(axis=1).max() / matrix.counts.sum()
print(matrix)
print(f"Accuracy {matrix.accuracy():.1%}, against {no_model:.1%} with no model")

# %% [markdown]
# ## Further reading
#
# - Samuele Mazzanti, "Is F1-Score Really Better than Accuracy?" The source of the campaign's
#   counts, and
#   a short preview of where lessons 5 and 6 take it.
# - Frank Harrell, [Damage Caused by Classification Accuracy and Other Discontinuous Improper
#   Accuracy Scoring Rules](https://www.fharrell.com/post/class-damage/) (2017). A medical
#   statistician's case against choosing models by accuracy. Lesson 7 teaches what he prefers.
# - [The Dutch Draw: Constructing a Universal Baseline for Binary Prediction
#   Models](https://ar5iv.labs.arxiv.org/html/2203.13084) (2022). Works out the no-model baseline
#   for many metrics besides accuracy.

# %% [markdown]
# **Next:** when positives are rare, accuracy is mostly true negatives. What if we leave them out?
# [2. Precision, recall and F-beta](02_precision_recall_fbeta.ipynb)
#
# *Data: `loans`, `jobs` and the artificial `churn` come from the R package modeldata. `bank` is
# Bank Marketing (Moro, Rita and Cortez, 2014), and exercise 3's loans are Statlog German Credit (Hofmann,
# 1994). See [the credits](../evalkit/datasets/CREDITS.md).*
