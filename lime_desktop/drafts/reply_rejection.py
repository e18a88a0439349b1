"""Detecting replies that must not reach the page: refusals, wrong languages and non-answers."""

import json
import re
from collections.abc import Set
from enum import StrEnum
from functools import partial

from lime_desktop import bundled
from lime_desktop.drafts.chatter import without_preamble
from lime_desktop.drafts.reply_context import ReplyContext, straightened
from lime_desktop.text.cues import word_pattern
from lime_desktop.text.languages import languages_in, written_in
from lime_desktop.text.measure import count_words
from lime_desktop.text.prose import without_markup
from lime_desktop.text.terms import content_terms

_LONGEST_REFUSAL, _LONGEST_QUESTION = 150, 60
_LEAST_WORDS_FOR_A_LANGUAGE = 4
# A shorter passage can be put another way with none of its words.
_LEAST_WORDS_FOR_A_SUBJECT = 15
_UNRELATED, _KEPT = 0.1, 0.4
_pattern = partial(word_pattern, "words/replies")


class Rejection(StrEnum):
    """Each is also the code of an error."""

    REFUSED = "model_refused"
    OTHER_LANGUAGE = "answer_in_other_language"
    NOT_THE_PIECE = "answer_not_the_piece"


def rejection(reply: str, context: ReplyContext, languages: Set[str]) -> Rejection | None:
    """Why the reply is unusable, if it is. Empty `languages` allows any language."""
    terms, passage = set(content_terms(reply)), set(content_terms(context.passage))
    shared = len(terms & passage)
    kept = shared / max(len(passage), 1)
    if _has_refusal_marker(reply) or (kept < _KEPT and _is_refusal(reply.strip(), context, shared)):
        return Rejection.REFUSED
    if not reply.strip() or _is_only_a_lead_in(reply, context) or _is_json(reply, context):
        return Rejection.NOT_THE_PIECE
    if not languages or kept >= _KEPT:  # A translation keeps no words.
        return None
    is_long_enough = count_words(without_markup(reply)) >= _LEAST_WORDS_FOR_A_LANGUAGE
    if is_long_enough and not languages_in(reply) & languages:
        return Rejection.OTHER_LANGUAGE
    is_comparable = passage and written_in(context.passage) in languages
    is_unrelated = shared <= _UNRELATED * min(len(terms), len(passage))
    is_long = count_words(context.passage) >= _LEAST_WORDS_FOR_A_SUBJECT
    is_stray = is_long and is_unrelated and not terms & set(content_terms(context.request))
    is_other = is_comparable and (is_stray or (kept < _KEPT / 2 and _is_a_question(reply, context)))
    return Rejection.NOT_THE_PIECE if is_other else None


def _has_refusal_marker(reply: str) -> bool:
    """Whether the reply begins with the marker that the brief tells a model to refuse with."""
    return reply.lstrip().startswith(tuple(bundled.catalogue("brief")["no_draft"].values()))


def _is_refusal(reply: str, context: ReplyContext, shared: int) -> bool:
    """Whether a reply that keeps only `shared` of the passage's terms is a refusal."""
    found = _pattern("refusal").match(straightened(reply))
    if context.passage:
        if _pattern("inability").search(straightened(context.passage)):  # The writer declines.
            return False
        if not shared or count_words(context.passage) >= _LEAST_WORDS_FOR_A_SUBJECT:
            found = found or _pattern("inability").match(straightened(reply))
    return bool(found and count_words(reply) <= _LONGEST_REFUSAL and not context.has(found[0]))


def _is_a_question(reply: str, context: ReplyContext) -> bool:
    is_expected = re.search("[?？]|question|hook|问", context.passage + context.request)
    is_in_person = re.search(r"\b(?:I|[Yy]ou)\b|[你您请我]", reply)
    is_brief = count_words(reply) <= _LONGEST_QUESTION and re.search("[?？]", reply)
    return bool(is_brief and is_in_person and not is_expected)


def _is_only_a_lead_in(reply: str, context: ReplyContext) -> bool:
    return reply.endswith((":", "：")) and without_preamble(f"{reply}\n…", context) == "…"


def _is_json(reply: str, context: ReplyContext) -> bool:
    """Whether the reply is a JSON object that was not asked for, such as a relay's error."""
    try:
        found = json.loads(reply)
    except ValueError:
        return False
    return isinstance(found, dict) and not re.search(
        "(?i)json|{", context.request + context.passage
    )
