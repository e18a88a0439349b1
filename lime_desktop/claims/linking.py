"""Derives the links between statements: from a ruling, else the comparison, else a finding."""

from collections.abc import Iterator
from itertools import product

from lime_desktop.claims import rulings
from lime_desktop.claims.comparison import AGAINST, edge_between
from lime_desktop.claims.rulings import PairKind, Ruling, Sentence
from lime_desktop.claims.values import is_own
from lime_desktop.memory.store import cells, facts, sources
from lime_desktop.memory.store.facts import Fact
from lime_desktop.memory.store.sources import Source
from lime_desktop.memory.store.statements import UNSURE, Edge, Relation, Statement, sentence_hash
from lime_desktop.memory.upkeep.fact_patterns import key_terms, subject_of
from lime_desktop.text.passages import Span, sentence_spans
from lime_desktop.text.prose import prose_in_place, without_markup
from lime_desktop.vault.database import Db

_MOST_KEPT = {Edge.SAME_AS: 3, Edge.ABOUT: 2}
_MOST_SENTENCES = 8
_RULED = {Ruling.BOTH: Edge.ABOUT, Ruling.SAME: Edge.SAME_AS}


def compare(db: Db, fact: Fact) -> None:
    """Links a statement to those, stored before it, that it restates, replaces or contradicts."""
    said, space_id = fact.statement, fact.source.space_id
    met = facts.sharing_a_key(db, space_id, said, before=fact.number) if said.is_sure else []
    replaced = {f.statement.code: f for f in met if _edge(*in_order(fact, f)) is Edge.SUPERSEDES}
    met += [again for other in replaced.values() for again in facts.restating(db, other)]
    room = dict(_MOST_KEPT)
    for later, earlier in (in_order(fact, other) for other in dict.fromkeys(met)):
        if (edge := _edge(later, earlier)) and room.get(edge, 1):
            if edge in room:
                room[edge] -= 1
            ends = Sentence.of(later), Sentence.of(earlier)
            if not (rulings.ruling_on(db, *ends) or rulings.finding_on(db, *ends)):
                _link(db, later, earlier, edge)


def add_unless_stored(db: Db, source: Source, cell: int, said: Statement, text: str) -> None:
    """For a view where the lattice reads no facts, as in a story's fragment."""
    if not any(fact.statement.span == said.span for fact in facts.in_cells(db, [cell])):
        compare(db, *facts.by_number(db, [facts.add(db, source.space_id, cell, said, text)]))


def relink(db: Db, one: Sentence, other: Sentence) -> None:
    """Derives the links between two sentences afresh, after a ruling or a finding on them."""
    ends = statements_of(db, one), statements_of(db, other)
    if not all(ends):  # An edit took the sentence out, and the finding may repeat its words.
        rulings.put_finding(db, one, other, None)
    pairs = {pair: _edge(*pair) for pair in (in_order(*both) for both in product(*ends))}
    clashing = [pair for pair, edge in pairs.items() if edge in AGAINST]
    finding = rulings.finding_on(db, one, other)
    for (later, earlier), edge in pairs.items():
        sql = "DELETE FROM links WHERE later = ?1 AND earlier = ?2 OR later = ?2 AND earlier = ?1"
        db.run(sql, later.number, earlier.number)
        # Where code sees which parts of the sentences clash, the other parts are left standing.
        is_meant = not clashing or (later, earlier) in clashing
        ruling = rulings.ruling_on(db, Sentence.of(later), Sentence.of(earlier))
        if is_meant and ruling:
            ends_now = (earlier, later) if ruling is Ruling.EARLIER else (later, earlier)
            _link(db, *ends_now, _RULED.get(ruling, Edge.SUPERSEDES))
        elif is_meant and finding and edge in (None, Edge.ABOUT):
            is_repeat = finding.kind is PairKind.REPEAT
            _link(db, later, earlier, Edge.MAY_REPEAT if is_repeat else Edge.CONTRADICTS)
        elif edge:
            _link(db, later, earlier, edge)


def statements_of(db: Db, sentence: Sentence) -> list[Fact]:
    """A sentence in no plain form is given a statement. One that is no longer theirs has none."""
    source = sources.by_number(db, sentence.source)
    if found := facts.marked(db, source.id, sentence.mark):
        return found
    if not (is_own(source) or cells.narrator_of(source)):
        return []
    text = sources.text_of(db, source.id)
    prose = prose_in_place(text)
    for cell, passage in cells.spans_of(db, sentence.source).items():
        for span in _runs_of_sentences(prose, passage):
            if sentence_hash(words := text[slice(*span)]) == sentence.mark:
                terms, subject = key_terms(without_markup(words)), subject_of(source.speaker)
                said = Statement(
                    span, subject, Relation.SAYS, frozenset(), terms, True, False, UNSURE, source.at
                )
                return facts.by_number(db, [facts.add(db, source.space_id, cell, said, text)])
    return []


def in_order(one: Fact, other: Fact) -> tuple[Fact, Fact]:
    """The later, and then the earlier."""
    return (one, other) if one.order > other.order else (other, one)


def _edge(later: Fact, earlier: Fact) -> Edge | None:
    # Within one piece, "I loved it. I hate it now." is the story that it tells.
    if later.source.id == earlier.source.id:
        return None
    return edge_between(later.statement, earlier.statement)


def _link(db: Db, later: Fact, earlier: Fact, edge: Edge) -> None:
    db.run("INSERT OR REPLACE INTO links VALUES (?, ?, ?)", later.number, earlier.number, edge)


def _runs_of_sentences(prose: str, passage: Span) -> Iterator[Span]:
    offset, spans = passage[0], list(sentence_spans(prose[slice(*passage)]))
    for length in range(_MOST_SENTENCES):
        for (start, _), (_, stop) in zip(spans, spans[length:], strict=False):
            yield offset + start, offset + stop
