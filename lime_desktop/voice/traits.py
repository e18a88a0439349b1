"""The guide to a voice: traits that a model has put into words, each with its quotations."""

from dataclasses import dataclass
from enum import StrEnum

from lime_desktop.core.vocabulary import Kind
from lime_desktop.text.terms import overlap, query_terms

LEAST_PIECES = 2
_SAME_WORDS = 0.6


class Aspect(StrEnum):
    PORTRAIT = "portrait"
    STANCE = "stance"
    MOVEMENT = "movement"
    WORDS = "words"
    DRAFTS = "drafts"
    """What a model's drafts do, and this writer does not."""


class TraitState(StrEnum):
    PROPOSED = "proposed"
    CONFIRMED = "confirmed"
    REWORDED = "reworded"
    STRUCK = "struck"


@dataclass(frozen=True)
class TraitQuotation:
    source_id: str
    text: str


@dataclass(frozen=True)
class GuideTrait:
    id: str
    kind: Kind | None
    aspect: Aspect
    text: str
    proposed: str
    """As the model worded it."""
    state: TraitState
    studied: int
    """How many pieces the model was shown."""
    quotations: tuple[TraitQuotation, ...]
    """One from each piece that shows it."""

    @property
    def source_ids(self) -> tuple[str, ...]:
        return tuple(quotation.source_id for quotation in self.quotations)

    def repeats(self, earlier: "GuideTrait") -> bool:
        """Whether it is in much the same words, or rests on the same passages."""
        if Aspect.PORTRAIT in (self.aspect, earlier.aspect):
            return (
                self.aspect is earlier.aspect and earlier.state is not TraitState.STRUCK
            ) or self.text == earlier.proposed
        terms = frozenset(query_terms(self.text))
        wordings = (frozenset(query_terms(one)) for one in (earlier.text, earlier.proposed))
        shared = sum(
            any(mine.text in other.text or other.text in mine.text for other in earlier.quotations)
            for mine in self.quotations
        )
        is_same_ground = self.aspect is earlier.aspect and shared > len(self.quotations) / 2
        return is_same_ground or any(overlap(terms, other) >= _SAME_WORDS for other in wordings)
