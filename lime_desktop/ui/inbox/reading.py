"""Asking the helper model to read new notes, or across themes, from a page."""

from functools import partial
from threading import Event

from lime_desktop.app.inbox import note_reading, queue, theme_reading
from lime_desktop.app.inbox.note_reading import NotesCall
from lime_desktop.core.errors import LimeError
from lime_desktop.ui.dialogs.helper_call import ask_helper
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.text.translation import counted, in_a_row, tr


def read_notes(page: Page) -> None:
    """The batch is prepared first, since the preview must say how many more follow it."""
    lime, space_id, inbox = page.lime, page.space_id, page.session.inbox_state

    def read(call: NotesCall, cancel: Event) -> int:
        """Counts the cards and not the findings, of which several can share a card."""
        before = queue.waiting(lime, space_id).total
        note_reading.read(lime, call, cancel)
        return queue.waiting(lime, space_id).total - before

    def finished(cards: int) -> None:
        inbox.reload()
        page.notice.tell(
            counted(
                "Those notes are read, and brought 1 new card.",
                "Those notes are read, and brought {count} new cards.",
                cards,
            )
            if cards > 0
            else tr("Those notes are read, and there is nothing more to ask you.")
        )

    def stopped(error: LimeError) -> None:
        inbox.reload()  # The batches before it are kept.
        if error.code != "stopped":
            page.notice.fail(error)

    def prepared(call: NotesCall) -> None:
        page.notice.hide()
        ask_helper(page, lambda: call, _what_goes(call), read, finished, stopped, always_shows=True)

    page.notice.tell(tr("Gathering your new notes…"))
    page.run.long(partial(note_reading.prepare, lime, space_id), prepared)


def read_themes(page: Page) -> None:
    session = page.session

    def finished(proposed: int) -> None:
        session.library_changed.emit()
        if proposed:
            inbox = (tr("Open the Inbox"), partial(session.wants_page.emit, "inbox"))
            page.notice.tell(tr("The model saw something that runs across your themes."), inbox)
        else:
            page.notice.tell(tr("The model has named your themes, and inferred nothing new."))

    what = tr("The insights that you have confirmed go, by theme. Nothing private goes.")
    prepare = partial(theme_reading.prepare, page.lime, page.space_id)
    read = partial(theme_reading.read, page.lime)
    ask_helper(page, prepare, what, read, finished, always_shows=True)


def _what_goes(call: NotesCall) -> str:
    what = tr(
        "Your new notes go, with the earlier writing that is nearest to them, so that the model "
        "can see what has changed. Nothing private goes."
    )
    more = note_reading.requests_after(call)
    rest = counted(
        "One more request like this follows, for the remaining notes.",
        "About {count} more requests like this follow, for the remaining notes. Each is paid for.",
        more,
    )
    once = tr("“Send once” sends only this one.") * call.route.awaits_consent
    return in_a_row([what, rest, once] if more else [what])
