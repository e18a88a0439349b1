"""Matching up the items, drafts and spaces that were salvaged from a damaged vault."""

from contextlib import suppress

import brotli

from lime_desktop.core.ids import new_id
from lime_desktop.memory.store import compression, spaces
from lime_desktop.memory.store.spaces import Space
from lime_desktop.vault.database import Db
from lime_desktop.vault.salvage import Gaps

_RECOVERED = "recovered"
_TITLES = {
    "sources": ("id", "SELECT title FROM sources WHERE id = ?"),
    "bodies": ("source", "SELECT title FROM sources WHERE number = ?"),
    "versions": ("draft_id", "SELECT title FROM drafts WHERE id = ?"),
}


def drop_incomplete(db: Db, gaps: Gaps) -> tuple[list[str], list[str]]:
    """Returns the texts that lost their item, and the titles of what lost its text."""
    old = {table: {row[0] for row in rows} for table, rows in gaps.filled.items()}
    texts = []
    sql = "SELECT source, brotli, source IN (SELECT number FROM sources) FROM bodies"
    for number, body, has_item in db.rows(sql):
        text = None
        with suppress(brotli.error, UnicodeDecodeError):
            text = compression.text_in(body)
        if text is None:
            db.run("DELETE FROM bodies WHERE source = ?", number)
        elif text.strip() and not has_item and number not in old.get("bodies", ()):
            texts.append(text)
    for version_id, torn in db.rows("SELECT id, text FROM versions WHERE instr(text, char(0))"):
        kept = torn.rstrip("\0")
        db.update("versions", {"id": version_id}, text=kept, authors=f"m{len(kept)}")
    for number, torn in db.rows(
        "SELECT rowid, text FROM version_chunks WHERE instr(text, char(0))"
    ):
        db.update("version_chunks", {"rowid": number}, text=torn.rstrip("\0"))
    lost = []
    for table, key, parts, whole in (
        ("sources", "number", "bodies", "source"),
        ("drafts", "id", "versions", "draft_id"),
    ):
        emptied = f"FROM {table} WHERE {key} NOT IN (SELECT {whole} FROM {parts})"
        if {table, parts} & gaps.tables:
            # One that only the backup had was deleted since, and is no loss.
            rows = db.rows(f"SELECT {key}, title {emptied}")
            lost += [title for name, title in rows if name not in old.get(table, ())]
            db.run(f"DELETE {emptied}")
    return texts, lost


def rehome_strays(db: Db) -> int:
    """Makes a space or a draft for whatever has lost its own. Returns how many had."""
    sql = "SELECT DISTINCT draft_id FROM versions WHERE draft_id NOT IN (SELECT id FROM drafts)"
    strays = 0
    for (draft_id,) in db.rows(sql):
        blank = {"title": "Recovered", "goal": "", "touched_seconds": 0}
        db.insert("drafts", id=draft_id, space_id=recovered_space(db), **blank)
        strays += 1
    for table in ("sources", "drafts"):
        sql = f"SELECT space_id, count(*) FROM {table} GROUP BY 1"
        for space_id, count in db.rows(f"{sql} HAVING space_id NOT IN (SELECT id FROM spaces)"):
            spaces.put(db, Space(space_id, f"Recovered {space_id[:4]}", True, False))
            strays += count
    return strays


def recovered_space(db: Db) -> str:
    """It stays on this computer, since nothing says where its contents belonged."""
    if not db.value("SELECT 1 FROM spaces WHERE id = ?", _RECOVERED):
        spaces.put(db, Space(_RECOVERED, f"Recovered {new_id()[:4]}", True, False))
    return _RECOVERED


def titles_from_backup(db: Db, gaps: Gaps) -> list[str]:
    titles = (
        db.value(sql, row[column])
        for table, (column, sql) in _TITLES.items()
        for row in gaps.filled.get(table, [])
    )
    return [title for title in dict.fromkeys(titles) if title is not None]
