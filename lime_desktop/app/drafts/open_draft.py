"""A draft that is open: saving the writer's edits, and going back to a version."""

import threading
from collections import deque
from collections.abc import Sequence, Set
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any

from lime_desktop.app.library import privacy
from lime_desktop.app.lime import Lime
from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts import suggestion_store, suggestions, version_store
from lime_desktop.drafts.authorship import Author, Authored, attribute, removed_length
from lime_desktop.drafts.store import Draft
from lime_desktop.drafts.suggestions import Decisions, RejectedChange, Suggestion
from lime_desktop.drafts.version_store import Version
from lime_desktop.importers.intake import storable
from lime_desktop.memory.search.recent_inputs import RecentInputs
from lime_desktop.vault.database import Db

MOST_CHARACTERS = 2_000_000
_MERGE_EDITS_WITHIN = timedelta(minutes=10)
_REMEMBERED_VERSIONS = 8
_LARGE_CUT = 80
_SMALL_CUT = 12


def check_length(characters: int, before: int = 0) -> None:
    """A draft that is too long already can still be made shorter."""
    if characters > max(MOST_CHARACTERS, before):
        raise LimeError("draft_too_long", count=f"{characters:,}", limit=f"{MOST_CHARACTERS:,}")


class OpenDraft:
    """A draft that is open in the window or in a command.

    The latest version is held in memory first and stored second. If the vault cannot be written,
    the text and its authors are kept until the next save succeeds.
    """

    def __init__(
        self, lime: Lime, draft: Draft, history: list[Version], waiting: tuple[Suggestion, ...] = ()
    ) -> None:
        self._lime = lime
        self.draft = draft
        self._history = history
        self._stored = self.head
        self.waiting = self._stored_waiting = waiting
        """The suggestions for the latest version, in reading order."""
        self._rejected: list[RejectedChange] = []
        self._before_accepting: deque[Authored] = deque(maxlen=_REMEMBERED_VERSIONS)
        """Texts that Undo can return to, though accepts in a row share one version."""
        self._amended: dict[str, Any] = {}
        self.is_stored = False
        self._edit_id: str | None = None
        """The id of the version that collects the current run of edits."""
        self._answers: list[Version] = []
        self.overtook = False
        """Whether the last save followed an unseen version that another process had saved."""
        self.inputs = RecentInputs()
        self.lock = threading.RLock()

    @classmethod
    def new(cls, lime: Lime, space_id: str) -> "OpenDraft":
        """Nothing is stored until it has some text."""
        return cls(lime, Draft(new_id(), space_id), [])

    @classmethod
    def load(cls, lime: Lime, draft_id: str) -> "OpenDraft":
        with lime.vault.read() as db:
            draft = draft_store.get(db, draft_id)
            history = version_store.of(db, draft_id, _REMEMBERED_VERSIONS)
            text = history[0].content.text if history else ""
            opened = cls(lime, draft, history, suggestion_store.waiting(db, draft_id, text))
        opened.is_stored = True
        return opened

    @property
    def head(self) -> Version | None:
        return self._history[0] if self._history else None

    @property
    def requests(self) -> list[str]:
        """The request that last changed the page, and the first."""
        made = next((one for one in self._history if one.action is not Action.EDIT), None)
        return [made.request if made else "", self.goal]

    @property
    def goal(self) -> str:
        """The first request, for as long as the page has any of a model's words."""
        return self.draft.goal if Author.MODEL in self.content.authors else ""

    @property
    def content(self) -> Authored:
        return self.head.content if self.head else Authored()

    @property
    def text(self) -> str:
        return self.content.text

    @property
    def is_saved(self) -> bool:
        is_settled = self.waiting == self._stored_waiting and not (self._rejected or self._amended)
        return self._stored is self.head and not self._answers and is_settled

    def is_behind(self) -> bool:
        """Whether another process has saved this draft since this one did."""
        with self.lock, self._lime.vault.read() as db:
            stored = draft_store.find(db, self.draft.id) or self.draft
            return (
                self._is_behind(db)
                or (stored.notes, stored.standing) != (self.draft.notes, self.draft.standing)
                or suggestion_store.waiting(db, stored.id, self.text) != self._stored_waiting
            )

    def save(self, text: str, decisions: Decisions | None = None) -> None:
        """Store the writer's text. Edits made within a few minutes share one version."""
        text = storable(text)
        with self.lock:
            check_length(len(text), len(self.text))
            if decisions:
                with suppress(LimeError):  # Storing is tried again below.
                    self.decide(decisions.accepted, decisions.rejected)
                self.waiting = ()
            if text != self.text:
                earlier = [*(version.content for version in self._history), *self._before_accepting]
                content, head = attribute(text, earlier), self.head
                if head and self._may_amend(head, content):
                    self.hold(replace(head, content=content))
                else:
                    self._edit_id = new_id()
                    self.hold(Version(self._edit_id, Action.EDIT, self._lime.clock(), content))
            self.waiting = decisions.waiting if decisions else self.waiting
            self.store()

    def suggest(
        self, new: Sequence[Suggestion], made_for: str, answers: Sequence[Version] = ()
    ) -> None:
        """`made_for` is the text that they fit, which the writer may have edited since."""
        with self.lock:
            fitting = suggestions.carried_over(new, made_for, self.text)
            self.waiting = suggestions.added(self.waiting, fitting)
            self._answers += answers
            self.store()

    def decide(self, accepted: Set[str], rejected: Set[str]) -> None:
        """Accept and reject waiting suggestions, by id."""
        with self.lock:
            head, content, was = self.head, self.content, self.waiting
            self._rejected += [suggestions.rejected(content, s) for s in was if s.id in rejected]
            left = tuple(one for one in was if one.id not in rejected)
            if made := next((one for one in left if one.id in accepted), None):
                self._before_accepting.appendleft(content)
                content, left = suggestions.accepted(content, left, accepted)
                is_more = head and (head.action, head.brief_id) == (Action.ACCEPT, made.brief_id)
                now = self._lime.clock()
                version = Version(
                    new_id(), Action.ACCEPT, now, content, made.request, True, made.brief_id
                )
                self.waiting = ()
                self.hold(replace(head, content=content) if head and is_more else version)
            self.waiting = left
            self.store()

    def restore(self, version: Version) -> None:
        """Restore by adding a new version, so that no later version is lost."""
        with self.lock:
            now = self._lime.clock()
            self.hold(Version(new_id(), Action.RESTORE, now, version.content, "", version.complete))
            self.store()

    def set_private(self, private: bool) -> None:
        """A private draft stays on this computer, whichever model the writer has chosen."""
        with self.lock, self._lime.vault.write() as db:
            self.draft = replace(self.draft, private=private)
            draft_store.set_private(db, self.draft.id, private)
            privacy.make_drafts_private(db, [self.draft] if private else [], self._lime.clock())

    def set_audience(self, audience: str, store: bool = True) -> None:
        """Set who the draft is for. Empty text means the space's audience."""
        self.amend(store, audience=" ".join(storable(audience).split()))

    def amend(self, store: bool = True, **fields: Any) -> None:
        """Change what the draft has beside its text, such as its notes."""
        with self.lock:
            draft = replace(self.draft, **fields)
            self.draft = replace(
                draft, title=draft_store.title_for(draft, self.text) or draft.title
            )
            self._amended |= fields
            if store:
                self.store()

    def put(self, db: Db) -> None:
        """Make sure that the vault has the draft, even with no text."""
        draft_store.put(db, self.draft, self._lime.clock())
        self.is_stored = True

    def hold(self, version: Version, answers: Sequence[Version] = ()) -> None:
        """Make `version` the head in memory. `store` saves its raw `answers` before it."""
        with self.lock:
            self.waiting = suggestions.carried_over(self.waiting, self.text, version.content.text)
            earlier = [other for other in self._history if other.id != version.id]
            self._history = [version, *earlier][:_REMEMBERED_VERSIONS]
            self._answers += answers

    def store(self) -> None:
        with self.lock:
            if self._amended:
                with self._lime.vault.write() as db:
                    self.put(db)
                    draft_store.update(db, self.draft.id, **self._amended)
                self._amended = {}
            if self.head is None or self.is_saved:
                return
            version, is_behind = self.head, self.overtook
            with self._lime.vault.write() as db:
                for answer in self._answers if self._stored is version else ():
                    version_store.put(db, self.draft, answer, self._lime.clock())
                if self._stored is not version:
                    is_behind = self._is_behind(db)
                    version = self._put_version(db, version, is_behind)
                suggestion_store.add_rejected(db, self.draft.id, self._rejected)
                suggestion_store.replace(db, self.draft.id, self._stored_waiting, self.waiting)
            self._history[0] = self._stored = version
            self._stored_waiting, self._rejected, self.is_stored = self.waiting, [], True
            self._answers, self.overtook = [], is_behind
            self._edit_id = version.id if self._edit_id and version.action is Action.EDIT else None

    def withdraw(self, version_id: str, answer: Version, earlier: Draft) -> None:
        """Remove the version that held a streaming reply, and store the reply as a raw answer."""
        with self.lock:
            stored, now = self._stored, self._lime.clock()
            self._history = [version for version in self._history if version.id != version_id]
            self.draft = replace(self.draft, title=earlier.title, goal=earlier.goal)
            with self._lime.vault.write() as db:
                if stored and stored.id == version_id:
                    version_store.delete(db, version_id)
                version_store.put(db, self.draft, answer, now)
            self._stored = self.head
            if self.head is None:  # An empty page, so that the reply can be found again.
                self.draft = replace(self.draft, goal=answer.request)
                self.hold(Version(new_id(), Action.RESTORE, now, Authored()))
                self.store()

    def _put_version(self, db: Db, version: Version, is_behind: bool) -> Version:
        """If another process has saved since, the version goes after that one."""
        now = self._lime.clock()
        if self._stored and self._stored.id == version.id:
            if is_behind:
                version = replace(version, id=new_id())
            elif self._answers:
                version_store.delete(db, version.id)
        for answer in self._answers:
            version_store.put(db, self.draft, answer, now)
        self.draft, version = version_store.put(db, self.draft, version, now)
        return version

    def _is_behind(self, db: Db) -> bool:
        return any(last != self._stored for last in version_store.of(db, self.draft.id, 1))

    def _may_amend(self, head: Version, content: Authored) -> bool:
        # Deleting a passage, or typing or pasting over it, must leave a version to go back to.
        cut = removed_length(head.content.text, content.text)
        is_large_cut = cut > max(_SMALL_CUT, min(_LARGE_CUT, len(self.text) // 2))
        is_recent = self._lime.clock() - head.at < _MERGE_EDITS_WITHIN
        return head.id == self._edit_id and is_recent and not is_large_cut
