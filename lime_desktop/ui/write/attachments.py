"""The files, items and images that are attached to the open draft."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from lime_desktop.app.drafts import attaching
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.library import library
from lime_desktop.app.library.library import ItemDetails
from lime_desktop.app.stories import stories
from lime_desktop.drafts.attachment_store import Use
from lime_desktop.memory.store.sources import Source
from lime_desktop.ui.state.views import Section, SessionView
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets import pickers
from lime_desktop.ui.widgets.basics import Button, Elided, Part, column, frame, refill, row
from lime_desktop.ui.widgets.choosers import Choice, MenuButton, add_item
from lime_desktop.ui.widgets.thumbnail import Thumbnail

_RECENT = 6

_Group = tuple[str, Use, list[ItemDetails]]
"""A title, a use and the items under it. A story's fragments come and go together."""


class Attachments(Section):
    changed = Signal()

    def __init__(self, host: SessionView, draft: Callable[[], OpenDraft]) -> None:
        super().__init__(host)
        self._draft = draft
        self.ids: tuple[str, ...] = ()
        self._recent: list[Source] = []
        self._chips = column(gap=0)
        self.setLayout(self._chips)
        self.button = MenuButton(tr("Attach"), self._fill_menu, "icon", "clip")
        self.session.library_changed.connect(self.reload)
        self.hide()

    def attach(self, sources: Sequence[Source], use: Use = Use.FACTS) -> None:
        self._change(attaching.attach, [source.id for source in sources], use)

    def describe(self, source_id: str, then: Callable[[], object] = bool) -> None:
        from lime_desktop.ui.dialogs.describe_image import describe

        describe(self, source_id, then)

    def reload(self) -> None:
        lime, space_id, draft_id = self.lime, self.space_id, self._draft().draft.id

        def load() -> tuple[list[_Group], list[Source]]:
            groups: dict[str, _Group] = {}
            for one in attaching.attachments(lime, draft_id):
                entry = library.show(lime, one.source_id)
                whole = stories.holding(lime, one.source_id) or entry.source
                groups.setdefault(whole.id, (whole.title, one.use, []))[2].append(entry)
            return [*groups.values()], library.recent_images(lime, space_id, _RECENT)

        self.run.quick(load, self.run.latest(self._show))

    def _change(self, work: Callable[..., None], *values: object) -> None:
        self.run.quick(partial(work, self.lime, self._draft(), *values))
        self.reload()

    def _show(self, found: tuple[list[_Group], list[Source]]) -> None:
        groups, self._recent = found
        self.ids = tuple(entry.source.id for _, _, entries in groups for entry in entries)
        refill(self._chips, *(self._chip(*group) for group in groups))
        self.setVisible(bool(groups))
        self.changed.emit()

    def _chip(self, title: str, use: Use, entries: list[ItemDetails]) -> QWidget:
        entry, sources = entries[0], [one.source for one in entries]
        parts: list[Part] = [Elided(title, "section"), None]
        if entry.thumbnail:
            parts.insert(0, Thumbnail(entry.thumbnail, title, 36, 24))
        if entry.source.is_image and entry.features is None:
            describe = partial(self.describe, entry.source.id)
            parts.append(Button(tr("Describe it"), describe, "tiny_link"))
        name = tr("What to take from “{title}”", title=title)
        parts.append(Choice(name, names.uses(), use, partial(self.attach, sources), "tiny"))
        remove = partial(self._change, attaching.detach, [source.id for source in sources])
        return frame(row(*parts, Button(tr("Remove"), remove, "icon", "close"), gap=2))

    def _fill_menu(self, menu: QMenu) -> None:
        add_item(menu, tr("A file from this computer…"), self._pick)
        add_item(menu, tr("Something from the Library…"), self._search)
        menu.addSeparator()
        for image in self._recent:
            add_item(menu, image.title, partial(self.attach, [image]), image.id in self.ids)

    def _search(self) -> None:
        from lime_desktop.ui.dialogs.attach_items import AttachSheet

        AttachSheet(self, self.session, lambda source, use: self.attach([source], use))

    def _pick(self) -> None:
        for path in pickers.pick_files(self, tr("A file from this computer…"), ""):
            attach = partial(attaching.attach_file, self.lime, self._draft(), path)
            self.run.long(attach, self._attached_a_file)

    def _attached_a_file(self, _: None) -> None:
        self.notice.tell(
            tr("The file is kept in the Library’s archive. Other drafts leave it alone.")
        )
        self.session.library_changed.emit()
