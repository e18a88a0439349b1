"""Saved words that the writer has since overruled, and that no draft is to be given."""

from collections.abc import Sequence

from lime_desktop.app.voice import identity
from lime_desktop.claims import store as insight_store
from lime_desktop.claims.comparison import first_opposed
from lime_desktop.claims.values import is_own
from lime_desktop.memory.store.sources import Source
from lime_desktop.memory.upkeep.fact_patterns import assertions
from lime_desktop.vault.database import Db


def without_overruled(db: Db, space_id: str, source: Source, passage: str) -> str:
    """Removes what the writer corrected, and what contradicts their identity in the space."""
    if not is_own(source):
        return passage
    locked = [stated.text for stated in identity.in_force(db, space_id)]
    said = assertions(passage) if locked else ()
    struck = [passage[slice(*at)] for at, own in said if first_opposed(own, locked)]
    for insight in insight_store.quoting(db, source.id):
        is_at_odds = insight.is_verbatim and first_opposed(insight.proposed, locked)
        if insight.is_corrected or is_at_odds:
            struck += [q.words for q in insight.quotations if is_at_odds or q.words != insight.text]
    return _without(passage, struck)


def without_corrected(db: Db, source: Source, text: str) -> str:
    """The part of `without_overruled` that is quick enough for a whole piece."""
    corrected = (
        insight for insight in insight_store.quoting(db, source.id) if insight.is_corrected
    )
    return _without(text, [q.words for i in corrected for q in i.quotations if q.words != i.text])


def without_demoted(db: Db, source: Source, passage: str, only_ruled: bool = False) -> str:
    """Removes demoted views; with `only_ruled`, only those that the writer ruled against."""
    demoted = (one for one in insight_store.quoting(db, source.id) if one.demoted)
    lost = (one for one in demoted if one.lost_a_ruling or (one.is_verbatim and not only_ruled))
    return _without(passage, [quotation.words for one in lost for quotation in one.quotations])


def _without(passage: str, sentences: Sequence[str]) -> str:
    for sentence in sentences:
        passage = passage.replace(f"{sentence} ", "").replace(sentence, "")
    return passage.strip()
