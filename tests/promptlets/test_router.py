"""The catalogue, and what the promptlet router picks for a turn."""

import pytest

from lime_desktop.app.drafts import draft_check, drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.core.vocabulary import Action, Kind
from lime_desktop.importers.intake import Item
from lime_desktop.promptlets import catalogue, companion_catalogue
from lime_desktop.promptlets.declarations import Promptlet, Trigger, Way
from lime_desktop.promptlets.router import TRACE_PREFIX, PromptletRouter
from support.writer import add_provider, brief_for, save, write

PICKED = "picked (code)"


def decisions(trace):
    return {k.removeprefix(TRACE_PREFIX): v for k, v in trace.items() if k.startswith(TRACE_PREFIX)}


def test_there_are_fifteen_and_only_those_with_a_capable_model_send_anything():
    names = vars(catalogue) | vars(companion_catalogue)
    declared = [one for one in names.values() if isinstance(one, Promptlet)]
    assert len({one.name for one in declared}) == len(declared) == 15
    assert all(bool(one.sends) == (Way.CAPABLE in one.ways) for one in declared)


def test_what_is_not_picked_cannot_run():
    router = PromptletRouter(Trigger.REVIEW)
    with pytest.raises(RuntimeError):
        router.run(catalogue.NORMALISE_ITEM, Item("Rye."))
    assert decisions(router.trace) == {"normalise an item": "skipped (not triggered)"}


@pytest.mark.parametrize(
    ("note", "asked"),
    [
        ("My sourdough starter is called Gus.", "A post on my sourdough starter"),
        ("我的酸面团酵种叫小胖。", "写一篇关于我的酸面团酵种的帖子"),
    ],
)
def test_a_skipped_promptlet_adds_nothing_to_the_brief(lime, note, asked):
    save(lime, note)
    usual, plain = brief_for(lime, asked), brief_for(lime, asked, plain=True, kind=Kind.POST)
    always = dict.fromkeys(("conflict resolution", "brief", "personality boundary"), PICKED)
    assert decisions(usual.trace) == always | dict.fromkeys(
        ("task intent", "voice", "relevance ranking"), PICKED
    )
    assert decisions(plain.trace) == always | {
        "task intent": "skipped (the kind is settled)",
        "voice": "skipped (without my voice)",
        "relevance ranking": "skipped (without my voice)",
    }
    assert ([i.text for i in usual.evidence], plain.evidence) == ([note], ())


def test_the_record_is_stored_with_the_brief_beside_the_released_keys(lime, server):
    add_provider(lime, server)
    write(lime, "A post on rye", draft := OpenDraft.new(lime, "personal"))
    write(lime, "", draft, action=Action.SHORTER, selection=(0, len(draft.text)))
    trace = drafts.last_brief(lime, draft.draft.id).trace
    assert decisions(trace)["relevance ranking"] == "skipped (nothing to recall by)"
    assert {"recall: by", "tokens: in", "tokens: out"} <= trace.keys()
    assert decisions(draft_check.review(lime, draft).trace) == {
        "voice fit": PICKED,
        "taste fit": "skipped (no rule to check)",
    }
