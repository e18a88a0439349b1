"""What a short request is about, as against the words with which it asks."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from lime_desktop import bundled
from lime_desktop.text.measure import count_han, estimate_tokens
from lime_desktop.text.terms import base_form, content_terms

_SHORT_TOKENS = 40
# From the word before a first person on: "where I live". In "I need a post" there is none before.
_FIRST_PERSON = re.compile(r"(?:\S+ (?:I|me|we|us)|\b(?i:my|our|mine))\b.*|我.*")
# A term that this many of the example requests have counts for half.
_HALVED_AT = 6


def is_short(topic: str) -> bool:
    """A longer request brings its own notes, and they say what it is about."""
    return estimate_tokens(topic) <= _SHORT_TOKENS


def about_the_writer(topic: str) -> str:
    """The part that speaks of the writer, if any does."""
    found = _FIRST_PERSON.search(topic)
    return found[0] if found else ""


def last_clause(topic: str) -> str:
    """Chinese says whom to write to, and then what about. A topic has spaces between clauses."""
    clause = topic.split()[-1]
    return clause if count_han(clause) > 3 else ""


def weights(terms: Iterable[str]) -> dict[str, float]:
    """The more requests have a term, the less it says about this one."""
    return {term: 1 / (1 + _in_requests()[term] / _HALVED_AT) for term in terms}


@cache
def _in_requests() -> Counter[str]:
    lines = (
        line.partition("\t")[2]
        for name in ("empty_page", "with_text")
        for line in bundled.path(f"requests/{name}.tsv").read_text(encoding="utf-8").splitlines()
    )
    return Counter(base_form(term) for line in lines for term in content_terms(line))
