"""What one brief needs from the vault, and how what enters it is masked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from lime_desktop.app.models.what_may_leave import Bar, Clearance
from lime_desktop.brief.budget import Budget
from lime_desktop.brief.compiling import Compiled
from lime_desktop.brief.privacy_fence import Fence
from lime_desktop.brief.task import ModelLimits, Task, wording
from lime_desktop.brief.values import Influence, Role
from lime_desktop.core.vocabulary import Kind
from lime_desktop.memory.search.queries import Query
from lime_desktop.memory.store.sources import Source
from lime_desktop.memory.store.spaces import Space
from lime_desktop.promptlets import catalogue
from lime_desktop.promptlets.declarations import Trigger
from lime_desktop.promptlets.router import PromptletRouter
from lime_desktop.text.measure import Language


@dataclass(frozen=True)
class BriefScope:
    space: Space
    kind: Kind
    language: Language
    budget: Budget
    topic: str
    query: Query | None
    """None when nothing is to be recalled."""
    history: tuple[Influence, ...]
    muted: frozenset[str]
    clearance: Clearance
    fence: Fence | None = None
    """None when the brief stays on this computer."""
    router: PromptletRouter = field(default_factory=lambda: PromptletRouter(Trigger.DRAFT))
    tally: Counter[str] = field(default_factory=Counter)
    """What became of the memories that were found, for the trace."""

    def screen(self, influence: Influence, source: Source | None = None) -> Influence:
        if self.fence is None:
            return influence
        if source is None:
            return self.fence.screen(influence)
        is_private = self.clearance.item_bar(source, influence.role) is Bar.PRIVATE
        return self.fence.screen(influence, is_private, source.shares_details)

    def compile(self, task: Task, influences: Sequence[Influence], limits: ModelLimits) -> Compiled:
        resolved = self.router.run(catalogue.CONFLICT_RESOLUTION, task, influences)
        return self.router.run(catalogue.BRIEF, task, resolved, self.budget, limits)


def quoted(role: Role, source: Source, text: str, language: Language, whose: str = "") -> Influence:
    whose = whose or source.speaker or wording(language)[source.authorship]
    return Influence(role, text, (source.id,), source.id, caption=f"{whose}, {source.at.date()}")
