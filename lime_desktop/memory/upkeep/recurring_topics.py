"""What three or more alike notes have in common, in their own words."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from lime_desktop.core.vocabulary import Authorship
from lime_desktop.memory.search.queries import Hit
from lime_desktop.memory.store.sources import Form
from lime_desktop.memory.upkeep.fact_patterns import assertions, is_personal, key_terms
from lime_desktop.text.passages import Span
from lime_desktop.text.prose import without_markup
from lime_desktop.text.terms import words_with

FEWEST = 3
ALIKE = 0.6

_MOST_WORDS = 4
_ASKING = re.compile("[?？]")


@dataclass(frozen=True)
class Pattern:
    words: tuple[str, ...]
    quotations: tuple[tuple[Hit, str], ...]


def pattern_in(
    hit: Hit, others: Sequence[tuple[Hit, float]], prose_of: Callable[[Hit], str]
) -> Pattern | None:
    """`others` come with their likeness to it. `prose_of` gives a passage's prose in place."""
    alike = [other for other, likeness in others if likeness >= ALIKE]
    if len(alike) + 1 < FEWEST or not _may_be_evidence(hit, prose_of):
        return None
    members = {hit.source.id: hit}
    for other in alike:
        is_copy = any(other.passage == member.passage for member in members.values())
        if not is_copy and _may_be_evidence(other, prose_of):
            members.setdefault(other.source.id, other)
    terms = {member: _terms(prose_of(member)) for member in members.values()}
    counts = Counter(term for held in terms.values() for term in held & terms[hit])
    if not counts:
        return None
    commonest = max(sorted(counts), key=lambda term: counts[term])
    group = [member for member in terms if commonest in terms[member]]
    if len(group) < FEWEST:
        return None
    shared = {term for term in counts if sum(term in terms[m] for m in group) >= FEWEST}
    said = without_markup(prose_of(hit))
    words = _phrases(said, words_with(said, shared)[:_MOST_WORDS])
    quotations = ((m, m.passage[slice(*_sentence_with(prose_of(m), commonest))]) for m in group)
    return Pattern(tuple(words), tuple(quotations)) if words else None


def _may_be_evidence(hit: Hit, prose_of: Callable[[Hit], str]) -> bool:
    """The writer telling of themselves. Chat and questions show only how people talk."""
    source = hit.source
    is_own = source.authorship in (Authorship.MINE, Authorship.NOTE) and not source.speaker
    is_away = source.private or source.disabled or source.archived or source.form is not Form.PIECE
    if is_away or hit.outdated or not is_own:
        return False
    said = without_markup(prose_of(hit))
    is_telling = source.authorship is Authorship.NOTE or is_personal(said)
    return is_telling and not _ASKING.search(said)


def _phrases(passage: str, words: list[str]) -> list[str]:
    """Words that stand together in the passage, or nearly, stay together."""
    if not words:
        return []
    word = "|".join(map(re.escape, words))
    runs = re.findall(rf"(?:{word})(?: (?:\w{{1,3}} )?(?:{word}))*", passage)
    return [run for run in dict.fromkeys(runs) if not any(run in other != run for other in runs)]


@lru_cache(maxsize=2048)
def _terms(prose: str) -> frozenset[str]:
    terms = (term for _, sentence in assertions(prose) for term in key_terms(sentence))
    return frozenset(term for term in terms if len(term) > 1)


def _sentence_with(prose: str, term: str) -> Span:
    return next(span for span, sentence in assertions(prose) if term in key_terms(sentence))
