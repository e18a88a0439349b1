"""The line under the request: where it will go, and about what it will cost."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.models import routes
from lime_desktop.app.models.routes import RouteForecast
from lime_desktop.core.vocabulary import Why
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import dotted, language, tr
from lime_desktop.ui.widgets.basics import label, one_shot_timer, tooltip, wide_row
from lime_desktop.ui.widgets.choosers import MenuButton, add_item


class Destination(QFrame):
    wants_preview = Signal()

    def __init__(self, session: Session, draft: Callable[[], OpenDraft]) -> None:
        super().__init__()
        self._session, self._draft = session, draft
        self._run = session.runner(self, session.trouble.emit)
        self._forecast: RouteForecast | None = None
        self.text = label(look="small")
        self.options = MenuButton(tr("Options"), self._fill_menu, "tiny")
        self.setLayout(wide_row(self.text, margins=(6, 0, 0, 0)))
        # Changes come in bursts, and the first look at the prices must wait for the first paint.
        self._pause = one_shot_timer(self, 100, self._load)
        for changed in (
            *(session.preferences_changed, session.cloud_changed, session.library_changed),
            *(session.drafts_changed, session.installer.changed),
        ):
            changed.connect(self.refresh)
        self.refresh()

    @property
    def says_nothing_is_sent(self) -> bool:
        route = self._forecast.route if self._forecast else None
        return route is not None and (route.is_barred or not route.leaves)

    @property
    def private_draft_id(self) -> str | None:
        """The id of the current draft, if it is private."""
        return self._forecast.draft_id if self._forecast and self._forecast.private else None

    def refresh(self) -> None:
        if not self._pause.isActive():
            self._pause.start()

    def set_private(self, private: bool, then: Callable[[], object] = bool) -> None:
        def done(_: None) -> None:
            self._session.library_changed.emit()
            then()

        self._run.quick(partial(self._draft().set_private, private), done)

    def _load(self) -> None:
        session, show = self._session, self._run.latest(self._show)
        about = (session.lime, self._draft(), session.preferences.drafting_mode)
        # Wait for pending saves, then run on another thread so as not to delay the next.
        self._run.quick(bool, lambda _: self._run.long(lambda: routes.forecast(*about), show))

    def _show(self, forecast: RouteForecast) -> None:
        self._forecast, route = forecast, forecast.route
        model, cause = route.model, route.passed_over or route.refusal
        self.text.setText(self._line(forecast))
        hint = dotted(model.title if model else "", cause.explain(language()) if cause else "")
        self.text.setToolTip(tooltip(hint or self.text.text()))

    def _line(self, forecast: RouteForecast) -> str:
        route = forecast.route
        if route.model is None:
            if self._session.installer.running:
                return tr("The writing model is downloading.")
            return tr("No writing model yet. Get one in Settings.")
        if route.refusal and route.is_barred:
            return route.refusal.explain(language())
        outside = tr("searches your outside source") if forecast.asks_outside else None
        if route.leaves:
            where = tr("To {name}", name=route.provider)
            asks = tr("Lime asks first") if route.awaits_consent else None
            cost = names.typical_cost(forecast.option, self._session.currency, brief=True)
            return dotted(where, route.model.title, cost, asks, outside)
        if outside:
            return dotted(tr("On this computer"), outside)
        if self._session.space.local_only:
            return tr("This space stays on this computer.")
        why = Why.PRIVATE if forecast.private else route.why
        reason = names.reasons()[why] if route.passed_over or forecast.private else None
        here = tr("On this computer. Nothing is sent.")
        return tr("{reason}, so nothing is sent.", reason=reason) if reason else here

    def _fill_menu(self, menu: QMenu) -> None:
        session, forecast = self._session, self._forecast
        offline = session.preferences.offline
        if forecast and forecast.route.leaves:
            add_item(menu, tr("See what would be sent…"), self.wants_preview.emit)
        private = bool(forecast and forecast.private)
        keep = partial(self.set_private, not private)
        add_item(menu, tr("Keep this draft on this computer"), keep, private)
        add_item(menu, tr("Work offline"), lambda: session.prefer(offline=not offline), offline)
        menu.addSeparator()
        add_item(menu, tr("Choose models…"), lambda: session.wants_page.emit("settings"))
