"""Building a lesson, timing it and listing it."""

import nbformat
import pytest

from tests.support.decks import SAMPLE
from tools import notebooks
from tools.contents import APPENDICES, by_part, entry
from tools.pace import Sitting, sittings


def test_a_build_writes_the_notebook_and_names_each_untrue_figure(tmp_path, monkeypatch):
    text = SAMPLE.read_text(encoding="utf-8").replace("even at 0.5", "even at 0.6")
    (tmp_path / "99_sample.py").write_text(text, encoding="utf-8")
    monkeypatch.setattr(notebooks, "SOURCES", tmp_path)
    monkeypatch.setattr(notebooks, "NOTEBOOKS", tmp_path)
    with pytest.raises(SystemExit, match=r"^99_sample.py: .*0\.6 is tied to .*, which is 0\.5$"):
        notebooks.main(["99"])
    built = nbformat.read(tmp_path / "99_sample.ipynb", 4).cells
    assert built[-1].source.startswith("## Further reading")
    assert built[3].metadata.jupyter.source_hidden, "A box folds its code."


def test_each_part_is_timed_without_its_boxes_and_extras(tmp_path):
    source = tmp_path / "05_timed.py"
    cells = [
        ("[markdown]", "# # 5. Timed\n# " + "word " * 598),
        ('tags=["box"]', "x = 1\n" * 60),
        ("", "x = 1\n" * 12),
        ("", 'quiz.check("fraud_value", x)'),
        ("[markdown]", "# ### More practice"),
        ("", 'quiz.check("tree_value", y)'),
        ("[markdown]", "# ## Part 2: next"),
        ("", "quiz.poll('z')"),
        ("[markdown]", "# ## Further reading\n# " + "word " * 900),
    ]
    source.write_text("".join(f"# %% {kind}\n{text}\n\n" for kind, text in cells))
    first = Sitting(words=600, code_lines=12, exercise_minutes=3)
    assert sittings(source) == [first, Sitting(words=3, predictions=1)]
    listed = entry(source)
    assert (listed.title, listed.part, listed.minutes) == ("5. Timed", "The core", (10, 5))
    assert listed.time == "15 minutes, in 2 parts"


def test_the_contents_hold_every_notebook_in_order():
    parts = by_part()
    assert [each.source for part in parts.values() for each in part] == notebooks.find_sources()
    assert [each.key for each in parts["The core"]] == [f"0{number}" for number in range(7)]
    assert [each.key for each in parts[APPENDICES]] == ["A", "B"]
