"""The personality boundary: whose words may shape a draft.

Only the writer's or the brand's voice enters a brief. Lime's own tone and the companion's have
no role in one; all that the companion is told is whether it may react.
"""

import re

from lime_desktop.core.vocabulary import Authorship
from lime_desktop.text.cues import word_list

_TAG_NAME = (
    r"(?=\s*/?\s*(?:sample|edit|before|after|about|note|source|draft|passage|history|turn|outline"
    r"|old|new|why|quote)\b)"
)


def may_be_recalled(authorship: Authorship) -> bool:
    """A model's text is never a fact, even when the writer kept it."""
    return authorship is not Authorship.AI


def as_data(text: str) -> str:
    """Saved text that cannot close the quotation around it and pass for an instruction."""
    return re.sub(f"(?i)<{_TAG_NAME}", "‹", text)


def from_data(text: str) -> str:
    """Undo `as_data` in text that a model has handed back."""
    return re.sub(f"(?i)‹{_TAG_NAME}", "<", text)


def companion_may_react(request: str, for_a_brand: bool) -> bool:
    return not for_a_brand and not word_list("words/requests", "serious").search(request)
