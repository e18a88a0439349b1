"""What every sort of Inbox card has in common.

To add a sort, subclass `Card` in a module of its own, list it in `queue.SORTS`, and give it a
widget in ui/inbox/. The command line needs nothing more.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from lime_desktop.app.lime import Lime
from lime_desktop.claims.rulings import Ruling
from lime_desktop.core.vocabulary import Kind
from lime_desktop.vault.database import Db


@dataclass(frozen=True)
class Acceptance:
    """What the writer chose in accepting a card. A card reads the fields that apply to it."""

    text: str | None = None
    """The writer's own wording."""
    kind: Kind | None = None
    """The only kind of writing that a rule is for. Default: as proposed."""
    everywhere: bool = False
    keep: Ruling = Ruling.LATER
    """The side of a contradiction that holds."""


@dataclass(frozen=True)
class Card(ABC):
    """A question for the writer. The queue calls its methods inside one transaction."""

    id: str
    space_id: str

    @classmethod
    @abstractmethod
    def waiting(cls, db: Db, space_id: str) -> tuple[Sequence[Self], int]:
        """Returns the cards to list, best first, and a count that includes any held back."""

    @classmethod
    @abstractmethod
    def find(cls, db: Db, card_id: str) -> Self | None:
        """Finds a card, answered or not. Returns None for the id of another sort."""

    @property
    @abstractmethod
    def can_be_answered(self) -> bool: ...

    @property
    def group(self) -> str:
        """Cards of one group are reviewed together, and take one place in the window."""
        return self.id

    @property
    def erases(self) -> bool:
        """Whether accepting it erases something, and so cannot be undone."""
        return False

    @abstractmethod
    def accept(self, lime: Lime, db: Db, acceptance: Acceptance) -> str | None:
        """Returns the id of the rule, insight or item that it made, changed or erased."""

    @abstractmethod
    def decline(self, lime: Lime, db: Db) -> None: ...

    @abstractmethod
    def undo(self, lime: Lime, db: Db) -> None: ...

    @abstractmethod
    def as_line(self) -> str:
        """Its line in `lime inbox list`, after the id."""

    @abstractmethod
    def as_json(self) -> dict[str, object]:
        """Has at least id, kind, text, scope, from, support and evidence."""

    def receipt(self) -> dict[str, object]:
        """The JSON that acknowledges an answer or an undo."""
        return {"id": self.id}
