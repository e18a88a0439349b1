"""Reading the replies that have parts: choices, a question, an editor's notes, replacements.

resources/brief/ asks for these tags. A part whose quotation is not on the page is dropped.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from lime_desktop.brief.personality_boundary import from_data
from lime_desktop.text import quoted_words
from lime_desktop.text.passages import Span
from lime_desktop.text.replacements import Replacement, narrowed

_ATTRIBUTE = re.compile(r"""(\w+)=["'“]?(\w+)""")
_CHOICE = re.compile(r"<choice\b([^<>]*)>(.*?)</choice>", re.DOTALL)
_QUESTION = re.compile(r"<question>(.*?)(?:</question>|\Z)", re.DOTALL)
_CITATION = re.compile(r" ?<cite>([\d, ]{1,40})</cite>")
_POINT = re.compile(r"<point\b([^<>]*)>\s*<quote>(.*?)</quote>(.*?)</point>", re.DOTALL)
_REPLACEMENT = re.compile(
    r"<old>((?:(?!<old>).)*?)</old>\s*<new>((?:(?!<old>).)*?)</new>(?:\s*<why>([^<]*)</why>)?",
    re.DOTALL,
)
_UNFINISHED = re.compile(r"<(?:choice|point|old|cite)\b.*|</?[a-z]{0,8}\Z", re.DOTALL)
_SKIP = re.compile(r" ?<skip ?/> ?")
_NO_CHANGE = re.compile(r"<none ?/>")


class ChoiceKind(StrEnum):
    TITLE = "title"
    OPENING = "opening"
    ENDING = "ending"
    OUTLINE = "outline"
    PASSAGE = "passage"
    ANGLE = "angle"
    INSTRUCTION = "instruction"
    VERSION = "version"


@dataclass(frozen=True)
class OfferedChoice:
    kind: ChoiceKind
    text: str
    channel: str = ""
    """What a version is for."""


@dataclass(frozen=True)
class TalkReply:
    parts: tuple[str | OfferedChoice, ...]
    """In the order in which they were said."""
    question: str
    """The interview's next question, if it asks one."""
    cited: tuple[int, ...]
    """The numbers of the Library passages that it cites, from 1."""

    @property
    def text(self) -> str:
        return "\n\n".join(part if isinstance(part, str) else part.text for part in self.parts)

    @property
    def choices(self) -> list[OfferedChoice]:
        return [part for part in self.parts if isinstance(part, OfferedChoice)]


class Concern(StrEnum):
    VOICE = "voice"
    RULE = "rule"
    SUPPORT = "support"
    CLARITY = "clarity"


@dataclass(frozen=True)
class EditorNote:
    concern: Concern
    span: Span
    quote: str
    """As the page has it."""
    text: str


@dataclass(frozen=True)
class EditorsRead:
    remark: str
    notes: tuple[EditorNote, ...]
    unfound: int


@dataclass(frozen=True)
class QuotedChanges:
    remark: str
    changes: tuple[tuple[Replacement, str], ...]
    """Each with its reason."""
    unfound: int


def talk_reply(reply: str) -> TalkReply:
    """It may be unfinished: a part appears once its tag is closed."""
    cited = (int(n) for found in _CITATION.findall(reply) for n in re.findall(r"\d+", found))
    text, question = without_citations(reply), _QUESTION.search(reply)
    *pieces, last = _CHOICE.split(_QUESTION.sub(r"\1", text))
    parts: list[str | OfferedChoice] = []
    for said, attributes, offered in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        named = dict(_ATTRIBUTE.findall(attributes))
        kind = next((k for k in ChoiceKind if k == named.get("kind")), ChoiceKind.PASSAGE)
        choice = OfferedChoice(kind, _plain(offered), named.get("for", ""))
        parts += [_plain(said), choice if choice.text else ""]
    parts.append(_plain(_UNFINISHED.sub("", last)))
    asked = _plain(without_citations(question[1])) if question else ""
    return TalkReply(tuple(filter(None, parts)), asked, tuple(dict.fromkeys(cited)))


def without_citations(reply: str) -> str:
    return _CITATION.sub("", reply)


def editors_read(reply: str, page: str) -> EditorsRead:
    notes, points = [], _POINT.findall(reply)
    for attributes, quoted, text in points:
        named = dict(_ATTRIBUTE.findall(attributes)).get("kind")
        concern = next((one for one in Concern if one == named), Concern.CLARITY)
        if span := _place(quoted.strip(), page, 0):
            notes.append(EditorNote(concern, span, page[slice(*span)], _plain(text)))
    return EditorsRead(_remark(reply, _POINT), tuple(notes), len(points) - len(notes))


def has_replacements(reply: str) -> bool:
    return "<old>" in reply or bool(_NO_CHANGE.search(reply) or _CHOICE.search(reply))


def quoted_changes(reply: str, passage: str, mended: Callable[[Span, str], str]) -> QuotedChanges:
    """`mended` is given each change's place and its new words, and may correct them."""
    changes: list[tuple[Replacement, str]] = []
    unfound = done = 0
    for old, new, why in _REPLACEMENT.findall(reply):
        span = _place(old, passage, done)
        if span is None or _SKIP.search(new):
            unfound += 1
            continue
        before, after, done = passage[slice(*span)], from_data(new), span[1]
        if before == before.strip() and old != old.strip():  # It was found without its spaces.
            after = after.strip()
        after = _with_marks_of(before, after, passage)
        whole = _with_its_gap(Replacement(span[0], before, mended(span, after)), passage)
        if change := narrowed(whole):
            if any(change.overlaps(earlier) for earlier, _ in changes):
                unfound += 1
            else:
                changes.append((change, _plain(why)))
    return QuotedChanges(_remark(reply, _REPLACEMENT), tuple(changes), unfound)


def _place(quoted: str, text: str, after: int) -> Span | None:
    """A long quotation may give only its first words and its last."""
    for spelling in dict.fromkeys((quoted, from_data(quoted))):
        if spans := list(_places(_SKIP.split(spelling), text, after)):
            return spans[0][0], spans[-1][1]
    return None


def _places(pieces: list[str], text: str, after: int) -> Iterator[Span]:
    spans: list[Span] = []
    for piece in pieces:
        span = quoted_words.find(piece, text, spans[-1][1] if spans else after)
        if span is None or (spans and span[0] < spans[-1][1]):
            return
        spans.append(span)
    yield from spans


def _with_marks_of(before: str, after: str, passage: str) -> str:
    """A model that straightens an apostrophe has not changed the word."""
    is_curly = "’" in before or ("’" in passage and "'" not in passage)
    return re.sub(r"(?<=\w)'(?=\w)", "’", after) if is_curly and "'" not in before else after


def _with_its_gap(change: Replacement, text: str) -> Replacement:
    """A cut takes the space or the blank line after it, where there is one on each side."""
    gap = re.match(r"\n+| ", text[change.end :])
    left = text[: change.start]
    if change.after or not gap:
        return change
    if (
        left.endswith("\n") and not left.endswith(gap[0]) and gap[0] != " "
    ):  # The paragraph goes on above.
        return Replacement(change.start - 1, f"\n{change.before}", "")
    if not left or (left.endswith(("\n", gap[0])) and (gap[0] == " " or left.endswith("\n"))):
        return Replacement(change.start, change.before + gap[0], "")
    return Replacement(change.start - 1, f" {change.before}", "") if left[-1] == " " else change


def _remark(reply: str, parts: re.Pattern[str]) -> str:
    choices, end, last = parts.sub("", reply).rpartition("</choice>")
    rest = _NO_CHANGE.sub("", choices + end + _UNFINISHED.sub("", last))
    return re.sub(r"\n\s*\n\s*", "\n\n", _plain(re.sub(r"(?m)^```\w*$", "", rest)))


def _plain(text: str) -> str:
    return from_data(text).strip()
