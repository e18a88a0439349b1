"""Promptlet: which recalled passages are worth their place in a brief."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lime_desktop.brief.budget import Budget
from lime_desktop.brief.values import Influence
from lime_desktop.text.measure import estimate_tokens, language_of
from lime_desktop.text.passages import opening, sentence_spans
from lime_desktop.text.terms import index_terms, overlap, query_terms

# Absolute: the best of an unrelated lot is still unrelated, and then the slot stays empty.
_GATE = 0.45
_WORDS_ALONE_GATE = 0.5
_PIN_BONUS = 0.15
_LEAST_QUOTE = 25


@dataclass(frozen=True)
class Recalled:
    influence: Influence
    meaning: float | None
    pinned: bool


def select(recalled: Sequence[Recalled], topic: str, budget: Budget) -> list[Influence]:
    """`recalled` comes best first."""
    wanted = frozenset(query_terms(topic))
    # Sharing this many terms is as good as sharing all. Half of Chinese pairs straddle two words.
    enough = min(len(wanted), 6 if language_of(topic) == "zh" else 4) or 1
    chosen: list[tuple[Influence, frozenset[str]]] = []
    room = budget.memory_tokens
    for candidate in sorted(recalled, key=lambda candidate: not candidate.pinned):
        if len(chosen) == budget.memories or room < _LEAST_QUOTE:
            break
        terms = frozenset(index_terms(candidate.influence.text))
        is_new = all(overlap(terms, earlier) < 0.8 for _, earlier in chosen)
        if is_new and _passes(candidate, min(len(terms & wanted) / enough, 1)):
            quote = _excerpt(candidate.influence.text, wanted, room)
            chosen.append((replace(candidate.influence, text=quote), terms))
            room -= estimate_tokens(quote)
    return [influence for influence, _ in chosen]


def _passes(candidate: Recalled, shared: float) -> bool:
    bonus = _PIN_BONUS * candidate.pinned
    if candidate.meaning is None:
        return shared + 2 * bonus >= _WORDS_ALONE_GATE
    return max(candidate.meaning, 0) + 0.5 * shared + bonus >= _GATE


def _excerpt(passage: str, wanted: frozenset[str], tokens: int) -> str:
    """The passage, or as much as fits from its most relevant sentence on."""
    if estimate_tokens(passage) <= tokens:
        return passage
    return opening(passage[most_relevant(passage, wanted) :], tokens)


def most_relevant(passage: str, wanted: frozenset[str]) -> int:
    """Where the sentence with the most wanted terms begins."""
    start, _ = max(
        sentence_spans(passage),
        key=lambda span: len(wanted.intersection(index_terms(passage[span[0] : span[1]]))),
    )
    return start
