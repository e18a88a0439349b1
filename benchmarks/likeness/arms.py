"""The arms: each is one way to get a draft from the same model."""

import math
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from unittest.mock import patch

from benchmarks.likeness import guides
from benchmarks.likeness.caller import Model, chat, vault_for
from benchmarks.likeness.guides import CONTRAST, GUIDE
from benchmarks.likeness.writers import Writer, as_on_the_page
from lime_desktop.app.drafts import conversation, generation, preparation
from lime_desktop.app.drafts.context import gathering
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.inbox import learning
from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import samples
from lime_desktop.brief import compiling
from lime_desktop.brief.budget import budget_for
from lime_desktop.brief.template import template
from lime_desktop.core.vocabulary import Action, Authorship, Kind, Message, Mode
from lime_desktop.drafts.tagged_replies import Concern
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.text.measure import Language, count_words, estimate_tokens
from lime_desktop.text.prose import prose
from lime_desktop.text.replacements import applied
from lime_desktop.voice import samples as voice_samples

PROMPTS = tomllib.loads(Path(__file__).with_name("prompts.toml").read_text(encoding="utf-8"))
PASTING = "pasting"
AFTER_EDITS = "economy after edits"
REVISED = "premium, revised"
"""It gives Premium's draft too, as it was before the changes that its editor's read called for."""
USUAL = ("plain", PASTING, "plain brief", *Mode, AFTER_EDITS)


def _economy_with(**changes: int) -> AbstractContextManager[object]:
    changed = replace(budget_for(Mode.ECONOMY), **changes)
    return patch.object(preparation, "budget_for", lambda *_: changed)


# Economy with one part taken out or put in.
CHANGES: dict[str, Callable[[Language], AbstractContextManager[object]]] = {
    "no endings": lambda _: patch.object(voice_samples, "_LEAST_FOR_AN_ENDING", math.inf),
    "with habits": lambda _: _economy_with(lists_habits=True),
    "no layout": lambda _: patch.object(samples, "usual_layout", lambda _: ()),
    "short frame": lambda language: patch.object(
        compiling, "_frame", lambda *_: PROMPTS["short_frame"][language]
    ),
    "with template": lambda _: patch.object(
        gathering, "template", lambda kind, task, *_: template(kind, task)
    ),
}


@dataclass(frozen=True)
class Draft:
    writer: str
    request: int
    arm: str
    text: str
    tokens: int
    """Estimated, of all that the model read for it."""


def drafts_of(model: Model, writer: Writer, arms: Sequence[str], turn: int) -> Iterator[Draft]:
    """Desks rotate by `turn`, so that each sees this writer in one arm only."""
    with vault_for(model) as lime:
        kind = writer.kind if writer.kind is Kind.EMAIL else None  # An imported post has none.
        for piece in writer.library:
            library.add(lime, piece, library.Filing(PERSONAL, Authorship.MINE, kind))
        for arm in sorted(arms, key=lambda arm: arm == AFTER_EDITS):
            desk = f"drafter-{(arms.index(arm) + turn) % len(arms) + 1}"
            if arm == AFTER_EDITS and not _edit_five_drafts(model, lime, writer):
                return
            said = guides.contrast(model, lime, writer, PROMPTS) if arm == CONTRAST else None
            if (arm == CONTRAST and not said) or (arm == GUIDE and not guides.study(model, lime)):
                continue
            lime.profiles.clear()  # Or the last arm's choice of samples would serve this one.
            # A drafter has manners of its own, so three share an arm. Each gets one take in three.
            model.at_desks(*(desk + seat for seat in "abcbcacab"))
            for number, request in enumerate(writer.requests):
                with guides.in_drafts(said) if arm in (GUIDE, CONTRAST) else nullcontext():
                    written = list(_written(lime, writer, arm, request))
                for name, text, tokens in written:
                    yield Draft(writer.name, number, name, text, tokens)


def _written(lime: Lime, writer: Writer, arm: str, request: str) -> Iterator[tuple[str, str, int]]:
    if messages := _without_lime(writer, arm, request):
        yield arm, chat(lime, *messages), _tokens(messages)
        return
    mode = Mode.PREMIUM if arm == REVISED else Mode(arm) if arm in list(Mode) else Mode.ECONOMY
    ask, draft = Ask(request, mode=mode, kind=writer.kind), OpenDraft.new(lime, PERSONAL)
    with CHANGES[arm](writer.language) if arm in CHANGES else nullcontext():
        outcome = generation.write(lime, draft, ask)
    tokens = _tokens(outcome.prepared.request.messages)
    yield mode if arm == REVISED else arm, outcome.answer, tokens * outcome.prepared.candidates
    if arm == REVISED:
        for name, concerns in ((arm, set(Concern)), (f"{arm} for voice", {Concern.VOICE})):
            yield name, _revised(lime, draft, concerns), tokens * (outcome.prepared.candidates + 2)
    for place, other in enumerate(outcome.others, start=2):
        yield f"{arm}, choice {place}", other, tokens


def _revised(lime: Lime, draft: OpenDraft, concerns: set[Concern]) -> str:
    """The draft with every change that those notes call for. The draft itself stays as it is."""
    read = next(turn.read for turn in conversation.turns(lime, draft) if turn.read)
    if not (notes := [note for note in read.notes if note.concern in concerns]):
        return draft.text
    ask = Ask(conversation.request_to_act_on(notes), Action.REVISE, Mode.PREMIUM, suggest=True)
    return applied(draft.text, generation.write(lime, draft, ask).suggestions)


def _without_lime(writer: Writer, arm: str, request: str) -> list[Message]:
    language = writer.language
    if arm == "plain":
        return [Message("user", PROMPTS["plain"][language].format(request=request))]
    if arm == PASTING:  # The first 500 words of five pieces.
        pieces = "\n\n---\n\n".join(as_on_the_page(piece, 700) for piece in writer.library[:5])
        return [Message("user", PROMPTS[arm][language].format(pieces=pieces, request=request))]
    if arm == "plain brief":  # The first 350 words of three, under a short frame.
        shown = (f"<sample>\n{as_on_the_page(p, 500)}\n</sample>\n" for p in writer.library[:3])
        frame = PROMPTS["short_frame"][language]
        return [Message("system", f"{frame}\n{''.join(shown)}"), Message("user", request)]
    return []


def _edit_five_drafts(model: Model, lime: Lime, writer: Writer) -> bool:
    """Each real piece is the final version of a draft from notes on it. False while any waits."""
    language, waiting = writer.language, model.unanswered
    model.at_desks("note-taker")
    asked = (PROMPTS["notes"][language].format(piece=final.text) for final in writer.finals)
    notes = [chat(lime, Message("user", prompt)) for prompt in asked]
    if model.unanswered > waiting:
        return False
    model.at_desks("first-drafter")
    opened = [OpenDraft.new(lime, PERSONAL) for _ in notes]
    for draft, noted, final in zip(opened, notes, writer.finals, strict=True):
        request = PROMPTS["from_notes"][language].format(
            kind="an email" if writer.kind is Kind.EMAIL else "a blog post",
            words=round(count_words(prose(final.text)), -1),
            notes=noted,
        )
        generation.write(lime, draft, Ask(request, kind=writer.kind))
    for draft, final in zip(opened, writer.finals, strict=True):
        learning.take_final(lime, draft, final.text)
    return model.unanswered == waiting


def _tokens(messages: Sequence[Message]) -> int:
    return sum(estimate_tokens(message.content) for message in messages)
