"""A draft that is open: saving the writer's edits, and going back to a version."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

from lime_desktop.app.drafts.context.rules_in_force import requests_in
from lime_desktop.app.library import library, privacy
from lime_desktop.app.lime import Lime, vault_read
from lime_desktop.brief.values import Role
from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Action, Authorship
from lime_desktop.drafts import brief_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.authorship import Author, Authored, Change, attribute, compare
from lime_desktop.drafts.brief_store import Routed
from lime_desktop.drafts.store import Draft, Version
from lime_desktop.importers import files
from lime_desktop.importers.intake import Item, storable
from lime_desktop.inference.cloud import ledger
from lime_desktop.memory.search.recent_inputs import RecentInputs
from lime_desktop.memory.store import sources
from lime_desktop.memory.store.sources import Form, Source
from lime_desktop.vault.atomic_files import write_whole
from lime_desktop.vault.database import Db

_MERGE_EDITS_WITHIN = timedelta(minutes=10)
_REMEMBERED_VERSIONS = 8
_LARGE_CUT = 80
_SMALL_CUT = 12


class OpenDraft:
    """A draft that is open in the window or in a command.

    The latest version is held in memory first and stored second. If the vault cannot be written,
    the text and its authors are kept until the next save succeeds.
    """

    def __init__(self, lime: Lime, draft: Draft, history: list[Version]) -> None:
        self._lime = lime
        self.draft = draft
        self._history = history
        self._stored = self.head
        self._edit_id: str | None = None
        """The id of the version that collects the current run of edits."""
        self._answers: list[Version] = []
        self.overtook = False
        """Whether the last save followed an unseen version that another process had saved."""
        self.inputs = RecentInputs()
        self._lock = threading.RLock()

    @classmethod
    def new(cls, lime: Lime, space_id: str) -> "OpenDraft":
        """Nothing is stored until it has some text."""
        return cls(lime, Draft(new_id(), space_id), [])

    @classmethod
    def load(cls, lime: Lime, draft_id: str) -> "OpenDraft":
        with lime.vault.read() as db:
            draft = draft_store.get(db, draft_id)
            return cls(lime, draft, draft_store.versions(db, draft_id, _REMEMBERED_VERSIONS))

    @property
    def head(self) -> Version | None:
        return self._history[0] if self._history else None

    @property
    def requests(self) -> list[str]:
        """The requests that still apply to the draft, newest first."""
        return [*requests_in(self._history), self.draft.goal]

    @property
    def content(self) -> Authored:
        return self.head.content if self.head else Authored()

    @property
    def text(self) -> str:
        return self.content.text

    @property
    def is_saved(self) -> bool:
        return self._stored is self.head and not self._answers

    def is_behind(self) -> bool:
        """Whether another process has saved this draft since this one did."""
        with self._lock, self._lime.vault.read() as db:
            return self._is_behind(db)

    def save(self, text: str) -> None:
        """Store the writer's text. Edits made within a few minutes share one version."""
        text = storable(text)
        with self._lock:
            if text != self.text:
                content = attribute(text, [version.content for version in self._history])
                head = self.head
                if head and self._may_amend(head, content):
                    self.hold(replace(head, content=content))
                else:
                    self._edit_id = new_id()
                    self.hold(Version(self._edit_id, Action.EDIT, self._lime.clock(), content))
            self.store()

    def restore(self, version: Version) -> None:
        """Restore by adding a new version, so that no later version is lost."""
        with self._lock:
            now = self._lime.clock()
            self.hold(Version(new_id(), Action.RESTORE, now, version.content, "", version.complete))
            self.store()

    def set_private(self, private: bool) -> None:
        """A private draft stays on this computer, whichever model the writer has chosen."""
        with self._lock, self._lime.vault.write() as db:
            self.draft = replace(self.draft, private=private)
            draft_store.set_private(db, self.draft.id, private)
            privacy.make_drafts_private(db, [self.draft] if private else [], self._lime.clock())

    def set_audience(self, audience: str, store: bool = True) -> None:
        """Set who the draft is for. Empty text means the space's audience."""
        with self._lock:
            self.draft = replace(self.draft, audience=" ".join(storable(audience).split()))
            if store:
                with self._lime.vault.write() as db:
                    draft_store.set_audience(db, self.draft.id, self.draft.audience)

    def hold(self, version: Version, answers: Sequence[Version] = ()) -> None:
        """Make `version` the head in memory. `store` saves its raw `answers` before it."""
        with self._lock:
            earlier = [other for other in self._history if other.id != version.id]
            self._history = [version, *earlier][:_REMEMBERED_VERSIONS]
            self._answers += answers

    def store(self) -> None:
        with self._lock:
            version, now = self.head, self._lime.clock()
            if version is None or self.is_saved:
                return
            with self._lime.vault.write() as db:
                # If another process has saved since, add a version after its one.
                is_behind = self._is_behind(db)
                if self._stored and self._stored.id == version.id:
                    if is_behind:
                        version = replace(version, id=new_id())
                    elif self._answers:
                        draft_store.delete_version(db, version.id)
                for answer in self._answers:
                    draft_store.put_version(db, self.draft, answer, now)
                self.draft, version = draft_store.put_version(db, self.draft, version, now)
            self._history[0] = self._stored = version
            self._answers, self.overtook = [], is_behind
            self._edit_id = version.id if self._edit_id and version.action is Action.EDIT else None

    def withdraw(self, version_id: str, answer: Version, earlier: Draft) -> None:
        """Remove the version that held a streaming reply, and store the reply as a raw answer."""
        with self._lock:
            stored, now = self._stored, self._lime.clock()
            self._history = [version for version in self._history if version.id != version_id]
            self.draft = replace(self.draft, title=earlier.title, goal=earlier.goal)
            with self._lime.vault.write() as db:
                if stored and stored.id == version_id:
                    draft_store.delete_version(db, version_id)
                draft_store.put_version(db, self.draft, answer, now)
            self._stored = self.head
            if self.head is None:  # An empty page, so that the reply can be found again.
                self.draft = replace(self.draft, goal=answer.request)
                self.hold(Version(new_id(), Action.RESTORE, now, Authored()))
                self.store()

    def _is_behind(self, db: Db) -> bool:
        return any(last != self._stored for last in draft_store.versions(db, self.draft.id, 1))

    def _may_amend(self, head: Version, content: Authored) -> bool:
        # Deleting a passage, or typing or pasting over it, must leave a version to go back to.
        changes = compare(head.content, content)
        cut = sum(len(text) for change, _, text in changes if change is Change.REMOVED)
        is_large_cut = cut > max(_SMALL_CUT, min(_LARGE_CUT, len(self.text) // 2))
        is_recent = self._lime.clock() - head.at < _MERGE_EDITS_WITHIN
        return head.id == self._edit_id and is_recent and not is_large_cut
