"""A draft's versions in the vault. Its text is its last version.

Long versions share the chunks that they have in common, so an edit stores little.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import blake2b

from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts import picture_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.authorship import Author, Authored
from lime_desktop.drafts.store import Draft
from lime_desktop.text.chunks import chunks
from lime_desktop.vault.database import Db, Row
from lime_desktop.vault.records import record_of

_STORED_WHOLE = 6000


@dataclass(frozen=True)
class Version:
    id: str
    action: Action
    at: datetime
    content: Authored
    request: str = ""
    complete: bool = True
    brief_id: str | None = None
    number: int = 0
    """The version's position in the draft, from 1; 0 until it is stored."""


def put(db: Db, draft: Draft, version: Version, now: datetime) -> tuple[Draft, Version]:
    """Add the version as the draft's last, or update it if it is stored already."""
    text = version.content.text
    if version.action is not Action.ANSWER:
        draft = replace(draft, title=draft_store.title_for(draft, text))
    draft_store.put(db, draft, now)
    earlier = db.value("SELECT chunks FROM versions WHERE id = ?", version.id) or ""
    digests = _put_chunks(db, draft.id, text) if len(text) > _STORED_WHOLE else []
    number = db.value(
        "INSERT INTO versions VALUES "
        "(?1, ?2, (SELECT coalesce(max(number), 0) + 1 FROM versions WHERE draft_id = ?2), "
        "?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT (id) "
        "DO UPDATE SET complete = ?6, authors = ?8, text = ?9, chunks = ?10 RETURNING number",
        *(version.id, draft.id, version.action, version.request, version.at.isoformat()),
        *(version.complete, version.brief_id, _runs(version.content)),
        *("" if digests else text, "".join(f"{digest} " for digest in digests)),
    )
    _drop_unused(db, draft.id, {*earlier.split()} - {*digests})
    picture_store.adopt(db, draft, text)
    return draft, replace(version, number=number)


def of(db: Db, draft_id: str, limit: int = -1, answers: bool = False) -> list[Version]:
    """Newest first. `answers` includes the models' raw replies."""
    rows = db.rows(
        "SELECT * FROM versions WHERE draft_id = ? AND (? OR action != ?) "
        "ORDER BY number DESC LIMIT ?",
        *(draft_id, answers, Action.ANSWER, limit),
    )
    sql = "SELECT text FROM version_chunks WHERE draft_id = ? AND digest = ?"
    digests = {digest for row in rows for digest in row["chunks"].split()}
    # After a repair, a chunk may be gone. The rest of its version still opens.
    texts = {digest: db.value(sql, draft_id, digest) or "" for digest in digests}
    return [_version(row, texts) for row in rows]


def text_of(db: Db, draft_id: str) -> str:
    return "".join(version.content.text for version in of(db, draft_id, 1))


def delete(db: Db, version_id: str) -> None:
    sql = "DELETE FROM versions WHERE id = ? RETURNING draft_id, chunks"
    for draft_id, digests in db.rows(sql, version_id):
        _drop_unused(db, draft_id, digests.split())


def _put_chunks(db: Db, draft_id: str, text: str) -> list[str]:
    stored = set(db.column("SELECT digest FROM version_chunks WHERE draft_id = ?", draft_id))
    digests = []
    for chunk in chunks(text):
        digests.append(digest := blake2b(chunk.encode(), digest_size=8).hexdigest())
        if digest not in stored:
            db.insert("version_chunks", draft_id=draft_id, digest=digest, text=chunk)
            stored.add(digest)
    return digests


def _drop_unused(db: Db, draft_id: str, digests: Iterable[str]) -> None:
    for digest in digests:
        db.run(
            "DELETE FROM version_chunks WHERE draft_id = ?1 AND digest = ?2 AND NOT EXISTS "
            "(SELECT 1 FROM versions WHERE draft_id = ?1 AND instr(chunks, ?2))",
            *(draft_id, digest),
        )


def _runs(content: Authored) -> str:
    """Authors as runs of characters: "m120w7m43"."""
    return "".join(f"{author}{len(text)}" for author, text in content.spans())


def _version(row: Row, texts: dict[str, str]) -> Version:
    text = row["text"] + "".join(texts[digest] for digest in row["chunks"].split())
    runs = re.findall(r"(\D)(\d+)", row["authors"])
    content = Authored(text, "".join(letter * int(count) for letter, count in runs))
    if len(content.authors) != len(text):  # Words of unknown authorship must not teach voice.
        content = Authored.by(Author.MODEL, text)
    return record_of(Version, row, content=content)
