# %% [markdown] tags=["slide"]
# # 13. Screening and fairness
#
# A risk score picks who gets a blood test for diabetes. In one survey it finds 83% of the White
# respondents who have the disease without knowing it, and 44% of the Asian ones. It was never told
# anyone's race, and it ranks both groups about equally well. **Is it unfair, and what would you
# change?**
# :figures: at_cut[WHITE].recall(), at_cut[ASIAN].recall()

# %% [markdown]
# To answer, we first need the words that medicine uses for a test. By the end you will be able to:
#
# - tell someone what their result means, and whether the test is worth using (part 1);
# - say how many cases a claim about a test needs (part 1);
# - compare groups by the standard fairness criteria, and say what each remedy costs, and to whom (part 2).
#
# Part 1 takes about 35 minutes, and part 2 about 30. The lesson builds on
# [calibration](07_calibration_and_base_rates.ipynb) and [intervals](08_honest_thresholds.ipynb).
# The score is made for teaching, and none of this is medical advice.

# %% [markdown] tags=["jupyter-only"]
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first: the outputs are kept, but Python has
# forgotten them.*

# %%
import numpy as np
import pandas as pd

import evalkit as ek
from evalkit.course import Quiz, show, table
from evalkit.course.lessons import pictures13 as pictures

ek.plots.use_style()
quiz = Quiz("13")

# %% [markdown] tags=["slide"]
# ## Part 1: What is a test worth?
#
# **Screening** tests people who have no symptoms. Imagine a clinic where 5% of the patients have a
# disease. Its test is positive for 80% of those who have it: that is its sensitivity, or recall. It
# is negative for 90% of those who do not: that is its specificity.
# :figures: prevalence, sensitivity, specificity

# %% [markdown]
# One word changes its meaning here. Until now a *case* was any row. In medicine, and in this
# lesson, it is a person who has the disease.

# %% tags=["same-slide"]
quiz.poll("positive_result")
# :figures: prevalence, sensitivity, specificity, sensitivity, 0.5, ppv, clinic.counts.sum(), clinic.tp + clinic.fp

# %% [markdown] tags=["slide"]
# ### Count people
#
# Each of those three percentages is a share of a different group, which makes them hard to combine.
# So turn them into numbers of people. Counts used in this way are called **natural frequencies**.
# Take 1,000 patients. The test finds 80% of the 50 who are ill, and clears 90% of the 950 who are
# well. How many in each group test positive, and how many negative?
# :figures: clinic.counts.sum(), sensitivity, specificity, clinic.fp + clinic.tn

# %% [markdown] tags=["same-slide", "answer"]
# | | test positive | test negative |
# | :-- | --: | --: |
# | have the disease | 40 | 10 |
# | do not | 95 | 855 |
# :figures: clinic.tn

# %% tags=["slide", "answer"]
clinic = ek.ConfusionMatrix.binary(tn=855, fp=95, fn=10, tp=40)

pictures.people(clinic)
show("Each dot is a person. Most who test positive do not have the disease.")

# %% [markdown] tags=["answer"]
# Sensitivity and specificity are shares of the table's rows: the ill and the well. But a patient
# does not know which row they are in. They know only their result, which is a column. Of the 135
# positive results, 40 are right. That share, 30%, is the positive predictive value (PPV), which we
# have called precision.
# :figures: clinic.tp + clinic.fp, ppv

# %% [markdown] tags=["slide"]
# The positive predictive value (PPV) asks how often a positive result is right. Ask the same of the
# clinic's 865 negative results: 855 are right. That share is the **negative predictive value (NPV)**.
# :figures: clinic.tn + clinic.fn, clinic.tn

# %% tags=["same-slide", "answer"]
prevalence, sensitivity, specificity = 0.05, 0.8, 0.9
tp, fn = prevalence * sensitivity, prevalence * (1 - sensitivity)
tn, fp = (1 - prevalence) * specificity, (1 - prevalence) * (1 - specificity)

ppv, npv = tp / (tp + fp), tn / (tn + fn)
print(f"PPV {ppv:.3f}, NPV {npv:.3f}")

# %% [markdown]
# That NPV sounds superb, until you notice that telling everybody "negative" would be right 95% of
# the time. Both predictive values depend on the prevalence, so neither carries over to another clinic.
# :figures: 1 - prevalence

# %% [markdown] tags=["slide"]
# ### How far a result should move you
#
# A positive result comes to 80% of the ill and to 10% of the well, so it is 8 times as common among
# the ill. That number is the result's **likelihood ratio**, or LR. A negative result has one too:
# the share of the ill who get it, divided by the share of the well who do.
# :figures: sensitivity, 1 - specificity
#
# $$LR_+ = \frac{\text{sensitivity}}{1 - \text{specificity}} = 8 \qquad LR_- = \frac{1 - \text{sensitivity}}{\text{specificity}} = 0.22$$
# :figures: (1 - sensitivity) / specificity
#
# **The odds after a result are the odds before it, times its likelihood ratio.**

# %% [markdown]
# Try it on the clinic. Before the test, a patient's odds of being ill are 50 to 950, which is 1
# to 19. A positive result makes them 8 to 19. That is a probability of 8 in 27, or 30%, which is
# the PPV again.
# :figures: clinic.fp + clinic.tn, ppv
#
# The ratios do not contain the prevalence. So a doctor can apply them to each patient's own
# starting odds, as long as the test behaves in the same way for that patient. In part 2 you will
# meet a score that behaves differently in different groups.

# %% [markdown] tags=["slide"]
# ### A real score
#
# `diabetes` holds adults from NHANES, a US health survey that gave them a blood test. We keep the 4,002 who
# had never been diagnosed, because only they need screening. The blood test showed diabetes in 178 of them.
# :figures: len(undiagnosed), y.sum()

# %% [markdown]
# Always judge a test on the people who will take it. Another 739 respondents already knew that they had
# diabetes. If we kept them, most of the cases that we "found" would be no news to anybody.
# :figures: len(adults) - len(undiagnosed)
#
# The score is a logistic regression on age, sex, waist and body mass index (BMI), and it gives each
# person a probability of diabetes, which doctors call a *risk*. Nobody was scored by a model that
# had trained on them. We flag a risk of 0.04 or more, and a flag is our "positive result".
# :figures: CUT

# %%
adults = ek.datasets.load_diabetes()
undiagnosed = adults[adults["diagnosed"] == 0].reset_index(drop=True)
y, risk, CUT = undiagnosed["diabetes"], undiagnosed["p_screening"], 0.04

# %% tags=["same-slide"]
wanted = ["prevalence", "sensitivity", "specificity", "ppv", "npv"]
overall = ek.estimate(y, risk >= CUT, wanted)
table(overall, ".2f", title="The diabetes score, with 95% confidence intervals")

# %%
from sklearn.metrics import class_likelihood_ratios

lr_plus, lr_minus = class_likelihood_ratios(y, risk >= CUT)
print(f"LR+ {lr_plus:.1f}, LR- {lr_minus:.1f}")

# %% [markdown]
# A flag does not quite double the odds of diabetes, and not being flagged halves them. That is far
# too weak for a diagnosis. The score's job is only to choose who gets the blood test.
#
# (The survey samples some groups more heavily than others, and we do not weight the rows. Every rate
# here describes these respondents, and not the United States.)

# %% [markdown] tags=["slide"]
# ### Is the test worth using?
#
# A doctor may refuse to put a price on a life, and yet say, "I would follow up as many as ten
# patients to find one case, but no more." That sets a price. For this doctor, finding one case just
# makes up for nine needless follow-ups. So if a true positive is worth 1, a false positive costs
# 1/9.

# %% [markdown] tags=["same-slide"]
# Our imagined clinic has 40 true positives and 95 false ones, so its test is worth
# $40 - 95/9 = 29.4$ for each 1,000 patients. This is its **net benefit**. The test is as good as
# one that finds that many cases with no false positives at all.
# :figures: 1000 * clinic.expected_value(benefit(0.1)), clinic.counts.sum()

# %% [markdown] tags=["slide"]
# That doctor follows up anybody whose risk is at least one in ten, and 1/9 is that risk written as
# odds. If a doctor's threshold is $t$, a false positive costs $t/(1-t)$. So among $n$ people,
#
# $$\text{net benefit} = \frac{TP}{n} - \frac{FP}{n} \times \frac{t}{1-t}$$
#
# It is the expected value under a value matrix whose break-even is $t$.


# %% tags=["same-slide", "show-code"]
def benefit(t):
    return ek.ValueMatrix.binary(tn=0, fp=-t / (1 - t), fn=0, tp=1)


print(f"Net benefit per 1,000 people: {1000 * clinic.expected_value(benefit(0.1)):.1f}")

# %% [markdown]
# Doctors and patients differ about $t$, so a **decision curve** shows the net benefit for a range
# of them. For each $t$, we flag everybody whose risk is at least $t$, and put the same $t$ into the
# formula. To "treat" is to take the next step, which for the diabetes score is the blood test.

# %% tags=["slide"]
pictures.decision_curve(ek.threshold_sweep(y, risk), CUT)
show("The diabetes score helps wherever its curve is above both baselines.")

# %% [markdown]
# At the far left, even a tiny risk is enough for a blood test, so you may as well test everybody.
# At the far right, only a high risk is enough, and the score does no better than testing nobody.
# Our threshold lies in between, where the score helps. It is a risk of one in 25, so it suits a
# doctor who would order up to 25 blood tests to find one case.

# %% [markdown] tags=["slide"]
# ### What does 24 out of 24 prove?
#
# A new test finds all 24 cases in its trial, and the brochure says that it never misses. Could a
# worse test have done that by luck? A test with sensitivity $s$ finds each case with probability
# $s$, so it finds all 24 with probability $s^{24}$.

# %% tags=["same-slide"]
candidates = np.array([0.99, 0.95, 0.88, 0.8])
luck = {"true sensitivity": candidates, "chance of finding all 24": candidates**24}
table(luck, ".1%")

# %% [markdown]
# Look at the third row. That test misses about three cases in every 24 in the long run. Yet it
# would find all 24 about one time in 20, so this trial cannot rule it out. We can also ask
# `ek.estimate`, passing the same array as both the truth and the results, since the test made no
# mistakes. Its interval reaches down to about the same sensitivity.

# %%
trial = np.repeat([1, 0], [24, 976])
table(ek.estimate(trial, trial, "sensitivity"), ".2f")

# %% [markdown] tags=["slide"]
# ### How many cases does a claim need?
#
# - After no misses in $n$ cases, the miss rate could still be about $3/n$. This is the **rule of three**.
# - To measure a sensitivity near $s$ to within $\pm m$, you need about $4\,s(1-s)/m^2$ cases.

# %% [markdown]
# We just saw the first rule with 24 cases. It works for other numbers too: a test with a miss rate
# of $3/n$ finds all $n$ cases with probability $(1 - 3/n)^n$, which stays near one in 20. The
# second comes from lesson 8. The margin $m$ is two standard errors, so $m = 2\sqrt{s(1-s)/n}$, and
# we solve that for $n$.
#
# In both rules, $n$ counts only the people **with the disease**. Healthy volunteers tell you
# nothing about sensitivity, and you must screen many of them to meet each case.

# %% tags=["same-slide", "box"]
margins = np.array([0.1, 0.05, 0.02])
cases = 4 * sensitivity * (1 - sensitivity) / margins**2
plan = {"within": margins, "cases": cases, "people to screen": cases / prevalence}
formats = {"within": ".0%", "cases": ",.0f", "people to screen": ",.0f"}
table(plan, formats, title="Sensitivity near 80%, prevalence 5%")

# %% [markdown] tags=["slide"]
# ### Takeaways from part 1
#
# - Explain a result in **natural frequencies**. PPV and **NPV** depend on the prevalence, and a
#   **likelihood ratio** multiplies the odds.
# - **Net benefit** is value counted in true positives. A **decision curve** shows where a
#   test beats acting on everybody and on nobody.
# - A claim about sensitivity rests on the number of cases. After a perfect trial, use the **rule of three**.

# %% [markdown]
# ### Exercises for part 1

# %% [markdown] tags=["jupyter-only"]
# Replace each `...` and run the cell. The check says whether you are right, and why.

# %% [markdown]
# **1. By hand.** A disease has a prevalence of 10%. A test has a sensitivity of 70% and a specificity of
# 80%. Use natural frequencies to find its PPV and NPV, as a list of two shares.
# :figures: 0.1, 0.7, 0.8

# %%
predictive_values = ...
quiz.check("predictive_values", predictive_values)

# %% [markdown]
# **2. By hand.** A patient's risk is one in five before a test. The result is positive, and its
# likelihood ratio is 6. What is the probability now?

# %%
risk_after = ...
quiz.check("risk_after", risk_after)

# %% [markdown]
# **3. Plan a trial.** You expect a sensitivity of nine in ten, and want to measure it to within
# three percentage points either way. One person in 25 has the disease. By this lesson's formula, how many
# people must you screen?

# %%
to_screen = ...
quiz.check("to_screen", to_screen)

# %% [markdown]
# **4. In NumPy.** Write a function that flags each risk at or above `t`, and returns the net benefit
# per person. `y_true` (0s and 1s) and `y_risk` are NumPy arrays. This one needs Python.


# %%
def net_benefit(y_true, y_risk, t):
    return ...


quiz.check("net_benefit", net_benefit)

# %% [markdown]
# **This is a good place to stop.**

# %% [markdown] tags=["slide"]
# ## Part 2: Does it serve every group alike?
#
# Part 1's diabetes score sends everybody with a risk of 0.04 or more for a blood test. The survey
# also recorded each person's race and Hispanic origin, which the score never saw.
# :figures: CUT

# %% [markdown]
# We use the survey's own names for its groups, and shorten two of them to Asian and White. Each is a
# broad social category that holds very different people.

# %% tags=["same-slide"]
group = undiagnosed["group"]
rates = {"sensitivity": "sensitivity", "specificity": "specificity"}

pictures.by_group(ek.estimate(y, risk >= CUT, rates, by=group), pick="Asian|White")
show("Asian respondents have the lowest sensitivity, and White the lowest specificity.")

# %% [markdown]
# Each line is a confidence interval. Each group has only between 9 and 58 cases, so the intervals
# for sensitivity are too wide to put all six groups in order. A wide interval does not say that a
# group is well served. It says that you do not know.
#
# The gap between the Asian and White groups is clear, though. These are different people, so there
# is no pairing to use, as there was in lesson 8. But the two groups' intervals do not even touch,
# in either panel, so we will look closely at them.

# %% tags=["slide", "box"]
ASIAN, WHITE = "Non-Hispanic Asian", "Non-Hispanic White"
two = {name: group == name for name in (ASIAN, WHITE)}
at_cut = {name: ek.confusion_matrix(y[r], risk[r] >= CUT) for name, r in two.items()}
closer = {
    name: {
        "people": f"{rows.sum():,}",
        "AUC": f"{ek.threshold_sweep(y[rows], risk[rows]).roc_auc():.2f}",
        "cases that the score expects": f"{risk[rows].sum():.0f}",
        "cases": f"{y[rows].sum()}",
        "cases flagged": f"{at_cut[name].tp}",
    }
    for name, rows in two.items()
}
table(closer)

# %% [markdown]
# The AUCs are close, so within each group the score puts people in order about equally well. The
# fault is in its calibration. Adding up a group's risks gives the number of cases that the score
# expects: ten people with a risk of one in ten should include one case. Among Asian respondents it
# expects 16 cases, but there are 34. Among White respondents it expects 73, but there are only 29.

# %% [markdown] tags=["same-slide"]
# At the same age, sex and body size, the Asian respondents more often have undiagnosed diabetes. A
# score built from those columns alone cannot know that. **Leaving the group out of a model does not
# make it treat groups alike.**

# %% [markdown] tags=["slide"]
# ### What would "fair" mean?
#
# Four people could each ask a different question, and want the answer to be the same in every group.
#
# | the question | what must be equal | the criterion |
# | :-- | :-- | :-- |
# | "I am ill. Will I be found?" | sensitivity | **equal opportunity** |
# | "Ill or well, how likely am I to be flagged?" | sensitivity and false positive rate | **equalised odds** |
# | "I was flagged. How worried should I be?" | PPV | **predictive parity** |
# | "Is my stated risk my real risk?" | what each score means | **calibration within groups** |

# %% [markdown]
# Each is a reasonable thing to ask. Before you try for all four, take the imagined test of part 1 to a second
# town, where the disease is more common.

# %% tags=["slide"]
quiz.poll("second_town")
# :figures: sensitivity, specificity, prevalence, (town.tp + town.fn) / town.counts.sum()

# %% tags=["slide", "answer", "box"]
town = ek.ConfusionMatrix.binary(tn=720, fp=80, fn=40, tp=160)
towns = [
    [name, cm.tp + cm.fn, cm.tp, cm.fp, cm.precision()]
    for name, cm in {"first": clinic, "second": town}.items()
]
columns = ["town", "ill", "TP", "FP", "PPV"]
title = "One test, in two towns of 1,000 people"
table(pd.DataFrame(towns, columns=columns), ".2f", title=title)

# %% [markdown] tags=["same-slide", "answer"]
# In both towns the test finds 80% of the ill and alarms 10% of the well, so it meets equalised odds exactly.
# Yet its PPV is 0.30 in one town and 0.67 in the other.
# :figures: town.recall(), 1 - town.specificity(), clinic.precision(), town.precision()

# %% [markdown] tags=["slide"]
# ### Some gap must stay open
#
# **When prevalences differ, a test that raises false alarms cannot have both equalised odds and
# predictive parity.**
#
# True positives come from the ill, and false positives from the well. Under equalised odds, the
# test flags the same share of the ill in each group, and the same share of the well. So the group
# with more illness has more true positives for each false one, and its PPV must be higher.

# %% [markdown]
# The box proves that, and shows a similar conflict with calibration within groups.

# %% [markdown] tags=["box"]
# Why the criteria conflict
#
# **Assume** two groups with different prevalences $\pi$, neither 0 nor 1.
#
# **Result 1** (Chouldechova). If a rule has true and false positives in both groups, it cannot give
# them the same sensitivity, the same false positive rate (FPR) and the same PPV.
#
# **Proof.** A group's true and false positives are shares $\pi \times \text{sensitivity}$ and
# $(1 - \pi) \times \text{FPR}$ of it. Divide one by the other:
#
# $$\frac{\text{PPV}}{1 - \text{PPV}} = \frac{\pi}{1 - \pi} \times \frac{\text{sensitivity}}{\text{FPR}}$$
#
# If the three rates agreed, so would $\pi$. ∎
#
# **Result 2** (Kleinberg, Mullainathan and Raghavan). Let $a$ be the mean score of a group's
# positives and $b$ that of its negatives: the counterparts, for a score, of sensitivity and FPR. A
# score that is calibrated within both groups cannot give them the same $a$ and $b$, unless it is perfect.
#
# **Proof.** A calibrated score averages to the prevalence, so $\pi a + (1 - \pi) b = \pi$, or
# $\pi (1 - a + b) = b$. That fixes $\pi$, unless $a = 1$ and $b = 0$. ∎

# %% [markdown]
# So you must choose which gap to leave open. Back in the survey, the prevalence is 5.9% in the
# Asian group and 2.1% in the White group. The explorer gives each its own threshold, and shades
# each gap in grey. Predict each result, then try it, and press Reset in between.
# :figures: y[two[ASIAN]].mean(), y[two[WHITE]].mean()
#
# 1. Lower the Asian group's threshold to 0.02. The false positive rates agree. Do the PPVs?
# 2. Raise the White group's threshold to 0.10 instead. The sensitivities agree. How many more Asian
#    cases are found?
# 3. Raise the White group's threshold to 0.15, which brings the PPVs together. Which gap opens?
# :figures: LOWERED, RAISED, 0.15
# :try: threshold_1=0.02
# :try: threshold_2=0.1
# :try: threshold_2=0.15

# %% tags=["slide"]
short = group.map({ASIAN: "Asian", WHITE: "White"})
both = short.notna()
ek.widgets.FairnessExplorer(y[both], risk[both], by=short[both], threshold=CUT)

# %% [markdown] tags=["answer"]
# The first change brings the sensitivities closer too, so it comes near to equalised odds. But then
# 10% of the flagged Asian respondents have diabetes, against 3% of the flagged White ones, just as
# the two towns led us to expect.
# :figures: tried(threshold_1=0.02)["ppv"]["Asian"], tried(threshold_1=0.02)["ppv"]["White"]
#
# The second finds no more Asian cases at all. It closes the gap by missing 10 more White ones. The
# third brings the PPVs together, and opens the gap in sensitivity the other way: 44% for Asian
# respondents, and 17% for White.
# :figures: tried(threshold_2=0.15)["sensitivity"]["Asian"], tried(threshold_2=0.15)["sensitivity"]["White"]

# %% [markdown] tags=["slide"]
# ### What each remedy costs, and to whom
#
# You can close a gap by finding fewer cases in the group that is ahead. That is called **levelling down**,
# and a table of gaps will not show it. So count people as well as rates.

# %% [markdown]
# So far we have tried two remedies: lowering one group's threshold, and raising the other's. A
# third remedy mends the score itself. We refit the model with the group as one of its columns, and
# keep one threshold for everybody.

# %% tags=["same-slide", "show-code"]
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

X = pd.get_dummies(
    undiagnosed[["age", "bmi", "waist", "sex", "group"]], drop_first=True
)
model = LogisticRegression(solver="newton-cholesky", tol=1e-8)
folds = StratifiedKFold(5, shuffle=True, random_state=0)
refitted = cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]

# %%
for name, rows in two.items():
    print(f"{name}: expects {refitted[rows].sum():.0f} cases, and has {y[rows].sum()}")

# %% [markdown]
# The refitted score expects about the right number of cases in each group. Now set the three
# remedies side by side.

# %% tags=["slide", "box"]
LOWERED, RAISED = 0.02, 0.1
remedies = {
    "none": risk >= CUT,
    "lower the Asian cut": risk >= np.where(two[ASIAN], LOWERED, CUT),
    "raise the White cut": risk >= np.where(two[WHITE], RAISED, CUT),
    "refit with the group": refitted >= CUT,
}
flagged = pd.DataFrame(remedies)
tests = {name: flagged[rows].sum() for name, rows in two.items()}
found = {name: flagged[rows & (y == 1)].sum() for name, rows in two.items()}
ledger = {
    "Asian tests": tests[ASIAN],
    "Asian cases": found[ASIAN],
    "White tests": tests[WHITE],
    "White cases": found[WHITE],
}
table(ledger, title="Blood tests ordered, and cases found of 34 Asian and 29 White")

# %% [markdown] tags=["same-slide"]
# Refitting finds 9 more cases in all, with 314 fewer tests. But it finds 17 more Asian cases and 8
# fewer White ones, so it does not leave everybody better off.
# :figures: sum(t.iloc[0] - t.iloc[3] for t in tests.values())

# %% [markdown]
# Our doctor would order 25 tests to find one case, so compare each change with that price. Lowering
# the Asian cut finds 17 more cases for 190 more tests. That is 11 tests a case, which is a bargain.
# Raising the White cut saves 532 tests and loses 10 cases. Finding those cases took 53 tests each,
# which is more than the doctor would order, so the doctor would accept this change too. The ten
# people who are missed may see it otherwise.
# :figures: tests[ASIAN].iloc[1] - tests[ASIAN].iloc[0], tests[WHITE].iloc[0] - tests[WHITE].iloc[2]
#
# Notice that refitting does not give equal opportunity. It reverses the gap, to 94% for Asian cases
# and 55% for White. And all these counts rest on about 30 cases a group, which we also used to
# choose the cuts. Confirm any remedy on new people.
# :figures: found[ASIAN].iloc[3] / 34, found[WHITE].iloc[3] / 29

# %% [markdown] tags=["slide"]
# That settles as much of the puzzle as arithmetic can. The score understated one group's risk and
# overstated another's, and that can be repaired. What no repair
# can do is close every gap.
#
# Medicine does sometimes give one group its own threshold. Doctors often use BMI to decide whom to
# test for diabetes. In a study of Asian Americans, testing from a BMI of 23 instead of 25 raised
# sensitivity from 64% to 85% (Araneta and others, 2015), and the American Diabetes Association
# adopted the lower cut.
# :figures: 0.637, 0.847

# %% [markdown]
# That does not make it right to use the group everywhere. A group's name stands in for causes that
# we have not measured, and says little about any one member. Here a flag leads to a cheap test.
# Where it leads to a refused loan, using the group may be harmful and unlawful. Tables like ours
# can show what each choice costs, but the people who will bear those costs should have a say in it.

# %% [markdown] tags=["slide"]
# ### Takeaways from part 2
#
# - A model that never sees the group can still serve groups differently. Measure each, with intervals.
# - **Equal opportunity**, **equalised odds**, **predictive parity** and **calibration within
#   groups** ask for different things. When prevalences differ, some gap stays open.
# - Report who gains and who loses, as well as the gap, so that **levelling down** shows.

# %% [markdown]
# ### Exercises for part 2
#
# **5. By hand.** A test finds 72 of the 80 cases in one group, and 30 of the 50 in another. You
# could meet equal opportunity by changing the first group's threshold alone, or the second's alone.
# How many more or fewer cases would be found each way? Give a list of the two changes in that
# order, with a minus sign for a fall.

# %%
cases_changed = ...
quiz.check("cases_changed", cases_changed)

# %% [markdown]
# **6. The price of parity.** One group has a prevalence of one in ten, and another of one in four.
# A rule meets equal opportunity and predictive parity: in both groups it finds nine cases in ten,
# and half of its flags are right. Imagine a thousand people from each group, and count their flags.
# What are the two false positive rates, in that order?

# %%
alarm_rates = ...
quiz.check("alarm_rates", alarm_rates)

# %% [markdown]
# **7. Fit a model.** Repair the score yourself. Fit a model on `train` alone, from `age`, `bmi`, `waist`,
# `sex` and `group`, and give its probability of `diabetes` for each row of `test`. Any model will do, if
# it ranks about as well as logistic regression does, its mean risk is near the prevalence, and it no
# longer gives Asian respondents a lower mean risk than White ones. This one needs Python.

# %%
# Sorting first gives the two halves the same mix of people.
ordered = undiagnosed.sort_values(["group", "diabetes"])
train, test = ordered.iloc[::2], ordered.iloc[1::2]

new_risks = ...
quiz.check("new_risks", new_risks)

# %% [markdown]
# ## Take it home
#
# Put in your own labels, flags and groups.

# %%
import evalkit as ek

data = ek.datasets.load_diabetes().query("diagnosed == 0")
y_true, y_pred = data["diabetes"], data["p_screening"] >= 0.04  # your labels and flags
subgroup = data["sex"]  # your groups

my_rates = ["sensitivity", "specificity", "ppv", "npv"]
audit = ek.estimate(y_true, y_pred, my_rates, by=subgroup)
print(audit.round(2).to_string(index=False))

# %% [markdown]
# ## Further reading
#
# - Vickers and Elkin, "Decision Curve Analysis: A Novel Method for Evaluating Prediction Models"
#   (2006). The source of net benefit and its curve.
# - Hardt, Price and Srebro, "Equality of Opportunity in Supervised Learning" (2016). Where to read
#   more on equal opportunity and equalised odds.
# - Chouldechova, "Fair Prediction with Disparate Impact" (2017). The conflict between the criteria, in
#   scores that predict reoffending, where a flag does harm.
# - Araneta and others, ["Optimum BMI Cut Points to Screen Asian Americans for Type 2 Diabetes"](https://diabetesjournals.org/care/article-split/38/5/814/37422/Optimum-BMI-Cut-Points-to-Screen-Asian-Americans)
#   (2015). A threshold for one group, argued from sensitivity and the low cost of the next test.

# %% [markdown]
# **Next:** we took every label as given. What if labels are dear, and the people who make them disagree?
# [14. Scarce and noisy labels](14_scarce_and_noisy_labels.ipynb)
#
# *Data: NHANES 2017-2018, US National Center for Health Statistics. See
# [the credits](../evalkit/datasets/CREDITS.md).*
