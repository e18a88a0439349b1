"""Starting the window."""

import gc
import os
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from threading import Thread
from types import TracebackType
from typing import TYPE_CHECKING

from lime_desktop.app import faults
from lime_desktop.app.lime import Lime
from lime_desktop.app.opening import Entrance
from lime_desktop.app.places import Places

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from lime_desktop.ui.window import MainWindow


def run_window(environment: Mapping[str, str]) -> int:
    application, _window = launch(environment)
    return application.exec()


def launch(environment: Mapping[str, str]) -> "tuple[QApplication, MainWindow]":
    entrance = Entrance(Places.from_environment(environment))
    open_vault = _begin_opening(entrance, environment.get("LIME_PASSPHRASE"))
    if "fcitx" in environment.get("QT_IM_MODULE", "") + environment.get("XMODIFIERS", ""):
        os.environ["QT_IM_MODULE"] = "ibus"  # PySide6 has no fcitx plugin; fcitx5 speaks ibus.

    from PySide6.QtWidgets import QApplication

    from lime_desktop.ui.window import MainWindow

    application = QApplication(["Lime"])
    window = MainWindow(entrance, open_vault)

    def report(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            window.close()
            return
        fault = faults.record(entrance.places, error)
        print(fault, file=sys.stderr)
        if window.desk:
            window.desk.trouble.emit(fault)

    sys.excepthook = report
    # One repaint takes the interpreter many times; while an import runs, each is a wait this long.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # The modules loaded so far are permanent: spare every collection the walk.
    window.show()
    return application, window


def _begin_opening(entrance: Entrance, passphrase: str | None) -> Callable[[], Lime]:
    """Deriving or fetching the key takes as long as loading Qt, so both happen at once."""
    opened: Future[Lime] = Future()

    def work() -> None:
        try:
            opened.set_result(entrance.open(passphrase))
        except Exception as error:
            opened.set_exception(error)

    Thread(target=work, name="opening", daemon=True).start()
    return opened.result
