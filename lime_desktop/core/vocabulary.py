"""The small closed sets that the whole product speaks in. Their values are stored and printed."""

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


class Mode(StrEnum):
    MINIMAL = "minimal"
    ECONOMY = "economy"
    BALANCED = "balanced"
    PREMIUM = "premium"


class Action(StrEnum):
    """What made a version of a draft."""

    DRAFT = "draft"
    REVISE = "revise"
    CONTINUE = "continue"
    LIKE_ME = "like_me"
    SHORTER = "shorter"
    LONGER = "longer"
    ASK = "ask"
    EDIT = "edit"
    RESTORE = "restore"

    @property
    def on_selection(self) -> bool:
        return self in (Action.LIKE_ME, Action.SHORTER, Action.LONGER, Action.ASK)


Speaker = Literal["system", "user", "assistant"]


@dataclass(frozen=True)
class Message:
    role: Speaker
    content: str
