"""Tidying a dictated fragment, and finding what any tidying has made up."""

import re
from functools import cache
from itertools import pairwise

from lime_desktop import bundled
from lime_desktop.stories.fragment_features import names_in
from lime_desktop.taste.cliches_and_inventions import unsupported
from lime_desktop.taste.layout import Layout
from lime_desktop.text.cues import expanded, word_list, word_pattern
from lime_desktop.text.measure import count_han
from lime_desktop.text.numbers import NUMBER, has_number
from lime_desktop.text.terms import content_terms

_MARKS = ".,!?。，！？"
_TYPED_MARK = re.compile(r"[!?;。，！？；：、…]|(?<!\d)[.,:]|[.,:](?!\d)")
_SPEECH = re.compile(r'("[^"\n]*"|“[^”\n]*”|「[^」\n]*」)')
_UNCAPITALISED = re.compile(
    r"(?:^|(?<=[.!?] )(?<!\.\w\. )(?<!\.\.\. ))[a-z](?![A-Z.])|\bi\b(?![.)-])", re.M
)
# A comma before a filler word is removed with it, unless the comma ends a clause.
_FILLERS_COMMA = re.compile(
    r"(?:(?<=\band)|(?<=\bbut)|(?<=\bso)),(?= \0)|,(?= \0(?!(?:and|but|so|I|s?he|we|they|just)\b))",
    re.IGNORECASE,
)
_SAID_AGAIN = re.compile(r"\b(\w+(?: \w+){0,3}), \0+(?=\1\b)", re.IGNORECASE)
_STRAY_COMMA = re.compile(r",? ?(?=[.!?](?:\s|$))|(?<=[，。！？])，|^[,，] ?")
_COUNT = re.compile(
    r"\b(?:two|three|four|five|six|seven|eight|nine|ten|hundred|thousand|million)\b"
    r"|[两二三四五六七八九十百千万]+(?=[年个岁天次元块人名位家里米斤月号日点分])",
    re.IGNORECASE,
)
_OPENING_WORD = re.compile(
    r"(?:^|(?<=[.!?] ))[A-Z][a-z]{2,}(?=(?:['’]s)? (?:\w+ed|was|had|said|took|came|went|and I)\b)",
    re.M,
)


def tidied(text: str) -> str:
    """Remove fillers, stutters and a corrected number, and add punctuation and capitals.

    Typed prose is unchanged.
    """
    spoken = text if _TYPED_MARK.search(text) else _punctuated(text)
    parts = _SPEECH.split(spoken)  # Quoted speech is left as it is.
    parts[::2] = map(corrected, parts[::2])
    if "".join(parts) == text and not any(map(_patterns()[0].search, parts[::2])):
        return text
    parts[::2] = map(_without_fillers, parts[::2])
    fluent = _STRAY_COMMA.sub("", "".join(parts).strip())
    if not fluent.strip(_MARKS):
        return text
    fluent = _UNCAPITALISED.sub(lambda letter: letter[0].upper(), fluent)
    return fluent + ("。" if count_han(fluent[-3:]) else ".") * fluent[-1].isalnum()


def corrected(text: str) -> str:
    """Without a number that the speaker takes straight back. Other slips are for a model."""
    retraction = word_pattern("words/stories", "tidying", "retraction")
    for slip, meant in reversed(list(pairwise(NUMBER.finditer(text)))):
        between = retraction.fullmatch(text, slip.end(), meant.start())
        if between and text.startswith(between["unit"], meant.end()):
            text = text[: slip.start()] + text[meant.start() :]
    return text


def cut_at_retractions(sentence: str) -> list[str]:
    """Each part but the last ends with words that take something back."""
    retraction = word_pattern("words/stories", "tidying", "retraction")
    cuts = [0, *(one.end() for one in retraction.finditer(sentence)), len(sentence)]
    return [sentence[start:end] for start, end in pairwise(cuts)]


def invented(text: str, verbatim: str) -> list[str]:
    """The names and numbers in a tidied text that the fragment does not have."""
    layout, folded = Layout(text), verbatim.casefold()
    found = [layout[span] for span in unsupported(layout, verbatim)]
    counts = _COUNT.findall(NUMBER.sub(" ", text))  # Those too small for `unsupported`.
    found += [count for count in counts if not has_number(verbatim, count)]
    openers = (name for name in _OPENING_WORD.findall(text) if content_terms(name))
    found += [name for name in (*names_in(text), *openers) if name.casefold() not in folded]
    unique = list(dict.fromkeys(found))
    return [one for one in unique if not any(one in other != one for other in unique)]


def _punctuated(text: str) -> str:
    words = bundled.table("words/stories")["tidying"]
    meant = {match.end() for match in expanded(words["meant"], {}).finditer(text)}
    names = word_list("words/stories", "tidying", "spoken").finditer(text)
    said = [one for one in names if one[0].lower() in words["spoken"] and one.end() not in meant]
    # A single punctuation name is taken as a word unless it ends the text; a single "period" always
    # is.
    if len(said) == 1 and (text[said[0].end() :].strip() or said[0][0].lower() == "period"):
        return text
    for name in reversed(said):
        text = f"{text[: name.start()]}\0{words['spoken'][name[0].lower()]}{text[name.end() :]}"
    return re.sub(r" ?\0|(?<=\n) ", "", text) if said else text


def _without_fillers(text: str) -> str:
    fillers, *stutters = _patterns()

    def parted(said: re.Match[str]) -> str:
        """Words said on both sides of a filler keep their comma, unless they are a stutter."""
        return said[0] if stutters[0].match(f"{said[1]} {said[1]}") else f"{said[1]}, "

    text = _SAID_AGAIN.sub(parted, fillers.sub("\0", text))
    text = _FILLERS_COMMA.sub("", text).replace("\0", "")
    for stutter in stutters:
        text = stutter.sub("", text)
    return text


@cache
def _patterns() -> list[re.Pattern[str]]:
    words = bundled.table("words/stories")["tidying"]
    return [expanded(pattern, {}) for pattern in (words["fillers"], *words["stutters"])]
