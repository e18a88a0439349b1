"""Putting a question to the helper model from a page: consent first, and a way to stop."""

from collections.abc import Callable
from dataclasses import replace
from threading import Event
from typing import Any, TypeVar

from lime_desktop.core.errors import LimeError
from lime_desktop.promptlets.runner import PreparedCall
from lime_desktop.ui.dialogs.consent import ApprovalSheet
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.text.translation import in_a_row, tr
from lime_desktop.ui.widgets.basics import label

T = TypeVar("T")
Call = TypeVar("Call", bound=PreparedCall[Any, Any])


def ask_helper(
    page: Page,
    prepare: Callable[[], Call],
    what_goes: str,
    work: Callable[[Call, Event], T],
    done: Callable[[T], object],
    failed: Callable[[LimeError], object] | None = None,
    always_shows: bool = False,
    keep: Callable[[], object] = bool,
) -> None:
    """`failed` also hears when the writer stops it. `always_shows` asks even if it is allowed."""

    def ended(result: T | LimeError) -> None:
        page.notice.hide()
        page.session.cloud_changed.emit()
        if not isinstance(result, LimeError):
            done(result)
        elif failed:
            failed(result)
        elif result.code != "stopped":
            page.notice.fail(result)

    def ask(call: Call) -> None:
        cancel = page.notice.tell_busy(tr("{model} is reading…", model=call.model.title))
        page.run.long(lambda: work(call, cancel), ended, ended)

    def prepared(call: Call) -> None:
        if not (call.cloud_request and (always_shows or call.route.awaits_consent)):
            ask(call)
            return
        sheet = ApprovalSheet(
            page,
            page.session,
            call.cloud_request,
            call.cloud_request.kinds if call.route.awaits_consent else frozenset(),
            lambda p: ask(replace(call, cloud_request=p)),
        )
        always = tr(
            "“Always allow” lets Lime send text for analysis without asking. In Balanced "
            "and Premium modes, new rules, edits, notes and insights then go in the background."
        )
        sheet.ask([label(in_a_row([what_goes, always * call.route.awaits_consent]))], keep)

    page.run.long(prepare, prepared, failed)
