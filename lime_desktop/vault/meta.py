"""Single values kept in the vault by name."""

from typing import Any

from lime_desktop.vault.database import Db

RECOVERY_KEY = "recovery_key"
RECOVERY_KEY_SEEN = "recovery_key_seen"
REVISION = "revision"
"""Raised by triggers whenever a source changes, in any process. Caches compare it."""
ERASED_VECTORS = "erased_vectors"
INTENT_VECTORS = "intent_vectors"


def get(db: Db, name: str) -> Any:
    return db.value("SELECT value FROM meta WHERE name = ?", name)


def put(db: Db, name: str, value: str | int | bytes) -> None:
    db.run("INSERT OR REPLACE INTO meta (name, value) VALUES (?, ?)", name, value)
