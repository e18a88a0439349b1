"""Having the best allowed model study the writer's pieces, and describe their voice."""

from threading import Event
from typing import TYPE_CHECKING, TypeAlias

from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.app.voice import guide
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship, Kind
from lime_desktop.drafts import trait_store
from lime_desktop.memory.store import sources
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.runner import PreparedCall
from lime_desktop.text.measure import count_words
from lime_desktop.text.passages import excerpt
from lime_desktop.text.prose import prose
from lime_desktop.vault.database import Db
from lime_desktop.voice.traits import LEAST_PIECES, GuideTrait, TraitState

if TYPE_CHECKING:
    from lime_desktop.promptlets.model_steps.voice_study import Studied

StudyCall: TypeAlias = "PreparedCall[Studied, list[GuideTrait]]"

_MOST_PIECES = 12
_MOST_TOKENS = 12_000
_LEAST_WORDS = 15


def prepare(
    lime: Lime, space_id: str, kind: Kind | None = None, provider: str | None = None
) -> StudyCall:
    from lime_desktop.promptlets.model_steps import voice_study

    runner, subject = helper_calls.runner(lime), RouteSubject(space_id, provider=provider)
    route = runner.route(voice_study.VOICE_STUDY, subject)
    assert route.model
    with lime.vault.read() as db:
        cleared = Clearance(lime, db, space_id, route.leaves)
        found = _pieces(lime, db, cleared, space_id, kind)
        traits = guide.standing(db, cleared, space_id, kind)
        answered = tuple(trait for trait in traits if trait.state is not TraitState.PROPOSED)
    if len(found) < LEAST_PIECES:
        raise LimeError("too_little_to_study")
    each = min(_MOST_TOKENS, route.model.context // 2) // len(found)
    shown = tuple((source_id, excerpt(text, each)) for source_id, text in found)
    return runner.prepare(
        voice_study.VOICE_STUDY, voice_study.Studied(kind, shown, answered), subject, route
    )


def study(lime: Lime, call: StudyCall, cancel: Event) -> None:
    found = helper_calls.runner(lime).run(call, cancel)
    space_id, kind = str(call.subject.space_id), call.given.kind
    with lime.vault.write() as db:
        answered = [
            t for t in trait_store.of(db, space_id, kind) if t.state is not TraitState.PROPOSED
        ]
        fresh = [
            trait
            for trait in found
            if not any(map(trait.repeats, answered))
            and all(sources.find(db, one) for one in trait.source_ids)
        ]
        trait_store.put_study(db, space_id, kind, guide.count_pieces(db, space_id, kind), fresh)
        cleared = Clearance(lime, db, space_id, leaves=False)
        for source_id, _ in call.given.pieces:  # One may have been edited meanwhile.
            if sources.find(db, source_id):
                trait_store.keep_only(db, source_id, cleared.wording(source_id))


def _pieces(
    lime: Lime, db: Db, cleared: Clearance, space_id: str, kind: Kind | None
) -> list[tuple[str, str]]:
    """Spread evenly over the recent ones, less any paragraph that repeats something withheld."""
    profile, found = lime.profiles.of(db, space_id), []
    for source_id, piece in profile.pieces.items():
        if (
            piece.authorship is Authorship.MINE
            and kind in (None, piece.kind)
            and not cleared.item_bar(piece)
        ):
            paragraphs = prose(profile.texts[source_id]).split("\n\n")
            text = "\n\n".join(one for one in paragraphs if not cleared.text_bar(one))
            found += [(source_id, text)] if count_words(text) >= _LEAST_WORDS else []
    count = min(len(found), _MOST_PIECES)
    return [found[place * len(found) // count] for place in range(count)]
