"""An insight, with its quotations and where it stands."""

from dataclasses import asdict, astuple, dataclass
from datetime import datetime
from enum import StrEnum

from lime_desktop.core.vocabulary import Authorship
from lime_desktop.memory.store.sources import Source

LONGEST = 70
"""In tokens. A longer sentence is an argument, and not one view."""


class Label(StrEnum):
    EXTRACTED = "extracted"
    """The writer said it."""
    INFERRED = "inferred"
    AMBIGUOUS = "ambiguous"


def is_own(source: Source) -> bool:
    return source.authorship in (Authorship.MINE, Authorship.NOTE) and not source.speaker


@dataclass(frozen=True)
class Quotation:
    source: Source
    words: str

    def as_json(self) -> dict[str, object]:
        """Has the fields of an edit's evidence, so that every card's evidence reads alike."""
        return {
            "before": self.words,
            "after": self.words,
            "draft_id": None,
            "source_id": self.source.id,
            "at": self.source.at.isoformat(),
        }


@dataclass(frozen=True)
class Surprise:
    """Why an insight deserves the writer's eye. Each part is from 0 to 1."""

    doubt: float = 0
    themes: float = 0
    """It links two themes."""
    time: float = 0
    """It links things said more than 30 days apart."""
    identity: float = 0
    """It goes against who the writer says they are."""
    rarity: float = 0
    """It ties a rare idea to a central one."""

    @property
    def total(self) -> float:
        return float(sum(astuple(self)))


@dataclass(frozen=True)
class Insight:
    id: str
    space_id: str
    text: str
    proposed: str
    label: Label
    confidence: float
    surprise: Surprise
    quotations: tuple[Quotation, ...]
    """Oldest first."""
    record: Source | None
    """What confirming it made. It has the same id."""
    declined: bool
    demoted: datetime | None
    """The date of what took its place."""
    lost_a_ruling: bool
    """Otherwise the sentence that demoted it states the change itself."""
    is_verbatim: bool
    """Its quotations say it. Those of an inferred one only suggest it."""
    theme: str | None
    """A model's name for its theme."""

    @property
    def is_corrected(self) -> bool:
        return self.is_verbatim and self.text != self.proposed

    @property
    def sources(self) -> tuple[Source, ...]:
        quoted = dict.fromkeys(quotation.source for quotation in self.quotations)
        return (self.record, *quoted) if self.record else tuple(quoted)

    @property
    def latest(self) -> Quotation:
        """The writer's most recent wording of it."""
        if self.quotations and (self.text == self.proposed or self.record is None):
            return self.quotations[-1]
        assert self.record
        return Quotation(self.record, self.text)

    @property
    def wordings(self) -> tuple[Quotation, ...]:
        """The sentences that say it, oldest first."""
        said = self.quotations if self.is_verbatim else ()
        is_quoted = self.record is None or any(one.words == self.text for one in said)
        return said if is_quoted else (*said, Quotation(self.sources[0], self.text))

    @property
    def at(self) -> datetime:
        """When the writer last said it."""
        return self.sources[-1].at

    @property
    def is_off(self) -> bool:
        return any(one.disabled or one.archived or not is_own(one) for one in self.sources)

    @property
    def is_private(self) -> bool:
        return any(source.private for source in self.sources)

    @property
    def is_waiting(self) -> bool:
        return not (self.record or self.declined or self.demoted or self.is_off)

    @property
    def holds(self) -> bool:
        """Whether it is confirmed, current and switched on. Only then may it shape a draft."""
        return self.record is not None and not (self.demoted or self.is_off)

    @property
    def state(self) -> str:
        states = {
            "declined": self.declined,
            "demoted": self.demoted,
            "off": self.is_off,
            "confirmed": self.record,
        }
        return next((state for state, applies in states.items() if applies), "waiting")

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "text": self.text,
            "state": self.state,
            "label": self.label,
            "confidence": self.confidence,
            "surprise": asdict(self.surprise),
            "support": len(self.quotations),
            "evidence": [quotation.as_json() for quotation in self.quotations],
        }

    def is_quoted_in(self, passage: str) -> bool:
        return any(quotation.words in passage for quotation in self.quotations)
