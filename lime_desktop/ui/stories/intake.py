"""Taking what is in the box: saving it, telling where it went, and having a model look at it."""

from collections.abc import Callable
from functools import partial
from threading import Event

from lime_desktop.app.stories import backlog, fragments, interview, model_pass, stories
from lime_desktop.app.stories.fragments import Placed
from lime_desktop.app.stories.model_pass import ModelPass
from lime_desktop.core.errors import LimeError
from lime_desktop.stories.questions import StoryQuestion
from lime_desktop.stories.values import Ground
from lime_desktop.ui.dialogs.helper_call import ask_helper
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.stories.fragment_box import FragmentBox
from lime_desktop.ui.stories.question import QuestionCard
from lime_desktop.ui.text.translation import in_a_row, language, tr
from lime_desktop.ui.widgets.notice import Remedy


class Intake:
    def __init__(
        self,
        page: Page,
        box: FragmentBox,
        card: QuestionCard,
        move: Callable[[str], object],
        reveal: Callable[[str], object],
    ) -> None:
        self._page, self._box, self._card, self._move, self._reveal = page, box, card, move, reveal

    def add(
        self, space_id: str, open_story_id: str | None, then: Callable[[], object] | None
    ) -> None:
        """With `then`, the writer is leaving, and no model is asked."""
        page, box, question = self._page, self._box, self._card.question
        lime, told, apart = page.lime, box.new_fragment(open_story_id), box.is_apart
        if not told.text.strip() or (box.field.isReadOnly() and then is None):
            if then:
                then()
            return

        def work() -> list[Placed]:
            if question is None:
                return fragments.add_all(lime, space_id, told, apart)
            placed = interview.answer(lime, space_id, question, told.text, told.private)
            return [placed] if placed else []

        def added(placed: list[Placed]) -> None:
            box.clear()
            box.set_busy(False)
            self._card.show_question(None)
            if placed:
                self._tell(placed)
                if placed[-1].story.space_id == page.space_id:
                    self._reveal(placed[-1].story.id)
            elif question:
                self._card.tell_declined(question)
            if then:
                then()
            elif placed and question:
                read = partial(interview.read_answer, lime, question, placed[0], Event())
                page.run.long(read, partial(self._follow_answer, question))
            elif placed:
                self._review(placed)

        def failed(error: LimeError) -> None:
            box.set_busy(False)
            page.notice.fail(error)

        box.set_busy(True)
        (page.run.quick if then else page.run.long)(work, added, failed)

    def sort_again(self) -> None:
        """Has a model sort and tidy what code placed and the writer has not moved."""
        page = self._page

        def ended(work: ModelPass, result: tuple[list[Placed], LimeError | None]) -> None:
            now, trouble = result
            count = sum(one.reason.ground is Ground.MODEL for one in now)
            moved = sum(a.story.id != b.story.id for a, b in zip(work.placed, now, strict=True))
            said = tr("Fragments sorted: {count}. Moved: {moved}.", count=count, moved=moved)
            page.notice.tell(in_a_row([said, _cause(trouble)]))
            page.session.library_changed.emit()

        def planned(work: ModelPass) -> None:
            if work.to_sort:
                self._ask_model(work, partial(ended, work))
            else:
                page.notice.tell(tr("No fragment is left for a model to sort."))

        page.run.long(partial(backlog.plan, page.lime, page.space_id), planned)

    def _follow_answer(self, question: StoryQuestion, reading: tuple[Placed | None, bool]) -> None:
        placed, refuses = reading
        if refuses:
            self._page.session.library_changed.emit()
            self._card.tell_declined(question)
        elif placed:
            self._review([placed], partial(self._card.ask, is_unasked=True))

    def _review(self, placed: list[Placed], then: Callable[[], object] = bool) -> None:
        """The fragments are saved and shown already, and the box is free for the next."""
        page, lime = self._page, self._page.lime

        def reviewed(result: tuple[list[Placed], LimeError | None]) -> None:
            page.session.cloud_changed.emit()
            if result[1] or any(one.reason.ground is Ground.MODEL for one in result[0]):
                self._tell(*result)
            page.session.library_changed.emit()
            then()

        def failed(error: LimeError) -> None:
            reviewed((placed, error))

        def planned(work: ModelPass) -> None:
            if work.to_sort and (work.insists or len(placed) > 1):
                self._ask_model(work, reviewed, failed)
            elif work:
                page.run.long(partial(model_pass.run, lime, work, Event()), reviewed, failed)
            else:
                page.run.long(partial(backlog.takes_offer, lime, placed[0].story.space_id), offer)
                then()

        def offer(is_due: bool) -> None:
            if is_due:
                self._tell(placed, offers_model=True)

        page.run.long(partial(model_pass.plan, lime, placed), planned)

    def _ask_model(
        self,
        work: ModelPass,
        done: Callable[[tuple[list[Placed], LimeError | None]], object],
        failed: Callable[[LimeError], object] | None = None,
    ) -> None:
        lime = self._page.lime
        what = tr(
            "These fragments go, with an outline of your stories. If you always allow this, "
            "each story that grew then goes whole, for its title and summary."
        )
        ask_helper(
            self._page,
            partial(model_pass.prepare, lime, work),
            what,
            lambda call, stop: model_pass.run(lime, work, stop, call),
            done,
            failed,
        )

    def _tell(
        self, placed: list[Placed], trouble: LimeError | None = None, offers_model: bool = False
    ) -> None:
        last, fresh = placed[-1], [one for one in placed if one.reason.ground is not Ground.REPEAT]
        if last.story.space_id != self._page.space_id:  # The writer has changed space meanwhile.
            return
        where = {"title": last.story.title, "why": last.reason.explain(language()).rstrip(".。")}
        said = (
            tr("It begins a new story. {why}.", why=where["why"])
            if last.is_new
            else tr("Added to “{title}”. {why}.", **where)
        )
        remedies: list[Remedy] = [(tr("Move…"), partial(self._move, last.source_id))]
        if len(placed) > 1:
            new = sum(one.is_new for one in placed)
            said = tr("Fragments added: {count}. New stories: {new}.", count=len(fresh), new=new)
            remedies = []
        remedies += [(tr("Undo"), partial(self._undo, fresh))] * bool(fresh)
        offer = tr("A model can sort and tidy your fragments better, if you allow it.")
        remedies += [(tr("Use a model…"), self.sort_again)] * offers_model
        self._page.notice.tell(in_a_row([said, _cause(trouble), offer * offers_model]), *remedies)

    def _undo(self, placed: list[Placed]) -> None:
        page = self._page
        for one in reversed(placed):
            undo = partial(stories.undo, page.lime, one.story.space_id, one.source_id)
            page.run.quick(undo, self._box.give_back)
        page.session.announce()


def _cause(trouble: LimeError | None) -> str:
    return trouble.explain(language()) if trouble and trouble.code != "stopped" else ""
