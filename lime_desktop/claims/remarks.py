"""The sentences of a note in which the writer says what they are at just now, or wonders."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from lime_desktop.claims.values import LONGEST
from lime_desktop.memory.upkeep.fact_patterns import assertions, has_cue, is_personal
from lime_desktop.text.dates import periods
from lime_desktop.text.measure import count_han, estimate_tokens
from lime_desktop.text.passages import sentence_spans
from lime_desktop.text.prose import without_markup

_LATELY = timedelta(14)


@dataclass(frozen=True)
class PassingState:
    words: str
    until: date
    """The last day on which drafts are told of it unasked."""


@dataclass(frozen=True)
class OpenQuestion:
    words: str


def remarks_in(passage: str, prose: str, written: date) -> Iterator[PassingState | OpenQuestion]:
    """Each in the passage's very words. `prose` is the passage's prose in place."""
    told = dict(assertions(prose))
    for span in sentence_spans(prose):
        sentence, own = without_markup(prose[slice(*span)]), told.get(span)
        if estimate_tokens(sentence) > LONGEST:
            continue
        if own is None:
            if has_cue("wondering", sentence):
                yield OpenQuestion(passage[slice(*span)])
        elif _is_a_state(own):
            # "This week", said on a Sunday, is as often the week to come.
            until = max(named_end(own, written) or written + _LATELY, written + timedelta(2))
            yield PassingState(passage[slice(*span)], until)


def named_end(words: str, written: date) -> date | None:
    """The last day of the week or month that a state names. "At the moment" names none."""
    named = (p.last for p in periods(words, written) if p.first <= written <= p.last)
    return max(named, default=None)


def _is_a_state(own: str) -> bool:
    is_own = is_personal(own) or (count_han(own) and "在" in own)  # A jotting leaves out its 我.
    return bool(is_own) and has_cue("passing", own) and not has_cue("unreal", own)
