"""Giving cells their vectors, in the background, so that they can be found by meaning."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from threading import Event

from lime_desktop.app.lime import Lime
from lime_desktop.core.errors import LimeError
from lime_desktop.memory import cells, sources
from lime_desktop.text.measure import estimate_tokens

_CELLS_A_TRANSACTION = 32
# A query waits for the embedder's current job, so jobs are kept about this short.
_TOKENS_A_JOB = 160


def waiting(lime: Lime) -> int:
    with lime.vault.read() as db:
        return cells.count_waiting(db)


def index(
    lime: Lime,
    progress: Callable[[int], None] = lambda _: None,
    cancel: Event | None = None,
    spare_cores: int = 0,
) -> int:
    """Embed until none wait, and return how many were done. `progress` gets the number left."""
    embedder, done = lime.models.embedder_name(), 0
    while embedder and not (cancel and cancel.is_set()):
        with lime.vault.read() as db:
            text_of = cache(partial(sources.text_of, db))
            batch = cells.waiting(db, _CELLS_A_TRANSACTION)
            passages = [text_of(cell.source_id)[cell.start : cell.stop] for cell in batch]
            left = cells.count_waiting(db)
        if not batch:
            break
        progress(left)
        vectors: list[bytes] = []
        for job in _jobs(passages):
            if cancel and cancel.is_set():
                break
            vectors += lime.models.embed_when_idle(job, spare_cores)
        with lime.vault.write() as db:
            for cell, vector in zip(batch, vectors, strict=False):
                cells.give_vector(db, cell.number, embedder, vector)
        done += len(vectors)
    return done


def query_vector(lime: Lime, text: str) -> bytes | None:
    """None when meaning cannot help: words alone always work."""
    with lime.vault.read() as db:
        worthwhile = bool(text.strip()) and cells.any_has_vector(db)
    try:
        return lime.models.embed_query(text) if worthwhile else None
    except LimeError:
        return None  # Indexing and `doctor` report a broken embedder; it must not stop a draft.


def _jobs(passages: list[str]) -> Iterator[list[str]]:
    job: list[str] = []
    for passage in passages:
        if job and sum(map(estimate_tokens, [*job, passage])) > _TOKENS_A_JOB:
            yield job
            job = []
        job.append(passage)
    yield job
