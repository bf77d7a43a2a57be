# %% [markdown] tags=["slide"]
# # 9. Budgets and stakes
#
# So far we could flag as many cases as we liked, and every catch was worth the same. At work,
# time runs out, promises have been made, and some cases matter more than others.
#
# One team can afford only so many offers. Another has promised to reach nearly every customer who would
# leave. **Whom should each choose, and will the promise hold?**

# %% [markdown]
# By the end of this lesson you will be able to:
#
# - spend a fixed budget well, and say what a bigger one would be worth;
# - make a promise about recall that holds on new cases;
# - give each case its own threshold, and tell when that is not worth the trouble.
#
# Part 1 takes about 40 minutes, and part 2 about 25. They build on
# [value matrices](05_value_matrices.ipynb) and the intervals of [lesson 8](08_honest_thresholds.ipynb).

# %% [markdown] tags=["jupyter-only"]
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first: the outputs are kept, but Python has forgotten them.*

# %%
import numpy as np
import pandas as pd

import evalkit as ek
from evalkit.course import Quiz, show, table
from evalkit.course.lessons import pictures09 as pictures

ek.plots.use_style()
quiz = Quiz("09")

# %% [markdown] tags=["slide"]
# ## Part 1: How do you choose within limits?
#
# ### Only so many offers
#
# A **budget** is the most cases that you may flag. Spend it from the highest score down.
# Here are ten customers in that order, and a budget of three offers.
#
# > **leaves, leaves, stays,** leaves, stays, stays, stays, leaves, stays, stays
#
# Our three offers reach 2 of the 4 leavers, which is a recall of 50%. If we chose three of the
# ten at random, each leaver would have a 30% chance of an offer. So the model reaches 1.67 times
# as many leavers as chance would, and that ratio is called the **lift**.
# :figures: recall[2], 3 / len(ten), recall[2] / 0.3

# %% [markdown]
# You can also find the lift from precision. Two of our three offers go to leavers, against four
# customers in ten overall, and 2/3 divided by 4/10 is the same ratio. The precision among the top
# $k$ cases is called **precision at k**.
#
# In NumPy, a running total gives the recall for every budget at once.

# %%
ten = np.array([1, 1, 0, 1, 0, 0, 0, 1, 0, 0])  # highest score first
recall = ten.cumsum() / ten.sum()
print(f"Recall after each offer: {recall}")

# %% [markdown] tags=["slide"]
# Now take the 5,000 customers in `churn`. This time, assume that an offer costs \$10, that it
# brings back \$100 on average when it goes to a leaver, and that the budget is 1,000 offers. Pass
# the budget as `max_flagged`, and `best` considers only the thresholds that fit it.
# :figures: len(left), offer_cost, leaver_worth, budget

# %%
churn = ek.datasets.load_churn()
left, score = churn["churned"].to_numpy(), churn["p_logistic"].to_numpy()
sweep = ek.threshold_sweep(left, score)

# %% tags=["same-slide", "show-code"]
offer_cost, leaver_worth, budget = 10, 100, 1000
prices = ek.ValueMatrix.binary(tn=0, fp=-offer_cost, fn=0, tp=leaver_worth - offer_cost)
plan = sweep.best(prices, max_flagged=budget)
plan

# %% [markdown]
# The value that the plan reaches is \$6.42 a customer, averaged over everybody, including those
# who get no offer. It stops one offer short of the budget, because the next two customers have
# the same score, and a threshold must take both or neither.
# :figures: plan.score
#
# If you draw the recall for every budget, you have a **gain curve**. (Marketers call recall "gain". Everywhere else
# in this course, a gain is money.)

# %% tags=["slide"]
ek.plots.gain_curve(sweep, max_flagged=budget)
show("The dot is our plan: offers to the top 20% reach 60% of the leavers.")
# :figures: budget / len(left), plan.matrix.recall()

# %% [markdown]
# We reach three fifths of the leavers with offers to one fifth of the customers, so our lift is
# about 3. The curve is steep at first, where leavers are common, and it flattens as they run out.
# Its height above the diagonal is what the model adds. The dotted line is a perfect model, which
# still has to spend one offer on each leaver.

# %% tags=["slide"]
quiz.poll("recalibrate")
# :figures: budget, budget, budget

# %% tags=["slide", "answer"]
raised = ek.threshold_sweep(left, np.sqrt(score)).best(prices, max_flagged=budget)

print(f"As they are:  threshold {plan.threshold:.2f}, {plan.matrix.tp} leavers reached")
print(
    f"Square roots: threshold {raised.threshold:.2f}, {raised.matrix.tp} leavers reached"
)

# %% [markdown] tags=["same-slide", "answer"]
# Taking square roots raises every score. That changes the threshold, but not who gets an offer.
# **To fill a budget you need only the order.** So hand over the rule as "the top 1,000", which will
# still fit the budget next month, when the scores have drifted.
# :figures: budget

# %% [markdown] tags=["box"]
# When the budget ends in a tie
#
# Decision trees and points systems give many cases the same score, and a threshold must take all of them
# or none. Suppose that you have three offers, and that the top scores are 9, 7, 7, 7 and 7. A threshold
# can flag one customer or five, so `best` would leave two offers unused.
#
# If the tied customers are worth an offer, fill the rest of the budget from among them at random. The
# model cannot tell them apart, and the order of the file might favour the oldest accounts or the letter
# A. In pandas, shuffle and then sort:
# `scores.sample(frac=1).sort_values(ascending=False, kind="stable").head(budget)`.
# The explorer below and lesson 11's report both split the tie for you.

# %% [markdown] tags=["slide"]
# ### What is a bigger budget worth?
#
# It is tempting to quote what our offers earn on average. But extra offers would go to the *next*
# customers on the list, who are less likely to leave. If a share $r$ of those are leavers, each
# extra offer earns $100r - 10$ dollars. So cut the list into blocks of a thousand, and price each
# block.
# :figures: leaver_worth

# %% tags=["same-slide", "box"]
best_first = np.argsort(-score, kind="stable")
thousands = (leaver_worth * left[best_first] - offer_cost).reshape(5, 1000)
each_earns = thousands.mean(axis=1)

pictures.bars_by_thousand(each_earns, 2 * thousands.std(axis=1) / 1000**0.5)
show("The first thousand offers pay well, the second pay a little, and the rest lose.")

# %% [markdown]
# Our thousand offers earn \$32 each, but a second thousand would earn only \$7 each. That is still worth
# having, and it is the figure to take to whoever sets the budget. A third thousand would lose money. So
# a budget is a ceiling and not a target: stop when the next offer no longer pays.
# :figures: each_earns[0], each_earns[1]

# %% [markdown] tags=["box"]
# Draw a gain curve only among cases that share a budget
#
# In January, 1 customer in 10 leaves, and in June 4 in 10 do. A model knows only the month, so it gives
# every June customer the higher score. Pool ten customers from each month, and the top half of the list
# holds 4 of the 5 leavers, which is a lift of 1.6. Yet within either month the model is no better than
# chance, and nobody can spend January's budget on June's customers.
# :figures: (4 / 5) / (10 / 20)

# %% [markdown] tags=["slide"]
# ### Floors
#
# Some limits are promises. The finance team wants half of the offers to reach leavers, which is a
# **floor** on precision. Marketing wants to reach 95% of the leavers, which is a floor on recall. Here is
# the best plan under each, with no budget.
# :figures: floor

# %% tags=["same-slide", "show-code"]
floor = 0.95
limited = {
    "no floor": sweep.best(prices),
    "precision of 50%": sweep.best(prices, min_precision=0.5),
    "recall of 95%": sweep.best(prices, min_recall=floor),
}
pictures.plans(limited)

# %% [markdown]
# To keep its precision up, finance's plan has to stop while offers are still paying. To get its
# recall up, marketing's has to go on after they have stopped paying. A floor can only rule
# thresholds out, so it never adds value, and the fall in the total is the price of the promise.
#
# The two floors pull in opposite directions, and here no threshold meets both. If you ask for
# both, evalkit says so.

# %% [markdown]
# Now set the limits yourself. Predict each result, then try it, and press Reset in between.
#
# 1. Double the budget to 2,000. Does precision rise or fall? Does the total double?
# :try: max_flagged=2000
# 2. Raise it to 5,000. Does the dot follow the dotted line all the way?
# :try: max_flagged=5000
# 3. Set the floor on precision to 50%, and then to 60%. How many offers survive?
# :try: min_precision=0.5; min_precision=0.6
# :figures: 2 * budget, len(left), 0.5, 0.6

# %% tags=["slide"]
ek.widgets.BudgetExplorer(left, score, values=prices, max_flagged=budget)

# %% [markdown] tags=["answer"]
# With twice the budget, precision falls, and the total rises by only about a quarter. However
# large the budget, the dot stops at about 1,700 offers, because further ones lose money. Raising
# the floor on precision by ten points cuts the offers from 503 to 189, so a slightly bigger
# promise can cost much of the plan.
# :figures: tried(max_flagged=5000)["flagged"]
# :figures: tried(min_precision=0.5)["flagged"], tried(min_precision=0.6)["flagged"]

# %% [markdown] tags=["slide"]
# ### A promise that holds on new cases
#
# Those floors were met on the rows that chose the threshold. But a promise is about customers whom we
# have not yet seen.

# %% tags=["same-slide"]
quiz.poll("promise_kept")
# :figures: len(teams[0]) / 7, floor, floor

# %% [markdown]
# To find out, we let all of `churn` stand for the future. Each of 200 teams draws 700 labelled
# customers from it, of whom about a hundred are leavers, and chooses a threshold. Then we look up each
# threshold's true recall.
# :figures: len(teams), len(teams[0])

# %% tags=["slide", "answer"]
teams = np.random.RandomState(0).choice(len(left), size=(200, 700))
samples = [ek.threshold_sweep(left[rows], score[rows]) for rows in teams]

just_met = [each.best(prices, min_recall=floor).threshold for each in samples]
kept = np.mean([sweep.at(cut).recall() >= floor for cut in just_met])
print(f"The promise holds for {kept:.0%} of the teams")

# %% [markdown] tags=["same-slide", "answer"]
# Each team's threshold only just meets the floor on its own sample. On new customers, its recall
# is about as likely to be a little lower as a little higher, so the promise is a toss of a coin.

# %% [markdown] tags=["slide"]
# To do better, start with the most cautious rule there is: **put the threshold at the score of
# the lowest-scoring leaver in the sample**, so that you catch every leaver you know of. When
# could even that break the promise?
#
# Imagine *all* the leavers, future ones included, lined up by score. Call the lowest-scoring 5%
# the *hard* ones. The promise allows us to miss that many, but no more.
# :figures: 1 - floor

# %% tags=["same-slide"]
pictures.hard_leavers()
show("Each dot is a leaver. The threshold sits at the lowest one in the sample.")

# %% [markdown]
# The first sample happens to hold a hard leaver. Its threshold falls among the hard ones, so
# everybody who is not hard gets flagged, and the promise is kept. The second sample holds none, so its
# threshold is too high. **The promise breaks only if the sample holds no hard leaver.**

# %% [markdown] tags=["slide"]
# Each leaver in the sample has a 95% chance of not being hard. So with $n$ leavers, the chance that none
# is hard is $0.95^n$.
#
# | leavers in the sample | 20 | 40 | 58 | **59** |
# | :-- | --: | --: | --: | --: |
# | chance of breaking the promise | 35.8% | 12.9% | 5.1% | **4.8%** |
#
# A promise has two percentages in it. The floor, 95%, is the share of leavers that you will
# catch. The *confidence* is how often the method keeps that promise. For a confidence of 95% as
# well, the chance of breaking it must be under one in twenty. So **you need 59 positives, and
# must catch them all**.
# :figures: floor, floor, floor**20, floor**40, floor**58, floor**59, floor, confidence

# %% [markdown] tags=["slide"]
# With more positives you can afford to miss a few. Suppose that you have 100 leavers, and put the
# threshold at the second-lowest, so that you miss one. For the threshold to fall among the hard
# ones, the sample must now hold at least two of them. The promise breaks if it holds none, or
# exactly one, which could be any of the 100. Add those two chances:
#
# $$0.95^{100} + 100 \times 0.05 \times 0.95^{99} = 0.006 + 0.031 = 0.037$$
#
# That is still under 5%. SciPy's `binom.cdf(k, n, 0.05)` does such sums. It gives the chance of `k` or
# fewer hard ones among `n`.
# :figures: 100, 100, floor, 100, 100, 1 - floor, floor, binom.pmf(0, 100, 0.05), binom.pmf(1, 100, 0.05)
# :figures: binom.cdf(1, 100, 0.05), 1 - confidence

# %% tags=["slide", "show-code"]
from scipy.stats import binom

for misses in (0, 1, 2, 5):
    chance = binom.cdf(misses, 100, 0.05)
    print(f"Miss {misses} of 100 leavers: the promise breaks {chance:.1%} of the time")

# %% [markdown]
# So with 100 leavers you may miss one, and not the five that the floor seems to allow. Give `best` a
# `confidence`, and it works out that allowance for you. Here are the same teams again.
# :figures: 100

# %% tags=["show-code"]
confidence = 0.95
safe = [
    each.best(prices, min_recall=floor, confidence=confidence).threshold
    for each in samples
]

# %% tags=["slide"]
pictures.true_recalls(
    sweep, {"floor just met": just_met, "with confidence": safe}, floor
)
show("Each team's true recall. With a stated confidence, few fall short of the floor.")

# %% tags=["box"]
for name, cuts in {"Floor just met": just_met, "With confidence": safe}.items():
    earns = np.mean([sweep.at(cut).expected_value(prices) for cut in cuts])
    print(f"{name}: the teams earn ${earns:.2f} a customer, on average")

# %% [markdown]
# Safety has a price, because the lower thresholds send more offers that lose money. More labelled
# positives would bring that price down. With fewer than 59, `best` refuses, and says how many you need.
#
# The promise rests on three assumptions: new leavers are like those in the sample, the rows are
# unrelated, and the model did not train on them.

# %% [markdown] tags=["box"]
# Promises about specificity and precision
#
# The same argument works for a floor on specificity. Count the negatives instead, and call the
# highest-scoring ones hard.
#
# It does not work for precision. Lowering a threshold can never lower recall, so we knew which
# way was safe, but precision can move either way. To promise a precision, choose the threshold on
# some rows. Then find its interval on other rows, as in lesson 8, and promise only the low end.

# %% [markdown] tags=["slide"]
# ### Recap of part 1
#
# - Under a **budget**, work down the ranking, and stop early if the next flag no longer pays.
# - **Lift**, **precision at k** and the **gain curve** say what the ranking adds to chance.
# - Argue for a bigger budget with the value of the *next* flag, not the average one.
# - A **floor** has a price. Meeting it on your sample is no promise about new cases, so state a
#   confidence.

# %% [markdown]
# ### Exercises for part 1

# %% [markdown] tags=["jupyter-only"]
# Replace each `...` and run the cell. The check says whether you are right, and why.

# %% [markdown]
# **1. By hand.** A charity has 2,000 supporters, of whom 100 would give if asked. It writes
# to the 200 with the highest scores, and 40 of them give. What is the lift?
# :figures: supporters, givers, letters

# %%
supporters, givers, letters, gifts = 2000, 100, 200, 40

charity_lift = ...
quiz.check("charity_lift", charity_lift)

# %% [markdown]
# **2. A promise.** A factory will promise that its scanner finds 90% of cracked parts, and wants 99%
# confidence in that promise. It will cut at the lowest-scoring cracked part in its sample. What is the
# smallest number of cracked parts that the sample must hold?
# :figures: promised_recall, wanted_confidence

# %%
promised_recall, wanted_confidence = 0.9, 0.99

cracks_needed = ...
quiz.check("cracks_needed", cracks_needed)

# %% [markdown]
# **3. A judgement.** Another `churn` team sends at most 300 offers, chosen by `p_logistic`, at
# the prices in `offers`. It can afford one upgrade: a budget of 600, or the better model in
# `p_boosted`. Using the best threshold for each plan, how many dollars does each upgrade add to
# today's total over all the customers? Give `[budget, model]`. Which would you buy? This one
# needs Python.
# :figures: 300, 600

# %%
offers = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=8)

upgrades = ...
quiz.check("upgrades", upgrades)

# %% [markdown]
# This is a good place to stop. Part 2 drops the assumption that every catch is worth the same.

# %% [markdown] tags=["slide"]
# ## Part 2: What if some cases matter more?
#
# A lender has time to review one more loan today. A \$4,000 loan has a 40% chance of going
# bad, and a \$30,000 loan has a 10% chance. **Which one should it review?**
# :figures: amounts[0], risks[0], amounts[1], risks[1]

# %% [markdown] tags=["slide"]
# ### Each case has its own stakes
#
# Assume that a review costs \$600, and that it saves half of the amount if the loan is bad. We
# always pay the cost, but we get the saving only sometimes. So on average a review earns the
# probability times the saving, minus the cost. We call that its **expected gain**. In dollars:
# :figures: review_cost
#
# $$\text{small loan:} \quad 0.4 \times \text{2,000} - 600 = 200$$
#
# $$\text{large loan:} \quad 0.1 \times \text{15,000} - 600 = 900$$
#
# So review the large loan, although it is the safer of the two.
# :figures: risks[0], amounts[0] / 2, review_cost, gains[0]
# :figures: risks[1], amounts[1] / 2, review_cost, gains[1]

# %% [markdown] tags=["slide"]
# A review just pays when its expected gain is zero, which is when the probability equals the cost
# divided by the saving. This is lesson 5's break-even, but now each loan has its own. The small
# loan is worth reviewing from a probability of 0.3, and the large one from just 0.04.
#
# Prices that differ from case to case are called **example-dependent costs**.
# :figures: review_cost / (amounts[0] / 2), review_cost / (amounts[1] / 2)

# %% tags=["same-slide", "show-code"]
amounts, risks = np.array([4_000, 30_000]), np.array([0.4, 0.1])
review_cost = 600
gains = risks * amounts / 2 - review_cost

print(f"Expected gains: {gains}. Break-evens: {review_cost / (amounts / 2)}")

# %% [markdown]
# In NumPy, the prices have simply become arrays. evalkit's `RowValues` is a value matrix whose prices may
# be arrays, with one entry for each case. We try it on the 9,857 real `loans`. The prices are still our
# assumptions, because the data do not record what a bad loan lost.
# :figures: len(loans)

# %% [markdown] tags=["slide"]
# We compare two rules. The first gives the loans their *own thresholds*: it reviews each loan
# whose probability reaches that loan's break-even, which is what `decide` does. The second uses
# *one threshold* for all, the break-even of a loan of average size.

# %% tags=["same-slide", "show-code"]
loans = ek.datasets.load_loans()
bad, risk = loans["bad"].to_numpy(), loans["p_logistic"].to_numpy()
amount = loans["amount"].to_numpy()

reviews = ek.RowValues(tn=0, fp=-review_cost, fn=0, tp=amount / 2 - review_cost)
own = reviews.decide(risk)

average_break_even = review_cost / (amount.mean() / 2)
single = risk >= average_break_even

# %% tags=["slide"]
pictures.own_thresholds(amount, risk, reviews.break_even(), average_break_even)
show("A break-even for each loan drops small risky ones, and adds large safer ones.")

# %% [markdown]
# Each point is a loan, and a rule reviews the loans above its line. Going from the dashed line to
# the curve drops the crosses, which are too small to repay a review, and adds the large loans on
# the right. The two rules do about the same amount of work. Here is what they really earn, beside
# the two baselines.

# %% tags=["slide", "box"]
rules = {
    "review nothing": risk > 1,
    "review everything": risk >= 0,
    "one threshold": single,
    "own thresholds": own,
}
rows = [(name, f.sum(), reviews.realized(bad, f)) for name, f in rules.items()]
reviewing = pd.DataFrame(rows, columns=["rule", "reviews", "value per loan"])
table(reviewing, "$.0f")

# %% [markdown] tags=["same-slide"]
# With the same scores, giving each loan its own threshold earns \$152 a loan, while one threshold
# for all earns \$112.
# :figures: reviewing.iloc[3, 2], reviewing.iloc[2, 2]

# %% [markdown]
# A few large loans could swing a result like that, so we check it with lesson 8's paired interval.

# %%
low, high = ek.bootstrap_difference(bad, own, single, reviews)
print(f"Own thresholds minus one threshold: ${low:.0f} to ${high:.0f} a loan")

# %% [markdown]
# The interval is well clear of zero, so the lead is more than luck. Notice, though, that we now
# multiply money by the probabilities, so a good order is no longer enough. The probabilities must
# be calibrated, among large loans and small ones alike.

# %% [markdown] tags=["slide"]
# ### Stakes and a budget together
#
# When there are too few reviews to go round, sort by expected gain and work down the list. Every
# review costs the same here, so that means sorting by probability times amount.

# %% [markdown] tags=["box"]
# Under a budget, the best plan takes the largest expected gains
#
# **Assume** that case $i$ is positive with probability $p_i$, that flagging it costs $c_i$ and
# saves $s_i$ if it is positive, and that you may flag at most $k$ cases. Its expected gain is
# $g_i = p_i s_i - c_i$, and a plan is worth the sum of the gains that it flags.
#
# **Then** the best plan flags the $k$ cases with the largest $g_i$, less any with $g_i < 0$.
#
# **Proof.** Start from any plan. Dropping a negative gain adds value. So does using spare room
# on a positive gain, or swapping a flagged case for an unflagged one with a larger gain. When no
# such step is left, you hold the plan above, up to ties, which change nothing. ∎
#
# If all cases share one $s$ and one $c$, this is the order of $p_i$, as in part 1.
# If the budget is in hours and cases take different times, a swap may not fit, and the proof
# fails. That is the *knapsack problem*; sorting by gain per hour is the usual shortcut.

# %% tags=["same-slide"]
quiz.poll("five_hundred")
# :figures: by_gain.sum()

# %% tags=["show-code"]
by_gain = reviews.decide(risk, max_flagged=500)
by_risk = loans["p_logistic"].rank(ascending=False, method="first").to_numpy() <= 500

# %% tags=["slide", "answer", "box"]
columns = {
    "500 reviews, by": ["probability", "probability times amount"],
    "bad loans caught": [bad[by_risk].sum(), bad[by_gain].sum()],
    "money lent in them": [
        (bad * amount)[by_risk].sum(),
        (bad * amount)[by_gain].sum(),
    ],
}
table(columns, {"money lent in them": "$.0f"})

# %% [markdown] tags=["same-slide", "answer"]
# We catch almost the same number of bad loans, but they hold \$2.45 million instead of \$1.91 million.
# Precision and recall count loans, so neither can see the difference.
# :figures: (bad * amount)[by_gain].sum(), (bad * amount)[by_risk].sum()

# %% [markdown] tags=["slide"]
# ### When one threshold is enough
#
# Do different stakes always call for different thresholds? Suppose that the lender must now
# decide whether to *refuse* each loan. Refusing a good loan loses its interest, which we take to
# be 10% of the amount. Refusing a bad one saves half of the amount.
#
# | amount | lost if it was good | saved if it was bad | break-even |
# | --: | --: | --: | --: |
# | \$4,000 | \$400 | \$2,000 | 1/6 |
# | \$30,000 | \$3,000 | \$15,000 | 1/6 |
#
# Both loans have the same break-even, because in both the saving is five times the loss. **Cases
# need different thresholds only if their ratios of loss to gain differ.**
# :figures: 0.1, amounts[0], 0.1 * amounts[0], amounts[0] / 2, amounts[1], 0.1 * amounts[1], amounts[1] / 2

# %% [markdown]
# Break-even is the loss divided by the loss plus the gain. Here both grow in step with the loan, so the
# amount cancels, and one threshold serves for every loan. Reviews were different because their cost
# stayed the same however large the loan was.
#
# The amounts still matter when you add up the results, and when a budget makes you choose among the
# loans that pass the threshold.

# %% [markdown] tags=["slide"]
# ### Recap of part 2
#
# - With **example-dependent costs**, each case has its own break-even.
# - Under a budget, rank the cases by **expected gain**.
# - Both rules multiply by the probabilities, so they need calibration, and not just a good order.
# - If every case has the same ratio of loss to gain, one threshold is enough.

# %% [markdown]
# ### Exercises for part 2
#
# **4. Example-dependent costs.** An insurer can audit one of three claims, for \$500, \$3,000 and
# \$20,000. Their chances of being false are 0.6, 0.2 and 0.02. An audit costs \$100, and saves the whole
# claim if it is false. What is the expected gain from auditing each one, in dollars? Give a list of three.
# :figures: claim_sizes[0], claim_sizes[1], claim_sizes[2]
# :figures: chances_false[0], chances_false[1], chances_false[2], 100

# %%
claim_sizes = [500, 3_000, 20_000]
chances_false = [0.6, 0.2, 0.02]

audit_gains = ...
quiz.check("audit_gains", audit_gains)

# %% [markdown]
# **5. Own thresholds.** A card company loses the whole payment if it lets a fraud through. If it
# blocks an honest payment, it loses two things: \$5 of goodwill, and the fee that it would have
# earned, which is 2% of the payment. From what probability of fraud should it block a payment of
# \$20, and one of \$1,000? Give `[small, large]`.
# :figures: goodwill, card_fee, payments[0], payments[1]

# %%
goodwill, card_fee, payments = 5, 0.02, [20, 1000]

block_from = ...
quiz.check("block_from", block_from)

# %% [markdown]
# **6. In NumPy.** Write a function that returns the total expected gain of the best plan with
# at most `budget` flags. A flag costs `cost`, and saves `saving` on a positive case. `p` and
# `saving` are NumPy arrays, with one entry a case. This one needs Python.


# %%
def best_total(p, saving, cost, budget):
    return ...


quiz.check("best_total", best_total)

# %% [markdown]
# **7. New data.** `credit` has the outcome in `bad`, a probability in `p_logistic` and each
# loan's `amount`. Suppose that a review costs 300 and saves half the amount of a bad loan. Choose
# the best 100 reviews without looking at `bad`. Then use `bad` to find what they really earn, in
# total. This one needs Python.
# :figures: 300, 100

# %%
credit = ek.datasets.load_credit()

credit_total = ...
quiz.check("credit_total", credit_total)

# %% [markdown]
# ## More practice
#
# **8. Draw it.** A *lift curve* shows the lift at every budget. Draw one with matplotlib for
# `churn`'s `p_boosted`, with the share of customers flagged along the bottom. Hand in the
# Axes, or whatever `plot` or `scatter` returns. Why does the curve start flat, and where must it end?
# This one needs Python.

# %%
lift_curve = ...
quiz.check("lift_curve", lift_curve)

# %% [markdown]
# ## Take it home
#
# Put in your own labels, probabilities, stakes and budget. The last two lines are for when you have
# promised a recall instead.

# %%
import evalkit as ek

data = ek.datasets.load_loans()
y_true, p = data["bad"], data["p_logistic"]  # your labels and calibrated probabilities
cost, saving = 600, data["amount"] / 2  # what a flag costs, and what a catch saves

values = ek.RowValues(tn=0, fp=-cost, fn=0, tp=saving - cost)
for limit in (250, 500, 1000, None):
    flags = values.decide(p, max_flagged=limit)
    total = values.realized(y_true, flags) * len(p)
    print(f"Budget {limit}: {flags.sum():,} flags earn {total:,.0f}")

sure = ek.threshold_sweep(y_true, p).best("precision", min_recall=0.9, confidence=0.95)
print(f"To catch 90% of new positives, with 95% confidence, flag from {sure.threshold}")

# %% [markdown]
# ## Further reading
#
# - Xin Tong, Yang Feng and Jingyi Jessica Li, "Neyman-Pearson classification algorithms and NP receiver
#   operating characteristics", *Science Advances* 4 (2018). Chooses a threshold by counting, as we did,
#   so that one kind of error stays under a limit with high probability.
# - scikit-learn's example "Post-tuning the decision threshold for cost-sensitive learning". Its
#   second half prices each card payment by its amount, and passes the amounts to a scorer.
# - Alejandro Correa Bahnsen, [Introduction to Example-Dependent Cost-Sensitive
#   Classification](https://github.com/albahnsen/CostSensitiveClassification/blob/gh-pages/_sources/Intro.txt).
#   A page on where such costs arise, from fraud to churn.
# - Pierre Gutierrez and Jean-Yves Gérardy, [Causal Inference and Uplift Modelling: A Review of
#   the Literature](https://proceedings.mlr.press/v67/gutierrez17a.html) (2017). We assumed that an offer
#   is worth the same for every leaver. If it is not, rank by how much the offer *changes* the chance.

# %% [markdown]
# **Next:** every decision so far has been yes or no. What if there are four answers, or five?
# [10. Many classes, many actions](10_many_classes_many_actions.ipynb)
#
# *Data: `loans` and `churn` come from the R package modeldata. `credit` is Statlog German Credit (Hofmann, 1994). See
# [the credits](../evalkit/datasets/CREDITS.md).*
