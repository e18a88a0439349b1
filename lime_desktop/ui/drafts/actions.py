"""What can be done to a draft as a whole, alike from the sidebar, All drafts and the draft bar."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QMenu, QWidget

from lime_desktop.app.drafts import organising
from lime_desktop.drafts.store import Draft
from lime_desktop.ui.drafts import names
from lime_desktop.ui.drafts.title_field import ask_for_title
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.choosers import add_item
from lime_desktop.ui.widgets.notice import Remedy

T = TypeVar("T")


class DraftActions:
    """Their notices appear on whichever page is showing."""

    def __init__(self, owner: QWidget, session: Session, opens_copies: bool = True) -> None:
        self._owner, self._session, self._lime = owner, session, session.lime
        self._opens_copies = opens_copies

    def fill(self, menu: QMenu, draft: Draft, rename: Callable[[], object] | None = None) -> None:
        add_item(menu, tr("Rename…"), rename or partial(self.rename, draft), keys="F2")
        pin = partial(organising.pin, self._lime, draft.id, not draft.pinned)
        add_item(menu, tr("Unpin") if draft.pinned else tr("Pin"), partial(self._do, pin))
        statuses = menu.addMenu(tr("Status"))
        menu.aboutToHide.connect(statuses.deleteLater)
        self.fill_statuses(statuses, draft)
        add_item(menu, tr("Duplicate"), partial(self.duplicate, draft))
        archive = tr("Take out of the archive") if draft.archived else tr("Archive")
        add_item(menu, archive, partial(self.archive, draft))
        menu.addSeparator()
        add_item(menu, tr("Move to the bin"), partial(self.move_to_bin, draft))

    def fill_statuses(self, menu: QMenu, draft: Draft) -> None:
        for status, name in names.statuses().items():
            work = partial(organising.set_status, self._lime, draft.id, status)
            add_item(menu, name, partial(self._do, work), status is draft.status)

    def rename(self, draft: Draft) -> None:
        rename = partial(organising.rename, self._lime, draft.id)
        ask_for_title(self._owner, draft.title, lambda title: self._do(partial(rename, title)))

    def duplicate(self, draft: Draft) -> None:
        def made(copy: Draft) -> None:
            show = partial(self._session.wants_draft.emit, copy.id)
            if self._opens_copies:
                show()
            else:
                self._tell(
                    tr("Made a copy of “{title}”.", title=names.title(draft)), (tr("Open"), show)
                )

        self._session.wants_save.emit()
        self._do(partial(organising.duplicate, self._lime, draft.id), made)

    def archive(self, draft: Draft) -> None:
        def moved(_: object) -> None:
            if not draft.archived:
                told = tr(
                    "“{title}” is archived. A search still finds it.", title=names.title(draft)
                )
                self._tell(told, (tr("Undo"), partial(self._do, partial(move, False))))

        move = partial(organising.archive, self._lime, draft.id)
        self._do(partial(move, not draft.archived), moved)

    def move_to_bin(self, draft: Draft) -> None:
        work = partial(organising.move_to_bin, self._lime, draft.id)
        self._do(work, lambda _: self.tell_binned(draft), self._session.inbox_state.reload)

    def tell_binned(self, draft: Draft, after_undo: Callable[[], object] = bool) -> None:
        told = tr("“{title}” is in the bin.", title=names.title(draft))
        self._tell(told, (tr("Undo"), partial(self.restore, draft, after_undo)))

    def restore(self, draft: Draft, then: Callable[[], object] = bool) -> None:
        work = partial(organising.restore, self._lime, draft.id)
        self._do(work, lambda _: then(), self._session.inbox_state.reload)

    def _do(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] = bool,
        refresh: Callable[[], object] = bool,
    ) -> None:
        """`then` is dropped if the writer has gone to another space meanwhile."""
        session, space_id = self._session, self._session.space.id

        def done(result: T) -> None:
            session.drafts_changed.emit()
            refresh()
            if session.space.id == space_id:
                then(result)

        session.run.quick(work, done)

    def _tell(self, text: str, *remedies: Remedy) -> None:
        self._session.wants_notice.emit(text, remedies)
