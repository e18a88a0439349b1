"""Turning what the writer asks of the page into a request, and reporting how it went."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.preparation import Prepared
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.drafts.results import Outcome
from lime_desktop.brief.values import Brief
from lime_desktop.companion.events import Occasion
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts.suggestions import carried_over
from lime_desktop.drafts.version_store import Version
from lime_desktop.text.passages import Span
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.notice import Remedy
from lime_desktop.ui.write.composer import Composer
from lime_desktop.ui.write.draft_bar import DraftBar
from lime_desktop.ui.write.draft_session import DraftSession, PreviewWhen
from lime_desktop.ui.write.influences import InfluencesPanel
from lime_desktop.ui.write.request_notices import RequestNotices
from lime_desktop.ui.write.selection_bar import SelectionBar


class Requests(QObject):
    answers = Signal(str, str)
    """Carries the writer's answer in an interview, and its question."""

    def __init__(
        self,
        page: Page,
        draft_session: DraftSession,
        composer: Composer,
        panel: InfluencesPanel,
        bar: DraftBar,
        selection_bar: SelectionBar,
    ) -> None:
        super().__init__(page)
        self._page, self._session, self._notice = page, page.session, page.notice
        self._draft_session, self._editor = draft_session, draft_session.editor
        self._composer, self._panel = composer, panel
        self._bar, self._selection_bar = bar, selection_bar
        self._reporter = RequestNotices(page.session, page.notice)
        self._composer.asked.connect(self.ask)
        self._composer.kind_corrected.connect(self._offer_again)
        self._draft_session.prepared.connect(self._prepared)
        self._composer.wants_preview.connect(partial(self.ask, preview=True))
        self._draft_session.asks.connect(self._ask_consent)
        draft_session.heard.connect(lambda news: self._reporter.heard(news, draft_session.stop))
        self._draft_session.began.connect(lambda: self._reporter.wait_is_over())
        self._draft_session.answered.connect(self._answered)
        self._draft_session.refused.connect(self._refused)
        self._panel.wants_again.connect(self._write_again)
        self._bar.wants_again.connect(self._write_again)
        self._bar.complains.connect(self._complain)
        self._editor.typed_while_locked.connect(self._tell_of_the_lock)
        self._composer.answers_last.connect(self.answers)

    def ask(self, action: Action, preview: bool = False) -> None:
        ask = replace(self._composer.ask(action), selection=self._editor.selection)
        if self._session.presence.is_addressed(ask.request):
            beside = None if preview else self._draft_session.draft.draft
            self._session.presence.address(ask.request, beside)
            self._composer.field.selectAll()  # Unlike `clear`, this can be undone.
            self._composer.field.textCursor().removeSelectedText()
            return
        if action is Action.INTERVIEW and ask.request.strip() and not preview:
            self.answers.emit(ask.request, self._composer.question)
        self._write(ask, preview)

    def say(self, action: Action, words: str) -> None:
        """A request whose words do not come from the box, which keeps what it holds."""
        self._write(replace(self._composer.ask(action), request=words))

    def draft_section(self, span: Span) -> None:
        self._write(replace(self._composer.ask(Action.SECTION), selection=span))

    def _tell_of_the_lock(self) -> None:
        told = tr("That was not typed: the page is locked while Lime writes on it.")
        self._notice.tell(told, (tr("Stop"), self._draft_session.stop))

    def _complain(self) -> None:
        from lime_desktop.ui.write.not_like_me import ComplaintSheet

        selected = self._editor.textCursor().selectedText()
        draft = self._draft_session.draft
        sheet = ComplaintSheet(
            self._page,
            self._session,
            draft,
            selected,
            lambda ask: self.say(ask.action, ask.request),
        )
        sheet.accepted.connect(partial(self._session.presence.tell, Occasion.REJECTED, draft))

    def _offer_again(self) -> None:
        told = tr("The new kind applies from the next request.")
        self._notice.tell(told, (tr("Write it again"), self._write_again))

    def _write_again(self) -> None:
        draft, ask = self._draft_session.draft.draft, self._composer.ask(Action.DRAFT)
        if draft.goal:
            self._write(replace(ask, request=draft.goal, kind=ask.kind or draft.kind))
        else:  # The writer began it themselves.
            self.say(Action.LIKE_ME, "")

    def _write(self, ask: Ask, preview: bool = False) -> None:
        self._notice.hide()
        self._selection_bar.hide()
        # The destination line is about a whole draft. A short rewrite may fit a spending cap that
        # the draft would not.
        says_local = self._composer.destination.says_nothing_is_sent
        look = PreviewWhen.ALWAYS if says_local else PreviewWhen.IF_NEW
        self._draft_session.write(ask, look=PreviewWhen.ONLY if preview else look)

    def _ask_consent(self, prepared: Prepared) -> None:
        from lime_desktop.ui.dialogs.draft_consent import ConsentSheet

        def send(approved: Prepared) -> None:
            self._draft_session.write(approved.ask, approved)

        keep = partial(
            self._composer.destination.set_private, True, partial(self._write, prepared.ask)
        )
        ConsentSheet(self._page, self._session, self._draft_session.draft, prepared, send, keep)

    def _prepared(self, prepared: Prepared) -> None:
        if not prepared.brief.is_aside:
            self._panel.show_brief(prepared.brief)
        self._reporter.prepared(prepared)

    def _answered(self, ask: Ask, outcome: Outcome) -> None:
        if outcome.answer and not outcome.reverted:
            if outcome.complete or outcome.prepared.writes_on_the_page:
                self._composer.answered(ask)
            if ask.action is Action.DRAFT and not outcome.suggestions:
                self._editor.return_to_top()
        if outcome.reverted or not outcome.answer or outcome.prepared.brief.is_aside:
            self._show_stored_brief()
        retry: Remedy = (tr("Try again"), partial(self._retry, ask, self._editor.text))
        if outcome.held_back:
            anyway = (tr("Suggest it anyway"), partial(self._suggest_anyway, outcome))
            self._notice.tell(
                tr("The reply does not look like a change, so it is beside the page."), anyway
            )
        elif outcome.rejected:
            self._tell_rejection(outcome, outcome.rejected, retry)
        else:
            self._reporter.answered(outcome, retry, self.continuing())

    def _suggest_anyway(self, outcome: Outcome) -> None:
        made_for, text = outcome.prepared.page.text, self._editor.text
        if not self._draft_session.is_writing:
            self._draft_session.suggest(carried_over(outcome.held_back, made_for, text))

    def _tell_rejection(self, outcome: Outcome, page: Version, retry: Remedy) -> None:
        def store() -> None:
            draft.hold(page)
            draft.store()

        assert outcome.error
        draft, answer = self._draft_session.draft, outcome.answers[0]
        remedies = [retry]
        if outcome.error.details["reply"] != answer.reply.strip():
            remedies.append((tr("Read it all"), self._bar.show_reply))
        if answer.text:
            use = partial(self._draft_session.put, page.content.text, store)
            remedies.append((tr("Use it anyway"), use))
        self._notice.fail(outcome.error, *remedies)

    def _retry(self, ask: Ask, text: str) -> None:
        """If the text has changed, the old selection no longer means the same words."""
        self._write(
            ask if text == self._editor.text else replace(ask, selection=self._editor.selection)
        )

    def _refused(self, ask: Ask, error: LimeError) -> None:
        self._show_stored_brief()
        again = partial(self._retry, ask, self._editor.text)
        if error.code == "image_not_described":
            describe = partial(self._composer.attachments.describe, str(error.details["id"]), again)
            self._notice.fail(error, (tr("Describe it, then write"), describe))
        else:
            self._reporter.refused(error, (tr("Try again"), again))

    def _show_stored_brief(self) -> None:
        lime, draft = self._session.lime, self._draft_session.draft

        def show(brief: Brief | None) -> None:
            if draft is self._draft_session.draft:
                self._panel.show_brief(brief)

        self._page.run.quick(lambda: drafts.last_brief(lime, draft.draft.id), show)

    def continuing(self) -> Remedy:
        return tr("Continue"), partial(self.ask, Action.CONTINUE)
