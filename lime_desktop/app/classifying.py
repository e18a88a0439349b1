"""Deciding the kind of writing: the writer's choice, then cue words, then the embedder."""

import hashlib

from lime_desktop.app.lime import Lime
from lime_desktop.brief import intent
from lime_desktop.brief.values import Basis
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Kind
from lime_desktop.vault import meta


def classify(lime: Lime, request: str, chosen: Kind | None = None) -> tuple[Kind, Basis]:
    if chosen:
        return chosen, Basis.CHOSEN
    if kind := intent.kind_by_cues(request):
        return kind, Basis.CUE
    if request and (kind := _by_meaning(lime, request)):
        return kind, Basis.MEANING
    return Kind.POST, Basis.DEFAULT


def _by_meaning(lime: Lime, request: str) -> Kind | None:
    embedder = lime.models.embedder_name()
    if embedder is None:
        return None
    from lime_desktop.memory.vectors import cosines, unit_rows

    try:
        vector = lime.models.embed_query(intent.topic_of(request))
        known = _example_vectors(lime, embedder)
    except LimeError:
        return None  # A guess at the kind is never worth a draft.
    rows = unit_rows([known[i : i + len(vector)] for i in range(0, len(known), len(vector))])
    return intent.kind_by_meaning(cosines(rows, vector).tolist())


def _example_vectors(lime: Lime, embedder: str) -> bytes:
    """They take a second to compute, so the vault keeps them until the examples change."""
    texts = [text for _, text in intent.examples()]
    stamp = hashlib.sha256("\n".join([embedder, *texts]).encode()).digest()
    with lime.vault.read() as db:
        kept: bytes = meta.get(db, meta.INTENT_VECTORS) or b""
    if not kept.startswith(stamp):
        kept = stamp + b"".join(lime.models.embed(texts))
        with lime.vault.write() as db:
            meta.put(db, meta.INTENT_VECTORS, kept)
    return kept.removeprefix(stamp)
