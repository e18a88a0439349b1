"""Parses a rule in plain English or Chinese into checks. A rule that code cannot check has none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from lime_desktop.brief.demands import WORDS, Demand, demands_in, is_prohibition
from lime_desktop.taste import features, words
from lime_desktop.taste.checks import (
    Banned,
    Check,
    Length,
    Required,
    ShortParagraphs,
    ShortSentences,
    With,
    Without,
)
from lime_desktop.text.measure import HAN

_QUOTED = re.compile(r"""["“「『]([^"”」』]{1,80})["”」』]|(?<!\w)['‘]([^'‘’]{1,80})['’](?!\w)""")
_Q = "“([^”]+)”"
_SENTENCE = re.compile(r"(?:“[^”]*”|[^.;\n。；]|\.(?=\S))+")
_BARE = rf"([A-Za-z][\w'’-]*(?: [\w'’-]+){{0,2}}?|[{HAN}]{{1,6}}?)"
_END = r"(?=\s*(?:$|[.,;。，；]))"
# People leave the quotation marks out. In each of these, every group is a phrase.
_UNQUOTED = (
    rf"\b(?:say|write|use|prefer) {_BARE},? (?:not|instead of|rather than) {_BARE}{_END}",
    rf"\b(?:replace|swap) {_BARE} (?:with|for) {_BARE}{_END}",
    rf"\bthe (?:word|phrase|term) {_BARE}{_END}",
    r"\bthe words? ([\w-]+)(?:,? (?:and |or )?([\w-]+))?(?:,? (?:and |or )?([\w-]+))?" + _END,
    rf"\b(?:never|don['’]t|do not) say {_BARE}{_END}",
    rf"把{_BARE}(?:改成|换成|写成|改为){_BARE}{_END}",
    rf"[用说写]{_BARE}，?(?:而不是|不要?[用说写]|别[用说写]){_BARE}{_END}",
    rf"(?:不要|别|不许|禁止)[用说写]{_BARE}(?=这个词)|(?:不要|别|不许)说{_BARE}{_END}",
)
# Each gives the phrase to be replaced, then the one to put in its place.
_OLD_THEN_NEW = re.compile(
    rf"(?i)(?:(?:replace|change|swap|把|将)\s*{_Q}\s*(?:with|to|for|into|都?[改换写][成为作])"
    rf"|{_Q}\s*(?:->|→|=>|(?:要|一律|都)?[改换写][成为作]))\s*{_Q}"
)
_NEW_THEN_OLD = re.compile(rf"(?i){_Q},?\s*(?:over|代替|替代|取代|而不是|而非)\s*{_Q}")
_NOT = re.compile(r"(?i)(?:(?:n['’]t|\bnot|\bnever)(?: \w+)?|(?:不要|别|不许|不能)[用说写]?)\s*$")
_SAY = r"(?i)(?:^|\b(?:say|use|write|prefer|try|call \w+|it['’]s|it is)|[用说写叫称是为])\s*"
# "In emails to “Bob”" is a condition, and Bob is no phrase.
_ADDRESSEE = re.compile(r"(?i)(?:\b(?:to|for|about|from)|给|关于)\s*“")
_CUT = re.compile(r"(?i)^\s*(?:always )?(?:cut|delete|remove|drop|删掉|删去|删除|去掉)")
_START = re.compile(r"(?i)\b(?:open|start|begin)s?\b|开头|开场")
_END_WITH = re.compile(r"(?i)\b(?:end|close|finish|sign[ -]off)s?\b|结尾|文末|最后|落款")
_ALWAYS = re.compile(
    r"(?i)\b(?:always|must) (?:include|mention|add)\b|^\s*(?:include|mention)\b"
    r"|(?:必须|一定要|都要)(?:带|提|加|写|包含)"
)
_AMOUNTS = {
    "one": 1,
    "a single": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "一": 1,
    "两": 2,
    "三": 3,
    "四": 4,
}
_AMOUNT = rf"(\d{{1,3}}|{'|'.join(_AMOUNTS)})"
_AT_MOST = re.compile(
    rf"(?i)(?:at most|more than|up to|max(?:imum)?|only|最多用?|超过|只用)\s*{_AMOUNT}"
)
_SENTENCE_LIMIT = re.compile(
    r"(?i)(?:sentence|每句|句子|单句)\D{0,40}(\d{1,3})\s*(words?|个?字)"
    r"|(\d{1,3})[ -](word)s? (?:a |per |or less (?:a|per) )?sentence"
)
_PARAGRAPH_LIMIT = re.compile(
    rf"(?i)(?:paragraph|每段|段落).{{0,30}}?{_AMOUNT}\s*(?:sentence|句)"
    rf"|{_AMOUNT} sentences? (?:a|per) paragraph"
)
_OPPOSITES = {
    ("british", 1): "american",
    ("british", 0): "british",
    ("contractions", 1): "full_forms",
}
_CAN_BE_WANTED = (
    *("exclamations", "emoji", "hashtags", "subheadings", "lists", "bold", "particles"),
    *("opening_question", "closing_question", "first_person"),
)
_USUAL_SHORT = (ShortSentences(25, "en"), ShortSentences(40, "zh"))
_USUAL_PARAGRAPH = 4


@lru_cache(maxsize=1024)
def checks_of(rule: str) -> tuple[Check, ...]:
    text = _with_quotes(_QUOTED.sub(lambda match: f"“{match[1] or match[2]}”", rule[:4000]))
    sentences = [
        sentence
        for sentence in _SENTENCE.findall(text)
        if not words.cues("conditions").search(re.sub(_Q, "", sentence))
    ]
    found = [*_phrases(sentences), *(check for s in sentences for check in _manner(s))]
    return tuple(dict.fromkeys(found))


def checks_by_precedence(
    instructions: Iterable[tuple[str, Sequence[Check]]],
) -> list[tuple[Check, ...]]:
    """Returns each instruction's checks, without those that an earlier one overrides."""
    taken: list[Demand] = []
    kept = []
    for instruction, own in instructions:
        kept.append(tuple(c for c in own if not any(map(c.demand.clashes_with, taken))))
        lost = {c.demand.subject for c in own} - {c.demand.subject for c in kept[-1]}
        taken += (demand for demand in demands_in(instruction) if demand.subject not in lost)
    return kept


def _with_quotes(text: str) -> str:
    def quote(match: re.Match[str]) -> str:
        spans = [match.span(group) for group, found in enumerate(match.groups(), 1) if found]
        if any(_is_a_subject(text[start:end]) for start, end in spans):
            return match[0]
        quoted = text[: match.end()]
        for start, end in reversed(spans):
            quoted = f"{quoted[:start]}“{quoted[start:end]}”{quoted[end:]}"
        return quoted[match.start() :]

    for pattern in _UNQUOTED:
        if "“" not in text:
            text = re.sub(pattern, quote, text, flags=re.IGNORECASE)
    return text


def _is_a_subject(phrase: str) -> bool:
    """ "Use prose, not lists" is not about the word "lists"."""
    is_general = re.search(
        r"(?i)\b(?:words|voice|tense|language|anything|things?)\b|[词话句]$", phrase
    )
    return bool(is_general or demands_in(f"no {phrase}"))


def _phrases(sentences: Sequence[str]) -> Iterator[Check]:
    text = ". ".join(sentences)
    for match in _OLD_THEN_NEW.finditer(text):
        if not _NOT.search(text[: match.start()]):
            yield Banned(match[1] or match[2], match[3])
    text = _OLD_THEN_NEW.sub("", text)
    for match in _NEW_THEN_OLD.finditer(text):
        if not _NOT.search(text[: match.start()]):
            yield Banned(match[2], match[1])
    sided = [
        (sentence, phrase, _side(sentence, phrase))
        for sentence in _SENTENCE.findall(_NEW_THEN_OLD.sub("", text))
        for phrase in re.findall(_Q, sentence)
        if phrase.strip()
        and not _ADDRESSEE.search(sentence)
        and not any(s.subject in features.known() for s in demands_in(f"no “{phrase}”"))
    ]
    for sentence, phrase, side in sided:
        place = re.sub(_Q, "", sentence)
        names_an_edge = _START.search(place) or _END_WITH.search(place)
        if side is not False and names_an_edge and not is_prohibition(place):
            yield Required(phrase, "start" if _START.search(place) else "end")
        elif side is not False and _ALWAYS.search(place):
            yield Required(phrase)
        elif side is False and not names_an_edge:
            # "Say A, not B" names its own mend; so does "Never say B. Say A."
            near = [s for s in sided if s[0] == sentence and s[2] is not False] or [
                s for s in sided if s[2] and len(sided) == 2
            ]
            near = [s for s in near if re.search(f"{_SAY}“{re.escape(s[1])}”", s[0])]
            instead = near[0][1] if len(near) == 1 else "" if _CUT.search(place) else None
            yield Banned(phrase.strip(), instead)


def _side(sentence: str, phrase: str) -> bool | None:
    # Stand-ins, so that a "not" or a "but" inside a phrase takes no part in the sentence.
    masked = re.sub(_Q, lambda match: "“it”" if match[1] == phrase else "“x”", sentence)
    return next((bool(s.low) for s in demands_in(masked) if s.subject == "“it”"), None)


def _manner(sentence: str) -> Iterator[Check]:
    bare = re.sub(_Q, "", sentence)
    # "At most one emoji" takes no side by itself.
    demands = demands_in(
        f"no {sentence}" if _AT_MOST.match(sentence.strip()) and not _is_counted(bare) else sentence
    )
    if limit := _SENTENCE_LIMIT.search(bare):
        yield ShortSentences(int(limit[1] or limit[3]), "zh" if "字" in (limit[2] or "") else "en")
    elif Demand("long_sentences", 0, 0) in demands:
        yield from _USUAL_SHORT
    if limit := _PARAGRAPH_LIMIT.search(bare):
        yield ShortParagraphs(_amount(limit[1] or limit[2]))
    elif Demand("long_paragraphs", 0, 0) in demands:
        yield ShortParagraphs(_USUAL_PARAGRAPH)
    for demand in demands:
        if demand.subject == WORDS and re.search(r"\d", bare):
            yield Length(demand.low, demand.high)
        elif feature := _OPPOSITES.get((demand.subject, int(demand.low))):
            if not words.cues("permissions").search(bare):
                yield Without(feature)
        elif demand.subject in features.known():
            yield from _about_feature(demand.subject, bool(demand.low), bare)


def _about_feature(feature: str, wanted: bool, sentence: str) -> Iterator[Check]:
    most, is_sparing = _AT_MOST.search(sentence), words.cues("sparing").search(sentence)
    if most and not _is_counted(sentence[most.end() :]):
        yield Without(feature, _amount(most[1]))
    elif is_sparing or not wanted:
        yield Without(feature, int(bool(is_sparing) and feature != "hedges"))
    elif not words.cues("permissions").search(sentence):
        feature = "subheadings" if feature == "headings" else feature
        yield from [With(feature)] if feature in _CAN_BE_WANTED else []


def _is_counted(text: str) -> bool:
    return bool(re.search(r"(?i)sentence|paragraph|word|[句段字]", text))


def _amount(text: str) -> int:
    return _AMOUNTS.get(text.lower()) or int(text)
