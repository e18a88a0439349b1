"""Passing privacy and forgetting on from an item to whatever was made from it."""

from collections.abc import Iterable
from datetime import datetime

from lime_desktop.app.lime import Lime
from lime_desktop.brief.values import QUOTED, Brief
from lime_desktop.claims import store as insight_store
from lime_desktop.drafts import lineage, outcomes, proposal_store, version_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.store import Draft
from lime_desktop.inference.cloud import ledger
from lime_desktop.memory.store import sources
from lime_desktop.memory.store.sources import Form, Source
from lime_desktop.memory.store.suppression import Suppression
from lime_desktop.stories.store import approved_wording
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db

_DRAFTS_READ = 60


def set_private(lime: Lime, source_id: str, private: bool) -> Source:
    """Privacy spreads to what was made from the item. Lifting it lifts it from the item alone."""
    with lime.vault.write() as db:
        set_private_in(db, source_id, private, lime.clock())
        return sources.get(db, source_id)


def set_private_in(db: Db, source_id: str, private: bool, now: datetime) -> None:
    sources.flag(db, source_id, "private", private, now)
    if private:
        made = (p.rule_id for p in proposal_store.quoting(db, source_id) if p.was == "new")
        drawn = (one.id for one in insight_store.quoting(db, source_id) if one.record)
        for item in (source_id, *filter(None, made), *drawn):
            sources.flag(db, item, "private", True, now)
            make_drafts_private(db, drafts_holding(db, item), now)


def drafts_holding(db: Db, source_id: str) -> list[Draft]:
    """The drafts that may hold an item's words: written from it, or saved as it."""
    kept_from = draft_store.at_origin(db, sources.get(db, source_id).origin)
    return draft_store.that_used(db, source_id, QUOTED) + ([kept_from] if kept_from else [])


def inherits(db: Db, draft: Draft, brief: Brief) -> bool:
    """Whether a brief quotes a private item, or one from another, local-only space."""
    quoted = [s for i in brief.evidence if i.role in QUOTED for s in i.sources]
    return any(s.private or s.space_id != draft.space_id for s in sources.confined(db, quoted))


def make_drafts_private(db: Db, found: Iterable[Draft], now: datetime) -> None:
    """Also reaches the items and rules made from them, and the drafts that used those."""
    waiting = list(found)
    while waiting:
        draft = waiting.pop()
        draft_store.set_private(db, draft.id, True)
        meta.raise_by_one(db, meta.WITHDRAWALS)
        waiting += [one for one in draft_store.made_from(db, draft.id) if not one.private]
        waiting += _repeating(db, draft)
        for rule_id in proposal_store.rules_quoting(db, draft.id):
            sources.flag(db, rule_id, "private", True, now)
        for kept in sources.select(db, draft.space_id, Form.PIECE, origin=draft.origin):
            if not kept.private:
                set_private_in(db, kept.id, True, now)


def stop_examples_from_quoting_drafts(db: Db, source_id: str) -> None:
    """Before an item is erased: a draft that may have its words must give no more examples."""
    for draft in (holding := drafts_holding(db, source_id)):
        ledger.erase_quotations(db, draft.id)
    for draft_id in {*lineage.borrowers(db, source_id), *(draft.id for draft in holding)}:
        outcomes.note_forgotten_words(db, draft_id)


def stop_examples_from_restating_drafts(db: Db, source: Source) -> None:
    """Before an item is forgotten: a draft that says it again must give no more examples.

    Reading every draft would be slow, so the older ones are retired unread.
    """
    if source.form is Form.RULE or source.form is Form.VOICE:
        return
    texts = (sources.text_of(db, source.id), approved_wording(db, source.id))
    words = Suppression(tuple(filter(None, texts)))
    for place, draft_id in enumerate(outcomes.teaching(db, source.space_id)):
        is_read = place < _DRAFTS_READ
        if not is_read or _draft_repeats(db, draft_id, words):
            outcomes.note_forgotten_words(db, draft_id)
            if is_read:
                ledger.erase_quotations(db, draft_id)


def _repeating(db: Db, draft: Draft) -> list[Draft]:
    """The drafts that were shown an edit of this one, and took words from it."""
    later = [other for other in draft_store.that_quoted(db, draft.id) if not other.private]
    words = Suppression(_texts(db, draft.id) if later else ())
    return [other for other in later if _draft_repeats(db, other.id, words)]


def _draft_repeats(db: Db, draft_id: str, words: Suppression) -> bool:
    lines = {line for text in _texts(db, draft_id) for line in text.split("\n\n")}
    return any(map(words.covers, lines))


def _texts(db: Db, draft_id: str) -> tuple[str, ...]:
    return tuple(version.content.text for version in version_store.of(db, draft_id, answers=True))
