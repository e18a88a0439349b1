"""Bringing a request's events to the UI thread, so that a burst of words arrives as one."""

from collections.abc import Callable
from itertools import groupby
from threading import Lock

from lime_desktop.app.drafts.results import DraftEvent, ReplySoFar
from lime_desktop.ui.state.operations import Runner


class EventQueue:
    def __init__(self, runner: Runner, receive: Callable[[DraftEvent], object]) -> None:
        self._receive, self._wake = receive, runner.relay(self._deliver)
        self._waiting: list[DraftEvent] = []
        self._lock = Lock()

    def put(self, event: DraftEvent) -> None:
        """From the request's own thread."""
        with self._lock:
            self._waiting.append(event)
            if len(self._waiting) == 1:
                self._wake(None)

    def _deliver(self, _: None) -> None:
        """The request waits meanwhile, or it would take the interpreter at each call into Qt."""
        with self._lock:
            waiting, self._waiting = self._waiting, []
            for sort, group in groupby(waiting, type):
                events = list(group)
                if sort is str:
                    events = ["".join(map(str, events))]
                for event in events[-1:] if sort is ReplySoFar else events:
                    self._receive(event)
