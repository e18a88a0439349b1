"""The word index: which cells hold each term. Each space has its own terms."""

import unicodedata
from collections.abc import Iterable

import Stemmer

from lime_desktop.memory.store.cell_traits import tag
from lime_desktop.text.measure import count_han
from lime_desktop.text.terms import base_form, index_terms, query_terms
from lime_desktop.vault.database import Db

RECIPE = f"3 {Stemmer.version()} {unicodedata.unidata_version}"
"""Raise the number when cells or their terms are made another way, and vaults are rebuilt.

The index keeps no text, so a cell leaves it only if its terms can be made again exactly.
"""


def terms_of(text: str) -> list[str]:
    return [base_form(term) for term in index_terms(text)]


def search_terms(query: str) -> list[str]:
    return list(dict.fromkeys(map(base_form, query_terms(query))))


def add(db: Db, cell: int, space_id: str, terms: Iterable[str]) -> None:
    db.insert("cell_words", rowid=cell, terms=_entry(space_id, terms))


def remove(db: Db, cell: int, space_id: str, terms: Iterable[str]) -> None:
    db.insert("cell_words", cell_words="delete", rowid=cell, terms=_entry(space_id, terms))


def clear(db: Db) -> None:
    db.insert("cell_words", cell_words="delete-all")


def cells_with_term(db: Db, space_id: str, term: str, after: int, limit: int) -> str:
    """The numbers of the next cells that hold it, with commas between: rows would be slow."""
    sql = (
        "SELECT group_concat(rowid) FROM (SELECT rowid FROM cell_words(?) WHERE rowid > ? LIMIT ?)"
    )
    return db.value(sql, _phrase(space_id, term), after, limit) or ""


def cells_with_all_terms(db: Db, space_id: str, terms: Iterable[str], limit: int) -> list[int]:
    """Newest first."""
    wanted = " ".join(_phrase(space_id, base_form(term)) for term in terms)
    sql = "SELECT rowid FROM cell_words(?) ORDER BY rowid DESC LIMIT ?"
    return db.column(sql, wanted, limit)


def _entry(space_id: str, terms: Iterable[str]) -> str:
    prefix = f"{tag(space_id):08x}"
    return " ".join(prefix + term for term in dict.fromkeys(terms))


def _phrase(space_id: str, term: str) -> str:
    # Terms hold only letters and digits. A lone Chinese character is the start of a pair.
    return f'"{_entry(space_id, [term])}"' + "*" * (len(term) == 1 and count_han(term))
