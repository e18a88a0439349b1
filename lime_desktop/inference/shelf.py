"""The model folder. A model is installed once it has a card, which is written last."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from lime_desktop.core.errors import LimeError
from lime_desktop.inference.catalogue import COMPACT, DEFAULT, EMBEDDER, ModelRole
from lime_desktop.text.measure import count_wide
from lime_desktop.vault.files import write_whole


@dataclass(frozen=True)
class Card:
    """An installed model, and what its self-check found."""

    name: str
    role: ModelRole
    title: str
    file: str
    """Relative to the model folder, or absolute for a file that the writer added."""
    size: int
    context: int = 0
    languages: tuple[str, ...] = ()
    follows_schema: bool = False
    latin_rate: float = 0.25
    wide_rate: float = 1.0
    """Tokens a character, by this model's own tokenizer."""

    def tokens(self, text: str) -> int:
        wide = count_wide(text)
        return round(wide * self.wide_rate + (len(text) - wide) * self.latin_rate)


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def cards(self) -> list[Card]:
        found = (self.card(path.stem) for path in sorted(self.folder.glob("*.json")))
        return [card for card in found if card]

    def card(self, name: str) -> Card | None:
        try:
            fields = json.loads((self.folder / f"{name}.json").read_bytes())
            return Card(**fields | {"languages": tuple(fields["languages"])})
        except (OSError, ValueError, TypeError, KeyError):
            return None  # Not installed; installing writes the card afresh.

    def writer(self, preferred: str) -> Card | None:
        """The preferred writer if it is installed, and otherwise the best one that is."""
        writers = [card for card in self.cards() if card.role == "writer"]
        rank = {DEFAULT: 1, COMPACT: 3} | {preferred: 0}
        return min(writers, key=lambda card: rank.get(card.name, 2), default=None)

    def embedder(self, preferred: str) -> Card | None:
        card = self.card(preferred) if preferred else None
        return card if card and card.role == "embedder" else self.card(EMBEDDER)

    def has(self, name: str) -> bool:
        card = self.card(name)
        return card is not None and self.is_whole(card)

    def is_whole(self, card: Card) -> bool:
        path = self.folder / card.file
        return path.is_file() and path.stat().st_size == card.size

    def file_of(self, card: Card) -> Path:
        if not self.is_whole(card):
            raise LimeError("model_damaged", path=self.folder / card.file)
        return self.folder / card.file

    def put(self, card: Card) -> None:
        write_whole(self.folder / f"{card.name}.json", json.dumps(asdict(card), indent=2))
