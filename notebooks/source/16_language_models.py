# %% [markdown] tags=["slide"]
# # 16. Language models
#
# A shop wants to find the negative sentences in its reviews, so it asks a language model. To "Is
# this review negative?", the model answers rightly 88% of the time. To "Is this review very angry
# about the product?", it manages 70%. **Did the second prompt make the model worse at reading?**
# :figures: right["plain"].mean(), right["strict"].mean()

# %% [markdown]
# A **prompt** is the question or instruction that you give a language model. Together, the model
# and its prompt take a case and give a label, so they are a classifier, and everything in this
# course applies to them. Three things are new. You can make a different classifier in a minute,
# just by rewording the prompt. The model may answer in any words that it likes. And every answer
# costs money. By the end of this lesson you will be able to:
#
# - turn a model's answers into labels and scores, without losing any rows;
# - say whether one prompt really beats another, and why;
# - decide which rows are worth paying for, and test a promise about false alarms;
# - write a release test that does not pass and fail at random.
#
# Part 1 takes about 40 minutes, and part 2 about 30. They build on
# [threshold sweeps](04_threshold_sweeps.ipynb), [value matrices](05_value_matrices.ipynb) and
# [lesson 8](08_honest_thresholds.ipynb).
#
# Every answer here is real, and was saved, so you need no model and no network. The answers come
# from FLAN-T5 base, which is tiny by today's standards, and whose training probably included
# judging reviews. Your own model will give other figures, but you can measure it in just the same
# way.

# %% [markdown] tags=["jupyter-only"]
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first: the outputs are kept, but Python has forgotten them.*

# %%
import numpy as np
import pandas as pd
from scipy.stats import binomtest

import evalkit as ek
from evalkit.course import Quiz, show, table
from evalkit.course.lessons import pictures16
from evalkit.course.lessons.explorer16 import PromptExplorer

ek.plots.use_style()
quiz = Quiz("16")

# %% [markdown] tags=["slide"]
# ## Part 1: Is the new prompt better?
#
# ### From words to labels
#
# We wrote 30 review sentences for this course. Here are four of them, with the model's answers to
# two prompts. The *plain* one is "Is this review negative? Answer yes or no." The *open* one is
# "How does the customer feel?"

# %% tags=["same-slide", "box"]
examples = ek.datasets.load_prompt_examples()
table(examples.loc[[2, 3, 14, 23], ["text", "plain", "open"]])

# %% [markdown]
# The open prompt does not say which answers are allowed, so the model replies with whatever it
# likes. Even the plain one writes both "no" and "No". So some code must turn words into labels.
# That **parser** is part of the classifier, and a careless one can make a good model look bad. An
# answer that the parser cannot turn into a label is an **invalid answer**.


# %% tags=["slide", "show-code"]
def parse(answers):
    """1 for a negative sentence, 0 for a harmless one, and NaN for an invalid answer."""
    meanings = {"yes": 1, "negative": 1, "no": 0, "positive": 0, "neutral": 0}
    return answers.str.strip(" .").str.lower().map(meanings)


for name in ("plain", "open"):
    invalid = parse(examples[name]).isna()
    print(f"{name}: {invalid.sum()} of {len(invalid)} answers are invalid")

# %% [markdown] tags=["slide"]
# Suppose that in ten rows a prompt gives 6 right answers, 1 wrong one and 3 invalid ones. Drop the
# invalid rows, and its accuracy is 6/7, or 0.86. But those three rows needed a label too, and did
# not get one. The honest figure is 6/10.
#
# **Count invalid answers, and never drop them.** Otherwise a prompt can raise its score by refusing
# the hard cases.
# :figures: 6 / 7

# %% [markdown]
# Time-outs and refusals are invalid answers too. If your system does something with them, such as
# asking a person, then score what it really does, at its real price. We will simply count them as
# wrong.

# %% [markdown] tags=["slide"]
# ### One model, five prompts
#
# Now for real reviews. The table `rows` has labels and answers for 1,000 sentences. A sentence is
# *negative* if most of 20 human raters said so, and otherwise *harmless*. We tried five prompts on
# 511 of them.
#
# The negative sentences are the ones that we want to flag, so they are our *positive* class.
#
# | name | after the sentence, we ask |
# | :-- | :-- |
# | plain | Is this review negative? Answer yes or no. |
# | either | Is this review positive or negative? |
# | three | Is this review positive, negative or neutral? |
# | strict | Is this review very angry about the product? Answer yes or no. |
# | complaint | Is the customer complaining? Answer yes or no. |
# :figures: len(rows), len(trial)

# %% tags=["slide", "show-code"]
rows = ek.datasets.load_prompts()
trial = rows[rows["review"] % 2 == 0]  # odd-numbered reviews are kept for part 2

flags = trial[["plain", "either", "three", "strict", "complaint"]].apply(parse)
right = flags.eq(trial["negative"], axis=0)
table({"accuracy": right.mean(), "share flagged": flags.mean()}, ".2f")

# %% [markdown]
# Accuracy runs from 0.62 to 0.88, for one model on the same sentences. The second column is a clue.
# Of these sentences 38% are negative, yet the prompts flag anything from 1% to 52% of them.
# :figures: right.mean().min(), right.mean().max(), trial["negative"].mean()
# :figures: flags.mean().min(), flags.mean().max()
#
# Before a language model writes a word, it works out a probability for every word that it could
# write. Suppose that it gives "yes" 0.2 and "no" 0.6, and the rest to other words. Among the two
# answers that we offered, "yes" has 0.2 / (0.2 + 0.6), or 0.25. That is a score, like any other
# classifier's. When the model writes the likelier of the two words, it is cutting that score at one
# half.
# :figures: 0.2, 0.6, 0.2, 0.2, 0.6, 0.2 / (0.2 + 0.6)
#
# A model's words, or pieces of words, are called tokens, so these are **token probabilities**. Many
# services will give you their logarithms, under the name *logprobs*. We saved each prompt's score
# for "this sentence is negative" in the columns `p_plain`, `p_strict` and so on.

# %% tags=["slide"]
quiz.poll("why_so_poor")

# %% tags=["slide", "answer", "box"]
pictures16.operating_points(trial, flags)
show("Each prompt's scores give a ROC curve. Its written answers are one point on it.")

# %% [markdown]
# Compare "plain" with "strict". Their curves are close, so the two prompts put the sentences in
# almost equally good orders. But their markers are far apart, because "strict" hardly ever says
# yes.
#
# So let us ignore the written words, and choose each prompt's cut ourselves. Lesson 8 warned
# against judging a cut on the rows that chose it. We therefore split the reviews in two, and judge
# each half with the cut that was most accurate on the other half.

# %% tags=["slide", "answer", "box"]
first = trial["review"] % 4 == 0
tuned = {}
for prompt in flags:
    y, p = trial["negative"], trial[f"p_{prompt}"]
    cuts = [
        ek.threshold_sweep(y[half], p[half]).best("accuracy").threshold
        for half in (~first, first)
    ]
    tuned[prompt] = {
        "AUC": ek.threshold_sweep(y, p).roc_auc(),
        "accuracy as written": right[prompt].mean(),
        "with a tuned cut": ((p >= np.where(first, *cuts)) == y).mean(),
    }
table(pd.DataFrame(tuned).T, ".2f")

# %% [markdown] tags=["slide", "answer"]
# That settles the puzzle. With its own cut, the strict prompt climbs from 0.70 to 0.86, close to
# the plain one. It could read nearly as well all along, and was only slow to say yes. **Rewording
# mostly moved the threshold.** Wording can change the order too, as the lower AUC of "complaint"
# shows.
# :figures: tuned["strict"]["accuracy as written"], tuned["strict"]["with a tuned cut"]

# %% [markdown]
# So before you spend an afternoon adding "only if you are sure" to a prompt, try moving its cut.
# Tune that cut on labelled rows, rather than using lesson 5's break-even. Break-even needs scores
# that are **calibrated**, which means that they match how often the thing really happens. A model's
# probability of writing "yes" need not be the chance that yes is right. If your service gives no
# probabilities, at least report precision and recall, so that you can see when a rewording only
# trades one for the other.

# %% [markdown] tags=["slide"]
# ### Two prompts, the same rows
#
# Go back to the written answers, where "plain" has an accuracy of 0.88 and "either" of 0.85. Is
# that gap real? As in lesson 8, only the rows on which they disagree can tell us, and McNemar's
# test asks whether a fair coin could have split those so unevenly.
# :figures: right["plain"].mean(), right["either"].mean()

# %% tags=["same-slide", "show-code"]
wins = (right["plain"] & ~right["either"]).sum()
losses = (~right["plain"] & right["either"]).sum()

p_value = binomtest(wins, wins + losses).pvalue
print(f'"plain" wins {wins} disagreements and loses {losses}: p = {p_value:.2f}')

# %% [markdown]
# Two equally good prompts would give a split this uneven about one time in eight, so we have not
# shown that "plain" is better. Lesson 8's rule says how many rows that would take. The prompts
# disagree on 56 + 40 rows, which is a share $d = 0.188$. The lead is 56 − 40 rows, which is a gap
# in accuracy of $g = 0.031$. So we need about $8d/g^2$, or some 1,500 rows.
# :figures: (wins + losses) / len(trial), (wins - losses) / len(trial)
# :figures: 8 * (wins + losses) * len(trial) / (wins - losses) ** 2
#
# That does not make the two prompts interchangeable. "Plain" flags a third of the sentences, and
# its mistakes are mostly misses. "Either" flags half of them, and its mistakes are mostly false
# alarms. If a miss costs more than a false alarm, compare them in money, with
# `ek.bootstrap_difference`.

# %% [markdown]
# The explorer compares two prompts, A and B, and starts with "plain" and "either". It supposes that
# each wins disagreements as often as it did in our rows, and asks how often a test on new rows
# would find the gap. Predict each result, then try it, and press Reset in between.
#
# 1. Test "plain" against "either" on 100 rows, and then on 1,500.
# 2. Set B to "strict". Are 100 rows enough now?
# 3. Set A to "three", which only adds "neutral" to the choices of "either". Are 3,000 rows enough?
# :figures: 100, 1500, 100, 3000
# :try: rows=100; rows=1500
# :try: b="strict", rows=100
# :try: a="three", rows=3000

# %% tags=["slide"]
PromptExplorer(right)

# %% [markdown] tags=["answer"]
# A test on 100 rows finds the gap between "plain" and "either" only 7% of the time, and one on
# 1,500 finds it 78% of the time. The much larger gap to "strict" is found on 100 rows 97% of the
# time. So a small test set can catch a blunder, but it cannot rank good prompts. The gap between
# "three" and "either" is so small that even 3,000 rows find it only 44% of the time. When that
# happens, take the cheaper prompt, and move on.
# :figures: 100, tried(rows=100)["power"], 1500, tried(rows=1500)["power"], 100
# :figures: tried(b="strict", rows=100)["power"], 3000, tried(a="three", rows=3000)["power"]

# %% [markdown] tags=["slide"]
# ### Read the errors
#
# A score says how often the model is wrong. To learn what to do about it, read the rows. Here are
# the plain prompt's mistakes on our 30 sentences. These sentences were written to be awkward, and
# their labels came from another language model, not from people. So they show what kinds of error
# there are, but not how common each kind is.

# %% tags=["slide", "box"]
mistaken = examples[parse(examples["plain"]) != examples["negative"]]
table({"Negative, but missed": mistaken.query("negative == 1")["text"]})

# %% tags=["slide", "box"]
table({"Harmless, but flagged": mistaken.query("negative == 0")["text"]})

# %% [markdown] tags=["slide"]
# Sort the mistakes into kinds, and count each kind. This is **error analysis**. Each kind has its
# own cure.
#
# | kind | rows | what might help |
# | :-- | --: | :-- |
# | Praise and blame together: "Lovely screen, but" | 3 | Say in the prompt which one wins. |
# | A bad fact, with no angry word: "forty minutes" | 3 | Give examples, or use a model that knows more. |
# | Sarcasm: "A superb doorstop" | 2 | Use a stronger model. |
# | Blame for something else: "The other brand" | 2 | Ask about *this* product. |
# | Arguable: is holding a button a complaint? | 1 | Look again at the label. |

# %% [markdown]
# In the last kind, it may be the label that is wrong. How common is that among the real sentences?
# The column `votes` counts the raters who called each one negative. Call a sentence *disputed* if
# at least 5 of its 20 raters took each side.

# %% tags=["slide", "show-code"]
wrong = parse(rows["plain"]) != rows["negative"]
disputed = rows["votes"].between(5, 15)
print(f"Disputed: {disputed.mean():.0%} of all the rows")
print(f"Disputed: {disputed[wrong].mean():.0%} of the errors")

# %% [markdown]
# Nearly half of the errors are on sentences about which people disagree. Before you reword the
# prompt to fix those, decide what you mean by negative.

# %% [markdown] tags=["slide"]
# ### Keeping the best prompt
#
# The natural way to work is to read the errors, reword the prompt, score it again, and keep the
# best version. No model is being trained. Is it safe to report the winner's score?

# %% tags=["same-slide"]
quiz.poll("best_of_five")

# %% tags=["slide", "answer", "show-code"]
random, contests = np.random.RandomState(0), []
for _ in range(1000):
    shuffled = random.permutation(right.to_numpy())
    seen, unseen = shuffled[:20].mean(axis=0), shuffled[20:].mean(axis=0)
    contests.append([seen.max(), unseen[seen.argmax()]])

claimed, delivered = np.mean(contests, axis=0)
print(
    f"The winner scores {claimed:.2f} on the 20 rows, and {delivered:.2f} on the others"
)

# %% [markdown] tags=["same-slide", "answer"]
# This is lesson 8's winner's curse. Over a thousand such contests, the winner claims 0.91 on
# average, which is more than any of the five prompts scores on all the rows.
# :figures: claimed

# %% [markdown] tags=["slide"]
# Our five prompts were written before we saw any of the rows. If you patch a prompt, error by
# error, to fit your rows, it is **overfitted** to them, and the winner's curse can be much worse.
#
# When you work on a prompt, keep two sets of rows. Read and tinker on a **development set**, which
# is this field's name for a validation set. Then score the final prompt once, on a test set that
# you have never read.

# %% [markdown] tags=["slide"]
# ### Recap of part 1
#
# - The classifier is the model, the prompt and the **parser** together. Count **invalid answers**.
# - **Token probabilities** give you a score. Compare prompts by their curves, and choose the cut
#   yourself.
# - Compare prompts on the same rows. A gap of a few points can take over a thousand of them.
# - Read the errors on a **development set**, and report from rows that you have not read.

# %% [markdown]
# ### Exercises for part 1

# %% [markdown] tags=["jupyter-only"]
# Replace each `...` and run the cell. The check says whether you are right, and why.

# %% [markdown]
# **1. Invalid answers.** A prompt routes 200 support tickets. It gives 150 right answers, 10 wrong
# ones and 40 invalid ones. A wrong answer costs \$4. An invalid one goes to a person, which costs
# \$0.50. Give the prompt's accuracy over all the tickets, and then its cost in dollars a ticket.
# :figures: 200, 150, 4, 0.5

# %%
router = [..., ...]
quiz.check("router", router)

# %% [markdown]
# **2. A timid prompt.** On four negative sentences, a prompt's probabilities of "yes" are 0.45,
# 0.40, 0.30 and 0.20. On four harmless ones, they are 0.25, 0.10, 0.05 and 0.02. It writes "yes"
# when that probability is over one half, and otherwise "no". Give the accuracy of its written
# answers, and then the AUC of its probabilities.
# :figures: 0.45, 0.4, 0.3, 0.2, 0.25, 0.1, 0.05, 0.02

# %%
timid = [..., ...]
quiz.check("timid", timid)

# %% [markdown]
# **3. How many rows?** On 400 rows, only the new prompt is right on 36, and only the old one on 24.
# If those are the true rates, about how many rows does a test need, to find the gap four times in
# five? Use $8d/g^2$.
# :figures: 400

# %%
rows_needed = ...
quiz.check("rows_needed", rows_needed)

# %% [markdown]
# *This is a good place to stop.*

# %% [markdown] tags=["slide"]
# ## Part 2: Is it fit to launch?
#
# We keep the plain prompt, for which we have answers on all 1,000 sentences. Three questions
# remain. Is it worth paying for on every row? Can it keep a promise about false alarms? And how
# will we know if next month's change breaks it?
# :figures: len(rows)

# %% [markdown] tags=["slide"]
# ### A cheap model first
#
# A logistic regression on the words of a sentence costs almost nothing to run. We call it TF-IDF,
# after the way that it weights the words. Its accuracy is 0.73, against the language model's 0.88.
# In a **cascade**, the cheap model answers when it is sure, and passes the other rows on.
#
# Suppose that a call to the language model costs \$0.01, and that a mistake costs \$0.10. Passing on
# a batch of rows then pays if it removes more than **one mistake for every ten calls**.
# :figures: 1 - errors["TF-IDF"].mean(), 1 - errors["language model"].mean(), call, mistake

# %% [markdown]
# TF-IDF is least sure when its probability is near one half. So we sort the rows from least sure to
# surest, cut them into four batches, and count each model's mistakes.

# %% tags=["slide", "box"]
call, mistake = 0.01, 0.10
cheap, dear = rows["p_tfidf"] >= 0.5, parse(rows["plain"]) == 1
negative = rows["negative"] == 1

doubtful_first = (rows["p_tfidf"] - 0.5).abs().round(4).sort_values(kind="stable").index
errors = pd.DataFrame({"TF-IDF": cheap != negative, "language model": dear != negative})
errors = errors.loc[doubtful_first]
batches = errors.groupby(
    np.repeat(["least sure", "second", "third", "surest"], 250), sort=False
).sum()
batches["gain from passing on"] = (
    batches["TF-IDF"] - batches["language model"]
) * mistake - 250 * call
table(batches, "$.2f", title="Mistakes in each batch of 250 rows")

# %% [markdown]
# Each batch takes 250 calls, which cost \$2.50, so it must remove more than 25 mistakes. The two
# doubtful batches do. On the other two, TF-IDF is already right so often that there is too little
# left to fix.
# :figures: len(rows) / 4, len(rows) / 4 * call

# %% tags=["slide", "box"]
pictures16.cascade_costs(errors["TF-IDF"], errors["language model"], mistake, call)
show("Passing on more rows trades mistakes for calls. The dot is the lowest total.")

# %% [markdown]
# Passing on half gives an accuracy of 0.85 for half of the calls. That is less accurate than the
# language model alone, yet at these prices it costs less in all. If a mistake cost \$1, all four
# batches would repay their calls. The share to pass on is one more threshold, so choose it by
# price, and check it on fresh rows.
# :figures: 1 - (errors["language model"][:500].sum() + errors["TF-IDF"][500:].sum()) / len(rows), 1

# %% [markdown] tags=["slide"]
# ### Two checks in a row
#
# Another design flags a row only if *both* models do, to cut down false alarms. These are two tests
# **in series**.
#
# Say that each catches 90% of the negative sentences, and wrongly flags 10% of the harmless ones.
# Of 100 harmless sentences, the first flags 10, and the second flags a tenth of those, which is 1.
# Of 100 negative ones, the first flags 90, and the second keeps 81. By this reasoning, the false
# alarm rates multiply, and so do the recalls.
# :figures: 0.9, 0.1, 100, 100

# %% tags=["slide"]
quiz.poll("two_checks")

# %% tags=["slide", "answer", "show-code"]
alarms = cheap[~negative], dear[~negative]
predicted = alarms[0].mean() * alarms[1].mean() * (~negative).sum()

print(f"False alarms: TF-IDF {alarms[0].sum()}, language model {alarms[1].sum()}")
print(f"In series: predicted {predicted:.1f}, really {(alarms[0] & alarms[1]).sum()}")

# %% [markdown] tags=["same-slide", "answer"]
# There are twice as many as predicted. We assumed that the second model would flag its usual share
# of the first model's false alarms. But those are the hard sentences, and they tend to fool both.

# %% [markdown] tags=["slide"]
# Multiplying the rates assumes that the sentences which fool the first model are no harder than any
# others for the second. That assumption is called **independence**. You need not rely on it: run
# both models on the same rows, and measure the pair as one system.

# %% [markdown] tags=["box"]
# Theorem: two tests in series
#
# **Assume** that two tests flag shares $a$ and $b$ of the harmless cases, and that a case is
# flagged only if both flag it.
#
# **Then** the pair flags at most $\min(a, b)$ of them. It flags $ab$ exactly when the tests are
# independent among those cases. The same holds for the cases that should be flagged, and so for
# recall.
#
# **Proof.** The pair's share is $a \times c$, where $c$ is the share that the second test flags
# *among those that the first has flagged*. Independence means that $c = b$. In any case $c \le 1$,
# so the share is at most $a$; and by the same argument it is at most $b$. ∎
#
# The worst case is real: ask the same model the same question twice, and if it always gives the
# same answer, the second check removes nothing.

# %% [markdown] tags=["slide"]
# ### A guardrail
#
# A **guardrail** is a classifier that blocks another system's input or output. Suppose that ours
# must stop a writing assistant from publishing negative sentences. Nearly all of its traffic will
# be harmless, so the owner asks for **at most one false alarm in 1,000 harmless sentences**.
#
# We put the cut just above the highest score of any harmless sentence in part 1, so that it raises
# no false alarms there. Then we try it on the rows that we set aside.
# :figures: 1000

# %% tags=["slide", "show-code"]
harmless = trial.loc[trial["negative"] == 0, "p_plain"]
kept = rows[rows["review"] % 2 == 1]

usual = ek.confusion_matrix(kept["negative"], kept["p_plain"] >= 0.5)
guard = ek.confusion_matrix(kept["negative"], kept["p_plain"] > harmless.max())
for label, cm in {"Usual cut": usual, "Guardrail": guard}.items():
    print(f"{label}: recall {cm.recall():.2f}, false alarms {cm.fp} of {cm.fp + cm.tn}")

# %% [markdown]
# There are two things to learn here. First, a guardrail must be judged by its **recall at the false
# alarm rate that you can afford**. This prompt has a fine AUC, yet its recall has dropped to 0.28.
# AUC sums up the whole ROC curve, while a guardrail works at the curve's extreme left, where false
# alarms are rarest.
# :figures: guard.recall()
#
# Second, the cut made no false alarms on the 316 harmless rows that chose it, and then made one in
# the next 340. That is about three times the rate that the owner allows. How many clean rows would
# have been real evidence?
# :figures: len(harmless), guard.fp + guard.tn

# %% [markdown] tags=["slide"]
# Take a guardrail whose false alarm rate is exactly at the limit. It passes each harmless sentence
# with probability 0.999, so it passes 316 in a row with probability $0.999^{316} = 0.73$. So a
# clean run that short shows almost nothing. A run of $n$ becomes evidence when such a guardrail
# would manage it only one time in twenty:
#
# $$0.999^n \le 0.05, \qquad \text{so} \quad n \ge 2,995$$
#
# That is about three times the thousand in the promise. This is the **rule of three**: to claim at
# most one failure in $N$, you need about $3N$ cases, with no failure among them.
# :figures: 0.999, len(harmless), 0.999, len(harmless), 0.999 ** len(harmless), 0.999, 0.05
# :figures: np.ceil(np.log(0.05) / np.log(0.999))

# %% [markdown]
# So our table is too small to support the promise, whatever cut we choose. With enough rows,
# `sweep.best("recall", min_specificity=0.999, confidence=0.95)` finds a cut that does. (Specificity
# is one minus the false alarm rate.) The promise then holds only for traffic like those rows.
# People who set out to get past a guardrail are not a random sample, so test their attempts
# separately.

# %% [markdown] tags=["slide"]
# ### The same prompt, another answer
#
# So far the model has always written its likeliest word. Chat services usually *sample* instead:
# they draw each word at random. A setting called the **temperature** says how much chance to allow,
# and at temperature 0 there is none. At temperature 1, a word with a probability of 0.3 is written
# three times in ten. We ran the plain prompt three times in that way.
# :figures: 0.3

# %% tags=["same-slide", "box"]
runs = rows[["plain", "run_1", "run_2", "run_3"]].apply(parse)
scored = runs.eq(rows["negative"], axis=0)
summary = pd.DataFrame(
    {"accuracy": scored.mean(), "invalid answers": runs.isna().sum()}
)
table(summary.rename(index={"plain": "temperature 0"}))

# %% tags=["slide"]
quiz.poll("three_runs")

# %% tags=["same-slide", "answer", "show-code"]
unsteady = runs[["run_1", "run_2", "run_3"]].nunique(axis=1, dropna=False) > 1
print(f"The three runs do not all agree on {unsteady.mean():.0%} of the rows")

# %% [markdown] tags=["slide"]
# Sampling cost about eight points of accuracy, and brought this prompt's first invalid answers. For
# classifying, use temperature 0. If you must sample, remember that three runs on 1,000 rows are
# still 1,000 sentences, and not 3,000. The runs of one sentence are related rows, as in lesson 8,
# so pass `groups=` when you ask for an interval.
# :figures: len(rows), len(rows), 3 * len(rows)

# %% [markdown] tags=["slide"]
# ### A release gate
#
# A **release gate** is a test that every change of prompt or model must pass. The obvious one is
# `assert new_accuracy >= old_accuracy`. But even a harmless change fixes some rows and breaks
# others, and by luck it will come out behind nearly half of the time. People learn to run the test
# again until it passes, and then it guards nothing.
#
# Ask a better question: **can we rule out a loss that we would care about?**

# %% [markdown] tags=["slide"]
# Suppose that we can tolerate a loss of 0.03 in accuracy. On 1,000 rows, a new prompt fixes 30 and
# breaks 33. We count one more broken row, like lesson 8's imagined row, so that a tiny test cannot
# pass just by finding nothing wrong.
#
# That makes 30 + 34 = 64 disagreements. Lesson 8 showed that luck seldom moves a lead by more than
# twice the square root of that count, here 16 rows. So the true gap in accuracy could be as low as
#
# $$\frac{30 - 34 - 16}{1000} = -0.02$$
#
# That is within the tolerance, so the change passes.
# :figures: 0.03, 1000, worst_gap(np.arange(1000) >= 30, np.arange(1000) < 967)


# %% tags=["slide", "show-code"]
def worst_gap(old_right, new_right):
    fixed = (new_right & ~old_right).sum()
    broken = (old_right & ~new_right).sum() + 1  # and the imagined row
    return (fixed - broken - 2 * np.sqrt(fixed + broken)) / len(old_right)


# %% tags=["same-slide", "box"]
changes = {
    "no change": (scored["plain"], scored["plain"]),
    "either to three": (right["either"], right["three"]),
    "plain to strict": (right["plain"], right["strict"]),
    "plain to either": (right["plain"], right["either"]),
    "no change, but sampled": (scored["run_1"], scored["run_2"]),
}
table(
    {"change": change, "gap": new.mean() - old.mean(), "at worst": worst_gap(old, new)}
    | {"gate": "pass" if worst_gap(old, new) > -0.03 else "fail"}
    for change, (old, new) in changes.items()
)

# %% [markdown]
# The table puts five changes through this gate. The first three verdicts are the ones that we want:
# two harmless changes pass, and a blunder fails. The fourth fails although part 1 could not show
# that "either" is worse. That is right too: a gate puts the burden of proof on the change, and "not
# shown to be worse" is far from "shown to be safe".
#
# The last row is the warning. It compares two sampled runs of the very same prompt, and the gate
# fails, because sampling alone makes them disagree on about two hundred rows. Statistics can
# measure that noise, but it is better to remove it. Keep the rows fixed, and use temperature 0.
# Some services vary a little even then, so **save each answer**, together with the model, the
# prompt and the sentence that produced it, and let the test read the saved file. The same change
# then always gets the same verdict.

# %% [markdown] tags=["slide"]
# ### Recap of part 2
#
# - In a **cascade**, pass rows on when the mistakes that this prevents would cost more than the
#   calls.
# - Rates multiply **in series** only if the models' mistakes are independent. Measure the pair.
# - Judge a **guardrail** by its recall at a fixed false alarm rate. To promise at most one in $N$,
#   you need about $3N$ clean cases.
# - A **release gate** compares saved answers on fixed rows, and passes when a loss that matters is
#   ruled out.

# %% [markdown]
# ### Exercises for part 2
#
# **4. Price a cascade.** Of 10,000 messages, a cheap model keeps 7,000, and is wrong on 4% of
# those. A language model answers the others, and is wrong on 10% of them. A call costs \$0.01, and a
# mistake \$0.20. What is the total cost, in dollars?
# :figures: 10_000, 7000, 0.04, 0.1, 0.01, 0.2

# %%
cascade_cost = ...
quiz.check("cascade_cost", cascade_cost)

# %% [markdown]
# **5. A promise.** You want to claim, with 95% confidence, that a guardrail blocks at most one
# harmless message in 200. How many harmless messages must it pass, with no false alarm?
# :figures: 0.95, 200

# %%
clean_rows = ...
quiz.check("clean_rows", clean_rows)

# %% [markdown]
# **6. At the gate.** On 500 rows, a new prompt fixes 20 and breaks 15. By this lesson's rule, with
# its one imagined broken row, how low could the true gap in accuracy be? Give a loss as a negative
# number.
# :figures: 500

# %%
gate_floor = ...
quiz.check("gate_floor", gate_floor)

# %% [markdown]
# **7. A vote.** This one needs Python. In `rows`, flag a sentence when at least two of `run_1`,
# `run_2` and `run_3` say yes. An invalid answer is not a yes. How accurate is that vote?

# %%
vote_accuracy = ...
quiz.check("vote_accuracy", vote_accuracy)

# %% [markdown]
# ## Take it home
#
# This gate needs no evalkit. Save it as `test_prompt.py`, make `saved_answers` read your own file,
# and run `pytest`, the usual tool for running Python tests. The gate assumes that the rows are
# unrelated, and that every mistake costs the same. If one kind of mistake matters more, add a
# second test on just those rows. A gate that you have tuned against many times has become a
# development set, so renew its rows from time to time.

# %%
MEANINGS = {"yes": 1, "no": 0}  # any other answer is invalid, and counts as wrong
TOLERANCE = 0.03  # the loss of accuracy that you could live with


def saved_answers():
    """Each row's label, old answer and new answer. These are made up: read yours from a file."""
    same = [(1, "yes", "Yes."), (0, "no", "no")] * 230
    return same + [(1, "no", "yes")] * 22 + [(0, "no", "not sure")] * 18


def is_right(answer, label):
    return MEANINGS.get(str(answer).strip().rstrip(".").lower()) == label


def test_the_new_prompt_is_not_worse():
    marks = [(is_right(old, y), is_right(new, y)) for y, old, new in saved_answers()]
    assert any(old for old, _ in marks), (
        "No old answer is right. Do the labels match MEANINGS?"
    )
    fixed, broken = marks.count((False, True)), marks.count((True, False))
    lowest = (fixed - broken - 1 - 2 * (fixed + broken + 1) ** 0.5) / len(marks)
    print(
        f"Fixed {fixed} and broke {broken} of {len(marks)}: the gap could be {lowest:.3f}"
    )
    assert lowest > -TOLERANCE, "It may be worse. Read the broken rows, or label more."


test_the_new_prompt_is_not_worse()  # in your file, leave this line out: pytest calls it

# %% [markdown]
# ## Further reading
#
# - Evan Miller, "Adding error bars to evals: a statistical approach to language model evaluations"
#   (2024). Formulas for comparing two models, and for planning how many rows to use.
# - Tony Zhao and others, "Calibrate before use: improving few-shot performance of language models",
#   *ICML* (2021). Prompts bias a much larger model towards certain answers, and correcting that
#   bias steadies its accuracy.
# - Lingjiao Chen, Matei Zaharia and James Zou, "FrugalGPT" (2023). Cascades of several language
#   models, chosen by cost.

# %% [markdown]
# To use a language model as the *judge* of other answers, see
# [14. Scarce and noisy labels](14_scarce_and_noisy_labels.ipynb).
#
# **The other electives:** [17. After launch](17_after_launch.ipynb) and
# [18. Spans, boxes and rankings](18_spans_boxes_and_rankings.ipynb).
#
# *Data: the ratings are by Hutto and Gilbert (2014) and their raters, and the answers are from
# Google's FLAN-T5 base. See [the credits](../evalkit/datasets/CREDITS.md).*
