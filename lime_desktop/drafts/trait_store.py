"""The guide in the vault. A trigger erases a trait when fewer than two quotations are left."""

from collections.abc import Iterable

from lime_desktop.core.vocabulary import Kind
from lime_desktop.text.prose import prose
from lime_desktop.text.verbatim import as_written
from lime_desktop.vault.database import Db
from lime_desktop.vault.records import record_of
from lime_desktop.voice.traits import GuideTrait, TraitQuotation, TraitState


def of(db: Db, space_id: str, kind: Kind | None) -> list[GuideTrait]:
    sql = "SELECT * FROM traits WHERE space_id = ? AND kind = ? ORDER BY rowid"
    quoted = "SELECT * FROM trait_quotations WHERE trait_id = ? ORDER BY rowid"
    return [
        record_of(
            GuideTrait,
            row,
            kind=kind,
            quotations=tuple(db.records(TraitQuotation, quoted, row["id"])),
        )
        for row in db.rows(sql, space_id, kind or "")
    ]


def pieces_at_study(db: Db, space_id: str, kind: Kind | None) -> int | None:
    """None if there has been no study."""
    sql = "SELECT pieces FROM studies WHERE space_id = ? AND kind = ?"
    found: int | None = db.value(sql, space_id, kind or "")
    return found


def put_study(
    db: Db, space_id: str, kind: Kind | None, pieces: int, traits: Iterable[GuideTrait]
) -> None:
    """The new traits take the place of those that the writer has not answered."""
    scope = (space_id, kind or "")
    db.run("INSERT OR REPLACE INTO studies VALUES (?, ?, ?)", *scope, pieces)
    db.run("DELETE FROM traits WHERE space_id = ? AND kind = ? AND state = 'proposed'", *scope)
    for one in traits:
        sql = "INSERT INTO traits VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        db.run(sql, one.id, *scope, one.aspect, one.text, one.proposed, one.state, one.studied)
        quoted = ((one.id, quotation.source_id, quotation.text) for quotation in one.quotations)
        db.run_many("INSERT INTO trait_quotations VALUES (?, ?, ?)", quoted)


def answer(db: Db, trait_id: str, state: TraitState, text: str | None = None) -> bool:
    """False if there is no such trait."""
    sql = "UPDATE traits SET state = ?, text = coalesce(?, text) WHERE id = ? RETURNING id"
    return bool(db.rows(sql, state, text, trait_id))


def keep_only(db: Db, source_id: str, text: str) -> None:
    """Drops the quotations that a piece no longer has."""
    sql = "SELECT rowid, text FROM trait_quotations WHERE source_id = ?"
    for number, quotation in db.rows(sql, source_id):
        if not as_written(quotation, prose(text), least_words=1):
            db.run("DELETE FROM trait_quotations WHERE rowid = ?", number)
