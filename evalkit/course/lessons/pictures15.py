"""Pictures for lesson 15, the capstone."""

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.dates import DateFormatter, MonthLocator
from matplotlib.ticker import PercentFormatter

from ...plots.style import PALE, SERIES_COLOURS


def timeline(history: pd.DataFrame, recent: pd.DataFrame, future: pd.DataFrame) -> None:
    """Each month's list and its share of yeses, with the future left blank."""
    _, (above, below) = plt.subplots(2, sharex=True, figsize=(5.8, 4.6), layout="constrained")
    stretches = {"history": history, "recent": recent, "sealed": future}
    for (name, rows), colour in zip(stretches.items(), SERIES_COLOURS, strict=False):
        months = rows.groupby("when")
        dates = pd.to_datetime(months.size().index, format="%Y-%m")
        above.text(dates.mean(), 1.03, name, ha="center", transform=above.get_xaxis_transform())
        for ax, column in (above, "size"), (below, "mean"):
            if rows is future:
                ax.axvspan(dates[0] - pd.Timedelta(days=15), dates[-1], color=PALE)
            else:
                ax.bar(dates, months["subscribed"].agg(column), width=24, color=colour)
    above.set_ylabel("Clients listed")
    below.set(ylabel="Said yes", xlabel="Month of the list")
    below.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    below.xaxis.set_major_locator(MonthLocator([6]))
    below.xaxis.set_major_formatter(DateFormatter("%Y-%m"))
