"""The question that Lime is asking, above the box in which it is answered."""

from collections.abc import Callable
from functools import partial
from threading import Event

from PySide6.QtCore import Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

from lime_desktop.app.stories import interview, stories
from lime_desktop.core.errors import LimeError
from lime_desktop.stories.questions import State, StoryQuestion
from lime_desktop.stories.values import Story
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.views import Section
from lime_desktop.ui.text.translation import in_a_row, language, tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import Button, column, label, row, wide_row
from lime_desktop.ui.widgets.notice import Remedy


class QuestionCard(Section):
    changed = Signal()
    asked = Signal(object, bool)
    """With the id of the question's story, if it has one, and whether it came unasked."""

    def __init__(self, page: Page, is_jotting: Callable[[], bool]) -> None:
        super().__init__(page, "card")
        self.question: StoryQuestion | None = None
        self._is_asking, self._is_jotting = False, is_jotting
        self._text = label(selectable=True)
        another = Button(tr("Another question"), self.ask, "tiny")
        decline = Button(tr("Let’s not talk about that"), self._decline, "tiny")
        close = Button(tr("Not now"), partial(self._settle, State.PASSED), "icon", "close")
        self.setLayout(
            column(
                wide_row(self._text, close), row(another, decline, None), margins=(14, 10, 6, 12)
            )
        )
        self.hide()

    def reload(self) -> None:
        self.run.quick(partial(interview.waiting, self.lime, self.space_id), self.show_question)

    def show_question(self, question: StoryQuestion | None) -> None:
        self.question = question
        self._text.setFont(theme.serif(self.session.preferences.text_size))
        self._text.setText(question.text if question else "")
        self.setVisible(question is not None)
        self.changed.emit()

    def ask(self, story_id: str | None = None, is_unasked: bool = False) -> None:
        """After an answer it `is_unasked`: it leaves the notice, and may find nothing to ask."""
        lime, space_id, spoken = self.lime, self.space_id, language()

        def ended(result: StoryQuestion | LimeError) -> None:
            self._is_asking = False
            self.session.cloud_changed.emit()
            if not is_unasked:
                self.notice.hide()
            if isinstance(result, LimeError):
                if not (is_unasked or result.code == "stopped"):
                    self.notice.tell(result.explain(spoken))
            elif space_id == self.space_id and not (is_unasked and self._is_jotting()):
                self.show_question(result)
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, result.text))
                self.asked.emit(result.story_id, is_unasked)
            else:
                self.change(partial(interview.settle, lime, space_id, result, State.PASSED))

        if not self._is_asking:
            self._is_asking = True
            cancel = Event() if is_unasked else self.notice.tell_busy(tr("Thinking of a question…"))
            work = partial(interview.ask, lime, space_id, story_id, cancel, language=spoken)
            self.run.long(work, ended, ended)

    def tell_declined(self, question: StoryQuestion) -> None:
        find = partial(stories.find, self.lime, question.story_id or "")
        self.run.quick(find, partial(self._tell_closed, question))

    def _tell_closed(self, question: StoryQuestion, story: Story | None) -> None:
        """A refusal only stops the questions, so the notice offers to keep the story back too."""
        reopen = partial(interview.settle, self.lime, self.space_id, question, State.OPEN)
        undo = (tr("Undo"), partial(self.change, reopen))
        said = tr("Lime will not ask about that again.")
        step: Remedy = (tr("Another question"), self.ask)
        if story:
            said = tr("Lime will not ask about “{title}” again.", title=story.title)
        if story and not story.private:
            offer = tr(
                "Making it private keeps it out of the saved book and away from cloud models."
            )
            said = in_a_row([said, offer])
            step = (tr("Make it private"), partial(self._hide, story))
        self.notice.tell(said, step, undo)

    def _hide(self, story: Story) -> None:
        said = tr("“{title}” is now private.", title=story.title)
        tell = partial(self.notice.tell, said, (tr("Another question"), self.ask))
        self.commit(partial(stories.set_private, self.lime, story.id, True), tell)

    def _decline(self) -> None:
        if question := self.question:
            self._settle(State.DECLINED)
            self.tell_declined(question)

    def _settle(self, state: State) -> None:
        if question := self.question:
            self.show_question(None)
            self.change(partial(interview.settle, self.lime, self.space_id, question, state))
