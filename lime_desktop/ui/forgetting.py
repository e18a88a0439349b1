"""Asking before an item or a rule is erased, with the drafts that used it."""

from PySide6.QtWidgets import QWidget

from lime_desktop.app import library
from lime_desktop.memory.sources import Source
from lime_desktop.ui.desk import Desk
from lime_desktop.ui.language import counted, tr
from lime_desktop.ui.operations import Runner
from lime_desktop.ui.widgets.sheets import confirm

_LISTED = 8


def offer_to_forget(parent: QWidget, desk: Desk, run: Runner, source: Source) -> None:
    def ask(entry: library.Entry) -> None:
        lines = [tr("Lime will erase it and everything made from it. This cannot be undone.")]
        if used_in := entry.used_in:
            stay = counted(
                "1 draft used it, and stays:", "{count} drafts used it, and stay:", len(used_in)
            )
            lines += ["", stay, *(f"•  {draft.title}" for draft in used_in[:_LISTED])]
        confirm(
            parent,
            tr("Forget “{title}”?", title=source.title),
            "\n".join(lines),
            tr("Forget"),
            lambda: desk.change(run, lambda: library.forget(desk.lime, source.id)),
        )

    run.quick(lambda: library.show(desk.lime, source.id), ask)
