"""Having a model find rules in the writer's edits, references and kept drafts."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from threading import Event
from typing import TYPE_CHECKING

from lime_desktop.app.inbox import learning
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.drafts import proposal_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.inference.cloud.provider_store import CloudModel
from lime_desktop.memory.store import sources
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.declarations import Trigger
from lime_desktop.promptlets.runner import PreparedCall
from lime_desktop.taste.edit_alignment import Edit
from lime_desktop.taste.proposed_rules import BY_A_MODEL, Evidence, ProposalKind, ProposedRule
from lime_desktop.text.passages import excerpt
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db

if TYPE_CHECKING:
    from lime_desktop.promptlets.model_steps.subtler_rules import ShownEvidence

RuleCall = PreparedCall[Sequence["ShownEvidence"], list[ProposedRule]]

_EDITS_A_DRAFT, _MOST_EDITS, _MOST_FOR_THE_LOCAL_MODEL = 5, 60, 18
_MOST_PIECES, _TOKENS_A_PIECE = 5, 600
_NEW_FOR_A_BATCH = 3


def prepare(lime: Lime, space_id: str, trigger: Trigger = Trigger.ASKED) -> RuleCall:
    from lime_desktop.promptlets.model_steps.subtler_rules import SUBTLER_RULES

    runner, subject = helper_calls.runner(lime, trigger), RouteSubject(space_id)
    route = runner.route(SUBTLER_RULES, subject)
    with lime.vault.read() as db:
        cleared = Clearance(lime, db, space_id, route.leaves)
        by_sort = [list(islice(_edits(db, cleared, space_id), _MOST_EDITS))]
        if isinstance(route.model, CloudModel):
            by_sort += [
                list(islice(_pieces(db, cleared, space_id, sort), _MOST_PIECES))
                for sort in BY_A_MODEL[1:]
            ]
        else:
            del by_sort[0][_MOST_FOR_THE_LOCAL_MODEL:]
    shown = [one for some in by_sort if len({one.origin for one in some}) > 1 for one in some]
    if not shown:
        raise LimeError("too_few_edits")
    return runner.prepare(SUBTLER_RULES, shown, subject, route)


def is_a_new_batch(lime: Lime, call: RuleCall) -> bool:
    """Whether enough of its drafts and items have not been read."""
    with lime.vault.read() as db:
        read = str(meta.get(db, _key(call)) or "").split()
    return len(_origins(call) - set(read)) >= _NEW_FOR_A_BATCH


def ask(lime: Lime, call: RuleCall, cancel: Event, trigger: Trigger = Trigger.ASKED) -> int:
    """Returns how many of the model's rules now wait in the Inbox."""
    space_id = str(call.subject.space_id)
    found = helper_calls.runner(lime, trigger).run(call, cancel)
    with lime.vault.write() as db:
        meta.put(db, _key(call), " ".join(sorted(_origins(call))))
    learning.propose(lime, space_id, BY_A_MODEL, found)
    with lime.vault.read() as db:
        return sum(p.sort in BY_A_MODEL for p in proposal_store.waiting(db, space_id))


def _edits(db: Db, cleared: Clearance, space_id: str) -> Iterator["ShownEvidence"]:
    """The sentences that were reworked the most. The drafts take turns, the newest first."""
    from lime_desktop.promptlets.model_steps.subtler_rules import ShownEvidence

    def reworked(edit: Edit) -> Iterator[ShownEvidence]:
        own = [c for c in edit.changes if c.words > 1 and edit.by_model.holds(c.was)]
        largest, draft_id = sorted(own, key=lambda change: -change.words)[:8], edit.pair.draft_id
        for before, after in dict.fromkeys(edit.example(change.was) for change in largest):
            if not cleared.edit_bar(f"{before}\n\n{after}", draft_id):
                evidence, behind = Evidence(before, after, draft_id), cleared.facts_behind(draft_id)
                yield ShownEvidence(ProposalKind.WORDED, edit.pair.kind, evidence, behind)

    edits = (edit for edit in learning.recent_edits(db, space_id) if not edit.pair.corrects_facts)
    turns = zip_longest(*(islice(reworked(edit), _EDITS_A_DRAFT) for edit in edits))
    return filter(None, chain.from_iterable(turns))


def _pieces(
    db: Db, cleared: Clearance, space_id: str, sort: ProposalKind
) -> Iterator["ShownEvidence"]:
    from lime_desktop.promptlets.model_steps.subtler_rules import ShownEvidence

    authorship = Authorship.AI if sort is ProposalKind.WORKS else Authorship.REFERENCE
    for piece in learning.example_pieces(db, space_id, authorship):
        source, text = sources.get(db, piece.source_id), excerpt(piece.layout.text, _TOKENS_A_PIECE)
        draft = draft_store.at_origin(db, source.origin)
        is_barred = cleared.text_bar(text, [source]) or (draft and cleared.edit_bar(text, draft.id))
        if not (is_barred or source.is_image or proposal_store.is_a_style_guide(db, source.id)):
            yield ShownEvidence(
                sort, piece.kind, Evidence(text, text, None, source.id), (source.id,)
            )


def _key(call: RuleCall) -> str:
    return f"{meta.TASTE_READ}:{call.subject.space_id}"


def _origins(call: RuleCall) -> set[str]:
    return {one.origin for one in call.given}
