# %% [markdown] tags=["slide"]
# # 3. Micro and macro averaging
#
# A model sorts computing jobs into four classes by how long they will run. Two analysts score
# the same predictions. One reports an F1 of 0.75, and the other an F1 of 0.64. Neither has
# made a mistake. **Which number should you believe?**
# :figures: scheduler.f1(average="micro"), scheduler.f1(average="macro")

# %% [markdown]
# A **multiclass** problem, with three classes or more, has an F1 for each class. In this lesson you
# will combine them in three ways, and learn which to report. It takes about 45
# minutes, and builds on [precision, recall and F-beta](02_precision_recall_fbeta.ipynb).

# %% [markdown] tags=["jupyter-only"]
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first.*

# %%
import numpy as np

import evalkit as ek
from evalkit.course import Quiz, show, table
from evalkit.course.lessons import pictures03 as pictures

ek.plots.use_style()
quiz = Quiz("03")

# %% [markdown] tags=["slide"]
# ## One class against the rest
#
# A rather poor model has sorted 47 photos of
# pets.

# %% tags=["same-slide"]
counts = np.array([[3, 9, 3], [6, 10, 4], [2, 4, 6]])
pets = ek.ConfusionMatrix(counts, labels=["cat", "dog", "bird"])
pets

# %% [markdown] tags=["slide"]
# Precision and recall need a positive class, so let each class take a turn. This is called
# **one-vs-rest**. When cats are positive, the 3 cats called cats are the catches.

# %% tags=["same-slide"]
pictures.one_against_rest(pets)
show("The rest of a class's row is misses. The rest of its column is false alarms.")

# %% [markdown]
# Follow the 9 cats that were called dogs. They are misses for cats, false alarms for dogs, and
# true negatives for birds. A class's **support** is its number of true cases.

# %% tags=["slide", "show-code"]
tp = np.diag(counts)
fp = counts.sum(axis=0) - tp  # the rest of each column
fn = counts.sum(axis=1) - tp  # the rest of each row
f1 = 2 * tp / (2 * tp + fp + fn)

# %% tags=["same-slide"]
table({"pet": pets.labels, "support": tp + fn, "TP": tp, "FP": fp, "FN": fn, "F1": f1})

# %% [markdown]
# This table is the full story: the model is weak everywhere, and worst at cats. Every average hides
# some of it.

# %% [markdown] tags=["slide"]
# ## Macro: every class gets one vote
#
# The **macro average** scores each class first, and then takes the plain mean. For the pets,
#
# $$\text{macro recall} = \frac{1}{3}\left(\frac{3}{15} + \frac{10}{20} + \frac{6}{12}\right) = 0.4$$
# :figures: pets.recall(average="macro")
#
# The **weighted average** counts each class in proportion to its support: 15/47 for cats, 20/47
# for dogs and 12/47 for birds.

# %% tags=["same-slide", "show-code"]
print(f"Macro F1 {f1.mean():.4f}, weighted F1 {np.average(f1, weights=tp + fn):.4f}")

# %% [markdown]
# The 12 birds count as much in the macro average as the 20 dogs. You have met macro recall
# already: with two classes, we called it balanced accuracy.

# %% [markdown] tags=["slide"]
# ## Micro: every case gets one vote
#
# The **micro average** works in the other order. It first adds up the classes' catches, their
# false alarms and their misses, and then uses the formula once, on the totals.

# %% tags=["same-slide"]
quiz.poll("micro_rates")

# %% tags=["slide", "show-code", "answer"]
TP, FP, FN = tp.sum(), fp.sum(), fn.sum()
print(f"TP {TP}, FP {FP}, FN {FN}: micro F1 {2 * TP / (2 * TP + FP + FN):.4f}")

# %% [markdown] tags=["same-slide", "answer"]
# Each wrong answer is one class's miss and another's false alarm, so FP and FN have the same
# total. When each case has one label, **micro precision, micro recall and micro F1 are all just
# accuracy**: here, 19/47.

# %% [markdown] tags=["box"]
# With one label per case, every micro average is accuracy
#
# **Assume** that each of $n$ cases has one true class and one predicted class, that $c > 0$ of
# them are right, and that the average takes in every class.
#
# **Result.** Micro precision, micro recall, micro F-beta and weighted recall all equal $c / n$.
#
# **Proof.** A right answer is a true positive for one class. A wrong one is a false negative
# for its true class, and a false positive for its predicted class. So the totals are $TP = c$
# and $FP = FN = n - c$, and both rates are $c / n$. F-beta lies between the two rates, so it is
# $c / n$ too. Weighted recall adds up, for each class $k$ with support $n_k$,
#
# $$\frac{n_k}{n} \times \frac{TP_k}{n_k} = \frac{TP_k}{n}$$
#
# and those also total $c / n$. Leave a class out of the average, and the proof fails.

# %% [markdown]
# You can now read all of scikit-learn's `classification_report`. Its accuracy row is the micro
# average. To get just one of these figures, pass `average=` to a metric in either library.

# %% tags=["show-code"]
from sklearn.metrics import classification_report, fbeta_score

animal = np.repeat([0, 0, 0, 1, 1, 1, 2, 2, 2], counts.ravel())
guess = np.repeat([0, 1, 2, 0, 1, 2, 0, 1, 2], counts.ravel())
print(classification_report(animal, guess, target_names=pets.labels, digits=4))

# %% [markdown] tags=["slide"]
# ## Back to the jobs
#
# On the pets, the three averages nearly agree. They disagree when the classes differ widely in both
# size and score. Here are lesson 1's
# computing jobs: very fast (VF), fast (F), moderate (M) or long (L).

# %%
jobs = ek.datasets.load_jobs()
classes = np.array(["VF", "F", "M", "L"])
predicted = classes[jobs[["p_VF", "p_F", "p_M", "p_L"]].to_numpy().argmax(axis=1)]
scheduler = ek.confusion_matrix(jobs["length"], predicted, labels=classes)

# %% tags=["same-slide"]
table(scheduler.per_class())

# %% tags=["slide", "show-code"]
for average in ["micro", "weighted", "macro"]:
    print(f"{average:8} F1 {scheduler.f1(average=average):.3f}")

# %% [markdown] tags=["same-slide"]
# That settles the puzzle: believe both. Micro says that 75% of *jobs* get the right class.
# Macro says that the average *class* scores 0.64.
# :figures: scheduler.f1(average="micro"), scheduler.f1(average="macro")

# %% [markdown]
# When macro is well below micro, look for a small class that is doing badly. Here it is M. The
# moderate jobs are 12% of the cases, so they count for little in micro, while macro gives them a
# quarter of the vote. The picture shows the same effect on recall.
# :figures: (jobs["length"] == "M").mean()

# %% tags=["slide"]
pictures.votes(scheduler)
show("Each bar is a class's recall, as wide as its vote. The dashes mark the average.")

# %% [markdown]
# Where do the moderate jobs go? With dozens of classes you cannot read the whole matrix, so ask for
# its commonest mistakes. More than half of M is taken for its neighbour, F.

# %% tags=["show-code"]
table(scheduler.most_confused(3))

# %% [markdown]
# ## Which average notices?
#
# Now change one class at a time. You can turn its catches into misses, or make it rarer.
# Predict each result, then try it, and press Reset in between.
#
# 1. Make the model miss every job in L, the rarest class. Which average falls furthest?
# :try: label="L", lost=1
# 2. Make it miss every job in VF, the commonest. Which falls furthest now?
# :try: label="VF", lost=1
# 3. Keep only a tenth of the M jobs. The model is no better, but does any average rise? Then
#    switch the metric to recall.
# :try: label="M", kept=0.1; label="M", kept=0.1, metric="recall"

# %% tags=["slide"]
ek.widgets.AveragingExplorer(jobs["length"], predicted)

# %% [markdown] tags=["answer"]
# Macro falls furthest when the rare class fails, and the other two hardly notice. When the common
# class fails, weighted falls furthest, because the lost catches become false alarms that lower the
# other classes' F1s too.
#
# In the third trial, micro and weighted rise only because we removed jobs that the model finds
# hard. Every average of F1 depends on the mix of classes, while macro *recall* does not.

# %% [markdown] tags=["slide"]
# ## Which one to report
#
# | if you care about | report | but remember |
# | :-- | :-- | :-- |
# | every case equally | micro | With one label per case, it is accuracy. |
# | every class equally | macro | A few cases in a tiny class can swing it. |
# | each class by its size | weighted | Big classes drown out small ones. |
# | which class is failing | no average | Show each class's support too. |

# %% [markdown]
# Macro is harsh on a model that gives up on a class. In this example from scikit-learn's
# documentation, only class 0 is ever caught. The other two classes score 0, so the macro
# average is a third of class 0's score, whatever the beta.

# %% tags=["show-code"]
y_true, y_pred = [0, 1, 2, 0, 1, 2], [0, 2, 1, 0, 0, 1]
for beta in [1, 0.5]:
    each = fbeta_score(y_true, y_pred, beta=beta, average=None)
    print(f"F{beta}: per class {each.round(3)}, macro {each.mean():.3f}")

# %% [markdown]
# If a class is never predicted at all, both libraries count its undefined precision as 0 in an
# average.

# %% [markdown] tags=["slide"]
# ## Two things are called macro F1
#
# We took each class's F1 and then the mean, as scikit-learn does. Some authors take macro
# precision and macro recall first, and then *their* F1, which we call the **F1 of averages**.
#
# For the pets the two are 0.392 and 0.395, so the difference goes unnoticed. But it need not be
# small, as the next model shows. It gives nearly every case the rare label.
# :figures: f1.mean(), pets.f1(average="f_of_averages")

# %% tags=["slide"]
lopsided = ek.ConfusionMatrix([[100, 0], [10_000, 100]], labels=["rare", "common"])
lopsided

# %% tags=["same-slide"]
quiz.poll("other_macro")
# :figures: lopsided.counts[0].sum(), lopsided.counts[1, 1], lopsided.counts[1].sum(), lopsided.f1(average=None)[0], lopsided.f1(average="macro"), lopsided.f1(average="macro")

# %% tags=["slide", "answer"]
print(f"Mean of the F1s {lopsided.f1(average='macro'):.3f}")
print(f"F1 of averages  {lopsided.f1(average='f_of_averages'):.3f}")

# %% [markdown] tags=["same-slide", "answer"]
# The rare class has perfect recall and almost no precision, and the common class has the reverse.
# Both means are near one half, so a useless model scores 0.505. Averaging first hides the weak
# rates that F1 is meant to expose.
# :figures: lopsided.f1(average="f_of_averages")

# %% [markdown]
# The two can even rank models differently (Opitz and Burst, 2019). Use the mean of the F1s, and
# before you compare your score with someone else's, find out which they used.

# %% [markdown] tags=["slide"]
# ## Several labels at once
#
# A photo can show a beach *and* a dog *and* a sunset. In a **multilabel** problem, each case gets a
# separate yes or no for every label. Here are three photos.

# %% tags=["same-slide", "show-code"]
tags = ["beach", "dog", "sunset"]
truth = np.array([[1, 1, 1], [1, 0, 0], [1, 1, 0]])  # a row for each photo
scores = np.array([[0.2, 0.6, 0.7], [0.2, 0.6, 0.6], [0.6, 0.8, 0.0]])
flags = scores >= 0.5

# %% tags=["slide"]
pictures.tag_outcomes(truth, flags, tags)
show("Three photos make nine decisions. Score them by column, by row or all at once.")

# %% [markdown] tags=["slide"]
# Each column is a two-class problem. *Beach* has one catch and two misses, so its F1 is
# 2 / (2 + 2 + 0) = 1/2. Macro is the mean over the columns, and micro adds up all nine cells first.
#
# The **samples average** is the mean over the rows. Use it when a person sees one case's labels
# together, such as the tags under a photo.

# %% tags=["same-slide", "show-code"]
photos = ek.confusion_matrix(truth, flags, labels=tags)
for average in ["macro", "micro", "samples"]:
    print(f"{average:7} F1 {photos.f1(average=average):.3f}")
print("F0.5 of each label:", photos.fbeta(0.5, average=None).round(3))

# %% [markdown]
# The last line uses F0.5, which forgives misses. So *beach* scores above its F1, and the two labels
# with a false alarm score below theirs.

# %% [markdown] tags=["slide"]
# ### Here, micro is not accuracy
#
# The model can now miss one label without wrongly giving another, so FP and FN can differ. Accuracy
# itself has two versions.
#
# - **Subset accuracy** is the share of cases with *every* label right: one photo in three.
# - **Hamming loss** is the share of single decisions that are wrong: four in nine.
#
# When there are many labels and each case has few, nearly every decision is an easy no. A model
# that tags nothing then has a Hamming loss near 0, which looks excellent.

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# - Score each class **one-vs-rest**, and read that table before any average.
# - **Macro** gives each class one vote. **Micro** gives each case one, and with one label per case
#   it is accuracy. Big classes dominate both micro and **weighted**.
# - Two things are called macro F1. Use the mean of the F1s, and say so.
# - **Multilabel** data add the **samples** average, **subset accuracy** and **Hamming loss**.

# %% [markdown]
# ## Exercises
#
# **1. By hand.** A help desk sorts tickets into three classes. With true classes in rows, its
# confusion matrix is `[[70, 5, 5], [9, 6, 0], [1, 0, 4]]`. What macro F1 would scikit-learn report?

# %%
ticket_macro_f1 = ...
quiz.check("ticket_macro_f1", ticket_macro_f1)

# %% [markdown]
# **2. Spot the slip.** The pets' matrix is `[[3, 9, 3], [6, 10, 4], [2, 4, 6]]`. A report gives its
# micro precision, recall and F1 as 0.4, 0.404 and 0.401. How can you tell at once that something
# is wrong? Give the three right figures, to three decimals.
# :figures: 0.4, 0.404, 0.401

# %%
micro_scores = [..., ..., ...]
quiz.check("micro_scores", micro_scores)

# %% [markdown]
# **3. Test a claim.** The report also says that micro averaging shows how individual classes are
# doing. Suppose that the model catches 3 more cats and 3 fewer dogs: `[[6, 6, 3], [9, 7, 4], [2, 4,
# 6]]`. Which F1 averages change: `"micro"`, `"macro"`, `"both"` or `"neither"`?

# %%
which_changes = ...
quiz.check("which_changes", which_changes)

# %% [markdown]
# **4. In NumPy.** Write a function that returns the weighted F1 of a confusion matrix of any
# size, given as an array. Every class has some support. This one needs Python.


# %%
def weighted_f1(counts):
    return ...


quiz.check("weighted_f1", weighted_f1)

# %% [markdown]
# **5. A judgement on new data.** `loans` holds real loans, with the outcome in `bad` and a
# score in `p_logistic`. You flag scores of `threshold` and up. A colleague says that calling
# every loan good "gets a better F1". The lender wants both classes to count equally, so choose the
# average that does that. With that average, what is your F1 minus your colleague's, to three
# decimals? This one needs Python.

# %%
loans = ek.datasets.load_loans()
threshold = 0.15

f1_lead = ...
quiz.check("f1_lead", f1_lead)

# %% [markdown]
# ## Take it home
#
# Put in your own labels and predictions. The weakest class comes first.

# %%
import evalkit as ek

data = ek.datasets.load_jobs()
chances = data[["p_VF", "p_F", "p_M", "p_L"]]
my_labels = data["length"]  # your labels, and below your predictions
my_predictions = chances.idxmax(axis=1).str.removeprefix("p_")

mine = ek.confusion_matrix(my_labels, my_predictions)
print(mine.per_class().sort_values("f1").round(3).to_string(index=False))
print(f"Micro F1 (accuracy) {mine.f1(average='micro'):.3f}")
print(f"Macro F1 (mean of the classes' F1s) {mine.f1(average='macro'):.3f}")

# %% [markdown]
# ## Further reading
#
# - Juri Opitz and Sebastian Burst, "Macro F1 and Macro F1" (2019, arXiv:1911.03347). A short note
#   that works out exactly how the two formulas differ.
# - Juri Opitz, [A Closer Look at Classification Evaluation Metrics and a Critical Reflection of
#   Common Evaluation Practice](https://arxiv.org/html/2404.16958v1) (2024). What each average
#   promises, and how seldom papers say why they chose theirs.
# - Lipton, Elkan and Narayanaswamy (2014), [on maximising
#   F1](https://pmc.ncbi.nlm.nih.gov/articles/PMC4442797). The multilabel averages at work on
#   thousands of labels. Lesson 6 uses its main result.

# %% [markdown]
# **Next:** we keep flagging scores of 0.5 and up. Who chose 0.5?
# [4. Threshold sweeps](04_threshold_sweeps.ipynb)
# :figures: 0.5, 0.5
#
# *Data: the pets and photos are from Hasty.ai's wiki page "F-score", and the tickets are made up.
# `jobs` and `loans` come from the R package modeldata. See
# [the credits](../evalkit/datasets/CREDITS.md).*
