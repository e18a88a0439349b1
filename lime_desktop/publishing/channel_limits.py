"""How long a text is for a channel, counted as that channel counts."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from lime_desktop import bundled
from lime_desktop.core.errors import LimeError
from lime_desktop.text.measure import PICTURE

_ONE = f"(?:{PICTURE}|.(?=\ufe0f))[\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
# A flag, a keycap, a skin tone and a whole family are each one emoji.
EMOJI = re.compile(f"[\U0001f1e6-\U0001f1ff]{{2}}|{_ONE}(?:\u200d{_ONE})*")
_PATH = r"[!#-;=?-~]*[A-Za-z0-9/=#_-]"
_LINK = re.compile(rf"https?://{_PATH}", re.IGNORECASE)
_LINK_OR_DOMAIN = re.compile(
    rf"{_LINK.pattern}|(?<![a-z0-9@./-])(?:[a-z0-9-]+\.)+"
    rf"(?:com|org|net|edu|gov|io|co|me|ai|app|dev|blog|cn|uk)(?![a-z0-9@])(?:/(?:{_PATH})?)?",
    re.IGNORECASE,
)
_LINK_LENGTH = 23
THREAD = "thread"
_LIGHT_ON_X = re.compile("[\x00-\u10ff\u2000-\u200d\u2010-\u201f\u2032-\u2037]")


@dataclass(frozen=True)
class ChannelLength:
    part: str
    """One of title, subject and body, or a thread's post."""
    count: int
    limit: int

    @property
    def over(self) -> int:
        return max(self.count - self.limit, 0)


def channels() -> dict[str, dict[str, str]]:
    """Each channel's display names, by language."""
    return {key: channel["name"] for key, channel in bundled.table("channels")["channel"].items()}


def known(name: str) -> str:
    for key, names in channels().items():
        if name.casefold() in (key, *map(str.casefold, names.values())):
            return key
    raise LimeError("unknown_channel", name=name, names=", ".join(channels()))


def title_label(line: str) -> str:
    """The "Subject:" or "标题：" with which the line begins, or ""."""
    label = re.match(bundled.table("channels")["title_label"], line, re.IGNORECASE)
    return label[0] if label else ""


def first_line_apart(text: str) -> tuple[str, str]:
    first, _, rest = text.partition("\n")
    return first.removeprefix(title_label(first)).strip(), rest.strip("\n")


def measure(channel: str, title: str | None, body: str) -> list[ChannelLength]:
    """Each part is as it would be pasted. An email may have no `title`, which is its subject."""
    limits = bundled.table("channels")["channel"][channel]
    return [
        ChannelLength(part, _COUNTS[limits[part]["count"]](words), limits[part]["limit"])
        for part, words in {"title": title, "subject": title, "body": body}.items()
        if part in limits and words is not None
    ]


def measure_posts(posts: Iterable[str]) -> list[ChannelLength]:
    limit = bundled.table("channels")["channel"][THREAD]["post"]
    return [ChannelLength("post", _COUNTS[limit["count"]](post), limit["limit"]) for post in posts]


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _halves(text: str) -> int:
    return math.ceil(_units(text) - len(text.encode("ascii", "ignore")) / 2)


def _letters(text: str) -> int:
    """Count visible characters: an emoji is one, and a combining accent is none."""
    joined = unicodedata.normalize("NFC", EMOJI.sub("x", text))
    return sum(not unicodedata.category(character).startswith("M") for character in joined)


def _letters_and_links(text: str) -> int:
    return _letters(_LINK.sub("x" * _LINK_LENGTH, text))


def _emoji_bytes(text: str) -> int:
    return len(EMOJI.sub(lambda emoji: "x" * len(emoji[0].encode()), text))


def _weighted(text: str) -> int:
    linked = _LINK_OR_DOMAIN.sub("x" * _LINK_LENGTH, unicodedata.normalize("NFC", text))
    rest = EMOJI.sub("xx", linked)
    return 2 * len(rest) - len(_LIGHT_ON_X.findall(rest))


_COUNTS: dict[str, Callable[[str], int]] = {
    "units": _units,
    "halves": _halves,
    "letters": _letters,
    "letters_and_links": _letters_and_links,
    "emoji_bytes": _emoji_bytes,
    "weighted": _weighted,
}
