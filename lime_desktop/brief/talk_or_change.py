"""Guessing whether a request wants an answer beside the page, or words on it.

A linear classifier over a request's words, learned from the examples in resources/requests/.
"""

import re
from collections import defaultdict
from functools import cache
from itertools import pairwise
from random import Random

from lime_desktop import bundled
from lime_desktop.brief.pasted_text import instructions_in

_WORD = re.compile(r"[a-z']+|\d+|\S")
_STEM = 4
_PASSES = 6
_LONGEST = 300
# On an empty page a draft costs the writer nothing, so talk must be the clear reading.
_EMPTY_PAGE_MARGIN = 0.1
# Words are mostly selected to be changed.
_SELECTION_MARGIN = 0.4


def expects_talk(request: str, has_text: bool, has_selection: bool = False) -> bool:
    margin = _SELECTION_MARGIN * has_selection if has_text else _EMPTY_PAGE_MARGIN
    return talk_score(request, has_text) > margin


def talk_score(request: str, has_text: bool) -> float:
    """About 1 for talk, and -1 for a change."""
    if not (features := _features((instructions_in(request[:2000]).strip() or request)[:_LONGEST])):
        return 0
    weights = _weights("with_text" if has_text else "empty_page")
    return float(sum(weights.get(feature, 0) for feature in features) / len(features) ** 0.5)


def warm_up() -> None:
    for has_text in (False, True):
        expects_talk("hello", has_text)


def _features(request: str) -> list[str]:
    """Its words or characters, their stems, and each pair, counting the start and the end."""
    words = _WORD.findall(request.lower().replace("？", "?").replace("’", "'"))
    pairs = map(" ".join, pairwise(["^", *words, "$"]))
    stems = (f"{word[:_STEM]}~" for word in words if len(word) > _STEM)
    return list(dict.fromkeys([*words, *pairs, *stems])) if words else []


@cache
def _weights(name: str) -> dict[str, float]:
    """Ridge regression with a penalty of 1, solved one example at a time."""
    lines = bundled.path(f"requests/{name}.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    examples = [(1 if label == "talk" else -1, _features(text)) for label, text in rows]
    Random(0).shuffle(examples)
    weights, shares = defaultdict[str, float](float), [0.0] * len(examples)
    for _ in range(_PASSES):
        for place, (label, features) in enumerate(examples):
            scale = len(features) ** -0.5
            step = (label - scale * sum(map(weights.__getitem__, features)) - shares[place]) / 2
            shares[place] += step
            for feature in features:
                weights[feature] += step * scale
    return dict(weights)
