"""Telling what a message to the companion is about, so that a stock line can fit it."""

import math
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from lime_desktop import bundled
from lime_desktop.app.lime import Lime
from lime_desktop.core.errors import LimeError
from lime_desktop.inference.local import LocalModels

if TYPE_CHECKING:
    from lime_desktop.memory.store.vectors import Floats

GREETING, ANYTHING_ELSE = "greeting", "anything_else"

_NEARLY_THE_WORDS, _SOME_OF_THE_WORDS = 85, 62
# Below this the embedder guesses, and may cheer bad news. A line that only listens is safer.
_NEAR_IN_MEANING = 0.36
_LONGEST = 300


def subject_of(lime: Lime, message: str) -> str:
    """That of the examples which it is surely like: in wording, or else in meaning."""
    from rapidfuzz import fuzz, process, utils

    if not utils.default_process(said := message[:_LONGEST]):
        return GREETING
    subjects = {
        one: name for name, some in bundled.table("companion/heard").items() for one in some
    }
    example, score, _ = process.extract(
        said, list(subjects), scorer=fuzz.ratio, processor=utils.default_process
    )[0]
    if score < _NEARLY_THE_WORDS and lime.models.embedder_name():
        with suppress(LimeError):
            return _by_meaning(lime.models, said)
    return subjects[example] if score >= _SOME_OF_THE_WORDS else ANYTHING_ELSE


def _by_meaning(models: LocalModels, message: str) -> str:
    from lime_desktop.memory.store.vectors import unit_rows

    common, centres = _centres(models)
    asked = _unit(unit_rows(models.embed([message]))[0] - common)
    nearness, subject = max(
        (float((centre * asked).sum()), name) for name, centre in centres.items()
    )
    return subject if nearness >= _NEAR_IN_MEANING else ANYTHING_ELSE


@lru_cache(1)
def _centres(models: LocalModels) -> "tuple[Floats, dict[str, Floats]]":
    """What all small talk has in common, and each subject's direction from there."""
    import numpy as np

    from lime_desktop.memory.store.vectors import unit_rows

    heard = bundled.table("companion/heard")
    means = {name: unit_rows(models.embed(some)).mean(0) for name, some in heard.items()}
    common = np.mean([*means.values()], axis=0)
    return common, {name: _unit(mean - common) for name, mean in means.items()}


def _unit(vector: "Floats") -> "Floats":
    return vector / math.hypot(*vector)
