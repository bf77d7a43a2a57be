# %% [markdown] tags=["slide"]
# # 11. Your own model
#
# The meeting is in an hour. Two colleagues have each sent you a file of predictions from
# the same churn model. At the same prices, one file promises over six times as much as the
# other. **Which number do you take in with you?**

# %% [markdown]
# This lesson puts the course so far to work on a file of your own. By the end you will be
# able to:
#
# - turn predictions and prices into a page that a manager can sign;
# - use that page to fill a queue, and to decide whether to switch models;
# - find what the page cannot see, and keep watch on a rule that is in use.
#
# Part 1 takes about 30 minutes, part 2 about 15, and part 3 about 20. If your meeting really is
# in an hour, part 1 is enough.

# %% [markdown] tags=["jupyter-only"]
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first: the outputs are kept, but Python has forgotten them.*

# %%
from textwrap import fill

import numpy as np
import pandas as pd

import evalkit as ek
from evalkit.course import Quiz, show, table
from evalkit.course.lessons import pictures11 as pictures

ek.plots.use_style()
quiz = Quiz("11")

# %% [markdown] tags=["slide"]
# ## Part 1: what do I take to the meeting?
#
# Both files come from `churn`, at the assumed prices of
# [lesson 5](05_value_matrices.ipynb): a wasted offer costs \$2, and a leaver kept earns \$8.
# :figures: offer.array[0, 1], offer.array[1, 1]

# %% tags=["same-slide"]
churn = ek.datasets.load_churn()
left, risk = churn["churned"].to_numpy(), churn["p_logistic"].to_numpy()
offer = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=8)

files = {"first": churn, "second": churn.groupby("churned").head(707)}
for name, file in files.items():
    found = ek.decision_report(file["churned"], file["p_logistic"], offer)
    print(f"The {name} file promises ${found.value:.2f} a customer")

# %% [markdown] tags=["slide"]
# ### One call, one page
#
# The report needs three things:
#
# - **One row per case**, with what really happened and the model's score.
# - **Cases that the model was not trained on.** Scores on training rows look too good, and
#   nothing in the file gives that away.
# - **Four values.** Gains are positive, and costs are negative.

# %% [markdown]
# A manager thinks in customers a month, not in cases per file. So we tell the report how much
# work there is, and what the work is called. Suppose that 40,000 contracts come up each month, and
# that the offer is made by phone. Here is the page for the first file.
# :figures: desk["volume"]

# %%
y_true, y_score, pos_label = left, risk, 1  # your labels, scores and class to flag
values = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=8)  # your prices, as gains
desk = {"volume": 40_000, "per": "month", "case": "customer", "action": "call"}

report = ek.decision_report(y_true, y_score, values, pos_label=pos_label, **desk)
report

# %% [markdown] tags=["slide"]
# ### A decision in four lines
#
# 1. **The rule:** call the 10,664 customers a month who score 0.1712 or more.
# :figures: report.flagged, report.threshold
# 2. **Its worth:** \$0.48 a customer, or about \$19 thousand a month, give or take \$3 thousand.
# :figures: report.value, report.value * 40, np.ptp(report.interval) * 20
# 3. **What it beats:** doing nothing, and calling everybody, which loses money.
# 4. **What it rests on:** a leaver kept really being worth between \$4.68 and \$16.90.
# :figures: report.gain_range[0], report.gain_range[1]

# %% [markdown]
# The rest of the page is for an analyst. `report.save("report.html")` writes it all as one
# file that you can email or print.
#
# The form below makes such a page with no code, from [a file of your
# own](../docs/reading-files.md). **On Binder, do not upload private data:** it is a public
# service, and the file leaves your computer.

# %%
form = ek.widgets.ReportForm()
form

# %% [markdown] tags=["slide"]
# ### Where the value comes from
#
# A threshold looks best on the rows that chose it. That is the winner's curse of
# [lesson 8](08_honest_thresholds.ipynb). So the report **cross-fits**: it deals the rows into ten
# folds, chooses a threshold on nine, judges it on the tenth, and goes round all ten.

# %% tags=["same-slide", "show-code"]
from sklearn.model_selection import StratifiedKFold

folds = StratifiedKFold(10, shuffle=True, random_state=0)  # equal prevalence in each
flags = np.zeros(len(left), dtype=bool)
for rest, fold in folds.split(risk, left):
    best = ek.threshold_sweep(left[rest], risk[rest]).best(offer)
    flags[fold] = risk[fold] >= best.threshold

print(f"Cross-fitted: ${offer.realized(left, flags):.2f} a customer")

# %% [markdown]
# That is a cent from the report's figure, because the answer depends a little on the shuffle.
# The report takes the mean of five shuffles. Compare it with *hindsight*: the value on the very
# rows that chose the threshold. The gap is small on this file, but see what a shorter one does.

# %% tags=["slide", "box"]
rows = []
for size in (150, 600, 5000):
    found = ek.decision_report(left[:size], risk[:size], offer)
    hindsight = found.matrix.expected_value(offer)
    rows.append([size, hindsight, found.value, *found.interval])

columns = ["rows", "hindsight", "cross-fitted", "interval from", "to"]
sizes = pd.DataFrame(rows, columns=columns)
table(sizes, "$.2f", title="Value per customer, on the first rows of churn")

# %% [markdown] tags=["same-slide"]
# The shorter the file, the wider the interval, and the more hindsight tends to add. On these
# 150 rows the interval reaches below zero: they cannot tell you whether the offers pay.
# :figures: sizes.rows[0]

# %% [markdown]
# Folds and intervals both assume unrelated rows. If a customer can appear more than once, pass
# the ids as `groups=`.

# %% [markdown]
# ### Probe the stakes
#
# The interval allows for luck, but not for wrong prices. So try the prices that your most
# sceptical colleague will suggest. Predict each result, then try it.
#
# 1. The page says that its threshold will do if a catch (TP) is worth \$4.68 to \$16.90. Set TP
#    to 5, then to 16. Does the best threshold stay where it was?
# :try: tp=5; tp=16
# :figures: report.gain_range[0], report.gain_range[1]
# 2. Set TP to 3. Is the curve above zero at the old threshold? Is it anywhere?
# :try: tp=3

# %% tags=["slide"]
ek.widgets.ValueExplorer(y_true, y_score, values=values, pos_label=pos_label)

# %% [markdown] tags=["answer"]
# The best threshold moves, but the top of the curve is broad. So across that range the old
# threshold still earns at least 90% of what a new one would. With TP at \$3 it loses
# money, though a higher threshold still earns a little.
# :figures: 0.9, 3

# %% [markdown] tags=["slide"]
# ### When the file is not what you think
#
# Suppose that someone exports the chance of *staying* by mistake. The report refuses a plain slip
# like that, and says how to mend it.

# %% tags=["same-slide"]
try:
    ek.decision_report(left, 1 - risk, offer)
except ValueError as refusal:
    print(fill(str(refusal)))

# %% [markdown]
# Other exports only look wrong. Some tools write **log odds**, the logarithm of lesson 7's odds.

# %% tags=["slide"]
quiz.poll("log_odds")

# %% tags=["slide", "answer"]
for name, scores in {"Chances": risk, "Log odds": np.log(risk / (1 - risk))}.items():
    found = ek.decision_report(left, scores, offer)
    print(f"{name}: flags {found.flagged:,} customers, from {found.threshold:.2f}")

# %% [markdown] tags=["same-slide", "answer"]
# Log odds keep the order, so the same customers are flagged.

# %% [markdown] tags=["slide"]
# ### Was the file rebalanced?
#
# Some faults leave no trace. Open the second colleague's file: to keep it small, they exported
# every leaver and an equal number of loyal customers.

# %% tags=["same-slide"]
second = files["second"]
second_left, second_risk = second["churned"], second["p_logistic"]

print(f"First file:  {len(churn):,} customers, of whom {left.mean():.1%} left")
print(f"Second file: {len(second):,} customers, of whom {second_left.mean():.1%} left")

# %% tags=["same-slide"]
quiz.poll("rebalanced")

# %% [markdown] tags=["answer"]
# In the second file each loyal customer stands for about six real ones, so the file sees only a
# sixth of the wasted offers. Given `prevalence=`, the report weights the two
# classes back to their real shares. We can check both answers on all 5,000 customers.
# :figures: len(churn)

# %% tags=["slide", "answer", "box"]
rows = []
for name, prevalence in {"as it is": None, "real prevalence": left.mean()}.items():
    found = ek.decision_report(second_left, second_risk, offer, prevalence=prevalence)
    earns = offer.realized(left, risk >= found.threshold)
    rows.append([name, f"{found.threshold:.2f}", found.value, earns])

columns = ["second file", "threshold", "promises", "really earns"]
advised = pd.DataFrame(rows, columns=columns)
table(advised, "$.2f", title="Per customer. What it really earns is on all of churn")

# %% [markdown] tags=["same-slide", "answer"]
# That settles the puzzle: take the first number. The second file promises \$3.14, and its
# threshold really earns \$0.01. With the real prevalence, the same rows give sound advice.
# :figures: advised.promises[0], advised["really earns"][0]

# %% tags=["slide", "answer"]
rebalanced = ek.threshold_sweep(second_left, second_risk)
pictures.misplaced_peak(rebalanced, ek.threshold_sweep(left, risk), offer)
show("The rebalanced file puts the peak where the real curve is close to zero.")

# %% [markdown]
# The upper curve is too high, and it also peaks in the wrong place. A rebalanced file misleads
# you about the decision as well as the money.
#
# The file cannot tell you the real prevalence. Ask how it was made, and be suspicious of
# any file that is exactly half positive. If the rows were sampled in some other way, pass
# `sample_weight=`: the number of real cases that each row stands for.

# %% [markdown] tags=["box"]
# A file sampled by class still gives the real value, once you know the prevalence
#
# **Assume** that whether a case is in the file depends on its true class and nothing else, and
# that the real prevalence is $\pi$. At some threshold, the file's recall is $r$ and its false
# positive rate is $f$. A flag gains $G$ on a positive and loses $L$ on a negative.
#
# **Then** the threshold's real value per case, over flagging nobody, is estimated by
#
# $$\pi \, r \, G - (1 - \pi) \, f \, L$$
#
# **Proof.** The file's positives are a random sample of all positives, so $r$ estimates the share
# of those that is flagged. Likewise $f$ for the negatives. Of real cases, then, a share $\pi r$
# gains $G$, and a share $(1 - \pi) f$ loses $L$. ∎
#
# Taken as it is, the file puts its own, larger prevalence in place of $\pi$. That overweights
# the gain and underweights the loss, so the peak moves towards more flags.

# %% [markdown] tags=["slide"]
# ### Recap of part 1
#
# - A decision is a rule, its worth with an interval, what it beats, and what it rests on.
# - **Cross-fit**: value a threshold on rows that did not choose it.
# - The interval covers luck. Probe the prices separately.
# - Ask how the file was sampled, and weight it back.

# %% [markdown]
# ### Exercises for part 1

# %% [markdown] tags=["jupyter-only"]
# Replace each `...` and run the cell. The check says whether you are right, and why.

# %% [markdown]
# **1. By hand.** A rebalanced file has 500 positives and 500 negatives. A threshold gives
# 400 true positives at \$8 each, and 100 false positives that cost \$2 each. The real
# prevalence is 10%. What is the threshold worth, in dollars per real case?
# :figures: 500, 500, caught, offer.array[1, 1], false_alarms, offer.array[0, 1], real_prevalence

# %%
caught, false_alarms, real_prevalence = 400, 100, 0.10

real_value = ...
quiz.check("real_value", real_value)

# %% [markdown]
# **2. A judgement.** A page says that reviewing loans earns about \$1.70 a loan more than doing
# nothing, with an interval from −\$2.10 to \$6.00. Do you `"roll out"`, `"run a trial"` or
# `"reverse the scores"`?
# :figures: 1.7, -2.1, 6.0

# %%
next_step = ...
quiz.check("next_step", next_step)

# %% [markdown]
# **3. New data.** In `loans`, the outcome is `bad` and the score `p_logistic`. A review
# costs \$600, and saves \$5,000 on a bad loan. The team can review 200 of these loans. Make
# the report. What is the low end of its interval, in dollars a loan, to the cent?
# This one needs Python.
# :figures: review_cost, review_saving, most_reviews

# %%
loans = ek.datasets.load_loans()
review_cost, review_saving, most_reviews = 600, 5000, 200

cautious_value = ...
quiz.check("cautious_value", cautious_value)

# %% [markdown]
# You can stop here: you have a page to take to the meeting.

# %% [markdown] tags=["slide"]
# ## Part 2: which cases first, and which model?
#
# Two requests come up again and again. One is a queue, where the cases differ in size and the
# team can handle only so many. The other is a new model that may be better than the one in use.

# %% [markdown] tags=["slide"]
# ### A queue of loans
#
# Suppose that a review costs \$600, and saves half of a loan that is going bad. Two loans are
# waiting, and there is time for one.
#
# | loan | amount | chance of going bad | expected gain from a review |
# | :-- | --: | --: | --: |
# | A | \$4,000 | 40% | 0.4 × \$2,000 − \$600 = \$200 |
# | B | \$30,000 | 10% | 0.1 × \$15,000 − \$600 = \$900 |
# :figures: 600, 4000, 0.4, 0.4, 4000 / 2, 600, 0.4 * 2000 - 600, 30000, 0.1, 0.1, 30000 / 2, 600, 0.1 * 15000 - 600

# %% [markdown]
# A threshold on the score would take A first, yet B is worth more. So, as in
# [lesson 9](09_budgets_and_stakes.ipynb), we rank by expected gain. Give the report each loan's
# prices as `RowValues`, and it puts its threshold on that gain. Our lender makes 10,000 loans a month, and can review
# 500 of them.
# :figures: queue.volume, queue.max_flagged

# %% tags=["slide", "show-code"]
book = ek.datasets.load_loans()
reviews = ek.RowValues(tn=0, fp=-600, fn=0, tp=book["amount"] / 2 - 600)
team = {"volume": 10_000, "per": "month", "max_flagged": 500, "case": "loan"}

queue = ek.decision_report(
    book["bad"], book["p_logistic"], reviews, action="review", **team
)
print(fill(queue.advice))
print(f"From an expected gain of ${queue.threshold:.0f}: ${queue.value:.0f} a loan")
print(f"On the score alone: ${queue.policies['score alone'].value:.0f} a loan")

# %% [markdown] tags=["slide"]
# The rule is easy to type into other software: review a loan if score × amount / 2 − 600 comes
# to 928 or more. It earns \$93 a loan. With the same team, the best threshold on the score alone
# earns \$63.
# :figures: 600, queue.threshold, queue.value, queue.policies["score alone"].value

# %% [markdown]
# The budget is for `volume` cases. Without a volume, `max_flagged=500` would mean 500 in as
# many cases as the file happens to hold, which is seldom what the team can do in a month.
# :figures: queue.max_flagged

# %% [markdown] tags=["slide"]
# ### Should we switch?
#
# The churn team uses a logistic model. Someone has fitted boosted trees, and the call centre has a
# rule of thumb: ring whoever has called in four times. Pass all three in a dict, with the one in
# use first. A model may give scores, or plain flags.

# %% tags=["same-slide", "show-code"]
rivals = {
    "logistic": risk,
    "boosted": churn["p_boosted"],
    "four calls": churn["number_customer_service_calls"] >= 4,
}
contest = ek.decision_report(left, rivals, offer, **desk)
print(fill(contest.advice))

# %% tags=["slide"]
gains = contest.models[["value", "gain", "low", "high"]]
table(
    gains, "$.2f", title="Per customer: each model's value, and its gain over logistic"
)

# %% [markdown] tags=["same-slide"]
# Each model gets its own best rule. The gain is **paired**: it is worked out customer by customer,
# so the luck that two models share cancels.

# %% [markdown]
# The verdict is *switch* if a rival's whole interval lies above zero. It is *keep* if no rival
# could add enough to matter. Otherwise it is *too close to call*. The more rivals you try, the
# likelier one is to win by luck, so the report widens the intervals to allow for their number.
#
# Here is the same contest with only the first 100 customers.
# :figures: small.rows

# %% tags=["slide"]
first_rows = {name: scores[:100] for name, scores in rivals.items()}
small = ek.decision_report(left[:100], first_rows, offer)
print(f"{small.rows} rows: {small.verdict}. About {small.rows_needed} would settle it.")

# %% [markdown] tags=["same-slide"]
# "Too close to call" does not mean "equal". The trees are as good as before, but these rows are
# too few to show it.

# %% [markdown] tags=["slide"]
# ### Recap of part 2
#
# - When the stakes differ, cut on expected gain, not on the score.
# - State a budget together with the volume that it is for.
# - Compare models on the same rows, each at its best rule, and read the interval of the gain.

# %% [markdown]
# ### Exercises for part 2
#
# **4. By hand.** A review costs \$600, and saves half of a bad loan. One loan of \$6,000 has a 30%
# chance of going bad, and one of \$40,000 has a 5% chance. What is the expected gain from reviewing
# each, in dollars?
# :figures: 600, 6000, 0.3, 40000, 0.05

# %%
review_gains = ...  # the small loan, then the large one
quiz.check("review_gains", review_gains)

# %% [markdown]
# **5. A verdict.** The model in use earns \$0.50 a case, with an interval from \$0.42 to \$0.58. A
# rival earns \$0.56, from \$0.48 to \$0.64. On the same rows, the rival's gain has an interval from
# \$0.03 to \$0.09. Is the verdict `"switch"`, `"keep"` or `"too close to call"`?
# :figures: 0.5, 0.42, 0.58, 0.56, 0.48, 0.64, 0.03, 0.09

# %%
paired_verdict = ...
quiz.check("paired_verdict", paired_verdict)

# %% [markdown]
# This is another good place to stop.

# %% [markdown] tags=["slide"]
# ## Part 3: what can the page not see?
#
# A page with no warnings can still be wrong, because it sees only the file. Three questions are
# left for you to ask.

# %% [markdown] tags=["slide"]
# ### Whose outcomes are missing?
#
# A bank learns whether a loan goes bad only if it grants the loan. Suppose that an earlier
# rule had refused everybody in `credit` who scored 0.3 or more. Your file would hold only
# the rest. This is the problem of **selective labels**. Here a bad loan costs 5, and refusing a
# good one costs 1.
# :figures: 0.3

# %% tags=["same-slide", "box"]
credit = ek.datasets.load_credit()
lending = ek.ValueMatrix.binary(tn=0, fp=-1, fn=-5, tp=0)
accepted = credit[credit["p_logistic"] < 0.3]

rows = []
for name, file in {"everybody": credit, "accepted": accepted}.items():
    found = ek.decision_report(file["bad"], file["p_logistic"], lending)
    costs = -found.policies["nobody"].value, -found.value
    rows.append([name, len(file), f"{file['bad'].mean():.0%}", *costs])

columns = ["file", "loans", "bad", "cost with no refusals", "cost with the model"]
table(pd.DataFrame(rows, columns=columns), ".2f", title="Cost per loan")

# %% [markdown] tags=["same-slide"]
# On the accepted loans, refusing nobody looks about half as costly as it is, because
# the old rule has already removed the worst. So the model seems to save far less than it does.

# %% [markdown]
# `prevalence=` cannot mend this, since the missing cases differ from the ones you have. The
# report speaks only for cases like those in the file. To learn about the others, accept a
# small random sample of them, where it is safe and fair to do so.

# %% [markdown] tags=["slide"]
# ### Who bears the errors?
#
# A value is an average, and an average can hide who pays. So measure each **subgroup**, such
# as an age band, on its own. Whether errors fall evenly on people is a question of **fairness**.

# %% [markdown]
# In `bank`, a flag is a sales call, and each client would say yes or no: call them *yeses* and
# *noes*. We take periods 2 to 5 of the campaign, scored by models that saw only the past. Suppose
# that the bank calls from a score of 0.1. In `ek.estimate`, as in the report, `by=` gives each
# subgroup its own interval.
# :figures: in_use

# %%
bank, in_use = ek.datasets.load_bank().query("period > 1"), 0.1
ages = pd.cut(bank["age"], [0, 29, 59, 120], labels=["under 30", "30 to 59", "60 up"])
called = bank["p_forward"] >= in_use

# %% tags=["same-slide"]
rates = {"noes called": lambda cm: 1 - cm.specificity(), "yeses reached": "recall"}
by_age = ek.estimate(bank["subscribed"], called, rates, by=ages)
table(by_age, ".0%", title="A bank's sales calls, by the age of the client")

# %% [markdown]
# Of the oldest clients who would say no, 31% get a call, against 9% of the middle group. The
# middle group bears the other error: only 36% of those who would say yes hear of the offer.
# The intervals rule out luck. But before you blame age, look within each period.
# :figures: by_age.estimate[4], by_age.estimate[2], by_age.estimate[3]

# %% tags=["slide", "box"]
noes = bank.assign(age=ages, called=called).query("subscribed == 0")
within = noes.pivot_table("called", index="period", columns="age", observed=True)
late = (noes["period"] == 5).groupby(noes["age"], observed=True).mean()

for age in ("30 to 59", "60 up"):
    print(f"Of the noes aged {age}, {late[age]:.0%} fall in period 5")
table(within, ".0%", title="Share of noes called (the false positive rate)")

# %% [markdown] tags=["same-slide"]
# In periods 3 and 4, the oldest are called *less* than the middle group. Much of the overall gap
# comes from timing: 57% of the oldest noes fall in period 5, when the bank calls most.
# :figures: late["60 up"]

# %% [markdown]
# The rest comes from a real gap within period 5. The youngest, by contrast, are called more than
# the middle group in periods 3, 4 and 5 alike. A subgroup table says who bears the errors, not why.
#
# For a sales call you may accept such gaps. For a refused loan or a missed diagnosis you may
# not: the four values record only what an error costs *you*.
# [Lesson 13](13_screening_and_fairness.ipynb) takes fairness further.

# %% [markdown] tags=["slide"]
# ### Is it still working?
#
# The meeting went well, and the firm now calls everybody who scores 0.2 or more. A month later
# you run the report on the new outcomes. Give it the `threshold=` in use, and it judges that one.
# Suppose that the offers work perfectly, so that every leaver who is called stays.
# :figures: offer.break_even()

# %% tags=["same-slide"]
quiz.poll("after_launch")

# %% tags=["slide", "answer", "show-code"]
offered = risk >= 0.2
recorded = np.where(offered, 0, left)  # a leaver who got the offer stayed

naive = ek.decision_report(recorded, risk, offer, threshold=0.2)
print(f"The report sees {naive.value:+.2f} dollars a customer")
print(f"The offers really earn {offer.realized(left, offered):+.2f}")

# %% [markdown] tags=["same-slide", "answer"]
# **Acting changes the outcomes.** Each leaver whom we kept is recorded as a loyal customer, so every
# success is counted as a false alarm. The better the offer works, the worse the model looks.

# %% [markdown] tags=["slide"]
# When acting changes the outcomes, the cure is a **holdout**: a random share of customers whom we
# score but never call. Their outcomes show what happens when we do nothing, which is what the model
# predicts. Run the report on them alone.

# %% tags=["same-slide", "show-code"]
held_out = np.random.RandomState(0).rand(len(left)) < 0.2
check = ek.decision_report(left[held_out], risk[held_out], offer, threshold=0.2)
print(fill(check.advice))

# %% [markdown]
# The interval is wide, since it rests on a fifth of the rows, but it holds the real \$0.46. It still
# assumes that the offer works. To measure that too, compare the holdout with those who were
# called, as [lesson 17](17_after_launch.ipynb) does.
# :figures: offer.realized(left, offered)
#
# Customers and scores also **drift** over time, so check every month. Pass the dates as `by=`.
# Here is a simulated year of holdout customers. From October, a rival firm has closed, and most of
# those who would have left now stay.

# %% tags=["slide"]
year = pictures.holdout_year()
watch = ek.decision_report(
    year["left"], year["risk"], offer, threshold=0.2, by=year["date"], **desk
)
print(fill(watch.advice))

# %% tags=["slide"]
pictures.gain_by_month(watch)
show("The calls paid for nine months, and have lost money in each of the last three.")

# %% [markdown]
# Over the whole year the calls earn \$0.24 a customer, and that average would tell you to carry on.
# But next month is more likely to resemble December than March. So a run of recent losses
# overrules the average in the headline. The page has the same chart.
# :figures: watch.value

# %% [markdown] tags=["slide"]
# ### Recap of part 3
#
# - With **selective labels**, the page speaks only for cases like those in the file.
# - Look at each **subgroup** for **fairness**.
# - Once you act, monitor on a random **holdout**, and look at each period for **drift**.

# %% [markdown]
# ### Exercises for part 3
#
# **6. By hand.** Of 1,000 customers, 200 are called. Without the call, 90 of those would have left,
# and the offer keeps them all. A leaver kept earns \$8, and a wasted offer costs \$2. What do the
# calls really earn in all, in dollars? And what would a report on the recorded outcomes say?
# :figures: 1000, 200, offer.array[1, 1], offer.array[0, 1]

# %%
real_and_recorded = ...
quiz.check("real_and_recorded", real_and_recorded)

# %% [markdown]
# **7. In NumPy.** Write a function that gives the share of one subgroup's positives that were
# missed. `y_true` holds 0s and 1s, `flags` and `in_group` hold True and False, and all three
# are arrays. This one needs Python.


# %%
def missed_in_group(y_true, flags, in_group):
    return ...


quiz.check("missed_in_group", missed_in_group)

# %% [markdown]
# ## More practice
#
# **8. Repair it.** A third colleague fitted a random forest. Its report has no warnings, and
# promises nearly as much as a perfect model. Find what is wrong with the scores, and make honest
# ones for all the customers. What does the report promise now, to the cent?
# This one needs Python.

# %%
from sklearn.ensemble import RandomForestClassifier

features = pd.get_dummies(churn.loc[:, "account_length":], drop_first=True)
forest = RandomForestClassifier(20, random_state=0).fit(features, left)
suspect = ek.decision_report(left, forest.predict_proba(features)[:, 1], offer)
perfect = suspect.policies["perfect"].value
print(f"Dollars a customer: {suspect.value:.1f}, against a perfect {perfect:.1f}")

honest_value = ...
quiz.check("honest_value", honest_value)

# %% [markdown]
# ## Take it home
#
# Put in your own labels, scores and prices. [The manual](../docs/report.md) has every
# option and warning.

# %%
import evalkit as ek

data = ek.datasets.load_churn()  # or ek.read_predictions(path, y_true=..., y_score=...)
my_true, my_score = data["churned"], data["p_boosted"]  # your labels and scores
my_values = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=8)  # your prices, as gains
my_work = {"volume": 40_000, "per": "month", "case": "customer", "action": "call"}

# If they apply, add max_flagged=, sample_weight=, groups=, by= or the threshold= in use.
page = ek.decision_report(my_true, my_score, my_values, **my_work)
print(page.advice.replace(". ", ".\n"), *page.warnings, sep="\n")
# page.save("report.html")  # remove the first # to write the page

# %% [markdown]
# ## Further reading
#
# - Margaret Mitchell and others, [Model Cards for Model
#   Reporting](https://research.google/pubs/pub48120) (2019). A short document to send out with a
#   model: what it is for, and how it does in each subgroup.
# - Himabindu Lakkaraju and others, [The Selective Labels
#   Problem](https://pmc.ncbi.nlm.nih.gov/articles/PMC5958915) (2017). How to judge a model when
#   people's earlier decisions, such as granting bail, chose which outcomes you see.

# %% [markdown]
# **Next:** so far the scores were mostly given. Now train the models, and let the prices choose.
# [12. Choosing a model](12_choosing_a_model.ipynb). For short answers to paste into your own work,
# see [A. Recipes](A_recipes.ipynb).
#
# *Data: `churn` (artificial) and `loans` come from the R package modeldata. `credit` is
# Statlog German Credit (Hofmann, 1994), and `bank` is Bank Marketing (Moro, Rita and Cortez,
# 2014). See [the credits](../evalkit/datasets/CREDITS.md).*
