"""Putting a picture into a draft, and finding the pictures that a text shows."""

from functools import partial
from pathlib import Path

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.lime import Lime
from lime_desktop.core.errors import file_errors
from lime_desktop.drafts import picture_store
from lime_desktop.text.markdown.formatting import last_footnote
from lime_desktop.text.markdown.picture_names import names_in


def add(lime: Lime, draft: OpenDraft, content: bytes, called: str) -> str:
    """Returns the address that shows it. `called` names it in an error."""
    from lime_desktop.importers.formats.pictures import for_a_page

    bare = for_a_page(content, Path(called))
    with draft.lock, lime.vault.write() as db:
        draft.put(db)
        return picture_store.add(db, draft.draft.id, bare)


def add_file(lime: Lime, draft: OpenDraft, path: Path) -> str:
    with file_errors(path):
        return add(lime, draft, path.read_bytes(), str(path))


def from_rich_text(
    lime: Lime, draft: OpenDraft, html: str, plain: str, page: str
) -> tuple[str, int]:
    """Markdown to paste into `page`, and how many pictures it only pointed to and left out."""
    from lime_desktop.importers.pasted_markup import as_markdown

    return as_markdown(html, plain, last_footnote(page), partial(add, lime, draft, called="<img>"))


def shown_in(lime: Lime, space_id: str, text: str) -> dict[str, bytes]:
    """Each is a PNG, JPEG or GIF, by its address."""
    with lime.vault.read() as db:
        return picture_store.named(db, space_id, names_in(text))
