from contextlib import closing

import pytest
from shiboken6 import delete

from lime_desktop.app.vault import opening
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.ui.shell.window import MainWindow
from tests.ui.driver import Driver


@pytest.fixture(autouse=True)
def empty_clipboard(qapp):
    """Offscreen, Qt frees what was copied only after Python has gone, and crashes."""
    yield
    qapp.clipboard().clear()


@pytest.fixture
def launch(qtbot, places, keychain):
    drivers = []

    def launch():
        vault_access = VaultAccess(places, keychain)
        driver = Driver(qtbot, MainWindow(vault_access, vault_access.open))
        drivers.append(driver)
        driver.window.resize(1360, 840)
        driver.window.show()
        driver.settle()
        return driver

    yield launch
    for driver in drivers:
        driver.close()
        delete(driver.window)
    assert not (places.home / "faults.log").exists()


@pytest.fixture
def app(launch, places, keychain):
    """The window of a writer who is past the first run."""
    with closing(VaultAccess(places, keychain).open()) as lime:
        opening.note_recovery_key_seen(lime)
        lime.preferences.change(welcomed=True, language="en", spelling=False)
    driver = launch()
    driver.lime.random.seed(7)
    return driver
