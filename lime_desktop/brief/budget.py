"""What each mode may spend on a brief, in estimated tokens. The request and the draft are free."""

from dataclasses import dataclass, replace

from lime_desktop.core.vocabulary import Action, Mode

PREMIUM_CANDIDATES = 3
_WIDE_SEARCH = 12
_LATER_TOKENS, _LATER_TOKENS_EMBEDDED = 800, 360
LONGEST_GIVEN = 160_000
"""In characters: more of an attached item than any model is given."""


@dataclass(frozen=True)
class Budget:
    memories: int
    memory_tokens: int
    samples: int
    sample_tokens: int
    """For each sample. Short pieces leave room for more of them, up to `short_samples`."""
    whole: int
    short_samples: int = 0
    edits: int = 0
    edit_tokens: int = 0
    """For all the examples from edits together."""
    lists_habits: bool = False
    """Whether measured habits go beside the samples, and not only in place of them."""
    is_wide: bool = False
    """Whether to search widely, and leave it to the model to tell what bears on the request."""

    later_tokens: int = 0
    """For the later notes that follow memories, besides what the memories leave."""

    @property
    def usual(self) -> int:
        """What a brief comes to with its samples, a few rules and some edits."""
        return min(self.whole, self.samples * self.sample_tokens + self.edit_tokens // 2 + 400)


def budget_for(mode: Mode, embedded: bool = False) -> Budget:
    budget = _budget(mode, embedded)
    later = _LATER_TOKENS_EMBEDDED if embedded else _LATER_TOKENS
    return budget if mode is Mode.MINIMAL else replace(budget, later_tokens=later)


def _budget(mode: Mode, embedded: bool) -> Budget:
    """The embedded model reads slowly, and loses the task in a long brief."""
    if embedded:
        return {
            Mode.MINIMAL: Budget(2, 120, samples=0, sample_tokens=0, whole=400),
            Mode.ECONOMY: Budget(4, 240, 3, sample_tokens=135, whole=1000, lists_habits=True),
            Mode.BALANCED: Budget(8, 400, 4, sample_tokens=240, whole=2000, lists_habits=True),
            Mode.PREMIUM: Budget(12, 700, 5, sample_tokens=400, whole=4000, lists_habits=True),
        }[mode]
    return {
        Mode.MINIMAL: Budget(2, 120, samples=0, sample_tokens=0, whole=400),
        Mode.ECONOMY: Budget(4, 240, 4, 460, 3800, short_samples=8, edits=5, edit_tokens=1100),
        Mode.BALANCED: Budget(8, 400, 6, 550, 5600, short_samples=12, edits=6, edit_tokens=1300),
        Mode.PREMIUM: Budget(12, 700, 8, 700, 9000, short_samples=16, edits=8, edit_tokens=1700),
    }[mode]


def for_action(budget: Budget, action: Action, embedded: bool) -> Budget:
    if action is Action.PROOFREAD:  # An error is one in any voice.
        return replace(budget, samples=0, short_samples=0, edits=0)
    if not action.is_talk:
        return budget
    if embedded or not budget.samples:
        return replace(budget, edits=0)
    # The room that edits have in a draft's brief goes to the Library.
    room = budget.memory_tokens + budget.edit_tokens
    return replace(budget, memories=_WIDE_SEARCH, memory_tokens=room, edits=0, is_wide=True)
