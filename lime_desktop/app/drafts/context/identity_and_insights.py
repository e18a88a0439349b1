"""Selects the identity, insights and current state for a brief."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from lime_desktop.app.drafts.context.scope import BriefScope
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import identity
from lime_desktop.brief.values import Influence, Role
from lime_desktop.claims import passing_state_store
from lime_desktop.claims import store as insight_store
from lime_desktop.claims.comparison import first_opposed
from lime_desktop.claims.values import Insight
from lime_desktop.core.vocabulary import Nature
from lime_desktop.memory.search import tuning
from lime_desktop.memory.search.queries import Filter
from lime_desktop.memory.store.sources import Source
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.vault.database import Db

_LOOKED_AT = 24
_MOST_STATES = 2
_FRAME = 8
_SHARE_OF_MEMORIES = 0.4
_INSIGHTS = Filter(frozenset({Nature.INSIGHT}))


def view(lime: Lime, db: Db, scope: BriefScope) -> list[Influence]:
    """Insights and states count against the budget for memories. Identity does not."""
    locked = identity.in_force(db, scope.space.id)
    chosen = [_influence(Role.IDENTITY, one.text, (one.source,), scope) for one in locked]
    insights = (
        _influence(Role.INSIGHT, insight.text, insight.sources, scope)
        for insight in _best(lime, db, scope)
        if not scope.clearance.text_bar(insight.text, insight.sources)
        and not first_opposed(insight.text, [one.text for one in locked])
    )
    states = (
        _influence(Role.STATE, state.words, (state.source,), scope)
        for state in passing_state_store.current(
            db, scope.space.id, lime.clock().date(), _MOST_STATES
        )
        if not scope.clearance.text_bar(state.words, (state.source,))
    )
    room = _SHARE_OF_MEMORIES * scope.budget.memory_tokens
    for influence in (*islice(insights, scope.budget.memories // 2), *states):
        if cost([influence]) <= room:
            room -= cost([influence])
            chosen.append(influence)
    return chosen


def cost(influences: list[Influence]) -> int:
    """Their tokens, counted against the budget for memories."""
    paid = (one for one in influences if one.role is not Role.IDENTITY and one.verdict.is_sent)
    return sum(_FRAME + estimate_tokens(one.text) for one in paid)


def _best(lime: Lime, db: Db, scope: BriefScope) -> Iterator[Insight]:
    """The insights that match the request, then the writer's most important ones."""
    foremost = insight_store.most_important(db, scope.space.id, _LOOKED_AT)
    fitting: list[str] = []
    if foremost and scope.query:
        hits = islice(lime.lattice.recall(db, replace(scope.query, among=_INSIGHTS)), _LOOKED_AT)
        gate = tuning.current(db).gate
        fitting = list(dict.fromkeys(hit.source.id for hit in hits if hit.why.strength >= gate))
    others = (insight for insight in foremost if insight.id not in fitting)
    return (insight for insight in (*insight_store.get_many(db, fitting), *others) if insight.holds)


def _influence(role: Role, text: str, behind: Sequence[Source], scope: BriefScope) -> Influence:
    """The first source in `behind` is the statement's own record, which switches it off."""
    own, date = behind[0], str(behind[-1].at.date())
    influence = Influence(role, text, tuple(source.id for source in behind), own.id, caption=date)
    return scope.screen(influence, own)
