"""The Help menu's two sheets: the keys, and what Lime is."""

from PySide6.QtWidgets import QWidget

from lime_desktop.core.vocabulary import Action
from lime_desktop.ui.preview.sheet import PREVIEW_KEYS
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import column, frame, label, row
from lime_desktop.ui.widgets.choosers import spelt_keys
from lime_desktop.ui.widgets.sheets import Sheet, scrolling
from lime_desktop.ui.write import copy_button, selection_bar, suggestion_bar


def show_shortcuts(workspace: QWidget) -> None:
    titles = names.actions() | {Action.ASK: tr("Ask…")}
    on_the_page = {
        tr("To the panel, and back to the page"): "F6",
        tr("Continue"): "Ctrl+J",
        tr("Stop"): "Esc",
        **{titles[action]: keys for action, keys in selection_bar.KEYS.items()},
        **suggestion_bar.keys(),
        tr("Preview"): PREVIEW_KEYS,
        tr("Copy the whole draft"): copy_button.COPY_KEYS,
    }
    in_menus = {a.text(): a.shortcut().toString() for a in workspace.actions() if a.shortcuts()}
    lines = (
        frame(row(label(name, wrap=False), None, label(spelt_keys(keys), "quiet", False)))
        for name, keys in (on_the_page | in_menus).items()
    )
    sheet = Sheet(workspace, tr("Keyboard shortcuts"), 440, 560)
    sheet.present(column(scrolling(column(*lines, margins=(0, 0, 8, 0)))), close=tr("Close"))


def show_about(parent: QWidget) -> None:
    from importlib.metadata import version

    lines = (
        label(tr("Version {number}", number=version("lime-desktop")), "quiet"),
        label(tr("Drafts that sound like you. Your writing stays in a vault on this computer.")),
        label(tr("Lime is under the MIT licence. It is built on Qt, under the LGPL."), "small"),
    )
    Sheet(parent, tr("About Lime"), 420).present(column(*lines), close=tr("Close"))
