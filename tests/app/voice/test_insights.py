"""What the writer thinks: found, asked about, ruled on, and only then given to a draft."""

from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lime_desktop.app.drafts import draft_check
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.inbox import contradiction_cards, learning, queue
from lime_desktop.app.inbox.card import Acceptance
from lime_desktop.app.jobs import consolidating, distilling, rebuilding
from lime_desktop.app.library import library, privacy
from lime_desktop.app.stories import fragments
from lime_desktop.app.stories.fragments import NewFragment
from lime_desktop.app.vault import spaces
from lime_desktop.app.voice import identity, insights, themes
from lime_desktop.brief.values import OF_THE_WRITER
from lime_desktop.claims.rulings import Ruling
from lime_desktop.core.clock import parse_moment
from lime_desktop.core.vocabulary import Authorship, Mode
from lime_desktop.text.measure import estimate_tokens
from support.inbox import waiting_contradictions, waiting_insights
from support.writer import add_provider, brief_for, every_stored_value, fails, save, sent

BREAD = (
    "I believe that good bread needs a slow rise.",
    "I always bake bread with rye flour.",
    "I love the smell of bread in a hot oven.",
    "I never slice a loaf of bread while it is warm.",
)
TEACHING = (
    "I believe that children learn most from their mistakes.",
    "I never shout at children in my classroom.",
    "I believe that children should choose the books in the classroom.",
)


@pytest.fixture(params=["lime", "lime_with_models"])
def either(request):
    return request.getfixturevalue(request.param)


def note(lime, text, day=None, space="personal"):
    source = save(lime, text, space=space, at=day and parse_moment(day))
    distilling.distil(lime)
    return source


def waiting(lime, space="personal"):
    return [card.insight for card in waiting_insights(lime, space)]


def confirm_all(lime, *texts):
    for text in texts:
        note(lime, text)
    found = waiting(lime)
    for insight in found:
        queue.accept(lime, insight.id)
    return found


def about(lime, request="A post on the weather", **options):
    brief = brief_for(lime, request, **options)
    return [i.text for i in brief.evidence if i.role in OF_THE_WRITER]


def underlined(lime, text):
    draft = OpenDraft.new(lime, "personal")
    draft.save(text)
    marks = [mark for mark in draft_check.review(lime, draft).marks if mark.said]
    return [(text[slice(*mark.span)], mark.said.words) for mark in marks]


def test_an_insight_shapes_a_draft_only_once_confirmed_and_as_corrected(lime):
    note(lime, BREAD[0])
    (insight,) = waiting(lime)
    assert (insight.label, insight.confidence) == ("extracted", 0.9)
    assert [quotation.words for quotation in insight.quotations] == [BREAD[0]]
    assert about(lime, "A post on bread") == []

    queue.accept(lime, insight.id, Acceptance("Patience makes the loaf."))
    assert (about(lime), waiting(lime)) == (["Patience makes the loaf."], [])
    assert about(lime, plain=True) == []
    queue.undo(lime, insight.id)
    assert (about(lime), waiting(lime)) == ([], [insight])


@pytest.mark.parametrize(
    "texts",
    [
        ("I always think best on long walks.", "I always do my best thinking on a long walk."),
        ("我始终相信，好面包是等出来的。", "我一直相信好面包都是等出来的。"),
    ],
)
def test_repeats_are_one_insight_and_a_declined_one_is_not_asked_again(lime, texts):
    for text in texts:
        note(lime, text)
    (insight,) = waiting(lime)
    assert tuple(quotation.words for quotation in insight.quotations) == texts
    queue.decline(lime, insight.id)
    note(lime, texts[0], "2020-01-01")
    rebuilding.rebuild(lime, everything=True)
    consolidating.consolidate(lime)
    assert waiting(lime) == []


def test_only_the_writers_own_words_are_read(lime):
    save(lime, BREAD[0], "reference")
    save(lime, BREAD[1], "ai")
    save(lime, BREAD[2], speaker="Ann")
    save(lime, BREAD[3], "mine", kind="story")
    note(lime, 'My sister says I never listen. "I believe in ghosts," he wrote.')
    assert waiting(lime) == []
    fragments.add(lime, "personal", NewFragment(TEACHING[0]))
    learning.refresh(lime, "personal")
    assert [insight.text for insight in waiting(lime)] == [TEACHING[0]]


def test_the_ambiguous_come_first_and_the_rest_by_surprise(lime):
    for text in (*BREAD, *TEACHING):
        note(lime, text, "2024-01-01")
    confirm_all(lime)
    plain, doubtful = "I prefer window seats.", "Maybe I work better alone, but I'm not sure."
    bridging = "I believe that children should bake bread with honey in the classroom."
    for text in (doubtful, bridging, plain):
        note(lime, text, "2025-06-01")
    first, second, third = waiting(lime)
    assert [one.text for one in (first, second, third)] == [doubtful, bridging, plain]
    assert (first.label, first.surprise.doubt) == ("ambiguous", 0.6)
    assert min(second.surprise.themes, second.surprise.time, second.surprise.rarity) > 0
    assert third.surprise.total == third.surprise.doubt


def test_identity_anchors_extraction_and_leads_the_view_of_the_writer(lime):
    identity.add(lime, "personal", "I never take sponsorships.")
    again = note(lime, "I never take any sponsorships.")
    assert waiting(lime) == []
    library.forget(lime, again.id)
    note(lime, "I always take sponsorships.")
    (card,) = waiting_insights(lime, "personal")
    assert (card.insight.label, card.insight.surprise.identity) == ("ambiguous", 1)
    assert card.against == "I never take sponsorships."

    confirm_all(lime, BREAD[0])
    note(lime, "This week I am on the spring menu.")
    assert about(lime) == [card.against, BREAD[0], "This week I am on the spring menu."]
    for number in range(identity.MOST - 1):
        identity.add(lime, "personal", f"I have lived {number} lives.")
    with fails("identity_full"):
        identity.add(lime, "personal", "One more.")


def test_the_view_of_the_writer_is_paid_for_out_of_the_memories(lime):
    confirm_all(lime, *BREAD, *TEACHING)
    assert about(lime, "A post on mistakes that children learn from")[0] == TEACHING[0]
    for mode, most in ((Mode.MINIMAL, 120), (Mode.ECONOMY, 240)):
        lines = brief_for(lime, "A post on bread", mode=mode).lines
        paid = [line.sent for line in lines if line.influence.role in ("insight", "material")]
        assert 0 < sum(map(estimate_tokens, paid)) <= most
        assert all(sum(text in line for line in paid) <= 1 for text in BREAD)


@pytest.mark.parametrize(
    ("state", "request_"),
    [
        ("This week I am on the harbour mural.", "The harbour mural"),
        ("这周在画码头的壁画。", "码头的壁画"),
    ],
)
def test_a_passing_state_expires_by_itself(lime, state, request_):
    note(lime, state)
    assert (about(lime), waiting(lime)) == ([state], [])
    then = lime.clock() + timedelta(10)
    later = replace(lime, clock=lambda: then)
    assert about(later) == []
    (quoted,) = brief_for(later, request_).evidence
    assert "may have passed" in quoted.caption or "未必如此" in quoted.caption


@pytest.mark.parametrize(
    ("old", "new"), [("I prefer Go", "I settled on Python"), ("我更喜欢 Go", "我最终选择了 Python")]
)
def test_go_and_then_python_is_one_card_about_a_change_over_time(lime, old, new):
    note(lime, new, "2026-03-01")
    note(lime, old, "2024-03-01")
    (card,) = waiting_contradictions(lime, "personal")
    assert (card.earlier.words, card.later.words, card.kind) == (old, new, "change")
    assert waiting(lime) == []

    queue.accept(lime, card.id, Acceptance(keep=Ruling.LATER))
    rebuilding.rebuild(lime, everything=True)
    distilling.distil(lime)
    given = sent(brief_for(lime, "Python Go"))
    assert (new in given, old in given, waiting_contradictions(lime, "personal")) == (
        True,
        False,
        [],
    )
    (demoted,) = themes.overview(lime, "personal").set_aside
    assert demoted.text == library.show(lime, card.earlier.source.id).text == old

    queue.undo(lime, card.id)
    assert (about(lime), waiting_contradictions(lime, "personal")) == ([], [card])
    queue.accept(lime, card.id, Acceptance(keep=Ruling.LATER))
    contradiction_cards.restore(lime, demoted.id)
    assert set(about(lime)) == {old, new}


@pytest.mark.parametrize(
    ("days", "new", "rift"),
    [
        (("2025-01-01", "2025-01-03"), "Practice matters more than talent.", "clash"),
        (("2023-01-01", "2025-01-03"), "Practice matters more than talent.", "change"),
    ],
)
def test_a_clash_is_told_from_a_change(lime, days, new, rift):
    note(lime, "Talent matters more than practice.", days[0])
    note(lime, new, days[1])
    assert [card.kind for card in waiting_contradictions(lime, "personal")] == [rift]


def test_a_change_that_the_lattice_knows_of_is_not_asked_twice(lime):
    confirm_all(lime, "I love jazz.")
    note(lime, "I don't like jazz.")
    (card,) = waiting_contradictions(lime, "personal")
    assert waiting(lime) == []
    queue.accept(lime, card.id, Acceptance(keep=Ruling.LATER))
    assert (about(lime), waiting_contradictions(lime, "personal")) == (
        ["I don't like jazz."],
        [],
    )
    queue.undo(lime, card.id)
    assert (about(lime), waiting_contradictions(lime, "personal")) == (
        ["I love jazz."],
        [card],
    )
    queue.accept(lime, card.id, Acceptance(keep=Ruling.BOTH))
    assert (len(about(lime)), waiting(lime)) == (2, [])
    queue.accept(lime, card.id, Acceptance(keep=Ruling.LATER))
    library.forget(lime, card.later.source.id)
    assert about(lime) == ["I love jazz."]


def test_a_narrower_denial_raises_no_card(either):
    confirm_all(either, "I love writing.")
    note(either, "I hate writing invoices.")
    assert (waiting_contradictions(either, "personal"), len(waiting(either))) == ([], 1)


@pytest.mark.parametrize("whose", ["note", "mine"])
def test_what_goes_against_identity_is_neither_recalled_nor_a_sample(lime, whose):
    save(lime, "I always take sponsorships. The sponsorships desk is in Hull.", whose)
    identity.add(lime, "personal", "I never take sponsorships.")
    for step in (lambda: None, lambda: distilling.distil(lime), lambda: confirm_all(lime)):
        step()
        given = sent(brief_for(lime, "A post on sponsorships"))
        assert ("Hull" in given, "always take" in given) == (True, False)


@pytest.mark.parametrize("whose", ["note", "mine"])
def test_words_that_were_corrected_or_demoted_are_neither_recalled_nor_a_sample(lime, whose):
    old = "I believe that bread needs zanzibar cloves. I prefer Go. The bread oven is in Hull."
    save(lime, old, whose, at=parse_moment("2024-01-01"))
    note(lime, "I settled on Python.")
    (insight,), (card,) = waiting(lime), waiting_contradictions(lime, "personal")
    queue.accept(lime, insight.id, Acceptance("Bread needs salt."))
    queue.accept(lime, card.id, Acceptance(keep=Ruling.LATER))
    given = sent(brief_for(lime, "A post on the bread oven"))
    assert [words in given for words in ("Hull", "zanzibar", "prefer Go")] == [True, False, False]


@pytest.mark.parametrize("whose", [Authorship.AI, Authorship.REFERENCE])
def test_an_insight_is_off_while_its_source_is_not_the_writers(lime, whose):
    source = note(lime, BREAD[0])
    confirm_all(lime)
    library.edit(lime, replace(source, authorship=whose), BREAD[0])
    assert (about(lime), themes.overview(lime, "personal").themes) == ([], ())
    library.edit(lime, source, BREAD[0])
    assert about(lime) == [BREAD[0]]


def test_a_sentence_that_states_no_view_is_not_underlined(lime):
    confirm_all(lime, "I like dogs.", "我喜欢喝茶。")
    harmless = (
        "The dog didn't bark.",
        "No dogs.",
        "I didn't see the dog.",
        "I don't have a dog.",
        "今天没喝茶。",
        "我没喝茶。",
        "客人不喝茶。",
    )
    against = {"I hate dogs.": "I like dogs.", "我讨厌喝茶。": "我喜欢喝茶。"}
    assert underlined(lime, "\n".join([*harmless, *against])) == list(against.items())


def test_a_draft_that_contradicts_the_writer_is_underlined_with_their_words(lime):
    identity.add(lime, "personal", "I never take sponsorships.")
    confirm_all(lime, "I prefer Go.", "我从不在周五上线。")
    note(lime, "I live in Leeds.")
    note(lime, "I believe that deadlines are useful.")
    against = {
        "I take sponsorships.": "I never take sponsorships.",
        "I prefer Python.": "I prefer Go.",
        "I live in York.": "I live in Leeds.",
        "我总是在周五上线。": "我从不在周五上线。",
    }
    harmless = "I used to prefer Rust. He prefers Java. Deadlines are useless. I prefer Go."
    assert underlined(lime, "\n".join([*against, harmless])) == list(against.items())


def test_themes_are_named_and_gaps_are_offered(either):
    lime = either
    confirm_all(lime, *BREAD, *TEACHING, "I prefer aisle seats.")
    question = note(lime, "Why do I keep putting off the novel?")
    overview = themes.overview(lime, "personal")
    bread, teaching, seats = overview.themes
    assert {one.text for one in bread.insights} == set(BREAD)
    assert (bread.name, teaching.name.lower().split(", ")[0]) == ("Bread", "children")
    gaps = [(one.kind, one.themes) for one in overview.ideas if one.kind != "link"]
    assert gaps == [("thin", (seats.name,)), ("question", ())]
    assert overview.ideas[-1].sources == [question]
    note(lime, "I have learned that I put off the novel out of fear.")
    assert "question" not in [one.kind for one in themes.overview(lime, "personal").ideas]


def test_a_theme_is_not_named_by_a_word_of_preference(lime):
    confirm_all(lime, "我宁可走路，也不愿开车。")
    assert set(themes.overview(lime, "personal").themes[0].name.split("、")) == {"走路", "开车"}


def test_an_insight_follows_its_note_off_private_and_forgotten(lime, server):
    source = note(lime, "I believe that zanzibar cloves make the loaf.")
    (insight,) = confirm_all(lime)
    client = spaces.add(lime, "Client")
    assert about(lime, space=client.id) == []

    library.flag(lime, insight.id, "disabled", True)
    assert "zanzibar" not in sent(brief_for(lime, "A post on cloves in a loaf"))
    library.flag(lime, insight.id, "disabled", False)
    add_provider(lime, server)
    assert about(lime) == [insight.text]
    privacy.set_private(lime, source.id, True)
    assert "zanzibar" not in sent(brief_for(lime, "A post on cloves in a loaf"))

    insights.reword(lime, insight.id, "Zanzibar cloves make the loaf.")
    library.forget(lime, source.id)
    assert b"anzibar" not in every_stored_value(lime)


def test_a_forgotten_insight_stays_forgotten_and_an_edit_withdraws_a_card(lime):
    (insight,) = confirm_all(lime, BREAD[0])
    library.forget(lime, insight.id)
    source = note(lime, "I believe in zanzibar cloves.")
    library.edit(lime, replace(source, title=""), "Buy cloves.")
    rebuilding.rebuild(lime, everything=True)
    distilling.distil(lime)
    assert insights.every(lime, "personal") == []
    assert b"zanzibar" not in every_stored_value(lime)


LOCKED = ("I never take sponsorships.", "I live in Leeds.", "我更喜欢 Go")
NOTES = (
    *LOCKED,
    *BREAD[:2],
    "I always take sponsorships.",
    "I moved to York.",
    "我最终选择了 Python",
    "Maybe I should take sponsorships.",
)


def answer_everything(lime, space, choice):
    for card in waiting_contradictions(lime, space)[:1]:
        queue.accept(lime, card.id, Acceptance(keep=list(Ruling)[choice % 3]))
    for insight in waiting(lime, space)[:1]:
        (queue.decline if choice % 2 else queue.accept)(lime, insight.id)


@settings(max_examples=25, deadline=None, suppress_health_check=list(HealthCheck), derandomize=True)
@given(steps=st.lists(st.tuples(st.integers(0, 6), st.integers(0, 20)), min_size=4, max_size=14))
def test_nothing_automatic_changes_identity_or_sends_an_unreviewed_insight(lime, steps):
    space = spaces.add(lime, f"Space {len(spaces.every(lime))}").id
    for text in LOCKED:
        identity.add(lime, space, text)
    before = identity.every(lime, space)
    for step, choice in steps:
        items = library.browse(lime, space)
        if step <= 2 or not items:
            note(lime, NOTES[choice % len(NOTES)], f"{2000 + choice}-01-01", space)
        elif step == 3:
            answer_everything(lime, space, choice)
        elif step == 4:
            library.forget(lime, items[choice % len(items)].id)
        elif step == 5:
            privacy.set_private(lime, items[choice % len(items)].id, True)
        else:
            rebuilding.rebuild(lime, everything=bool(choice % 2))
            consolidating.consolidate(lime)
        brief = brief_for(lime, "A post on sponsorships, bread and Python", space)
        held = {one.id for one in insights.every(lime, space) if one.holds}
        assert {i.switch for i in brief.influences if i.role == "insight"} <= held
        assert [i.text for i in brief.evidence if i.role == "identity"] == list(LOCKED)
        assert identity.every(lime, space) == before
