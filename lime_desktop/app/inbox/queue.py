"""The Inbox: one ranked queue of every sort of card, and answering a card by its id."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, zip_longest

from lime_desktop.app.inbox.card import Acceptance, Card
from lime_desktop.app.inbox.contradiction_cards import ContradictionCard
from lime_desktop.app.inbox.insight_cards import InsightCard
from lime_desktop.app.inbox.offer_cards import OfferCard
from lime_desktop.app.inbox.rule_cards import RuleCard
from lime_desktop.app.inbox.style_guide_cards import StyleGuideCard
from lime_desktop.app.jobs import comparing
from lime_desktop.app.lime import Lime
from lime_desktop.core.errors import LimeError
from lime_desktop.vault.database import Db

SORTS: tuple[type[Card], ...] = (
    StyleGuideCard,
    RuleCard,
    ContradictionCard,
    InsightCard,
    OfferCard,
)
"""In the order of the queue."""
MOST_SHOWN = 5


@dataclass(frozen=True)
class CardQueue:
    cards: tuple[Card, ...] = ()
    shown: tuple[Card, ...] = ()
    """The few that the window shows, in the same order."""
    total: int = 0
    """How many wait, with those that are listed only after others are answered."""

    @property
    def unshown(self) -> int:
        groups = {card.group for card in self.shown}
        return self.total - sum(card.group in groups for card in self.cards)


def waiting(lime: Lime, space_id: str) -> CardQueue:
    comparing.catch_up_briefly(lime.vault)
    with lime.vault.read() as db:
        by_sort, counts = zip(*(sort.waiting(db, space_id) for sort in SORTS), strict=True)
    cards = tuple(chain(*by_sort))
    # The sorts take turns at the places, so that a flood of one sort hides no other.
    leading = ({card.group: card for card in reversed(some)} for some in by_sort)
    turns = zip_longest(*(reversed(some.values()) for some in leading))
    chosen = [card.id for turn in turns for card in turn if card][:MOST_SHOWN]
    return CardQueue(cards, tuple(card for card in cards if card.id in chosen), sum(counts))


def find(lime: Lime, card_id: str) -> Card:
    with lime.vault.read() as db:
        return _get(db, card_id)


def accept(lime: Lime, card_id: str, acceptance: Acceptance | None = None) -> str | None:
    """Returns the id of what the card made, changed or erased."""
    with lime.vault.write() as db:
        card = _get_unanswered(db, card_id)
        affected_id = card.accept(lime, db, acceptance or Acceptance())
    if card.erases:
        lime.vault.wipe_log()
    return affected_id


def decline(lime: Lime, card_id: str) -> None:
    """Lime does not ask about the card's subject again."""
    with lime.vault.write() as db:
        _get_unanswered(db, card_id).decline(lime, db)


def answer_together(lime: Lime, answers: Mapping[str, Acceptance | None]) -> None:
    """All or nothing. None declines a card."""
    with lime.vault.write() as db:
        for card_id, acceptance in answers.items():
            card = _get_unanswered(db, card_id)
            if acceptance:
                card.accept(lime, db, acceptance)
            else:
                card.decline(lime, db)


def undo(lime: Lime, card_id: str) -> None:
    """Takes an answer back, so that the card waits again."""
    with lime.vault.write() as db:
        _get(db, card_id).undo(lime, db)


def _get(db: Db, card_id: str) -> Card:
    for sort in SORTS:
        if card := sort.find(db, card_id):
            return card
    raise LimeError("no_such_proposal", id=card_id)


def _get_unanswered(db: Db, card_id: str) -> Card:
    card = _get(db, card_id)
    if not card.can_be_answered:
        raise LimeError("no_such_proposal", id=card_id)
    return card
