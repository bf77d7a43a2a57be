# %% [markdown] tags=["slide"]
# # 18. Spans, boxes and rankings
#
# A model marks the names of people and places in news reports. Three colleagues score the very same
# output against the very same labels. They report 0.98, 0.94 and 0.86, and none of them has made a
# mistake. **How good is the model?**
# :figures: by_word, scores[1]["F1"], scores[0]["F1"]

# %% [markdown]
# So far, someone has handed the model a case, and the model has said yes or no. Other models must
# *find* their cases: the names in a text, the objects in a picture, or the pages that answer a
# search. Before we can count their catches, we have to decide what a catch is. By the end of this
# lesson you will be able to:
#
# - turn spans of text, or boxes on a picture, into counts, by a rule that you can defend;
# - score a ranked list in a way that suits its reader, and give an honest margin of error;
# - say what the usual score for an object detector measures, and what it leaves out.
#
# Part 1 takes about 35 minutes, and part 2 about 35. They build on
# [threshold sweeps](04_threshold_sweeps.ipynb), [value matrices](05_value_matrices.ipynb) and the
# standard errors of [lesson 8](08_honest_thresholds.ipynb).

# %% [markdown] tags=["jupyter-only"]
# *Opened a saved copy? Choose **Run ▸ Run All Cells** first: the outputs are kept, but Python has forgotten them.*

# %%
import numpy as np
import pandas as pd

import evalkit as ek
from evalkit.course import Quiz, show, table
from evalkit.course.lessons import pictures18
from evalkit.course.lessons.explorer18 import BoxExplorer

ek.plots.use_style()
quiz = Quiz("18")

# %% [markdown] tags=["slide"]
# ## Part 1: What counts as a catch?
#
# A **tagger** is a model that gives each word a tag. `B-PER` begins a person's name, and `I-PER`
# continues it. `B-LOC` and `I-LOC` do the same for a place, and every other word is `O`, for
# outside. So "to New York" is tagged `O`, `B-LOC`, `I-LOC`.
#
# Here are the true tags of 16,250 words of real news, and the guesses of a neural network called
# BERT.
# :figures: len(words)

# %% tags=["same-slide", "show-code"]
words = ek.datasets.load_entities()

by_word = (words["bert"] == words["tag"]).mean()
print(f"Words that BERT tags rightly: {by_word:.3f}")
print(f"The same, for tagging nothing: {(words['tag'] == 'O').mean():.3f}")

# %% [markdown]
# That is the first colleague's figure, and it is lesson 1's trap again. Most words are not names,
# so a tagger that finds nothing is right on 92% of them. Besides, the people who use a tagger want
# whole names, and "York" is not half of "New York": it is another city.
# :figures: (words["tag"] == "O").mean()

# %% [markdown] tags=["slide"]
# ### Count names, not words
#
# A name is a **span**: a run of words, with a start, an end and a kind. Here is a sentence that we
# made up, with four true spans and an imaginary tagger's five guesses.

# %% tags=["same-slide", "box"]
line = "Maria Lopez flew from New York to Lima to meet Chen in May"
truth = [(0, 2, "PER"), (4, 6, "LOC"), (7, 8, "LOC"), (10, 11, "PER")]
guessed = [
    (0, 2, "PER"),
    (5, 6, "LOC"),
    (7, 8, "PER"),
    (10, 11, "PER"),
    (12, 13, "PER"),
]

pictures18.sentence(line.split(), truth, guessed)
show("Two guesses are right. The others are too short, the wrong kind, and not a name.")

# %% tags=["slide"]
quiz.poll("near_miss")

# %% [markdown] tags=["slide"]
# A **matching rule** says when a guess and a true span may be paired. The pairs then make the
# counts:
#
# - each pair is a catch (TP);
# - each guess left over is a false alarm (FP);
# - each true span left over is a miss (FN).
#
# The usual rule is **exact match**: the same start, the same end and the same kind. Names are also
# called *entities*, so the F1 of these counts is **entity-level F1**.

# %% [markdown] tags=["same-slide", "answer"]
# Maria Lopez and Chen are paired, which leaves three guesses and two true spans. So precision is
# 2/5, recall is 2/4, and F1 is 4/9, or 0.44.
# :figures: 4 / 9

# %% [markdown]
# Notice that "York" was punished twice. The guess is a false alarm, and "New York" is still a miss.
# The tagger would have scored better by saying nothing there. A kinder rule pairs any two spans of
# the same kind that *overlap*. "York" is then a catch, and F1 rises to 6/9.
#
# Notice also what is missing. How many true negatives are there? You could count every stretch of
# words that is rightly left unmarked, but that number is huge, and means nothing. **With no true
# negatives there is no accuracy, no specificity and no ROC curve.** Precision, recall and F1 never
# used them, and work as before.

# %% [markdown] tags=["slide"]
# ### One matcher for every rule
#
# To measure how well two spans agree, count the words that are in both, and divide by the number
# that are in at least one. This is their **intersection over union**, or **IoU**. "York" and "New
# York" have an IoU of 1/2. Spans of different kinds get an IoU of 0.
#
# Now each rule is just a cut. Exact match asks for an IoU of 1, and the overlap rule accepts
# anything above 0.

# %% [markdown]
# In code, a span is `(start, end, kind)`. As in a Python slice, words count from 0 and the end is
# left out, so "New York" is `(4, 6, "LOC")`.
#
# The function `match` takes the guesses in turn. For each, it finds the free true span with the
# highest IoU, and pairs the two if that IoU reaches the cut. A true span can be **matched only
# once**. Otherwise a model could earn ten catches by marking one name ten times.


# %% tags=["slide", "show-code"]
def span_iou(a, b):
    in_a, in_b = set(range(a[0], a[1])), set(range(b[0], b[1]))
    return len(in_a & in_b) / len(in_a | in_b) if a[2] == b[2] else 0


def match(truths, guesses, iou, cut):
    """For each guess, whether it is a catch."""
    free, hits = list(truths), []
    for guess in guesses:
        best = max(free, key=lambda each: iou(each, guess), default=None)
        hits.append(best is not None and iou(best, guess) >= cut)
        if hits[-1]:
            free.remove(best)
    return hits


# %% tags=["show-code"]
print("Exact:  ", match(truth, guessed, span_iou, cut=1))
print("Overlap:", match(truth, guessed, span_iou, cut=0.01))

# %% [markdown] tags=["slide"]
# ### The real tagger
#
# We turn each sentence's tags into spans, match them, and add up the counts over all the sentences.


# %% tags=["same-slide", "box"]
def spans(tags):
    found = []
    for place, tag in enumerate(tags):
        if tag[0] == "I" and found and found[-1][1:] == (place, tag[2:]):
            found[-1] = (found[-1][0], place + 1, tag[2:])
        elif tag != "O":
            found.append((place, place + 1, tag[2:]))
    return found


sentences = [(spans(s["tag"]), spans(s["bert"])) for _, s in words.groupby("sentence")]
names, marked = (sum(map(len, side)) for side in zip(*sentences, strict=True))
scores = []
for rule, cut in {"exact match": 1, "any overlap": 0.01}.items():
    tp = sum(sum(match(real, found, span_iou, cut)) for real, found in sentences)
    counts = {"TP": tp, "FP": marked - tp, "FN": names - tp}
    scores.append({"rule": rule, **counts, "F1": 2 * tp / (names + marked)})
table(scores, ".2f")

# %% [markdown]
# That settles the puzzle, for these are the other two colleagues' figures. The first row is what
# papers report, and what `seqeval`, the usual package for scoring taggers, computes. The rows
# differ by 65 near misses. In most of them the true name starts earlier than the guess, usually
# because the labels count a title such as "Dr." as part of the name, and the tagger does not. So
# much of the gap comes from two different ideas of where a name begins, and not from names that the
# model overlooked.
#
# So which figure is right? That depends on the job. If each name will be looked up in a database, a
# near miss fetches the wrong record, so use exact match. If names are highlighted for a reader, an
# overlap does the job. **Choose the rule by asking what a near miss costs.** Choose it before you
# see the scores, and report it beside them.

# %% [markdown] tags=["slide"]
# We can put prices on these counts, just as in lesson 5. Say that an editor must get every name
# exactly right. Marking one by hand takes 10 seconds, and deleting a wrong mark takes 4. Against
# working with no model, each catch saves 10 seconds and each false alarm wastes 4:
#
# $$717 \times 10 - 129 \times 4 = 6,654 \text{ seconds}$$
#
# So the tagger saves 81% of the time that the 824 names would have taken by hand.
# :figures: scores[0]["TP"], scores[0]["FP"], 10 * scores[0]["TP"] - 4 * scores[0]["FP"]
# :figures: (10 * scores[0]["TP"] - 4 * scores[0]["FP"]) / (10 * names), names

# %% [markdown] tags=["slide"]
# ### Boxes are spans in two dimensions
#
# An object detector draws a box around each thing that it finds. IoU is now the *area* in both
# boxes, divided by the area in either.

# %% tags=["same-slide"]
quiz.poll("shifted_box")
# :figures: 0.75, 0.56, iou_of_shifted

# %% tags=["slide", "answer", "box"]
pictures18.two_boxes((0.0, 0.0, 4.0, 4.0), (1.0, 1.0, 5.0, 5.0))
show("Each box covers 16 squares. They share 9, so together they cover 23.")

# %% [markdown] tags=["answer"]
# The union is 16 + 16 − 9, because adding the two areas counts the shared squares twice. So the IoU
# is 9/23, or 0.39. Detectors are usually asked for an IoU of 0.5, so this guess fails, although it
# looks close. IoU is harshest on small objects, where a slip of a few pixels is a large part of the
# box.
# :figures: iou_of_shifted, 0.5


# %% tags=["slide", "show-code"]
def box_iou(a, b):  # a box is (left, bottom, right, top)
    width = max(0, min(a[2], b[2]) - max(a[0], b[0]))
    height = max(0, min(a[3], b[3]) - max(a[1], b[1]))
    areas = (a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1])
    return width * height / (areas - width * height)


# %% tags=["answer"]
iou_of_shifted = box_iou((0, 0, 4, 4), (1, 1, 5, 5))
print(f"IoU: {iou_of_shifted:.2f}")

# %% [markdown] tags=["slide"]
# The same `match` works for boxes. A detector gives each box a score, so we sort them **surest
# first**, and the surest gets first pick of the objects. This made-up scene has four objects and
# five boxes, numbered from the surest. A catch needs an IoU of one half.

# %% tags=["same-slide", "box"]
objects = [(1, 1, 5, 5), (7, 3, 11, 7), (12.5, 1, 14.5, 3), (6.5, 0.4, 9, 2)]
boxes = [
    (1.4, 1, 5.4, 5),
    (0.4, 1.8, 4.4, 5.8),
    (12.8, 5, 15.3, 7.4),
    (7.9, 3, 11.9, 7),
    (12.9, 1, 14.9, 3),
]

hits = match(objects, boxes, box_iou, cut=0.5)
pictures18.scene(objects, boxes, hits)
show("Boxes 1, 4 and 5 are catches. Box 2 is a duplicate, and box 3 is on nothing.")

# %% [markdown]
# Box 2 has an IoU of 0.52 with its object, which is enough. But box 1 has already claimed that
# object, so the **duplicate** is a false alarm. If you were counting cars, it would be a car that
# does not exist. Nobody drew a box on the low, flat object, so that is a miss.
# :figures: box_iou(objects[0], boxes[1])

# %% [markdown]
# Now change the rule, or the scene. Predict each result, then try it, and press Reset in between.
#
# 1. Raise the IoU needed to 0.75. How do the three counts move?
# 2. Lower it to 0.05. Does the duplicate become a catch?
# 3. Slide box 1 right by 2, so that it fails the cut. How many catches are left?
# :figures: 0.75, 0.05
# :try: cut=0.75
# :try: cut=0.05
# :try: slide=2

# %% tags=["slide"]
BoxExplorer(objects, boxes, match, box_iou)

# %% [markdown] tags=["answer"]
# At the stricter cut, boxes 4 and 5 no longer fit well enough. Each becomes a false alarm and
# leaves its object as a miss, so F1 falls from 0.67 to 0.22 with no change in the detector. No cut
# is low enough to save the duplicate, because its object is taken. And when box 1 slides away,
# there are still three catches: the object is free again, and box 2 claims it.
# :figures: tried()["f1"], tried(cut=0.75)["f1"]

# %% [markdown] tags=["slide"]
# ### Recap of part 1
#
# - A **matching rule** makes the counts. Pairs are catches, spare guesses are false alarms, and
#   spare truths are misses. There are no true negatives.
# - **IoU** measures agreement between spans or boxes, and the rule puts a cut on it.
# - Each true span or object is matched only once, so a **duplicate** is a false alarm.
# - A score means nothing without its rule. Choose the rule from what a near miss costs.

# %% [markdown]
# ### Exercises for part 1

# %% [markdown] tags=["jupyter-only"]
# Replace each `...` and run the cell. The check says whether you are right, and why.

# %% [markdown]
# **1. Entity-level F1.** Some contracts hold 50 company names. A tagger marks 40 spans. Of those,
# 28 are exactly right, 7 are near misses on 7 of the other names, and 5 touch no name. What is F1,
# by exact match?

# %%
contract_f1 = ...
quiz.check("contract_f1", contract_f1)

# %% [markdown]
# **2. IoU.** A true box runs from 0 to 6 across, and from 0 to 4 up. A guess runs from 2 to 8
# across, and from 1 to 5 up. What is their IoU?

# %%
van_iou = ...
quiz.check("van_iou", van_iou)

# %% [markdown]
# **3. Count a scene.** A picture holds 5 cars, and a detector draws 7 boxes. Three are on the first
# car, with IoUs of 0.8, 0.7 and 0.6. One is on the second car, at 0.9, and one on the third, at
# 0.4. Two are on empty road. At a cut of 0.5, what are TP, FP and FN?
# :figures: 0.8, 0.7, 0.6, 0.9, 0.4, 0.5

# %%
car_counts = [..., ..., ...]
quiz.check("car_counts", car_counts)

# %% [markdown]
# *This is a good place to stop.*

# %% [markdown] tags=["slide"]
# ## Part 2: Are the good answers at the top?
#
# A search engine never says yes or no. It puts everything in order, and the reader starts at the
# top and soon gives up. Suppose that three pages are **relevant** to a search, or **query**, which
# means that they help to answer it. An engine ranks them 2nd, 3rd and 8th. Someone has also graded
# them, from 1 (of some use) to 3 (just right).
#
# | rank | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 |
# | :-- | --: | --: | --: | --: | --: | --: | --: | --: |
# | grade | · | 1 | 3 | · | · | · | · | 2 |
#
# How good is that? It depends on who is reading.

# %% [markdown] tags=["slide"]
# ### Three readers, three metrics
#
# **The first reader looks at one whole screen,** say the top 5. Treat those as flagged, and the
# rest as not. Two of the five are relevant, so **precision at 5** is 2/5. Two of the three relevant
# pages are there, so **recall at 5** is 2/3. For the top k pages, these are precision and recall
# **at k**.
#
# **The second reader stops at the first relevant page.** It is at rank 2, and one over that rank is
# the **reciprocal rank**, 1/2. A list with no relevant page scores 0. The mean over many queries is
# the **mean reciprocal rank**, or **MRR**.

# %% [markdown]
# Many chatbots search first, and then answer from the top k pages. Recall at k is the metric to
# watch there, because the chatbot cannot use a page that it was never given.

# %% [markdown] tags=["slide"]
# **The third reader wants the best pages, and tires while reading.** So a page counts for less the
# further down it is. We multiply its grade by a *discount* of $1 / \log_2(\text{rank} + 1)$.
#
# | rank | 1 | 2 | 3 | 4 | 5 |
# | :-- | --: | --: | --: | --: | --: |
# | discount | 1 | 0.63 | 0.50 | 0.43 | 0.39 |
# | our engine's grades | · | 1 | 3 | · | · |
# | the ideal list's grades | 3 | 2 | 1 | · | · |
#
# The sum over the top 5 is the **discounted cumulative gain**, or DCG. Our engine's is
# 1 × 0.63 + 3 × 0.50 = 2.13.
# :figures: 1 / np.log2(3), 1 / np.log2(4), 1 / np.log2(5), 1 / np.log2(6)
# :figures: 1 / np.log2(3), 1 / np.log2(4), dcg(ranks, grades, 5)

# %% [markdown] tags=["slide"]
# Is that good? Compare it with the *ideal* list, which has all the relevant pages at the top, best
# first. That includes the page that our engine left down at rank 8.
#
# $$\text{ideal DCG} = 3 \times 1 + 2 \times 0.63 + 1 \times 0.50 = 4.76$$
#
# Our engine's share of the ideal is its **normalised** DCG, or **nDCG**: 2.13 / 4.76 = 0.45. A
# perfect list scores 1, so we can average nDCG over queries that have many good pages or few.
# :figures: 1 / np.log2(3), 1 / np.log2(4), dcg(np.arange(1, 4), np.array([3, 2, 1]), 5)
# :figures: dcg(ranks, grades, 5), dcg(np.arange(1, 4), np.array([3, 2, 1]), 5)
# :figures: judge(ranks, grades, 5)["nDCG"]

# %% [markdown]
# DCG is an expected value in disguise. The grade is what a page is worth, and the discount stands
# for the chance that the reader gets that far. The logarithm is only a convention, so if you know
# how far your readers really scroll, use that.
#
# The function `judge` works out all of these metrics for one query. It needs only the ranks and the
# grades of the relevant pages.


# %% tags=["slide", "show-code"]
def dcg(ranks, grades, k):
    return (grades / np.log2(ranks + 1))[ranks <= k].sum()


def judge(ranks, grades, k):
    ideal = dcg(np.arange(1, len(grades) + 1), np.sort(grades)[::-1], k)
    return {
        "precision": (ranks <= k).sum() / k,
        "recall": (ranks <= k).mean(),
        "reciprocal rank": 1 / ranks.min(),
        "nDCG": dcg(ranks, grades, k) / ideal,
    }


# %% tags=["show-code"]
ranks, grades = np.array([2, 3, 8]), np.array([1, 3, 2])
table([judge(ranks, grades, k=5)], ".2f")

# %% [markdown] tags=["slide"]
# ### Two real engines
#
# The table `searches` holds 87 queries. Each names a feature of a product, such as a camera's
# battery, and the engines rank the sentences in that product's reviews. A sentence is relevant if
# it gives an opinion on the feature, and its grade is the opinion's strength. One engine, TF-IDF,
# looks for the query's words. The other, MiniLM, is a neural model that looks for its meaning. We
# score each query at k = 10, and take the mean.

# %% tags=["same-slide", "box"]
queries = ek.datasets.load_searches().groupby("query")
tfidf, minilm = (
    pd.DataFrame(
        judge(q[rank].to_numpy(), q["grade"].to_numpy(), 10) for _, q in queries
    )
    for rank in ("rank_tfidf", "rank_minilm")
)
table({"TF-IDF": tfidf.mean(), "MiniLM": minilm.mean()})

# %% tags=["slide"]
quiz.poll("better_engine")

# %% tags=["slide", "answer", "box"]
gaps = minilm - tfidf
pictures18.gaps(gaps["precision"])
show("On precision at 10, MiniLM wins 39 queries and loses 33. There are 15 ties.")

# %% [markdown] tags=["slide"]
# Is MiniLM's lead real? We have scored 870 results from each engine, but a query's ten results tend
# to succeed or fail together, like lesson 8's related rows. So **the query is the unit** of
# evidence, and the sample size is only 87. Both engines answered the same queries, so pair them as
# in lesson 8: take the gap on each query, and then the standard error of those gaps.
# :figures: 10 * len(queries)

# %% tags=["same-slide", "answer", "show-code"]
margins = 2 * gaps.std() / np.sqrt(len(gaps))
table({"MiniLM's lead": gaps.mean(), "give or take": margins})

# %% [markdown] tags=["answer"]
# Every lead is smaller than its margin, so these queries do not show that either engine is better.
# The picture adds something that the means hide. On single queries the engines differ a great deal,
# so read the queries at each end, to learn what each engine is good at.

# %% [markdown]
# One caution holds for every search benchmark: a page that nobody judged counts as irrelevant.
# Suppose that people judged only the pages that the old engine returned. A new engine that finds
# other good pages then gets no credit for them. So have the top results of both engines judged.

# %% [markdown] tags=["slide"]
# ### A detector's boxes are a ranked list too
#
# Go back to part 1's scene, with its four objects. Its five boxes, surest first, were a catch, two
# false alarms and two more catches. Walk down that list, as you would lower a threshold.
#
# | after box | 1 | 2 | 3 | 4 | 5 |
# | :-- | --: | --: | --: | --: | --: |
# | a catch? | yes | no | no | yes | yes |
# | precision | **1/1** | 1/2 | 1/3 | **2/4** | **3/5** |
# | recall | 1/4 | 1/4 | 1/4 | 2/4 | 3/4 |

# %% tags=["slide"]
quiz.poll("never_found")
# :figures: average_precision_score(hits, [5, 4, 3, 2, 1])

# %% [markdown] tags=["slide"]
# As in lesson 4, **average precision** (AP) takes the precision at the moment when each positive is
# found, and averages those. For a detector, the positives are all the true objects, and one that is
# never found scores 0.

# %% [markdown] tags=["same-slide", "answer"]
# $$\text{AP} = \frac{1/1 + 2/4 + 3/5 + 0}{4} = 0.525$$
#
# scikit-learn sees only the boxes. An object with no box has no row, so it divides by three.
# :figures: plain_ap

# %% tags=["same-slide", "answer", "show-code"]
from sklearn.metrics import average_precision_score

precisions = np.cumsum(hits) / np.arange(1, len(hits) + 1)
plain_ap = precisions[hits].sum() / len(objects)
print(f"Over all four objects: {plain_ap:.3f}")
print(f"scikit-learn: {average_precision_score(hits, [5, 4, 3, 2, 1]):.3f}")

# %% [markdown]
# A *benchmark* is a public test set with an agreed way of scoring, and those for detectors add one
# step. They smooth the PR curve, by replacing each precision with the highest one at that point or
# further down the list. Nobody would stop after box 4, at a precision of 2/4, when box 5 gives more
# recall *and* more precision. So that 2/4 becomes 3/5, and AP becomes 0.55.
# :figures: (1 + 3 / 5 + 3 / 5) / 4

# %% tags=["slide", "box"]
pictures18.staircase(hits, len(objects))
show("Smoothed AP is the shaded area. The object that was never found adds nothing.")

# %% [markdown]
# The best-known benchmark, COCO, measures that area by reading the height at 101 evenly spaced
# recalls. The mean of those heights is close to the area, though not exactly equal to it. COCO then
# repeats the matching and the scoring at ten IoU cuts, from 0.5 to 0.95, and takes the mean of the
# ten APs. That rewards boxes that fit tightly.
# :figures: 101, 0.5, 0.95


# %% tags=["slide", "show-code"]
def coco_ap(hits, n_objects):
    recall = np.cumsum(hits) / n_objects
    precision = np.cumsum(hits) / np.arange(1, len(hits) + 1)
    heights = [precision[recall >= r].max(initial=0) for r in np.linspace(0, 1, 101)]
    return np.mean(heights)


cuts = np.linspace(0.5, 0.95, 10)
aps = [coco_ap(match(objects, boxes, box_iou, cut), len(objects)) for cut in cuts]
print(
    f"AP at 0.5: {aps[0]:.3f}, at 0.75: {aps[5]:.3f}, over all ten: {np.mean(aps):.3f}"
)

# %% [markdown]
# These are the figures that COCO's own package, `pycocotools`, gives for our scene. With many
# pictures, match within each picture, and then sort all the boxes into one list. With many classes,
# work out AP for each class, and take the mean. That is **mean average precision**, or **mAP**.
#
# Papers write "mAP@0.5" or "AP50" for the single cut, and "mAP@[.5:.95]", or just "AP", for the
# mean of ten. Our one detector scores 0.55 by the first and 0.28 by the second, so check which one
# a paper means before you compare it with another.
# :figures: 0.5, aps[0], np.mean(aps)

# %% [markdown] tags=["slide"]
# mAP is an average over every score threshold, over every class, and often over ten IoU cuts. That
# is a fair way to rank detectors when you don't know how they will be used. But a detector at work
# has just one threshold, and some of its classes matter more than others.
#
# For your own job, choose the one IoU cut that the job needs. Price a catch and a false alarm in
# each class. Then choose the score threshold that earns most, exactly as in lesson 5.

# %% [markdown] tags=["box"]
# Theorem: a box at the bottom of the list never lowers AP
#
# **Assume** that a new box scores below all the others, and that there is no limit on their number.
#
# **Then** AP stays the same or rises, however bad the box is.
#
# **Proof.** The new box is matched last, so it changes no other box's match, and no earlier
# precision. If it is a false alarm, it adds a point with no more recall and no more precision than
# the one before, which changes nothing. If it is a catch, an object's 0 becomes a positive number.
# ∎
#
# So detectors are benchmarked with a flood of doubtful boxes that no user would want to see. A high
# mAP does not tell you where to cut.

# %% [markdown] tags=["slide"]
# ### Recap of part 2
#
# - Choose the metric that describes your reader. Use **precision** or **recall at k** if they see a
#   fixed number of results, **MRR** if they need one answer, and **nDCG** if some answers are
#   better than others.
# - The query is the unit. Pair the engines on the same queries, and give the margin.
# - A detector's **AP** is a mean over all the true objects. **mAP** is the mean over classes, and
#   often over IoU cuts too. It ranks detectors, but it does not choose a threshold.

# %% [markdown]
# ### Exercises for part 2
#
# **4. MRR.** On three queries, an engine's first relevant page comes 1st, 4th and 2nd.
# On a fourth query, it returns no relevant page at all. What is its mean reciprocal rank?

# %%
help_mrr = ...
quiz.check("help_mrr", help_mrr)

# %% [markdown]
# **5. nDCG.** An engine's top three pages have grades 0, 2 and 1, in that order. There is one other
# relevant page, of grade 3, which it did not return. What is nDCG at 3? Take $\log_2 3$ to be
# 1.585.
# :figures: np.log2(3)

# %%
recipe_ndcg = ...
quiz.check("recipe_ndcg", recipe_ndcg)

# %% [markdown]
# **6. A detector's AP.** A picture holds 5 birds. A detector draws 4 boxes. Surest first, they are
# a catch, a catch, a false alarm and a catch. What is the average precision, with no smoothing?

# %%
bird_ap = ...
quiz.check("bird_ap", bird_ap)

# %% [markdown]
# **7. Real searches.** This one needs Python. A chatbot will be handed MiniLM's top 20 sentences.
# What is the mean recall at 20, over the queries in `searches`? Each row is one relevant sentence,
# with its `query` and its `rank_minilm`.

# %%
searches = ek.datasets.load_searches()

chatbot_recall = ...
quiz.check("chatbot_recall", chatbot_recall)

# %% [markdown]
# ## Take it home
#
# These need only NumPy. The first part gives entity-level F1, and the second compares two engines
# by nDCG. With exact match, no matcher is needed, since the catches are simply the spans that two
# sets share. For tags in the `B-` and `I-` form use `seqeval`, and for boxes use `pycocotools`.

# %%
import numpy as np

# Your spans, each as (document, start, end, kind).
true_spans = {(1, 0, 2, "PER"), (1, 4, 6, "LOC"), (2, 3, 4, "PER")}
found_spans = {(1, 0, 2, "PER"), (1, 5, 6, "LOC")}
shared = len(true_spans & found_spans)
print(f"Entity-level F1: {2 * shared / (len(true_spans) + len(found_spans)):.2f}")


def ndcg(results, graded, k=10):
    """`results` lists distinct ids, best first. `graded` maps each relevant id to its grade."""
    got = [graded.get(page, 0) for page in results][:k]
    ideal = sorted(graded.values(), reverse=True)[:k]
    discounts = 1 / np.log2(np.arange(1, k + 1) + 1)
    return np.dot(got, discounts[: len(got)]) / np.dot(ideal, discounts[: len(ideal)])


# Your queries, each with at least one relevant page, and what two engines returned.
judged = [{"a": 3, "b": 1}, {"c": 2}, {"d": 1, "e": 1}]
old = [["x", "a", "b"], ["c", "y"], ["z", "d"]]
new = [["a", "x", "b"], ["y", "c"], ["e", "d"]]

leads = [ndcg(b, j) - ndcg(a, j) for a, b, j in zip(old, new, judged, strict=True)]
margin = 2 * np.std(leads, ddof=1) / np.sqrt(len(leads))  # too narrow under 30 queries
print(f"The new engine's lead in nDCG: {np.mean(leads):.2f}, give or take {margin:.2f}")

# %% [markdown]
# ## Further reading
#
# - Erik Tjong Kim Sang and Fien De Meulder, "Introduction to the CoNLL-2003 shared task" (2003).
#   The benchmark whose data trained this lesson's tagger, and how it is scored.
# - Mark Everingham and others, "The PASCAL Visual Object Classes (VOC) challenge", *International
#   Journal of Computer Vision* (2010). A detection benchmark and its way of scoring, described by
#   its makers.
# - scikit-learn's documentation of `ndcg_score`. The same nDCG from a table of scores, with a rule
#   for ties.

# %% [markdown]
# **The other electives:** [16. Language models](16_language_models.ipynb) and
# [17. After launch](17_after_launch.ipynb).
#
# *Data: `entities` comes from Princeton University's SemCor, and `searches` from the product
# reviews that Hu and Liu (2004) annotated. See [the credits](../evalkit/datasets/CREDITS.md).*
