"""What one brief needs from the vault, and what may not enter it."""

from collections import Counter
from dataclasses import dataclass, field

from lime_desktop.app.lime import Lime
from lime_desktop.brief.budget import Budget
from lime_desktop.brief.fence import Fence
from lime_desktop.brief.task import wording
from lime_desktop.brief.values import Influence, Role
from lime_desktop.core.vocabulary import Kind
from lime_desktop.memory.queries import Query
from lime_desktop.memory.sources import Source
from lime_desktop.memory.spaces import PERSONAL, Space
from lime_desktop.text.measure import Language
from lime_desktop.vault.database import Db


@dataclass(frozen=True)
class Need:
    space: Space
    kind: Kind
    language: Language
    budget: Budget
    topic: str
    query: Query | None
    """None when nothing is to be recalled."""
    history: tuple[Influence, ...]
    muted: frozenset[str]
    fence: Fence | None = None
    """None when the brief stays on this computer."""
    home_spaces: frozenset[str] | None = None
    """The ids of the spaces that are for this computer only. None lets in what is private."""
    tally: Counter[str] = field(default_factory=Counter)
    """What became of the memories that were found, for the trace."""

    def bars(self, source: Source) -> bool:
        home = self.home_spaces
        return home is not None and (source.private or source.space_id in home)

    def screen(self, influence: Influence, source: Source | None = None) -> Influence:
        if self.fence is None:
            return influence
        if source is None:
            return self.fence.screen(influence)
        return self.fence.screen(influence, self.bars(source), source.shares_details)


def repeats_private(lime: Lime, db: Db, need: Need, passage: str) -> bool:
    within = {PERSONAL, need.space.id} if need.home_spaces is not None else ()
    return any(lime.profiles.of(db, space_id).private.covers(passage) for space_id in within)


def quoted(role: Role, source: Source, text: str, language: Language) -> Influence:
    whose = source.speaker or wording(language)[source.authorship]
    return Influence(role, text, (source.id,), source.id, caption=f"{whose}, {source.at.date()}")
