"""A Sphinx extension that indexes sections, where Sphinx's own search finds only pages."""

import json
import re
from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

# Someone who searches mostly wants a job done, and seldom the notes for maintainers.
WEIGHTS = {"notebooks/A_": 1.5, "notebooks/": 1.0, "run": 1.0, "docs/": 0.8, "": 0.6}
ASIDES = ("Exercises", "More practice", "Further reading")  # they use a term, but do not teach it
Place = dict[str, str | float]


def setup(app: Sphinx) -> None:
    app.connect("build-finished", _write_index)


def _write_index(app: Sphinx, failure: Exception | None) -> None:
    if failure is None:
        pages = sorted(app.env.found_docs - {app.config.root_doc})
        places = [place for page in pages for place in _places(page, app.env.get_doctree(page))]
        index = f"const PLACES = {json.dumps(places, ensure_ascii=False, separators=(',', ':'))};"
        (app.outdir / "searchindex.js").write_text(index, encoding="utf-8")


def _is_place(node: nodes.Node) -> bool:
    return isinstance(node, nodes.section) or isinstance(node, addnodes.desc) and node[0]["ids"]


def _places(page: str, tree: nodes.document) -> Iterator[Place]:
    """Each section and each name of the reference, with its own words."""
    found = list(tree.findall(_is_place))
    for place in found:
        is_section = isinstance(place, nodes.section)
        anchor = (place if is_section else place[0])["ids"][0]
        own = [leaf for child in place[1:] for leaf in _leaves(child)]
        code = " ".join(leaf.astext() for leaf in own if isinstance(leaf, nodes.literal_block))
        prose = " ".join(leaf.astext() for leaf in own if isinstance(leaf, nodes.paragraph))
        heading = place[0].astext() if is_section else anchor
        weight = next(weight for start, weight in WEIGHTS.items() if page.startswith(start))
        yield {
            "url": f"{page}.html" + ("" if place is found[0] else f"#{anchor}"),
            "page": found[0][0].astext(),
            "heading": heading,
            "text": " ".join(re.sub(r"</?\w+>", "", prose).split()),
            "code": " ".join(sorted(set(re.findall(r"[A-Za-z]\w{3,}(?=[(=])", code)))),
            "weight": weight / 2 if heading.startswith(ASIDES) else weight,
        }


def _leaves(node: nodes.Node) -> Iterator[nodes.Node]:
    """Paragraphs and code, but for those of inner places, and lists of links to other places."""
    if isinstance(node, nodes.paragraph | nodes.literal_block):
        if not all(isinstance(child, nodes.reference) for child in node.children):
            yield node
    elif not _is_place(node):
        for child in node.children:
            yield from _leaves(child)
