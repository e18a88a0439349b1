"""Asks a model to take the fillers, false starts and slips out of a fragment."""

import re
from dataclasses import dataclass

from lime_desktop.core.errors import LimeError
from lime_desktop.drafts.reply_cleaning import cleaned
from lime_desktop.drafts.reply_context import ReplyContext
from lime_desktop.drafts.reply_rejection import rejection
from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.promptlets.declarations import ANY_MODEL, HELPER_WORK, Promptlet, Trigger
from lime_desktop.promptlets.questions import (
    ModelStep,
    Question,
    passage,
    prompt,
    require_language,
)
from lime_desktop.text.languages import languages_in
from lime_desktop.text.measure import estimate_tokens, language_of

_DENIAL = re.compile(r"(?i)\b(?:not|never|cannot)\b|n['’]t\b|[不没]")
# The "不对" of a speaker who corrects themselves denies nothing, and goes with the slip.
_CORRECTING = re.compile(
    r"(?:不[对是]?[，、 ]*)+(?=[，、]|$)|不对|不是(?=[^，。]{1,8}，是)|\bno,? (?:\w+, )?not\b"
)


@dataclass(frozen=True)
class UntidyFragment:
    source_id: str
    text: str


def _question(fragment: UntidyFragment, model: Model) -> Question:
    text, language = fragment.text, language_of(fragment.text)
    require_language(model, language)
    if model.tokens(text) > model.context // 4:
        raise LimeError("too_much_for_the_model", model=model.title)
    words = prompt("fragment_tidying", language)
    task = SentText("user", words["task"] + words["one"])
    tokens = 2 * estimate_tokens(text) + 50
    sent_texts = [task, passage(text, (fragment.source_id,))]
    return Question(language, sent_texts, Request((), tokens, greedy=True), tokens // 2)


def _read(answer: str, fragment: UntidyFragment) -> str | None:
    context = ReplyContext(passage=fragment.text)
    tidied = cleaned(answer, context)
    lost_its_denial = _DENIAL.search(_CORRECTING.sub("", fragment.text)) and not _DENIAL.search(
        tidied
    )
    is_unusable = lost_its_denial or rejection(tidied, context, languages_in(fragment.text))
    return None if is_unusable else tidied


FRAGMENT_TIDYING = ModelStep(
    Promptlet("fragment tidying", {Trigger.ASKED}, ways=ANY_MODEL, sends=HELPER_WORK),
    _question,
    _read,
    purpose=Purpose.STORIES,
    needs_whole_answer=True,
)
