"""Having a capable model name the writer's themes, and propose what runs across them."""

from threading import Event
from typing import TYPE_CHECKING, TypeAlias

from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.app.voice import themes
from lime_desktop.claims import store as insight_store
from lime_desktop.claims.values import Insight, Label
from lime_desktop.core.errors import LimeError
from lime_desktop.memory.store import sources
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.declarations import Trigger
from lime_desktop.promptlets.runner import PreparedCall
from lime_desktop.vault import meta

if TYPE_CHECKING:
    from lime_desktop.promptlets.model_steps.theme_reading import ShownThemes, ThemeReading

ThemesCall: TypeAlias = "PreparedCall[ShownThemes, ThemeReading]"

FEWEST = 4

_MOST_THEMES, _MOST_OF_EACH, _MOST_OFFERED = 24, 10, 20
_NEW_FOR_A_BATCH = 3


def prepare(
    lime: Lime, space_id: str, trigger: Trigger = Trigger.ASKED, provider: str | None = None
) -> ThemesCall:
    from lime_desktop.promptlets.model_steps.theme_reading import THEME_READING, ShownThemes

    runner, subject = helper_calls.runner(lime, trigger), RouteSubject(space_id, provider=provider)
    route = runner.route(THEME_READING, subject)
    found = themes.overview(lime, space_id).themes[:_MOST_THEMES]
    with lime.vault.read() as db:
        cleared = Clearance(lime, db, space_id, route.leaves)

        def may_go(insight: Insight) -> bool:
            return not cleared.text_bar(insight.text, insight.sources)

        # Nothing is inferred from an inference.
        said = ([i for i in theme.insights if i.is_verbatim and may_go(i)] for theme in found)
        shown = tuple(tuple(some[:_MOST_OF_EACH]) for some in said if some)
        inferred = [i for i in insight_store.every(db, space_id) if not i.is_verbatim and may_go(i)]
    if sum(map(len, shown)) < FEWEST:
        raise LimeError("too_few_insights", fewest=FEWEST)
    given = ShownThemes(shown, tuple(inferred[-_MOST_OFFERED:]))
    return runner.prepare(THEME_READING, given, subject, route)


def is_a_new_batch(lime: Lime, call: ThemesCall) -> bool:
    """Whether enough of its insights have not been read."""
    with lime.vault.read() as db:
        read_before = str(meta.get(db, _key(call)) or "").split()
    return len(_ids(call) - set(read_before)) >= _NEW_FOR_A_BATCH


def read(lime: Lime, call: ThemesCall, cancel: Event, trigger: Trigger = Trigger.ASKED) -> int:
    """Returns how many insights it proposed. Whatever changed meanwhile is passed over."""
    found, space_id = helper_calls.runner(lime, trigger).run(call, cancel), call.subject.space_id
    assert space_id
    with lime.vault.write() as db:
        every = insight_store.every(db, space_id)
        texts, proposed = {one.id: one.text for one in every if one.record}, 0
        for name, members in found.names:
            if all(texts.get(one.id) == one.text for one in members):
                insight_store.name_theme(db, space_id, [one.id for one in members], name)
        known = {one.proposed.casefold() for one in every}
        for text, quotations in found.inferred:
            now = sources.find_all(db, [said.source.id for said in quotations])
            stand = all(q.source.id in now and q.words in now[q.source.id][1] for q in quotations)
            if stand and text.casefold() not in known:
                insight_id = insight_store.add(db, space_id, text, Label.INFERRED)
                for said in quotations:
                    insight_store.quote(db, insight_id, said.source.id, said.words)
                proposed += 1
        meta.put(db, _key(call), " ".join(sorted(_ids(call))))
    return proposed


def _key(call: ThemesCall) -> str:
    return f"{meta.THEMES_READ}:{call.subject.space_id}"


def _ids(call: ThemesCall) -> set[str]:
    return {insight.id for theme in call.given.themes for insight in theme}
