"""The guide to a space's voice, as it stands now, and the writer's answers to its traits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lime_desktop.app.lime import Lime
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship, Kind
from lime_desktop.drafts import trait_store
from lime_desktop.importers.intake import storable
from lime_desktop.memory.store import sources
from lime_desktop.memory.store.sources import Form
from lime_desktop.vault.database import Db
from lime_desktop.voice.traits import LEAST_PIECES, Aspect, GuideTrait, TraitQuotation, TraitState

_ENOUGH_TO_OFFER = 3
_MUCH_THAT_IS_NEW = 5


@dataclass(frozen=True)
class Guide:
    traits: tuple[GuideTrait, ...]
    struck: tuple[GuideTrait, ...]
    titles: dict[str, str]
    """Of the pieces that are quoted, by id."""
    pieces: int
    new_pieces: int | None
    """Since the last study. None if there has been none."""

    @property
    def is_due(self) -> bool:
        if self.new_pieces is None or not self.traits:
            return self.pieces >= _ENOUGH_TO_OFFER
        return self.new_pieces >= max(_MUCH_THAT_IS_NEW, self.pieces // 4)


def of(lime: Lime, space_id: str, kind: Kind | None = None) -> Guide:
    with lime.vault.read() as db:
        traits = list(standing(db, Clearance(lime, db, space_id, leaves=False), space_id, kind))
        titles = {one: sources.get(db, one).title for trait in traits for one in trait.source_ids}
        pieces, then = (
            count_pieces(db, space_id, kind),
            trait_store.pieces_at_study(db, space_id, kind),
        )
    struck = tuple(trait for trait in traits if trait.state is TraitState.STRUCK)
    kept = sorted(
        (t for t in traits if t not in struck), key=lambda t: list(Aspect).index(t.aspect)
    )
    return Guide(
        tuple(kept), struck, titles, pieces, None if then is None else max(pieces - then, 0)
    )


def standing(db: Db, cleared: Clearance, space_id: str, kind: Kind | None) -> Iterator[GuideTrait]:
    """The traits that still have two quotations which may be given, with those alone."""

    def may_be_given(quotation: TraitQuotation) -> bool:
        source = sources.get(db, quotation.source_id)
        return not (source.archived or cleared.text_bar(quotation.text, [source]))

    for trait in trait_store.of(db, space_id, kind):
        quotations = tuple(filter(may_be_given, trait.quotations))
        if len(quotations) >= LEAST_PIECES and not cleared.text_bar(trait.text):
            yield replace(trait, quotations=quotations)


def answer(lime: Lime, trait_id: str, state: TraitState, text: str | None = None) -> None:
    """`text` is the writer's own wording."""
    if text is not None and not (text := " ".join(storable(text).split())):
        raise LimeError("empty_text")
    with lime.vault.write() as db:
        if not trait_store.answer(db, trait_id, state, text):
            raise LimeError("no_such_trait", id=trait_id)


def count_pieces(db: Db, space_id: str, kind: Kind | None) -> int:
    among = {"authorship": Authorship.MINE} | ({"kind": kind} if kind else {})
    return sources.count(db, space_id, Form.PIECE, **among)
