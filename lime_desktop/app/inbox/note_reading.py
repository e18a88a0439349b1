"""Having a capable model read new notes, and propose changes, clashes, repeats and views."""

from collections.abc import Callable
from threading import Event
from typing import TYPE_CHECKING, TypeAlias

from lime_desktop.app.jobs import distilling
from lime_desktop.app.jobs.runner import JobRunner
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls
from lime_desktop.claims import pairs, reading_log
from lime_desktop.claims import store as insight_store
from lime_desktop.claims.rulings import PairKind
from lime_desktop.claims.values import Insight, Quotation
from lime_desktop.core.errors import LimeError
from lime_desktop.inference.routing import Model
from lime_desktop.memory.store import cells
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.declarations import Trigger
from lime_desktop.promptlets.runner import PreparedCall
from lime_desktop.vault.database import Db

if TYPE_CHECKING:
    from lime_desktop.promptlets.model_steps.claim_reading import Batch, Claims

NotesCall: TypeAlias = "PreparedCall[Batch, Claims]"


def reader(lime: Lime, space_id: str) -> Model | None:
    """The model that reads new notes unasked, if the mode and the writer's consent allow one."""
    from lime_desktop.promptlets.model_steps.claim_reading import CLAIM_READING

    try:
        return (
            helper_calls.runner(lime, Trigger.IDLE)
            .route(CLAIM_READING, RouteSubject(space_id))
            .model
        )
    except LimeError:
        return None


def prepare(
    lime: Lime, space_id: str, trigger: Trigger = Trigger.ASKED, provider: str | None = None
) -> NotesCall:
    """The next batch."""
    from lime_desktop.app.inbox import note_batches  # numpy and pydantic are slow to import.
    from lime_desktop.promptlets.model_steps.claim_reading import CLAIM_READING

    runner, subject = helper_calls.runner(lime, trigger), RouteSubject(space_id, provider=provider)
    route = runner.route(CLAIM_READING, subject)
    assert route.model
    if not (batch := note_batches.next_batch(lime, space_id, route.leaves, route.model.context)):
        raise LimeError("no_new_notes")
    return runner.prepare(CLAIM_READING, batch, subject, route)


def requests_after(call: NotesCall) -> int:
    """About how many more it takes to read the rest."""
    return -(-call.given.left // len(call.given.new))


def read_batch(lime: Lime, call: NotesCall, cancel: Event, trigger: Trigger = Trigger.ASKED) -> int:
    """Returns how many cards it raised."""
    return keep(lime, call.given, helper_calls.runner(lime, trigger).run(call, cancel))


def read(
    lime: Lime, call: NotesCall, cancel: Event, progress: Callable[[int], object] = bool
) -> int:
    """Reads this batch, and then the rest while consent stands. Each is kept as it comes."""
    space_id, raised = str(call.subject.space_id), 0
    while True:
        progress(call.given.left + len(call.given.new))
        raised += read_batch(lime, call, cancel)
        if cancel.is_set() or not call.given.left:
            return raised
        try:
            call = prepare(lime, space_id, provider=call.subject.provider)
        except LimeError as error:
            if error.code == "no_new_notes":  # The rest may not leave.
                return raised
            raise
        if call.route.awaits_consent:  # The first was allowed once.
            return raised


def keep(lime: Lime, batch: "Batch", found: "Claims") -> int:
    """Passes over whatever quotes a note that was edited or forgotten meanwhile."""
    JobRunner(lime).run(distilling.Distilling(lime, distilling.IN_PASSING))  # Code's views first.
    with lime.vault.write() as db:
        shown = {passage.source.id: passage.cell for passage in batch.numbered.values()}

        def stands(said: Quotation) -> bool:
            return cells.locate(db, shown[said.source.id]) is not None

        raised = 0
        for said, label in found.views:
            if stands(said) and distilling.is_new(db, said.source, said.words):
                insight_id = insight_store.add(db, said.source.space_id, said.words, label)
                insight_store.quote(db, insight_id, said.source.id, said.words)
                raised += 1
        for older, newer, finding in found.pairs:
            is_a_repeat = finding.kind is PairKind.REPEAT
            if stands(older) and stands(newer) and not (is_a_repeat and _join(db, older, newer)):
                raised += pairs.propose(db, older, newer, finding)
        for passage in batch.new:
            reading_log.note_read(db, passage.cell)
    return raised


def _join(db: Db, *both: Quotation) -> bool:
    """Puts a repeated view on one card. False if the repeat needs a card of its own.

    That is so for a fact, and for a confirmed insight, which nothing is added to unasked.
    """
    known: dict[str, Insight] = {
        insight.id: insight
        for said in both
        for insight in insight_store.quoting(db, said.source.id)
        if said in insight.wordings and not insight.demoted
    }
    if not known:
        return False
    first, *others = sorted(known.values(), key=lambda one: (not one.record, not one.declined))
    if any(one.record for one in others):
        return False
    for other in others:
        insight_store.remove(db, other.id, for_good=bool(first.record))
    if first.record:
        return all(said in first.wordings for said in both)
    for said in {*both, *(said for other in others for said in other.quotations)}:
        if said not in first.quotations:
            insight_store.note_repeat(db, first.id, said.source.id, said.words)
    return True
