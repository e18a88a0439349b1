"""Single values kept in the vault by name."""

from typing import Any

from lime_desktop.vault.database import Db

RECOVERY_KEY = "recovery_key"
RECOVERY_KEY_SEEN = "recovery_key_seen"
REVISION = "revision"
"""Raised by triggers whenever a source changes, in any process. Caches compare it."""
WITHDRAWALS = "withdrawals"
"""Raised whenever text may have lost its clearance: made private, switched off, reworded, gone."""
LATTICE_EPOCH = "lattice_epoch"
"""Raised when cells or vectors change in bulk, so that scans start again."""
LATTICE_RECIPE = "lattice_recipe"
EMBEDDER = "embedder"
USER_ID = "user_id"
TUNING = "tuning"
CONSOLIDATED = "consolidated"
DISTILLED = "distilled"
TASTE_READ = "taste_read"
COMPARED = "compared"
"""The last cell that each of these three has dealt with."""
THEMES_READ = "themes_read"
TENSIONS = "tensions"
"""The rulings on views of format 9, as JSON, until they have been moved to `rulings`."""
INTENT_VECTORS = "intent_vectors"
STORY_SETTINGS = "story_settings"
LEFT_ALONE = "left_alone"
"""The slips, and the kinds of slip, that proofing is to ignore."""
OWN_WORDS = "own_words"
"""Those that the writer added to the spelling dictionary."""
PROXY = "proxy"
MONTHLY_CAP = "monthly_cap"
DRAFT_CAP = "draft_cap"
OUTSIDE_SOURCE = "outside_source"


def get(db: Db, name: str) -> Any:
    return db.value("SELECT value FROM meta WHERE name = ?", name)


def put(db: Db, name: str, value: str | float | bytes | None) -> None:
    if value is None:
        db.run("DELETE FROM meta WHERE name = ?", name)
    else:
        db.run("INSERT OR REPLACE INTO meta (name, value) VALUES (?, ?)", name, value)


def raise_by_one(db: Db, name: str) -> None:
    db.run("INSERT INTO meta VALUES (?, 1) ON CONFLICT DO UPDATE SET value = value + 1", name)


def weighed(space_id: str) -> str:
    """The name of a hash of all that a space's surprises were last worked out from."""
    return f"weighed {space_id}"
