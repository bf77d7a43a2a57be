import gc
import os

import matplotlib
import pytest

import evalkit
from tools.notebooks import missing_frameworks

matplotlib.use("agg")
pytest_plugins = ["tests.lessons.after_run_all"]


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported stays to the end, so the garbage collector need not search it each time."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_configure(config):
    config.option.loadscopereorder = False  # xdist would start with the files of most tests


def pytest_make_parametrize_id(val, argname):
    """Workers must agree on names, and a workbook or an archive holds the time it was made."""
    return argname if isinstance(val, bytes) else None


def pytest_collection_modifyitems(items):
    # Slow files first, so that the quick ones even out the two workers at the end.
    items.sort(key=lambda item: item.path.parent.name not in ("browser", "notebooks"))
    for item in items:
        reason = item.path.suffix == ".ipynb" and missing_frameworks(item.path)
        if reason and not os.environ.get("EVALKIT_REQUIRE_FRAMEWORKS"):
            item.add_marker(pytest.mark.skip(reason=reason))


@pytest.fixture(autouse=True)
def close_figures():
    yield
    import matplotlib.pyplot as plt

    plt.close("all")


@pytest.fixture(autouse=True)
def examples_know_ek(doctest_namespace):
    doctest_namespace["ek"] = evalkit
