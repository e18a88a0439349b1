"""Filling the Inbox, and reading its cards one sort at a time."""

from threading import Event

from lime_desktop.app.inbox import learning, offer_cards, queue, style_guides
from lime_desktop.app.inbox.contradiction_cards import ContradictionCard
from lime_desktop.app.inbox.insight_cards import InsightCard
from lime_desktop.app.inbox.offer_cards import OfferCard
from lime_desktop.app.inbox.rule_cards import RuleCard
from lime_desktop.core.clock import parse_moment
from support.writer import save

_NOTES = {
    "en": (
        "I hate semicolons.",
        "I prefer Go",
        "I settled on Python",
        "I believe that rest is work.",
    ),
    "zh": ("我讨厌感叹号。", "我更喜欢 Go", "我最终选择了 Python", "我相信好面包需要慢慢发酵。"),
}


def fill_inbox(lime, language="en", offers=1):
    """Leaves a rule, a contradiction, insights and offers waiting in Personal."""
    for month, text in enumerate(_NOTES[language]):
        save(lime, text, at=parse_moment(f"2024-{1 + 3 * month:02}-01"))
    for number in range(offers):
        offer_cards.propose(lime, "personal", f"Oven {number} runs hot.", "Editor")
    learning.refresh(lime, "personal")


def read_a_style_guide(lime):
    guide = save(lime, "Never rush a loaf out.", "reference")
    style_guides.read_here(lime, guide, Event())


def waiting_rules(lime, space):
    return [card.proposal for card in _waiting(lime, space, RuleCard)]


def waiting_contradictions(lime, space):
    return _waiting(lime, space, ContradictionCard)


def waiting_insights(lime, space):
    return _waiting(lime, space, InsightCard)


def waiting_offers(lime, space):
    return _waiting(lime, space, OfferCard)


def _waiting(lime, space, sort):
    return [card for card in queue.waiting(lime, space).cards if isinstance(card, sort)]
