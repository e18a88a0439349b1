"""Watching an answer as it streams: hiding a model's reasoning, and noticing a loop."""

_OPEN, _CLOSE = "<think>", "</think>"


class ReasoningFilter:
    """Removes a leading <think> block, however its tags are split between pieces."""

    def __init__(self) -> None:
        self._held = ""
        self._passing = False

    def feed(self, piece: str) -> str:
        if self._passing:
            return piece
        self._held += piece
        start = self._held.lstrip()
        if _OPEN.startswith(start) or (start.startswith(_OPEN) and _CLOSE not in start):
            return ""
        self._passing = True
        return start.partition(_CLOSE)[2] if start.startswith(_OPEN) else self._held


def is_looping(text: str) -> bool:
    """Whether the text ends in one stretch said over and over. A refrain is not a loop."""
    tail = text[-1500:]
    previous = tail.rfind(tail[-32:], 0, len(tail) - 1)
    if len(tail) < 100 or previous < 0:
        return False
    period = len(tail) - 32 - previous
    repeated = max(3 * period, 100)
    return len(tail) >= repeated and tail[-repeated:-period] == tail[period - repeated :]
