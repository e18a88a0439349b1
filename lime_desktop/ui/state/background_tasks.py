"""Long work that carries on whichever page is showing: installing, importing, indexing."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from threading import Event
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from lime_desktop.app.jobs import background_reading, consolidating, indexing
from lime_desktop.app.jobs.runner import JobProgress
from lime_desktop.app.library import import_preview, importing
from lime_desktop.app.library.library import Filing
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import consent, local_models
from lime_desktop.app.vault import backups, space_export
from lime_desktop.core.errors import LimeError
from lime_desktop.importers.folders_and_zips import NO_HINTS, Hints
from lime_desktop.inference.catalogue import ModelRole
from lime_desktop.inference.installing import InstallStep
from lime_desktop.memory.upkeep.upkeep_logs import Consolidation
from lime_desktop.ui.state.operations import Runner
from lime_desktop.ui.widgets.basics import one_shot_timer

P = TypeVar("P")
R = TypeVar("R")

_REPORT_SECONDS = 0.1
_IDLE_SECONDS, _BATCH_SECONDS = 90, 60
_FIRST_BACKUP_SECONDS, _NEXT_BACKUP_SECONDS = 30, 10 * 60


class BackgroundTask(QObject, Generic[P, R]):
    """One run at a time, with its latest progress and how the last run ended."""

    changed = Signal()
    finished = Signal()

    def __init__(self, lime: Lime, runner: Runner, parent: QObject) -> None:
        super().__init__(parent)
        self._lime, self._run = lime, runner
        self._cancel = Event()
        self.running = False
        self.progress: P | None = None
        self.result: R | None = None
        self.error: LimeError | None = None

    def stop(self) -> None:
        self._cancel.set()

    def _start(self, work: Callable[[Callable[[P], None], Event], R]) -> None:
        if self.running:
            return
        self.running, self.progress, self.result, self.error = True, None, None, None
        cancel = self._cancel = Event()
        notify: Callable[[None], None] = self._run.relay(lambda _: self.changed.emit())
        reported = 0.0

        def report(progress: P) -> None:
            nonlocal reported
            self.progress = progress
            if time.monotonic() - reported >= _REPORT_SECONDS or self._is_milestone(progress):
                reported = time.monotonic()
                notify(None)

        self._run.long(lambda: work(report, cancel), self._end, lambda e: self._end(None, e))
        self.changed.emit()

    def _is_milestone(self, progress: P) -> bool:
        return False

    def _end(self, result: R | None, error: LimeError | None = None) -> None:
        self.running, self.progress, self.result = False, None, result
        self.error = None if error and error.code == "stopped" else error
        self.changed.emit()
        self.finished.emit()


class Installer(BackgroundTask[InstallStep, local_models.Installed]):
    def install(self, name: str | None) -> None:
        lime = self._lime
        self._start(
            lambda report, cancel: local_models.install(
                lime.places, name, report, cancel, consent.proxy(lime)
            )
        )

    def adopt(self, file: Path, role: ModelRole) -> None:
        places, preferences = self._lime.places, self._lime.preferences
        self._start(
            lambda report, cancel: local_models.Installed(
                (local_models.add(places, preferences, file, report, cancel, role),)
            )
        )

    def _is_milestone(self, progress: InstallStep) -> bool:
        return not progress.done


class Importer(BackgroundTask[importing.Progress, importing.ImportReport]):
    space_id = ""
    """Where the last import went."""

    def dismiss(self) -> None:
        if not self.running:
            self.result = self.error = None
            self.changed.emit()

    def start_import(
        self,
        paths: Sequence[Path],
        filing: Filing,
        choices: importing.Choices | None = None,
        hints: Hints = NO_HINTS,
    ) -> None:
        self.space_id = self.space_id if self.running else filing.space_id
        work = partial(importing.import_paths, self._lime, paths, filing)
        self._start(partial(work, choices=choices, hints=hints))


class Previewer(BackgroundTask[importing.Progress, import_preview.Preview]):
    def look_through(self, paths: Sequence[Path], hints: Hints) -> None:
        self._start(partial(import_preview.preview, paths, hints=hints))


class Exporter(BackgroundTask[int, space_export.Exported]):
    def export(self, path: Path, space_id: str | None) -> None:
        self._start(partial(space_export.export, self._lime, path, space_id))


class Indexer(BackgroundTask[JobProgress, int]):
    def __init__(self, lime: Lime, runner: Runner, parent: QObject) -> None:
        super().__init__(lime, runner, parent)
        self._run_again = False
        self.finished.connect(self._catch_up)

    def wake(self) -> None:
        self._run_again = self.running
        self._start(partial(indexing.index, self._lime, background=True))

    def _catch_up(self) -> None:
        if self._run_again and not self._cancel.is_set():
            self.wake()


class Consolidator(BackgroundTask[JobProgress, Consolidation]):
    """It begins once the writer has left Lime alone for a while, and stops when they are back."""

    def __init__(self, lime: Lime, runner: Runner, parent: QObject) -> None:
        super().__init__(lime, runner, parent)
        self._idle = one_shot_timer(self, _IDLE_SECONDS * 1000, partial(self.begin, True))

    def begin(self, background: bool = False) -> None:
        self._start(partial(consolidating.consolidate, self._lime, background=background))

    def postpone(self) -> None:
        super().stop()
        self._idle.start()

    def stop(self) -> None:
        super().stop()
        self._idle.stop()


class BackgroundReader(BackgroundTask[None, bool]):
    """It waits until edits, rules and notes have stopped coming, and reads them as one batch."""

    def __init__(
        self, lime: Lime, runner: Runner, space_id: Callable[[], str], parent: QObject
    ) -> None:
        super().__init__(lime, runner, parent)
        self._space_id = space_id
        self._idle = one_shot_timer(self, _BATCH_SECONDS * 1000, self.begin)

    def soon(self) -> None:
        self._idle.start()

    def begin(self) -> None:
        read = partial(background_reading.read, self._lime, self._space_id())
        self._start(lambda _, cancel: read(cancel))

    def stop(self) -> None:
        super().stop()
        self._idle.stop()


class BackupScheduler(BackgroundTask[None, object]):
    """Backs up when that is due, or when asked. What is asked for meanwhile waits its turn."""

    trouble = Signal(LimeError)

    def __init__(self, lime: Lime, runner: Runner, parent: QObject) -> None:
        super().__init__(lime, runner, parent)
        self._waiting: list[Callable[[Lime], object]] = []
        self._told = ""
        self._clock = QTimer(self)
        self._clock.timeout.connect(self.back_up_if_due)
        self._clock.start(_FIRST_BACKUP_SECONDS * 1000)
        self.finished.connect(self._start_next)

    def back_up_if_due(self) -> None:
        self._clock.start(_NEXT_BACKUP_SECONDS * 1000)
        self._queue(backups.back_up_if_due)

    def back_up(self) -> None:
        self._queue(backups.back_up)

    def move_to(self, folder: Path) -> None:
        self._queue(partial(backups.move_to, folder=folder))

    def replace_all(self) -> None:
        def replace_all(lime: Lime) -> None:
            for folder in backups.replace_all(lime).out_of_reach:
                raise LimeError("backups_out_of_reach", path=folder)

        self._told = ""
        self._queue(replace_all)

    def stop(self) -> None:
        self._clock.stop()

    def _queue(self, work: Callable[[Lime], object]) -> None:
        if self.running:
            self._waiting.append(work)
        else:
            self._start(lambda _, __: work(self._lime))

    def _start_next(self) -> None:
        """A folder that stays unplugged is mentioned once, and not every ten minutes."""
        told, self._told = self._told, self.error.code if self.error else ""
        if self.error and self.error.code != told:
            self.trouble.emit(self.error)
        if self._waiting:
            self._queue(self._waiting.pop(0))
