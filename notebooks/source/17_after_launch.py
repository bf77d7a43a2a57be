# %% [markdown] tags=["slide"]
# # 17. After launch
#
# In lesson 5, a churn model promised to earn \$0.49 a customer. The company launched it. A month
# later, the dashboard says that its precision is zero, and that it loses \$0.53 a customer.
# **Should the company switch it off?**
# :figures: promised.expected_value(values), dashboard.expected_value(values)

# %% [markdown]
# Until now, the labels were waiting in a table, and nothing that we did could change them. A model
# in use is different. Acting on its flags changes some outcomes, and stops us from ever seeing
# others. Still others take months to arrive. By the end of this lesson you will be able to:
#
# - measure a live model, and what its action is worth, by leaving a random few cases alone;
# - say how many to leave alone, and what that will cost;
# - aim an action at the people whom it changes;
# - judge a model when some labels are missing, or late.
#
# Part 1 takes about 35 minutes, and part 2 about 30. They build on
# [value matrices](05_value_matrices.ipynb) and on the standard errors of
# [lesson 8](08_honest_thresholds.ipynb).

# %% [markdown] tags=["jupyter-only"]
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first: the outputs are kept, but Python has forgotten them.*

# %%
import numpy as np
import pandas as pd

import evalkit as ek
from evalkit.course import Quiz, show, table
from evalkit.course.lessons import pictures17
from evalkit.course.lessons.explorer17 import HoldoutExplorer

ek.plots.use_style()
quiz = Quiz("17")

# %% [markdown]
# ## Part 1: Is the model still earning money?
#
# The prices are those of lesson 5. An offer costs \$2, and a customer who stays is worth \$10. We
# can't launch anything from a notebook, so we act out a launch on the `churn` table. We take its
# labels to be what each customer would do with no offer, and send an offer to everyone who is
# flagged. For now, suppose that the offer always works.
# :figures: cost, worth

# %% tags=["slide", "show-code"]
cost, worth = 2, 10
values = ek.ValueMatrix.binary(tn=0, fp=-cost, fn=0, tp=worth - cost)
churn = ek.datasets.load_churn()

would_leave = churn["churned"] == 1
flagged = churn["p_logistic"] >= 0.1712  # lesson 5's best threshold
did_leave = would_leave & ~flagged  # everyone who got the offer stayed

# %% tags=["same-slide", "box"]
promised = ek.confusion_matrix(would_leave, flagged)
dashboard = ek.confusion_matrix(did_leave, flagged)
reports = [
    {"labels": name, "TP": cm.tp, "FP": cm.fp, "precision": cm.precision()}
    | {"value": cm.expected_value(values)}
    for name, cm in {"before launch": promised, "after launch": dashboard}.items()
]
table(reports, {"precision": ".2f", "value": "$.2f"})

# %% tags=["slide"]
quiz.poll("switch_off")

# %% [markdown] tags=["slide"]
# ### Acting changes the labels
#
# Take the small campaign from lesson 5. It flags 13 customers, and 11 of them were about to leave.
# All 13 get the offer, so all 13 stay. The database has no column for "was about to leave". It
# records 13 customers who were flagged and then stayed, and that is the definition of a false
# alarm.

# %% tags=["same-slide", "answer", "box"]
campaign = ek.ConfusionMatrix.binary(tn=78, fp=2, fn=9, tp=11)
pictures17.two_records(campaign, ek.ConfusionMatrix.binary(tn=78, fp=13, fn=9, tp=0))
show("The same 13 flagged customers. Each one who is saved turns into a false alarm.")

# %% [markdown]
# The better the offer works, the worse the model looks. Our launch really does earn \$0.49 a
# customer, because we built it that way. Switching it off would throw that money away.
# :figures: promised.expected_value(values)
#
# But don't relax yet. Imagine a broken model that flags 13 loyal customers. They get the offer,
# they stay, and the database holds exactly the same 13 rows. No clever metric can tell the two
# models apart, because **the difference between them was never recorded**. What a customer would
# have done without the offer is called the **counterfactual**, and for any one customer you never
# see it.

# %% [markdown] tags=["slide"]
# ### Leave a few alone
#
# We cannot see what one customer would have done without the offer, but we can see it for a group.
# Choose some of the flagged customers *at random*, and send them nothing. They are a control group,
# which in a live system is called a **holdout**. Here is a month in which 1,000 customers were
# flagged, and the offer did not always work.
#
# | flagged customers | how many | leavers | share who left |
# | :-- | --: | --: | --: |
# | held out | 200 | 80 | 40% |
# | given the offer | 800 | 80 | 10% |
# :figures: n_held + n_offered, n_held, p_held, n_offered, p_offered

# %% [markdown] tags=["slide"]
# That small table answers two different questions.
#
# **Is the model any good?** Nobody touched the holdout, so its labels still mean what they meant
# before launch. Of those flagged customers 40% left, so the model's precision is 0.40.
#
# **Is the offer any good?** It brought leaving down from 40% to 10%. The gap, 0.30, is the
# **uplift**: the share of customers who stayed *because of* the offer. So an offer earns
#
# $$\text{uplift} \times \text{worth} - \text{cost} = 0.30 \times 10 - 2 = 1 \text{ dollar.}$$
# :figures: p_held, p_held, p_held, p_offered, uplift, uplift

# %% [markdown]
# Recall takes one more step. If 40% of the holdout left, then about 400 of all the 1,000 flagged
# customers would have left. Those are the catches. The misses are the unflagged customers who left,
# and we can simply count them, since they got no offer. If 100 of them left, recall is 400 / (400 +
# 100), or 0.80. Because we held out one flagged customer in five, each leaver in the holdout has
# stood for five catches.
# :figures: p_held, caught, n_held + n_offered, missed, caught, caught, missed
# :figures: caught / (caught + missed)

# %% tags=["show-code"]
n_held, n_offered, missed = 200, 800, 100
p_held, p_offered = 80 / n_held, 80 / n_offered

uplift = p_held - p_offered
caught = p_held * (n_held + n_offered)
print(f"An offer earns ${uplift * worth - cost:.2f}")
print(f"Precision {p_held:.2f}, recall {caught / (caught + missed):.2f}")

# %% [markdown] tags=["box"]
# Theorem: a random holdout measures the uplift
#
# **Assume** that each flagged customer has two outcomes, one if left alone and one if given the
# offer; that neither depends on what other customers get; and that the holdout is a random sample
# of the flagged.
#
# **Then** the holdout's share of leavers, minus the offered group's, is on average the true uplift
# among all the flagged.
#
# **Proof.** The holdout is a random sample, and it shows each member's first outcome. So on average
# its share is the share of *all* the flagged who would leave if left alone. The offered group is a
# random sample too, and it shows the second outcome. So on average its share is the share of all
# the flagged who would leave if given the offer. Subtract. ∎
#
# The second assumption fails if, say, customers pass their discount codes to friends.

# %% [markdown]
# Why must it be random? It is tempting to use the customers who scored just too low to be flagged,
# since they got no offer either. But they were less likely to leave in the first place, so the
# comparison mixes what the offer did with who was chosen. A lottery chooses two groups that differ
# only by luck, and we know how to measure luck.

# %% [markdown] tags=["slide"]
# ### Give or take
#
# As in lesson 8, a share $p$ among $n$ people has a standard error of $\sqrt{p(1-p)/n}$. The uplift
# is a difference of two shares, and each group has its own luck. The two pieces of luck often
# partly cancel, so we don't add the standard errors. We add their *squares*, and take the root:
#
# $$\text{standard error of the uplift} = \sqrt{\frac{0.4 \times 0.6}{200} + \frac{0.1 \times 0.9}{800}} = 0.036$$
#
# Two standard errors are 0.072, and at \$10 a customer that is \$0.72. So an offer earns
# **\$1.00, give or take \$0.72**.
# :figures: p_held, 1 - p_held, n_held, p_offered, 1 - p_offered, n_offered
# :figures: error(p_held, n_held, p_offered, n_offered), 2 * error(p_held, n_held, p_offered, n_offered)
# :figures: worth, 2 * worth * error(p_held, n_held, p_offered, n_offered), uplift * worth - cost
# :figures: 2 * worth * error(p_held, n_held, p_offered, n_offered)

# %% [markdown]
# A give or take is also called a **margin of error**. Even the low end of this one is above zero,
# so the offer pays, though we know only roughly how well.
#
# Now run the `churn` launch again, with one flagged customer in five held out. This time we use
# only what the company could really see. The function `error` is the formula above.


# %% tags=["slide", "show-code"]
def error(p_a, n_a, p_b, n_b):
    return np.sqrt(p_a * (1 - p_a) / n_a + p_b * (1 - p_b) / n_b)


held = flagged & (np.random.RandomState(0).rand(len(churn)) < 0.2)
offered = flagged & ~held
left = would_leave & ~offered  # what the database records

gap = left[held].mean() - left[offered].mean()
noise = error(left[held].mean(), held.sum(), left[offered].mean(), offered.sum())
profit, give_or_take = gap * worth - cost, 2 * noise * worth
print(f"An offer earns ${profit:.2f}, give or take ${give_or_take:.2f}")

# %% [markdown] tags=["same-slide"]
# The true figure, which we know only because the launch is make-believe, is \$1.83 an offer. It
# lies inside that interval. Offers go to 27% of the customers, so that is the \$0.49 a customer
# that was promised. The holdout has settled the puzzle: keep the model on.
# :figures: promised.precision() * worth - cost, flagged.mean(), promised.expected_value(values)

# %% [markdown] tags=["slide"]
# ### A real experiment
#
# In rural Malawi, people were tested for HIV. A lottery chose some of them to be offered a small
# cash reward for coming to collect their results. The economist Rebecca Thornton then counted who
# came.

# %% tags=["same-slide", "box"]
people, came = np.array([623, 2211]), np.array([211, 1745])
share = came / people
groups_of_two = {"group": ["no reward", "a reward"], "people": people, "came": came}
table(groups_of_two | {"share": share}, ".0%")

# %% [markdown]
# Without the control group, you might credit the reward with all of the 79% who came. But 34% came
# with no reward, so the uplift is 45 percentage points, give or take 4. That changes the price of a
# success. A reward is paid to everyone who comes, including those who would have come anyway. For
# every hundred people, 79 rewards are paid and 45 more people come. So each *extra* person who
# learns their result costs 79 / 45 rewards, or about 1.75.
# :figures: share[1], share[0], share[1] / (share[1] - share[0])

# %% [markdown] tags=["slide"]
# ### How large a holdout?
#
# A holdout is not free. Go back to the month that we worked by hand. Each customer held out goes
# without an offer that would have earned \$1, so our holdout of 200 cost \$200. That is the price
# of knowing whether the other offers pay.
# :figures: uplift * worth - cost, n_held, n_held * (uplift * worth - cost)

# %% tags=["same-slide"]
quiz.poll("four_times")

# %% [markdown] tags=["slide"]
# Our uplift's standard error had two terms under its square root. The holdout's term is more than
# ten times the offered group's, so for a rough size we can ignore the latter. Say that a share $p$
# of a holdout of $n$ people leave. To know the uplift to within a margin $m$, set
# $2\sqrt{p(1-p)/n} = m$ and solve for $n$:
#
# $$n = \frac{4\,p\,(1-p)}{m^2}$$
#
# With $p = 0.4$, a margin of 0.05 takes at least 384 people in the holdout.
# :figures: p_held, 0.05, 4 * p_held * (1 - p_held) / 0.05**2

# %% [markdown] tags=["same-slide", "answer"]
# The formula gives a number of people, not a share. A company that flags four times as many
# customers needs about the same number, which is a quarter of the old share.

# %% [markdown]
# The explorer starts at the month that we worked by hand, in which the offer persuaded three
# leavers in four to stay. The green band is the give or take for each size of holdout. An
# experiment, or *trial*, shows that the offer pays if its whole interval is above zero. The chance
# of that is the trial's **power**. Predict each result, then try it, and press Reset in between.
#
# 1. Hold out only 5%. Would a trial usually show that the offer pays?
# 2. Hold out 90%. Is that much better than 20%?
# 3. Let the offer persuade 55% of leavers, not 75%, so that it barely pays. Can 10,000 flagged
#    customers show it?
# :figures: 0.05, 0.9, n_held / (n_held + n_offered), 0.55, uplift / p_held, 10_000
# :try: held=0.05
# :try: held=0.9
# :try: persuaded=0.55; persuaded=0.55, flagged=10000

# %% tags=["slide"]
HoldoutExplorer()

# %% [markdown] tags=["answer"]
# With 5% held out, the power is only 28%. Most such trials would end in "we cannot tell", although
# the offer works well. Holding out 90% costs \$900 and hardly narrows the interval, because now the
# offered group is the small one. And an offer that barely pays is very hard to tell from one that
# barely loses: even with 10,000 flagged, the power is 38%. Luckily, that is also when a wrong
# decision costs least, and when the holdout is cheapest.
# :figures: 0.05, tried(held=0.05)["power"], 0.9, tried(held=0.9)["cost"], 10_000
# :figures: tried(persuaded=0.55, flagged=10000)["power"]

# %% [markdown] tags=["slide"]
# ### Recap of part 1
#
# - When an action works, it turns catches into false alarms. So don't score or retrain a model on
#   those labels as if nobody had acted.
# - A random **holdout** among the flagged gives the model's precision and the action's **uplift**.
# - An action earns uplift × worth − cost. Give it with its margin of error.
# - Before you launch, decide what margin you need, and work out the holdout's size from it.

# %% [markdown]
# ### Exercises for part 1

# %% [markdown] tags=["jupyter-only"]
# Replace each `...` and run the cell. The check says whether you are right, and why.

# %% [markdown]
# **1. What is a call worth?** A gym phones members whom its model expects to leave. A call costs
# \$4, and a member who stays is worth \$60. Of 2,000 flagged members, 400 were held out at random,
# and 120 of those left. The other 1,600 were called, and 320 of them left. What does a call earn,
# in dollars?
# :figures: 4, 60, 2000, 400, 120, 1600, 320

# %%
call_value = ...
quiz.check("call_value", call_value)

# %% [markdown]
# **2. Give or take.** In the same trial, 30% of the 400 left, and 20% of the 1,600. A member is
# worth \$60. What is the margin of error on a call's value, in dollars, at two standard errors? Can
# the gym be sure that its calls pay?
# :figures: 120 / 400, 400, 320 / 1600, 1600, 60

# %%
call_margin = ...
quiz.check("call_margin", call_margin)

# %% [markdown]
# **3. Recall after launch.** The gym flagged 2,000 members, and 120 of the 400 in its holdout left.
# Among the members who were not flagged, another 400 left. Estimate the model's recall.
# :figures: 2000, 120, 400, 400

# %%
live_recall = ...
quiz.check("live_recall", live_recall)

# %% [markdown]
# *This is a good place to stop.*

# %% [markdown] tags=["slide"]
# ## Part 2: What else do the records hide?
#
# The records of a live system mislead in three more ways. We will meet one at a company that must
# choose who gets its offer, one at a lender, and one at a music shop.

# %% [markdown] tags=["slide"]
# ### Who should get the offer?
#
# So far, we have measured one uplift for all the flagged customers together. Imagine four kinds of
# customer, and a churn model that knows their risks perfectly. The figures are made up.
#
# | customers | risk: share who leave with no offer |
# | :-- | --: |
# | moving abroad | 90% |
# | comparing prices | 50% |
# | happy as they are | 10% |
# | forgot that they subscribe | 5% |
# :figures: kinds["left alone"].iloc[0], kinds["left alone"].iloc[1], kinds["left alone"].iloc[2]
# :figures: kinds["left alone"].iloc[3]

# %% tags=["slide"]
quiz.poll("whom_to_call")

# %% [markdown]
# To find out, keep a holdout within each kind, and work out each kind's uplift just as in part 1.
# An offer still costs \$2, and a customer is still worth \$10.
# :figures: cost, worth

# %% tags=["slide", "answer", "box"]
kinds = pd.DataFrame(
    {"left alone": [0.9, 0.5, 0.1, 0.05], "offered": [0.85, 0.15, 0.07, 0.15]},
    index=[
        "moving abroad",
        "comparing prices",
        "happy as they are",
        "forgot that they subscribe",
    ],
)
pictures17.arrows(kinds)
show("Risk is where an arrow starts. Uplift is how far it moves to the left.")

# %% tags=["slide", "answer", "show-code"]
uplifts = kinds["left alone"] - kinds["offered"]
earnings = uplifts * worth - cost
table(
    {"uplift": uplifts, "an offer earns": earnings},
    {"uplift": ".2f", "an offer earns": "$.2f"},
)

# %% [markdown] tags=["answer"]
# **The likeliest to leave are not always the easiest to keep.** The perfect churn model sends its
# first offers to the people who are moving abroad, and loses \$1.50 on each. Only those who are
# comparing prices repay an offer. For the last kind the uplift is negative, because the offer
# reminds them to cancel.
# :figures: earnings["moving abroad"]

# %% [markdown] tags=["slide"]
# The general rule is to **act when uplift × worth is more than the cost**. Here, that takes an
# uplift above 0.2. If the offer always works, it keeps everyone who would have left, so a
# customer's uplift *is* their risk. The rule then becomes lesson 5's break-even. A model that
# predicts each person's uplift is an **uplift model**.
# :figures: cost / worth

# %% [markdown]
# Why doesn't everybody use one? Because it takes a great deal of data. Each uplift is a difference
# between two noisy shares, so a comparison of two uplifts carries the noise of four shares. Suppose
# that two kinds of customer both leave half the time, and that their true uplifts are 0.25 and
# 0.20. We simulate many trials, and count how often the better kind comes out ahead.
# :figures: 0.25, 0.2

# %% tags=["slide", "show-code"]
random = np.random.RandomState(0)
for size in (100, 400, 1600):  # people in each of the four groups
    a_held, a_offered, b_held, b_offered = (
        random.binomial(size, p, 10_000) for p in (0.5, 0.25, 0.5, 0.3)
    )
    right = np.mean(a_held - a_offered > b_held - b_offered)
    print(f"{4 * size:>5,} customers: the better kind wins {right:.0%} of trials")

# %% [markdown]
# The smallest trial picks the wrong kind, or ends in a tie, about one time in three. It takes
# thousands of customers to rank just two kinds reliably. With fewer than that, go on choosing
# customers by their risk. Keep a holdout, and measure the uplift separately for high and for
# middling scores.

# %% [markdown] tags=["slide"]
# ### Outcomes that you never see
#
# A lender's model flags 200 of 1,000 applicants, and they are refused. Of the 800 who get a loan,
# 40 go bad. How many of the refused would have gone bad? They got no loan, so nobody knows. When a
# decision controls which outcomes are seen, we have **selective labels**.
#
# | | would repay | would go bad |
# | :-- | --: | --: |
# | approved | 760 | 40 |
# | refused | ? | ? |
# :figures: 200, 1000, 1000 - 200, 800 - 40

# %% [markdown]
# To flag is to refuse, so the missing row holds every catch and every false alarm. The 40 bad loans
# are the misses. You can still fill in the row in the two most extreme ways, which gives
# **bounds**: the lowest and the highest that a figure could be. If all of the refused would have
# repaid, 4% of applicants are bad, and the model's recall is 0. If all would have gone bad, 24% are
# bad, and recall is 200 / 240, or 0.83. The truth must lie between those bounds, but they are too
# far apart to be of use. More applicants would not narrow them at all.
# :figures: 40 / 1000, (40 + 200) / 1000, 200, 40 + 200, 200 / 240

# %% [markdown] tags=["slide"]
# The cure is a holdout again: **approve a random few of those whom the model would refuse.** Say
# that we approve 1 in 10, which is 20 people, and 6 go bad. Each stands for 10 flagged applicants,
# so each gets a **weight** of 10:
#
# $$\text{recall} = \frac{6 \times 10}{6 \times 10 + 40} = 0.60$$
#
# A case's weight is one divided by the chance that we get to see its outcome. This is **inverse
# probability weighting**.
# :figures: 6 * 10 / (6 * 10 + 40)

# %% [markdown]
# Forget the weights, and you get 6 / 46, or 0.13, because you have seen all of the misses and only
# a tenth of the catches. We can check the method on `loans`, which holds 9,857 real loans whose
# outcomes are all known. Pretend that scores from 0.1 up are refused, apart from a random tenth. We
# repeat that lottery three hundred times, and estimate recall each time, with the weights and
# without.
# :figures: 6 / 46, len(loans), 0.1

# %% tags=["slide", "show-code"]
loans = ek.datasets.load_loans()
bad, refuse = loans["bad"].to_numpy(), loans["p_logistic"].to_numpy() >= 0.1
chance = np.where(refuse, 0.1, 1.0)  # of being approved, and so of being seen


def recall_seen(seed, weight):
    seen = np.random.RandomState(seed).rand(len(loans)) < chance
    return (weight * bad * refuse)[seen].sum() / (weight * bad)[seen].sum()


# %% tags=["slide", "box"]
recalls = {
    "unweighted": [recall_seen(seed, 1) for seed in range(300)],
    "weighted": [recall_seen(seed, 1 / chance) for seed in range(300)],
}
true_recall = ek.confusion_matrix(bad, refuse).recall()
pictures17.recalls(recalls, true_recall)
show(
    f"Over many trials, only the weighted recall centres on the truth, {true_recall:.2f}."
)

# %% [markdown]
# The unweighted estimates agree closely with each other, and they are all wrong. The weighted ones
# are right on average, but they scatter, since each rests on about 18 bad loans that were let
# through. So record every case's chance of being approved at the time of the decision, and give an
# interval. `ek.estimate` takes the weights as `sample_weight=`.
#
# These labels have a price, which is the money lost on loans that you expected to go bad. Sometimes
# the price is not yours to pay. Nobody should withhold a proven treatment, or pass a suspect
# aircraft part, to improve an estimate. In such cases, report the bounds, or ask an expert to
# examine a random few of the flagged cases and judge what would have happened.

# %% [markdown] tags=["slide"]
# ### A precision that keeps falling
#
# `shoppers` holds real customers of an online music shop, who first ordered in early 1997. A simple
# rule flags those who bought two or more CDs, as likely to come back. The customers who joined in
# one month are a **cohort**. It is now the last day of March, so what is the rule's precision in
# each cohort?

# %% tags=["slide", "show-code"]
shoppers = ek.datasets.load_shoppers().query("cds >= 2")
month = shoppers["joined"].dt.month.rename("month")
wait = shoppers["days_to_return"]  # NaN for those who never came back

today = pd.Timestamp("1997-03-31")
age = (today - shoppers["joined"]).dt.days
so_far = (wait <= age).groupby(month).mean()  # the share who are back by today
table({"precision so far": so_far}, ".2f")

# %% tags=["slide"]
quiz.poll("falling_precision")

# %% tags=["slide", "answer", "box"]
pictures17.maturing(shoppers, today)
show("The cohorts follow nearly the same curve. The dots mark 31 March.")

# %% [markdown] tags=["answer"]
# Nothing went wrong in March. The curves use later records, to show what share of each cohort was
# back after so many days. Each dot stands at its cohort's average age on 31 March. March's
# customers had simply had less time.

# %% [markdown] tags=["slide"]
# ### Labels that arrive late
#
# A customer who has come back will always be a positive, but one who has not is only a negative *so
# far*. Such an unfinished label is called **censored**. If you count it as a negative, you mark the
# model wrong for a customer who may still prove it right.

# %% [markdown] tags=["slide"]
# The cure is to put a **window** in the label, such as "came back within 30 days", and to score
# only the customers who have had all 30 days. Their labels are **mature**.
#
# | customer | joined | came back | label |
# | :-- | :-- | :-- | :-- |
# | A | 80 days ago | on day 12 | positive |
# | B | 60 days ago | on day 50 | negative: too late for the window |
# | C | 45 days ago | not yet | negative |
# | D | 10 days ago | on day 3 | leave out for now |
# | E | 5 days ago | not yet | leave out for now |

# %% [markdown]
# All five customers were flagged. We count A, B and C, and only A is positive, so precision is one
# in three. Why leave out D, whose label is already certain? Among those who joined in the last 30
# days, only the positives can be certain yet. If you keep D and drop E, you let in the good news
# and hold back the bad. Only the time since joining may decide who is counted.
#
# Now back to the real shoppers. By the end of April, all of them have had 30 days. The records go
# on long enough for us to try a window of a year as well.

# %% tags=["slide", "answer", "show-code"]
windows = {
    f"within {days} days": (wait <= days).groupby(month).mean() for days in (30, 365)
}
table({"on 31 March": so_far} | windows, ".2f")

# %% [markdown]
# With either window, the collapse is gone. The window is part of the metric, though: precision is
# 0.21 within a month and 0.52 within a year. A short window warns you of trouble sooner, and a long
# one is closer to what the business cares about. So use a short window on the dashboard, and a long
# one to work out what the model earns. Always say which you mean.
# :figures: (wait <= 30).mean(), (wait <= 365).mean()

# %% [markdown] tags=["slide"]
# ### Recap of part 2
#
# - Risk says who will leave. **Uplift** says whom you can keep, and it takes far more data to
#   learn.
# - With **selective labels**, the records give only **bounds**. Let a random few through, and
#   weight each by one over its chance of being seen.
# - A late label is **censored**, not negative. Fix a **window**, and score only **mature** cases.
# - Before you trust any live metric, ask: *why does this row have a label, and did we change it?*

# %% [markdown]
# ### Exercises for part 2
#
# **4. Whom to call.** A gym's call costs \$4, and a member who stays is worth \$60. A large trial
# gave the shares below. What does a call earn in each group, in dollars, in the order shown?
#
# | members | leave if left alone | leave if called |
# | :-- | --: | --: |
# | monthly | 30% | 16% |
# | injured | 80% | 75% |
# | absent | 10% | 13% |
# :figures: 4, 60, 0.3, 0.16, 0.8, 0.75, 0.1, 0.13

# %%
best_group = [..., ..., ...]
quiz.check("best_group", best_group)

# %% [markdown]
# **5. Bounds.** A bank's model blocked 1,000 of 10,000 payments. Of those that went through, 90
# were frauds. Nothing more is known of the blocked ones. What share of all the payments were
# frauds? Give the lowest that it could be, and then the highest.
# :figures: 1000, 10_000

# %%
fraud_bounds = [..., ...]
quiz.check("fraud_bounds", fraud_bounds)

# %% [markdown]
# **6. Mature labels.** This one needs Python. For some flagged customers, the array `age` holds the
# days since each joined. The array `wait` holds the days that each took to come back, or `nan` if
# they have not. Return the precision of "came back within `window` days", on mature labels only. A
# customer who joined exactly `window` days ago is mature, and a return on the last day counts.


# %%
def mature_precision(age, wait, window):
    return ...


quiz.check("mature_precision", mature_precision)

# %% [markdown]
# ## Take it home
#
# This needs no evalkit. The first function runs the lottery. It *hashes* each customer's id, which
# scrambles it into a number that looks random but never changes. So a customer stays in the same
# group on every run and on every machine.
#
# The second function prices the result. For the interval, it adds one imagined leaver and one
# stayer to each group. Otherwise a group with no leavers would have a standard error of zero.

# %%
from hashlib import sha256


def is_held_out(customer_id, share, trial="retention-1"):
    """Give each new trial a new name, so that it draws a new lottery."""
    digest = sha256(f"{trial}:{customer_id}".encode()).hexdigest()
    return int(digest, 16) / 2**256 < share


def action_value(held_left, held_total, acted_left, acted_total, worth, cost):
    """What one action earns, and the two ends of a 95% interval. Count mature cases only."""
    value = (held_left / held_total - acted_left / acted_total) * worth - cost
    n, m = held_total + 2, acted_total + 2
    p, q = (held_left + 1) / n, (acted_left + 1) / m
    margin = 1.96 * (p * (1 - p) / n + q * (1 - q) / m) ** 0.5
    return value, (p - q - margin) * worth - cost, (p - q + margin) * worth - cost


print(sum(is_held_out(customer, 0.2) for customer in range(1000)), "of 1,000 held out")
earns, low, high = action_value(80, 200, 80, 800, worth=10, cost=2)  # yours go here
print(f"An action earns {earns:.2f} (95% interval: {low:.2f} to {high:.2f})")

# %% [markdown]
# ## Further reading
#
# - Eva Ascarza, "Retention futility: targeting high-risk customers might be ineffective", *Journal
#   of Marketing Research* (2018). Two field experiments in which the likeliest leavers were not the
#   best targets.
# - Rebecca Thornton, "The demand for, and impact of, learning HIV status", *American Economic
#   Review* (2008). The experiment in Malawi.
# - Olivier Chapelle, "Modeling delayed feedback in display advertising", *KDD* (2014). How to model
#   the delay itself, when you cannot wait for labels to mature.

# %% [markdown]
# **The other electives:** [16. Language models](16_language_models.ipynb) and
# [18. Spans, boxes and rankings](18_spans_boxes_and_rankings.ipynb).
#
# *Data: `churn` and `loans` come from the R package modeldata, and `shoppers` from CDNOW's records
# in the package Lifetimes. The Malawi counts are from Thornton's data in the package causaldata.
# See [the credits](../evalkit/datasets/CREDITS.md).*
