"""Deciding the kind of writing: the writer's choice, then cue words, then the embedder."""

import hashlib
from collections.abc import Sequence

from lime_desktop.app.lime import Lime
from lime_desktop.brief import intent
from lime_desktop.brief.values import Basis
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Kind
from lime_desktop.promptlets import catalogue
from lime_desktop.promptlets.declarations import Condition, Trigger
from lime_desktop.promptlets.router import PromptletRouter
from lime_desktop.vault import meta


def classify(
    lime: Lime,
    request: str,
    chosen: Kind | None = None,
    router: PromptletRouter | None = None,
) -> tuple[Kind, Basis]:
    router = router or PromptletRouter(
        Trigger.DRAFT, {Condition.KIND_SETTLED: chosen or not request}
    )
    if not router.picks(catalogue.TASK_INTENT):
        return (chosen, Basis.CHOSEN) if chosen else (Kind.POST, Basis.DEFAULT)
    return router.run(catalogue.TASK_INTENT, request, lambda: _by_meaning(lime, request))


def _by_meaning(lime: Lime, request: str) -> Kind | None:
    if lime.models.embedder_name() is None:
        return None
    from lime_desktop.memory.store.vectors import cosines, unit_rows

    try:
        vector = lime.models.embed_query(intent.topic_of(request) or request)
        known = example_vectors(lime, meta.INTENT_VECTORS, [text for _, text in intent.examples()])
    except LimeError:
        return None  # A failed guess must not stop the draft.
    return intent.kind_by_meaning(cosines(unit_rows(known), vector).tolist())


def example_vectors(lime: Lime, name: str, texts: Sequence[str]) -> list[bytes]:
    """They take a second to compute, so the vault keeps them, by `name`, until they change."""
    stamp = hashlib.sha256("\n".join([lime.models.embedder_name() or "", *texts]).encode()).digest()
    with lime.vault.read() as db:
        kept: bytes = meta.get(db, name) or b""
    if not kept.startswith(stamp):
        kept = stamp + b"".join(lime.models.embed(texts))
        with lime.vault.write() as db:
            meta.put(db, name, kept)
    width = (len(kept) - len(stamp)) // len(texts)
    return [kept[start : start + width] for start in range(len(stamp), len(kept), width)]
