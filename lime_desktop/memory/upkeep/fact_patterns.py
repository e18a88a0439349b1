"""The sentences that state a fact or a view in a plain form. Questions and hearsay state none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time
from functools import cache, partial

from lime_desktop import bundled
from lime_desktop.memory.store.statements import SURE, UNSURE, Relation, Statement
from lime_desktop.text.cues import cue_pattern, expanded, word_list, word_pattern
from lime_desktop.text.dates import periods, without_dates
from lime_desktop.text.measure import Language, language_of_sentence
from lime_desktop.text.passages import Span, sentence_spans
from lime_desktop.text.prose import without_markup
from lime_desktop.text.terms import base_form, content_terms, index_terms

_SPEECH = re.compile(r'["“「](?=[^"”」]*(?:\b(?:I|my|we|me)\b|我|[.!?。！？]))[^"”」]*["”」]?')
_NAME = re.compile(r"(?<=[a-z,] )(?!I\b)[A-Z]\w+(?: [A-Z]\w+)*")
_CLAUSE_END = re.compile(r"[,;，；]|\b(?:and|after|before|but)\b")
_QUESTION = re.compile(r"(?:[?？]|[吗呢]。?)\W*$")
_LONGEST_SENTENCE = 400
_cue = partial(word_pattern, "words/statements")
_words = partial(word_list, "words/statements")


@dataclass(frozen=True)
class Narrator:
    """Who wrote a passage, and when."""

    subject: str
    at: datetime
    is_noting: bool
    """In a note, a move is news. In a piece of prose it is as often an old story."""


@dataclass(frozen=True)
class _Form:
    relation: Relation
    pattern: re.Pattern[str]
    positive: bool = True
    changed: bool = False
    hedged: bool = False
    among: str = ""


def statements_in(text: str, passage: Span, narrator: Narrator) -> list[Statement]:
    """`text` is a source's prose in place, or plain text."""
    offset = passage[0]
    return [
        statement
        for (start, stop), sentence in assertions(text[offset : passage[1]])
        if len(sentence) <= _LONGEST_SENTENCE and (narrator.is_noting or is_personal(sentence))
        for statement in _read(sentence, (offset + start, offset + stop), narrator)
    ]


def assertions(passage: str) -> Iterator[tuple[Span, str]]:
    """The sentences that are no questions, without markup, and with what others say blanked out."""
    said = {span: without_markup(passage[slice(*span)]) for span in sentence_spans(passage)}
    whole = "\n".join(said.values()).replace("’", "'")
    own, start = _SPEECH.sub(lambda speech: "." * len(speech[0]), whole), 0
    for span, sentence in said.items():
        if sentence and not _QUESTION.search(sentence):
            yield span, own[start : start + len(sentence)]
        start += len(sentence) + 1


def has_cue(name: str, words: str) -> bool:
    return bool(_cue(language_of_sentence(words), name).search(words))


is_personal = partial(has_cue, "first_person")


def topic_terms(words: str) -> frozenset[str]:
    """The terms that say what is spoken of, and not how the writer stands to it."""
    stems, chinese = _filler()
    terms = content_terms(chinese.sub(" ", words))
    return frozenset(base_form(term) for term in terms if term not in stems)


def key_terms(words: str) -> frozenset[str]:
    return topic_terms(without_dates(words))


def subject_of(name: str | None) -> str:
    """A speaker or a person by the first term of their name, as a question would give it."""
    return next(iter(index_terms(name or "")), "")


def relations_asked(question: str) -> list[Relation]:
    names = bundled.table("words/statements")["asked"]
    return [Relation(name) for name in names if _words("asked", name).search(question)]


def names_in(question: str) -> frozenset[str]:
    return frozenset(content_terms(" ".join(_NAME.findall(without_dates(question)))))


def looks_back(question: str) -> bool:
    return bool(_words("past").search(question))


def _read(sentence: str, span: Span, narrator: Narrator) -> Iterator[Statement]:
    language, taken = language_of_sentence(sentence), list[Span]()
    unreal = _cue(language, "unreal")
    for form in _forms(language):
        for match in form.pattern.finditer(sentence):
            start, stop = match.span("value")
            is_taken = any(start < end and first < stop for first, end in taken)
            is_unreal = not form.hedged and unreal.search(sentence, 0, start)
            if not (is_taken or is_unreal) and (said := _statement(form, match, span, narrator)):
                taken.append(match.span())
                yield said


def _statement(
    form: _Form, match: re.Match[str], span: Span, narrator: Narrator
) -> Statement | None:
    sentence, words, relation = match.string, match["value"], form.relation
    language, parts = language_of_sentence(sentence), match.groupdict()
    value, topic = _value(words, relation), topic_terms(parts.get("topic") or "")
    if parts.get("over"):  # A ranking is a choice between its two sides.
        topic = value | topic_terms(parts["over"])
    if form.among == "rivals":
        topic = topic | {_rivals()[words.lower()]} if words.lower() in _rivals() else frozenset()
    clause = _clause_around(match)
    changed = form.changed or has_cue("change", clause)
    is_old_story = form.changed and relation.has_one_value and not narrator.is_noting
    is_unknown = form.among == "places" and not _is_a_place(words)
    if not value or (relation.has_topic and not topic) or is_old_story or is_unknown:
        return None
    if has_cue("passing", sentence) and not form.changed:
        return None
    denials = len(_cue(language, "denial").findall(words)) if relation is Relation.HOLDS else 0
    return Statement(
        span,
        narrator.subject,
        relation,
        topic,
        value,
        form.positive != bool(denials % 2),
        changed,
        UNSURE if form.hedged else SURE,
        _since(clause, narrator.at) if form.changed and form.positive else narrator.at,
    )


def _value(words: str, relation: Relation) -> frozenset[str]:
    if relation is Relation.PRICE:
        return frozenset(["".join(index_terms(words))])
    if relation.has_one_value and relation is not Relation.PREFERS:  # A name has no filler.
        return frozenset(content_terms(words))
    return topic_terms(words)


def _is_a_place(words: str) -> bool:
    english, chinese = (bundled.table("words/places")[name].split() for name in ("en", "zh"))
    return words.split()[-1] in english or any(place in words for place in chinese)


def _clause_around(match: re.Match[str]) -> str:
    before, after = match.string[: match.start()], match.string[match.end() :]
    return f"{_CLAUSE_END.split(before)[-1]}{match[0]}{_CLAUSE_END.split(after)[0]}"


def _since(clause: str, written: datetime) -> datetime:
    """The end of the past period that the clause names: by then it had happened."""
    past = [p.last for p in periods(clause, written.date()) if p.last < written.date()]
    return datetime.combine(max(past), time(), written.tzinfo) if past else written


@cache
def _forms(language: Language) -> list[_Form]:
    table = bundled.table("words/statements")[language]
    return [
        _Form(Relation(row.pop("relation")), expanded(row.pop("pattern"), table["parts"]), **row)
        for row in map(dict, table["forms"])
    ]


@cache
def _rivals() -> dict[str, str]:
    """Each word, with a name for its list."""
    lists = (words.split() for words in bundled.table("words/statements")["rivals"])
    return {word: f"={words[0]}" for words in lists for word in words}


@cache
def _filler() -> tuple[frozenset[str], re.Pattern[str]]:
    english, chinese = (bundled.table("words/statements")[name]["filler"] for name in ("en", "zh"))
    return frozenset(content_terms(english)), cue_pattern(chinese.split())
