# %% [markdown] tags=["slide"]
# # 5. Value matrices
#
# Two models chose which of 100 customers should get an offer to stay. They have the
# same F1, and the first is more accurate. **Which one should the company use?**
# :figures: campaign.counts.sum()

# %% [markdown]
# No metric so far can answer that, because none has been told what a mistake costs. In this lesson
# you will price the four outcomes, choose a threshold in money, and explain it to a manager. It takes
# about 45 minutes, and builds on [threshold sweeps](04_threshold_sweeps.ipynb).

# %% [markdown] tags=["jupyter-only"]
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first.*

# %%
import numpy as np

import evalkit as ek
from evalkit.course import Quiz, show
from evalkit.course.lessons import pictures05 as pictures
from evalkit.course.lessons.scorecards import scorecard, threshold_scorecard

ek.plots.use_style()
quiz = Quiz("05")

# %% tags=["same-slide"]
campaign = ek.ConfusionMatrix.binary(tn=78, fp=2, fn=9, tp=11)
rival = ek.ConfusionMatrix.binary(tn=68, fp=12, fn=4, tp=16)
models = {"campaign": campaign, "rival": rival}
scorecard(models, ["FP", "FN", "TP", "accuracy", "F1"])

# %% [markdown] tags=["slide"]
# ## Put a price on each outcome
#
# Suppose that a customer is worth \$10, that an offer costs \$2, and that an offer always
# persuades a leaver to stay. Price each outcome by how much better off we are **than if we had sent
# no offer**:
#
# | outcome | what happens | value |
# | :-- | :-- | --: |
# | TN | Nothing changes. | \$0 |
# | FP | An offer is wasted. | −\$2 |
# | FN | A leaver goes, as they would have anyway. | \$0 |
# | TP | A leaver stays: \$10 kept, \$2 spent. | +\$8 |
# :figures: values.tp - values.fp, values.fp, values.tn, values.fp, values.fn
# :figures: values.tp - values.fp, values.fp, values.tp

# %% [markdown] tags=["same-slide"]
# Those four numbers are a **value matrix**, and an evaluation that uses one is **cost-sensitive**.

# %% [markdown]
# The term *value matrix* and these prices come from Samuele Mazzanti's article. At work, you get
# your prices from whoever owns the budget. If it looks wrong that a miss costs nothing, we will
# [come back to that](#Count-each-loss-once).

# %% tags=["slide"]
quiz.poll("which_model")
# :figures: values.fp, values.tp

# %% [markdown] tags=["slide"]
# ## Shares times values
#
# The campaign wasted 2 offers and kept 11 customers. Spread over all 100, that is
#
# $$\frac{2 \times (-2) + 11 \times 8}{100} = 0.84$$
#
# dollars a customer. This is its **expected value**: each outcome's share of the cases, times its
# value, added up.
# :figures: campaign.counts.sum(), campaign.counts.sum(), campaign.expected_value(values)

# %% tags=["same-slide", "show-code"]
shares = np.array([[78, 2], [9, 11]]) / 100
prices = np.array([[0, -2], [0, 8]])
print(f"Expected value: {(shares * prices).sum():.2f}")

# %% [markdown]
# It is easy to put a price in the wrong cell of an array, so evalkit asks for each by name.

# %% tags=["show-code"]
values = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=8)

# %% tags=["slide"]
ek.plots.value_product(campaign, values)
show("True negatives supply most of the campaign's accuracy, and none of its value.")

# %% [markdown] tags=["slide"]
# A value alone says little. Set it beside the two **baselines** that need no model, and beside a
# perfect model, or **oracle**.

# %% tags=["same-slide", "answer"]
yardsticks = {
    "offer to nobody": ek.ConfusionMatrix.binary(tn=80, fp=0, fn=20, tp=0),
    "offer to everybody": ek.ConfusionMatrix.binary(tn=0, fp=80, fn=0, tp=20),
    "oracle": ek.ConfusionMatrix.binary(tn=80, fp=0, fn=0, tp=20),
}
scorecard(models | yardsticks, ["accuracy"], values)

# %% [markdown] tags=["same-slide", "answer"]
# That settles the puzzle: on these customers, the rival earns more. It makes more mistakes, but
# they are the cheap kind. Its 10 extra false alarms cost \$2 each, and its 5 extra catches earn \$8 each.
# :figures: values.fp, values.tp

# %% [markdown] tags=["slide"]
# ## The value of every threshold
#
# Go back to the telephone customers of `churn`, and price every matrix in their sweep. That gives a
# **value curve**, and `sweep.best` finds its peak.

# %% tags=["same-slide"]
churn = ek.datasets.load_churn()
sweep = ek.threshold_sweep(churn["churned"], churn["p_logistic"])
best = sweep.best(values)
ax = ek.plots.value_curve(sweep, values)
pictures.name_the_ends(ax, sweep, values)
show("Offering to everybody loses money. Value peaks at $0.49, at a threshold of 0.17.")
# :figures: best.score, best.threshold

# %% [markdown]
# Raising the threshold first drops the offers that are least likely to be needed, so value climbs.
# Past the peak, it drops offers that earned more than they cost.

# %% [markdown] tags=["slide"]
# ## Break-even: the threshold without a sweep
#
# One customer will leave with probability $p$. An offer gains \$8 if they would have left,
# and loses \$2 if not. On average, it pays when
#
# $$p \times 8 \;\ge\; (1 - p) \times 2, \quad \text{so} \quad p \ge 0.2$$
#
# That probability is the **break-even**, and flagging from there up is the **Bayes decision rule**.
# :figures: values.tp, values.fp, values.break_even()

# %% [markdown] tags=["slide"]
# In general, the **loss** is what flagging costs you on a negative case: TN's value minus FP's. The
# **gain** is what it earns on a positive one: TP's value minus FN's.
#
# $$\text{break-even} = \frac{\text{loss}}{\text{loss} + \text{gain}}$$
#
# So the default threshold, one half, is right only when the loss equals the gain.

# %% [markdown] tags=["box"]
# Theorem: no rule beats the Bayes decision rule
#
# **Assume** that $p$ is a case's true probability of being positive, given all that we know of
# it; that loss and gain are both above zero; and that we may flag as many cases as we like.
#
# **Then** flagging exactly the cases with $p \ge \text{loss} / (\text{loss} + \text{gain})$ has
# the highest expected value of any rule that uses the same knowledge.
#
# **Proof.** Write $v_{TP}$ for the value of a true positive, and so on. Flagging a case is worth
# $p\,v_{TP} + (1 - p)\,v_{FP}$ on average, and leaving it $p\,v_{FN} + (1 - p)\,v_{TN}$. The first
# minus the second is
#
# $$p \times \text{gain} - (1 - p) \times \text{loss} = p \times (\text{loss} + \text{gain}) - \text{loss}$$
#
# which is zero at break-even, positive above it and negative below. So the rule makes the
# better choice for each case, and the total is a sum over cases. ∎
#
# With no model, every case's probability is the prevalence. One in five of the campaign's customers
# leave, which is exactly break-even, and that is why offering to all of them earned nothing.

# %% [markdown] tags=["slide"]
# Treat the `churn` scores as probabilities, and try the rule.

# %% tags=["same-slide"]
cuts = {
    "most valuable": best.threshold,
    "break-even": values.break_even(),
    "the default": 0.5,
    "most accurate": sweep.best("accuracy").threshold,
}
threshold_scorecard(sweep, cuts, ["flagged", "accuracy"], values)

# %% [markdown] tags=["same-slide"]
# Break-even came from the prices alone, yet it earns nearly the most, and over twice what the
# default does. It works because these scores behave roughly like probabilities.
# [Lesson 7](07_calibration_and_base_rates.ipynb) deals with scores that do not.

# %% [markdown]
# ## When the prices change

# %% tags=["slide"]
quiz.poll("dearer_customers")
# :figures: by_worth["worth $40"].tp - values.fp, values.tp - values.fp, values.fp

# %% tags=["slide", "answer"]
by_worth = {
    f"worth ${worth}": ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=worth - 2)
    for worth in (40, 20, 10, 5)
}
ek.plots.value_curve(sweep, by_worth, x="flagged_share")
show("The more a customer is worth, the more offers go out at the peak.")

# %% [markdown] tags=["answer"]
# A dot further right means more offers, and so a lower threshold. At \$5 a customer, most of the
# curve is under zero: a decent model, used carelessly, is worse than none.
# :figures: by_worth["worth $5"].tp - values.fp

# %% [markdown]
# Now set the prices yourself. Predict each result, then try it, and press Reset in between.
#
# 1. Make a false alarm cost \$8, as much as a catch earns. Where is break-even now?
# 2. Make false alarms free. Who gets an offer?
# 3. Lower TP from 8 to −2, and FN from 0 to −10. Does the best threshold move?
# :figures: values.tp
# :try: fp=-8
# :try: fp=0
# :try: tp=-2, fn=-10

# %% tags=["slide"]
ek.widgets.ValueExplorer(churn["churned"], churn["p_logistic"], values=values)

# %% [markdown] tags=["answer"]
# An equal loss and gain put break-even at 0.5, and the most accurate threshold is then the best.
# With free false alarms, almost everybody gets an offer. The third change lowers the whole curve and
# leaves the best threshold where it was.
# :figures: tried(fp=-8)["break_even"]

# %% [markdown] tags=["slide"]
# ## Count each loss once
#
# Surely a missed leaver costs \$10? It does, if you count customers lost instead of customers kept.
# But then a catch earns nothing: it only avoids that loss, and its offer still costs \$2. So you
# must take \$10 from *both* cells of the leavers' row.
# :figures: lost.fn, lost.tp, values.tp - lost.tp
#
# The slip is **double counting**: to charge \$10 for a miss *and* still credit \$8 for a catch.
# :figures: slip.fn, slip.tp

# %% tags=["same-slide"]
lost = ek.ValueMatrix.binary(tn=0, fp=-2, fn=-10, tp=-2)
slip = ek.ValueMatrix.binary(tn=0, fp=-2, fn=-10, tp=8)
ways = {"customers kept": values, "customers lost": lost, "both (the slip)": slip}
pictures.ways_to_count(sweep, ways, real=values)

# %% [markdown] tags=["slide"]
# Counting customers kept and counting customers lost give the same decisions. **Adding a constant
# to a row of the value matrix changes no decision.** No threshold moves a customer to another row,
# so every threshold's value shifts by the same amount.
#
# Double counting pretends that an offer to a leaver makes an \$18 difference, for a customer who
# is worth \$10. Break-even halves to 0.1, too many offers go out, and the real earnings fall
# from \$0.46 to \$0.36. To catch this slip, ask of each row: *what difference does acting
# make to this person?*
# :figures: slip.tp - slip.fn, values.tp - values.fn - values.fp, slip.break_even()
# :figures: earnings.mean(), sweep.at(slip.break_even()).expected_value(values)

# %% [markdown]
# > **One-hour path:** skip to [Give or take](#Give-or-take).

# %% [markdown] tags=["slide"]
# ## Predicting is not preventing
#
# We assumed that every leaver who gets an offer stays. If only half do, we still pay for every
# offer, and a catch is worth 0.5 × \$10 − \$2 = \$3.
# :figures: 0.5, values.tp - values.fp, half.fp, half.tp

# %% tags=["same-slide"]
half = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=3)
rethink = {"the old peak": best.threshold, "the new peak": sweep.best(half).threshold}
threshold_scorecard(sweep, rethink, ["flagged"], half, title="If half are persuaded")

# %% [markdown] tags=["same-slide"]
# Nearly all the profit is gone. Our data cannot say whether an offer would have kept anybody, so
# only an experiment can tell you how many are persuaded. Withhold the offer from a random part of
# the flagged customers, a **control group**, and compare how many leave. The difference is the
# offer's **uplift**.

# %% [markdown] tags=["slide"]
# ## Costs in place of gains
#
# `credit` holds 1,000 real loans, and comes with a **cost matrix**: accepting a bad loan costs 5,
# and refusing a good one costs 1. To flag is to refuse, and we type costs as negative values.
# :figures: len(credit)

# %% tags=["same-slide"]
credit = ek.datasets.load_credit()
applicants = ek.threshold_sweep(credit["bad"], credit["p_logistic"])
lending = ek.ValueMatrix.binary(tn=0, fp=-1, fn=-5, tp=0)
rules = {
    "most accurate": applicants.best("accuracy").threshold,
    "refuse everybody": 0.0,
    "break-even": lending.break_even(),  # 1 / (1 + 5)
}
threshold_scorecard(applicants, rules, ["accuracy"], lending, unit="")

# %% [markdown] tags=["same-slide"]
# The most accurate threshold costs more than having no model. Moving to break-even makes the
# same model less accurate, and nearly halves its cost.

# %% [markdown]
# Bad loans are commoner in this sample than at a real bank, whose average cost would differ.
# [Lesson 7](07_calibration_and_base_rates.ipynb) allows for that.

# %% [markdown] tags=["slide"]
# ## Give or take
#
# The campaign earned \$0.84 a customer, but another 100 customers would give another figure. How
# different might it be? List the dollars that we made on each customer: 8 on each of the 11
# catches, −2 on the two false alarms, and 0 on the other 87.
# :figures: campaign.expected_value(values), campaign.counts.sum()
#
# Their **standard deviation** says how far they typically lie from their mean. To find it, take the
# mean of the squares, subtract the square of the mean, and take the root:
#
# $$\sqrt{\frac{11 \times 8^2 + 2 \times (-2)^2}{100} - 0.84^2} = 2.53$$
# :figures: campaign.counts.sum(), campaign.expected_value(values), np.repeat(values.cells, campaign.cells).std()

# %% [markdown] tags=["slide"]
# A mean of $n$ cases varies less than one case does. Divide the standard deviation by $\sqrt{n}$,
# here 10, to get the mean's **standard error**: 2.53 / 10 = 0.253. In about 19 samples out of 20,
# the mean lands within two standard errors of its long-run value.
# :figures: np.repeat(values.cells, campaign.cells).std(), np.repeat(values.cells, campaign.cells).std() / 10
#
# So the campaign earns **\$0.84, give or take \$0.51**. A hundred customers tell us very little.
# :figures: campaign.expected_value(values), np.repeat(values.cells, campaign.cells).std() / 5

# %% [markdown] tags=["slide"]
# Here is the same calculation for the 5,000 customers of `churn`, cut at break-even.
# :figures: len(churn)

# %% tags=["same-slide", "show-code"]
offered = churn["p_logistic"] >= values.break_even()
earnings = offered * np.where(churn["churned"], 8, -2)  # one for each customer
margin = 2 * np.std(earnings) / np.sqrt(len(earnings))
print(f"${earnings.mean():.2f} a customer, give or take ${margin:.2f}")

# %% [markdown]
# We used break-even because the peak, picked to suit these very customers, looks better than it is.
# The give or take covers the luck of the sample, but not wrong prices, and it comes out too small
# if there are only a few catches. [Lesson 8](08_honest_thresholds.ipynb) asks when one model's lead
# is real.

# %% [markdown] tags=["slide"]
# ## Say it to a manager
#
# Give the rule, what it earns, what it beats, and what it assumes.
#
# > Send the offer to everyone who scores 0.2 or more, about 23% of customers. Most of those
# > offers will be wasted, and that is fine: one that is needed pays for four that are not.
# >
# > On average this earns about \$4,600 per 10,000 customers, give or take \$700. The default setting
# > earns \$1,800, and offering to everybody loses money. We are assuming that the offer always works,
# > so let us first test it on a small group.
# :figures: values.break_even(), offered.mean(), earnings.mean() * 10_000, 10_000, round(margin * 10_000, -2), sweep.at(0.5).expected_value(values) * 10_000

# %% [markdown] tags=["slide"]
# ## Takeaways
#
# - **Expected value** is shares times values, summed. Report it beside the **baselines**, with a give
#   or take.
# - The **Bayes decision rule** flags from **break-even** up: loss / (loss + gain).
# - Only the difference within each row decides anything, so beware of **double counting**.
# - A value is only as good as its prices. Test that your action works.

# %% [markdown]
# > **One-hour path:** that is the end. You can now choose a threshold in money, and say why.

# %% [markdown]
# ## Exercises
#
# **1. By hand.** Checking an order for fraud costs \$5, and saves \$200 if the order is a fraud. In
# 1,000 orders, a model has 20 catches, 70 false alarms and 10 misses. How many dollars an order
# does it earn, compared with checking nothing?
# :figures: 5, 200, 1000

# %%
fraud_value = ...
quiz.check("fraud_value", fraud_value)

# %% [markdown]
# **2. By hand.** At those prices, from what probability of fraud is a check worthwhile?

# %%
fraud_break_even = ...
quiz.check("fraud_break_even", fraud_break_even)

# %% [markdown]
# **3. By hand.** What is the give or take on your first answer, in dollars an order? Use two
# standard errors.

# %%
fraud_margin = ...
quiz.check("fraud_margin", fraud_margin)

# %% [markdown]
# **4. In NumPy.** Return the expected value of flagging each score at or above `threshold`.
# `prices` is an array, `[[tn, fp], [fn, tp]]`. This one needs Python.


# %%
def value_per_case(y_true, y_score, threshold, prices):
    return ...


quiz.check("value_per_case", value_per_case)

# %% [markdown]
# **5. New data.** `loans` has the outcome in `bad` and a score in `p_logistic`. Reviewing a loan
# costs \$600, and saves \$5,000 if it is bad. If you review every loan from break-even up, what do you
# earn, in dollars a loan? This one needs Python.
# :figures: review_cost, review_saving

# %%
loans = ek.datasets.load_loans()
review_cost, review_saving = 600, 5000

loan_value = ...
quiz.check("loan_value", loan_value)

# %% [markdown]
# ## More practice
#
# **6. A judgement.** That plan makes 874 reviews at \$600 each, and finds 143 bad loans. Your manager
# doubts the \$5,000. What is the smallest saving per bad loan at which the plan pays for itself?
# Would you go ahead on a guess?
# :figures: (loans["p_logistic"] >= 0.12).sum(), review_cost, loans["bad"][loans["p_logistic"] >= 0.12].sum(), review_saving

# %%
least_saving = ...
quiz.check("least_saving", least_saving)

# %% [markdown]
# **7. Fit a model.** Fit the tree below on `train`, using the columns in `features`. Apply the Bayes
# decision rule to its probabilities for `test`, at this lesson's `values`. What does it earn, in
# dollars a customer? Compare that with `tree.predict`. This one needs Python.

# %%
from sklearn.tree import DecisionTreeClassifier

train, test = churn[:2500], churn[2500:]
features = ["total_day_minutes", "total_eve_minutes", "number_customer_service_calls"]
tree = DecisionTreeClassifier(max_depth=2, random_state=0)

tree_value = ...
quiz.check("tree_value", tree_value)

# %% [markdown]
# ## Take it home
#
# Put in your own prices, and labels and scores from rows that the model was not trained on.

# %%
import evalkit as ek

data = ek.datasets.load_churn()
truth, scores = data["churned"], data["p_logistic"]  # your labels and scores
my_values = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=8)  # your prices, as gains

my_sweep = ek.threshold_sweep(truth, scores)
peak = my_sweep.best(my_values)
curve = my_sweep.expected_value(my_values)  # from flagging nobody to flagging everybody
print(f"Flag scores from {peak.threshold}: {peak.score:.2f} a case")
print(f"Flagging nobody gives {curve[0]:.2f}, and everybody {curve[-1]:.2f}")
print(f"A flag breaks even at a probability of {my_values.break_even():.2f}")

# %% [markdown]
# ## Further reading
#
# - Samuele Mazzanti, "Is F1-Score Really Better than Accuracy?" The source of the campaign and
#   its value matrix, and of the question that lesson 6 takes up.
# - Charles Elkan, "The foundations of cost-sensitive learning", *IJCAI* (2001). Break-even in
#   general, and how to tell when a cost matrix makes no economic sense.
# - scikit-learn's example "Post-tuning the decision threshold for cost-sensitive learning". The
#   same German loans, with the threshold tuned by `TunedThresholdClassifierCV`.

# %% [markdown]
# **Next:** accuracy and F1 never asked you for prices. Does that mean they have none?
# [6. What metrics assume](06_what_metrics_assume.ipynb)
#
# *Data: `churn` and `loans` come from the R package modeldata. `credit` is Statlog German
# Credit (Hofmann, 1994). See [the credits](../evalkit/datasets/CREDITS.md).*
