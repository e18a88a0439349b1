"""The companion's "soul": its name, personality and manner. Only the writer changes it."""

import re
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from lime_desktop import bundled
from lime_desktop.core.errors import LimeError
from lime_desktop.text.cues import word_list
from lime_desktop.text.measure import Language, estimate_tokens

LONGEST_NAME = 20
LONGEST_PERSONALITY = 240
_LONGEST_REMARK = 24


class Manner(StrEnum):
    """The companion's way of speaking."""

    WARM = "warm"
    DRY = "dry"
    BRIGHT = "bright"
    PLAIN = "plain"


class Tone(StrEnum):
    """The companion's relationship to the writer."""

    FRIEND = "friend"
    COLLEAGUE = "colleague"
    READER = "reader"


@dataclass(frozen=True)
class Soul:
    name: str
    personality: str
    manner: Manner
    tone: Tone
    hatched: str = ""
    """An ISO date; empty until the writer accepts the soul."""

    def checked(self) -> "Soul":
        name = " ".join(self.name.lstrip("@ ").split())
        personality = " ".join(self.personality.split())
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise LimeError("bad_companion_name", most=LONGEST_NAME)
        if not 0 < len(personality) <= LONGEST_PERSONALITY or not personality.isprintable():
            raise LimeError("bad_personality", most=LONGEST_PERSONALITY)
        return Soul(name, personality, self.manner, self.tone, self.hatched)

    def said_to_it(self, request: str) -> str | None:
        """What follows "@name" at the start; None for "@Pipeline" or "@pip.dev"."""
        # Chinese puts no space after a name, but then what follows is no more than a greeting.
        unspaced = "" if self.name[-1].isascii() else r"|(?=[你早晚在谢再拜嗨]\S{0,5}$)"
        gap = rf"$|\s|[,:!?，：！？。]|\.(?!\S){unspaced}"
        found = re.match(rf"[@＠]{re.escape(self.name)}(?:{gap})(.*)", request.strip(), re.I | re.S)
        return found[1].strip() if found else None

    def as_mention(self, request: str) -> str:
        """A short remark that calls it by name, as "Morning, Pip!" does, in the form with "@"."""
        name, said = re.escape(self.name), request.strip()
        called = re.fullmatch(rf"{name}[,，!！]\s*(.+)|(.+)[,，]\s*{name}[.!?。！？]*", said, re.I)
        is_a_remark = called and estimate_tokens(said) <= _LONGEST_REMARK
        return f"@{self.name} {called[1] or called[2]}" if called and is_a_remark else request


def built_in(language: Language, chance: Random, unlike: frozenset[str]) -> Soul:
    """A random built-in soul. Names in `unlike` are avoided while others remain."""
    table = bundled.table("companion/souls")
    names = table["names"][language]
    character = chance.choice(table["characters"])
    return Soul(
        chance.choice([name for name in names if name not in unlike] or names),
        character[language],
        Manner(character["manner"]),
        Tone(character["tone"]),
    )


def is_unfit(text: str) -> bool:
    """Whether a model's soul or line has a word that the companion never uses."""
    return bool(word_list("companion/souls", "unfit").search(text))
