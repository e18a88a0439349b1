"""Finding the words that a model has quoted in the text that it was shown."""

import re

from lime_desktop.text.passages import Span

# Models straighten quotation marks, and lose track of spaces.
_ALIKE = {mark: f"[{marks}]" for marks in ("'‘’", '"“”') for mark in marks}


def find(quoted: str, text: str, after: int = 0) -> Span | None:
    """The first place from `after` on, or failing that the first of all."""
    if not quoted.strip():
        return None
    loose = r"\s+".join(
        "".join(_ALIKE.get(letter) or re.escape(letter) for letter in word)
        for word in quoted.split()
    )
    for pattern in (re.escape(quoted), loose):
        # "is" must not be found in "this".
        head = "(?<![A-Za-z])" * bool(re.match("[A-Za-z]", quoted))
        tail = "(?![A-Za-z])" * bool(re.search(r"[A-Za-z]\Z", quoted))
        wanted = re.compile(head + pattern + tail)
        if found := wanted.search(text, after) or wanted.search(text):
            return found.span()
    return None
