"""The English dictionary, British and American: what is a word, and what may have been meant."""

import gzip
import unicodedata
from functools import cache
from importlib import import_module
from string import ascii_lowercase

from lime_desktop import bundled

_SUGGESTIONS = 5


def is_a_word(word: str) -> bool:
    bare = unicodedata.normalize("NFD", plain(word)).encode("ascii", "ignore").decode()
    return len(word) < 2 or plain(word) in _words() or bare in _words()


def is_a_plain_word(word: str) -> bool:
    """In the dictionary just so, in lower case: no name and no abbreviation."""
    return _words().get(word, word) is None


def plain(word: str) -> str:
    """The word's dictionary form: lower case, with a straight apostrophe and no possessive."""
    return word.replace("’", "'").lower().removesuffix("'s")


def is_nearly_a_word(word: str) -> bool:
    """Whether one slip of a finger would have made it from a plain word."""
    typed, near = plain(word), set[str]()
    for place in range(len(typed) + 1):
        head, tail = typed[:place], typed[place:]
        near |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        near |= {head + new + rest for new in f"{ascii_lowercase}'" for rest in (tail, tail[1:])}
    return any(map(is_a_plain_word, near))


def load_suggestions() -> None:
    """Does the slow part of the first `suggestions`, so that a menu need not wait for it."""
    import_module("rapidfuzz")


def suggestions(word: str) -> list[str]:
    """The nearest first, then the commonest, in the word's own case and apostrophe."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    wanted, listed = plain(word), _words()
    near = process.extract(wanted, list(listed), scorer=OSA.distance, score_cutoff=2, limit=60)

    def rank(one: tuple[str, float, int]) -> tuple[float, bool, int]:
        return one[1], sorted(one[0].replace("'", "")) != sorted(wanted), one[2]

    best = (listed[one[0]] or one[0] for one in sorted(near, key=rank)[:_SUGGESTIONS])
    cased = (one[0].upper() + one[1:] if word[0].isupper() else one for one in best)
    return [one.replace("'", "’" if "’" in word else "'") + word[len(wanted) :] for one in cased]


@cache
def _words() -> dict[str, str | None]:
    """Maps each word in lower case to its capitalised spelling, or to None if it needs none."""
    listed = gzip.decompress(bundled.path("dictionary/en.txt.gz").read_bytes()).decode()
    words: dict[str, str | None] = {}
    for word in listed.split("\n"):
        if word.islower():
            words[word] = None
        else:
            words.setdefault(word.lower(), word)
    return words
