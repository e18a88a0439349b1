"""The menu bar, which is also where the window's shortcuts are declared."""

import sys
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from lime_desktop.app.vault.preferences import TEXT_SIZES
from lime_desktop.ui.drafts.actions import DraftActions
from lime_desktop.ui.preview.sheet import PREVIEW_KEYS
from lime_desktop.ui.shell import about
from lime_desktop.ui.shell.format_menu import format_items, on_the_page
from lime_desktop.ui.shell.menu_item import Key, MenuItem, Role
from lime_desktop.ui.shell.switcher import show_switcher
from lime_desktop.ui.shell.workspace import Workspace
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import tr

# Qt knows Ctrl+H only under some desktops, and on macOS it hides the application.
_REPLACE_KEYS = ("Ctrl+R",) if sys.platform == "darwin" else ("Ctrl+R", "Ctrl+H")


def fill_menu_bar(workspace: Workspace) -> None:
    bar = workspace.menus
    bar.setAccessibleName(tr("Menus"))
    menus = {
        tr("&File"): _file,
        tr("&Edit"): _edit,
        tr("F&ormat"): format_items,
        tr("&View"): _view,
        tr("&Help"): _help,
    }
    for title, items in menus.items():
        menu = bar.addMenu(title)
        for item in items(workspace):
            if item is None:
                menu.addSeparator()
            else:
                item.add_to(menu, workspace)


def _file(workspace: Workspace) -> list[MenuItem | None]:
    go, write = workspace.go, workspace.write
    return [
        MenuItem(tr("New draft"), workspace.start_draft, [Key.New]),
        MenuItem(tr("Go to…"), partial(show_switcher, workspace), ["Ctrl+P"]),
        MenuItem(tr("Add to the Library…"), partial(go, "add"), [Key.Open]),
        None,
        MenuItem(tr("Save"), write.draft_session.save, [Key.Save]),
        MenuItem(tr("Rename…"), workspace.rename_here, ["F2"]),
        MenuItem(tr("Duplicate"), partial(workspace.act_here, DraftActions.duplicate)),
        MenuItem(tr("Move to the bin"), partial(workspace.act_here, DraftActions.move_to_bin)),
        None,
        MenuItem(
            tr("Preview"),
            partial(workspace.in_the_draft, write.bar.copy_button.preview),
            [PREVIEW_KEYS],
            only_shows_keys=True,
        ),
        MenuItem(
            tr("Copy or save as…"),
            partial(workspace.in_the_draft, write.bar.copy_button.offer),
            ["Ctrl+Shift+E"],
        ),
        MenuItem(tr("Export…"), partial(workspace.leave, partial(_export, workspace))),
        MenuItem(tr("Backups…"), partial(go, "backups")),
        None,
        MenuItem(tr("Lock"), workspace.session.wants_lock.emit, ["Ctrl+L"]),
        MenuItem(tr("Settings"), partial(go, "settings"), ["Ctrl+,"], role=Role.PreferencesRole),
        MenuItem(
            tr("Quit"), lambda: workspace.window().close(), ["Ctrl+Q"], None, True, Role.QuitRole
        ),
    ]


def _edit(workspace: Workspace) -> list[MenuItem | None]:
    def typing(text: str, method: str, keys: Key) -> MenuItem:
        return MenuItem(text, partial(_in_the_field, method), [keys], only_shows_keys=True)

    session, write = workspace.session, workspace.write
    in_draft, finder = workspace.in_the_draft, write.finder
    return [
        typing(tr("Undo"), "undo", Key.Undo),
        typing(tr("Redo"), "redo", Key.Redo),
        None,
        typing(tr("Cut"), "cut", Key.Cut),
        typing(tr("Copy"), "copy", Key.Copy),
        typing(tr("Paste"), "paste", Key.Paste),
        MenuItem(
            tr("Paste as plain text"),
            on_the_page(workspace, write.pasting.paste_plain),
            ["Ctrl+Shift+V"],
        ),
        typing(tr("Select all"), "selectAll", Key.SelectAll),
        None,
        MenuItem(tr("Find…"), workspace.find_here, [Key.Find]),
        MenuItem(tr("Find next"), partial(in_draft, finder.step), ["Ctrl+G", Key.FindNext]),
        MenuItem(
            tr("Find previous"),
            partial(in_draft, partial(finder.step, True)),
            ["Ctrl+Shift+G", Key.FindPrevious],
        ),
        MenuItem(tr("Replace…"), partial(in_draft, partial(finder.open, True)), _REPLACE_KEYS),
        None,
        _switch(tr("Check English spelling and grammar"), session, "spelling"),
    ]


def _view(workspace: Workspace) -> list[MenuItem | None]:
    def outline(part: QWidget) -> None:
        workspace.in_the_draft(partial(write.show_outline, part))

    session, places, write = workspace.session, workspace.sidebar.places, workspace.write
    faces = {
        "serif": tr("Serif typeface"),
        "sans": tr("Sans serif typeface"),
        "mono": tr("Monospaced typeface"),
    }
    keys = {"write": 1, "library": 2, "stories": 3, "voice": 4, "inbox": 5, "drafts": 6, "sent": 0}
    return [
        *(
            MenuItem(places[name].accessibleName(), partial(workspace.go, name), [f"Ctrl+{key}"])
            for name, key in keys.items()
        ),
        None,
        MenuItem(
            tr("Focus mode"),
            workspace.switch_focus,
            ["Ctrl+Shift+F"],
            lambda: workspace.write.is_focused,
        ),
        _switch(tr("The panel"), session, "influences_shown", "Ctrl+\\"),
        MenuItem(tr("Outline"), partial(outline, write.outline.list), ["Ctrl+Shift+O"]),
        MenuItem(tr("Set a word goal"), partial(outline, write.outline.goal)),
        _switch(tr("Show who wrote what"), session, "authors_shown", "Ctrl+Shift+A"),
        _switch(tr("Typewriter scrolling"), session, "typewriter"),
        MenuItem(
            tr("Full screen"), partial(_switch_full_screen, workspace), ["F11", Key.FullScreen]
        ),
        None,
        *(_typeface(name, session, face) for face, name in faces.items()),
        MenuItem(tr("Larger text"), partial(_step_text_size, session, 1), [Key.ZoomIn, "Ctrl+="]),
        MenuItem(tr("Smaller text"), partial(_step_text_size, session, -1), [Key.ZoomOut]),
    ]


def _help(workspace: Workspace) -> list[MenuItem | None]:
    return [
        MenuItem(tr("Keyboard shortcuts"), partial(about.show_shortcuts, workspace), ["F1"]),
        MenuItem(tr("About Lime"), partial(about.show_about, workspace), role=Role.AboutRole),
    ]


def _switch(text: str, session: Session, preference: str, *keys: str) -> MenuItem:
    def is_on() -> bool:
        return bool(getattr(session.preferences, preference))

    return MenuItem(text, lambda: session.prefer(**{preference: not is_on()}), keys, is_on)


def _typeface(text: str, session: Session, face: str) -> MenuItem:
    choose = partial(session.prefer, typeface=face)
    return MenuItem(text, choose, is_on=lambda: session.preferences.typeface == face)


def _in_the_field(method: str) -> None:
    """Every kind of text field has these methods, and any other widget has nothing to edit."""
    if act := getattr(QApplication.focusWidget(), method, None):
        act()


def _export(workspace: Workspace) -> None:
    from lime_desktop.ui.dialogs.export_space import ExportSpaceSheet

    ExportSpaceSheet(workspace, workspace.session)


def _switch_full_screen(workspace: Workspace) -> None:
    window = workspace.window()
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)


def _step_text_size(session: Session, step: int) -> None:
    place = TEXT_SIZES.index(session.preferences.text_size) + step
    session.prefer(text_size=TEXT_SIZES[min(max(place, 0), len(TEXT_SIZES) - 1)])
