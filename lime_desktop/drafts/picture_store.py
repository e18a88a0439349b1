"""The pictures on drafts' pages. One stays for as long as its draft, for the earlier versions."""

from collections.abc import Iterable

from lime_desktop.drafts.store import Draft
from lime_desktop.text.markdown.picture_names import name_for, names_in
from lime_desktop.vault.database import Db

_IN_THE_SPACE = (
    "FROM pictures JOIN drafts d ON d.id = draft_id WHERE d.space_id = ?1 AND pictures.name = ?2"
)


def add(db: Db, draft_id: str, content: bytes) -> str:
    name = name_for(content)
    db.run("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", draft_id, name, content)
    return name


def named(db: Db, space_id: str, names: Iterable[str]) -> dict[str, bytes]:
    """Those that the space has, by name."""
    found = {name: db.value(f"SELECT content {_IN_THE_SPACE}", space_id, name) for name in names}
    return {name: content for name, content in found.items() if content}


def adopt(db: Db, draft: Draft, text: str) -> None:
    """Give the draft its own copy of each picture that came with text from another draft."""
    own = set(db.column("SELECT name FROM pictures WHERE draft_id = ?", draft.id))
    for content in named(db, draft.space_id, set(names_in(text)) - own).values():
        add(db, draft.id, content)
