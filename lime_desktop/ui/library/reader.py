"""One item, open for reading and editing, with all that can be done to it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QStackedWidget

from lime_desktop.app.library import library, links
from lime_desktop.app.library.library import ItemDetails
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.memory.store.sources import Flag, Form, Source
from lime_desktop.ui.dialogs.change_date import offer_to_redate
from lime_desktop.ui.dialogs.forget_item import offer_to_forget
from lime_desktop.ui.dialogs.unsaved_text import report_unsaved
from lime_desktop.ui.library.connections import Connections
from lime_desktop.ui.library.item_extras import Extras
from lime_desktop.ui.state.text_size import TextSize
from lime_desktop.ui.state.views import Section, SessionView
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import counted, day, dotted, tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import Button, column, label, one_shot_timer, row, tooltip
from lime_desktop.ui.widgets.choosers import Choice, MenuButton, Segments, Toggle, add_item
from lime_desktop.ui.widgets.fields import TextField, line_field
from lime_desktop.ui.widgets.highlighter import Highlighter


class ItemView(Section):
    def __init__(self, host: SessionView) -> None:
        super().__init__(host)
        self.entry: ItemDetails | None = None
        self.is_being_edited = False
        """The writer is editing it, so it must stay open even if it stops matching the search."""
        self.title = line_field(tr("Title"))
        self.title.setProperty("look", "bare")
        self.title.setFont(theme.serif(23))
        self.body = TextField(tr("Text"), look="bare")
        TextSize(self.session, self.body)
        highlighter = Highlighter(self.body.document())
        self.body.cursorPositionChanged.connect(
            lambda: highlighter.follow_caret(self.body.textCursor().blockNumber())
        )
        self._whose = Choice(tr("Whose it is"), names.authorships(), Authorship.MINE, self._edited)
        self._kind = Choice(
            tr("Kind of writing"), names.kinds_or(tr("Any kind")), None, self._edited
        )
        self._facts = label(look="small", selectable=True)
        self._on = Toggle(tr("Use in drafts"), True, lambda on: self._flag("disabled", not on))
        self._private = Toggle(tr("Private"), False, self._set_private)
        self._private.setToolTip(tooltip(tr("A private item never leaves this computer.")))
        self._extras = Extras(self)
        tabs = {
            "text": tr("Text"),
            "history": tr("History"),
            "related": tr("Related"),
            "uses": tr("Why it was used"),
        }
        self._tabs = Segments(tabs, "text", lambda _: self._show_tab())
        self._connections, self._below = Connections(self), QStackedWidget()
        self._below.addWidget(self.body)
        self._below.addWidget(self._connections)
        self._write = Button(tr("Write from this"), self._write_from, "primary")
        more = MenuButton(tr("More"), self._fill_menu, "icon", "more")
        use = label(tr("Use in drafts"), "small", wrap=False)
        private = label(tr("Private"), "small", wrap=False)
        body = column(
            row(self._write, None, use, self._on, more),
            8,
            self.title,
            row(self._whose, self._kind, None, private, self._private),
            self._facts,
            self._extras,
            row(self._tabs, None),
            self._below,
            margins=(28, 16, 20, 16),
        )
        self.setLayout(body)
        # Longer than a draft's pause: each save indexes the whole item again.
        self._pause = one_shot_timer(self, 1500, lambda: self.leave(lambda: None))
        self.title.textEdited.connect(self._edited)
        self.body.textChanged.connect(self._edited)

    def show_entry(self, entry: ItemDetails) -> None:
        """Showing the same item again leaves what is being typed alone."""
        source, is_same = entry.source, self.entry and self.entry.source.id == entry.source.id
        has_caret = self.body.hasFocus() or self.title.hasFocus()
        is_typing = self._changes() or (has_caret and self.body.text.strip() == entry.text.strip())
        if not (is_same and is_typing):
            self.title.setText(source.title)
            self.title.setCursorPosition(0)
            if self.body.text != entry.text:
                self.body.setPlainText(entry.text)
            self._whose.show_value(source.authorship)
            self._kind.show_value(source.kind)
            self._pause.stop()
        self.entry, self.is_being_edited = entry, self.is_being_edited and bool(is_same)
        self._on.setChecked(not source.disabled)
        self._private.setChecked(source.private)
        self._extras.show_entry(entry)
        self._show_tab()
        for choice in (self._whose, self._kind):
            choice.setVisible(source.form is Form.PIECE and not source.is_image)
        self._write.setEnabled(not source.disabled)
        uses = len(entry.used_in)
        used = counted("used in 1 draft", "used in {count} drafts", uses) if uses else None
        page = source.origin if links.host_in(source.origin or "") else None
        effect = names.authorship_effects()[source.authorship]
        self._facts.setText(
            dotted(day(source.at), source.speaker, page, used, None if source.is_image else effect)
        )

    def show_text(self) -> None:
        self._tabs.buttons["text"].click()

    def leave(self, then: Callable[[], object]) -> None:
        self._pause.stop()
        changes, lime = self._changes(), self.lime
        if changes is None or self.entry is None:
            then()
            return
        entry = self.entry

        def saved(stored: Source) -> None:
            if self.entry and self.entry.source.id == entry.source.id:
                source = changes[0]
                if self.title.text() == entry.source.title != stored.title:  # It followed the text.
                    self.title.setText(stored.title)
                    source = replace(source, title=stored.title)
                self.entry = replace(entry, source=source, text=changes[1])
            self.session.library_changed.emit()
            then()

        def discard() -> None:
            self.entry = None
            self.show_entry(entry)
            then()

        def failed(error: LimeError) -> None:
            report_unsaved(self, error, changes[1], discard)

        self.run.quick(lambda: library.edit(lime, *changes, seen=entry.text), saved, failed)

    def _show_tab(self) -> None:
        is_text = self._tabs.value == "text"
        self._below.setCurrentWidget(self.body if is_text else self._connections)
        if self.entry and not is_text:
            self._connections.show_tab(self._tabs.value, self.entry.source)

    def _changes(self) -> tuple[Source, str] | None:
        if self.entry is None:
            return None
        stored = self.entry.source
        source = replace(
            stored, title=self.title.text(), authorship=self._whose.value, kind=self._kind.value
        )
        is_same = (source, self.body.text.strip()) == (stored, self.entry.text.strip())
        return None if is_same else (source, self.body.text)

    def _edited(self, *_: object) -> None:
        if self._changes():
            self.is_being_edited = True
            self._pause.start()

    def _write_from(self) -> None:
        assert self.entry
        source = self.entry.source
        self.leave(lambda: self.session.wants_to_write.emit([source], ""))

    def _fill_menu(self, menu: QMenu) -> None:
        assert self.entry
        source, self.is_being_edited = self.entry.source, False
        if not source.disabled:
            attach = partial(self.leave, partial(self.session.wants_to_attach.emit, source))
            add_item(menu, tr("Attach to the open draft"), attach)
        redate = partial(offer_to_redate, self, self.session, source)
        add_item(menu, tr("Change the date…"), partial(self.leave, redate))
        if not (source.disabled or source.is_image):
            read = partial(self.session.wants_guide_read.emit, source)
            add_item(menu, tr("Read it as a style guide"), partial(self.leave, read))
        pin = tr("Unpin") if source.pinned else tr("Pin")
        add_item(menu, pin, lambda: self._flag("pinned", not source.pinned))
        archive = tr("Take out of the archive") if source.archived else tr("Archive")
        add_item(menu, archive, lambda: self._flag("archived", not source.archived))
        menu.addSeparator()
        add_item(menu, tr("Forget…"), lambda: offer_to_forget(self, self.session, self.run, source))

    def _set_private(self, on: bool) -> None:
        self._flag("private", on)
        if on and self.entry and self.entry.used_in:
            told = tr(
                "Drafts written from it are private now too. What was sent before stays sent."
            )
            self.notice.tell(told)

    def _flag(self, name: Flag, on: bool) -> None:
        assert self.entry
        lime, source_id = self.lime, self.entry.source.id

        def set_to(value: bool) -> None:
            self.change(lambda: library.flag(lime, source_id, name, value))

        set_to(on)
        if name == "archived" and on:
            told = tr("Archived. Search still finds it, but drafts leave it alone.")
            self.notice.tell(told, (tr("Undo"), lambda: set_to(False)))
