"""Whose book a space holds, and whether the writer has arranged its chapters."""

from dataclasses import dataclass

from lime_desktop.vault.database import Db


@dataclass(frozen=True)
class Narrator:
    name: str = ""
    """Empty for the writer."""
    born: int | None = None


def narrator(db: Db, space_id: str) -> Narrator:
    sql = "SELECT narrator AS name, born FROM books WHERE space_id = ?"
    return db.record(Narrator, sql, space_id) or Narrator()


def set_narrator(db: Db, space_id: str, who: Narrator) -> None:
    _set(db, space_id, narrator=who.name, born=who.born)


def is_arranged(db: Db, space_id: str) -> bool:
    return bool(db.value("SELECT arranged FROM books WHERE space_id = ?", space_id))


def set_arranged(db: Db, space_id: str, arranged: bool) -> None:
    _set(db, space_id, arranged=arranged)


def _set(db: Db, space_id: str, **columns: object) -> None:
    db.run("INSERT OR IGNORE INTO books (space_id) VALUES (?)", space_id)
    db.update("books", {"space_id": space_id}, **columns)
