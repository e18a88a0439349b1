"""For each generation of a draft: the router's record, the model, tokens, checks and brief."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial

from PySide6.QtWidgets import QMenu

from lime_desktop.app.drafts import draft_check, drafts
from lime_desktop.app.drafts.draft_check import Review
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.drafts.brief_store import Record
from lime_desktop.drafts.store import Draft
from lime_desktop.promptlets.router import TRACE_PREFIX
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.ui.developer.tab import Tab
from lime_desktop.ui.developer.tables import table
from lime_desktop.ui.state.views import SessionView
from lime_desktop.ui.text.translation import dotted, tr
from lime_desktop.ui.widgets.basics import Button, Part, label, row
from lime_desktop.ui.widgets.choosers import MenuButton, add_item
from lime_desktop.ui.widgets.sheets import Sheet

_DRAFTS, _GENERATIONS = 30, 20

_Found = tuple[list[Draft], Draft | None, list[Record], Review | None]


class TracesTab(Tab):
    def __init__(self, host: SessionView) -> None:
        chooser = MenuButton(tr("Draft"), lambda menu: self._list(menu))
        super().__init__(host, row(chooser, None))
        self._chooser, self._chosen = chooser, ""
        self._recent: list[Draft] = []

    def reload(self) -> None:
        lime, space_id, wanted = self.lime, self.space_id, self._chosen

        def read() -> _Found:
            recent = drafts.recent(lime, space_id, _DRAFTS)
            draft = next((one for one in recent if one.id == wanted), recent[0] if recent else None)
            if draft is None:
                return recent, None, [], None
            review = draft_check.review(lime, OpenDraft.load(lime, draft.id))
            return recent, draft, drafts.past_briefs(lime, draft.id), review

        self.load(read, self._parts)

    def _list(self, menu: QMenu) -> None:
        for draft in self._recent:
            add_item(menu, draft.title, partial(self._choose, draft.id), draft.id == self._chosen)

    def _choose(self, draft_id: str) -> None:
        self._chosen = draft_id
        self.reload()

    def _parts(self, found: _Found) -> Iterator[Part]:
        self._recent, draft, records, review = found
        self._chooser.setVisible(draft is not None)
        if not (draft and review):
            yield label(tr("There are no drafts in this space yet."), "quiet")
            return
        self._chooser.rename(draft.title)
        yield table(tr("Evaluators, on the draft as it stands"), _evaluation(review))
        yield _decisions(review.trace)
        for record in reversed(records[-_GENERATIONS:]):
            replay = Button(tr("Replay the brief"), partial(self._replay, record), "tiny_link")
            yield table(f"{record.at:%Y-%m-%d %H:%M:%S}", _steps(record), action=replay)
            yield _decisions(record.brief.trace)

    def _replay(self, record: Record) -> None:
        text = "\n\n".join(
            f"[{message.role}]\n{message.content}" for message in record.brief.messages
        )
        Sheet(self, tr("What the model was given"), 680).present_text(text)


def _decisions(trace: Mapping[str, int | str]) -> Part:
    decided = ((key, value) for key, value in trace.items() if key.startswith(TRACE_PREFIX))
    return table(tr("Promptlet router"), [(k.removeprefix(TRACE_PREFIX), v) for k, v in decided])


def _evaluation(review: Review) -> list[tuple[str, object]]:
    return [
        ("voice fit", f"{review.likeness.band} ({review.likeness.score:.2f})"),
        ("taste fit", f"{len(review.checked) - len(review.broken)} / {len(review.checked)}"),
        *Counter(f"marks: {mark.doubt}" for mark in review.marks).items(),
    ]


def _steps(record: Record) -> list[tuple[str, object]]:
    brief, routed = record.brief, record.routed
    sent = Counter[str]()
    for line in brief.lines:
        sent[line.influence.role] += estimate_tokens(line.sent)
    left_out = Counter(f"{i.role} {i.verdict}" for i in brief.influences if not i.verdict.is_sent)
    steps: dict[str, object] = {
        "intent": dotted(brief.kind, brief.kind_basis),
        "routing": dotted(brief.mode, routed.provider, routed.model, routed.why),
        "boundary: a model's text": 0,
        "boundary: the companion may react": brief.companion_may_react,
        "conflicts and fence": dotted(*(f"{name} {count}" for name, count in left_out.items()))
        or None,
        "compilation: tokens": dotted(*(f"{role} {count}" for role, count in (+sent).items())),
        "evaluation: rules broken before repair": record.broken,
    }
    found = {key: value for key, value in brief.trace.items() if not key.startswith(TRACE_PREFIX)}
    return list((steps | found).items())
