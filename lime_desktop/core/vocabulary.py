"""The enums that all layers share. Their values are stored and printed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class Authorship(StrEnum):
    MINE = "mine"
    REFERENCE = "reference"
    NOTE = "note"
    AI = "ai"


class Kind(StrEnum):
    """A kind of writing. Each has a template in resources/templates.toml."""

    POST = "post"
    NEWSLETTER = "newsletter"
    ARTICLE = "article"
    EMAIL = "email"
    STORY = "story"
    SCRIPT = "script"
    XIAOHONGSHU = "xiaohongshu"
    WECHAT = "wechat"


class Nature(StrEnum):
    """What sort of memory a cell is."""

    EPISODE = "episode"
    FACT = "fact"
    RULE = "rule"
    INSIGHT = "insight"
    """A view that Lime found and the writer confirmed."""
    IDENTITY = "identity"


class Lens(StrEnum):
    FACT = "fact"
    FEELING = "feeling"
    BOND = "bond"
    STORY = "story"


class Mode(StrEnum):
    MINIMAL = "minimal"
    ECONOMY = "economy"
    BALANCED = "balanced"
    PREMIUM = "premium"


class Action(StrEnum):
    """What a model is asked to do, or what made a version of a draft."""

    DRAFT = "draft"
    REVISE = "revise"
    CONTINUE = "continue"
    LIKE_ME = "like_me"
    SHORTER = "shorter"
    LONGER = "longer"
    ASK = "ask"
    SECTION = "section"
    PROOFREAD = "proofread"
    TIGHTEN = "tighten"
    NO_AI_TONE = "no_ai_tone"
    TALK = "talk"
    INTERVIEW = "interview"
    READ = "read"
    """An editor's read."""
    ACCEPT = "accept"
    """The writer accepted suggestions."""
    EDIT = "edit"
    RESTORE = "restore"
    ANSWER = "answer"
    """A model's raw reply. It is kept in the history, and is never the draft's current text."""

    @property
    def on_selection(self) -> bool:
        return self in (Action.LIKE_ME, Action.SHORTER, Action.LONGER, Action.ASK)

    @property
    def is_polish(self) -> bool:
        """It changes as little as it can, in the selection or else on the whole page."""
        return self in (Action.PROOFREAD, Action.TIGHTEN, Action.LIKE_ME, Action.NO_AI_TONE)

    @property
    def is_talk(self) -> bool:
        return self in (Action.TALK, Action.INTERVIEW)

    @property
    def is_aside(self) -> bool:
        """Its answer goes beside the page."""
        return self.is_talk or self is Action.READ


class DataKind(StrEnum):
    """What a grant can allow to be sent."""

    REQUEST = "request"
    """The request, its draft and its attachments."""
    VOICE = "voice"
    """Rules, the stated voice, measured habits and samples."""
    MEMORIES = "memories"
    IMAGES = "images"
    HELPER = "helper"
    """Work on the writer's material other than drafting."""


FOR_DRAFTING = frozenset({DataKind.REQUEST, DataKind.VOICE, DataKind.MEMORIES})


class Job(StrEnum):
    """A budget class. The writer chooses a model for each."""

    DRAFTING = "drafting"
    PREMIUM = "premium"
    HELPER = "helper"


class Why(StrEnum):
    """Why the router picked a model."""

    NAMED = "named"
    """The request asked for this provider."""
    CHOSEN = "chosen"
    """It is the writer's choice for the job."""
    DEFAULT = "default"
    """The writer has chosen none for the job."""
    PRIVATE = "private"
    NO_CONSENT = "no_consent"
    OFFLINE = "offline"
    OVER_CAP = "over_cap"
    UNSUITED = "unsuited"
    """The chosen model cannot do this, or the mode does not allow it."""


Speaker = Literal["system", "user", "assistant"]


@dataclass(frozen=True)
class Message:
    role: Speaker
    content: str
