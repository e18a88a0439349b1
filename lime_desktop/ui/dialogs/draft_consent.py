"""Asking before a request for a draft is sent: what goes, by kind, with a switch for each."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import Prepared, prepare
from lime_desktop.brief.values import OF_THE_WRITER, Role
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import DataKind
from lime_desktop.text.passages import title_of
from lime_desktop.ui.dialogs.consent import ApprovalSheet
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import counted, dotted, in_a_row, language, tr
from lime_desktop.ui.widgets.basics import Part, label
from lime_desktop.ui.widgets.choosers import Toggle
from lime_desktop.ui.widgets.sheets import card, described

_SHOWN = (DataKind.REQUEST, DataKind.VOICE, DataKind.MEMORIES)


class ConsentSheet(ApprovalSheet):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        draft: OpenDraft,
        prepared: Prepared,
        send: Callable[[Prepared], object],
        keep: Callable[[], object],
        also: str = "",
    ) -> None:
        """`also` names a follow-up that the request itself does not know of."""
        assert prepared.cloud_request
        offered = prepared.offered if prepared.route.awaits_consent else frozenset()
        super().__init__(
            parent,
            session,
            prepared.cloud_request,
            offered,
            lambda cloud_request: send(replace(self._prepared, cloud_request=cloud_request)),
        )
        self._draft, self._prepared, self._also = draft, prepared, also
        self.allowed &= prepared.ask.kinds or offered
        self._counts = {kind: label(look="small") for kind in _SHOWN}
        self._show(prepared)
        self.ask([card(*(self._line(kind) for kind in _SHOWN))], keep)

    def _line(self, kind: DataKind) -> Part:
        name = names.data_kinds()[kind]
        line = described(name, self._counts[kind])
        if kind in self._offered and kind is not DataKind.REQUEST:
            line.addWidget(Toggle(name, kind in self.allowed, partial(self._switch, kind)))
        return line

    def _switch(self, kind: DataKind, on: bool) -> None:
        self.allowed = self.allowed | {kind} if on else self.allowed - {kind}
        self.show_request(None)
        lime, ask = self.lime, replace(self._prepared.ask, kinds=frozenset(self.allowed))
        self.run.long(lambda: prepare(lime, self._draft, ask), self._show_if_current)

    def _show_if_current(self, prepared: Prepared) -> None:
        if prepared.ask.kinds != frozenset(self.allowed):
            return
        if not prepared.route.is_barred and prepared.route.model == self._prepared.route.model:
            self._show(prepared)
        else:
            self.notice.fail(LimeError("changed_meanwhile"))

    def _show(self, prepared: Prepared) -> None:
        self._prepared = prepared
        self.show_request(
            prepared.cloud_request, filter(None, [*_follow_ups(prepared), self._also])
        )
        for kind, counts in self._counts.items():
            counts.setText(_contents(prepared, kind))
        told = [remark.explain(language()) for remark in prepared.warnings + prepared.notices]
        if told:
            self.notice.tell(in_a_row(told), problem=bool(prepared.warnings))


def _follow_ups(prepared: Prepared) -> Iterator[str]:
    if prepared.candidates > 1:
        yield tr(
            "Premium sends it {count} times, asking for a different take each time. "
            "Each costs that much.",
            count=prepared.candidates,
        )
    if prepared.is_read_afterwards:
        yield tr("One more request sends it with the best take, for an editor’s read.")
    if prepared.may_repair:
        yield tr("If the answer breaks a rule, one more request sends it back to be mended.")


def _contents(prepared: Prepared, kind: DataKind) -> str:
    brief, asked = prepared.brief, title_of(prepared.task.request)
    own = [
        line.influence
        for line in brief.lines
        if line.sent and line.influence.role.data_kind is kind
    ]
    count = Counter(influence.role for influence in own)
    rules, samples = count[Role.RULE] + count[Role.CONSTRAINT], count[Role.SAMPLE]
    memories, given = count[Role.MATERIAL], count[Role.GIVEN] + count[Role.SHAPE]
    outside, edits = count[Role.OUTSIDE], count[Role.EDIT]
    about = sum(count[role] for role in OF_THE_WRITER)
    parts = (
        (
            kind is DataKind.REQUEST,
            f"“{asked}”" if asked else names.actions()[prepared.task.action],
        ),
        (count[Role.DRAFT], tr("the text that it is about")),
        (prepared.task.place and count[Role.DRAFT], tr("the outline and the text around it")),
        (count[Role.NOTES], tr("this draft’s notes")),
        (count[Role.STANDING], tr("its standing instructions")),
        (count[Role.CONVERSATION], tr("the conversation so far")),
        (count[Role.ORIGINAL], tr("the original draft")),
        (given, counted("1 attached item", "{count} attached items", given)),
        (rules, counted("1 rule", "{count} rules", rules)),
        (
            samples,
            counted("1 passage of your writing", "{count} passages of your writing", samples),
        ),
        (edits, counted("1 example of your edits", "{count} examples of your edits", edits)),
        (count[Role.AUDIENCE], tr("who it is for")),
        (count[Role.VOICE] + count[Role.BRAND_VOICE], tr("your description of the voice")),
        (count[Role.HABITS], tr("your measured habits")),
        (count[Role.GUIDE], tr("the guide to your voice")),
        (about, counted("1 statement about you", "{count} statements about you", about)),
        (
            memories,
            counted("1 passage from the Library", "{count} passages from the Library", memories),
        ),
        (
            outside,
            counted(
                "1 untrusted line from outside", "{count} untrusted lines from outside", outside
            ),
        ),
    )
    held = names.held_back(detail for influence in own for detail in influence.held_back)
    return dotted(*(text for present, text in parts if present), held) or tr("None this time")
