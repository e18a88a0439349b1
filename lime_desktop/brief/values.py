"""A brief, and the influences that compete for a place in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby

from lime_desktop.core.vocabulary import DataKind, Kind, Message, Mode, Speaker
from lime_desktop.text.sensitive_details import Detail

AUDIENCE_SWITCH = "audience"
EDIT_SWITCH = "edit:"
"""The start of the switch of each example from an edit."""
GUIDE_SWITCH = "guide"
HABITS_SWITCH = "habits"
HISTORY_SWITCH = "history"
OUTSIDE_SWITCH = "outside"


def template_switch(kind: Kind) -> str:
    return f"template:{kind}"


def draft_switch(role: "Role", draft_id: str) -> str:
    """For one draft's notes, conversation, standing instructions or original."""
    return f"{role}:{draft_id}"


class Role(StrEnum):
    # Instructions, in their order of precedence.
    REQUEST = "request"
    STANDING = "standing"
    """One of the draft's standing instructions."""
    AUDIENCE = "audience"
    """Who the writer said that the draft, or else its space, is for."""
    CONSTRAINT = "constraint"
    BRAND_VOICE = "brand_voice"
    VOICE = "voice"
    RULE = "rule"
    HABITS = "habits"
    """Measured, not stated, so a habit yields to anything that the writer said."""
    GUIDE = "guide"
    """A trait of the guide to the voice."""
    TEMPLATE = "template"
    # Quoted data.
    SAMPLE = "sample"
    EDIT = "edit"
    """A few sentences of an earlier draft, before and after the writer's edit."""
    IDENTITY = "identity"
    INSIGHT = "insight"
    STATE = "state"
    """What the writer is doing or feeling at present."""
    MATERIAL = "material"
    OUTSIDE = "outside"
    """What the outside source said. It is not trusted."""
    GIVEN = "given"
    """What the writer chose to write from."""
    SHAPE = "shape"
    """An attachment that lends only its shape."""
    ORIGINAL = "original"
    """The draft that this one is a version of."""
    NOTES = "notes"
    CONVERSATION = "conversation"
    """One turn of the talk beside the page."""
    HISTORY = "history"
    """A summary of the part of a long draft that is not sent."""
    DRAFT = "draft"
    FRAME = "frame"
    """Lime's fixed wording around the rest."""

    @property
    def precedence(self) -> int:
        return list(Role).index(self)

    @property
    def data_kind(self) -> DataKind:
        if self in (Role.REQUEST, Role.TEMPLATE, Role.FRAME, *ATTACHED, *OF_THE_DRAFT):
            return DataKind.REQUEST
        is_memory = self in (*OF_THE_WRITER, Role.MATERIAL, Role.OUTSIDE)
        return DataKind.MEMORIES if is_memory else DataKind.VOICE


RULES = (Role.CONSTRAINT, Role.RULE)
OF_THE_WRITER = (Role.IDENTITY, Role.INSIGHT, Role.STATE)
FOR_THEIR_FACTS = (*OF_THE_WRITER, Role.MATERIAL, Role.GIVEN)
FOR_THEIR_MANNER = (Role.HABITS, Role.GUIDE, Role.TEMPLATE, Role.SAMPLE, Role.EDIT, Role.SHAPE)
QUOTED = (Role.SAMPLE, Role.EDIT, Role.SHAPE, *FOR_THEIR_FACTS)
ATTACHED = (Role.GIVEN, Role.SHAPE, Role.ORIGINAL)
OF_THE_DRAFT = (Role.STANDING, Role.NOTES, Role.CONVERSATION, Role.HISTORY, Role.DRAFT)


class Verdict(StrEnum):
    USED = "used"
    PARTLY = "partly_overruled"
    OVERRULED = "overruled"
    NO_ROOM = "no_room"
    SWITCHED_OFF = "switched_off"
    WITHHELD = "withheld"
    """The destination may not be sent this kind of data."""
    PRIVATE = "private"

    @property
    def is_sent(self) -> bool:
        return self in (Verdict.USED, Verdict.PARTLY)


class Basis(StrEnum):
    """How the kind of writing was decided."""

    CHOSEN = "chosen"
    CUE = "cue"
    MEANING = "meaning"
    DEFAULT = "default"


class Tie(StrEnum):
    """Why a note came with a recalled one."""

    NEAR = "near"
    DISPUTES = "disputes"
    REPLACES = "replaces"


@dataclass(frozen=True)
class RecallScores:
    """Why a memory was quoted. The parts of the score are those that ranked it."""

    cell: int
    score: float
    gate: float
    tier: str
    pinned: bool
    primed: bool
    """The draft had used it before."""
    meaning: float
    identity: float
    graph: float
    time: float
    factor: float
    cosine: float | None
    coverage: float
    strength: float
    expanded: bool = False
    words: tuple[str, ...] = ()
    """Those that it shares with the request."""
    tie: str | None = None
    """A `Tie`, if it was not itself recalled."""
    needs: Sequence[int] = ()
    """The cells without which it may not be sent."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "needs", tuple(self.needs))  # JSON gives it back as a list.


@dataclass(frozen=True)
class Influence:
    role: Role
    text: str
    sources: tuple[str, ...] = ()
    """The ids of the sources that it comes from. Forgetting any of them erases it."""
    switch: str | None = None
    """What turns it off: a source's id, or one of the switches above."""
    verdict: Verdict = Verdict.USED
    beaten_by: Role | None = None
    caption: str = ""
    """For a quotation: its date, and whose words they are. For a sample: its title."""
    held_back: tuple[Detail, ...] = ()
    """The sorts of detail that were masked in the text."""
    grounds: RecallScores | None = None
    replaced: str = ""
    """For an edit: the model's words, which the text took the place of."""
    edited_draft: str | None = None
    """For an edit or an original: the id of its draft."""

    @property
    def is_evidence(self) -> bool:
        return self.switch in self.sources or self.edited_draft is not None


@dataclass(frozen=True)
class Line:
    influence: Influence
    speaker: Speaker = "system"
    sent: str = ""
    """Exactly what this adds to the speaker's message; nothing if it was left out."""


@dataclass(frozen=True)
class Brief:
    mode: Mode
    kind: Kind
    kind_basis: Basis
    companion_may_react: bool
    lines: tuple[Line, ...]
    trace: Mapping[str, int | str] = field(default_factory=dict, compare=False)
    """The promptlet router's decisions, and counts of what recall found."""
    is_aside: bool = False
    """It is for an answer beside the page."""

    @property
    def messages(self) -> tuple[Message, ...]:
        sent = (line for line in self.lines if line.sent)
        return tuple(
            Message(speaker, "".join(line.sent for line in lines))
            for speaker, lines in groupby(sent, key=lambda line: line.speaker)
        )

    @property
    def not_to_copy(self) -> tuple[str, ...]:
        """Not rules, which may dictate a phrase, nor material, which may be quoted."""
        roles = (Role.FRAME, Role.HISTORY, Role.CONVERSATION, *FOR_THEIR_MANNER)
        return tuple(line.sent for line in self.lines if line.influence.role in roles)

    @property
    def influences(self) -> tuple[Influence, ...]:
        """Everything that shaped the draft or was kept from it, beyond the request itself."""
        return tuple(line.influence for line in self.lines if line.influence.switch)

    @property
    def cited(self) -> frozenset[str]:
        """The ids of all the sources that it mentions, sent or left out."""
        return frozenset(source for influence in self.influences for source in influence.sources)

    @property
    def evidence(self) -> tuple[Influence, ...]:
        """The saved items, rules and edits that were sent."""
        return tuple(i for i in self.influences if i.verdict.is_sent and i.is_evidence)
