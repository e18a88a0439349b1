"""Getting into the vault: first use, unlocking, and the recovery key."""

from lime_desktop.app.lime import Lime
from lime_desktop.app.places import Places
from lime_desktop.app.preferences import PreferenceFile
from lime_desktop.app.rebuilding import bring_up_to_date
from lime_desktop.core.errors import LimeError
from lime_desktop.inference.local import LocalModels
from lime_desktop.inference.shelf import Shelf
from lime_desktop.vault import meta
from lime_desktop.vault.database import Vault
from lime_desktop.vault.folder import VaultFolder
from lime_desktop.vault.keychain import Keychain, SystemKeychain
from lime_desktop.vault.secrets import Secrets

WANTS_NEW_PASSPHRASE = "passphrase_wanted"
WANTS_PASSPHRASE = "passphrase_needed"
"""The codes of the errors with which `Entrance` asks for a passphrase."""

_SHORTEST_PASSPHRASE = 8


class Entrance:
    """Opening can wait on the system's keychain prompt: keep it off the UI thread."""

    def __init__(self, places: Places, keychain: Keychain | None = None) -> None:
        self.places = places
        self.preferences = PreferenceFile(places.home)
        self._keychain = keychain or SystemKeychain()
        self._folder = VaultFolder(places.home, self._keychain)

    def open(self, passphrase: str | None = None) -> Lime:
        return self._wire(self._folder.open(passphrase))

    def recover(self, recovery_key: str, new_passphrase: str | None = None) -> Lime:
        return self._wire(self._folder.recover(recovery_key, new_passphrase))

    def _wire(self, vault: Vault) -> Lime:
        try:
            bring_up_to_date(vault)
        except BaseException:
            vault.close()
            raise
        models = LocalModels(Shelf(self.places.models), lambda: self.preferences.current.embedder)
        return Lime(self.places, self.preferences, vault, Secrets(vault, self._keychain), models)


def confirmed(passphrase: str, again: str) -> str:
    """A newly chosen passphrase, once it is long enough and was typed the same way twice."""
    if len(passphrase) < _SHORTEST_PASSPHRASE:
        raise LimeError("passphrase_short", least=_SHORTEST_PASSPHRASE)
    if passphrase != again:
        raise LimeError("passphrase_mismatch")
    return passphrase


def recovery_key(lime: Lime) -> str:
    with lime.vault.read() as db:
        return str(meta.get(db, meta.RECOVERY_KEY))


def unseen_recovery_key(lime: Lime) -> str | None:
    """The key until the writer has seen it, so that a crash on first use cannot hide it."""
    with lime.vault.read() as db:
        seen = meta.get(db, meta.RECOVERY_KEY_SEEN)
    return None if seen else recovery_key(lime)


def note_recovery_key_seen(lime: Lime) -> None:
    with lime.vault.write() as db:
        meta.put(db, meta.RECOVERY_KEY_SEEN, 1)
