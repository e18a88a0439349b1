"""Themes: communities of insights, named in the writer's own words, and the links between them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lime_desktop.claims.communities import Graph, Similarity, communities
from lime_desktop.memory.upkeep.fact_patterns import topic_terms
from lime_desktop.text.measure import WORD, count_han
from lime_desktop.text.prose import without_markup

_NAME_WORDS = 3
_NAMED_FROM = 40
_NOT_NAMES = "dpcmrqufty"
"""The initials of the Chinese segmenter's tags for adverbs, numbers, pronouns and the like."""


@dataclass(frozen=True)
class Theme:
    words: tuple[str, ...]
    members: tuple[int, ...]
    """Places among the texts, the most central first."""


@dataclass(frozen=True)
class Link:
    themes: tuple[int, int]
    members: tuple[int, int]
    """The nearest two texts across it."""
    strength: float


@dataclass(frozen=True)
class Themes:
    themes: tuple[Theme, ...]
    """Largest first."""
    links: tuple[Link, ...]
    """Strongest first."""


def themes_in(texts: Sequence[str], vectors: Sequence[bytes | None]) -> Themes:
    similarity, every = Similarity(texts, vectors), range(len(texts))
    graph = similarity.graph(every, every)
    found, groups = communities(graph), defaultdict[int, list[int]](list)
    for place in np.argsort(-centrality(graph), kind="stable").tolist():
        groups[found[place]].append(place)
    ordered = sorted(groups.values(), key=lambda members: (-len(members), min(members)))
    themes = tuple(Theme(_name(texts, members, similarity), tuple(members)) for members in ordered)
    return Themes(themes, tuple(_links(graph, themes)))


def centrality(graph: Graph) -> "np.typing.NDArray[np.float64]":
    """How near each text is to others, and they to it."""
    towards = np.bincount(graph.nearest.ravel(), graph.weights.ravel(), len(graph.nearest))
    return np.asarray(graph.weights.sum(1) + towards, np.float64)


def _links(graph: Graph, themes: Sequence[Theme]) -> Iterator[Link]:
    theme_of = np.zeros(len(graph.nearest), np.intp)
    for number, theme in enumerate(themes):
        theme_of[list(theme.members)] = number
    starts, places = np.nonzero(graph.weights * (theme_of[graph.nearest] != theme_of[:, None]))
    ends, weights = graph.nearest[starts, places], graph.weights[starts, places]
    linked: set[frozenset[int]] = set()
    for edge in np.argsort(-weights, kind="stable").tolist():
        members = int(starts[edge]), int(ends[edge])
        pair = int(theme_of[members[0]]), int(theme_of[members[1]])
        if frozenset(pair) not in linked:
            linked.add(frozenset(pair))
            yield Link(pair, members, round(float(weights[edge]), 2))


def _name(texts: Sequence[str], members: Sequence[int], similarity: Similarity) -> tuple[str, ...]:
    """The words that are common in the theme and rare outside it."""
    counts, spelling = Counter[str](), dict[str, str]()
    for place in members[:_NAMED_FROM]:
        said = _words(without_markup(texts[place]))
        words = {min(terms): word for word in said if (terms := topic_terms(word))}
        counts.update(words.keys())
        spelling = words | spelling

    def weight(term: str) -> float:
        holders = len(similarity.holders.get(term, [0]))
        # Of words that occur once, the longer is likelier to name something.
        return counts[term] * math.log(1 + similarity.size / holders) + len(spelling[term]) / 1000

    best = sorted(counts, key=lambda term: -weight(term))
    repeated = [term for term in best if counts[term] > 1][:_NAME_WORDS]
    is_enough = len(repeated) > 1 or any(2 * counts[term] > len(members) for term in repeated)
    return tuple(spelling[term] for term in (repeated if is_enough else best[:2]))


def _words(text: str) -> list[str]:
    words = re.findall(WORD, text[:1].lower() + text[1:])
    if not count_han(text):
        return words
    import rjieba  # Its dictionary takes 33 MB, which English never needs.

    named = (word for word, tag in rjieba.tag(text) if tag[0] not in _NOT_NAMES)
    return words + [word for word in named if count_han(word) > 1]
