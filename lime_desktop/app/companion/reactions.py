"""Telling the companion what happened, and hearing what it says. Nothing flows back to a draft."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from lime_desktop.app.companion import hatching, hearing, topics
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls, spending
from lime_desktop.companion import event_handling, view_of_writer, when_to_speak
from lime_desktop.companion import store as companion_store
from lime_desktop.companion.events import Event, Mood, Occasion
from lime_desktop.companion.lines import SpokenLine
from lime_desktop.companion.soul import Soul
from lime_desktop.companion.state import Gauges
from lime_desktop.companion.store import Companion, LoggedEvent, PersonaVersion
from lime_desktop.companion.when_to_speak import Silence
from lime_desktop.drafts import brief_store
from lime_desktop.drafts.authorship import Author
from lime_desktop.drafts.store import Draft
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.promptlets import catalogue
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.companion_catalogue import WHAT_TO_SAY, WHETHER_TO_REACT
from lime_desktop.promptlets.declarations import Condition, Trigger
from lime_desktop.promptlets.router import PromptletRouter
from lime_desktop.text.measure import Language, count_words, language_of
from lime_desktop.vault.database import Db

_LISTED = 8
_MOST_CHARACTERS, _MOST_SAID = 4000, 500
_LEFT_FOR_DRAFTS = 0.5
"""Past this share of the monthly cap, the companion spends nothing."""


@dataclass(frozen=True)
class CompanionOverview:
    """What the companion's page shows."""

    companion: Companion
    gauges: Gauges
    moods: list[Mood]
    personas: list[PersonaVersion]
    moments: list[LoggedEvent]
    sketch: list[str]
    suggestion: Soul | None
    spoken_today: int
    might_say: list[str]
    silences: list[tuple[datetime, Silence]]


def tell(
    lime: Lime,
    occasion: Occasion,
    draft: OpenDraft,
    language: Language | None,
    request: str = "",
    facts: Mapping[str, int] | None = None,
) -> SpokenLine | None:
    """Records an event, and returns any reaction. Without a `language` there is no window."""
    about = " ".join([request, *draft.requests, draft.text[:_MOST_CHARACTERS]])
    is_brand = draft.draft.space_id != PERSONAL
    words = count_words(draft.text)
    router = PromptletRouter(Trigger.COMPANION, {Condition.NO_WINDOW: language is None})
    with lime.vault.write() as db:
        event = Event(
            occasion,
            draft.draft.id,
            {**({"words": words} if words > 1 else {}), **(facts or {})},
            router.run(catalogue.PERSONALITY_BOUNDARY, about, is_brand),
            bool(draft.content.words_by(Author.MODEL)),
            spent=_share_of_cap_spent(lime, db),
        )
        reaction: SpokenLine | Silence | None = event_handling.absence(companion_store.load(db))
        if reaction is None:
            event = event_handling.take_in(db, event, lime.clock())
            reaction = _react(router, db, event, lime.clock(), language)
        did = (
            f"silent ({reaction})"
            if isinstance(reaction, Silence)
            else f"reacted ({reaction.name})"
        )
        trace = router.trace | {f"companion: {occasion}": did}
        brief_store.add_to_latest_trace(db, draft.draft.id, trace)
    return reaction if isinstance(reaction, SpokenLine) else None


def is_addressed(companion: Companion, request: str) -> bool:
    soul = None if companion.switches.off else companion.soul
    return soul is not None and soul.said_to_it(request) is not None


def answer(
    lime: Lime, request: str, language: Language, beside: Draft | None = None
) -> SpokenLine | None:
    """Answers a message that begins with its name, or a click if `request` is empty.

    `beside` is the open draft. A model answers only where that draft could be sent to one.
    """
    now, router, soul = (
        lime.clock(),
        PromptletRouter(Trigger.COMPANION),
        hatching.companion(lime).soul,
    )
    said = (soul.said_to_it(request) if soul else "") or ""
    language = language_of(said) if said else language
    is_light = router.run(catalogue.PERSONALITY_BOUNDARY, request, False)
    subject = hearing.subject_of(lime, said) if is_light else "grave"
    with lime.vault.write() as db:
        companion, spent = companion_store.load(db), _share_of_cap_spent(lime, db)
        if companion.soul is None or event_handling.absence(companion):
            return None
        event_handling.take_in(db, Event(Occasion.ADDRESSED, spent=spent), now)
        counted = {
            "days": view_of_writer.days_together(companion.soul, now.date()),
            "kept": companion.state.counts.get("drafts kept", 0),
        }
        facts = {"name": companion.soul.name} | {name: n for name, n in counted.items() if n > 1}
        line = router.run(WHAT_TO_SAY, db, subject, facts, now, language, True)
    if (
        not (line and beside and said and is_light)
        or subject == "how_many"
        or spent >= _LEFT_FOR_DRAFTS
    ):
        return line
    from lime_desktop.promptlets.model_steps.companion_reply import COMPANION_REPLY, Remark

    remark, about = (
        Remark(companion.soul, said[:_MOST_SAID], language, line.text),
        RouteSubject(beside.space_id, beside),
    )
    reply, _ = helper_calls.runner(lime).run_or_fall_back(
        COMPANION_REPLY, remark, about, threading.Event()
    )
    return replace(line, text=reply)


def vote(lime: Lime, line: SpokenLine, liked: bool) -> None:
    with lime.vault.write() as db:
        event_handling.vote(db, line.manner, liked)


def overview(lime: Lime, space_id: str, language: Language) -> CompanionOverview:
    now = lime.clock()
    with lime.vault.read() as db:
        companion = companion_store.load(db)
        soul, state = companion.soul, companion.state
        return CompanionOverview(
            companion,
            state.gauges_at(now.timestamp()),
            companion_store.moods(db),
            companion_store.personas(db, _LISTED),
            companion_store.moments(db, _LISTED),
            view_of_writer.sketch(soul, state, now.date(), language) if soul else [],
            event_handling.suggestion(companion),
            when_to_speak.times_today(list(companion_store.spoken(db).values()), now),
            [topic.in_brief(language) for topic in topics.open_topics(lime, db, space_id)],
            companion_store.silences(db),
        )


def _react(
    router: PromptletRouter, db: Db, event: Event, now: datetime, language: Language | None
) -> SpokenLine | Silence:
    if not (router.picks(WHETHER_TO_REACT) and language):
        return Silence.NO_WINDOW
    companion, persona = companion_store.load(db), companion_store.personas(db, 1)[0].persona
    return (
        router.run(WHETHER_TO_REACT, event, companion.switches, companion.state, persona, now)
        or router.run(WHAT_TO_SAY, db, event.occasion, event.facts, now, language, False)
        or Silence.REPEAT
    )


def _share_of_cap_spent(lime: Lime, db: Db) -> float:
    status = spending.spending_status(lime, db, None)
    return status.this_month / status.caps.monthly if status.caps.monthly else 0
