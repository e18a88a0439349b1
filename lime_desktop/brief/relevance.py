"""Which recalled passages are worth their place in a brief, and how much of each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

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


@dataclass(frozen=True)
class Recalled:
    influence: Influence
    grounds: RecallScores


def passes_gate(why: RecallScores, best: float, is_wide: bool = False) -> bool:
    """`best` is the score of the best passage that has passed.

    The threshold is absolute: if every passage is unrelated, none is quoted.
    """
    if is_wide:
        return why.strength >= why.gate * _WIDE_GATE
    is_wanted = why.pinned or why.primed or why.coverage >= _MOST_OF_IT
    return why.strength >= why.gate and (is_wanted or why.score >= _LEAST_SHARE * best)


def select(passing: Sequence[Recalled], topic: str, budget: Budget) -> list[Influence]:
    """`passing` comes best first."""
    slots = _Slots(frozenset(query_terms(topic)), budget)
    for one in sorted(passing, key=lambda one: not one.grounds.pinned):
        slots.offer(one)
    return slots.taken


class _Slots:
    def __init__(self, wanted: frozenset[str], budget: Budget) -> None:
        self._wanted, self._budget, self._room = wanted, budget, budget.memory_tokens
        self._terms: list[frozenset[str]] = []
        self._expanded = 0
        self.taken: list[Influence] = []

    def offer(self, one: Recalled) -> None:
        influence, grounds = one.influence, one.grounds
        terms = frozenset(index_terms(influence.text))
        if any(overlap(terms, earlier) >= _NEAR_DUPLICATE for earlier in self._terms):
            return
        shared = next((n for n, held in enumerate(self.taken) if _is_beside(held, one)), None)
        frame = _FRAME + estimate_tokens(influence.caption) if shared is None else 1
        room = self._room - frame
        if room < _LEAST_QUOTE or (shared is None and len(self.taken) == self._budget.memories):
            return
        is_clear = grounds.strength >= grounds.gate + _CLEARLY_RELEVANT or not self.taken
        expands = is_clear and self._expanded < MOST_EXPANDED
        usual = _EXPANDED if expands else _WIDE_QUOTE if self._budget.is_wide else _QUOTE
        quote = _excerpt(influence.text, self._wanted, usual, room)
        if not quote:
            return
        is_expanded = expands and estimate_tokens(quote) > _QUOTE
        self._expanded += is_expanded
        self._room -= frame + estimate_tokens(quote)
        self._terms.append(terms)
        if shared is None:
            words = tuple(words_with(quote, self._wanted))
            grounds = replace(grounds, expanded=is_expanded, words=words)
            self.taken.append(replace(influence, text=quote, grounds=grounds))
        else:
            self.taken[shared] = _joined(
                self.taken[shared], replace(influence, text=quote), grounds
            )


def _is_beside(held: Influence, one: Recalled) -> bool:
    """Neighbouring passages of one item share a slot."""
    assert held.grounds
    is_same = (held.sources, held.caption) == (one.influence.sources, one.influence.caption)
    return is_same and abs(held.grounds.cell - one.grounds.cell) == 1


def _joined(held: Influence, new: Influence, grounds: RecallScores) -> Influence:
    assert held.grounds
    texts = (held.text, new.text) if held.grounds.cell < grounds.cell else (new.text, held.text)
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
