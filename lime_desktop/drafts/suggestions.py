"""Suggestions: changes to the page that wait to be accepted or rejected."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field, replace

from lime_desktop.core.ids import new_id
from lime_desktop.drafts.authorship import Author, Authored
from lime_desktop.text.passages import sentence_spans
from lime_desktop.text.replacements import Replacement, applied, by_word, kept_runs

_AROUND = 600


@dataclass(frozen=True)
class Suggestion(Replacement):
    why: str = ""
    request: str = ""
    """What the writer asked for."""
    brief_id: str | None = None
    id: str = field(default_factory=new_id)


@dataclass(frozen=True)
class Decisions:
    """What has become of a draft's suggestions on the page."""

    waiting: tuple[Suggestion, ...] = ()
    """Where they now stand in the text."""
    accepted: Set[str] = frozenset()
    rejected: Set[str] = frozenset()
    """Both by id. A suggestion that is in none of the three has lapsed."""


@dataclass(frozen=True)
class RejectedChange:
    """The sentences around a rejected suggestion, as they would have been and as they stayed."""

    id: str
    offered: str
    kept: str
    is_own: bool
    """The words that stayed are the writer's."""


def added(waiting: Iterable[Suggestion], new: Iterable[Suggestion]) -> tuple[Suggestion, ...]:
    """In reading order. A new suggestion displaces any earlier one for the same words."""
    kept: list[Suggestion] = []
    for one in (*new, *waiting):
        kept += [] if any(one.overlaps(other) for other in kept) else [one]
    return tuple(sorted(kept, key=lambda one: one.span))


def accepted(
    content: Authored, waiting: Sequence[Suggestion], ids: Set[str]
) -> tuple[Authored, tuple[Suggestion, ...]]:
    """The text with these suggestions made, in the model's name, and those that still wait."""
    result, done, left = Authored(), 0, []
    for one in waiting:
        if one.id not in ids:
            left.append(replace(one, start=one.start - done + len(result.text)))
            continue
        for part in by_word(one.before, one.after):
            result += content[done : one.start + part.start] + Authored.by(Author.MODEL, part.after)
            done = one.start + part.end
    return result + content[done:], tuple(left)


def rejected(content: Authored, one: Suggestion) -> RejectedChange:
    offset = max(one.start - _AROUND, 0)
    near = sentence_spans(content.text[offset : one.end + _AROUND])
    spans = ((offset + start, offset + end) for start, end in near)
    touched = [one.span, *(span for span in spans if span[0] <= one.end and one.start <= span[1])]
    start, end = min(span[0] for span in touched), max(span[1] for span in touched)
    kept = content[start:end]
    offered = applied(kept.text, [replace(one, start=one.start - start)])
    return RejectedChange(one.id, offered, kept.text, kept.own_sentences() == kept.text.strip())


def carried_over(waiting: Sequence[Suggestion], old: str, new: str) -> tuple[Suggestion, ...]:
    """Their places in an edited text. Those whose words have changed lapse."""
    if old == new or not waiting:
        return tuple(waiting)
    runs = list(kept_runs(old, new))
    places = (
        (one, next((now[0] - was[0] for was, now in runs if _holds(was, one)), None))
        for one in waiting
    )
    moved = (replace(one, start=one.start + shift) for one, shift in places if shift is not None)
    return added((), moved)


def _holds(span: tuple[int, int], one: Suggestion) -> bool:
    return span[0] <= one.start and one.end <= span[1]
