"""Bringing files and folders into the Library."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from lime_desktop.app.library import Filing, pack
from lime_desktop.app.lime import Lime
from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.library import files
from lime_desktop.memory import saving
from lime_desktop.memory.saving import Packed

# Small enough that an autosave never waits long for the vault.
_CELLS_A_TRANSACTION = 300


@dataclass(frozen=True)
class Failure:
    path: Path
    error: LimeError


@dataclass
class Report:
    imported: int = 0
    skipped: int = 0
    """Items that the space already had."""
    failed: list[Failure] = field(default_factory=list)
    ignored: list[Path] = field(default_factory=list)
    stopped: bool = False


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
) -> Report:
    """A bad file or line costs only itself. What was saved before a stop or a failure stays."""
    found = files.find(paths)
    report, batch = Report(ignored=found.ignored), _Batch(lime)
    path = Path()
    try:
        for done, path in enumerate(found.files):
            for item in files.read(path):
                if cancel and cancel.is_set():
                    report.stopped = True
                    batch.store(report)
                    return report
                if isinstance(item, LimeError):
                    report.failed.append(Failure(path, item))
                elif batch.fill(pack(item, filing, lime.clock())):
                    batch.store(report)
                    progress(Progress(done, len(found.files), report.imported + report.skipped))
        batch.store(report)
    except LimeError as error:  # The vault takes no more, so the rest would fail the same way.
        report.failed.append(Failure(path, error))
        report.stopped = True
    return report


class _Batch:
    def __init__(self, lime: Lime) -> None:
        self._lime = lime
        self._id = new_id()
        self._waiting: list[Packed] = []

    def fill(self, packed: Packed) -> bool:
        """Add an item, and say whether it is time to store."""
        self._waiting.append(packed)
        cells = sum(len(waiting.cells) for waiting in self._waiting)
        return packed.image is not None or cells >= _CELLS_A_TRANSACTION

    def store(self, report: Report) -> None:
        added = 0
        with self._lime.vault.write() as db:
            for packed in self._waiting:
                if saving.twin_of(db, packed) is None:
                    saving.add(db, packed, self._lime.clock(), self._id)
                    added += 1
        report.imported += added
        report.skipped += len(self._waiting) - added
        self._waiting.clear()
