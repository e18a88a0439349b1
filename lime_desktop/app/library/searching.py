"""Searching a space's Library."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lime_desktop.app.jobs import comparing
from lime_desktop.app.lime import Lime
from lime_desktop.brief import request_focus
from lime_desktop.core.errors import LimeError
from lime_desktop.importers import files
from lime_desktop.importers.intake import storable
from lime_desktop.memory.search.queries import EVERYTHING, Filter, Hit, Query
from lime_desktop.memory.store.sources import Source
from lime_desktop.memory.upkeep import embedding_queue
from lime_desktop.text.prose import without_markup
from lime_desktop.text.terms import content_terms, focus_of, query_terms

_DEEPEST = 50_000


def queries_in(path: Path) -> list[str]:
    return files.read_text(path).replace("\r\n", "\n").removesuffix("\n").split("\n")


def excerpt(hit: Hit, query: str) -> str:
    """The hit's passage on one line, from the sentence that matches best."""
    shown = without_markup(hit.passage, keep_addresses=True)
    return " ".join(shown[focus_of(shown, query_terms(query)) or 0 :].split())


def search(
    lime: Lime,
    space_id: str,
    text: str,
    limit: int = 10,
    among: Filter = EVERYTHING,
    *,
    wanted: Callable[[Source], bool] = lambda _: True,
    by_meaning: bool = True,
) -> list[Hit]:
    """Each matching source's best passage, best first."""
    text = storable(text)
    if not text.strip():
        raise LimeError("empty_query")
    return answer(lime, query_for(lime, space_id, text, among, by_meaning), limit, wanted)


def query_for(
    lime: Lime, space_id: str, text: str, among: Filter = EVERYTHING, by_meaning: bool = True
) -> Query:
    """It has no vector when meaning cannot help: words alone always work."""
    comparing.catch_up_briefly(lime.vault)
    with lime.vault.read() as db:
        query = lime.lattice.read(db, space_id, text, lime.clock().date(), among)
        is_worthwhile = by_meaning and embedding_queue.has_vectors_by(
            db, lime.models.embedder_name()
        )
    if not (is_worthwhile and query.gist):
        return query
    try:
        return replace(query, vector=lime.models.embed_query(query.gist))
    except LimeError:
        return query  # Indexing and `doctor` report a broken embedder; it must not stop a draft.


def query_for_request(lime: Lime, space_id: str, topic: str) -> Query:
    """A request is an instruction, so its subject counts for more than its other words."""
    from lime_desktop.memory.store.vectors import blend  # numpy is slow to import.

    query = query_for(lime, space_id, topic)
    if not request_focus.is_short(topic):
        return query
    own = request_focus.about_the_writer(topic)
    query = replace(query, weights=request_focus.weights(query.terms), is_personal=bool(own))
    focus = own or request_focus.last_clause(topic)
    if query.vector and content_terms(focus) and focus != topic:
        with suppress(LimeError):
            return replace(query, vector=blend([query.vector, *lime.models.embed([focus])]))
    return query


def answer(
    lime: Lime, query: Query, limit: int, wanted: Callable[[Source], bool] = lambda _: True
) -> list[Hit]:
    depth = max(query.depth, 4 * limit)
    with lime.vault.read() as db:
        while True:
            best: dict[str, Hit] = {}
            seen = 0
            for hit in lime.lattice.recall(db, replace(query, depth=depth)):
                seen += 1
                if wanted(hit.source):
                    best.setdefault(hit.source.id, hit)
                if len(best) == limit:
                    break
            # One long piece, or many that `wanted` refuses, can fill a shallow search.
            if len(best) == limit or seen < depth // 2 or depth >= _DEEPEST:
                return sorted(best.values(), key=lambda hit: -round(hit.score, 5))
            depth *= 8
