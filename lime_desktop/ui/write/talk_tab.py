"""The Talk tab: a draft's conversation, with the reply that is on its way."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from lime_desktop.app.drafts import channel_versions, conversation
from lime_desktop.app.drafts.conversation import ShownTurn
from lime_desktop.app.drafts.preparation import Prepared
from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts.tagged_replies import talk_reply
from lime_desktop.ui.state.views import Section, SessionView
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import language, tr
from lime_desktop.ui.widgets.basics import column, frame, label, one_shot_timer, refill
from lime_desktop.ui.widgets.sheets import scrolling
from lime_desktop.ui.write.draft_session import DraftSession
from lime_desktop.ui.write.turn_view import TurnActions, TurnView, bubble

_MOST_SHOWN = 100


class TalkTab(Section):
    loaded = Signal(str)
    """Carries the interview's open question, or nothing."""

    def __init__(
        self, host: SessionView, draft_session: DraftSession, actions: TurnActions
    ) -> None:
        super().__init__(host)
        self._draft_session, self._actions = draft_session, actions
        self._views: list[tuple[ShownTurn, QWidget]] = []
        self._turns, self._asked, self._reply = column(gap=16), column(), label()
        self._pending = frame(column(self._asked, self._reply, gap=6))
        self._pending.hide()
        self._hint = label(
            tr(
                "Ask for feedback, titles or an outline, or what you have written before. "
                "Talk never changes the page."
            ),
            "quiet",
        )
        box = column(self._hint, self._turns, self._pending, None, margins=(16, 16, 6, 4))
        self._area = scrolling(box)
        self.setAccessibleName(tr("Conversation"))
        self.setLayout(column(self._area))
        self._follows = True
        bar = self._area.verticalScrollBar()
        bar.rangeChanged.connect(self._show_the_latest)
        bar.actionTriggered.connect(self._note_scroll)
        self._pause = one_shot_timer(self, 400, self.reload)
        draft_session.opened.connect(self._open)
        draft_session.prepared.connect(self._begin)
        draft_session.replied.connect(lambda said: self._reply.setText(talk_reply(said).text))
        draft_session.ended.connect(self.reload)
        draft_session.changed.connect(self._follow_page)
        self.session.library_changed.connect(self._pause.start)
        self.session.came_to_front.connect(self._pause.start)

    def reload(self) -> None:
        lime, draft = self.lime, self._draft_session.draft
        if draft.is_stored:
            show = self.run.latest(self._show)
            self.run.quick(lambda: conversation.turns(lime, draft, _MOST_SHOWN), show)
        else:
            self.run.latest(self._show)([])

    def _open(self) -> None:
        self._follows = True
        self._show([])
        self.reload()

    def _show_the_latest(self) -> None:
        """A long reply is read from its start. The views have their places a moment later."""

        def scroll() -> None:
            latest = (
                self._views[-1][1] if self._views and self._pending.isHidden() else self._pending
            )
            if self._follows:
                self._area.verticalScrollBar().setValue(latest.y() - 8)

        QTimer.singleShot(0, self, scroll)

    def _note_scroll(self) -> None:
        self._follows = False

    def _follow_page(self) -> None:
        """An editor's note goes once its words have been changed."""
        if self._draft_session.is_saved and any(shown.read for shown, _ in self._views):
            self._pause.start()

    def _begin(self, prepared: Prepared) -> None:
        refill(self._asked, bubble(self._request(prepared.task.action, prepared.task.request)))
        is_talk = prepared.task.action.is_talk
        self._reply.setText(tr("Thinking…") if is_talk else tr("Working on it…"))
        self._follows = True
        self._hint.hide()
        self._pending.show()

    def _show(self, turns: list[ShownTurn]) -> None:
        """Only what has changed is built again."""
        kept, self._views = {shown.turn.id: (shown, view) for shown, view in self._views}, []
        for place, shown in enumerate(turns):
            if shown.turn.id in kept and _looks_the_same(kept[shown.turn.id][0], shown):
                view = kept.pop(shown.turn.id)[1]
            else:
                request = self._request(shown.turn.action, shown.turn.request)
                view = TurnView(shown, request, self._actions)
            if self._turns.indexOf(view) != place:
                self._turns.insertWidget(place, view)
            self._views.append((shown, view))
        for _, view in kept.values():
            view.hide()
            view.deleteLater()
        is_waiting = self._draft_session.is_busy and not self._pending.isHidden()
        self._pending.setVisible(is_waiting)
        self._hint.setVisible(not (turns or is_waiting))
        self._show_the_latest()
        self.loaded.emit(conversation.open_question(turns))

    def _request(self, action: Action, request: str) -> str:
        draft = self._draft_session.draft.draft
        if action is Action.DRAFT and draft.original_id and request == draft.goal:
            target = channel_versions.targets(language())[channel_versions.target_of(draft)]
            return tr("Make a version: {name}", name=target)
        if action is Action.SECTION and request:
            return tr("Draft “{heading}”", heading=request)
        return request or names.request(action)


def _looks_the_same(one: ShownTurn, other: ShownTurn) -> bool:
    def seen(shown: ShownTurn) -> object:
        quotes = [note.quote for note in shown.read.notes] if shown.read else []
        return shown.turn, [(source.id, source.title) for source in shown.cited], quotes

    return seen(one) == seen(other)
