"""A proposed rule and its evidence, before it is stored as a proposal."""

from dataclasses import dataclass
from enum import StrEnum

from lime_desktop.core.vocabulary import Kind
from lime_desktop.taste.checks import Check


class ProposalKind(StrEnum):
    """In the order in which the Inbox shows them."""

    RETIRE = "retire"
    """The writer keeps undoing a rule."""
    EDITS = "edits"
    WIDEN = "widen"
    """A rule for one kind of writing is wanted in others too."""
    TRACKED = "tracked"
    """From the changes tracked in a document."""
    WORDED = "worded"
    """A model put it into words, from edits."""
    WORKS = "works"
    """A model put it into words, from drafts that the writer kept."""
    DEVICES = "devices"
    """A model put it into words, from references."""
    SHAPE = "shape"
    """From drafts that the writer kept."""
    REFERENCES = "references"
    NOTED = "noted"
    """The writer said it in a note."""
    GUIDE_VOICE = "guide_voice"
    GUIDE_AUDIENCE = "guide_audience"
    GUIDE_RULE = "guide_rule"
    GUIDE_TERM = "guide_term"
    GUIDE_FACT = "guide_fact"


BY_A_MODEL = (ProposalKind.WORDED, ProposalKind.WORKS, ProposalKind.DEVICES)
FROM_A_GUIDE = tuple(sort for sort in ProposalKind if sort.startswith("guide_"))


@dataclass(frozen=True)
class Evidence:
    before: str
    after: str
    """The same as `before` where it is a quotation and no edit."""
    draft_id: str | None = None
    source_id: str | None = None


@dataclass(frozen=True)
class ProposedRule:
    sort: ProposalKind
    subject: str
    """What it is about, however it is worded or scoped. Declining it declines its subject."""
    text: str
    kind: Kind | None
    evidence: tuple[Evidence, ...]
    """One for each draft or item."""
    check: Check | None = None
    rule_id: str | None = None
    """The rule that it would change."""


def from_a_guide(
    sort: ProposalKind, text: str, quote: str, source_id: str, kind: Kind | None = None
) -> ProposedRule:
    said = " ".join(text.split())
    return ProposedRule(
        sort, said.casefold(), said, kind, (Evidence(quote, quote, None, source_id),)
    )
