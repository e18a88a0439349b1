"""Finding a model's quotation in the text that it was shown."""

import re

from lime_desktop.text.measure import count_words

_QUOTE_MARKS = "'‘’\"“”"
_BETWEEN = r"[\s*_`]*"


def as_written(quote: str, text: str, least_words: int = 2) -> str | None:
    """The text's own characters. Spacing, emphasis and the shape of quotation marks may differ."""
    characters = re.sub(r"[\s*_`]", "", quote.strip().strip("…"))[:600]
    if count_words(quote) < least_words or not characters:
        return None
    parts = (f"[{_QUOTE_MARKS}]" if one in _QUOTE_MARKS else re.escape(one) for one in characters)
    found = re.search(_BETWEEN.join(parts), text)
    return found[0] if found else None
