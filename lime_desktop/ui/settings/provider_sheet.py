"""Setting a provider up, in two steps: connect, then pick a model and try it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from lime_desktop.app.lime import Lime
from lime_desktop.app.models import connection_tests, job_models, providers
from lime_desktop.app.models.job_models import Option
from lime_desktop.app.models.providers import Setup
from lime_desktop.core.errors import LimeError
from lime_desktop.inference.cloud.provider_store import CloudModel, Provider
from lime_desktop.inference.model_speed import Pace
from lime_desktop.ui.settings.options import OptionList
from lime_desktop.ui.settings.provider_form import ProviderForm
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column, frame, label, progress_bar

T = TypeVar("T")


class ProviderSheet(SessionSheet):
    def __init__(self, parent: QWidget, session: Session, earlier: Provider | None = None) -> None:
        super().__init__(
            parent, session, earlier.name if earlier else tr("Add a cloud model"), 620, 580
        )
        self._earlier = earlier
        self._listed: list[Option] = []
        self.form = ProviderForm(earlier)
        self.options = OptionList(tr("Search, or type a model’s name"), session.currency)
        self._progress = progress_bar(tr("Connecting…"), endless=True)
        connects = tr("Connecting sends your key to that address, and none of your writing.")
        tests = tr("Costs are for a draft of 300 words. A test sends one fixed sentence.")
        self._steps = {
            frame(column(self.form, None, label(connects, "small"))): (
                Button(
                    tr("Go on without connecting"),
                    partial(self._load_models, providers.known_models),
                    "ghost",
                ),
                Button(tr("Connect"), self._connect, "primary"),
            ),
            frame(column(label(tests, "quiet"), self.options)): (
                Button(tr("Back"), partial(self._show_step, 0), "ghost"),
                Button(tr("Test it"), self._test),
                Button(tr("Save"), self._save, "primary"),
            ),
        }
        self._buttons = [button for buttons in self._steps.values() for button in buttons]
        self.form.submitted.connect(self._connect)
        for widget in (*self._steps, *self._buttons, self._progress):
            widget.hide()  # Or the sheet would open tall enough for both steps.
        self.present(column(*self._steps, self._progress, self.notice), *self._buttons)
        self._show_step(0)

    def _show_step(self, number: int) -> None:
        self.notice.hide()
        for place, (step, buttons) in sorted(
            enumerate(self._steps.items()), key=lambda s: s[0] == number
        ):
            for widget in (step, *buttons):
                widget.setVisible(place == number)
        (self.form, self.options)[number].setFocus()

    def _wait_for(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        def finish(then: Callable[[Any], object], result: object) -> None:
            self._set_busy(False)
            self.session.cloud_changed.emit()
            then(result)

        self.notice.hide()
        self._set_busy(True)
        self.run.long(work, partial(finish, done), partial(finish, self.notice.fail))

    def _set_busy(self, busy: bool) -> None:
        self._progress.setVisible(busy)
        for widget in (*self._steps, *self._buttons):
            widget.setEnabled(not busy)

    def _connect(self) -> None:
        self._load_models(partial(providers.list_models, cancel=self.closed))

    def _load_models(self, find: Callable[[Lime, Setup], list[CloudModel]]) -> None:
        lime, setup = self.lime, self.form.setup()
        self._wait_for(lambda: job_models.describe_option(lime, find(lime, setup)), self._offer)

    def _offer(self, options: list[Option]) -> None:
        self._listed, usual = options, self._earlier.model if self._earlier else None
        self._show_step(1)
        current = next((o for o in options if o.model and o.model.name == usual), None)
        self.options.show_options(options, current)
        if not options:
            self.notice.tell(tr("There is no list of models. Type the name that its pages give."))

    def _chosen(self) -> Setup | None:
        option, typed = self.options.list.current, self.options.search.text()
        try:
            price, context = self.options.own_price, self.options.own_context
        except LimeError as error:
            self.notice.fail(error)
            return None
        setup = self.form.setup(option.model.name if option and option.model else typed)
        return replace(setup, price=price, context=context or 0)

    def _test(self) -> None:
        def answered(pace: Pace | None) -> None:
            seconds = f"{pace.first_word_seconds:.1f}" if pace else ""
            timed = tr("It works. The first word came in {seconds} s.", seconds=seconds)
            self.notice.tell(timed if pace else tr("It works."))

        if setup := self._chosen():
            test = partial(connection_tests.try_model, self.lime, setup, self.closed)
            self._wait_for(test, answered)

    def _save(self) -> None:
        listed = [option.remote for option in self._listed if option.remote]
        if setup := self._chosen():
            self._wait_for(
                partial(providers.save, self.lime, setup, listed), lambda _: self.accept()
            )
