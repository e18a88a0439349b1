"""The blind test: two drafts of one request, with and without the writer's voice."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import Prepared
from lime_desktop.app.voice import progress
from lime_desktop.app.voice.progress import BlindTest, Tally
from lime_desktop.core.errors import LimeError
from lime_desktop.ui.dialogs.draft_consent import ConsentSheet
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text.translation import in_a_row, language, tr
from lime_desktop.ui.voice.chart import tally_line
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import Button, column, label, progress_bar, row
from lime_desktop.ui.widgets.fields import RequestField, read_only_field


class BlindTestSheet(SessionSheet):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, tr("Blind test"), 900, 640)
        self._test: BlindTest | None = None
        self._request = RequestField(tr("Request"), tr("What shall we write?"), lines=(1, 2))
        self._request.submitted.connect(self._prepare)
        self._go = Button(tr("Write both"), self._prepare, "primary")
        self._progress = progress_bar(tr("writing…"), endless=True)
        sides = (tr("Draft A"), tr("Draft B"))
        self._texts = [read_only_field(side) for side in sides]
        self._captions = [label(look="section") for _ in sides]
        self._choices = [
            *(
                Button(tr("{draft} is more like me", draft=s), partial(self._choose, n))
                for n, s in enumerate(sides)
            ),
            Button(tr("Neither"), partial(self._choose, None), "ghost"),
        ]
        for text in self._texts:
            text.setFont(theme.serif(15))
        about = tr(
            "One model writes your request twice: once with your voice and rules, and once without."
        )
        columns = (
            column(*parts)
            for parts in zip(self._captions, self._texts, self._choices, strict=False)
        )
        body = column(
            label(about, "quiet"),
            row(self._request, self._go),
            self._progress,
            row(*columns, gap=16),
            self.notice,
        )
        self.present(body, self._choices[-1], close=tr("Close"))
        self._show(None)
        self._request.setFocus()

    def _prepare(self) -> None:
        if not self._go.isEnabled():
            return
        lime, request = self.lime, self._request.text
        draft = OpenDraft.new(lime, self.space_id)

        def prepared(first: Prepared) -> None:
            if first.needs_a_look(frozenset()):
                self._set_busy(False)
                also = tr("A second request follows, with nothing of yours but the request itself.")
                ConsentSheet(
                    self, self.session, draft, first, partial(self._write, draft), keep_here, also
                )
            else:
                self._write(draft, first)

        def keep_here() -> None:
            self._set_busy(True)
            self.run.quick(partial(draft.set_private, True), lambda _: prepare())

        def prepare() -> None:
            self.run.long(partial(progress.prepare_blind_test, lime, draft, request), prepared)

        self._set_busy(True)
        prepare()

    def _write(self, draft: OpenDraft, approved: Prepared) -> None:
        self._show(None)
        self._set_busy(True)
        if told := approved.notices:
            self.notice.tell(in_a_row(one.explain(language()) for one in told))
        write = partial(progress.run_blind_test, self.lime, draft, approved, self.closed)
        self.run.long(write, self._show)

    def _show(self, test: BlindTest | None) -> None:
        self._test = test
        self._set_busy(False)
        self.notice.hide()
        for place, side in enumerate((tr("Draft A"), tr("Draft B"))):
            self._captions[place].setText(side)
            self._texts[place].setPlainText(test.texts[place] if test else "")
        for button in self._choices:
            button.setEnabled(test is not None)

    def _choose(self, place: int | None) -> None:
        assert self._test
        test = self._test

        def judged(tally: Tally) -> None:
            for side, caption in enumerate(self._captions):
                caption.setText(tr("With your voice") if side == test.voiced else tr("Without it"))
            self.notice.tell(tally_line(tally))
            self.session.inbox_state.reload()

        for button in self._choices:
            button.setEnabled(False)
        record = partial(progress.record_choice, self.lime, self.space_id, test, place)
        self.run.quick(record, judged)

    def _set_busy(self, busy: bool) -> None:
        self._progress.setVisible(busy)
        self._go.setEnabled(not busy)

    def fail(self, error: LimeError) -> None:
        self._set_busy(False)
        super().fail(error)
