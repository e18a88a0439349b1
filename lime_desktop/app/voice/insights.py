"""Insights: confirming, rewording, embedding and erasing them."""

from contextlib import suppress
from dataclasses import replace

from lime_desktop.app.jobs import comparing
from lime_desktop.app.lime import Lime, vault_read
from lime_desktop.claims import store as insight_store
from lime_desktop.claims import vectors
from lime_desktop.claims.values import LONGEST, Insight, Label, Quotation
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.importers.intake import Item, normalise
from lime_desktop.memory.store import saving, sources
from lime_desktop.memory.store.sources import Form, Source
from lime_desktop.memory.upkeep.fact_patterns import topic_terms
from lime_desktop.text.measure import estimate_tokens, language_of
from lime_desktop.text.prose import without_markup
from lime_desktop.vault.database import Db

_EMBEDDED_AT_ONCE = 8

every = vault_read(insight_store.every)
find = vault_read(insight_store.find)


def count(lime: Lime, space_id: str) -> int:
    """Counts the confirmed insights."""
    with lime.vault.read() as db:
        return sources.count(db, space_id, Form.INSIGHT)


def confirm_in(lime: Lime, db: Db, insight: Insight, text: str | None = None) -> None:
    item = _checked(insight.text if text is None else text)
    record = Source(
        insight.id,
        insight.space_id,
        Form.INSIGHT,
        Authorship.NOTE,
        item.title,
        language_of(item.text),
        insight.at,
        dated=True,
        private=insight.is_private,
    )
    saving.add(db, saving.pack(record, item.text), lime.clock())


def reword(lime: Lime, insight_id: str, text: str) -> None:
    """Rewords a confirmed insight."""
    item = _checked(text)
    with lime.vault.write() as db:
        record = replace(
            sources.get(db, insight_id), title=item.title, language=language_of(item.text)
        )
        saving.rewrite(db, saving.pack(record, item.text), "edited", lime.clock())
        insight_store.drop_theme_name(db, insight_id)
    comparing.catch_up_briefly(lime.vault)


def undo_in(db: Db, insight: Insight) -> None:
    insight_store.set_declined(db, insight.id, False)
    insight_store.set_ruling(db, insight.id, None)
    if insight.record:
        is_edited = any(done == "edited" for _, done in sources.decisions(db, insight.id))
        if is_edited or not insight.quotations:
            raise LimeError("insight_reworded")
        saving.erase(db, insight.id)


def erased_with(db: Db, source_id: str) -> list[Insight]:
    """The confirmed insights that forgetting an item would erase."""
    return [
        insight
        for insight in insight_store.quoting(db, source_id)
        if insight.record and _repeats_words_of(insight, source_id)
    ]


def drop_quotations(db: Db, source_id: str, text: str | None = None) -> None:
    """Drop the quotations of an item that is going, or that its new `text` no longer has.

    An insight that was confirmed stays when a note is merely edited.
    """
    for insight in insight_store.quoting(db, source_id):
        own = [q for q in insight.quotations if q.source.id == source_id]
        gone = [q for q in own if text is None or q.words not in text]
        if not gone or (insight.record and text is not None):
            continue
        left = [q.words for q in insight.quotations if q not in gone]
        if not insight.record and (not left or insight.label is Label.INFERRED):
            insight_store.remove(db, insight.id, for_good=insight.declined)
            continue
        proposed = insight.proposed if insight.proposed in left else next(iter(left), "")
        for quotation in gone:
            insight_store.unquote(db, insight.id, quotation, proposed)


def vectors_of(lime: Lime, found: list[Insight]) -> dict[str, bytes]:
    """Returns vectors by id, and stores any that were missing. Empty without an embedder."""
    embedder, texts = lime.models.embedder_name(), {one.id: one.text for one in found}
    if embedder is None:
        return {}
    with lime.vault.read() as db:
        known = vectors.stored(db, embedder, texts)
    missing = [one for one in texts if one not in known]
    made = dict(zip(missing, embed(lime, [texts[one] for one in missing]), strict=False))
    if made:
        with lime.vault.write() as db:
            for insight_id, vector in made.items():
                vectors.put(db, embedder, insight_id, texts[insight_id], vector)
    return known | made


def embed(lime: Lime, texts: list[str]) -> list[bytes]:
    """Returns fewer vectors, or none, if the embedder fails. Callers then compare by words."""
    made: list[bytes] = []
    texts = [without_markup(text) or text for text in texts]
    with suppress(LimeError):
        for first in range(0, len(texts), _EMBEDDED_AT_ONCE):
            made += lime.models.embed_when_idle(texts[first : first + _EMBEDDED_AT_ONCE], 1)
    return made


def _checked(text: str) -> Item:
    item = normalise(Item(text))
    if estimate_tokens(without_markup(item.text)) > 2 * LONGEST:
        raise LimeError("statement_too_long")
    return item


def _repeats_words_of(insight: Insight, source_id: str) -> bool:
    def holds_most_of(quotation: Quotation) -> bool:
        terms = topic_terms(without_markup(quotation.words))
        return 2 * len(terms & topic_terms(insight.text)) >= len(terms)

    own = [q for q in insight.quotations if q.source.id == source_id]
    if any(insight.text == q.words for q in insight.quotations if q not in own):
        return False
    return insight.text == insight.proposed or any(map(holds_most_of, own))
