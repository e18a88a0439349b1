"""Bringing files, folders and other programs' exports into the Library."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event

from lime_desktop.app.jobs import comparing
from lime_desktop.app.library import privacy
from lime_desktop.app.library.library import Filing, pack
from lime_desktop.app.library.reimporting import Reimport
from lime_desktop.app.lime import Lime
from lime_desktop.app.vault import space_import
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.importers import batch_store, files, offer_store, tracked_change_store
from lime_desktop.importers.folders_and_zips import NO_HINTS, Hints
from lime_desktop.importers.offer_store import Offer
from lime_desktop.importers.results import Failure, Find, Ignored, TextRole
from lime_desktop.importers.space_archive import SpaceArchive
from lime_desktop.memory.store import saving
from lime_desktop.memory.store.saving import Packed
from lime_desktop.vault.database import Db

# Small enough that an autosave never waits long for the vault.
_CELLS_PER_TRANSACTION = 300
_FOR_REVIEW = {
    TextRole.MEMORY: offer_store.OfferKind.MEMORY,
    TextRole.PREFERENCE: offer_store.OfferKind.RULE,
}

Choices = Mapping[bytes, Authorship]
"""Whose each line of a preview is, by its key. A line that is not here is left out."""


@dataclass
class ImportReport:
    id: str = field(default_factory=batch_store.new_id)
    imported: int = 0
    skipped: int = 0
    """Items that the space already had."""
    updated: int = 0
    """Those of them that an earlier version had read otherwise, and that now have today's text."""
    to_review: int = 0
    """What now waits in the Inbox."""
    left_out: int = 0
    restored: list[str] = field(default_factory=list)
    """The names of the spaces that came back from an export of Lime's own."""
    failed: list[Failure] = field(default_factory=list)
    ignored: list[Path] = field(default_factory=list)
    stopped: bool = False
    can_be_undone: bool = False
    """A restored space cannot be: its items keep the marks of their first imports."""


@dataclass(frozen=True)
class Progress:
    files_done: int
    files: int
    items: int


def import_paths(
    lime: Lime,
    paths: Sequence[Path],
    filing: Filing,
    progress: Callable[[Progress], None] = lambda _: None,
    cancel: Event | None = None,
    choices: Choices | None = None,
    hints: Hints = NO_HINTS,
) -> ImportReport:
    """A bad file or line costs only itself. What was saved before a stop or a failure stays."""
    reading, run = files.FileReader(paths, hints), _Import(lime, filing, choices, hints)
    report = run.report
    try:
        for _ in (step for found in reading for step in run.take(found)):
            if cancel and cancel.is_set():
                report.stopped = True
                break
            progress(Progress(reading.files_done, reading.files, report.imported + report.skipped))
        run.store()
        comparing.catch_up(lime.vault)
    except LimeError as error:  # The vault takes no more, so the rest would fail the same way.
        report.failed.append(Failure(lime.vault.path, error))
        report.stopped = True
    return report


class _Import:
    def __init__(self, lime: Lime, filing: Filing, choices: Choices | None, hints: Hints) -> None:
        self._lime, self._filing, self._choices = lime, filing, choices
        self._items: list[tuple[Packed, tracked_change_store.Redlines]] = []
        self._offers: list[Offer] = []
        self._cells = 0
        self._again = Reimport(lime, filing.space_id, hints)
        self.report = ImportReport()

    def take(self, found: files.Found) -> Iterator[None]:
        """Yields wherever the import may stop."""
        yield
        if isinstance(found, Failure):
            self.report.failed.append(found)
        elif isinstance(found, Ignored):
            self.report.ignored.append(found.path)
        elif isinstance(found, SpaceArchive):
            yield from self._restore(found)
        else:
            yield from self._save(*found)

    def store(self) -> None:
        with self._lime.vault.write() as db:
            added = sum(self._add(db, *waiting) for waiting in self._items)
            offered = sum(self._offer(db, offer) for offer in self._offers)
        self.report.imported += added
        self.report.to_review += offered
        self.report.can_be_undone |= bool(added or offered)
        self.report.skipped += len(self._items) + len(self._offers) - added - offered
        self._items, self._offers, self._cells = [], [], 0

    def _save(self, path: Path, find: Find) -> Iterator[None]:
        filing, now = self._filing_of(find), self._lime.clock()
        if filing is None:
            self.report.left_out += len(find.items)
            return
        for item in find.items:
            if sort := _FOR_REVIEW.get(find.role):
                self._offers.append(
                    offer_store.new(filing.space_id, sort, item.text, path.name, now)
                )
                self._cells += 1
            else:
                packed = self._again.reconciled(pack(item, filing, now), item, find)
                self.report.updated = self._again.updated
                self._items.append((packed, find.redlines))
                self._cells += _CELLS_PER_TRANSACTION if item.image else len(packed.cells)
            if self._cells >= _CELLS_PER_TRANSACTION:
                self.store()
                yield

    def _filing_of(self, find: Find) -> Filing | None:
        filing = self._filing
        usual = find.role.authorship(filing.authorship) if find.is_offered else None
        whose = usual if self._choices is None else self._choices.get(find.key)
        kind, private = filing.kind or find.kind, filing.private or find.is_private
        return replace(filing, authorship=whose, kind=kind, private=private) if whose else None

    def _add(self, db: Db, packed: Packed, changes: tracked_change_store.Redlines) -> bool:
        duplicate = batch_store.duplicate_of(db, packed)
        if duplicate is None:
            saving.add(db, packed, self._lime.clock(), self.report.id)
        elif packed.source.private:
            privacy.set_private_in(db, duplicate.id, True, self._lime.clock())
        if changes:
            tracked_change_store.put(db, (duplicate or packed.source).id, changes)
        return duplicate is None

    def _offer(self, db: Db, offer: Offer) -> bool:
        is_new = offer_store.find_duplicate(db, offer) is None
        if is_new:
            offer_store.add(db, offer, self.report.id)
        return is_new

    def _restore(self, archive: SpaceArchive) -> Iterator[None]:
        try:
            if self._choices is not None and archive.key not in self._choices:
                self.report.left_out += archive.items
                return
            for is_new in space_import.unpack(self._lime, archive):
                self.report.imported += is_new
                self.report.skipped += not is_new
                yield
            self.report.restored.append(archive.manifest.space.name)
        except LimeError as error:
            self.report.failed.append(Failure(archive.entry.path.parent, error))
