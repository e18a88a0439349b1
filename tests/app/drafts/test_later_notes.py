"""A recalled note brings the later notes that may have changed it."""

from dataclasses import replace

import pytest

from lime_desktop.app.inbox import queue
from lime_desktop.app.inbox.card import Acceptance
from lime_desktop.app.jobs import indexing
from lime_desktop.app.library import library, privacy
from lime_desktop.app.tools import access, brief_tools, memory_tools
from lime_desktop.app.tools.client_calls import ToolCall
from lime_desktop.app.vault import spaces
from lime_desktop.brief import request_focus
from lime_desktop.brief.budget import budget_for
from lime_desktop.brief.compiling import compile_brief, resolve_conflicts
from lime_desktop.brief.task import ModelLimits, Task
from lime_desktop.brief.values import Role, Verdict
from lime_desktop.claims.rulings import Ruling
from lime_desktop.core.clock import parse_moment
from lime_desktop.core.vocabulary import Action, Kind, Mode
from lime_desktop.drafts import brief_store
from lime_desktop.memory.store.tool_grants import Party
from lime_desktop.text.measure import estimate_tokens
from support.inbox import waiting_contradictions
from support.writer import add_provider, brief_for, recalled, save, sent, write

FEE, RAISED = "My workshop fee is £90 a head.", "Told the hall: £120 a head, starting in spring."
ASKED = "An email with my workshop fee"
LIKED, LOATHED = "I love marzipan.", "I hate marzipan."


def note(lime, text, day, **fields):
    return save(lime, text, at=parse_moment(day), **fields)


@pytest.fixture
def raised(lime):
    note(lime, "The lanterns came to £4 a head.", "2023-01-01")
    note(lime, FEE, "2024-01-10")
    note(lime, "Swifts are back.", "2025-05-01")
    return note(lime, RAISED, "2025-03-02")


def test_a_note_brings_the_later_one_that_shares_its_words_in_every_mode(lime, raised):
    for mode in Mode:
        brief = brief_for(lime, ASKED, mode=mode)
        assert [(one.text, one.caption) for one in brief.evidence] == [
            (FEE, "the author's notes, 2024-01-10"),
            (RAISED, "a later note, 2025-03-02"),
        ]
        assert "the later holds" in sent(brief)


def test_a_chinese_note_is_followed_by_its_characters(lime):
    note(lime, "我的课时费是两百。", "2024-01-10")
    note(lime, "下个月起每节课收三百。", "2025-03-02")
    assert recalled(lime, "我的课时费") == ["我的课时费是两百。", "下个月起每节课收三百。"]


def test_later_notes_stay_within_the_budget(lime, raised):
    for day in range(1, 21):
        note(
            lime,
            f"Counted {day} at the head of queue {day * 7}, " + "rain " * 20,
            f"2025-06-{day:02}",
        )
    for mode in (Mode.MINIMAL, Mode.ECONOMY):
        lines, budget = brief_for(lime, ASKED, mode=mode).lines, budget_for(mode, embedded=True)
        paid = [estimate_tokens(line.sent) for line in lines if line.influence.grounds]
        assert len(paid) > 1
        assert sum(paid) <= budget.memory_tokens + budget.later_tokens


@pytest.mark.parametrize("how", ["private", "disabled", "archived"])
def test_a_later_note_is_fenced_like_any_other(lime, server, raised, how):
    add_provider(lime, server)
    library.flag(lime, raised.id, how, True)
    note(lime, "It is £150 a head.", "2025-04-01", space=spaces.add(lime, "Brand").id)
    note(lime, "It is £160 a head.", "2025-04-01", whose="ai")
    note(lime, "It is £170 a head.", "2025-04-01", speaker="Ann")
    assert recalled(lime, ASKED) == [FEE]


def test_a_later_note_is_recorded_and_can_be_forgotten(lime, server, raised):
    add_provider(lime, server)
    draft_id = write(lime, ASKED).prepared.cloud_request.draft.id

    def stored():
        with lime.vault.read() as db:
            return [one.switch for one in brief_store.latest(db, draft_id).evidence]

    assert stored()[1:] == [raised.id]
    library.forget(lime, raised.id)
    assert len(stored()) == 1


@pytest.mark.parametrize("how", ["private", "disabled"])
def test_an_old_value_stays_out_when_the_new_one_may_not_go(lime, server, how):
    add_provider(lime, server)
    old, new = note(lime, LIKED, "2024-01-10"), note(lime, LOATHED, "2025-03-02")
    assert recalled(lime, "A post about marzipan") == [LOATHED, LIKED]
    if how == "private":
        privacy.set_private(lime, new.id, True)
    else:
        library.flag(lime, new.id, how, True)
    brief = brief_for(lime, "A post about marzipan")
    shown = [(one.switch, one.verdict) for one in brief.influences if one.role is Role.MATERIAL]
    assert shown == [(old.id, Verdict.OVERRULED)]
    assert LIKED not in sent(brief)


def test_an_old_value_stays_out_when_the_new_one_does_not_fit(lime):
    note(lime, LIKED, "2024-01-10")
    note(lime, LOATHED, "2025-03-02")
    new, old = brief_for(lime, "A post about marzipan").evidence
    task, limits = Task(Action.DRAFT, "A post"), ModelLimits(8000, estimate_tokens, embedded=True)
    resolved = resolve_conflicts(task, [replace(new, text=LOATHED * 200), old])
    lines = compile_brief(task, resolved, budget_for(Mode.MINIMAL), limits).lines
    assert [line.sent for line in lines if line.influence.grounds] == ["", ""]


def test_the_note_that_the_writer_ruled_for_is_not_followed_by_the_loser(lime):
    note(lime, LIKED, "2024-01-10")
    note(lime, LOATHED, "2025-03-02")
    (card,) = waiting_contradictions(lime, "personal")
    queue.accept(lime, card.id, Acceptance(keep=Ruling.EARLIER))
    assert recalled(lime, "A post about marzipan") == [LIKED]


def test_a_restatement_goes_once_and_a_new_number_is_no_restatement(lime):
    note(lime, "Teal is my favourite colour.", "2024-01-10")
    note(lime, "My favourite colour is teal.", "2024-06-10")
    assert recalled(lime, "My favourite colour") == ["My favourite colour is teal."]
    said = (
        "The kiln room at the old tannery opens for glaze firing on weekdays, bay {}, ask for Mo."
    )
    note(lime, said.format(3), "2024-01-10", whose="mine")
    note(lime, said.format(8), "2025-01-10")
    assert said.format(8) in recalled(lime, "The kiln room at the tannery")


def test_tools_are_given_later_notes_too(lime, raised):
    access.grant(lime, Party.MCP, "personal")
    call = ToolCall("Editor", "test")
    answer = memory_tools.recall(lime, call, "workshop fee", 1)
    assert [(one.text, [later.id for later in one.later]) for one in answer.memories] == [
        (FEE, [raised.id])
    ]
    assert "the later holds" in answer.guidance
    briefing = brief_tools.brief(lime, call, ASKED, Kind.EMAIL, Mode.ECONOMY)
    assert RAISED in briefing.brief
    assert raised.id in [one.id for one in briefing.evidence]


def test_meaning_finds_what_a_request_is_about_and_what_changed_it(lime_with_models):
    lime, car = lime_with_models, "I drive a blue Volvo."
    sold = "Traded the old estate car for an electric Kia."
    note(lime, "Shellfish bring me out in hives.", "2023-01-01")
    note(lime, car, "2024-01-10")
    note(lime, sold, "2025-03-02")
    indexing.index(lime)

    def given(request):
        return {one.text for one in brief_for(lime, request, kind=Kind.POST).evidence}

    assert given("Write a short note that tells the concierge what I drive") == {car, sold}
    assert given("Write an explainer on municipal bonds") == set()


@pytest.mark.parametrize(
    ("topic", "part"),
    [
        ("a bio that says where I grew up", "where I grew up"),
        ("the landlord my boiler", "my boiler"),
        ("给房东 说说我的热水器", "我的热水器"),
        ("I need a leaflet on damp", ""),
        ("the economy of an army", ""),
    ],
)
def test_the_part_of_a_request_that_speaks_of_the_writer(topic, part):
    assert request_focus.about_the_writer(topic) == part
