"""Promptlet: what three or more alike notes have in common, in their own words."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from lime_desktop.core.vocabulary import Authorship
from lime_desktop.memory.extraction import assertions, core, is_personal
from lime_desktop.memory.queries import Hit
from lime_desktop.memory.sources import Form
from lime_desktop.text.terms import words_with

FEWEST = 3

_ALIKE = 0.6
_MOST_WORDS = 4
_ASKING = re.compile("[?？]")


@dataclass(frozen=True)
class Pattern:
    words: tuple[str, ...]
    quotations: tuple[tuple[Hit, str], ...]


def pattern_in(hit: Hit, others: Sequence[tuple[Hit, float]]) -> Pattern | None:
    """`others` come with their likeness to it."""
    if not _may_be_evidence(hit):
        return None
    members = {hit.source.id: hit}
    for other, likeness in others:
        is_copy = any(other.passage == member.passage for member in members.values())
        if likeness >= _ALIKE and _may_be_evidence(other) and not is_copy:
            members.setdefault(other.source.id, other)
    terms = {member: _terms(member) for member in members.values()}
    counts = Counter(term for held in terms.values() for term in held & terms[hit])
    if not counts:
        return None
    commonest = max(sorted(counts), key=lambda term: counts[term])
    group = [member for member in terms if commonest in terms[member]]
    if len(group) < FEWEST:
        return None
    shared = {term for term in counts if sum(term in terms[m] for m in group) >= FEWEST}
    words = _phrases(hit.passage, words_with(hit.passage, shared)[:_MOST_WORDS])
    quotations = ((member, _sentence_with(member, commonest)) for member in group)
    return Pattern(tuple(words), tuple(quotations)) if words else None


def _may_be_evidence(hit: Hit) -> bool:
    """The writer telling of themselves. Chat and questions show only how people talk."""
    source = hit.source
    is_own = source.authorship in (Authorship.MINE, Authorship.NOTE) and not source.speaker
    is_away = source.private or source.disabled or source.archived or source.form is not Form.PIECE
    is_telling = source.authorship is Authorship.NOTE or is_personal(hit.passage)
    return is_own and is_telling and not (is_away or hit.outdated or _ASKING.search(hit.passage))


def _phrases(passage: str, words: list[str]) -> list[str]:
    """Words that stand together in the passage, or nearly, stay together."""
    if not words:
        return []
    word = "|".join(map(re.escape, words))
    runs = re.findall(rf"(?:{word})(?: (?:\w{{1,3}} )?(?:{word}))*", passage)
    return [run for run in dict.fromkeys(runs) if not any(run in other != run for other in runs)]


def _terms(hit: Hit) -> frozenset[str]:
    terms = (term for _, sentence in assertions(hit.passage) for term in core(sentence))
    return frozenset(term for term in terms if len(term) > 1)


def _sentence_with(hit: Hit, term: str) -> str:
    start, stop = next(span for span, sentence in assertions(hit.passage) if term in core(sentence))
    return hit.passage[start:stop]
