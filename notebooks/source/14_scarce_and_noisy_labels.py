# %% [markdown] tags=["slide"]
# # 14. Scarce and noisy labels
#
# You have 3,708 sentences from product reviews, and must say how many are complaints. You ask two
# automatic *judges*, which are models that label in place of people. One says 20%. The other says
# 57%. You can pay people to label 200 sentences.
# **What do you report, and are the judges any use?**
# :figures: len(y), vader.mean(), bert.mean(), BUDGET

# %% [markdown]
# So far, labels have been free and right. At work they are neither. By the end you will be able to:
#
# - correct an automatic judge with a few labels, and say how many labels it saves (part 1);
# - audit a filter without inflating its recall, and decide which cases to label (part 2);
# - measure how far people disagree, and what that does to a model's score (part 2).
#
# Part 1 takes about 30 minutes, and part 2 about 30. The lesson builds on
# [base rates](07_calibration_and_base_rates.ipynb) and [intervals](08_honest_thresholds.ipynb).

# %% [markdown] tags=["jupyter-only"]
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first: the outputs are kept, but Python has
# forgotten them.*

# %%
import numpy as np
import pandas as pd

import evalkit as ek
from evalkit.course import Quiz, show, table
from evalkit.course.lessons import pictures14 as pictures

ek.plots.use_style()
quiz = Quiz("14")

# %% [markdown] tags=["slide"]
# ## Part 1: Can a model do the labelling?
#
# In `reviews`, 20 people rated every sentence. We call it a *complaint*, our positive class, if most
# of them found it negative in tone.
#
# One judge is VADER, which looks up how happy or unhappy each word is, and adds them up. The other
# is DistilBERT, a neural network that learnt from film reviews to choose between praise and blame.

# %% [markdown]
# Because every sentence has a label, we can test any plan against the true answer. We cut each
# judge at its usual threshold. (VADER's score runs from −1 to 1, and low is unhappy.)

# %%
reviews = ek.datasets.load_reviews()
y = reviews["negative"].to_numpy()
vader = reviews["vader"].to_numpy() <= -0.05
bert = reviews["p_distilbert"].to_numpy() >= 0.5

# %% tags=["same-slide", "box"]
judges = {
    "VADER": ek.confusion_matrix(y, vader),
    "DistilBERT": ek.confusion_matrix(y, bert),
}
rows = [
    [name, (cm.tp + cm.fp) / len(y), cm.accuracy(), cm.recall(), cm.specificity()]
    for name, cm in judges.items()
]
columns = ["judge", "flags", "agrees with people", "recall", "specificity"]
title = f"People say that {y.mean():.0%} are complaints"
table(pd.DataFrame(rows, columns=columns), ".0%", title=title)

# %% [markdown]
# Each judge agrees with people most of the time, and yet each is far from the true 33%. VADER
# misses complaints, and DistilBERT sees them everywhere. A judge's misses and its false alarms need
# not cancel, and what is left over is its **bias**. Giving it more sentences to read does nothing
# to remove that.
# :figures: y.mean()

# %% [markdown] tags=["slide"]
# ### The plain way: ignore the judges
#
# Label $n$ sentences drawn at random, and report their share of complaints, $p$. That share is right on
# average. Its standard error, which says how far off it typically is, is $\sqrt{p(1-p)/n}$.

# %% [markdown]
# We put each sentence back after drawing it, as if we were drawing from an endless supply of
# similar sentences.

# %% tags=["same-slide"]
BUDGET = 200


def draw(seed):
    return np.random.RandomState(seed).choice(len(y), BUDGET)


checked = draw(0)
share = y[checked].mean()
error = np.sqrt(share * (1 - share) / BUDGET)
print(f"{BUDGET} labels say {share:.3f}, with a standard error of {error:.3f}")

# %% [markdown]
# A 95% confidence interval reaches about two standard errors each way. To halve it you need four
# times the labels. Can a judge, which reads every sentence free, do some of that work?
# :figures: 0.95

# %% [markdown] tags=["slide"]
# ### Let the judge correct the sample
#
# Suppose that a judge flags one in five of all the sentences. People check a random 200, and find this:
# :figures: example.counts.sum()
#
# | | not flagged | flagged |
# | :-- | --: | --: |
# | not a complaint | 120 | 10 |
# | complaint | 30 | 40 |
# :figures: example.tn
#
# The labels alone say that 70 in 200 are complaints, which is 0.35.
# :figures: example.counts.sum(), people.mean()

# %% [markdown] tags=["slide"]
# But this sample holds 50 flagged sentences, where a typical one would hold 40. Flagged sentences are mostly
# complaints, so our answer is probably too high.
#
# To mend it, find the share of complaints in each column. Then weight the columns by their shares
# of *all* the sentences, which are one fifth flagged and four fifths not:
#
# $$\frac15 \times \frac{40}{50} + \frac45 \times \frac{30}{150} = 0.32$$
# :figures: example.tn + example.fn, by_strata(people, judge, [0.8, 0.2])

# %% [markdown] tags=["same-slide"]
# A part of the population whose size you know, such as the flagged sentences, is a **stratum**
# (plural *strata*). So we call this the estimate **by strata**.

# %% [markdown]
# Statisticians call it *post-stratification*. The labels still say what is a complaint.
# The judge only tells us how lopsided our sample was, so its bias does not get into the answer.

# %% [markdown] tags=["slide"]
# Lesson 7 gave another way, which corrects the judge's own count **by its rates**. In our sample
# its recall is 40/70, and its false positive rate is 10/130. It flags a fifth of all the sentences.
# Subtract the false positive rate from that share and from the recall, and divide:
# :figures: example.tn + example.fp
#
# $$\frac{1/5 - 10/130}{40/70 - 10/130} = 0.25$$
# :figures: example.tn + example.fp, example.tn + example.fp, by_rates(people, judge, 0.2)


# %%
def by_strata(labels, strata, shares):
    """Strata are numbered from 0, and shares holds each one's part of the population."""
    return sum(part * labels[strata == h].mean() for h, part in enumerate(shares))


def by_rates(labels, flags, share_flagged):
    recall, alarm_rate = flags[labels == 1].mean(), flags[labels == 0].mean()
    return (share_flagged - alarm_rate) / (recall - alarm_rate)


# %% tags=["box"]
example = ek.ConfusionMatrix.binary(tn=120, fp=10, fn=30, tp=40)
people, judge = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], example.counts.ravel(), axis=1)

print(f"Labels alone {people.mean():.2f}")
print(f"By strata    {by_strata(people, judge, [0.8, 0.2]):.2f}")
print(f"By rates     {by_rates(people, judge, 0.2):.2f}")

# %% [markdown]
# The same labels have given three answers. To learn which to trust, we repeat the whole job many
# times on the real sentences, and see how far each way strays from the truth.

# %% tags=["slide"]
quiz.poll("best_correction")
# :figures: BUDGET, judges["VADER"].accuracy()

# %% [markdown]
# Each judge's flags give two strata. A score can give more, so we also sort the sentences by
# DistilBERT's score, and cut them into four equal strata.

# %%
quarters = pd.qcut(reviews["p_distilbert"], 4, labels=False).to_numpy()
samples = [draw(seed) for seed in range(2000)]


def with_strata(strata):
    shares = np.bincount(strata) / len(y)
    return [by_strata(y[rows], strata[rows], shares) for rows in samples]


def with_rates(flags):
    return [by_rates(y[rows], flags[rows], flags.mean()) for rows in samples]


# %% tags=["slide", "answer", "box"]
repeats = pd.DataFrame(
    {
        "labels alone": [y[rows].mean() for rows in samples],
        "VADER, by rates": with_rates(vader),
        "VADER, 2 strata": with_strata(vader),
        "DistilBERT, 2 strata": with_strata(bert),
        "DistilBERT, 4 strata": with_strata(quarters),
    }
)
pictures.spreads(repeats, truth=y.mean())
show("Every plan centres near the truth. Correcting VADER by its rates scatters most.")

# %% [markdown] tags=["slide"]
# ### How many labels is a judge worth?
#
# The standard deviation of a plan's answers is its standard error. Without a judge, it takes four
# times the labels to halve the standard error. So a plan that halves it is as good as four times
# the labels, and in general
#
# $$\text{as good as} = \text{labels bought} \times \left(\frac{\text{standard error of the labels alone}}{\text{standard error of the plan}}\right)^2$$


# %% tags=["slide", "answer", "box"]
def worth(estimates):
    return round(BUDGET * (repeats["labels alone"].std() / np.std(estimates)) ** 2, -1)


summary = {"standard error": repeats.std(), "as good as (labels)": repeats.apply(worth)}
table(summary, {"as good as (labels)": ".0f"})

# %% [markdown] tags=["same-slide", "answer"]
# Strata help, but VADER only makes our 200 labels as good as 240. Correcting VADER by its rates is worse
# than ignoring it.
# :figures: BUDGET, worth(repeats["VADER, 2 strata"])

# %% [markdown]
# DistilBERT agrees with people less often than VADER does, and yet it is worth more: up to 330
# labels. Its mistakes are nearly all false alarms, so a sentence that it does not flag is seldom a
# complaint. What counts is how well a judge **separates** complaints from the rest: the more its
# strata differ in their shares of complaints, the more it helps. The box gives a formula.
# :figures: worth(repeats["DistilBERT, 4 strata"])

# %% [markdown] tags=["box"]
# What a judge is worth
#
# **Assume** that $n$ labels are right, and drawn at random from a large population with prevalence
# $p$. Stratum $h$ is a known share $w_h$ of it, and has prevalence $p_h$. Every stratum gets a fair
# number of labels.
#
# **Result.** The estimate by strata is right on average, and is about as precise as $n / (1 - R^2)$
# labels alone, where
#
# $$R^2 = \frac{\sum_h w_h (p_h - p)^2}{p(1-p)}$$
#
# **Proof.** Each stratum's sample share averages $p_h$, so their weighted sum averages $p$. Stratum $h$
# gets about $n w_h$ labels, so the variance, the square of the standard error, is about
#
# $$\sum_h w_h^2 \, \frac{p_h(1-p_h)}{n w_h} = \frac{p(1-p) - \sum_h w_h (p_h - p)^2}{n} = \frac{p(1-p)}{n}\,(1 - R^2) \qquad ∎$$
#
# So a useless judge costs next to nothing, and to double your labels a judge needs $R^2 = 1/2$.

# %% [markdown] tags=["slide"]
# ### A better judge
#
# Both of our judges are weak. To see what a good one would do, we make one up. It copies the people's label
# nine times in ten, and says the opposite otherwise. The function `worth` applies the "as good as" formula.

# %% tags=["same-slide"]
good = np.where(np.random.RandomState(0).rand(len(y)) < 0.1, 1 - y, y)
print(f"By rates, as good as {worth(with_rates(good)):.0f} labels")
print(f"By strata, as good as {worth(with_strata(good)):.0f} labels")

# %% [markdown] tags=["same-slide"]
# With a good judge both corrections help, and **strata still help more**.

# %% [markdown]
# Correcting by rates divides by recall minus the false positive rate. For a weak judge that
# difference is small, so the division magnifies the luck of the sample. For a good judge it is near
# 1, and does little harm.
#
# Rates do have one use. Suppose that your labels are from last year, and that complaints have since
# become commoner. Each stratum now holds a larger share of complaints than your labels say, so the
# estimate by strata is too low. But under label shift the judge's rates have not changed, so
# correcting by rates still works.

# %% [markdown] tags=["slide"]
# ### What to report from one sample
#
# At work you get one sample. Give `ek.estimate` each labelled sentence's stratum, and the strata's
# sizes in the population, and it supplies the interval. Here is what five analysts would report,
# each with a sample of their own.


# %%
def report(rows):
    sizes = dict(enumerate(np.bincount(quarters)))
    design = {"strata": quarters[rows], "population": sizes}
    return ek.estimate(y[rows], bert[rows], "prevalence", **design)


# %% tags=["same-slide", "box"]
five = pd.concat(map(report, samples[:5]), ignore_index=True).drop(columns="metric")
five.insert(0, "labels alone", repeats["labels alone"])
misses = (repeats - y.mean()).abs()
closer = np.mean(misses["DistilBERT, 4 strata"] < misses["labels alone"])
title = f"By DistilBERT's quarters. The truth is {y.mean():.1%}"
table(five.rename(columns={"estimate": "by strata"}), ".1%", title=title)

# %% [markdown]
# By chance, all five samples hold too many complaints, and in four of them the correction helped.
# The first row is our own sample, and it was unlucky. The correction moved it away from the truth,
# which lies just outside its interval. Over all our samples, strata land closer than the labels
# alone only 64% of the time. A smaller standard error means a smaller *typical* error, and you
# cannot know whether your own sample is typical. That is why you give the interval, which holds the
# truth in about 19 samples out of 20.
# :figures: closer

# %% [markdown] tags=["slide"]
# That settles the puzzle. **Report the estimate by strata, with its interval**, and never a judge's own
# count. These judges narrow the interval a little, and they are no substitute for labels.

# %% [markdown]
# Nothing here depends on what the judge is. A **language model as judge** needs the same labels and the
# same correction, and the same arithmetic says what it saves. *Prediction-powered inference*, in the
# further reading, carries the idea from shares to other statistics.

# %% [markdown] tags=["slide"]
# ### Takeaways from part 1
#
# - A judge's count keeps its **bias** however much it reads, even with a **language model as judge**.
# - Label a random sample, and correct it **by strata**. Keep the correction **by rates** for when
#   your labels are old.
# - The better a judge separates the classes, the more labels it saves. A weak one saves few.

# %% [markdown]
# ### Exercises for part 1

# %% [markdown] tags=["jupyter-only"]
# Replace each `...` and run the cell. The check says whether you are right, and why.

# %% [markdown]
# **1. By hand.** A language model grades a chatbot's answers, and fails one in ten. People check 50
# failed answers, and find that 45 are really bad. They check 50 passed answers, and find that 6 are bad.
# What share of all the answers are bad?

# %%
bad_share = ...
quiz.check("bad_share", bad_share)

# %% [markdown]
# **2. By hand.** You have 80 labels. Alone, they give a standard error of 5 percentage points. With
# a judge's strata, it is 4 points. How many labels would you need to do as well without the judge?

# %%
labels_worth = ...
quiz.check("labels_worth", labels_worth)

# %% [markdown]
# **3. New strata.** Perhaps VADER can do better with its whole score. Choose your own cut points
# for `reviews["vader"]`, and use `pd.cut` to give each sentence a stratum. Make at most six strata,
# each with at least a twentieth of the sentences. Look at a histogram first, because many scores
# are tied. Can you make 200 labels as good as 250? Hand in the column of strata, and the check will
# work that out. This one needs Python.
# :figures: BUDGET, 250

# %%
vader_strata = ...
quiz.check("vader_strata", vader_strata)

# %% [markdown]
# **This is a good place to stop.**

# %% [markdown] tags=["slide"]
# ## Part 2: Which labels should you buy, and are they right?
#
# Now VADER is a filter that sends complaints to a support team, and you must find its recall. You
# run an *audit*, in which people label 100 flagged sentences and 100 unflagged ones. A sample that
# is drawn from each stratum separately is a **stratified sample**.
# :figures: vader[audit].sum(), (~vader[audit]).sum()

# %% tags=["same-slide"]
picker = np.random.RandomState(0)
pools = np.flatnonzero(vader), np.flatnonzero(~vader)
audit = np.concatenate([picker.choice(pool, 100) for pool in pools])

raw = ek.confusion_matrix(y[audit], vader[audit])
print(f"In the population: {vader.sum():,} flagged, and {(~vader).sum():,} unflagged")
print(f"Complaints in the audit: {raw.tp} of the flagged, and {raw.fn} of the rest")

# %% tags=["same-slide"]
quiz.poll("raw_recall")
# :figures: vader[audit].sum(), (~vader[audit]).sum()

# %% [markdown] tags=["slide"]
# ### Scale each stratum back up
#
# Half of the audit's sentences are flagged, against only a fifth of the population's. So scale each
# half up to its own stratum, and work out recall from the last column. We call that the *weighted*
# recall.
#
# | stratum | complaints in the audit | sentences in all | complaints in all |
# | :-- | --: | --: | --: |
# | flagged | 74% | 725 | about 536, all found |
# | unflagged | 17% | 2,983 | about 507, all missed |
# :figures: raw.tp / 100, vader.sum(), found, raw.fn / 100, (~vader).sum(), missed

# %% tags=["same-slide", "show-code", "answer"]
found, missed = raw.tp / 100 * vader.sum(), raw.fn / 100 * (~vader).sum()
print(f"Recall: raw {raw.recall():.2f}, weighted {found / (found + missed):.2f}")
print(f"On all the sentences: {judges['VADER'].recall():.2f}")

# %% [markdown] tags=["answer"]
# The raw recall is far too high. Every miss is among the unflagged sentences, and the audit holds
# too few of those.

# %% [markdown]
# `ek.estimate` does the same scaling from the strata's sizes, and adds the intervals.

# %% tags=["slide", "show-code"]
sizes = {True: vader.sum(), False: (~vader).sum()}
metrics = ["prevalence", "recall", "precision"]
design = {"strata": vader[audit], "population": sizes}
table(ek.estimate(y[audit], vader[audit], metrics, **design), ".2f")

# %% tags=["box"]
from sklearn.metrics import recall_score

weights = np.where(vader[audit], vader.sum(), (~vader).sum()) / 100
weighted = recall_score(y[audit], vader[audit], sample_weight=weights)
print(f"scikit-learn's recall, given each row's sample_weight: {weighted:.2f}")

# %% [markdown]
# The weighted recall is still off, by the luck of a small sample, but its interval holds the truth.
#
# Precision needed no weights, because it looks only at the flagged stratum. Checking only what
# a filter flags is the easy thing to do. It gives you the precision, and tells you nothing about the recall.

# %% [markdown]
# ### How many labels, and where?
#
# Was half and half a good split? The explorer runs thousands of audits at each setting. In the
# first panel, a bar shows the range in which most of their weighted answers land, and a cross shows
# what raw counts would say. The second panel shows how wide each bar would be for every other way
# of splitting the labels. Predict each result, then try it, and press Reset in between.
#
# 1. Buy 800 labels. What happens to the widths?
# 2. Spend 90% on the flagged. Which range narrows, and which widen?
# 3. Spend 20% on the flagged. Where do the unweighted crosses go, and why?
# :figures: 4 * BUDGET, 0.9, 0.2
# :try: labels=800
# :try: on_flagged=0.9
# :try: on_flagged=0.2

# %% tags=["slide"]
ek.widgets.LabelBudgetExplorer(y, vader)

# %% [markdown] tags=["answer"]
# Four times the labels roughly halve every width. Spending 90% on the flagged narrows the range for
# precision. But it leaves only 20 labels with which to count the misses, so the width of the range
# for recall grows from 19% to 48%. At 20% the audit has the same share of flags as the population,
# so it needs no weights, and the crosses land on the truth.
# :figures: 0.9, tried()["width"]["recall"], tried(on_flagged=0.9)["width"]["recall"], vader.mean()

# %% [markdown]
# No split is best for everything. Decide which number you need, and try some plans on a small pilot
# sample before you buy.

# %% [markdown] tags=["slide"]
# ### Spread the labels over many reviews
#
# It is handy to label whole reviews. But an unhappy customer writes one complaint after another, so
# the sentences of a review are related rows, as in lesson 8. If your result is meant to hold for
# new reviews, pass `groups` to say which review each sentence came from.

# %% tags=["same-slide", "show-code"]
as_sentences = ek.estimate(y, vader, "prevalence")
as_reviews = ek.estimate(y, vader, "prevalence", groups=reviews["review"])

units = ["3,708 sentences", "300 reviews"]
table(pd.concat([as_sentences, as_reviews]).set_axis(units))

# %% [markdown]
# The honest interval is more than twice as wide. Doubling the width is like throwing away three
# labels in four, so a quarter as many sentences, each from a different review, would have told us
# as much. So when you can, spread a budget over many reviews, customers or documents. (Our earlier
# samples drew sentences one at a time, so their intervals hold for this collection.)

# %% [markdown] tags=["slide"]
# ### When people disagree
#
# Our labels were the majority of 20 people. Often you can afford only one, so how far do two people
# agree? Suppose that they label the same hundred sentences.
#
# | | second says no | second says yes |
# | :-- | --: | --: |
# | first says no | 65 | 5 |
# | first says yes | 5 | 25 |

# %% [markdown] tags=["slide"]
# They agree on 90 sentences, but some of that is chance. Each says yes to three sentences in ten.
# Suppose that they did so at random, without reading. The second would say yes to three tenths of
# the first's 30 yeses, which is 9, and no to seven tenths of the first's 70 noes, which is 49. So
# chance alone would make them agree on 58.

# %% [markdown] tags=["same-slide"]
# **Cohen's kappa** is how far they get from chance towards full agreement:
#
# $$\kappa = \frac{\text{agreement} - \text{chance}}{\text{full agreement} - \text{chance}} = \frac{90 - 58}{100 - 58} = 0.76$$
# :figures: 100, cohen_kappa_score([0, 0, 1, 1], [0, 1, 0, 1], sample_weight=[65, 5, 5, 25])

# %% [markdown]
# Now take two of each real sentence's ratings at random. We call them the first rater and the second.

# %% tags=["box"]
ratings = reviews.filter(like="rating_").to_numpy()
order = (
    np.random.RandomState(0).rand(*ratings.shape).argsort(axis=1)
)  # shuffle each row
votes = np.take_along_axis(ratings, order, axis=1) < 0  # below 0 means a complaint
first, second = votes[:, 0], votes[:, 1]

print(f"Two raters agree on {(first == second).mean():.0%} of the sentences")

# %%
from sklearn.metrics import cohen_kappa_score

chance = first.mean() * second.mean() + (1 - first.mean()) * (1 - second.mean())
kappa = ((first == second).mean() - chance) / (1 - chance)
print(f"Kappa {kappa:.2f}, and by scikit-learn {cohen_kappa_score(first, second):.2f}")

# %% [markdown]
# Kappa is 0 for chance and 1 for full agreement. It is lesson 10's weighted kappa, with the same
# cost for every disagreement. Like precision, it depends on the prevalence, so do not compare it
# across tasks.

# %% [markdown] tags=["slide"]
# ### What wrong labels do to a score
#
# Labels that differ from the truth are called **label noise**. Suppose that you could afford only
# the first rater's labels. Take the majority of the other 19 raters as the truth, and imagine a
# model that always predicts it. We will score that perfect model against the labels that you
# bought.

# %% tags=["same-slide"]
quiz.poll("perfect_model")
# :figures: (first == second).mean(), 1.0, marks["one rater"]["perfect model"], 0.5

# %% tags=["slide", "answer", "box"]
panel = votes[:, 1:].mean(axis=1) > 0.5
models = {
    "perfect model": panel,
    "a second rater": second,
    "DistilBERT": bert,
    "VADER": vader,
}
marks = {
    key: {name: ek.confusion_matrix(labels, p).f1() for name, p in models.items()}
    for key, labels in {"19 raters": panel, "one rater": first}.items()
}
table(marks, ".2f", title="F1, by whose labels are used")

# %% [markdown] tags=["same-slide", "answer"]
# The perfect model scores 0.89, because it is marked wrong wherever the rater slipped.
# :figures: marks["one rater"]["perfect model"]

# %% [markdown] tags=["slide"]
# **Label noise sets a ceiling on a model's score.** A score above the ceiling may only mean that the model
# has learnt to copy the raters' slips.
#
# The second rater scores below that ceiling against the first, because both of them slip. So a
# model can do better than one person does against another.

# %% [markdown]
# The two judges are far below the ceiling. Their scores hardly change with the noise, and
# DistilBERT leads in both columns, so here one rater for each sentence is enough to choose between
# them. To learn whether that holds for you, have a part of your test set labelled twice.

# %% [markdown] tags=["slide"]
# ### Takeaways from part 2
#
# - In a **stratified sample**, scale each stratum back up. Recall needs labels on the unflagged.
# - Four times the labels halve an interval, and related rows count for less.
# - Measure agreement with **Cohen's kappa**. **Label noise** keeps even a perfect model from a perfect score.

# %% [markdown]
# ### Exercises for part 2
#
# **4. By hand.** Two moderators label the same hundred posts. Both call 2 of them abusive, and both
# pass 92. Of the six posts that are left, 2 are called abusive by the first moderator alone, and 4
# by the second alone. They nearly always agree. What is Cohen's kappa?

# %%
moderator_kappa = ...
quiz.check("moderator_kappa", moderator_kappa)

# %% [markdown]
# **5. A ceiling.** Two posts in a hundred are truly abusive. Label noise flips one label in a
# hundred, in each class. A perfect model flags exactly the truly abusive posts. What recall does it
# get against the noisy labels? It helps to imagine ten thousand posts.

# %%
noisy_recall = ...
quiz.check("noisy_recall", noisy_recall)

# %% [markdown]
# **6. Repair it.** This function should give a filter's recall from a stratified audit. `y_true`
# and `flagged` are NumPy arrays of 0s and 1s for the audited cases, and the other two arguments
# count the whole population. It is right only when the audit took equally many from each stratum.
# Mend it. This one needs Python.
#
# ```python
# def audit_recall(y_true, flagged, n_flagged, n_unflagged):
#     found = y_true[flagged == 1].sum() * n_flagged
#     missed = y_true[flagged == 0].sum() * n_unflagged
#     return found / (found + missed)
# ```


# %%
def audit_recall(y_true, flagged, n_flagged, n_unflagged):
    return ...


quiz.check("audit_recall", audit_recall)

# %% [markdown]
# ## Take it home
#
# Put in your own flags, and the labels that you buy.

# %%
import pandas as pd

import evalkit as ek

data = ek.datasets.load_reviews()
cases = pd.DataFrame({"flag": data["p_distilbert"] >= 0.5})  # your flags, on every case
sample = cases.groupby("flag").sample(100, random_state=0)  # send these to be labelled
y_true = data["negative"][sample.index]  # the labels that come back

result = ek.estimate(
    y_true,
    sample["flag"],
    ["prevalence", "recall", "precision"],
    strata=sample["flag"],
    population=cases["flag"].value_counts().to_dict(),
)
for row in result.itertuples():
    print(f"{row.metric:12}{row.estimate:.2f} ({row.low:.2f} to {row.high:.2f})")

# %% [markdown]
# ## Further reading
#
# - Angelopoulos and others, "Prediction-Powered Inference" (2023). Many predictions and a few labels,
#   combined for means, medians and regression coefficients. Its Python package is `ppi-python`.
# - Northcutt, Athalye and Mueller, ["Pervasive Label Errors in Test Sets Destabilize Machine Learning Benchmarks"](https://datasets-benchmarks-proceedings.neurips.cc/paper/2021/hash/f2217062e9a397a1dca429e7d70bc6ca-Abstract-round1.html)
#   (2021). Label noise in famous test sets, and how it can change which model wins.
# - Hutto and Gilbert, "VADER: A Parsimonious Rule-based Model for Sentiment Analysis of Social Media
#   Text" (2014). The source of our first judge, and of these ratings.

# %% [markdown]
# **Next:** one whole job, from a raw table to a one-page memo. [15. Capstone](15_capstone.ipynb)
#
# *Data: ratings collected by Hutto and Gilbert (2014), who built VADER alongside them, which may flatter
# it. See [the credits](../evalkit/datasets/CREDITS.md).*
