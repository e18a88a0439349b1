"""The part of a draft's conversation that goes into a brief, within a budget."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from lime_desktop.app.drafts.context.scope import BriefScope
from lime_desktop.brief.task import ModelLimits, Task, wording
from lime_desktop.brief.values import Influence, Role, draft_switch
from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts import brief_store, turn_store
from lime_desktop.drafts.tagged_replies import without_citations
from lime_desktop.drafts.turn_store import Turn
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.text.passages import truncated
from lime_desktop.vault.database import Db

_MOST_TURNS = 30
_OLDER_REPLY = 150
_SEEN_WHOLE = 2
_A_TURN = 8
"""The tokens of the marks around one."""


def influences(
    db: Db, scope: BriefScope, task: Task, draft_id: str, limits: ModelLimits
) -> list[Influence]:
    """Oldest first. The latest turns go whole, older replies are cut, and the oldest left out."""
    if task.action.is_polish or task.action is Action.READ:
        return []
    turns = turn_store.of(db, draft_id, _MOST_TURNS)[::-1]
    left, found = min(scope.budget.whole // 2, limits.context // 8), []
    for place, turn in enumerate(turns if task.action.is_talk else _for_a_change(turns)):
        room = left // 2 if place < _SEEN_WHOLE else _OLDER_REPLY
        if influence := _influence(db, scope, draft_id, turn, room):
            left -= estimate_tokens(influence.text) + _A_TURN
            if left < 0:
                break
            found.append(influence)
    return found[::-1]


def _for_a_change(newest_first: Sequence[Turn]) -> Iterator[Turn]:
    """The talk that led up to it, or else the last reply. No earlier request is sent again."""
    leading_up = list(takewhile(lambda turn: turn.action.is_aside, newest_first))
    last = [replace(turn, request="") for turn in newest_first if turn.action.is_aside][:1]
    return iter(leading_up or last)


def _influence(db: Db, scope: BriefScope, draft_id: str, turn: Turn, room: int) -> Influence | None:
    words, shown = wording(scope.language), brief_store.sources_sent(db, turn.brief_id)
    reply = truncated(without_citations(turn.reply or "").strip(), room)
    if reply and scope.clearance.reply_bar(reply, draft_id, shown):
        reply = ""
    said = {"author_said": truncated(turn.request, room), "editor_said": reply}
    text = "\n".join(words[who].format(text=text) for who, text in said.items() if text)
    switch = draft_switch(Role.CONVERSATION, draft_id)
    return Influence(Role.CONVERSATION, text, shown if reply else (), switch) if text else None
