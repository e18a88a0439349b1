"""Searching a space's Library."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from lime_desktop.app.indexing import query_vector
from lime_desktop.app.lime import Lime
from lime_desktop.brief.relevance import most_relevant
from lime_desktop.core.errors import LimeError
from lime_desktop.library import files
from lime_desktop.library.intake import storable
from lime_desktop.memory.recall import Hit, Query
from lime_desktop.memory.sources import Source
from lime_desktop.text.passages import one_line
from lime_desktop.text.terms import query_terms

_DEEPEST = 50_000


def in_use(source: Source) -> bool:
    return not source.disabled


def queries_in(path: Path) -> list[str]:
    return files.read_text(path).replace("\r\n", "\n").removesuffix("\n").split("\n")


def excerpt(hit: Hit, query: str) -> str:
    """The hit's passage on one line, from the sentence that matches best."""
    start = most_relevant(hit.passage, frozenset(query_terms(query)))
    return one_line(hit.passage[start:])


def search(
    lime: Lime,
    space_id: str,
    text: str,
    limit: int = 10,
    *,
    as_of: datetime | None = None,
    wanted: Callable[[Source], bool] = in_use,
    by_meaning: bool = True,
) -> list[Hit]:
    """Each matching source's best passage, best first."""
    text = storable(text)
    if not text.strip():
        raise LimeError("empty_query")
    vector = query_vector(lime, text) if by_meaning else None
    depth = max(100, 4 * limit)
    with lime.vault.read() as db:
        while True:
            best: dict[str, Hit] = {}
            seen = 0
            for hit in lime.lattice.recall(db, Query(space_id, text, vector, depth)):
                seen += 1
                if wanted(hit.source) and (as_of is None or hit.source.at <= as_of):
                    best.setdefault(hit.source.id, hit)
                if len(best) == limit:
                    break
            # One long piece, or many that the filters refuse, can fill a shallow search.
            if len(best) == limit or seen < depth or depth >= _DEEPEST:
                return list(best.values())
            depth *= 8
