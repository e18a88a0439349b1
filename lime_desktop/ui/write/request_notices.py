"""Telling the writer how a request is going, and what they can do when it goes wrong."""

from collections.abc import Callable
from functools import partial

from lime_desktop.app.drafts.preparation import Prepared
from lime_desktop.app.drafts.results import Outcome
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Why
from lime_desktop.inference.request import InputCut, LowQuota, News, RateLimited
from lime_desktop.inference.routing import calls_for_fallback
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import in_a_row, language, tr
from lime_desktop.ui.widgets.notice import Notice, Remedy
from lime_desktop.ui.widgets.sheets import Sheet

_FIXED_IN_SETTINGS = (
    *("no_writer", "processor_lacks", "model_damaged", "key_missing", "bad_key", "not_found_there"),
    *("not_an_api", "redirected", "provider_refused", "thought_too_long"),
    "context_full",
)
_ABOUT_LIMITS = ("over_monthly_cap", "over_draft_cap", "near_cap", "offline", "proxy_failed")


class RequestNotices:
    def __init__(self, session: Session, notice: Notice) -> None:
        self._session, self._notice = session, notice
        self._prepared: Prepared | None = None
        self._is_waiting = False

    def prepared(self, prepared: Prepared) -> None:
        self._prepared, self._is_waiting = prepared, False
        self._notice.hide()
        if notices := prepared.notices:
            is_unfit = notices[-1].code == "model_lacks_language"
            lacks_rules = any(told.code == "rules_crowded_out" for told in notices)
            text = in_a_row(told.explain(language()) for told in notices)
            cause = notices[-1] if is_unfit else prepared.route.passed_over or notices[0]
            remedies = [] if prepared.route.why is Why.PRIVATE else [self._settings(cause)]
            if rules := prepared.rules_left_out:
                is_alone = [told.code for told in notices] == ["rules_left_out"]
                remedies = [] if is_alone else remedies
                remedies.append((tr("See them all"), partial(self._list, rules)))
            self._notice.tell(text, *remedies, problem=is_unfit or lacks_rules)

    def heard(self, news: News, stop: Callable[[], object]) -> None:
        name = self._prepared.route.provider if self._prepared else ""
        if isinstance(news, RateLimited):
            self._is_waiting = True
            seconds = max(round(news.seconds), 1)
            told = tr("{name} is busy. Lime asks again in {seconds} s.", name=name, seconds=seconds)
            self._notice.tell(told, (tr("Stop"), stop))
        elif isinstance(news, LowQuota):
            self._is_waiting = False
            self._notice.tell(tr("You have nearly used up what {name} allows for now.", name=name))
        elif isinstance(news, InputCut):
            self._is_waiting, warning = False, news.warning(name)
            self._notice.fail(warning, self._settings(warning))

    def wait_is_over(self) -> None:
        if self._is_waiting and self._prepared:
            self.prepared(self._prepared)

    def answered(self, outcome: Outcome, retry: Remedy, carry_on: Remedy) -> None:
        self.wait_is_over()
        if outcome.cut_short and outcome.complete:
            cause = outcome.cut_short.explain(language())
            self._notice.tell(tr("{cause} So Lime stopped at this draft.", cause=cause))
        if outcome.changed_nothing:
            self._notice.tell(tr("The model gave the same words back."), retry)
        if outcome.complete or not outcome.answer:
            return
        cause = outcome.trouble.explain(language()) if outcome.trouble else tr("Stopped.")
        is_aside = not outcome.prepared.writes_on_the_page
        if is_aside:
            rest = tr("Your text is as it was.")
        elif outcome.reverted:
            rest = tr("Your text is as it was; the unfinished attempt is under Versions.")
        else:
            rest = tr("What it wrote so far is kept.")
        remedy = retry if outcome.reverted or is_aside else carry_on
        self._notice.tell(f"{cause} {rest}", remedy, problem=outcome.error is not None)

    def refused(self, error: LimeError, retry: Remedy) -> None:
        self._is_waiting, text = False, error.explain(language())
        if calls_for_fallback(error):
            text += " " + tr("There is no model on this computer to write it instead.")
        if calls_for_fallback(error) or error.code in _FIXED_IN_SETTINGS:
            self._notice.tell(text, self._settings(error), problem=True)
        else:
            self._notice.tell(text, *([retry] if error.exit_status == 1 else []), problem=True)

    def _list(self, rules: list[str]) -> None:
        Sheet(self._notice, tr("Rules that were left out"), 680).present_text("\n".join(rules))

    def _settings(self, cause: LimeError) -> Remedy:
        page = "limits" if cause.code in _ABOUT_LIMITS else "settings"
        page = "tools" if cause.code == "without_outside" else page
        return tr("Open Settings"), partial(self._session.wants_page.emit, page)
