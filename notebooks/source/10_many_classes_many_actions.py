# %% [markdown] tags=["slide"]
# # 10. Many classes, many actions
#
# A computing centre sorts jobs into four queues by how long they will run: very fast (VF),
# fast (F), moderate (M) and long (L).
#
# For one job, the model says VF 50%, F 30%, M 20%, and no chance of L. **Which queue should
# it join?**
# :figures: job[0], job[1], job[2]

# %% [markdown]
# With two classes, a threshold turned a probability into a decision. With four there is no
# single number to cut, and we need the rule that was behind the threshold all along. By the
# end you will be able to:
#
# - price every kind of mistake, and choose the decision that costs least;
# - judge a model whose classes have an order;
# - add an action that is not a class, such as "send it to a person", and check that it pays.
#
# Part 1 takes about 30 minutes, and part 2 about 30. They build on
# [value matrices](05_value_matrices.ipynb), [calibration](07_calibration_and_base_rates.ipynb) and
# [intervals](08_honest_thresholds.ipynb).

# %% [markdown] tags=["jupyter-only"]
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first: the outputs are kept, but Python has forgotten them.*

# %%
import numpy as np
import pandas as pd

import evalkit as ek
from evalkit.course import Quiz, show, table
from evalkit.course.lessons import pictures10 as pictures

ek.plots.use_style()
quiz = Quiz("10")

# %% [markdown] tags=["slide"]
# ## Part 1: Which decision costs least?
#
# ### A price for every mistake
#
# Not all mistakes are equally bad. A short job in a slow queue merely waits, which costs 1
# penalty point. But a slow job in one of the two fast queues holds up everything behind it. That
# costs 5 points, or 10 for a long job in the very fast queue. Any other mistake costs 1.

# %% [markdown]
# These costs come from Kuhn and Johnson (2013), whose data we use below. As always, the true
# classes are the rows. evalkit works in values, so `from_costs` changes the signs, and the
# picture shows a cost of 10 as −10.

# %% tags=["slide"]
queues = ["VF", "F", "M", "L"]
costs = np.array([[0, 1, 1, 1], [1, 0, 1, 1], [5, 5, 0, 1], [10, 5, 1, 0]])
values = ek.ValueMatrix.from_costs(costs, labels=queues)

ek.plots.value_matrix(values, unit="")
show("The costly mistakes are at the bottom left: slow jobs sent to fast queues.")

# %% tags=["same-slide"]
quiz.poll("which_queue")
# :figures: job[0], job[1], job[2]

# %% [markdown] tags=["slide"]
# ### Price each decision, then choose
#
# Suppose that we send the job to VF. Half of the time that is right, and costs nothing. Three
# times in ten the job is F, which costs 1, and twice in ten it is M, which costs 5. The average,
# $0.3 \times 1 + 0.2 \times 5 = 1.3$, is that decision's **expected cost**. Do the same down each
# column.
# :figures: job[1], job[2], expected[0]

# %% [markdown] tags=["same-slide", "answer"]
# | true class | probability | send to VF | to F | to M | to L |
# | :-- | --: | --: | --: | --: | --: |
# | VF | 0.5 | 0 | 1 | 1 | 1 |
# | F | 0.3 | 1 | 0 | 1 | 1 |
# | M | 0.2 | 5 | 5 | 0 | 1 |
# | **expected cost** | | 1.3 | 1.5 | **0.8** | 1.0 |
# :figures: job[0], job[1], job[2], expected[0], expected[1], expected[2], expected[3]

# %% [markdown] tags=["same-slide", "answer"]
# That settles the puzzle. The job goes to M, although we expect that to be wrong four times
# in five, because those mistakes are cheap.

# %% [markdown]
# In NumPy, `@` does all the multiplying and adding. In evalkit, `decide` also picks the cheapest.
# It needs to know which probability belongs to which class, so name them with `classes=`. Take
# care here: scikit-learn sorts its columns alphabetically (F, L, M, VF), while ours run from
# short to long.

# %% tags=["slide", "show-code", "answer"]
job = np.array([0.5, 0.3, 0.2, 0.0])
expected = job @ costs

print(f"Expected costs: {expected.round(2)}")
print(f"Send the job to {values.decide([job], classes=queues)[0]}")

# %% [markdown] tags=["slide"]
# **Take the decision with the lowest expected cost**, which is the highest expected value.
# This is lesson 5's **Bayes decision rule**. With two classes, it tells you to cut at break-even.

# %% [markdown] tags=["box"]
# No rule costs less on average than the Bayes decision rule
#
# **Assume** that $p_k(x)$ is the true probability of class $k$ for a case with features $x$,
# that action $a$ on class $k$ costs $C_{ka}$, and that each case is decided on its own, with
# no budget. The expected cost of an action is $R(a, x) = \sum_k p_k(x) \, C_{ka}$.
#
# **Then** a rule $a^*(x)$ that takes the action with the smallest $R(a, x)$ has the lowest
# average cost of all rules that see only $x$.
#
# **Proof.** Take any other rule $a(x)$. Among cases with features $x$, it costs $R(a(x), x)$ on
# average, and $R(a(x), x) \ge R(a^*(x), x)$ by the choice of $a^*$. What holds for every $x$
# holds for the average over $x$. ∎
#
# If every mistake costs 1, then $R(a, x) = 1 - p_a(x)$, and the rule picks the likeliest class.

# %% [markdown]
# What would the rule do with other probabilities? If we leave out L, we can draw every possible
# mix of the other three as a point in a triangle. At a corner, the model is sure of that class.
# Halfway along a side, it is torn between two classes, and in the centre all three are equally
# likely. We colour each point by the queue that it is sent to.

# %% tags=["same-slide"]
pictures.decision_regions(values, job)
show("The costs move the borders, so a job's likeliest class need not be its queue.")

# %% [markdown]
# On the left we choose the likeliest class, and the three queues share the triangle equally. On
# the right we choose by cost, and M takes most of it. The fast queues keep only a strip along the
# bottom, where a job is very unlikely to be M. With two classes, the prices placed a threshold.
# With more, they place these borders.

# %% [markdown] tags=["slide"]
# ### Real jobs: less accurate, and cheaper
#
# `jobs` holds 4,331 real computing jobs, each scored by a logistic regression that never saw
# it. We compare the likeliest class, which is what a scikit-learn model's `predict` gives,
# with the cheapest decision.
# :figures: len(jobs)

# %%
jobs = ek.datasets.load_jobs()
length = jobs["length"].to_numpy()
p = jobs[["p_VF", "p_F", "p_M", "p_L"]].to_numpy()

likeliest = np.array(queues)[p.argmax(axis=1)]
cheapest = values.decide(p, classes=queues)

# %% [markdown]
# We judge the decisions as in lesson 5, by adding up shares times costs, though now there are
# sixteen cells. `values.realized` does that sum. The first two rules below are baselines, which
# need no model.

# %% tags=["same-slide", "box"]
rules = {
    "everything to VF": np.full(len(jobs), "VF"),
    "everything to M": np.full(len(jobs), "M"),
    "likeliest class": likeliest,
    "cheapest decision": cheapest,
}
judged = pd.DataFrame(index=list(rules))
judged["accuracy"] = [(length == sent).mean() for sent in rules.values()]
judged["cost per job"] = [-values.realized(length, sent) for sent in rules.values()]
table(judged)

# %% [markdown] tags=["same-slide"]
# The cost falls by a third, from 0.618 to 0.413, while accuracy falls from 0.746 to 0.650.
# :figures: judged.iloc[2, 1], judged.iloc[3, 1], judged.iloc[2, 0], judged.iloc[3, 0]

# %% [markdown]
# To see where the saving comes from, compare the two confusion matrices. To see whether it could
# be luck, take lesson 8's paired interval.

# %% tags=["slide"]
pictures.side_by_side(length, {"Likeliest": likeliest, "Cheapest": cheapest}, queues)
show("The costly mistakes (boxed) nearly vanish. In exchange, many F jobs go to M.")

# %%
saved = ek.bootstrap_difference(length, cheapest, likeliest, values, random_state=0)
print(f"Saving per job, 95% interval: {saved[0]:.2f} to {saved[1]:.2f}")

# %% [markdown]
# We have accepted about twice as many cheap mistakes in order to be rid of most of the costly
# ones, and the interval for the saving is far from zero. Anyone who watches only accuracy will
# think that the model has broken, so warn them first.
#
# The saving is this large because the costs are very unequal. If every mistake costs the same,
# the cheapest decision *is* the likeliest class, and there is nothing to save.

# %% [markdown] tags=["slide"]
# ### Classes that have an order
#
# Our queues run from short to long. Classes with an order are called **ordinal**: other examples
# are star ratings, exam grades and the stages of a disease. Here are six jobs and two models.
#
# | truth | VF | VF | F | F | M | M |
# | :-- | :-: | :-: | :-: | :-: | :-: | :-: |
# | near model | VF | **F** | **VF** | F | M | M |
# | wild model | VF | **M** | F | F | **VF** | M |
#
# Both get four right, so accuracy cannot tell them apart. But the near model's mistakes are one
# step out, and the wild model's are two.

# %% [markdown] tags=["slide"]
# To tell them apart, we need a cost that grows with the distance. When nobody has named a price,
# the custom is to charge the *square* of the number of steps. The near model then costs
# $(1 + 1)/6 = 1/3$ a job, and the wild one $(4 + 4)/6 = 4/3$.
#
# Is that good? For a baseline, shuffle the model's answers, so that each goes to a random job.
# What they then cost on average is the *cost of chance*. **Weighted kappa** is the share of that
# cost which the model avoids:
#
# $$\text{weighted kappa} = 1 - \frac{\text{the model's cost}}{\text{the cost of chance}}$$

# %% [markdown] tags=["slide"]
# Here each class makes up a third of the truth, and a third of each model's answers. So after a
# shuffle, all nine pairs of a true class and an answer are equally likely. Three of the pairs are
# right, and cost 0. Four are one step out, and cost 1. Two are two steps out, and cost 4. The
# cost of chance is their mean, $12/9 = 4/3$.
#
# - The near model's kappa is $1 - \frac{1/3}{4/3} = 0.75$.
# - The wild model's kappa is $1 - \frac{4/3}{4/3} = 0$, which is no better than chance.
# :figures: kappa(six, near)

# %% [markdown]
# A perfect model scores 1.
#
# Usually the classes are not equally common, and then neither are the pairs. Suppose that half of
# the jobs are VF, and that a fifth of the answers are M. A shuffle pairs a VF job with the answer
# M one time in ten, since $1/2 \times 1/5 = 1/10$. That mistake costs 4, so it adds $4/10$ to the
# cost of chance. Do the same for every pair, and add them up.

# %% [markdown]
# scikit-learn calls the squared steps `"quadratic"` weights. Always give it `labels=` in their
# true order, or it will count the steps along the alphabet.

# %% tags=["slide", "show-code"]
from sklearn.metrics import cohen_kappa_score


def kappa(truth, answers):
    return cohen_kappa_score(truth, answers, labels=queues, weights="quadratic")


six = ["VF", "VF", "F", "F", "M", "M"]
near, wild = ["VF", "F", "VF", "F", "M", "M"], ["VF", "M", "F", "F", "VF", "M"]
print(f"Near model {kappa(six, near):.2f}, wild model {kappa(six, wild):z.2f}")

# %% [markdown] tags=["slide"]
# So weighted kappa has a table of costs inside it. Here it is beside ours. Each entry lists the
# costs of sending that class to VF, F, M and L.
#
# | true class | kappa's costs | our costs |
# | :-- | :-: | :-: |
# | VF | 0, 1, 4, **9** | 0, 1, 1, **1** |
# | F | 1, 0, 1, 4 | 1, 0, 1, 1 |
# | M | 4, 1, 0, 1 | 5, 5, 0, 1 |
# | L | **9**, 4, 1, 0 | **10**, 5, 1, 0 |

# %% tags=["same-slide"]
for name, sent in {"Likeliest class": likeliest, "Cheapest decision": cheapest}.items():
    cost = -values.realized(length, sent)
    print(f"{name}: weighted kappa {kappa(length, sent):.2f}, cost per job {cost:.2f}")

# %% [markdown]
# On the real jobs, kappa prefers the likeliest class, although that rule costs the centre more.
# The bold numbers show why. Kappa charges the same for a very fast job in the long queue as for
# the reverse, while to the centre one is ten times as bad as the other. Our cheapest decisions
# lean towards the slow queues on purpose, and kappa punishes them for it.
#
# Report weighted kappa when the two directions really are equally bad, or when your field expects
# it. When you know the prices, decide by them.

# %% [markdown] tags=["slide"]
# ### Recap of part 1
#
# - The **Bayes decision rule** covers any number of classes: take the lowest expected cost.
# - The best decision is often not the likeliest class, so accuracy may fall as you improve.
# - For **ordinal** classes, **weighted kappa** charges far mistakes more than near ones. Its prices
#   are the same in both directions, and yours may not be.

# %% [markdown]
# ### Exercises for part 1

# %% [markdown] tags=["jupyter-only"]
# Replace each `...` and run the cell. The check says whether you are right, and why.

# %% [markdown]
# **1. By hand.** Another job is VF with probability 0.6, F with 0.1, M with 0.1 and L with 0.2.
# What is the expected cost of each queue? Give a list, in the order VF, F, M, L.
#
# | true class | send to VF | to F | to M | to L |
# | :-- | --: | --: | --: | --: |
# | VF | 0 | 1 | 1 | 1 |
# | F | 1 | 0 | 1 | 1 |
# | M | 5 | 5 | 0 | 1 |
# | L | 10 | 5 | 1 | 0 |
# :figures: another_job["VF"], another_job["F"], another_job["M"], another_job["L"]

# %%
another_job = {"VF": 0.6, "F": 0.1, "M": 0.1, "L": 0.2}

queue_costs = ...
quiz.check("queue_costs", queue_costs)

# %% [markdown]
# **2. Ordinal grades.** A model grades 20 essays. What is its weighted kappa, with squared steps
# as the costs?
#
# | true grade | graded fail | graded pass | graded merit | total |
# | :-- | --: | --: | --: | --: |
# | fail | 8 | 2 | 0 | 10 |
# | pass | 1 | 4 | 1 | 6 |
# | merit | 1 | 0 | 3 | 4 |
# | total | 10 | 6 | 4 | 20 |

# %%
essay_kappa = ...
quiz.check("essay_kappa", essay_kappa)

# %% [markdown]
# **3. In NumPy.** Write the Bayes decision rule: return the position of each case's cheapest
# action. `probabilities` has a row for each case and a column for each class. `costs` has a
# row for each class and a column for each action. This one needs Python.


# %%
def cheapest_actions(probabilities, costs):
    return ...


quiz.check("cheapest_actions", cheapest_actions)

# %% [markdown]
# This is a good place to stop. Part 2 uses the same jobs and the same costs.

# %% [markdown] tags=["slide"]
# ## Part 2: When should a person decide?
#
# ### An action that is not a class
#
# The rows of a value matrix are what may be true. Its columns are **actions**, the things that you
# may do, and they need not match the rows.
#
# Add a column called *ask*: a person picks the queue, always rightly, for a fee of 0.5. Letting
# a model decline to answer is called the **reject option**, or abstaining.
# :figures: fee


# %% tags=["same-slide"]
def with_person(column):
    wider = np.column_stack([costs, column])
    return ek.ValueMatrix.from_costs(wider, labels=queues, actions=[*queues, "ask"])


fee = 0.5
triage = with_person([fee, fee, fee, fee])
triage

# %% [markdown]
# The rule is still to take the lowest expected cost. Part 1's job cost 0.8 in its best queue,
# which is more than the fee, so it now goes to the person.
#
# Which other jobs do? Take a simple kind of job, which is long with probability $p$ and otherwise
# very fast. F and M are wrong for it either way, which leaves three sensible actions:
# :figures: expected.min()
#
# - Sending it to VF costs 10 if it is long, so the expected cost is $10p$.
# - Sending it to L costs 1 if it is very fast, so the expected cost is $1 - p$.
# - Asking costs 0.5, whatever $p$ is.
#
# Sending it to VF is cheaper than asking until $p = 0.05$. Sending it to L is cheaper than asking
# once $p$ passes 0.5. Between those two, asking is cheapest.
# :figures: fee, fee / costs[3, 0], 1 - fee / costs[0, 3]

# %% tags=["slide"]
pictures.lowest_line(triage)
show("Take the lowest line. That gives two thresholds, at 0.05 and 0.5.")
# :figures: fee / costs[3, 0], 1 - fee / costs[0, 3]

# %% [markdown] tags=["same-slide"]
# **Ask when a mistake is expected to be costly**, which is not the same as asking when the model
# is unsure.

# %% [markdown]
# Look at the picture again. A job that is 90% sure to be very fast goes to the person, because
# the small chance that it is long is so costly. A job that is only 60% sure to be long does not,
# because the L queue is a cheap mistake.
#
# Many systems ignore the costs, and ask about the cases of which the model is least sure. Let us
# try both rules on the real jobs, sending the same number to the person.
# :figures: 0.9, 0.6

# %%
by_cost = triage.decide(p, classes=queues)

sureness = pd.Series(p.max(axis=1)).rank(method="first")  # 1 is the least sure
by_doubt = np.where(sureness <= (by_cost == "ask").sum(), "ask", cheapest)

# %% tags=["slide", "box"]
rules = {
    "never ask": cheapest,
    "always ask": np.full(len(jobs), "ask"),
    "ask when least sure": by_doubt,
    "ask when it is cheapest": by_cost,
}
asking = pd.DataFrame(index=list(rules))
asking["asked"] = [(sent == "ask").mean() for sent in rules.values()]
asking["cost per job"] = [-triage.realized(length, sent) for sent in rules.values()]
table(asking, {"asked": ".0%"}, title="The jobs, with a perfect person at a fee of 0.5")

# %% [markdown] tags=["same-slide"]
# The model alone costs 0.413 a job and the person alone 0.500. Together they cost 0.318, which
# beats both. Asking about the least sure jobs takes just as much of the person's time, but saves
# only about three fifths as much over the model alone.
# :figures: asking.iloc[0, 1], asking.iloc[1, 1], asking.iloc[3, 1]

# %% [markdown]
# Nearly half of the jobs is a lot for one person. If there is time for fewer, treat it as a
# budget, as in [lesson 9](09_budgets_and_stakes.ipynb), and send first the jobs on which asking
# saves most.

# %% [markdown] tags=["slide"]
# ### What is the person worth?
#
# So far the person has been cheap and always right. What if they are neither? Change the fee
# first.

# %% tags=["same-slide"]
quiz.poll("dearer_person")
# :figures: fee, people.fee[1], people.asked[0], people.fee[1]

# %% [markdown] tags=["slide"]
# Now suppose that the person is right 80% of the time, and otherwise picks one of the other three
# queues at random. Their mistakes belong in their column, on top of the fee.
#
# On a long job, the three wrong queues cost 10, 5 and 1, so a slip costs $16/3$ on average.
# Asking then costs the fee plus the chance of a slip times that: $0.5 + 0.2 \times 16/3 = 1.57$.
# On a very fast job every slip costs 1, so asking costs $0.5 + 0.2 \times 1 = 0.7$.
# :figures: people.right[2], fee, 1 - people.right[2], fee + 0.2 * average_mistake[3]
# :figures: fee, 1 - people.right[2], fee + 0.2 * average_mistake[0]

# %% tags=["slide", "answer", "box"]
average_mistake = costs.sum(axis=1) / 3
rows = []
for price, right in [(0.5, 1.0), (0.9, 1.0), (0.5, 0.8)]:
    matrix = with_person(price + (1 - right) * average_mistake)
    sent = matrix.decide(p, classes=queues)
    rows.append([price, right, (sent == "ask").mean(), -matrix.realized(length, sent)])

people = pd.DataFrame(rows, columns=["fee", "right", "asked", "cost per job"])
table(people, {"fee": ".1f", "right": ".0%", "asked": ".1%"}, title="Three people")

# %% [markdown] tags=["same-slide", "answer"]
# The model alone costs 0.413. So the expensive person saves nothing, and the unreliable one very
# little.
# :figures: asking.iloc[0, 1]

# %% [markdown] tags=["answer"]
# The expensive person gets hardly any jobs, because there is a cheaper way to play safe. The M
# queue never costs more than 1, and it is free when it is right.
#
# The unreliable person is more accurate than the model, but paying for their slips is like paying
# a higher fee. A real person may also fail on the same hard cases as the model, so measure them
# on the cases that you would send.

# %% [markdown]
# Now hire your own person. Predict each result, then try it, and press Reset in between.
#
# 1. Raise the fee to 1. Which queue takes back most of the person's jobs?
# :try: fee=1.0
# 2. Make the person free, and right only half the time. Is anything still worth sending?
# :try: fee=0.0, reliability=0.5
# 3. At the starting fee, make the person right 75% of the time, then 65%. Who is still sent?
# :try: reliability=0.75; reliability=0.65
# :figures: 0.75, 0.65

# %% tags=["slide"]
ek.widgets.ActionExplorer(length, p, values, classes=queues, unit="")

# %% [markdown] tags=["answer"]
# At the higher fee, M takes back most of the person's jobs. A free person who is right half the
# time is still worth asking about 22% of all jobs. At the starting fee, a person who is wrong a
# quarter of the time gets only 6% of the jobs, and one who is wrong about a third of the time
# gets none.
# :figures: tried(fee=0.0, reliability=0.5)["sent"], tried(reliability=0.75)["sent"]

# %% [markdown] tags=["slide"]
# ### When the probabilities are poor
#
# The Bayes decision rule takes the probabilities at their word, and lesson 7 showed that they can
# be far out. To see the harm, take simpler prices: every mistake costs 1, and a perfect person
# charges 0.3.
# :figures: small_fee
#
# If we do not ask, we now choose the likeliest class. The model's chance of being wrong, by its
# own account, is 1 minus its highest probability. Call that its *doubt*. A mistake costs 1, so
# the doubt is also the expected cost of not asking, and the rule asks whenever the doubt is above
# 0.3.
# :figures: small_fee

# %% [markdown] tags=["slide"]
# Here are six jobs from a timid model, which doubts far more than it needs to. The last row is
# the bill if we ask about that job and all those to its left. We pay a fee for each of those, and
# 1 for any mistake among the rest.
#
# | doubt | 0.7 | 0.65 | 0.6 | 0.5 | 0.45 | 0.4 |
# | :-- | :-: | :-: | :-: | :-: | :-: | :-: |
# | was the model right? | yes | **no** | yes | yes | yes | yes |
# | total cost, asking up to here | 1.3 | **0.6** | 0.9 | 1.2 | 1.5 | 1.8 |
#
# Every doubt is above the fee, so the rule asks about all six, and pays 1.8.
# Never asking would cost only 1. But the *order* of the
# doubts is still useful: asking about the first two costs 0.6.
# :figures: 0.7, 0.65, 0.6, 0.5, 0.45, 0.4
# :figures: small_fee + 1, 2 * small_fee, 3 * small_fee, 4 * small_fee, 5 * small_fee, 6 * small_fee
# :figures: 6 * small_fee, 2 * small_fee

# %% [markdown]
# So when you cannot trust the probabilities, use labelled cases to tune a threshold on the doubt.
# This is the two-class problem of lesson 5 in disguise:
#
# | in lesson 5 | here |
# | :-- | :-- |
# | a positive case | a job that the model gets wrong |
# | the score | the model's doubt |
# | to flag | to ask the person |
# | a catch or a false alarm | costs the fee |
# | a miss | costs 1, for the wrong queue |
#
# To try it, we make the real model timid on purpose. We take the fourth root of each probability,
# and rescale each job's four so that they add up to 1. That pulls them closer together, but keeps
# their order. As lesson 8 taught, half of the jobs (`[::2]`) choose the threshold, and the other
# half (`[1::2]`) judge it.

# %%
timid = p**0.25 / (p**0.25).sum(axis=1, keepdims=True)
doubt, wrong = 1 - timid.max(axis=1), likeliest != length

small_fee = 0.3
ask_or_not = ek.ValueMatrix.binary(tn=0, fp=-small_fee, fn=-1, tp=-small_fee)
tuned = ek.threshold_sweep(wrong[::2], doubt[::2]).best(ask_or_not)

# %% [markdown]
# As a check, we find the same threshold with scikit-learn alone, by working out the bill at every
# point of the ROC curve. Then we price four rules on the other half of the jobs.

# %% tags=["box"]
from sklearn.metrics import roc_curve

# The same search, from scikit-learn's rates at every cut.
fpr, tpr, cuts = roc_curve(wrong[::2], doubt[::2])
errs = wrong[::2].mean()
bills = small_fee * (errs * tpr + (1 - errs) * fpr) + errs * (1 - tpr)
print(
    f"Best cut: evalkit {tuned.threshold:.2f}, scikit-learn {cuts[bills.argmin()]:.2f}"
)

# %% tags=["slide", "box"]
from_doubt = {
    "never ask": np.inf,
    "always ask": 0,
    "trust the probabilities": small_fee,
    "tune the cut": tuned.threshold,
}
asks = [doubt[1::2] >= cut for cut in from_doubt.values()]
poor = pd.DataFrame(index=list(from_doubt))
poor["asked"] = [each.mean() for each in asks]
poor["cost per job"] = [-ask_or_not.realized(wrong[1::2], each) for each in asks]
table(
    poor, {"asked": ".0%"}, title="Timid probabilities, on the other half of the jobs"
)

# %% [markdown] tags=["same-slide"]
# Trusting the probabilities sends 98% of the jobs to the person, and costs more than never asking.
# The tuned cut sends 39%, and beats both baselines.
# :figures: poor.asked.iloc[2], poor.asked.iloc[3]

# %% [markdown]
# It took a baseline to show that trusting the probabilities was worse than having no person at
# all. So always print what never asking and always asking would cost.
#
# When mistakes have different costs, tune in the same way, but replace the doubt with the
# expected cost of the best queue. The code at the end of this lesson does that.
#
# Tuning mends only the choice of when to ask. If poor probabilities also send jobs to the wrong
# queues, recalibrate them, as in lesson 7.

# %% [markdown] tags=["slide"]
# ### Recap of part 2
#
# - The **reject option** is one more **action**, and so one more column. Put the person's mistakes
#   in it, as well as their fee.
# - Ask when a mistake is expected to be costly, and not merely when the model is unsure.
# - Compare every rule with never asking and with always asking.
# - If the probabilities are poor, tune the cut on some cases and judge it on others.

# %% [markdown]
# ### Exercises for part 2
#
# **4. A reject option.** A shop loses \$50 if it accepts a fraudulent order, and \$10 if it refuses an
# honest one. For \$2 it can ring the customer, which always finds the truth. Between which two
# probabilities of fraud should it ring? Give `[low, high]`.
# :figures: fraud_loss, refusal_loss, call_cost

# %%
fraud_loss, refusal_loss, call_cost = 50, 10, 2

ring_band = ...
quiz.check("ring_band", ring_band)

# %% [markdown]
# **5. Tune the cut.** A model routes support tickets. A wrong route costs \$10, and a person, who is
# always right, costs \$3 a ticket. Here are 80 labelled tickets in four bands of 20, from the most
# doubtful to the least. How many bands should go to the person, and what do all 80 tickets then cost, in
# dollars? Give `[bands, cost]`.
#
# | the model's doubt | 70% | 60% | 50% | 20% |
# | :-- | --: | --: | --: | --: |
# | wrong routes, out of 20 | 11 | 7 | 3 | 1 |
# :figures: wrong_route, person_cost, doubts[0], doubts[1], doubts[2], doubts[3]

# %%
wrong_route, person_cost = 10, 3
doubts, misrouted = [0.7, 0.6, 0.5, 0.2], [11, 7, 3, 1]

ticket_plan = ...
quiz.check("ticket_plan", ticket_plan)

# %% [markdown]
# **6. New data.** In `credit`, accepting a bad loan costs 5 and refusing a good one costs 1. Add
# a third action, an interview, which costs 0.4 and always leads to the right decision. Choose
# each applicant's action from `p_logistic`, the probability that `bad` is 1. Then use `bad` to
# find what those actions really cost, per applicant. This one needs Python.
# :figures: interview_fee

# %%
credit, interview_fee = ek.datasets.load_credit(), 0.4

interview_cost = ...
quiz.check("interview_cost", interview_cost)

# %% [markdown]
# ## More practice
#
# **7. A judgement.** An audit finds that the interviewer of exercise 6 gets one applicant in five
# wrong, good and bad alike. If you go on interviewing the same applicants, what is the cost per
# applicant, to three decimals? Compare it with holding no interviews. Would you keep them?
# This one needs Python.

# %%
audited_cost = ...
quiz.check("audited_cost", audited_cost)

# %% [markdown]
# **8. Repair it.** A colleague fits a small model on half of the jobs, and applies the Bayes
# decision rule to the rest. It runs without complaint, and costs more than sending everything
# to M. Find the bug. What does a job cost once it is mended? This one needs Python.

# %%
from sklearn.linear_model import LogisticRegression

sizes = np.log1p(jobs[["compounds", "input_fields", "iterations"]])
model = LogisticRegression(tol=1e-8, max_iter=1000).fit(sizes[::2], length[::2])
broken = values.decide(model.predict_proba(sizes[1::2]), classes=queues)
print(f"The colleague's cost per job: {-values.realized(length[1::2], broken):.2f}")

mended_cost = ...
quiz.check("mended_cost", mended_cost)

# %% [markdown]
# ## Take it home
#
# Put in your own labels, probabilities, costs and fee. With a scikit-learn model, use
# `model.predict_proba(X)` and `labels = model.classes_`, and write the costs in that order. The
# person is taken to be always right. Keep a rule only if it beats both baselines.

# %%
import numpy as np
from sklearn.model_selection import train_test_split

import evalkit as ek

data = ek.datasets.load_jobs()
y_true, y_proba = data["length"], data[["p_VF", "p_F", "p_M", "p_L"]]  # yours
labels = ["VF", "F", "M", "L"]  # the class of each column of y_proba
my_costs = np.array([[0, 1, 1, 1], [1, 0, 1, 1], [5, 5, 0, 1], [10, 5, 1, 0]])
my_fee = 0.5  # my_costs has a row for each true class, and a column for each decision

forecast = np.asarray(y_proba) @ my_costs
true_row = [list(labels).index(label) for label in y_true]
risk, paid = forecast.min(axis=1), my_costs[true_row, forecast.argmin(axis=1)]
valid, test = train_test_split(np.arange(len(risk)), test_size=0.5, random_state=0)


def bill(cut, cases):  # ask whenever the expected cost is above the cut
    return np.where(risk[cases] > cut, my_fee, paid[cases]).mean()


grid = [np.inf, *np.quantile(risk[valid], np.linspace(0, 1, 51)), -np.inf]
my_cuts = {"Never ask": np.inf, "Always ask": -np.inf, "Trust the model": my_fee}
my_cuts["Tuned"] = min(grid, key=lambda cut: bill(cut, valid))
for rule, cut in my_cuts.items():
    share = (risk[test] > cut).mean()
    print(f"{rule} (cut {cut:.2f}): asks {share:.0%}, costs {bill(cut, test):.3f}")

# %% [markdown]
# ## Further reading
#
# - C. K. Chow, [On Optimum Recognition Error and Reject
#   Tradeoff](https://research.ibm.com/publications/on-optimum-recognition-error-and-reject-tradeoff)
#   (1970). The classic rule for when to reject, and how errors fall as rejections rise.
# - Kilian Hendrickx and others, [Machine Learning with a Reject Option: A
#   Survey](https://ar5iv.labs.arxiv.org/html/2107.11277). It adds a second reason to decline,
#   which this lesson leaves out: the case is unlike anything that the model has seen.
# - Max Kuhn and Kjell Johnson, *Applied Predictive Modeling* (2013), chapter 17. A case study
#   of these same jobs, with many more models.

# %% [markdown]
# **Next:** you have every piece. Now bring a file of your own.
# [11. Your own model](11_your_own_model.ipynb)
#
# *Data: `jobs` comes from the R package modeldata, and its costs from Kuhn and Johnson (2013).
# The person's fee and reliability are assumed. `credit` is Statlog German Credit (Hofmann,
# 1994). See [the credits](../evalkit/datasets/CREDITS.md).*
