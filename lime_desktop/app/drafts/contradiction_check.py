"""Where a text plainly goes against something that the writer has stated or confirmed."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import chain

from lime_desktop.app.voice import identity
from lime_desktop.claims import store as insight_store
from lime_desktop.claims.comparison import AGAINST, edge_between, stated_in
from lime_desktop.claims.values import Quotation
from lime_desktop.memory.store import facts
from lime_desktop.memory.store.statements import Relation, Statement
from lime_desktop.memory.upkeep.fact_patterns import Narrator, statements_in
from lime_desktop.text.passages import Span
from lime_desktop.text.prose import prose_in_place
from lime_desktop.vault.database import Db

_LONGEST = 60_000


def contradictions_in(
    db: Db, space_id: str, text: str, now: datetime
) -> Iterator[tuple[Span, Quotation]]:
    """Each contradicting sentence, with what it contradicts: identity, else insight, else note."""
    prose, by_span = prose_in_place(text[:_LONGEST]), defaultdict[Span, list[Statement]](list)
    for said in statements_in(prose, (0, len(prose)), Narrator("", now, is_noting=False)):
        by_span[said.span].append(said)
    if not by_span:
        return
    confirmed = [Quotation(one.source, one.text) for one in identity.in_force(db, space_id)]
    confirmed += [insight.latest for insight in insight_store.active(db, space_id)]
    known = [(one, quoted) for quoted in confirmed for one in stated_in(quoted.words)]
    for span, stated in by_span.items():
        against = chain(
            (q for one, q in known if any(edge_between(said, one) in AGAINST for said in stated)),
            *(_notes_against(db, space_id, said) for said in stated),
        )
        if first := next(against, None):
            yield span, first


def _notes_against(db: Db, space_id: str, said: Statement) -> Iterator[Quotation]:
    """A belief counts only once it is confirmed."""
    against = [
        fact
        for fact in facts.sharing_a_key(db, space_id, said)
        if fact.statement.relation is not Relation.HOLDS and not fact.source.disabled
        if edge_between(said, fact.statement) in AGAINST
    ]
    replaced = facts.successors(db, against)
    for fact in (fact for fact in against if fact.number not in replaced):
        if not any(one.demoted or one.is_corrected for one in insight_store.saying(db, fact)):
            yield Quotation(fact.source, facts.quotation(db, fact))
