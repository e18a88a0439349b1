"""Taking everything, or one space, out of the vault as a zip that imports back whole."""

import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import count, islice
from pathlib import Path, PurePosixPath
from threading import Event

from lime_desktop.app.lime import Lime
from lime_desktop.core.errors import Cancelled
from lime_desktop.drafts import picture_store, version_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.importers import space_archive
from lime_desktop.importers.space_archive import Folder, Record
from lime_desktop.memory.store import images, sources, spaces
from lime_desktop.memory.store.sources import Form
from lime_desktop.memory.store.spaces import Space
from lime_desktop.text.markdown.picture_names import names_in
from lime_desktop.vault import atomic_files, meta, space_tables
from lime_desktop.vault.database import Db

# With more files than this, a zip could pass the limit on those that Lime imports.
MOST_COPIES = 100_000

_Copy = tuple[str, str, str, str | bytes]
"""A folder, a name, a suffix and the content."""


@dataclass(frozen=True)
class Exported:
    path: Path
    spaces: int
    items: int
    drafts: int


def export(
    lime: Lime,
    path: Path,
    space_id: str | None = None,
    progress: Callable[[int], None] = lambda _: None,
    cancel: Event | None = None,
) -> Exported:
    """Of every space, if none is given. Progress is a count of records. A stop leaves no file."""
    done = count(1)

    def watched(records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            if cancel and cancel.is_set():
                raise Cancelled
            progress(next(done))
            yield record

    with (
        lime.vault.read() as db,
        atomic_files.replacing(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        chosen = [space for space in spaces.every(db) if space_id in (None, space.id)]
        folders = [Folder(archive, f"{n:03} {space.name}") for n, space in enumerate(chosen, 1)]
        for folder, space in zip(folders, chosen, strict=True):
            about = {"exported_at": lime.clock().isoformat(), "space": asdict(space)}
            has_companion = space_id is None and space.is_personal
            for table, records in _records(db, space, chosen, has_companion):
                folder.write_records(table, watched(records))
            for copy in islice(_copies(db, space), MOST_COPIES // len(chosen)):
                folder.write_copy(*copy)
            folder.finish(
                about | ({"user_id": meta.get(db, meta.USER_ID)} if has_companion else {})
            )
    items, written = (
        sum(f.counts[table] for f in folders) for table in (space_archive.ITEMS, "drafts")
    )
    return Exported(path, len(chosen), items, written)


def _records(
    db: Db, space: Space, among: Sequence[Space], has_companion: bool
) -> Iterator[tuple[str, Iterable[Record]]]:
    yield space_archive.ITEMS, sources.as_records(db, space.id)
    for table in (
        *space_tables.SPACE_TABLES,
        *(space_tables.COMPANION_TABLES if has_companion else ()),
    ):
        yield table, space_tables.read(db, table, space.id, [one.id for one in among])


def _draft_copies(db: Db, space: Space) -> Iterator[_Copy]:
    """A draft with pictures is Markdown, and has them at the addresses in its text."""
    written = set()
    for number, draft in enumerate(draft_store.recent(db, space.id, -1), 1):
        folder = "drafts/bin" if draft.binned_at else "drafts"
        for text in (version.content.text for version in version_store.of(db, draft.id, 1)):
            pictures = picture_store.named(db, space.id, names_in(text))
            for address, content in pictures.items():
                if (path := PurePosixPath(folder, address)) not in written:
                    written.add(path)
                    yield str(path.parent), path.stem, path.suffix, content
            yield folder, f"{number} {draft.title}", ".md" if pictures else ".txt", text


def _copies(db: Db, space: Space) -> Iterator[_Copy]:
    """As plain text, in which nothing is markup. The turns of chats get none."""
    yield from _draft_copies(db, space)
    pieces = (piece for piece in sources.select(db, space.id, Form.PIECE) if not piece.thread)
    for number, piece in enumerate(pieces, 1):
        name = f"{piece.at.date()} {number} {piece.title}"
        if piece.is_image:
            original = images.original(db, piece.id)
            yield "images", name, images.suffix_of(original), original
        else:
            yield f"library/{piece.authorship}", name, ".txt", sources.text_of(db, piece.id)
