# %% [markdown] tags=["slide"]
# # 6. What metrics assume
#
# "Your positives are rare, so tune for F1, not accuracy."
#
# Three companies take that advice. They have the same churn model, and each pays \$2 for an
# offer. A customer is worth \$40 to the first, \$10 to the second and \$4 to the
# third. **Was it good advice?**
# :figures: stakes[40].fp, list(stakes)[0], list(stakes)[1], list(stakes)[2]

# %% [markdown]
# A metric never asks for your prices, yet it picks a threshold, so it must be trading misses
# against false alarms at *some* rate. In this lesson you will find that rate, and work out what it
# costs you. It takes about 45 minutes, and builds on [value matrices](05_value_matrices.ipynb).

# %% [markdown] tags=["jupyter-only"]
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first.*

# %%
import numpy as np

import evalkit as ek
from evalkit.course import Quiz, show
from evalkit.course.lessons import pictures06 as pictures

ek.plots.use_style()
quiz = Quiz("06")

# %% [markdown] tags=["slide"]
# ## Accuracy is a value matrix
#
# Pay 1 for each right answer and nothing for a wrong one. The campaign earns
#
# $$\frac{78 \times 1 + 2 \times 0 + 9 \times 0 + 11 \times 1}{100} = 0.89$$
#
# which is its accuracy. A false alarm loses 1 and a catch gains 1, so break-even is 0.5.
# **To tune for accuracy is to say that both mistakes cost the same.**
# :figures: 100, ek.ConfusionMatrix([[78, 2], [9, 11]]).expected_value(identity), identity.break_even()

# %% tags=["show-code"]
churn = ek.datasets.load_churn()
sweep = ek.threshold_sweep(churn["churned"], churn["p_logistic"])
identity = ek.ValueMatrix.binary(tn=1, fp=0, fn=0, tp=1)

agree = np.allclose(sweep.expected_value(identity), sweep.accuracy())
print("Value equals accuracy at every threshold of churn:", agree)

# %% [markdown]
# ## What does F1 pay for a catch?
#
# Remember that F1 is 2 TP / (2 TP + FP + FN).

# %% tags=["slide"]
quiz.poll("one_more_catch")

# %% [markdown] tags=["slide", "answer"]
# The campaign's F1 goes from 22/33 to 24/34, a rise of 0.039. The rival's goes from 32/48 to 34/49,
# a rise of 0.027. A value matrix pays the same for every catch, so **no fixed value matrix equals F1**.
# :figures: 24 / 34 - 22 / 33, 34 / 49 - 32 / 48

# %% [markdown] tags=["slide"]
# ## Estimate the prices by regression
#
# Perhaps some value matrix comes close. Samuele Mazzanti, in "Is F1-Score Really Better than
# Accuracy?", looks for one by **linear regression**.
#
# It is like working out a café's prices from a pile of receipts. Each threshold gives one receipt.
# The amounts bought are its shares of TN, FP, FN and TP, and the bill is its F1.

# %% tags=["same-slide", "show-code"]
shares = np.column_stack([sweep.tn, sweep.fp, sweep.fn, sweep.tp]) / len(churn)
prices = np.linalg.lstsq(shares, sweep.f1(), rcond=1e-10)[0]  # least squares
print("Prices of TN, FP, FN and TP on churn:", prices.round(2))

# %% [markdown] tags=["slide"]
# ### The data cannot settle four prices
#
# It is tempting to read them off: "F1 charges 1.95 for a miss and 0.13 for a false alarm." But
# if every café receipt has one coffee and one bun, you can never learn the price of each. Likewise,
# every threshold has the same loyal customers and the same leavers. Raise both prices in the loyal
# row, lower both in the leavers' row to make up for it, and no bill changes.
# :figures: prices[2], prices[1]

# %% tags=["same-slide", "show-code"]
loyal_per_leaver = (churn["churned"] == 0).sum() / churn["churned"].sum()
shifted = prices + np.array([1, 1, -loyal_per_leaver, -loyal_per_leaver])
print("Shifted prices:", shifted.round(2))
print("The same totals:", np.allclose(shares @ prices, shares @ shifted))

# %% [markdown]
# The shifted prices *reward* a false alarm and *charge* for a catch, and fit exactly as well.
# What the data do settle is the difference within each row: the loss on a false alarm and the
# gain from a catch. We call these two the *stakes*. Only they decide anything, so evalkit's
# `fit_value_matrix` estimates just the stakes and the value of flagging nobody.

# %% [markdown] tags=["box"]
# The algebra: four prices, three facts
#
# Write $\pi$ for the prevalence, and $s_{TP}$ for the share of true positives, and so on. At
# every threshold, $s_{TN} = 1 - \pi - s_{FP}$ and $s_{FN} = \pi - s_{TP}$. Put those into shares
# times values:
#
# $$\text{value} = \underbrace{(1 - \pi)\,v_{TN} + \pi\,v_{FN}}_{\text{level}} \;-\; \text{loss} \times s_{FP} \;+\; \text{gain} \times s_{TP}$$
#
# So the prices reach the data only through three numbers. Adding 1 to the negatives' row and
# taking $(1 - \pi) / \pi$ from the positives' row, as we just did, changes none of them. In
# scikit-learn, `LinearRegression().fit(shares[:, [1, 3]], sweep.f1())` estimates all three.

# %% [markdown] tags=["slide"]
# ### The fit peaks in the wrong place
#
# If the fitted prices were really F1's, their value would peak at the same threshold as F1.

# %% tags=["same-slide"]
fitted = ek.fit_value_matrix(sweep, "f1").values
pictures.two_peaks(sweep, fitted)
show("A close-up of the two peaks on churn. The fitted prices send too many offers.")

# %% [markdown]
# To see why the peaks differ, go back to the ROC plot. Each point in that square fixes all four
# counts, so it has a value and an F1. Think of either as a height, and join equal heights with
# contour lines. The model's ROC curve is a path across the map, and the best threshold is the
# highest point on the path.

# %% tags=["slide"]
pictures.contour_maps(sweep, fitted)
show("Contours of value and of F1. A dot marks the best that the ROC curve reaches.")

# %% [markdown]
# A contour's slope says how many catches make up for a false alarm. A value matrix has one answer,
# so its contours are parallel. Each of F1's contours has its own slope, and the regression blends
# them all, even at thresholds that nobody would use.
#
# But only one contour decides F1's peak: the thick one, which is the highest that the path touches.
# It is straight, so a value matrix *can* match it.

# %% [markdown] tags=["slide"]
# ## The exact prices, at the peak
#
# Call the best F1 in the sweep $F$. On the thick contour, $2\,TP = F \times (2\,TP + FP + FN)$.
# Move everything to the left:
#
# $$2(1 - F) \times TP \;-\; F \times FP \;-\; F \times FN = 0$$
#
# The left side is counts times prices, so it is a value. It is 0 at F1's peak, and negative
# wherever F1 is lower. A false alarm loses $F$. Turning a miss into a catch gains
# $2(1 - F) + F = 2 - F$. Loss and gain add up to 2, so **F1's break-even is $F / 2$**. In the same
# way, F-beta's is $F / (1 + \beta^2)$.

# %% [markdown] tags=["box"]
# Theorem: the prices inside F-beta
#
# **Assume** a sweep with at least one positive case, whose best F-beta is $F$.
#
# **Then** the value matrix with TN $0$, FP $-F$, FN $-\beta^2 F$ and TP $(1 + \beta^2)(1 - F)$ has
# the same best thresholds as F-beta, and breaks even at $F / (1 + \beta^2)$.
#
# **Proof.** No threshold beats $F$:
#
# $$\frac{(1 + \beta^2)\,TP}{(1 + \beta^2)\,TP + FP + \beta^2 FN} \;\le\; F$$
#
# Multiply by the denominator, which is positive, and move everything to the left:
#
# $$(1 + \beta^2)(1 - F) \times TP \;-\; F \times FP \;-\; \beta^2 F \times FN \;\le\; 0$$
#
# That is counts times those prices. It is never above zero, and is zero exactly where F-beta
# equals $F$. The loss is $F$ and the gain is $1 + \beta^2 - F$, so loss / (loss + gain) is
# $F / (1 + \beta^2)$. ∎
#
# The result for F1 is from Lipton, Elkan and Narayanaswamy (2014). evalkit's `fbeta_value_matrix`
# writes these prices down.

# %% tags=["slide"]
F = sweep.best("f1").score
exact = ek.ValueMatrix.binary(tn=0, fp=-F, fn=-F, tp=2 * (1 - F))
ek.plots.metric_curves(sweep, {"F1": "f1", "Value at the exact prices": exact})
show("The exact prices do not copy F1's curve, but they peak at the same threshold.")

# %% [markdown]
# On `churn`, $F / 2$ is 0.25, yet the peak is at 0.18. Break-even is a *probability*, and these
# scores are not quite probabilities: the customers who score between those two figures leave more
# often than their scores say. When the scores are true probabilities, the two figures nearly agree.
# :figures: F / 2, sweep.best("f1").threshold

# %% tags=["show-code"]
between = churn[churn["p_logistic"].between(sweep.best("f1").threshold, F / 2)]
said, left = between["p_logistic"].mean(), between["churned"].mean()
print(f"Their mean score is {said:.2f}, and the share who leave is {left:.2f}")

# %% [markdown] tags=["slide"]
# These prices depend only on the model's own best F1. Here they are for three models of the
# same customers. Gain divided by loss is how many false alarms a catch pays for.

# %% tags=["same-slide"]
scores = {
    "no skill": np.zeros(len(churn)),
    "logistic": churn["p_logistic"],
    "boosted trees": churn["p_boosted"],
}
pictures.hidden_prices(churn["churned"], scores)

# %% [markdown] tags=["same-slide"]
# **F1's prices depend on how good the model is, and not on the business.** Improve your model, and
# F1 decides that a catch is worth 1.4 false alarms, where yesterday it was worth 3.0. Nobody in the
# finance department was asked.
# :figures: 2 / ek.threshold_sweep(churn["churned"], churn["p_boosted"]).best("f1").score - 1, 2 / F - 1

# %% [markdown] tags=["slide"]
# ## The price of a metric
#
# Back to the three companies. Each tunes its threshold for a metric, and is then paid at its *real*
# prices. The best threshold would have earned more, and the shortfall is the metric's **regret**.

# %% tags=["same-slide"]
quiz.poll("cheap_customers")
# :figures: stakes[4].fp, list(stakes)[2], churn["churned"].mean(), stakes[4].fp, stakes[4].tp

# %% tags=["slide", "show-code", "answer"]
stakes = {w: ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=w - 2) for w in (40, 10, 4)}
for worth, values in stakes.items():
    regret = sweep.best(values).score - sweep.best("f1").matrix.expected_value(values)
    print(f"At ${worth} a customer, the regret of F1 is ${regret:.3f}")

# %% tags=["slide", "answer"]
pictures.companies(sweep, stakes)

# %% [markdown] tags=["same-slide", "answer"]
# That settles the puzzle. The advice cost the first company \$0.56 a customer, suited the
# second, and turned the third's small profit into a loss.
# :figures: sweep.best(stakes[40]).score - sweep.best("f1").matrix.expected_value(stakes[40])

# %% [markdown] tags=["answer"]
# The second company was lucky: F1's hidden break-even of 0.25 happens to be near its real 0.2.
# The first would have earned more by offering to everybody, with no model at all. The third breaks
# even at 0.5, so its right metric is accuracy, however rare the leavers are. (As in lesson 5, the
# best values are a little flattering, because the same customers chose and judged the thresholds.)
# :figures: F / 2, stakes[10].break_even(), stakes[4].break_even()

# %% [markdown] tags=["slide"]
# What about other companies? Without a model, each would flag nobody or everybody, whichever pays
# more. The model's *worth* is what its best threshold adds to that. The picture shows how much of
# this worth each metric keeps, at every break-even.

# %% tags=["same-slide"]
tuned = {
    "F2": sweep.best(lambda s: s.fbeta(2)).matrix,  # best also takes a function
    "F1": sweep.best("f1").matrix,
    "F0.5": sweep.best(lambda s: s.fbeta(0.5)).matrix,
    "accuracy": sweep.best("accuracy").matrix,
}
pictures.value_kept(sweep, tuned)
show("Each metric suits some stakes. At others, each is worse than having no model.")

# %% [markdown]
# Find your break-even along the bottom: the highest curve there is your best metric. A larger beta
# suits costlier misses. (The curves bend at the prevalence, where the better baseline changes.)
#
# So is F1 better than accuracy? Yes when misses are costly, and no when the two mistakes cost about
# the same. But at both edges of the picture, tuning for F1 is worse than having no model.
#
# In the explorer, each marker is one metric's chosen threshold. Predict each result, then try it,
# and press Reset in between.
#
# 1. Raise the gain from a catch from 8 to 38. Do the markers move sideways, or only up and down?
# 2. At a gain of 38, a beta of 4 loses almost nothing. Does it still work at a gain of 8?
# 3. Double both stakes, to a loss of 4 and a gain of 16. What happens to the dollars lost, and to
#    the share lost?
# :try: gain=38
# :try: gain=38, beta=4; beta=4
# :try: loss=4, gain=16

# %% tags=["slide"]
ek.widgets.MetricPriceExplorer(churn["churned"], churn["p_logistic"])

# %% [markdown] tags=["answer"]
# A metric ignores the stakes, so its marker never moves sideways. The beta that suits a gain of
# 38 does badly at a gain of 8. Doubling both stakes doubles the dollars lost, but not the share lost.

# %% [markdown]
# To pick a good beta you need the prices, and if you have those, you can tune for value directly.
# If you do not know them, guess a range for break-even and find the regret at both ends. People can
# check a guess. They cannot check prices that nobody wrote down.

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# - Tuning for a metric means accepting its prices. **Accuracy** prices both mistakes alike.
# - **F-beta** has no fixed prices. At its best score $F$, it breaks even at $F / (1 + \beta^2)$.
# - A regression estimates a metric's loss and gain, not four prices, and can miss its peak.
# - A metric's **regret** is the value that it gives up. Let the stakes choose the threshold, and not
#   the rarity of the positives.

# %% [markdown]
# ## Exercises
#
# **1. By hand.** A team tunes for F2, and the best F2 it can reach is 0.6. What break-even
# has it accepted?
# :figures: 0.6

# %%
f2_break_even = ...
quiz.check("f2_break_even", f2_break_even)

# %% [markdown]
# **2. By hand.** Take 100 cases, of which 10 are positive. Work out how much one more catch adds to
# balanced accuracy, and how much one more false alarm takes away. What is its break-even?
# :figures: 100

# %%
balanced_break_even = ...
quiz.check("balanced_break_even", balanced_break_even)

# %% [markdown]
# **3. By hand.** A bank has 45,211 clients. A call costs \$5, and a yes brings in \$100. Its best
# threshold makes 36,080 calls for 4,969 yeses, and F1's makes 5,066 for 2,312. What is the regret of
# F1, in dollars a client?
# :figures: len(bank), 5, 100
# :figures: calls.best(ek.ValueMatrix.binary(tn=0, fp=-5, fn=0, tp=95)).matrix.counts[:, 1].sum(), calls.best(ek.ValueMatrix.binary(tn=0, fp=-5, fn=0, tp=95)).matrix.tp
# :figures: calls.best("f1").matrix.counts[:, 1].sum(), calls.best("f1").matrix.tp

# %%
bank_price = ...
quiz.check("bank_price", bank_price)

# %% [markdown]
# **4. In code.** Write a function that returns the regret of tuning for F1, per case. `loss` and
# `gain` are both positive numbers, and you may use evalkit. This one needs Python.


# %%
def price_of_f1(y_true, y_score, loss, gain):
    return ...


quiz.check("price_of_f1", price_of_f1)

# %% [markdown]
# **5. A judgement.** For that bank, a yes could bring in anything from \$50 to \$100. Its software can
# tune only for `"accuracy"`, `"f1"` or `"f2"`. Find each metric's regret at both ends of that
# range, and keep the larger. For which metric is that smallest? Would you be content with it? This
# one needs Python.
# :figures: 50, 100

# %%
bank = ek.datasets.load_bank()
calls = ek.threshold_sweep(bank["subscribed"], bank["p_shuffled"])

safest_metric = ...
quiz.check("safest_metric", safest_metric)

# %% [markdown]
# ## More practice
#
# **6. Draw a curve.** Does a better model make the advice safer? For `p_boosted`, list the regret of
# tuning for F1 when a customer is worth each amount in `worths`. An offer still costs \$2. Do the
# same for `p_logistic`, and draw both against the worth. This one needs Python.
# :figures: stakes[4].fp

# %%
worths = [4, 10, 20, 40]

boosted_regrets = ...
quiz.check("boosted_regrets", boosted_regrets)

# %% [markdown]
# ## Take it home
#
# Put in your own labels, scores and prices, and see what your usual metric costs.

# %%
import evalkit as ek

data = ek.datasets.load_churn()
truth, my_scores = data["churned"], data["p_logistic"]  # your labels and scores
my_values = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=8)  # your prices, as gains

my_sweep = ek.threshold_sweep(truth, my_scores)
f1_break_even = my_sweep.best("f1").score / 2
print(f"You break even at {my_values.break_even():.2f}, and F1 at {f1_break_even:.2f}")
most = my_sweep.best(my_values).score
for metric in ["accuracy", "balanced_accuracy", "f1"]:
    regret = most - my_sweep.best(metric).matrix.expected_value(my_values)
    print(f"Tuning for {metric} loses {regret:.3f} a case")

# %% [markdown]
# ## Further reading
#
# - Samuele Mazzanti, "Is F1-Score Really Better than Accuracy?" The regression that this lesson
#   starts from, and the idea of judging a metric in money.
# - Zachary Lipton, Charles Elkan and Balakrishnan Narayanaswamy, ["Thresholding classifiers to
#   maximize F1 score"](https://ar5iv.labs.arxiv.org/html/1402.1892) (2014). The result that F1
#   cuts at half its best score, and why it flags everybody when a model knows nothing.
# - David Hand and Peter Christen, ["A note on using the F-measure for evaluating record linkage
#   algorithms"](https://spiral.imperial.ac.uk/handle/10044/1/46235) (2018). Another route to the
#   same objection: F1's weights depend on the model, when they should depend on the problem.

# %% [markdown]
# **Next:** break-even is a probability. Are your scores?
# [7. Calibration and base rates](07_calibration_and_base_rates.ipynb)
#
# *Data: `churn` comes from the R package modeldata. `bank` is UCI Bank Marketing (Moro,
# Rita and Cortez, 2014). All prices are assumed. See
# [the credits](../evalkit/datasets/CREDITS.md).*
