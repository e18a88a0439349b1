"""Which recalled passages are worth their place in a brief, and how much of each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from lime_desktop.brief.budget import Budget
from lime_desktop.brief.values import Influence, RecallScores
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.text.passages import opening, sentence_spans
from lime_desktop.text.terms import focus_of, index_terms, overlap, query_terms, words_with

MOST_EXPANDED = 2

_QUOTE, _EXPANDED = 40, 130
_LEAST_QUOTE = 20
_FRAME = 7
"""The tokens of the marks around a quotation, apart from its caption."""
_NEAR_DUPLICATE = 0.8
# A memory that scores less than this share of the best is left out, unless it holds most of
# the request's terms.
_LEAST_SHARE = 0.65
_MOST_OF_IT = 0.8
_CLEARLY_RELEVANT = 0.35
_WIDE_GATE = 0.6
_WIDE_QUOTE = 90
_LATER_QUOTE = 60
_MOST_FOLLOWERS = 20
# A request of more tokens says most of what the piece needs, so later notes get no extra room.
_BRINGS_ITS_FACTS = 80
# Taken from a later note's rank for each slot above its own, and each note ahead of it there.
_A_SLOT_DOWN, _A_PLACE_DOWN = 0.05, 0.01


@dataclass(frozen=True)
class Follower:
    """A note that comes with a recalled passage."""

    influence: Influence
    grounds: RecallScores
    against: str = ""
    """The sentence of the recalled passage that it is known to hold over."""


@dataclass(frozen=True)
class Recalled:
    influence: Influence
    grounds: RecallScores
    prevailing: tuple[Follower, ...] = ()
    """What it may not be quoted without."""
    nearest: Callable[[], Sequence[Follower]] = tuple
    """Later notes that may have changed it, best first. Asked for only if it wins a slot."""


def passes_gate(why: RecallScores, best: float, is_wide: bool = False) -> bool:
    """`best` is the score of the best passage that has passed.

    The threshold is absolute: if every passage is unrelated, none is quoted.
    """
    if is_wide:
        return why.strength >= why.gate * _WIDE_GATE
    is_wanted = why.pinned or why.primed or why.coverage >= _MOST_OF_IT
    return why.strength >= why.gate and (is_wanted or why.score >= _LEAST_SHARE * best)


def select(passing: Sequence[Recalled], topic: str, budget: Budget) -> list[Influence]:
    """`passing` comes best first. In the answer, whatever a quotation needs comes before it."""
    slots = _Slots(frozenset(query_terms(topic)), budget)
    for one in sorted(passing, key=lambda one: not one.grounds.pinned):
        slots.offer(one)
    slots.add_later_notes(budget.later_tokens * (estimate_tokens(topic) <= _BRINGS_ITS_FACTS))
    return [one for slot in slots.taken for one in (*slot.before, slot.quoted, *slot.after)]


@dataclass
class _Slot:
    recalled: Recalled
    quoted: Influence
    before: list[Influence]
    """What is known to hold over it."""
    after: list[Influence] = field(default_factory=list)


class _Slots:
    def __init__(self, wanted: frozenset[str], budget: Budget) -> None:
        self._wanted, self._budget, self._room = wanted, budget, budget.memory_tokens
        self._terms: list[frozenset[str]] = []
        self._cells: set[int] = set()
        self._expanded = 0
        self.taken: list[_Slot] = []

    def offer(self, one: Recalled) -> None:
        influence, grounds = one.influence, one.grounds
        if grounds.cell in self._cells or self._is_said(influence):
            return
        shared = next((slot for slot in self.taken if _is_beside(slot.recalled, one)), None)
        frame = 1 if shared else _frame(influence)
        if not shared and len(self.taken) == self._budget.memories:
            return
        is_clear = grounds.strength >= grounds.gate + _CLEARLY_RELEVANT or not self.taken
        expands = is_clear and self._expanded < MOST_EXPANDED and not one.prevailing
        usual = _EXPANDED if expands else _WIDE_QUOTE if self._budget.is_wide else _QUOTE
        room = self._room - frame
        if room < _LEAST_QUOTE or not (
            quote := _excerpt(influence.text, self._wanted, usual, room)
        ):
            return
        needed = {f.grounds.cell: f for f in one.prevailing if _bears_on(f, influence.text, quote)}
        new = [_as_quoted(f, f.influence.text) for c, f in needed.items() if c not in self._cells]
        if (cost := estimate_tokens(quote) + sum(map(_cost, new))) > room:
            return
        is_expanded = expands and estimate_tokens(quote) > _QUOTE
        self._expanded += is_expanded
        self._room -= frame + cost
        self._terms.append(frozenset(index_terms(influence.text)))
        self._cells |= {grounds.cell, *needed}
        words = tuple(words_with(quote, self._wanted))
        grounds = replace(grounds, expanded=is_expanded, words=words, needs=tuple(needed))
        quoted = replace(influence, text=quote, grounds=grounds)
        if shared:
            shared.quoted = _joined(shared.quoted, quoted)
        else:
            self.taken.append(_Slot(one, quoted, new))

    def add_later_notes(self, extra_room: int) -> None:
        """They share what room is left, so that each slot has its likeliest before any has many."""
        room = self._room + extra_room
        offered = [
            (one.grounds.score - _A_SLOT_DOWN * number - _A_PLACE_DOWN * place, slot, one)
            for number, slot in enumerate(self.taken)
            for place, one in enumerate(slot.recalled.nearest())
        ]
        for _, slot, one in sorted(offered, key=lambda offer: -offer[0]):
            if one.grounds.cell in self._cells or len(slot.after) == _MOST_FOLLOWERS:
                continue
            about = frozenset(query_terms(slot.quoted.text))
            quote = _excerpt(one.influence.text, about, _LATER_QUOTE, room - _frame(one.influence))
            is_repeat = any(quote == held.text for held in slot.after)
            if quote and not is_repeat:
                slot.after.append(_as_quoted(one, quote))
                self._cells.add(one.grounds.cell)
                room -= _cost(slot.after[-1])

    def _is_said(self, influence: Influence) -> bool:
        terms = frozenset(index_terms(influence.text))
        return any(overlap(terms, earlier) >= _NEAR_DUPLICATE for earlier in self._terms)


def _frame(influence: Influence) -> int:
    return _FRAME + estimate_tokens(influence.caption)


def _cost(quoted: Influence) -> int:
    return _frame(quoted) + estimate_tokens(quoted.text)


def _as_quoted(follower: Follower, quote: str) -> Influence:
    return replace(follower.influence, text=quote, grounds=follower.grounds)


def _bears_on(follower: Follower, passage: str, quote: str) -> bool:
    """False only if the sentence in question is certainly in the part that is not quoted."""
    is_cut_short = quote.endswith("…") and quote[:-1].strip() in follower.against
    return follower.against in quote or follower.against not in passage or is_cut_short


def _is_beside(held: Recalled, one: Recalled) -> bool:
    """Neighbouring passages of one item share a slot."""
    first, second = held.influence, one.influence
    is_same = (first.sources, first.caption) == (second.sources, second.caption)
    return is_same and abs(held.grounds.cell - one.grounds.cell) == 1 and not one.prevailing


def _joined(held: Influence, new: Influence) -> Influence:
    assert held.grounds
    assert new.grounds
    texts = (held.text, new.text) if held.grounds.cell < new.grounds.cell else (new.text, held.text)
    held_back = tuple(dict.fromkeys(held.held_back + new.held_back))
    return replace(held, text=" … ".join(texts), held_back=held_back)


def _excerpt(passage: str, wanted: frozenset[str], usual: int, room: int) -> str:
    """Whole sentences from the most relevant one on, since half of one could lose its "not"."""
    most = min(usual, room)
    if estimate_tokens(passage) <= most:
        return passage
    rest = passage[focus_of(passage, wanted) or 0 :]
    sentence = rest[: next(sentence_spans(rest))[1]]
    if estimate_tokens(sentence) <= most:
        return opening(rest, most)
    if estimate_tokens(sentence) <= room:
        return sentence
    return opening(rest, room - 1) + "…" if room >= _EXPANDED // 2 else ""
