"""Marks the quotations in a brief of which the writer has ruled that both hold."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from lime_desktop.app.drafts.context.scope import BriefScope
from lime_desktop.brief.task import wording
from lime_desktop.brief.values import Influence, Tie
from lime_desktop.memory.search.rivals import Standing, rivals_of
from lime_desktop.memory.store import sources
from lime_desktop.vault.database import Db


def marked(db: Db, scope: BriefScope, chosen: Sequence[Influence]) -> list[Influence]:
    """Without the remark, the model would go by the later of the two."""
    standing = {one.grounds.cell: one for one in chosen if one.grounds and _stands(one, scope)}
    dates: defaultdict[Influence, set[str]] = defaultdict(set)
    for cell, earlier in standing.items():
        for rival in rivals_of(db, cell):
            later = standing.get(rival.cell) if rival.standing is Standing.COEXISTS else None
            if later and _quotes(earlier, rival.against) and _quotes(later, rival.words):
                for one, other in ((earlier, later), (later, earlier)):
                    dates[one].add(str(sources.get(db, other.sources[0]).at.date()))
    remark = wording(scope.language)["both_hold"]
    return [
        replace(one, caption=one.caption + remark.format(dates=", ".join(sorted(dates[one]))))
        if one in dates
        else one
        for one in chosen
    ]


def _stands(quoted: Influence, scope: BriefScope) -> bool:
    """Whether it is to be sent, and no third note is known to hold over it."""
    grounds = quoted.grounds
    is_outdone = grounds and grounds.needs and grounds.tie != Tie.NEAR
    return quoted.verdict.is_sent and quoted.switch not in scope.muted and not is_outdone


def _quotes(quoted: Influence, sentence: str) -> bool:
    """A sentence with a masked detail cannot be found by its words."""
    return sentence in quoted.text or bool(quoted.held_back)
