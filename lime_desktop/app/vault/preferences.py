"""Settings that say nothing about the writer, kept outside the vault to apply before it opens."""

import json
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from lime_desktop.core.errors import LimeError
from lime_desktop.core.money import USD, Currency
from lime_desktop.core.vocabulary import Mode
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.vault.atomic_files import write_whole

TEXT_SIZES = (15, 17, 20, 24, 28)


@dataclass(frozen=True)
class Preferences:
    language: str = field(default="system", metadata={"among": ("system", "en", "zh")})
    theme: str = field(default="system", metadata={"among": ("system", "light", "dark")})
    text_size: int = field(default=17, metadata={"among": TEXT_SIZES})
    typeface: str = field(default="serif", metadata={"among": ("serif", "sans", "mono")})
    typewriter: bool = False
    """The line that is being typed stays at one height."""
    authors_shown: bool = False
    mode: str = field(default="economy", metadata={"among": ("economy", "balanced", "premium")})
    minimal: bool = False
    """Use the smallest brief, whatever `mode` says."""
    offline: bool = False
    currency_code: str = USD
    currency_rate: float = 1.0
    writer: str = ""
    """The name of the local model that drafts; empty for the best one installed."""
    embedder: str = ""
    """Likewise the one that searches by meaning."""
    still: bool = False
    """The companion does not move."""
    spelling: bool = True
    checks_own_words: bool = False
    """What the writer types is held to their rules too."""
    developer: bool = False
    space_id: str = PERSONAL
    draft_id: str = ""
    caret: int = 0
    """Where the writer left off in that draft."""
    width: int = 1360
    height: int = 840
    influences_shown: bool = True
    welcomed: bool = False

    @property
    def drafting_mode(self) -> Mode:
        return Mode.MINIMAL if self.minimal else Mode(self.mode)

    @property
    def currency(self) -> Currency:
        try:
            return Currency(self.currency_code, self.currency_rate)
        except LimeError:
            return Currency()


class PreferenceFile:
    def __init__(self, home: Path) -> None:
        self._path = home / "preferences.json"
        self.current = self.stored()

    def is_offline(self) -> bool:
        """As it is this moment, since another Lime may have thrown the switch."""
        return self.current.offline or self.stored().offline

    def hold(self, **values: Any) -> None:
        """Change them for this run."""
        self.current = replace(self.current, **values)

    def change(self, **values: Any) -> None:
        self.hold(**values)
        self.store(**values)

    def store(self, **values: Any) -> None:
        """Write only these, so that what another Lime changed meanwhile stands."""
        write_whole(self._path, json.dumps(asdict(replace(self.stored(), **values)), indent=2))

    def stored(self) -> Preferences:
        """A damaged file or value falls back to the default: it is no reason not to start."""
        try:
            stored = dict(json.loads(self._path.read_bytes()))
        except (OSError, ValueError, TypeError):
            stored = {}
        sound: dict[str, Any] = {
            setting.name: value
            for setting in fields(Preferences)
            if type(value := stored.get(setting.name)) is type(setting.default)
            and value in setting.metadata.get("among", [value])
        }
        return Preferences(**sound)
