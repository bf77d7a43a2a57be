"""The capstone's milestones. Each worked step follows on from the notebook and earlier steps."""

from ..exercise import Exercise
from ..poll import Poll
from . import job15 as job

POLLS: list[Poll] = []

EXERCISES = [
    Exercise(
        name="even_chance",
        answer=0.4,
        why="At that chance, a call brings $12 on average, which is just what it costs.",
        hint="Every call costs the same. What does it bring in on average, at a chance of p?",
        solution="even_chance = 12 / 30",
        mistakes=[
            (12 / 42, "A call that ends in a deposit costs $12 too, so it gains $18 and not $30."),
            (12 / 18, "Those are the odds. Turn them into a chance: odds / (1 + odds)."),
            (0.5, "That would hold if a yes gained just what a no loses."),
            (0.6, "That is the chance of a no at break-even. Give the chance of a yes."),
        ],
    ),
    Exercise(
        name="values",
        find_fault=job.values_fault,
        why="Break-even is 0.4, and 39% of recent clients said yes. Calling everybody would "
        "earn about nothing, so any profit must come from choosing.",
        hint="Take calling nobody as zero. What does each of the two kinds of call add to that?",
        solution="""
            gain = deposit_brings - client_cost
            values = ek.ValueMatrix.binary(tn=0, fp=-client_cost, fn=0, tp=gain)
            print(f"Break-even: {values.break_even():.2f}")
        """,
    ),
    Exercise(
        name="leaks",
        find_fault=job.leaks_fault,
        why="How long the last call ran, when it came and how many it took are all written down "
        "afterwards. Held-out rows would never have told you.",
        hint="Read the table of columns again, and look for the words 'this campaign'.",
        solution='leaks = ["duration", "campaign", "day"]',
    ),
    Exercise(
        name="score",
        minutes=35,
        find_fault=job.score_fault,
        why="It ignores the leaks, and ranks recent clients better than a coin. The check knows "
        "most models that were fitted on later rows, by their probabilities. It cannot see that "
        "in rescaled scores, nor whether the sealed year helped you to choose.",
        hint="Use `make_column_transformer`, with `OneHotEncoder(handle_unknown='ignore')` for the "
        "words. The pipeline can then take whole rows, and pick its own columns.",
        solution="""
            from sklearn.compose import make_column_transformer
            from sklearn.linear_model import LogisticRegression
            from sklearn.pipeline import make_pipeline
            from sklearn.preprocessing import OneHotEncoder, StandardScaler
            from sklearn.tree import DecisionTreeClassifier

            # No leaks, and neither month nor contact, which stand in for the date.
            numbers = ["age", "balance", "pdays", "previous"]
            words = ["job", "marital", "education", "default", "housing", "loan", "poutcome"]
            candidates = {
                "logistic": LogisticRegression(solver="newton-cholesky"),
                "tree": DecisionTreeClassifier(min_samples_leaf=200, random_state=0),
            }
            models, aucs = {}, {}
            for name, candidate in candidates.items():
                encode = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
                prepare = make_column_transformer((StandardScaler(), numbers), (encode, words))
                models[name] = make_pipeline(prepare, candidate).fit(history, history["subscribed"])
                scores = models[name].predict_proba(recent)[:, 1]
                aucs[name] = ek.threshold_sweep(recent["subscribed"], scores).roc_auc()
                print(f"{name}: AUC {aucs[name]:.2f} on the recent months")
            model = models[max(aucs, key=aucs.get)]


            def score(rows):
                return model.predict_proba(rows)[:, 1]
        """,
    ),
    Exercise(
        name="chance",
        minutes=35,
        find_fault=job.chance_fault,
        why="The chances match the recent months, overall and among the clients you might call. "
        "Those months also fitted the curve, so the real test is still to come. The check cannot "
        "see whether you adjusted them by hand to suit the sealed year.",
        hint="Wrap your fitted model in `FrozenEstimator`, and that in `CalibratedClassifierCV`. "
        "Fit the result on `recent`.",
        solution="""
            from sklearn.calibration import CalibratedClassifierCV
            from sklearn.frozen import FrozenEstimator

            calibrated = CalibratedClassifierCV(FrozenEstimator(model), method="sigmoid")
            calibrated.fit(recent, recent["subscribed"])


            def chance(rows):
                return calibrated.predict_proba(rows)[:, 1]


            both = {"score": score(recent), "chance": chance(recent)}
            ek.plots.reliability(recent["subscribed"], both, strategy="quantile")
            show("On the recent months the scores are far too low, and the chances about right.")
        """,
    ),
    Exercise(
        name="calls_made",
        answer=[3, 2],
        keys=("first list", "second list"),
        why="The budget stops you on the first list, and break-even on the second. Your policy "
        "needs both limits.",
        hint="On each list, count the clients above break-even. Then apply the budget.",
        solution="calls_made = [min(4, 3), min(2, 3)]",
        mistakes=[
            ([3, 3], "The third call on the second list is below break-even, so it loses money."),
            ([4, 2], "Four calls on the first list would pay, but the team has time for three."),
            ([3, 1], "Break-even is below a half, so the second client is worth a call."),
        ],
    ),
    Exercise(
        name="call",
        minutes=35,
        find_fault=job.call_fault,
        why="It calls your likeliest clients first, and stops at break-even or at the budget, "
        "whichever comes first. Whether that earns more than the rule of thumb is for the sealed "
        "year to say.",
        hint="Two conditions must both hold: the chance reaches break-even, and the client's rank "
        "is within the budget. Round the budget down, and break ties.",
        solution="""
            def within_budget(priority):
                place = pd.Series(priority).rank(ascending=False, method="first").to_numpy()
                return place <= budget * len(priority)


            def call(rows):
                chances = chance(rows)
                return (chances >= values.break_even()) & within_budget(chances)


            expected = values.realized(recent["subscribed"], replay(call, recent))
            print(f"On the recent months it earns ${expected:.2f} a listed client")
        """,
    ),
    Exercise(
        name="lead",
        minutes=35,
        find_fault=job.lead_fault,
        why="Both policies meet the same clients, so the interval is paired. It covers the luck of "
        "who was listed. It does not cover another change like that of mid-2009. The check tried "
        "only the function: it cannot see whether your rivals keep to the budget.",
        hint="`ek.bootstrap_difference` takes the outcomes, both sets of flags, and your values.",
        solution="""
            from IPython.display import display

            from evalkit.course import table


            def lead(yes, ours, theirs):
                return ek.bootstrap_difference(yes, ours, theirs, values)


            def lottery(rows):
                return np.random.RandomState(len(rows)).uniform(size=len(rows))


            def rule_of_thumb(rows):
                said_yes = (rows["poutcome"] == "success").to_numpy()
                return said_yes & within_budget(said_yes + lottery(rows))


            yes, called = future["subscribed"], replay(call, future)
            rivals = {
                "nobody": replay(lambda rows: np.zeros(len(rows)), future),
                "at random": replay(lambda rows: within_budget(lottery(rows)), future),
                "rule of thumb": replay(rule_of_thumb, future),
            }
            worth = values.realized(yes, called)
            results = pd.DataFrame(
                [[values.realized(yes, f), *lead(yes, called, f)] for f in rivals.values()],
                index=list(rivals),
                columns=["earns", "low", "high"],
            )
            title = f"The model earns ${worth:.2f}. Each rival, and the model's lead over it"
            display(table(results, "$.2f", title=title))
        """,
    ),
    Exercise(
        name="reached",
        minutes=35,
        find_fault=job.reached_fault,
        why="That is each subgroup's recall. You can measure it only because the bank called "
        "everyone: in real use, keep a few calls for clients chosen at random. The check "
        "cannot see whether you gave the gaps their intervals.",
        hint="Keep the rows that said yes, group their flags, and take the mean.",
        solution="""
            def reached(yes, called, group):
                return called[yes == 1].groupby(group, observed=True).mean()


            ages = pd.cut(future["age"], [0, 29, 59, 120], labels=["under 30", "30 to 59", "60 up"])
            policies = {"model": called, "rule of thumb": rivals["rule of thumb"]}
            recalls = {name: reached(yes, flags, ages) for name, flags in policies.items()}
            for name, flags in policies.items():
                display(table(ek.estimate(yes, flags, "recall", by=ages), ".0%", title=name))
        """,
    ),
    Exercise(
        name="shortfall",
        answer=3.0,
        why="You expected 32 yeses, give or take 4. Luck very seldom takes away 12, so the "
        "chances were probably too high.",
        hint="Each client adds 1/2 to the expected count, and 1/2 times 1/2 to its variance.",
        solution="shortfall = (64 * 0.5 - 20) / (64 * 0.5 * 0.5) ** 0.5",
        mistakes=[
            (12, "That is the shortfall in clients. Divide it by the standard deviation."),
            (0.75, "That divides by the variance. Take its square root first."),
            (4, "That is the standard deviation. How many of those is the shortfall?"),
        ],
    ),
    Exercise(
        name="alarm",
        minutes=35,
        find_fault=job.alarm_fault,
        why="It allows a small month more luck than a large one, and notices a drift either way. "
        "A small drift can still hide for months, so try it on a running total too.",
        hint="You expect `chances.sum()` yeses. Luck moves that count by a standard deviation of "
        "`np.sqrt(np.sum(chances * (1 - chances)))`. How many of those is too many?",
        solution="""
            def alarm(yes, chances):
                luck = np.sqrt(np.sum(chances * (1 - chances)))
                return abs(yes.sum() - chances.sum()) > 2.5 * luck


            log = future.assign(chance=chance(future))[called]
            rang = [when for when, m in log.groupby("when") if alarm(m["subscribed"], m["chance"])]
            print("It rings in", ", ".join(rang))
            print(f"Chances averaged {log['chance'].mean():.0%}; {yes[called].mean():.0%} said yes")
        """,
    ),
    Exercise(
        name="memo",
        minutes=35,
        find_fault=job.memo_fault,
        why="It has all five parts and fits on a page. No check can tell whether it is true or "
        "clear: mark it with the table below, then give it to someone who has not seen the data.",
        hint="Write the advice last, and put it first. Does your interval against the rule of "
        "thumb include zero? Then say so.",
        solution='''
            from textwrap import fill

            nobody, thumb_rule = results.loc["nobody"], results.loc["rule of thumb"]
            young = {name: recall["under 30"] for name, recall in recalls.items()}
            said_yes = yes[called].mean()

            memo = f"""
            Advice: call those who said yes in an earlier campaign, up to 30% of each
            list. That earns nearly all that our model does, and needs no upkeep. Do not pay
            for a model yet.

            Worth: replayed on a year that it had not seen, the model earned ${worth:.2f} a listed
            client, probably between ${nobody.low:.2f} and ${nobody.high:.2f}.
            The rule earned ${thumb_rule.earns:.2f}, and calling at random
            ${results.earns["at random"]:.2f}. The model's edge over the rule may be nothing,
            and is unlikely to exceed ${thumb_rule.high:.2f} a client, which is about
            ${round(thumb_rule.high * len(future), -2):,.0f} a year on lists of this size.

            Assumptions: a client costs $12 to pursue, a deposit brings $30, and nobody opens
            one uncalled. The model's calls would still have paid with a deposit worth over
            ${12 / said_yes:.0f}. We used nothing that is learnt during the campaign. The ranges
            allow for luck, and not for another change like that of mid-2009.

            Groups: either way, over half of the clients who would say yes get no call. The rule
            passes over the young most: it reached {young["rule of thumb"]:.0%} of willing
            clients under 30, where the model reached {young["model"]:.0%}. If young savers
            matter beyond one deposit, that is the best case for the model.

            Watch: each month, count the share of calls that end in a yes. Below 40% they lose
            money: stop and review. Keep a few calls for clients drawn at random, or we will learn
            nothing of those we skip. If we adopt the model, recalibrate it whenever its forecast
            of yeses is off by more than luck allows. That first happened in {rang[0]}, and over
            the year it forecast {log["chance"].mean():.0%} where {said_yes:.0%} said yes.
            """
            for paragraph in memo.split("\\n\\n"):
                print(fill(" ".join(paragraph.split()), 88), end="\\n\\n")
        ''',
    ),
]
