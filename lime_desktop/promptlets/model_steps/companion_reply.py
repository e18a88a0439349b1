"""Asks a capable model to answer, as the companion, what the writer said to it.

It is sent that message and the companion's soul, and nothing of the draft or the Library.
"""

from dataclasses import dataclass

from lime_desktop import bundled
from lime_desktop.companion.soul import Soul, is_unfit
from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.promptlets.declarations import HELPER_WORK, Promptlet, Trigger, Way
from lime_desktop.promptlets.questions import ModelStep, Question, passage, prompt
from lime_desktop.text.measure import Language, estimate_tokens, language_of

_MAX_TOKENS, _LIKELY_TOKENS, _LONGEST_REPLY = 200, 40, 70


@dataclass(frozen=True)
class Remark:
    soul: Soul
    said: str
    language: Language
    stock_reply: str


def _question(remark: Remark, model: Model) -> Question:
    soul, words = remark.soul, prompt("companion_reply", remark.language)
    unfit = (
        w for w in bundled.table("companion/souls")["unfit"] if language_of(w) == remark.language
    )
    task = words["task"].format(
        name=soul.name,
        personality=soul.personality,
        manner=words[soul.manner],
        tone=words[soul.tone],
        unfit=", ".join(unfit),
    )
    sent_texts = [SentText("system", task), passage(remark.said, ())]
    return Question(remark.language, sent_texts, Request((), _MAX_TOKENS), _LIKELY_TOKENS)


def _read(answer: str, remark: Remark) -> str | None:
    reply = " ".join(answer.split())
    return reply if 0 < estimate_tokens(reply) <= _LONGEST_REPLY and not is_unfit(reply) else None


COMPANION_REPLY = ModelStep(
    Promptlet("companion reply", {Trigger.ASKED}, ways={Way.CAPABLE}, sends=HELPER_WORK),
    _question,
    _read,
    purpose=Purpose.COMPANION,
    needs_whole_answer=True,
    fallback=lambda remark: remark.stock_reply,
)
