# %% [markdown] tags=["slide"]
# # 15. Capstone: from table to memo
#
# It is December 2009, and you have just joined a bank that sells savings deposits by telephone.
# Each month brings a list of clients, and the team is now too small to call them all. Your manager
# has heard that a model could choose. **She wants one page: what should we do, and how sure
# are you?**

# %% [markdown]
# This time nobody leads you through. You will price the outcomes, find the leaks, fit and
# calibrate a model, spend a budget, test it on a year that you have not seen, and write the page.
#
# The job takes about five hours, in eight parts. Each part ends at a place to stop, and holds one
# or two of the nine milestones. It builds on lessons 5 and 7 to 12.
#
# | part | milestones | time |
# | :-- | :-- | --: |
# | 1. What is the decision? | Price the outcomes, and find the leaks | 20 minutes |
# | 2. Who is likely to say yes? | Fit a model | 40 minutes |
# | 3. How likely, today? | Calibrate it | 40 minutes |
# | 4. Whom do we call? | Spend the budget | 45 minutes |
# | 5. Did it work? | Give an interval | 40 minutes |
# | 6. Who is passed over? | Check the groups | 40 minutes |
# | 7. When will it go stale? | Set an alarm | 40 minutes |
# | 8. What do you advise? | Write the memo | 40 minutes |
#
# Each milestone has a check, which tests how your work *behaves*, so any model will do. No check
# can test everything, so when you pass one, it tells you what is left for you to judge.

# %% [markdown] tags=["jupyter-only"]
# Add as many cells as you need. If you are stuck, each check has a hint, and
# `quiz.solution("values")`, with the check's own name, shows a worked step.
#
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first: the outputs are kept, but Python has
# forgotten them.*

# %%
import numpy as np
import pandas as pd

import evalkit as ek
from evalkit.course import Quiz, show
from evalkit.course.lessons import pictures15 as pictures
from evalkit.course.lessons.job15 import monthly_lists

ek.plots.use_style()
quiz = Quiz("15")

# %% [markdown] tags=["slide"]
# ## Part 1: What is the decision?
#
# Here is your brief.
#
# - Calling a client costs \$12 in staff time, however many tries it takes and whatever the answer.
# - A deposit brings the bank \$30. Clients who are not called do not open one.
# - The team can call at most 30% of each month's list, and chooses on the first of the month.
# - The team's own idea is a rule of thumb: call whoever said yes in an earlier campaign.
# :figures: client_cost, deposit_brings, budget

# %%
client_cost, deposit_brings, budget = 12, 30, 0.3

# %% [markdown]
# The calls are real: they are `bank`, in date order, without its ready-made scores. The manager,
# the prices and the budget are our own invention. The bank really called everyone on these lists,
# so we can replay any way of choosing among them.
#
# | column | what it records |
# | :-- | :-- |
# | `subscribed` | 1 if the client opened a deposit |
# | `when`, `month` | the month of the list, as `"2009-06"` and as `"jun"` |
# | `age`, `job`, `marital`, `education` | who the client is |
# | `balance`, `default`, `housing`, `loan` | the client's account and debts |
# | `contact` | how the client is reached: mobile, landline or unknown |
# | `day` | the day of the month of this campaign's last call to the client |
# | `campaign` | how many calls this campaign made to the client, in all |
# | `duration` | the length of the last of them, in seconds |
# | `previous`, `pdays`, `poutcome` | earlier campaigns: how many calls, how many days ago (−1 for never), and how they ended |

# %% [markdown] tags=["slide"]
# ### Three stretches of time
#
# You will fit the model on **`history`**, and make every choice on **`recent`**. The following year
# is the test, and it stays **`sealed`** until part 5. For now you have only its dates.

# %%
history = monthly_lists().query("when < '2009-06'")
recent = monthly_lists().query("'2009-06' <= when <= '2009-11'")
sealed = monthly_lists().query("when > '2009-11'")[["when"]]

# %% tags=["same-slide"]
pictures.timeline(history, recent, sealed)
show("From mid-2009 the lists were far shorter, and a far larger share said yes.")

# %% tags=["box"]
for name, rows in {"history": history, "recent": recent}.items():
    share = rows["subscribed"].mean()
    print(f"{name}: {len(rows):,} clients, of whom {share:.0%} said yes")

# %% [markdown] tags=["slide"]
# Here is the difficulty. You have 39,752 clients to learn from, of whom 7% said yes. But the world
# has drifted: of the 2,638 recent ones, 39% did. The data do not say why. (The two tall bars among
# the earlier yeses come from very short lists.) Expect a modest model, and remember that "keep it
# simple" can be the right advice.
# :figures: len(history), history["subscribed"].mean(), len(recent), recent["subscribed"].mean()
#
# Before any model, meet the baseline that you must beat: the team's rule of thumb, on the recent months.

# %% tags=["same-slide"]
thumb = ek.confusion_matrix(recent["subscribed"], recent["poutcome"] == "success")
thumb_calls = thumb.tp + thumb.fp
print(f"The rule calls {thumb_calls} clients, {thumb_calls / len(recent):.0%} of all")
print(f"Its precision is {thumb.precision():.0%}, and its recall {thumb.recall():.0%}")

# %% [markdown] tags=["same-slide"]
# Of the 398 clients that it picks, 64% say yes. But it calls only 15% of the clients, which is half
# of what the budget allows, and it finds only 25% of the yeses. There seems to be room for a model.
# :figures: thumb_calls, thumb.precision(), thumb_calls / len(recent), thumb.recall()

# %% [markdown]
# **First, by hand.** A call costs 12 dollars, and a deposit brings 30. At what chance of a yes does
# a call just pay for itself?

# %%
even_chance = ...
quiz.check("even_chance", even_chance)

# %% [markdown]
# ### Milestone 1. Price the outcomes
#
# Turn the brief into a value matrix, where a flag is a call and a positive is a yes. Then set its
# break-even beside the recent prevalence. Would calling everybody pay?
# ([Lesson 5](05_value_matrices.ipynb).) This one needs Python.

# %%
values = ...
quiz.check("values", values)

# %% [markdown]
# ### Milestone 2. Find the leaks
#
# Picture the first of the month, with the list in your hand. No calls have been made yet. Which
# columns, besides the outcome, could not have been filled in? List their names. One of them is a
# very strong predictor, but a search for strong columns will not find the rest.
# ([Lesson 12](12_choosing_a_model.ipynb).) This one needs Python.

# %%
leaks = ...
quiz.check("leaks", leaks)

# %% [markdown]
# **This is a good place to stop.** You know what a call is worth, and which columns you may use.

# %% [markdown] tags=["slide"]
# ## Part 2: Who is likely to say yes?
#
# **Milestone 3. Fit a model.** Fit anything you like on `history` alone, and compare at least two
# candidates on `recent`. Then wrap the winner in `score`, which takes some rows of a list and
# returns one number for each, higher for a likelier yes.

# %% [markdown]
# Fit outside the function, so that the fitting runs only once. This one needs Python. There are
# three things to know before you start.
#
# - One month's list may lack some kinds of job, and `pd.get_dummies` would then make fewer columns.
#   scikit-learn's `OneHotEncoder` remembers the kinds that it was fitted on. Start your pipeline
#   with
#   `make_column_transformer((OneHotEncoder(handle_unknown="ignore"), words), (StandardScaler(), numbers))`,
#   where `words` and `numbers` are your lists of column names. It drops every other column. Import
#   it from `sklearn.compose`, and the other two from `sklearn.preprocessing`.
# - A column can be free of leaks and still be a poor choice. In
#   [lesson 7](07_calibration_and_base_rates.ipynb), `month` and `contact` mostly told the model
#   when a call was made, and what it learnt from them did not last.
# - Lesson 12 chose by log loss. Here the prevalence has moved, so every candidate's scores will be
#   too low. Compare how well they rank, by AUC, and leave the calibration for part 3. Do not expect
#   a high AUC.


# %%
def score(rows):
    return ...


quiz.check("score", score)

# %% [markdown]
# **This is a good place to stop.** You can put a list in order, but you cannot yet say which calls will pay.

# %% [markdown] tags=["slide"]
# ## Part 3: How likely, today?
#
# **Milestone 4. Calibrate it.** Draw a reliability diagram of your scores on `recent`. Then write
# `chance`, which takes the same rows as `score`, and returns probabilities that you could compare
# with break-even today. ([Lesson 7](07_calibration_and_base_rates.ipynb).)

# %% [markdown]
# Learn the correction from `recent` alone. `CalibratedClassifierCV` normally refits the model that
# you give it. To keep your model as it is, and learn only the repair to its scores, fit
# `CalibratedClassifierCV(FrozenEstimator(model))`. Import `FrozenEstimator` from `sklearn.frozen`.
# This one needs Python.


# %%
def chance(rows):
    return ...


quiz.check("chance", chance)

# %% [markdown]
# **This is a good place to stop.** Each client now has a chance that you can turn into dollars.

# %% [markdown] tags=["slide"]
# ## Part 4: Whom do we call?
#
# Two things limit the calls. The team has only so much time, and a call below break-even loses money.
# So call the likeliest clients first, and stop at whichever limit you meet first.

# %% [markdown]
# **First, by hand.** Two lists have ten clients each, so the budget allows three calls from each.
# On the first list, the best five chances are 0.7, 0.55, 0.5, 0.45 and 0.3. On the second they are
# 0.6, 0.44, 0.35, 0.3 and 0.25. Break-even is 0.4. How many calls do you make from each? Give a
# list of two counts.
# :figures: 0.7, 0.55, 0.5, 0.45, 0.3, 0.6, 0.44, 0.35, 0.3, 0.25, client_cost / deposit_brings

# %%
calls_made = ...
quiz.check("calls_made", calls_made)

# %% [markdown]
# A *policy* is a function that takes one month's list and says whom to call. The helper `replay`
# runs a policy on each month in turn, and returns a flag for every row. Once you have written
# yours, try `replay(call, recent)`.


# %%
def replay(policy, rows):
    flags = pd.Series(False, index=rows.index)
    for _, clients in rows.groupby("when"):
        flags[clients.index] = np.asarray(policy(clients), dtype=bool)
    return flags


# %% [markdown]
# **Milestone 5. Spend the budget.** Write the policy. `call` takes **one month's** list and returns
# True for each client to call. Round the budget down to a whole number of calls. If clients tie for
# the last places, call just enough of them to fill it. `Series.rank(method="first")` gives tied
# clients different places. The check compares your calls with your own `chance`.
# ([Lesson 9](09_budgets_and_stakes.ipynb).) This one needs Python.


# %%
def call(rows):
    return ...


quiz.check("call", call)

# %% [markdown]
# **This is a good place to stop.** Before you do, write down what you expect your policy to earn.

# %% [markdown] tags=["slide"]
# ## Part 5: Did it work?
#
# It is time to open the sealed year, as `future`. **From here on, change nothing in parts 1 to 4.**
# If you do, `future` is no longer a test, and your memo must say so.

# %%
future = monthly_lists().query("when > '2009-11'")

# %% [markdown]
# **Milestone 6. Give an interval.** `lead` takes the outcomes and two sets of flags. It returns the
# low and high ends of a 95% interval for how much more `ours` earns than `theirs`, in dollars for
# each client on the lists. ([Lesson 8](08_honest_thresholds.ipynb).) This one needs Python.
# :figures: 0.95
#
# Then use `replay` and `lead` on `future`, to compare your policy with calling nobody, with calling
# at random, and with the rule of thumb. Write each rival as a policy too, and keep it within the
# same monthly budget.


# %%
def lead(yes, ours, theirs):
    return ...


quiz.check("lead", lead)

# %% [markdown]
# **This is a good place to stop.** You know what your policy earned, and which rivals it clearly beat.

# %% [markdown] tags=["slide"]
# ## Part 6: Who is passed over?
#
# A client who is not called never hears of the offer. Does that happen to some kinds of client more
# than to others?

# %% [markdown]
# **Milestone 7. Check the groups.** `reached` takes outcomes, flags and a group for each client. It
# returns each subgroup's recall, as a dict or a Series. Use it on `future`, for your policy and for
# the rule of thumb. Start with age bands, and add any other groups that you think matter. Before
# you report a gap, ask `ek.estimate` whether it could be luck.
# ([Lesson 11](11_your_own_model.ipynb).) This one needs Python.


# %%
def reached(yes, called, group):
    return ...


quiz.check("reached", reached)

# %% [markdown]
# **This is a good place to stop.** You can say whom each policy leaves out.

# %% [markdown] tags=["slide"]
# ## Part 7: When will it go stale?
#
# The world drifted once, and will again. In real use you will learn the outcome only for clients
# whom you called, so you can watch precision and calibration, but not recall.
#
# Add up the chances $p$ of a month's called clients, and you have the number of yeses to expect.
# Luck moves the real number by a standard deviation of $\sqrt{\sum p(1-p)}$. A gap of much more
# than two standard deviations is seldom luck.

# %% [markdown] tags=["box"]
# Theorem: how far luck can move a month's count
#
# **Assume** that the chances $p_1, \dots, p_n$ are right, and that clients decide independently.
#
# **Then** the number of yeses $Y$ has mean $m = \sum p_i$ and variance $s^2 = \sum p_i (1 - p_i)$.
# It lands $k s$ or more from $m$ with probability at most $1 / k^2$.
#
# **Proof.** One client's answer, 0 or 1, has mean $p_i$ and variance $p_i (1 - p_i)$. Means add, and
# so do the variances of independent answers. If a share $q$ of months land that far out, they alone
# put $q k^2 s^2$ into the mean of $(Y - m)^2$, which is $s^2$. So $q \le 1 / k^2$. ∎
#
# That is Chebyshev's inequality, and it is cautious. With dozens of calls $Y$ is close to a bell
# curve, and lands more than $2s$ out in about one month in twenty.

# %% [markdown]
# **First, by hand.** You call 64 clients, and give each a chance of one half. Only 20 say yes. By
# how many standard deviations did the month fall short?

# %%
shortfall = ...
quiz.check("shortfall", shortfall)

# %% [markdown]
# **Milestone 8. Set an alarm.** `alarm` takes one month's called clients: their outcomes, and the
# chances that you gave them. It returns True if it is time to recalibrate. The check makes up
# months of 60 calls and of 600. When the chances are right, the alarm may ring in one month out of
# ten at most. When they are far too high, or far too low, it must usually ring. This one needs
# Python.
# :figures: 600
#
# Then run it on each month of `future`. When would it first have rung?


# %%
def alarm(yes, chances):
    return ...


quiz.check("alarm", alarm)

# %% [markdown]
# **This is a good place to stop.** You have every figure that the memo needs.

# %% [markdown] tags=["slide"]
# ## Part 8: What do you advise?
#
# **Milestone 9. Write the memo.** It is one page, for a reader who has never heard of AUC. Start
# each of its five paragraphs with one of these words.
#
# - **Advice:** what to do on Monday.
# - **Worth:** what it earns, how sure you are, and what it beats.
# - **Assumptions:** the prices, the data and the columns that you left out.
# - **Groups:** who is passed over.
# - **Watch:** what to look at each month, and when to retune.

# %% [markdown]
# Write it as an f-string, so that its figures come from your code. The check looks for the five
# paragraphs, but cannot tell whether they are true. This one needs Python.

# %%
memo = ...
quiz.check("memo", memo)

# %% [markdown]
# ### Mark your own work
#
# Give each row 2 points if it is all true, 1 if partly, and 0 if not. A model that loses to the rule
# of thumb can earn full marks. A memo that hides the loss cannot. For one worked answer, run
# `make solutions LESSON=15` and open the notebook in `solutions/`.
#
# | | for full marks |
# | :-- | :-- |
# | Prices | Each outcome is counted once, and the memo says what other prices would change. |
# | Leaks | Every column was judged by when it becomes known. |
# | Model | At least two candidates were compared, on later rows than they were fitted on. |
# | Policy | Calibration was looked at. The policy keeps to break-even and to each month's budget. |
# | Evidence | The test was opened once. Each rival has a paired interval. |
# | Groups | Gaps come with intervals, and the memo says whom they hurt. |
# | Watch | The alarm uses only what will be known, and says what to do when it rings. |
# | Memo | The advice comes first, in plain words, and claims no more than the evidence. |

# %% [markdown] tags=["slide"]
# ### Takeaways
#
# - Start from the decision: its prices, its budget, and the moment when it is made.
# - That moment tells you what is **target leakage**, and how to split the rows.
# - A model must beat the best simple **baseline**, not just doing nothing.
# - A **confidence interval** allows for luck, but not for **drift**. To catch that, check the
#   results every month.

# %% [markdown]
# ## Take it home
#
# Now do the job on a table of your own. The nine milestones and the marking are the same, and your
# `reached` and `alarm` carry over as they are. The checks were written for the bank's data, so on
# your own table only the memo's check is of use. Answer these before you fit:
#
# 1. What action does a flag trigger, and who can tell you what each outcome is worth?
# 2. At what moment is the decision made, and which columns exist by then?
# 3. What is done today? That is your baseline.
# 4. Will the model meet later cases, or new people? Split by time or by group to match.
# 5. Whose outcomes are missing from the table, and who could be hurt?
#
# This skeleton runs as it stands. Replace the lines marked "your". Keep private data off Binder.
# On this example the interval for the lead includes zero: the model has not shown that it beats the
# present rule, and the memo would say so.

# %%
import pandas as pd
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import evalkit as ek

data = ek.datasets.load_churn()  # your table, oldest row first
known = ["total_day_minutes", "number_customer_service_calls"]  # your columns, no leaks
X, y = data[known], data["churned"]  # your labels, as 0 and 1
today = data["number_customer_service_calls"] >= 4  # your present rule
prices = ek.ValueMatrix.binary(tn=0, fp=-2, fn=0, tp=8)  # your prices, as gains
most = 0.3  # your budget, as a share of the cases

a, b = int(0.6 * len(y)), int(0.8 * len(y))  # fit before a, choose before b, test after
fitted = make_pipeline(StandardScaler(), LogisticRegression()).fit(X[:a], y[:a])
curve = CalibratedClassifierCV(FrozenEstimator(fitted)).fit(X[a:b], y[a:b])
p = curve.predict_proba(X[b:])[:, 1]

place = pd.Series(p).rank(ascending=False, method="first").to_numpy()
flagged = (p >= prices.break_even()) & (place <= most * len(p))

earns = prices.realized(y[b:], flagged)
ends = ek.bootstrap_difference(y[b:], flagged, today[b:], prices)
print(f"Flags {flagged.mean():.0%}, and earns {earns:.2f} a case")
print(f"Lead over the present rule: {ends[0]:.1f} to {ends[1]:.1f}")

# %% [markdown]
# ## Further reading
#
# - Moro, Cortez and Rita (2014), "A data-driven approach to predict the success of bank
#   telemarketing". The same job, by the researchers who published these calls.
# - Margaret Mitchell and others, [Model Cards for Model
#   Reporting](https://research.google/pubs/pub48120) (2019). A standard form for the page that
#   travels with a model: what it is for, and how it does for each group.

# %% [markdown]
# **Next:** you have done the whole job. Three electives take it further, and you can read them in any order.
#
# - [16. Language models](16_language_models.ipynb): how to judge a prompt as a classifier.
# - [17. After launch](17_after_launch.ipynb): how to keep measuring once your actions change the outcomes.
# - [18. Spans, boxes and rankings](18_spans_boxes_and_rankings.ipynb): how to count mistakes when
#   there are no true negatives.
#
# For short answers to paste into your own work, see [A. Recipes](A_recipes.ipynb).
#
# *Data: `bank` is Bank Marketing (Moro, Rita and Cortez, 2014), and `churn` comes from the R
# package modeldata. See [the credits](../evalkit/datasets/CREDITS.md).*
