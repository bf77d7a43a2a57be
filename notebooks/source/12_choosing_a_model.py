# %% [markdown] tags=["slide"]
# # 12. Choosing a model
#
# Three analysts run the same search, over the same five models, on the same loans. Their code
# differs in one word, which names the metric: the first asks for accuracy, the second for F1 and
# the third for log loss. One of them gets a model that makes money. The other two might as well
# have no model. **Which word should you type?**

# %% [markdown]
# Until now the model was mostly given. Here you train the candidates and choose among them. By
# the end you will be able to:
#
# - search for a model with a metric that suits the decision, and say what oversampling does (part 1);
# - find the leak behind a score that is too good, and test the search itself (part 2);
# - choose between two models when you are unsure what a miss costs (part 2).
#
# Part 1 takes about 40 minutes, and part 2 about 35. The lesson builds on
# [calibration](07_calibration_and_base_rates.ipynb) and [honest thresholds](08_honest_thresholds.ipynb).

# %% [markdown] tags=["jupyter-only"]
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first: the outputs are kept, but Python has
# forgotten them.*

# %%
import numpy as np
import pandas as pd

import evalkit as ek
from evalkit.course import Quiz, show, table
from evalkit.course.lessons import pictures12 as pictures

ek.plots.use_style()
quiz = Quiz("12")

# %% [markdown] tags=["slide"]
# ## Part 1: Which metric should choose the model?
#
# A lender must choose which loans to review. We assume that a review costs \$600 and, on a bad
# loan, saves \$5,000. So a false positive costs \$600, a true positive earns \$4,400, and
# break-even is 0.12.
# :figures: values.fp, values.tp - values.fp, values.fp, values.tp, cut

# %%
values = ek.ValueMatrix.binary(tn=0, fp=-600, fn=0, tp=4400)
cut = values.break_even()

# %% [markdown] tags=["slide"]
# ### What a scorer can see
#
# A *search* tries several models and keeps the best. The metric that it rates them by is called its
# **scorer**. To see why the choice matters, take ten loans, of which one is bad, and the scores
# that two models give them.
#
# | | the bad loan | one good loan | eight good loans |
# | :-- | --: | --: | --: |
# | **flat** says | 0.1 | 0.1 | 0.1 |
# | **sharp** says | 0.4 | 0.4 | 0.05 |
# :figures: flat[0], flat[1], flat[2], sharp[0], sharp[1], sharp[2]

# %% [markdown]
# Sharp is the better model, because it has narrowed ten suspects to two. At break-even it flags
# those two, and earns \$4,400 less \$600. Flat flags nothing, and earns nothing.
# :figures: values.tp, values.fp
#
# But scikit-learn's scorers for accuracy and F1 call the model's `predict`, which cuts at 0.5.
# No score here reaches 0.5, so those scorers see two models that flag nothing, and call it a tie.
# The Brier score, which is the mean squared gap between score and outcome, needs no threshold.
# It sees that sharp is better, and gives it the lower number.
# :figures: 0.5, 0.5

# %% tags=["same-slide"]
ten = np.array([1] + [0] * 9)
flat, sharp = np.full(10, 0.1), np.array([0.4, 0.4] + [0.05] * 8)

for name, p in {"flat": flat, "sharp": sharp}.items():
    accuracy, brier = np.mean((p > 0.5) == ten), np.mean((p - ten) ** 2)
    print(f"{name}: accuracy {accuracy}, Brier score {brier:.3f}")

# %% [markdown]
# ### Five candidates, and a search
#
# Now take the real loans in `loans`. We set the test rows aside at once. They will tell us what
# each choice earns, and will take no part in making it.

# %%
from sklearn.model_selection import train_test_split

loans = ek.datasets.load_loans()
X = pd.get_dummies(loans.loc[:, "amount":], drop_first=True).to_numpy(float)
y = loans["bad"].to_numpy()
parts = train_test_split(X, y, test_size=0.4, stratify=y, random_state=0)
X_train, X_test, y_train, y_test = parts

# %% [markdown]
# A *decision tree* asks a chain of yes-or-no questions about a loan. Its score is the share
# of bad loans among the training rows that gave the same answers. Its *depth* is the longest
# chain allowed. A setting like this, which you choose before fitting, is a
# **hyperparameter**. We will try four depths, and a logistic regression.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

candidates = {
    f"tree, depth {depth}": DecisionTreeClassifier(max_depth=depth, random_state=0)
    for depth in (1, 3, 6, 12)
}
candidates["logistic"] = LogisticRegression(solver="newton-cholesky")

# %% [markdown]
# Logistic regression works best with its columns on a common scale. A **pipeline** joins the
# scaling to the model, so that one call to `fit` teaches both from the same rows.
# (`clone` makes an unfitted copy.)

# %%
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler


def pipeline(model):
    return Pipeline([("scale", StandardScaler()), ("model", clone(model))])


# %% [markdown]
# A **grid search** cross-validates each candidate, as in lesson 8. It cuts the training rows into
# five folds, fits on four, and lets the scorer rate the fifth. Each fold takes a turn, and the five
# ratings are averaged. The *grid* is the list of things to try. Ours puts each candidate in turn
# into the pipeline's `"model"` step.

# %%
from sklearn.model_selection import GridSearchCV


def search(scoring, **options):
    grid = {"model": list(candidates.values())}
    template = pipeline(candidates["logistic"])
    return GridSearchCV(template, grid, scoring=scoring, **options)


# %% [markdown] tags=["slide"]
# ### The scorer chooses the model
#
# About 5% of the loans are bad. We search among trees of depth 1, 3, 6 and 12, and a logistic
# regression.
# :figures: y.mean()

# %% tags=["same-slide"]
quiz.poll("f1_pick")

# %% [markdown]
# We ask for four scorers at once. We want only their ratings, which are kept in `cv_results_`, so
# `refit=False` tells the search not to fit a winner at the end. A search always picks the highest
# number, but a lower log loss is better. So scikit-learn makes it negative, and calls it
# `neg_log_loss`.

# %%
scorers = ["accuracy", "f1", "roc_auc", "neg_log_loss"]
results = search(scorers, refit=False).fit(X_train, y_train).cv_results_

# %% tags=["slide", "answer", "box"]
means = {scorer: results[f"mean_test_{scorer}"] for scorer in scorers}
ratings = pd.DataFrame(means, index=list(candidates))
table(ratings, ".4f", title="Each scorer picks the highest number in its column")

# %% [markdown]
# To see what each pick is worth, fit it on all the training rows, cut it at break-even, and
# price its flags on the test rows.


# %%
def scores_on_test(model):
    return clone(model).fit(X_train, y_train).predict_proba(X_test)[:, 1]


tested = {name: scores_on_test(pipeline(model)) for name, model in candidates.items()}
earned = {name: values.realized(y_test, p >= cut) for name, p in tested.items()}

# %% tags=["slide", "answer", "box"]
picks = ratings.idxmax()
winners = {"picks": picks, "which earns": picks.map(earned)}
table(winners, "$.0f", title="Each scorer's pick, in dollars a test loan at break-even")

# %% [markdown] tags=["same-slide", "answer"]
# **Accuracy** picks a tree whose `predict` never says "bad". Such a model has an **F1** of 0, so F1
# picks the tree that is most willing to say "bad", which is the deepest.

# %% [markdown] tags=["answer"]
# Bad loans are rare and hard to foresee, so an honest probability seldom gets past a half. The deep
# tree gets there by **overfitting**, which means learning the accidents of its training rows. On other
# rows its AUC, 0.55, is little better than a coin's.
# :figures: ratings.loc["tree, depth 12", "roc_auc"]

# %% [markdown] tags=["slide"]
# ### Blame the cut
#
# Is F1 at fault, or the cut at 0.5 that `predict` made? To find out, keep F1 and move its cut to
# break-even. `make_scorer` turns a function of our own into a scorer, and `response_method` hands
# that function the probabilities instead of `predict`'s answers.
# :figures: 0.5

# %% tags=["same-slide", "show-code"]
from sklearn.metrics import f1_score, make_scorer

moved = make_scorer(lambda y, p: f1_score(y, p >= cut), response_method="predict_proba")
best = search(moved, refit=False).fit(X_train, y_train).best_index_
print(f"F1 at break-even picks: {list(candidates)[best]}")

# %% [markdown] tags=["same-slide"]
# Now F1 finds the model that makes money. The analysts who asked for accuracy and F1 had **judged
# their models at a threshold that they would never use**.

# %% [markdown]
# AUC and log loss avoided this trap, because they use no threshold. Of the two, prefer log loss.
# AUC sees only the order of the scores. Log loss, like the Brier score, is a proper scoring rule:
# it also rewards true probabilities, and you need those to cut at break-even.

# %% [markdown] tags=["slide"]
# That settles the puzzle, with a recipe in two steps.
#
# 1. **Choose the model with a proper scoring rule:** type `"neg_log_loss"`.
# 2. **Choose the threshold afterwards,** from the prices or on held-out rows.

# %% [markdown]
# The recipe is a good default, but it is no guarantee. A proper scoring rule judges a model across
# all possible prices, as the box shows for the Brier score. The model that is best on average need
# not be the best at your own prices. If your prices are settled, you can search by money instead:
# put `values.realized` in the place of `f1_score` above.

# %% [markdown] tags=["box"]
# Theorem: the Brier score is the cost of your mistakes, averaged over all prices
#
# **Assume** that a false positive costs $t$ and a false negative $1 - t$, so that break-even is
# $t$. You flag a case when its score $p$ is at least $t$. Every $t$ from 0 to 1 is equally likely.
#
# **Then** the expected cost per case is half the Brier score.
#
# **Proof.** A negative case ($y = 0$) is flagged when $t \le p$, and then costs $t$. A positive
# case ($y = 1$) is missed when $t > p$, and then costs $1 - t$. Each average is the area of a
# triangle:
#
# $$\int_0^p t\,dt = \frac{p^2}{2} \qquad\qquad \int_p^1 (1 - t)\,dt = \frac{(1 - p)^2}{2}$$
#
# Both equal $(p - y)^2 / 2$. Now take the mean over the cases. ∎
#
# The error rate, one minus accuracy, is twice the cost at the single price $t = 1/2$.

# %% [markdown] tags=["slide"]
# ### Should you rebalance?
#
# When one class is rare, you will often be advised to even up the training rows. **Oversampling**
# copies positives at random until the classes are the same size. **SMOTE** invents new positives
# instead. It takes two bad loans that are alike, and makes up a third whose columns lie between
# theirs.

# %% tags=["same-slide"]
quiz.poll("oversampling")

# %% [markdown]
# Both are in the package imbalanced-learn. That package has a pipeline of its own, which adds the
# extra rows only during `fit`. The test rows stay as they are.

# %%
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline

copier, inventor = RandomOverSampler(random_state=0), SMOTE(random_state=0)
oversampled = make_pipeline(StandardScaler(), copier, candidates["logistic"])
smoted = make_pipeline(StandardScaler(), inventor, candidates["logistic"])
plain, inflated = tested["logistic"], scores_on_test(oversampled)

# %% tags=["slide", "answer", "box"]
versions = {"plain": plain, "oversampled": inflated, "SMOTE": scores_on_test(smoted)}
sweeps = {name: ek.threshold_sweep(y_test, p) for name, p in versions.items()}
effects = {
    name: {
        "AUC": sweeps[name].roc_auc(),
        "recall at 0.5": sweeps[name].at(0.5).recall(),
        "mean score": p.mean(),
        "value at break-even": values.realized(y_test, p >= cut),
    }
    for name, p in versions.items()
}
formats = dict.fromkeys(effects["plain"], ".2f") | {"value at break-even": "$.0f"}
table(pd.DataFrame(effects).T, formats, title="Logistic regression, on the test loans")

# %% [markdown] tags=["same-slide", "answer"]
# Recall leaps, which makes the advice look good. But the AUC shows that the ranking is no better.
# All the scores have moved up, so break-even now flags nearly every loan, and loses \$336 a loan.
# :figures: effects["oversampled"]["value at break-even"]

# %% [markdown]
# We told the model that half of all loans go bad, and it believed us. That is lesson 7's label
# shift, made on purpose, so the same odds correction undoes it.

# %%
shift = {"from_prevalence": 0.5, "to_prevalence": y_train.mean()}
mended = ek.correct_probabilities(inflated, **shift)
print(f"Corrected, it earns ${values.realized(y_test, mended >= cut):.0f} a test loan")

# %% [markdown]
# We could also leave the scores as they are, and cut them higher. Here is what each model earns at
# every threshold.

# %% tags=["slide"]
pictures.shifted_peaks(sweeps, values)
show("Rebalancing moves the peak to a new threshold, and leaves it about as high.")

# %% [markdown]
# For this model, rebalancing is a roundabout way to move the threshold, and it spoils the
# probabilities. Move the threshold instead. If you suspect that rebalancing helps some other model,
# compare the two versions with each at its own tuned threshold.

# %% [markdown]
# ### Run the contest yourself
#
# In the explorer, the oversampled model joins the five candidates. The first panel shows how your
# chosen scorer rates each of them in cross-validation, and a grey band marks its pick. The second
# shows what each earns on the test rows. The "Threshold" control changes only those earnings,
# because accuracy and F1 always judge what `predict` says.
#
# Predict each result, then try it, and press Reset in between.
#
# 1. Keep accuracy, and set the threshold to "tuned". Does that rescue its pick?
# :try: cut="tuned"
# 2. Choose F1. Which model does it pick now? Which of the three thresholds suits that model?
# :try: scorer="F1"; scorer="F1", cut="0.5"; scorer="F1", cut="tuned"
# 3. Choose log loss, and double TP. Must you search again at the new price?
# :try: scorer="log loss"; scorer="log loss", tp=8800

# %% tags=["slide", "box"]
from sklearn.model_selection import cross_val_predict

entrants = {name: pipeline(model) for name, model in candidates.items()}
held_out = {
    name: cross_val_predict(model, X_train, y_train, method="predict_proba")[:, 1]
    for name, model in (entrants | {"oversampled": oversampled}).items()
}
choosing, paying = (y_train, held_out), (y_test, tested | {"oversampled": inflated})
ek.widgets.ScorerExplorer(choosing, paying, values=values)

# %% [markdown] tags=["answer"]
# No threshold rescues accuracy's tree. It asks only one question about a loan, so it has only two
# scores to give, and cannot single out the riskiest loans. F1 now picks the oversampled model,
# which loses heavily at break-even but earns \$22 once its threshold is tuned. That is a little
# more than the plain logistic model earns when it is tuned too, but less than it earns at
# break-even. Gaps this small can be luck. So tuning can make up for scores that are too high, but
# it cannot make up for a poor ranking.
# :figures: tried(scorer="F1", cut="tuned")["value"]
#
# Log loss never looks at the prices, so it keeps its pick when they change. Only break-even moves.

# %% [markdown] tags=["slide"]
# ### Takeaways from part 1
#
# - In a **grid search**, the **scorer** chooses the model. Accuracy and F1 judge it at the cut that
#   `predict` makes, which may be far from yours.
# - Search with a proper scoring rule, and set the threshold afterwards.
# - Before **oversampling** or **SMOTE**, try moving the threshold, which keeps your probabilities.

# %% [markdown]
# ### Exercises for part 1

# %% [markdown] tags=["jupyter-only"]
# Replace each `...` and run the cell. The check says whether you are right, and why.

# %% [markdown]
# **1. By hand.** A model gives five loans scores of 0.6, 0.3, 0.2, 0.15 and 0.05. The second and
# third loans are bad. What F1 does the scorer `"f1"` see, and what is F1 at our break-even of 0.12?
# Give a list of the two.
# :figures: 0.6, 0.3, 0.2, 0.15, 0.05, cut

# %%
two_f1s = ...
quiz.check("two_f1s", two_f1s)

# %% [markdown]
# **2. By hand.** You inherit a model that was oversampled from a prevalence of 5% to 50%, and is
# calibrated on the oversampled rows. Break-even, for true probabilities, is 0.12. At what
# threshold should you cut this model's scores?
# :figures: y.mean(), shift["from_prevalence"], cut

# %%
inherited_cut = ...
quiz.check("inherited_cut", inherited_cut)

# %% [markdown]
# **3. Run a search.** Another hyperparameter that tames a tree is `min_samples_leaf`, the fewest
# training rows that a score may rest on. Search the sizes below on `X_train` and `y_train`, with
# the default five folds and the scorer that this lesson recommends. Which size wins? This one needs Python.

# %%
tree = DecisionTreeClassifier(random_state=0)
sizes = [1, 10, 100, 500, 2500]

best_leaf = ...
quiz.check("best_leaf", best_leaf)

# %% [markdown]
# **This is a good place to stop.**

# %% [markdown] tags=["slide"]
# ## Part 2: Can you trust the winner?
#
# A search hands you a winner and a score. That score can mislead you in four ways. The model may
# have seen something that it should not have, or it may have been lucky. The folds' results may
# have been combined badly, or the prices may be wrong. We take these in turn.

# %% [markdown] tags=["slide"]
# ### A leak from resampling first
#
# You will often see a whole table oversampled first, and cross-validated afterwards. We try both
# orders on the deep tree. To make the test severe, we shuffle the loans' labels first, so that
# there is nothing to learn and an honest AUC is about a half. (`cross_val_score` runs the
# cross-validation, and `StratifiedKFold` gives every fold the same share of bad loans.)

# %% tags=["same-slide"]
from sklearn.model_selection import StratifiedKFold, cross_val_score

folds = StratifiedKFold(5, shuffle=True, random_state=0)
deep, by_auc = candidates["tree, depth 12"], {"scoring": "roc_auc", "cv": folds}
shuffled = np.random.RandomState(0).permutation(y_train)

X_copied, y_copied = clone(copier).fit_resample(X_train, shuffled)
first = cross_val_score(deep, X_copied, y_copied, **by_auc)
inside = cross_val_score(make_pipeline(copier, deep), X_train, shuffled, **by_auc)
print(f"Oversample, then split: AUC {first.mean():.2f}")
print(f"Split, then oversample: AUC {inside.mean():.2f}")

# %% [markdown] tags=["same-slide"]
# The first order gets an AUC of 0.84 from pure noise. Copies of each bad loan fell on both sides of
# the split, and the tree recognised them.
# :figures: first.mean()

# %% [markdown]
# This is leakage: the model had help in the test that it will not have in use. The cure is to put
# **every step that learns from rows inside the pipeline**, whether it scales, fills gaps, selects
# columns or resamples. To check your own code, shuffle the labels and run it again. If the AUC is
# still well above a half, something leaks.

# %% [markdown] tags=["slide"]
# ### A leak from the future
#
# No pipeline stops the second kind of leak. In `bank`, the job is to choose which clients to call. We
# give a small tree one column at a time, to see whether any column does suspiciously well alone.

# %% tags=["same-slide", "box"]
bank = ek.datasets.load_bank(duration=True)
columns = bank.loc[:, "age":].columns


def auc_from(names, model):
    rows = pd.get_dummies(bank[names], drop_first=True).to_numpy("float32")
    split = train_test_split(rows, bank["subscribed"], random_state=0)
    fit, held, yes_fit, yes_held = split
    scores = pipeline(model).fit(fit, yes_fit).predict_proba(held)[:, 1]
    return ek.threshold_sweep(yes_held, scores).roc_auc()


small = candidates["tree, depth 3"]
alone = pd.Series({name: auc_from([name], small) for name in columns})
without = auc_from(columns.drop("duration"), candidates["logistic"])

pictures.lone_columns(alone, without)
show("Duration alone beats a logistic regression on all the other columns.")

# %% [markdown] tags=["slide"]
# `duration` is the length of the call. People who say yes talk for longer, but you learn that
# only by calling them. A column that carries news of the outcome, and is not known at the moment of
# the decision, is **target leakage**.
#
# To find it, ask of every column: **when is this value written down?**

# %% [markdown]
# No calculation can answer that for you. The held-out rows contain the leaky column too, so the
# model does just as well on them. The picture only says where to ask first, because an honest
# column can be strong and a leak can be weak. `bank` has two quieter leaks, which
# [the capstone](15_capstone.ipynb) asks you to find.

# %% [markdown] tags=["slide"]
# ### Test the search as a whole
#
# A search's best score is the highest of several, so it suffers from the winner's curse. For a fair
# figure, test the winner on rows that had no say in choosing it. **Nested cross-validation** does
# that with one cross-validation inside another.
#
# An *outer* loop holds out a fold. On the other rows, the search runs its own *inner* folds, picks a
# winner and refits it. That winner then scores the held-out fold.

# %% [markdown]
# In scikit-learn, you hand the search to `cross_val_predict`, which returns the probability that
# each loan was given while it was held out. We do so for two of part 1's searches, on all the
# loans.

# %% tags=["same-slide", "show-code"]
flags = {}
for name, scorer in {"F1 at 0.5": "f1", "log loss": "neg_log_loss"}.items():
    inner = search(scorer, cv=3)
    outer = cross_val_predict(inner, X, y, cv=folds, method="predict_proba")
    flags[name] = outer[:, 1] >= cut

# %% tags=["slide", "box"]
by_fold = pd.DataFrame(
    {name: values.realized(y[fold], flagged[fold]) for name, flagged in flags.items()}
    for _, fold in folds.split(X, y)
)
pictures.paired_folds(by_fold)
show("The search by log loss finds the better model in every outer fold.")

# %% [markdown]
# Both searches were tested on the same loans, so lesson 8's paired interval applies.

# %% tags=["same-slide"]
low, high = ek.bootstrap_difference(y, flags["log loss"], flags["F1 at 0.5"], values)
print(f"The search by log loss leads by ${low:.0f} to ${high:.0f} a loan")

# %% [markdown]
# The whole interval is well above zero, so part 1's result was not luck. Be more careful with a
# narrow lead. Other training rows would have given slightly different models, and the interval does
# not allow for that.
#
# Nested cross-validation gives you an estimate, and no model. To get the model that you will use, run the
# search once more on all your rows.

# %% [markdown] tags=["slide"]
# ### When positives are few, pool the folds
#
# A model is cross-validated on three folds, with two bad loans in each. What is its precision?
#
# | fold | TP | FP | FN | precision |
# | :-- | --: | --: | --: | --: |
# | 1 | 1 | 0 | 1 | 1/1 |
# | 2 | 0 | 0 | 2 | 0/0 |
# | 3 | 2 | 6 | 0 | 2/8 |
# | **all** | **3** | **6** | **3** | **3/9** |

# %% [markdown]
# The usual answer is the mean of the folds' precisions. But fold 2 flagged nothing, so it has no
# precision. Count it as 0, as scikit-learn does, and the mean is 0.42. Leave it out, and the mean is 0.625.
# Either way, fold 1's single flag counts for as much as fold 3's eight.
# :figures: np.mean(each), np.mean([each[0], each[2]])

# %% [markdown] tags=["same-slide"]
# **Pooling** adds up the folds' counts first, and divides once. The model raised 9 flags and 3 were
# right, so its precision is 0.33.
# :figures: pooled

# %% [markdown]
# This is lesson 3's micro average, with folds in the place of classes. In scikit-learn,
# `cross_val_score` gives a figure for each fold. To pool, put all the held-out rows together, as
# `cross_val_predict` does, and score them once.

# %%
from sklearn.metrics import precision_score

truth = [[1, 1] + [0] * 6] * 3
said = [[1] + [0] * 7, [0] * 8, [1] * 8]
each = [precision_score(truth[k], said[k], zero_division=0) for k in range(3)]
pooled = precision_score(np.ravel(truth), np.ravel(said))
print(f"Mean of the folds {np.mean(each):.2f}, pooled {pooled:.2f}")

# %% [markdown]
# Which way comes nearer the truth? We can test that with the flags from our search by log loss.
# Take their F1 on all the loans as the truth. Then imagine many small studies, each with a random
# sample of those loans in ten folds, and work out each study's F1 both ways.

# %% tags=["slide", "box"]
draw, flagged = np.random.RandomState(0), flags["log loss"]
studies = {}
for size in 200, 500, 2000:
    rows = draw.choice(len(y), (500, 10, size // 10))  # study, fold, loan
    top = 2 * (y[rows] * flagged[rows]).sum(axis=2)
    bottom = y[rows].sum(axis=2) + flagged[rows].sum(axis=2)
    studies[f"{size:,} loans, about {size * y.mean():.0f} bad"] = {
        "mean of the folds": np.mean(top / np.maximum(bottom, 1)),
        "pooled": np.mean(top.sum(axis=1) / bottom.sum(axis=1)),
    }
title = f"F1 in the average study. On all the loans it is {f1_score(y, flagged):.2f}"
table(pd.DataFrame(studies).T, ".2f", title=title)

# %% [markdown] tags=["same-slide"]
# With about one bad loan in each fold, the mean of the folds is far too low, while the pooled F1 is close.
# With ten in each fold, the choice hardly matters.

# %% [markdown]
# So pool the counts for precision, recall and F1. AUC is the exception, because it compares one
# loan's score with another's. Each fold was scored by a different model, and one model's scores may
# all run higher than another's. So find the AUC within each fold, and take the mean.

# %% [markdown] tags=["slide"]
# ### When you are unsure what a miss costs
#
# Two models review the same hundred loans. A false alarm costs \$600. A miss costs the lender
# whatever a catch would have earned, and that is harder to know.
# :figures: values.fp
#
# | | false alarms | misses |
# | :-- | --: | --: |
# | **cautious** | 6 | 3 |
# | **eager** | 16 | 2 |

# %% tags=["same-slide"]
quiz.poll("unsure_price")
# :figures: values.fp, LOW, LIKELY

# %% [markdown] tags=["slide", "answer"]
# Eager pays for 10 more false alarms, which is \$6,000, to avoid one miss. So the two tie when a
# miss costs \$6,000. That is above the lender's whole range, so **cautious wins, and the exact
# price does not matter**.
# :figures: 10 * values.fp, tie

# %% [markdown] tags=["slide"]
# In general, two models cost the same at one price, which we call their **tie price**:
#
# $$\text{tie price of a miss} = \text{cost of a false alarm} \times \frac{\text{extra false alarms}}{\text{misses avoided}}$$
#
# Below it, the model with fewer false alarms wins. Above it, the model with fewer misses does.

# %% [markdown]
# To check, write down each model's total cost, and let SciPy find the price at which the difference is zero.

# %%
from scipy.optimize import brentq

mistakes = {"cautious": (6, 3), "eager": (16, 2)}


def cost(name, miss):
    false_alarms, misses = mistakes[name]
    return 600 * false_alarms + miss * misses


tie = brentq(lambda miss: cost("eager", miss) - cost("cautious", miss), 0, 100_000)
print(f"They tie when a miss costs ${tie:,.0f}")

# %% [markdown]
# Now suppose that the lender's range is wider, from \$3,000 to \$8,000. The tie price is inside it,
# so either choice could be wrong. To see how much a wrong choice could cost, compare the two models
# at each end of the range.
# :figures: LOW, HIGH

# %% tags=["slide", "box"]
LOW, LIKELY, HIGH = 3000, 5000, 8000
pictures.cost_lines(cost, list(mistakes), LOW, HIGH, tie)
show(
    "Each model's cost is a straight line, so the gap is widest at an end of the range."
)

# %% [markdown] tags=["slide"]
# | if a miss costs | cautious costs | eager costs | the wrong choice wastes |
# | --: | --: | --: | :-- |
# | \$3,000 | \$12,600 | \$15,600 | \$3,000, if you chose eager |
# | \$8,000 | \$27,600 | \$25,600 | \$2,000, if you chose cautious |
# :figures: LOW, cost("cautious", LOW), cost("eager", LOW), cost("eager", LOW) - cost("cautious", LOW)
# :figures: HIGH, cost("cautious", HIGH), cost("eager", HIGH), cost("cautious", HIGH) - cost("eager", HIGH)
#
# As in lesson 6, the money that a choice wastes is its regret. The last column gives the most that
# each model can waste, which is its **worst regret**. Cautious has the smaller one, so it is the
# safer choice.

# %% [markdown]
# The worst regret also tells you whether the exact price is worth finding out. Knowing it could save at most
# \$2,000 for each hundred loans. If that is a lot of money to the lender, go and find out the price.
# :figures: cost("cautious", HIGH) - cost("eager", HIGH)
#
# Real counts are partly luck, and a tie price that rests on a few misses is very rough. So on real
# rows, run the paired interval twice, with the prices at each end of the range. If one model leads
# both times, it leads at every price in between. Here are our two searches' flags again.

# %%
for price in LOW, HIGH:
    at_end = ek.ValueMatrix.binary(tn=0, fp=-600, fn=-price, tp=0)
    ends = ek.bootstrap_difference(y, flags["log loss"], flags["F1 at 0.5"], at_end)
    lead = f"${ends[0]:.0f} to ${ends[1]:.0f} a loan"
    print(f"If a miss costs ${price:,}, the search by log loss leads by {lead}")

# %% [markdown]
# Both intervals are above zero, so the lender can choose the search by log loss without settling the price.

# %% [markdown] tags=["slide"]
# ### Takeaways from part 2
#
# - Put every step that learns inside the **pipeline**. To find **target leakage**, ask when each column
#   becomes known.
# - **Nested cross-validation** tests the whole search.
# - When positives are few, **pool** the folds' counts before you divide.
# - If the **tie price** is outside your range, the choice is clear. If it is inside, compare
#   **worst regrets**.

# %% [markdown]
# ### Exercises for part 2
#
# **4. A judgement.** On the day that a patient is admitted, a hospital wants to predict a stay of
# over a week. The table was exported after everyone had gone home. One column is target leakage.
# Is it `"age"`, `"earlier admissions"`, `"pulse on arrival"` or `"medicines given"`?

# %%
leaky_column = ...
quiz.check("leaky_column", leaky_column)

# %% [markdown]
# **5. By hand.** Four folds give these counts of TP, FP and FN: (1, 0, 0), (0, 1, 2), (2, 4, 1) and
# (0, 0, 1). What is the pooled F1?

# %%
pooled_f1 = ...
quiz.check("pooled_f1", pooled_f1)

# %% [markdown]
# **6. By hand.** On the same parcels, one scanner has 20 false alarms and 12 misses, and another
# has 80 false alarms and 8 misses. A false alarm costs 5 dollars, and a miss between 60 and 95
# dollars. Give a list of two amounts: the tie price, and the smaller of the two scanners' worst
# regrets.

# %%
tie_and_regret = ...
quiz.check("tie_and_regret", tie_and_regret)

# %% [markdown]
# **7. Repair it.** These columns are pure noise, yet the code keeps the 20 that best match the
# labels, and reports a fine AUC. Mend it with a pipeline, keeping the same selector and model, and
# `cross_val_score`'s default folds. What is the honest mean AUC, to three decimals? This one needs
# Python.

# %%
from sklearn.feature_selection import SelectKBest

noise, coin = np.random.RandomState(0).normal(size=(200, 2000)), np.arange(200) % 2
kept = SelectKBest(k=20).fit_transform(noise, coin)
too_good = cross_val_score(LogisticRegression(), kept, coin, scoring="roc_auc").mean()
print(f"Reported AUC: {too_good:.2f}")

honest_auc = ...
quiz.check("honest_auc", honest_auc)

# %% [markdown]
# ## More practice
#
# **8. Count the cost.** A nested cross-validation has 5 outer folds. Its search tries 6
# candidates on 4 inner folds, and refits the winner. How many models are fitted in all?

# %%
fits = ...
quiz.check("fits", fits)

# %% [markdown]
# ## Take it home
#
# Search by log loss, cut at break-even, and test the whole procedure on pooled folds. In the grid,
# `model__C` means the setting `C` of the step called `model`: the smaller it is, the less freely
# the model fits. If your rows are related, or in date order, split both loops by group or by time.

# %%
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_predict
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

import evalkit as ek

data = ek.datasets.load_churn()
my_columns = data.loc[:, "account_length":]  # your features
features = pd.get_dummies(my_columns, drop_first=True)
y_true = data["churned"]  # your labels, as 0 and 1
prices = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=8)  # your prices, as gains

regression = LogisticRegression(solver="newton-cholesky")
steps = Pipeline([("scale", StandardScaler()), ("model", regression)])
chooser = GridSearchCV(steps, {"model__C": [0.001, 0.03, 1]}, scoring="neg_log_loss")

five = StratifiedKFold(5, shuffle=True, random_state=0)
y_proba = cross_val_predict(chooser, features, y_true, cv=five, method="predict_proba")
print(f"Expect {prices.realized(y_true, prices.decide(y_proba[:, 1])):.2f} a case")
final_model = chooser.fit(features, y_true)  # the one to ship

# %% [markdown]
# ## Further reading
#
# - Van den Goorbergh, van Smeden, Timmerman and Van Calster (2022),
#   [The harm of class imbalance corrections for risk prediction models](https://pmc.ncbi.nlm.nih.gov/articles/PMC9382395).
#   Our rebalancing experiment, at scale and in medicine, with the same result.
# - Gavin Cawley and Nicola Talbot, [On Over-fitting in Model Selection and Subsequent Selection
#   Bias in Performance Evaluation](https://jmlr.csail.mit.edu/papers/v11/cawley10a.html) (2010).
#   Why a search needs an outer loop.
# - George Forman and Martin Scholz, "Apples-to-Apples in Cross-Validation Studies: Pitfalls in
#   Classifier Performance Measurement" (2010). Ways to combine the folds' F1, and how biased each is.
# - The chapter "Common pitfalls and recommended practices" of scikit-learn's user guide. More ways
#   for preparation to leak, each with its repair.

# %% [markdown]
# **Next:** one model and one threshold can serve some people much better than others.
# [13. Screening and fairness](13_screening_and_fairness.ipynb)
#
# *Data: `loans` and `churn` come from the R package modeldata. `bank` is Bank Marketing (Moro,
# Rita and Cortez, 2014). See [the credits](../evalkit/datasets/CREDITS.md).*
