"""How an import is going, and then its true counts, with a way to take it back."""

from functools import partial

from PySide6.QtWidgets import QFrame

from lime_desktop.app.library.import_preview import Preview
from lime_desktop.app.library.importing import ImportReport, Progress
from lime_desktop.app.voice import guide
from lime_desktop.app.voice.guide import Guide
from lime_desktop.ui.library.past_imports import undo_import
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import Panel
from lime_desktop.ui.text.translation import counted, in_a_row, language, listed, tr
from lime_desktop.ui.widgets.basics import Button, Part, column, label, progress_bar, row
from lime_desktop.ui.widgets.notice import Notice, Remedy
from lime_desktop.ui.widgets.sheets import Sheet


class ImportProgress(QFrame):
    def __init__(self, *controls: Part) -> None:
        super().__init__()
        self._bar, self._count = progress_bar(tr("Reading…")), label(look="small", wrap=False)
        self.setLayout(row(self._count, self._bar, *controls))

    def follow(self, is_running: bool, progress: Progress | None) -> None:
        self.setVisible(is_running)
        self._bar.setRange(0, progress.files if progress and progress.files > 2 else 0)
        self._bar.setValue(progress.files_done if progress else 0)
        so_far = progress and counted("Read 1 item", "Read {count} items", progress.items)
        self._count.setText(so_far or tr("Reading…"))


class ImportStatus(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._meter = ImportProgress(Button(tr("Stop"), session.importer.stop, "tiny"))
        self.setLayout(column(self._meter, self.notice))
        session.importer.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        importer = self.session.importer
        self._meter.follow(importer.running, importer.progress)
        self.notice.hide()
        if importer.space_id != self.space_id:
            return
        if importer.error:
            self.notice.fail(importer.error)
        elif importer.result:
            self._report(report := importer.result)
            self.run.quick(
                partial(guide.of, self.lime, self.space_id), partial(self._offer_study, report)
            )

    def _offer_study(self, report: ImportReport, found: Guide) -> None:
        if found.is_due and report.imported and report is self.session.importer.result:
            self._report(
                report, (tr("Study my writing"), partial(self.session.wants_page.emit, "study"))
            )

    def _report(self, report: ImportReport, *offers: Remedy) -> None:
        there = counted("1 was already here.", "{count} were already here.", report.skipped)
        updated = counted(
            "1 has its text read afresh.", "{count} have their text read afresh.", report.updated
        )
        waiting = counted("1 waits in the Inbox.", "{count} wait in the Inbox.", report.to_review)
        parts = [
            tr("Stopped.") if report.stopped else "",
            tr("Restored {names}.", names=listed(report.restored)) if report.restored else "",
            counted("Added 1 item.", "Added {count} items.", report.imported),
            there if report.skipped else "",
            updated if report.updated else "",
            waiting if report.to_review else "",
        ]
        undo = (tr("Undo"), partial(undo_import, self, report.id))
        tell_failures(
            self.notice, parts, report, *offers, *([undo] if report.can_be_undone else [])
        )


def tell_failures(
    notice: Notice, first: list[str], found: ImportReport | Preview, *remedies: Remedy
) -> None:
    """One failure is explained in place. More, and the files passed over, are named in a sheet."""
    failed, ignored = found.failed, found.ignored

    def explain() -> None:
        reasons = (f"{one.path.name}: {one.error.explain(language())}" for one in failed)
        why = tr("Not writing, in a format that Lime does not read, or about other people:")
        passed = ["\n".join([why, *(path.name for path in ignored)])] if ignored else []
        Sheet(notice, tr("What could not be read"), 640).present_text(
            "\n\n".join([*reasons, *passed])
        )

    count = counted("1 could not be read.", "{count} could not be read.", len(failed))
    reason = failed[0].error.explain(language()) if len(failed) == 1 else ""
    details = [(tr("See why"), explain)] if len(failed) > 1 or ignored else []
    aside = counted("1 file was passed over.", "{count} files were passed over.", len(ignored))
    text = in_a_row([*first, aside if ignored else "", count if failed else "", reason])
    notice.tell(text, *details, *remedies, problem=bool(failed))
