"""The one comparison: how a plain statement stands to an earlier one, where code can be sure."""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import lru_cache
from math import inf

from lime_desktop.memory.search import sparse_codes
from lime_desktop.memory.store.statements import Edge, Relation, Statement
from lime_desktop.memory.upkeep.fact_patterns import Narrator, statements_in

AGAINST = (Edge.SUPERSEDES, Edge.CONTRADICTS)
LEAST_COSINE = 0.5
"""Below this, meaning adds nothing to the words."""

_ONE_TERM_WITHIN, _NEARLY_WITHIN, _OTHER_WORDS = 0.65, 0.72, 0.92
_THE_WRITER = Narrator("", datetime(2000, 1, 1, tzinfo=UTC), is_noting=True)


def edge_between(later: Statement, earlier: Statement, cosine: float = 0) -> Edge | None:
    """Only a change that the writer states supersedes. Any other clash is theirs to rule on."""
    if later.subject != earlier.subject or not (later.is_sure and earlier.is_sure):
        return None
    if _clash(later, earlier):
        return Edge.SUPERSEDES if later.changed else Edge.CONTRADICTS
    if later.positive != earlier.positive:
        return None
    alike = sparse_codes.likeness(later.code, earlier.code)
    is_same = later.value == earlier.value and alike > sparse_codes.RESTATES
    # A ranking and its reverse have the same words, and nearly the same meaning.
    is_ranking = any(said.value <= said.topic for said in (later, earlier))
    is_near = not is_ranking and cosine >= _cosine_of_a_repeat(later.value, earlier.value)
    if is_same or is_near:
        return Edge.SAME_AS
    return Edge.ABOUT if alike >= sparse_codes.RELATED and later.value & earlier.value else None


@lru_cache(maxsize=10_000)
def stated_in(words: str) -> tuple[Statement, ...]:
    """What a text that is not in the lattice states, read as the writer's own."""
    return tuple(statements_in(words, (0, len(words)), _THE_WRITER))


def edges_between(one: str, other: str, cosine: float = 0) -> set[Edge | None]:
    return {edge_between(a, b, cosine) for a in stated_in(one) for b in stated_in(other)}


def first_opposed(text: str, statements: Iterable[str]) -> str | None:
    """Returns the first statement that the text opposes."""
    return next((one for one in statements if edges_between(text, one).intersection(AGAINST)), None)


def _cosine_of_a_repeat(one: frozenset[str], other: frozenset[str]) -> float:
    """The fewer terms two statements share, the nearer in meaning they must be."""
    shared, fewer, more = len(one & other), *sorted((len(one - other), len(other - one)))
    if not fewer:
        return LEAST_COSINE if shared > 1 else _ONE_TERM_WITHIN
    if fewer == more:  # "Baking with rye" and "baking with spelt" are close in every way.
        return inf
    return _NEARLY_WITHIN if shared and fewer == 1 else _OTHER_WORDS


def _clash(later: Statement, earlier: Statement) -> bool:
    if later.positive != earlier.positive:
        is_same_sort = (later.relation is Relation.LIKES) == (earlier.relation is Relation.LIKES)
        is_bare = not (later.topic or earlier.topic)
        # Giving up coffee ends drinking coffee. Going off cold coffee leaves a love of coffee.
        is_ended = later.changed and not later.positive and later.value < earlier.value
        is_covered = is_ended and len(earlier.value - later.value) == 1
        return is_same_sort and is_bare and (later.value == earlier.value or is_covered)
    if not (later.positive and later.relation is earlier.relation and later.relation.has_one_value):
        return False
    # 上海浦东 is in 上海, but New York is not in York.
    is_nested = later.value <= earlier.value or earlier.value <= later.value
    is_english_place = later.relation is Relation.HOME and "".join(later.value).isascii()
    is_same = later.value == earlier.value or (is_nested and not is_english_place)
    return later.topic == earlier.topic and not is_same
