"""Starting the window."""

import gc
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial
from threading import Thread
from types import TracebackType
from typing import TYPE_CHECKING

from lime_desktop.app.lime import Lime
from lime_desktop.app.vault import error_log
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.vault.places import Places

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from lime_desktop.ui.shell.window import MainWindow

_LISTEN_AFTER_MS = 1000  # Qt's network library is not loaded while the writer waits.


def run_window(environment: Mapping[str, str]) -> int:
    application, _window = launch(environment)
    return application.exec()


def launch(environment: Mapping[str, str]) -> "tuple[QApplication, MainWindow]":
    """If a window already has this data folder, that one comes forward and this process ends."""
    vault_access = VaultAccess(Places.from_environment(environment))
    opener = partial(_begin_opening, vault_access, environment.get("LIME_PASSPHRASE"))
    open_vault = opener() if vault_access.claim_window() else None

    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    if open_vault is None:
        _give_way(vault_access)

    from lime_desktop.ui.shell.window import MainWindow

    application = QApplication(["Lime"])
    window = MainWindow(vault_access, open_vault or opener())
    QTimer.singleShot(_LISTEN_AFTER_MS, window, partial(_listen, vault_access, window))

    def report(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            window.close()
            return
        fault = error_log.record(vault_access.places, error)
        print(fault, file=sys.stderr)
        if window.session:
            window.session.trouble.emit(fault)

    sys.excepthook = report
    # One repaint takes the interpreter many times; while an import runs, each is a wait this long.
    sys.setswitchinterval(0.00005)
    gc.freeze()  # The modules loaded so far are permanent: spare every collection the walk.
    window.show()
    return application, window


def _give_way(vault_access: VaultAccess) -> None:
    from lime_desktop.ui.shell.single_instance import raise_first

    if raise_first(vault_access.places.home, vault_access.claim_window):
        sys.exit(0)


def _listen(vault_access: VaultAccess, window: "MainWindow") -> None:
    from lime_desktop.ui.shell.single_instance import listen

    if vault_access.claim_window():
        listen(vault_access.places.home, window)


def _begin_opening(vault_access: VaultAccess, passphrase: str | None) -> Callable[[], Lime]:
    """Deriving or fetching the key takes as long as loading Qt, so both happen at once."""
    opened: Future[Lime] = Future()

    def work() -> None:
        try:
            opened.set_result(vault_access.open(passphrase))
        except Exception as error:
            opened.set_exception(error)

    Thread(target=work, name="opening", daemon=True).start()
    return opened.result
