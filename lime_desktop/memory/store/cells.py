"""Cells: the passages that cover a source, each with its terms, traits and statements."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lime_desktop.core.vocabulary import Authorship, Kind, Nature
from lime_desktop.memory.store import sources, word_index
from lime_desktop.memory.store.cell_traits import LENSES, NATURES, Sign, Traits, tag
from lime_desktop.memory.store.sources import Form, Source
from lime_desktop.memory.store.statements import Relation, Statement
from lime_desktop.memory.upkeep.fact_patterns import (
    Narrator,
    is_personal,
    statements_in,
    subject_of,
)
from lime_desktop.memory.upkeep.sentiment import feeling_of, lens_of
from lime_desktop.text.dates import periods
from lime_desktop.text.passages import Span, even_spans, passage_spans
from lime_desktop.text.prose import prose_in_place, without_markup
from lime_desktop.vault.database import Db

# The embedder was trained on passages about this long.
_ENGLISH_TOKENS = 100
# Chinese says as much in a third of the bytes, so shorter cells would outweigh their text.
_CHINESE_TOKENS = 320
_ERASURES_KEPT = 1000
_ENDS_IN_QUESTION = re.compile(r"[?？]\W*(?:\[[^\]]*\])?$")


@dataclass(frozen=True)
class Cell:
    span: Span
    terms: tuple[str, ...]
    traits: Traits
    statements: tuple[Statement, ...]


def derive(source: Source, text: str) -> Iterator[Cell]:
    """Splits a source's whole text into cells."""
    if source.form is Form.VOICE:
        return
    narrator = narrator_of(source)
    own = prose_in_place(text) if narrator else ""
    is_chinese = source.language == "zh"
    spans = (
        even_spans(text, _CHINESE_TOKENS) if is_chinese else passage_spans(text, _ENGLISH_TOKENS)
    )
    for place, span in enumerate(spans):
        terms = _terms(source, text, span, is_first=not place)
        said = tuple(statements_in(own, span, narrator)) if narrator else ()
        passage = without_markup(text[span[0] : span[1]])
        yield Cell(span, terms, _traits(source, passage, len(terms), said), said)


def narrator_of(source: Source) -> Narrator | None:
    """None where "I" may be anybody: in fiction, in a model's text, or in a stranger's."""
    is_own = source.authorship in (Authorship.MINE, Authorship.NOTE)
    is_named = source.authorship is Authorship.REFERENCE and source.speaker
    is_fiction = source.kind in (Kind.STORY, Kind.SCRIPT)
    if source.form is not Form.PIECE or is_fiction or not (is_own or is_named):
        return None
    return Narrator(subject_of(source.speaker), source.at, source.authorship is Authorship.NOTE)


def add(db: Db, source: int, cell: Cell) -> int:
    start, stop = cell.span
    number = db.insert("cells", source=source, start=start, stop=stop, traits=cell.traits.packed())
    db.insert("unembedded", cell=number)
    return number


def remove(db: Db, number: int, source: Source, text: str) -> int:
    """`source` and `text` must be as they were when the cells were made. Returns how many."""
    rows = db.rows("SELECT number, start, stop FROM cells WHERE source = ? ORDER BY start", number)
    for place, (cell, *span) in enumerate(rows):
        word_index.remove(db, cell, source.space_id, _terms(source, text, tuple(span), not place))
    if rows:
        db.run("DELETE FROM cells WHERE source = ?", number)
        erasure = db.insert("erased", source=number, last_cell=max(row[0] for row in rows))
        db.run("DELETE FROM erased WHERE number <= ?", erasure - _ERASURES_KEPT)
    return len(rows)


def count(db: Db) -> int:
    return int(db.value("SELECT count(*) FROM cells"))


def of_source(db: Db, source_id: str) -> list[int]:
    sql = "SELECT c.number FROM sources s JOIN cells c ON c.source = s.number WHERE s.id = ?"
    return db.column(sql, source_id)


def spans_of(db: Db, source: int) -> dict[int, Span]:
    rows = db.rows("SELECT number, start, stop FROM cells WHERE source = ?", source)
    return {number: (start, stop) for number, start, stop in rows}


def after(db: Db, cell: int, limit: int) -> list[tuple[int, str]]:
    """The next cells by number, each with its space's id."""
    rows = db.rows(
        "SELECT c.number, s.space_id FROM cells c CROSS JOIN sources s ON s.number = c.source "
        "WHERE c.number > ? ORDER BY c.number LIMIT ?",
        *(cell, limit),
    )
    return [(number, space_id) for number, space_id in rows]


def in_own_words(db: Db, cell: int, limit: int) -> list[int]:
    """The next cells by number, of the writer's own pieces, notes and insights."""
    return db.column(
        "SELECT c.number FROM cells c CROSS JOIN sources s ON s.number = c.source "
        "WHERE c.number > ? AND form IN (?, ?) AND authorship IN (?, ?) AND speaker IS NULL "
        "ORDER BY c.number LIMIT ?",
        *(cell, Form.PIECE, Form.INSIGHT, Authorship.MINE, Authorship.NOTE, limit),
    )


def last(db: Db) -> int:
    return int(db.value("SELECT coalesce(max(number), 0) FROM cells"))


def count_between(db: Db, after: int, up_to: int) -> int:
    sql = "SELECT count(*) FROM cells WHERE number > ? AND number <= ?"
    return int(db.value(sql, after, up_to))


def locate(db: Db, cell: int) -> tuple[Source, Span, str] | None:
    """Its source, its place in the source's text, and that text. None if it has gone."""
    sql = "SELECT * FROM cells c JOIN sources s ON s.number = c.source WHERE c.number = ?"
    if (row := db.row(sql, cell)) is None:
        return None
    return sources.from_row(row), (row["start"], row["stop"]), sources.text_of(db, row["id"])


def _terms(source: Source, text: str, span: Span, is_first: bool) -> tuple[str, ...]:
    """Every cell is indexed under the speaker's name, and the first under the title too."""
    has_own_title = is_first and source.title.rstrip("…") not in text[:400]
    heading = f"{source.title if has_own_title else ''} {source.speaker or ''}"
    return tuple(word_index.terms_of(f"{heading} {text[span[0] : span[1]]}"))


def _traits(source: Source, passage: str, length: int, said: Sequence[Statement]) -> Traits:
    day, feeling = source.at.date(), feeling_of(passage)
    named = periods(passage, day)
    first, last = (named[0].first, named[0].last) if named else (day, day)
    signs = {
        Sign.ASKS: _ENDS_IN_QUESTION.search(passage),
        Sign.PERSONAL: is_personal(passage),
        Sign.DATED: named,
    }
    return Traits(
        space=tag(source.space_id),
        # Two files may each have a thread called "1".
        thread=tag(source.thread and f"{source.space_id} {source.origin} {source.thread}"),
        speaker=tag(subject_of(source.speaker)),
        day=day.toordinal(),
        about=first.toordinal(),
        about_days=(last - first).days + 1,
        length=min(length, 255),
        nature=NATURES.index(_nature(source, said)),
        lens=LENSES.index(lens_of(passage, feeling)),
        valence=round(100 * feeling.valence),
        arousal=round(100 * feeling.arousal),
        signs=sum(sign for sign, is_there in signs.items() if is_there),
    )


def _nature(source: Source, said: Sequence[Statement]) -> Nature:
    if source.form is not Form.PIECE:
        return Nature(source.form.value)
    return (
        Nature.FACT
        if any(one.is_sure and one.relation is not Relation.HOLDS for one in said)
        else Nature.EPISODE
    )
