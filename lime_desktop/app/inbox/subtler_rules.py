"""Having a model find rules in the writer's edits, when they ask."""

from collections.abc import Sequence
from threading import Event
from typing import TYPE_CHECKING

from lime_desktop.app.inbox import learning
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.core.errors import LimeError
from lime_desktop.drafts import proposal_store
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.runner import PreparedCall
from lime_desktop.taste.proposed_rules import ProposalKind, ProposedRule

if TYPE_CHECKING:
    from lime_desktop.promptlets.model_steps.subtler_rules import ShownEdit

RuleCall = PreparedCall[Sequence["ShownEdit"], list[ProposedRule]]


def prepare(lime: Lime, space_id: str) -> RuleCall:
    from lime_desktop.promptlets.model_steps.subtler_rules import SUBTLER_RULES, ShownEdit, examples

    runner, subject = helper_calls.runner(lime), RouteSubject(space_id)
    route = runner.route(SUBTLER_RULES, subject)
    with lime.vault.read() as db:
        cleared = Clearance(lime, db, space_id, route.leaves)
        found = examples(
            learning.recent_edits(db, space_id),
            lambda edit: not cleared.edit_bar(f"{edit.before}\n\n{edit.after}", str(edit.draft_id)),
        )
        shown = [
            ShownEdit(edit, evidence, cleared.facts_behind(edit.pair.draft_id))
            for edit, evidence in found
        ]
    if len({one.evidence.draft_id for one in shown}) < 2:
        raise LimeError("too_few_edits")
    return runner.prepare(SUBTLER_RULES, shown, subject, route)


def ask(lime: Lime, call: RuleCall, cancel: Event) -> int:
    """Returns how many of the model's rules now wait in the Inbox."""
    space_id, found = str(call.subject.space_id), helper_calls.runner(lime).run(call, cancel)
    learning.propose(lime, space_id, [ProposalKind.WORDED], found)
    with lime.vault.read() as db:
        return sum(p.sort is ProposalKind.WORDED for p in proposal_store.waiting(db, space_id))
