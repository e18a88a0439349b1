"""Keeping a small model from reciting its brief, which it does far more readily than imitate it."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

# Long enough to let a writer's pet phrase through, and short enough to stop their sentence.
_RUN = 5


class Echoes:
    def __init__(self, texts: Iterable[Sequence[int]]) -> None:
        self._next: defaultdict[tuple[int, ...], set[int]] = defaultdict(set)
        for tokens in texts:
            for end in range(_RUN, len(tokens)):
                self._next[tuple(tokens[end - _RUN : end])].add(tokens[end])
        self._recent: deque[int] = deque(maxlen=_RUN)

    def after(self, token: int) -> set[int]:
        """Note a token that was written, and return those that would carry on a recital."""
        self._recent.append(token)
        return self._next.get(tuple(self._recent), set())
